"""A book's pictures, in the forms that every browser and e-reader shows."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from turnto.storage.input_files import picture_files
from turnto.storage.library import LoadedBook

_SHOWN_EVERYWHERE = ("PNG", "JPEG", "GIF")


class Plate(NamedTuple):
    name: str
    media_type: str
    content: bytes


def plates_of(loaded: LoadedBook) -> dict[str, Plate]:
    """The pictures that can be read, by the names that the book gives them."""
    found = ((file, _plate(loaded.asset(file), place)) for place, file in enumerate(picture_files(loaded.book), 1))
    return {file: plate for file, plate in found if plate}


def _plate(path: Path | None, place: int) -> Plate | None:
    if path is None:
        return None
    try:
        with Image.open(path) as picture:
            picture.load()
            if picture.format in _SHOWN_EVERYWHERE:
                kind, content = str(picture.format).lower(), path.read_bytes()
            else:
                picture.convert("RGBA").save(converted := BytesIO(), "PNG")
                kind, content = "png", converted.getvalue()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    return Plate(f"picture-{place}.{kind}", f"image/{kind}", content)

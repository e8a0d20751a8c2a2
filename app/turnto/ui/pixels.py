"""Drawing a picture in a terminal: with characters anywhere, and with real pixels where the terminal has them."""

import os
import struct
import sys
import warnings
from base64 import b64encode
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Literal

from PIL import Image, ImageOps
from rich.color import Color
from rich.segment import Segment
from rich.style import Style

from turnto.errors import FileError
from turnto.ui import sixel

MAX_PIXELS = 40_000_000
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_BRAILLE_BITS = ((0, 0, 1), (0, 1, 2), (0, 2, 4), (1, 0, 8), (1, 1, 16), (1, 2, 32), (0, 3, 64), (1, 3, 128))
_SIXEL_TERMINALS = ("foot", "mlterm", "contour", "yaft", "sixel")
_FIRST_KONSOLE_WITH_SIXEL = "220400"
_USUAL_CELL = (10, 20)
"""In pixels, as on DEC's own terminals. Windows Terminal scales sixel as if its cells were this size."""
_MOST_BYTES_FOR_ITERM = 780_000
"""In base 64 that is just under the 1 MiB that it takes in one sequence."""
Protocol = Literal["kitty", "iterm", "sixel"]
Colour = tuple[int, ...]


def load(path: Path) -> Image.Image:
    """Reads a picture, with anything transparent made white."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=("PNG", "GIF", "JPEG", "WEBP")) as opened,
        ):
            if opened.width * opened.height > MAX_PIXELS:
                raise FileError(path, "the picture is too large to show.")
            picture = _in_eight_bits(ImageOps.exif_transpose(opened)).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise FileError(path, "this picture is damaged, or is no picture.") from None
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    """Pillow would make white of all but the darkest 256th of a 16-bit grey picture."""
    return picture.convert("I").point(lambda level: level / 257) if picture.mode.startswith("I") else picture


@lru_cache(maxsize=4096)
def _cell_style(front: Colour, back: Colour) -> Style:
    return Style.from_color(Color.from_rgb(*front), Color.from_rgb(*back))


def _mean(colours: list[Colour]) -> Colour:
    """The average colour, rounded a little so that neighbouring cells can share a style."""
    return tuple(sum(channel) // len(colours) & 0xF8 for channel in zip(*colours, strict=True))


def as_blocks(picture: Image.Image, columns: int, rows: int) -> list[list[Segment]]:
    """Draws with block characters: four pixels to a cell, in the two colours that suit them best."""
    data = picture.resize((columns * 2, rows * 2), Image.Resampling.LANCZOS).tobytes()
    stride, lines = columns * 6, []
    for row in range(rows):
        line = []
        for start in range(row * 2 * stride, (row * 2 + 1) * stride, 6):
            four = [tuple(data[at : at + 3]) for at in (start, start + 3, start + stride, start + stride + 3)]
            middle = (max(map(sum, four)) + min(map(sum, four))) / 2
            light, dark = [one for one in four if sum(one) > middle], [one for one in four if sum(one) <= middle]
            shape = sum(1 << place for place, one in enumerate(four) if sum(one) > middle)
            line.append(Segment(_QUADRANTS[shape], _cell_style(_mean(light or dark), _mean(dark))))
        lines.append(line)
    return lines


def as_dots(picture: Image.Image, columns: int, rows: int) -> list[list[Segment]]:
    """Draws with Braille: eight dots to a cell and no shades, which is sharper for line drawings and lettering."""
    grey = ImageOps.autocontrast(
        picture.convert("L").resize((columns * 2, rows * 4), Image.Resampling.LANCZOS), cutoff=2
    )
    data, stride, ink = grey.tobytes(), columns * 2, _cell_style((0, 0, 0), (248, 248, 248))

    def cell(column: int, row: int) -> str:
        return chr(
            0x2800 + sum(bit for x, y, bit in _BRAILLE_BITS if data[(row * 4 + y) * stride + column * 2 + x] < 150)
        )

    return [[Segment("".join(cell(column, row) for column in range(columns)), ink)] for row in range(rows)]


def protocol() -> Protocol | None:
    """The terminal's graphics protocol, by its environment. Asking the terminal takes time, and can swallow keys."""
    names = " ".join(os.environ.get(name, "") for name in ("TERM", "TERM_PROGRAM", "LC_TERMINAL")).lower()
    if "TMUX" in os.environ or "screen" in names:
        return None
    if "kitty" in names or "ghostty" in names:
        return "kitty"
    if any(name in names for name in ("iterm", "wezterm", "mintty")):
        return "iterm"
    return "sixel" if any(name in names for name in _SIXEL_TERMINALS) or _is_unnamed_sixel_terminal() else None


def _is_unnamed_sixel_terminal() -> bool:
    """These pass as xterm, and set a variable of their own. A terminal that names itself has only inherited that."""
    if "TERM_PROGRAM" in os.environ:
        return False
    is_recent_konsole = os.environ.get("KONSOLE_VERSION", "") >= _FIRST_KONSOLE_WITH_SIXEL
    return is_recent_konsole or "WT_SESSION" in os.environ or "MLTERM" in os.environ


def _cell_size() -> tuple[int, int]:
    """A cell's width and height in pixels, from the window size that the system holds for the terminal."""
    if sys.platform == "win32" or not os.isatty(1):
        return _USUAL_CELL
    import fcntl
    import termios

    rows, columns, width, height = struct.unpack("4H", fcntl.ioctl(1, termios.TIOCGWINSZ, bytes(8)))
    return (width // columns, height // rows) if 0 < columns <= width and 0 < rows <= height else _USUAL_CELL


def _as_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def as_pixels(picture: Image.Image, columns: int, rows: int, how: Protocol) -> str:
    """The escape sequence that draws the picture over that many cells."""
    if how == "sixel":
        width, height = _cell_size()
        return sixel.encode(ImageOps.contain(picture, (columns * width, rows * height), Image.Resampling.LANCZOS))
    png = _as_png(picture)
    # Only recent versions of iTerm can take a picture in parts, so it is made smaller instead.
    while how == "iterm" and len(png) > _MOST_BYTES_FOR_ITERM:
        picture = ImageOps.scale(picture, 0.9 * (_MOST_BYTES_FOR_ITERM / len(png)) ** 0.5)
        png = _as_png(picture)
    data = b64encode(png).decode()
    if how == "iterm":
        return f"\x1b]1337;File=inline=1;size={len(png)};width={columns};height={rows}:{data}\a"
    chunks = [data[at : at + 4096] for at in range(0, len(data), 4096)]
    escapes = []
    for number, chunk in enumerate(chunks, 1):
        head = f"a=T,f=100,q=2,c={columns},r={rows}," if number == 1 else ""
        more = "m=1" if number < len(chunks) else "m=0"
        escapes.append(f"\x1b_G{head}{more};{chunk}\x1b\\")
    return "".join(escapes)

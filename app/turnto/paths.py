"""The folders of the bundled content, the saves and the library, and checks on paths that come from outside."""

import os
from contextlib import suppress
from pathlib import Path

from turnto.errors import FileError

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = None if (_PACKAGE / "content").is_dir() else _PACKAGE.parents[1]
CONTENT = (_CHECKOUT or _PACKAGE) / "content"


def given(name: str | Path) -> Path:
    """A path as the player typed it. A `~` that names no user is left as it is."""
    if "\0" in str(name):
        raise FileError(str(name).replace("\0", "\\0"), "a path cannot hold a NUL character.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser can raise)


def dragged(text: str) -> Path:
    """A path that was typed into a form or dragged onto it. A terminal gives that quoted, escaped or as a URL."""
    import shlex
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    readings = [text, text.strip("'\"")]
    with suppress(ValueError):
        readings += [url2pathname(urlsplit(text).path)] if text.startswith("file://") else [" ".join(shlex.split(text))]
    return given(next((reading for reading in readings if os.path.lexists(given(reading))), readings[1]))


def _chosen_home() -> Path | None:
    chosen = os.environ.get("TURNTO_HOME")
    return given(chosen).absolute() if chosen else None


def home() -> Path:
    if chosen := _chosen_home():
        return chosen
    from platformdirs import user_data_path

    return user_data_path("turnto", appauthor=False)


def saves() -> Path:
    return _CHECKOUT / "saves" if _CHECKOUT and not _chosen_home() else home() / "saves"


def books() -> Path:
    return home() / "books"


def rule_files() -> Path:
    return home() / "rule-files"


def inside(folder: Path, relative: str) -> Path | None:
    """A file that a book names, if it lies within the folder. Links are followed before judging."""
    try:
        path = (folder / relative.replace("\\", "/")).resolve()
        return path if path.is_relative_to(folder.resolve()) and path.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None

"""The saves folder: listing, finding, writing and deleting saves."""

from __future__ import annotations

import re
import time
import tomllib
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from turnto import paths
from turnto.book.reading import read_head
from turnto.errors import FileError, Refused, TurntoError, reason_of
from turnto.storage import history_file, savefile
from turnto.storage.files import (
    RESERVED_ON_WINDOWS,
    SCRATCH_NAME,
    Stamp,
    listing,
    stamp,
    why_unlisted,
    write_atomically,
)
from turnto.storage.savefile import Save
from turnto.words import clean, did_you_mean, listed, matches, one_line, slug

MAX_NAME = 60
_SECONDS_TO_STALE = 3600
_HEAD_KEYS = {"name", "title", "book", "status", "section", "autosave", "game_id"}
_HERO_KEYS = {"hero_id", "hero_name"}
_HEAD_LINE = re.compile(r'^(\w+) = (?:"([^"\\\n]*)"|(\d{1,9}|true|false))$', re.M)


class Listed(NamedTuple):
    """A save as a list shows it, from the head of its file alone."""

    name: str
    path: Path
    saved_at: datetime
    book: str | None = None
    title: str = ""
    section: int | None = None
    status: str = "damaged"
    autosave: bool = False
    hero_id: str = ""
    hero_name: str = ""


def problem() -> str | None:
    """Why the saves cannot be listed, if they cannot. The lists below are then empty."""
    return why_unlisted(paths.saves())


def newest_first() -> list[Path]:
    return [path for path, _ in _stamped()]


def _stamped() -> list[tuple[Path, Stamp | None]]:
    found = [(path, stamp(path)) for path in listing(paths.saves(), ".toml")]
    return sorted(found, key=lambda pair: (pair[1] or (0, 0))[1], reverse=True)


def describe(path: Path) -> Listed:
    return _described(path, stamp(path))


@lru_cache(maxsize=4096)
def _described(path: Path, as_of: Stamp | None) -> Listed:
    saved_at = datetime.fromtimestamp((as_of or (0, 0))[1] // 10**9).astimezone()
    name = one_line(path.stem)
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        text = read_head(path, 2048).partition("\n[")[0].partition("\nnotes")[0]
        # The lines that turnto writes are read directly, as 200 of them through tomllib would be felt.
        head = {key: quoted or bare for key, quoted, bare in _HEAD_LINE.findall(text)}
        if not head.keys() >= _HEAD_KEYS or text.count("\nhero_") > len(head.keys() & _HERO_KEYS):
            head = {
                key: str(value).lower() if key == "autosave" else str(value)
                for key, value in tomllib.loads(text).items()
            }
        if slug(head["name"]) == path.stem:
            name = one_line(head["name"])
        title, autosave = one_line(head["title"]), head["autosave"] == "true"
        book, section, status = clean(head["book"]), int(head["section"]), clean(head["status"])
        hero = savefile.hero_of(head["game_id"], head.get("hero_id", ""), head.get("hero_name", ""))
        return Listed(name, path, saved_at, book, title, section, status, autosave, *hero)
    return Listed(name, path, saved_at)


def all_saves() -> list[Listed]:
    return [_described(path, as_of) for path, as_of in _stamped()]


def latest() -> Path | None:
    """The game that was played last: its autosave, or failing any, the newest named save."""
    found = newest_first()
    return next((path for path in found if "." in path.stem), found[0] if found else None)


def find(name: str) -> Path:
    """The save of that name, or of which that is a unique part."""
    by_name = {path.stem: path for path in newest_first()}
    found = [stem for stem in (name, _file_stem(name)) if stem in by_name][:1] or matches(name, by_name)
    if len(found) > 1:
        raise Refused(f"‘{name}’ could be {listed(found[:8], 'or')}.")
    if not found:
        raise Refused(problem() or f"{name}: there is no such save in {paths.saves()}.{did_you_mean(name, by_name)}")
    return by_name[found[0]]


def find_to_resume(name: str | None) -> Path:
    if name is None:
        if path := latest():
            return path
        mend = "`turnto` or `turnto play BOOK` starts one."
        raise TurntoError(problem() or f"There is no saved game in {paths.saves()}. {mend}")
    path = paths.given(name)
    with suppress(OSError):
        if path.is_file() or (len(path.parts) > 1 and path.suffix):
            return path
    return find(re.sub(r"(?i)\.toml$", "", name))


def _file_stem(name: str) -> str:
    stem = slug(name)
    return f"{stem}-save" if RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def named_path(name: str) -> Path:
    if not slug(name) or len(name) > MAX_NAME or re.search(r"[/\\]|\.\.", name):
        raise Refused(f"A save's name is up to {MAX_NAME} letters, digits and spaces, and is not a path.")
    return paths.saves() / f"{_file_stem(name)}.toml"


def write_named(save: Save, name: str, title: str) -> Path:
    path = named_path(name)
    try:
        write_atomically(path, savefile.as_toml(save, name, title, autosave=False))
    except OSError as error:
        raise Refused(f"{path} could not be written: {reason_of(error)}.") from None
    return path


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
        path.with_suffix(history_file.SUFFIX).unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"it could not be deleted: {reason_of(error)}.") from None


def sweep() -> None:
    """Deletes what a killed turnto left: half-written scratch files, and a history that never got its save."""
    stale = time.time() - _SECONDS_TO_STALE
    for folder in (paths.saves(), paths.books(), paths.home() / "cache", paths.home()):
        with suppress(OSError):
            for path in folder.iterdir():
                if (SCRATCH_NAME.fullmatch(path.name) or _is_orphan_history(path)) and path.stat().st_mtime < stale:
                    path.unlink()


def _is_orphan_history(path: Path) -> bool:
    """Whether this is a history of one line at most, with no save. A longer one is of use to `--recover`."""
    if path.suffix != history_file.SUFFIX or path.parent != paths.saves() or path.with_suffix(".toml").exists():
        return False
    return sum(1 for line in history_file.lines_of(path) if line) <= 1

"""The heroes folder: for each hero, a folder with his name and his checkpoints.

Each checkpoint is a file of its own, so two copies of turnto never overwrite each other's.
"""

import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import tomli_w

from turnto import paths
from turnto.book.reading import read_toml, require_format
from turnto.errors import FileError, Refused, reason_of
from turnto.rules.dice import mix
from turnto.storage.files import listing, write_atomically
from turnto.words import one_line, slug

FORMAT = 1
MAX_NAME = 40
NAME_FILE = "hero.toml"


def folder(hero_id: str = "") -> Path:
    """One hero's folder, or the folder of them all."""
    return paths.home() / "heroes" / hero_id


def suggested_name(seed: int, rules: str = "") -> str:
    """The name that a new hero is offered. It follows from the seed alone, and uses none of the game's throws."""
    words = _name_words().get(rules) or _name_words()["usual"]
    rest, first = divmod(mix(seed, -(2**63)), len(words["first"]))
    return f"{words['first'][first]} {words['second'][rest % len(words['second'])]}"


@cache
def _name_words() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((paths.CONTENT / "names.toml").read_text(encoding="utf-8"))


def checked_name(name: str) -> str:
    if not 0 < len(name) <= MAX_NAME:
        raise Refused(f"Give a name of 1 to {MAX_NAME} characters.")
    return name


def ids() -> list[str]:
    """The ids of the heroes who have a folder."""
    return [path.name for path in listing(folder(), "") if path.name == slug(path.name)]


def is_enrolled(hero_id: str) -> bool:
    """Whether the hero has a name file."""
    with suppress(OSError):
        return (folder(hero_id) / NAME_FILE).exists()
    return False


def read_name(hero_id: str) -> str:
    path = folder(hero_id) / NAME_FILE
    name = read_file(path).get("name")
    if not isinstance(name, str) or not 0 < len(one_line(name)) <= MAX_NAME:
        raise FileError(path, f"name: this should be a text of 1 to {MAX_NAME} characters.")
    return one_line(name)


def write_name(hero_id: str, name: str, *, durable: bool = True) -> None:
    write_file(folder(hero_id) / NAME_FILE, {"name": name}, durable=durable)


def read_file(path: Path) -> dict[str, Any]:
    """The keys of one of a hero's files."""
    data = read_toml(path)
    require_format(data, FORMAT, path)
    return data


def write_file(path: Path, keys: dict[str, Any], *, durable: bool) -> None:
    try:
        write_atomically(path, tomli_w.dumps({"format": FORMAT} | keys), durable=durable)
    except OSError as error:
        raise FileError(path, f"it could not be written: {reason_of(error)}.") from None

"""A book's files in the library: the id that it goes under, where it came from, and writing it there."""

import filecmp
import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

import tomli_w

from turnto import paths
from turnto.book.model import Book
from turnto.book.reading import read_toml
from turnto.errors import FileError
from turnto.storage import library
from turnto.storage.files import checksum, listing, write_atomically
from turnto.words import clean

FORMAT = 1
ALREADY_THERE = "is already in the library"
UPDATED = "was updated"
_SHARE_OF_AN_EDITION = 1 / 3


class Origin(NamedTuple):
    """The file that a library's book was made from, and the checksums of it and its rule set as they were written."""

    source: str = ""
    source_sum: str = ""
    rules: str = ""
    written_sum: str = ""
    rules_sum: str = ""


def _origins(target: Path) -> dict[str, dict[str, str]]:
    """The records of `origin.toml`, by the book file's ending: a text copy and the XML of a book share a folder."""
    try:
        stored = read_toml(library.assets_of(target) / library.ORIGIN)
    except FileError:
        return {}
    return {
        kind: {key: value for key, value in record.items() if key in Origin._fields and isinstance(value, str)}
        for kind, record in stored.items()
        if isinstance(record, dict)
    }


def origin_of(target: Path) -> Origin:
    return Origin(**_origins(target).get(target.suffix[1:], {}))


def imported_before(origin: Origin) -> Path | None:
    """The library's book that was made from the same file by the same rules, if there is one."""
    for target in listing(paths.books(), ".toml"):
        before = origin_of(target)
        if before.source_sum == origin.source_sum and origin.rules in ("", before.rules):
            return target
    return None


def place_for(book: Book, kind: str, origin: Origin) -> Path:
    """Where a book goes: over an earlier edition of itself, and beside any other book that has its id."""
    from turnto.book import series

    suffix = ".xml" if kind == "xml" else ".toml"

    def is_free(name: str) -> bool:
        if library.is_reserved(name):
            return False
        taken = library.locate(name)
        if taken is None or (kind == "xml" and series.volume(name)):
            return True
        if taken.suffix.lower() != suffix:
            return False
        before = origin_of(taken)
        if origin.source == before.source or origin.source_sum == before.source_sum:
            return True
        return kind != "printed" and _is_an_edition_of(taken, book)

    names = (book.id if number == 1 else f"{book.id}-{number}" for number in count(1))
    return paths.books() / f"{next(filter(is_free, names))}{suffix}"


def _is_an_edition_of(held: Path, book: Book) -> bool:
    """Whether the book has a fair share of the sections of the one in that file."""
    try:
        old = library.read_text(held)
    except FileError:
        # It is most likely this book with a slip of the player's, and an edited copy is never replaced unasked.
        return True
    texts = {section.text for section in book.sections.values()}
    shared = sum(
        section.text in texts or (number in book.sections and _are_alike(section.text, book.sections[number].text))
        for number, section in old.sections.items()
    )
    return shared >= len(old.sections) * _SHARE_OF_AN_EDITION


def _are_alike(text: str, other: str) -> bool:
    words, others = set(text.split()), set(other.split())
    return len(words & others) > len(words | others) / 2


def store(
    target: Path, content: bytes, origin: Origin, extras: Mapping[str, Path | bytes], *, replace: bool
) -> str | None:
    """Writes a book and its other files into the library.

    Returns the outcome in words, or None if nothing was written because the player has edited the old copy.
    """
    folder = library.assets_of(target)
    old = target.read_bytes() if target.exists() else None
    differs = old is not None and old != content
    before, rules_sum = origin_of(target), ""
    edited = differs and before.written_sum != checksum(old or b"")
    for name, source in extras.items():
        if name.lower().endswith(".toml") and isinstance(source, Path):
            rules_sum, held = checksum(source.read_bytes()), folder / name
            edited = edited or (held.exists() and checksum(held.read_bytes()) not in (rules_sum, before.rules_sum))
    if edited and not replace:
        return None
    for name, source in extras.items():
        if isinstance(source, bytes):
            write_atomically(folder / name, source, durable=False)
        else:
            _copy(source, folder / name)
    if differs:
        write_atomically(folder / f"previous{target.suffix}", old or b"")
    if old != content:
        write_atomically(target, content)
    now = Origin(origin.source, origin.source_sum, clean(origin.rules), checksum(content), rules_sum)
    if now != before:
        origins = {"format": FORMAT, **_origins(target), target.suffix[1:]: now._asdict()}
        write_atomically(folder / library.ORIGIN, tomli_w.dumps(origins), durable=False)
    return "was added" if old is None else UPDATED if differs else ALREADY_THERE


def _copy(source: Path, target: Path) -> None:
    if target.name == library.ORIGIN or (target.exists() and filecmp.cmp(source, target, shallow=False)):
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)

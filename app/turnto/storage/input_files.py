"""The files that a player hands over: which of them are books, of what kind, and what lies beside them."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from turnto import paths
from turnto.book import series
from turnto.book.loading import bundled_rules, load_book, load_rules
from turnto.book.model import Book, Page, Section
from turnto.book.reading import read_bytes, read_head
from turnto.errors import FileError, reason_of
from turnto.importers.aon import import_aon
from turnto.importers.aon.editions import edition_at
from turnto.importers.aon.html_book import as_xml
from turnto.importers.members import is_zip
from turnto.storage import bundles, library, rule_files
from turnto.storage.library import Progress

MAX_BYTES = 2**30


def kind_of(path: Path) -> str:
    """The kind of book file: `toml`, `xml` or `printed`."""
    if bundles.is_folder(path):
        return "printed"
    if path.suffix.lower() in (".toml", ".xml"):
        return path.suffix.lower()[1:]
    with suppress(OSError):
        if path.is_file() and not is_zip(path) and "<gamebook" in read_head(path, 4096):
            return "xml"
    return "printed"


def fingerprint(path: Path) -> tuple[str, bool]:
    """The file's checksum, and whether it is a PDF, without holding all of it."""
    if bundles.is_folder(path) or is_zip(path):
        return bundles.checksum_of(path), False
    try:
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            # This refuses the file, and says why.
            read_bytes(path, MAX_BYTES)
        with path.open("rb") as file:
            crc = zlib.crc32(head := file.read(1024))
            while chunk := file.read(2**20):
                crc = zlib.crc32(chunk, crc)
            return f"{crc:08x}{file.tell():x}", b"%PDF" in head
    except OSError as error:
        raise FileError(path, f"{reason_of(error)}.") from None


def read_any(path: Path, rules: str | None = None, progress: Progress | None = None) -> tuple[Book, list[str]]:
    """Reads any kind of book file, without joining a rule file to it. Returns the book and the importer's doubts."""
    kind = kind_of(path)
    if kind == "toml":
        return load_book(path, library.assets_of(path)), []
    if kind == "xml":
        return import_aon(path), []
    if edition := edition_at(path):
        return import_aon(edition.source, as_xml(edition)), []
    from turnto.importers.printed import import_printed

    imported = import_printed(path, rules and (load_rules(rules).id if bundled_rules(rules) else rules), progress)
    book = imported.book
    if book.rules == series.RULES and (volume := series.recognise(book)):
        return volume.claim(book).model_copy(update={"id": volume.id, "title": volume.title, "start": 1}), []
    if (rule_file := rule_files.fitting(book)) and rule_file.rules and not rules:
        book = book.model_copy(update={"rules": rule_file.rules, "notice": ""})
    return book, imported.doubts


def picture_files(book: Book) -> list[str]:
    holders: list[Section | Page] = [*book.sections.values(), *book.pages]
    return list(dict.fromkeys(picture.file for holder in holders for picture in holder.pictures))


def assets(book: Book, path: Path, kind: str) -> Iterator[tuple[str, Path]]:
    """The files that the book names and that are at hand, each with its place in the book's folder."""
    folder, names = library.assets_of(path), picture_files(book)
    if kind == "xml" and folder == path.parent and (volume := series.volume(book.id)):
        folder = path.resolve().parent.parent / "png" / "lw" / volume.code / "ill"
    elif kind == "toml":
        names += [book.source, book.rules]
    for name in names:
        if found := paths.inside(folder, name):
            yield found.relative_to(folder.resolve()).as_posix(), found

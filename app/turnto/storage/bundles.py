"""Zips and folders that a player hands over: which books they hold, and where those can be read."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from turnto.errors import FileError, reason_of
from turnto.importers.aon.editions import edition_at, one_page_a_book
from turnto.importers.members import MAX_UNPACKED_BYTES, Member, is_junk, is_zip, member_of, members_of
from turnto.storage import library
from turnto.storage.files import listing
from turnto.words import counted, one_line


@dataclass(frozen=True)
class Found:
    """A book's file or folder."""

    path: Path
    known_as: Path
    """Its path for the player. If it was unpacked, that leads through the zip."""

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            if self.path == self.known_as or not Path(error.path).is_relative_to(self.path.parent):
                raise
            name = self.known_as.parent / Path(error.path).relative_to(self.path.parent)
            raise FileError(one_line(str(name)), error.cause) from None


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir can raise)


def is_collection(path: Path) -> bool:
    """Whether this is a folder or a zip of books, as opposed to one book."""
    if is_folder(path):
        return books_in(path) != [path]
    if not is_zip(path):
        return False
    from turnto.importers.printed.holders import is_one_book

    return not is_one_book(path, members_of(path))


def books_in(folder: Path) -> list[Path]:
    """The files and inner folders that may be books. Of a Project Aon folder, those are its English XML files."""
    for aon in (folder / "en" / "xml", folder / "xml"):
        if found := listing(aon, ".xml"):
            return found
    files, unpacked_epubs = [], []
    for inner, folders, names in os.walk(folder):
        # A library keeps a book's earlier edition and its PDF in such a folder, and those are not more books.
        is_assets = library.ORIGIN in names and Path(inner) != folder
        is_epub = "mimetype" in names and "META-INF" in folders
        unpacked_epubs += [Path(inner)] if is_epub else []
        folders[:] = [] if is_assets or is_epub else [name for name in folders if name[0] != "."]
        files += (
            [] if is_assets or is_epub else one_page_a_book([Path(inner, name) for name in names if name[0] != "."])
        )
    roots, parts = _books_of_sections(folder, files)
    others = [file for file in files if file.name.lower().endswith(library.SUFFIXES) and file not in parts]
    return sorted([*unpacked_epubs, *roots, *others])


def _books_of_sections(folder: Path, files: list[Path]) -> tuple[list[Path], set[Path]]:
    """The folders that have a file for each section, and the files that need no reading as books of their own."""
    from turnto.importers.printed.section_files import books_of_sections

    junk = {file for file in files if is_junk(file.relative_to(folder).as_posix())}
    members: list[Member] = []
    for file in files:
        with suppress(FileError):
            members += [] if file in junk else [member_of(folder, file)]
    books = books_of_sections(members)
    return [folder / book.root for book in books], junk | {folder / name for book in books for name in book.names}


@contextmanager
def opened(collection: Path) -> Iterator[list[Found]]:
    """The books of a folder or a zip. A zip's are unpacked into a scratch folder, for as long as this is open."""
    if is_folder(collection):
        yield [Found(path, path) for path in books_in(collection)]
        return
    members = members_of(collection)
    with TemporaryDirectory(prefix="turnto-") as scratch:
        folder = Path(scratch, collection.stem.strip(". ") or "books")
        for name, member in members.items():
            try:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(member.read(MAX_UNPACKED_BYTES))
            except OSError as error:
                cause = f"{one_line(name)[:100]} in it could not be unpacked: {reason_of(error)}."
                raise FileError(collection, cause) from None
        # A zip of a folder has that folder as its only entry.
        tops = {name.partition("/")[0] for name in members}
        top = folder / tops.pop() if len(tops) == 1 else folder
        books = books_in(top if is_folder(top) else folder)
        yield [Found(path, collection / path.relative_to(folder)) for path in books]


@contextmanager
def the_book_in(path: Path) -> Iterator[Found]:
    """What to read for a command that takes one book: the path itself, or the only book that it holds."""
    if not (is_folder(path) or is_zip(path)) or edition_at(path) or not is_collection(path):
        yield Found(path, path)
        return
    with opened(path) as books:
        books = [one for one in books if one.path == path] or [one for one in books if not _is_note(one.path)]
        if len(books) > 1:
            cause = f"this {noun_for(path)} holds {counted(len(books), 'file')} that may be books"
            raise FileError(path, f"{cause}. `turnto add` puts them all in the library.")
        if not books:
            raise no_book_in(path)
        with books[0].named_in_errors():
            yield books[0]


def _is_note(path: Path) -> bool:
    """Whether a file is a read-me, a rule set or the like, as often comes with a book."""
    from turnto.importers.printed.section_files import is_loose_page

    return path.name.lower().endswith(".rules.toml") or (path.is_file() and is_loose_page(member_of(path.parent, path)))


def noun_for(collection: Path) -> str:
    return "folder" if is_folder(collection) else "zip"


def no_book_in(collection: Path) -> FileError:
    return FileError(collection, f"this {noun_for(collection)} has no book that turnto can read.")


def checksum_of(bundle: Path) -> str:
    """A checksum of the names and contents of its files, which is the same for a folder and any zip of it."""
    crc = size = 0
    for name, member in members_of(bundle).items():
        crc = zlib.crc32(member.read(MAX_UNPACKED_BYTES), zlib.crc32(os.fsencode(name.rpartition("/")[2]), crc))
        size += member.size
    return f"{crc:08x}{size:x}"

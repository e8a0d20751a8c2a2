"""From a book's file to a published one: the steps of an export, in order."""

import os
from datetime import UTC, datetime
from pathlib import Path

from turnto.authoring.export.documents import as_epub, as_html
from turnto.authoring.export.edition import edition_of
from turnto.authoring.export.graph import as_graph
from turnto.authoring.export.licence import is_project_aons
from turnto.authoring.export.pictures import plates_of
from turnto.authoring.export.shuffling import new_numbers, renumbered
from turnto.book.loading import require_playable
from turnto.book.model import Book
from turnto.errors import FileError, reason_of
from turnto.rules.creation import new_game
from turnto.storage import bundles, input_files, library, library_files, rule_files
from turnto.storage.files import write_atomically
from turnto.storage.library import LoadedBook, Progress
from turnto.words import counted, listed

_SUFFIXES = (".html", ".htm", ".epub", ".dot")


def export(source: Path, target: Path, seed: int | None = None, progress: Progress | None = None) -> list[str]:
    """Writes the book in the form that the target's suffix names, shuffled if there is a seed. Returns a report."""
    check_target(source, target)
    with bundles.the_book_in(source) as found:
        loaded = _load(found.path, progress)
        numbers = {} if seed is None else new_numbers(loaded.book, seed)
        book = renumbered(loaded.book, numbers)
        content, warnings = _published(loaded, book, target.suffix.lower(), source)
    try:
        write_atomically(target.resolve(), content)
    except OSError as error:
        raise _unwritable(target, reason_of(error)) from None
    shuffled = "" if seed is None else f", of which {len(numbers)} have new numbers"
    report = f"{book.title} was written to {target}: {counted(len(book.sections), 'section')}{shuffled}."
    if missing := {to for section in book.sections.values() for to in section.links} - book.sections.keys():
        warnings.append(f"Its links to {listed(sorted(missing))} lead nowhere. `turnto check` says where they are.")
    return [report, *warnings]


def check_target(source: Path, target: Path) -> None:
    """Refuses a file that is of no known form, cannot be written, or is the book itself."""
    if target.suffix.lower() not in _SUFFIXES:
        raise FileError(target, "the name must end in .html, .epub or .dot, which says what to write.")
    try:
        if not target.parent.is_dir():
            raise _unwritable(target, f"there is no folder {target.parent}")
        if not target.exists():
            return
        if not target.is_file():
            raise _unwritable(target, "it is a folder" if target.is_dir() else "it is not an ordinary file")
        originals = [Path(name) for name in (source, library_files.origin_of(source).source) if name]
        if any(_is_part_of(target, original) for original in originals):
            raise FileError(target, "this is the book's own file. Give the export another name.")
        if not os.access(target, os.W_OK):
            raise _unwritable(target, "permission denied")
    except OSError as error:
        raise _unwritable(target, reason_of(error)) from None


def _is_part_of(file: Path, book: Path) -> bool:
    """A book may be a folder of sections."""
    return book.exists() and any(place.samefile(book) for place in (file, *file.resolve().parents))


def _unwritable(target: Path, cause: str) -> FileError:
    return FileError(target, f"it could not be written: {cause}.")


def _load(path: Path, progress: Progress | None) -> LoadedBook:
    book = input_files.read_any(path, None, progress)[0]
    if path.parent != library.BUNDLED and is_project_aons(book):
        cause = "is one of Project Aon's books. Their licence forbids passing it on, so turnto does not export it."
        raise FileError(path, f"{book.title} {cause}")
    loaded = library.with_rules(rule_files.refereed(book, library.assets_of(path)), path)
    require_playable(loaded.book, loaded.rules, path)
    return loaded


def _published(loaded: LoadedBook, book: Book, suffix: str, source: Path) -> tuple[bytes, list[str]]:
    """The file's content, and a warning for each picture that it lacks."""
    # With the player's own dice no hero is rolled: the words need only the book and its rules.
    context = new_game(book, loaded.rules, seed=0, own_dice=True)
    if suffix == ".dot":
        return as_graph(context), []
    plates = plates_of(loaded)
    unread = [file for file in input_files.picture_files(book) if file not in plates]
    warnings = [f"The picture {file} is missing or cannot be read, so it was left out." for file in unread]
    edition = edition_of(context, plates)
    if suffix == ".epub":
        return as_epub(edition, datetime.fromtimestamp(source.stat().st_mtime, UTC)), warnings
    return as_html(edition), warnings

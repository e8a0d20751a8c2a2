"""Putting books into the library. No save is ever touched, and no edit of the player's is overwritten unasked."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import tomli_w

from turnto import paths
from turnto.book import series
from turnto.book.loading import bundled_rules, load_book, load_rules, require_playable
from turnto.book.model import Book, Page, Section
from turnto.book.reading import decode, read_bytes, read_toml
from turnto.book.writing import as_toml
from turnto.errors import FileError, reason_of
from turnto.storage import library
from turnto.storage.files import checksum, listing, write_atomically
from turnto.storage.library import Copy
from turnto.words import counted

Progress = Callable[[int, int], None]
SUFFIXES = (".toml", ".xml", ".pdf", ".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml")
MAX_SOURCE_BYTES = 512 * 2**20
_ORIGIN = "origin.toml"


@dataclass
class Added:
    copy: Copy
    outcome: str
    doubts: list[str] = field(default_factory=list)
    edited: bool = False
    """The library's copy has edits of the player's, and was kept."""
    shelved: bool = True

    def report(self) -> list[str]:
        book = self.copy.book
        foes = sum(len(section.foes) for section in book.sections.values())
        links = sum(len(section.choices) for section in book.sections.values())
        found = f"{counted(len(book.sections), 'section')}, {counted(links, 'link')}, {counted(foes, 'foe')}"
        how = f"{self.copy.rules.title} rules, {'refereed' if book.refereed else 'not refereed'}"
        return [f"{book.title} ({book.id}) {self.outcome}: {found}; {how}.", *(f"  {doubt}" for doubt in self.doubts)]


@dataclass
class Batch:
    """What came of adding several books."""

    added: list[Added] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    failed: bool = False
    """A file that is skipped in a folder is a problem, but no failure."""

    def fail(self, problem: str) -> None:
        self.problems.append(problem)
        self.failed = True


def part_of(progress: Progress | None, place: int, parts: int) -> Progress:
    """Reports one job's progress as its share of several."""
    return lambda done, total: progress(100 * place + 100 * done // max(1, total), 100 * parts) if progress else None


def add_all(given: list[Path], rules: str | None, *, replace: bool = False, progress: Progress | None = None) -> Batch:
    """Adds files, and the books in folders."""
    if rules:
        load_rules(rules)
    batch = Batch()
    for named in (path.expanduser() for path in given):
        in_folder, before = os.path.isdir(named), len(batch.added)  # noqa: PTH112 (Path.is_dir can raise)
        files = files_in(named) if in_folder else [named]
        for place, path in enumerate(files):
            share = part_of(progress, place, len(files))
            share(0, 1)
            try:
                batch.added.append(add(path, rules, replace=replace, progress=share))
            except FileError as error:
                if in_folder:
                    batch.problems.append(f"skipped {error}")
                else:
                    batch.fail(str(error))
        if in_folder and len(batch.added) == before:
            batch.fail(f"{named}: this folder has no book that turnto can read.")
    batch.failed = batch.failed or not all(one.shelved for one in batch.added)
    return batch


def files_in(folder: Path) -> list[Path]:
    """The files of a folder that may be books. Of a Project Aon folder, those are its English XML files."""
    for aon in (folder / "en" / "xml", folder / "xml"):
        if aon.is_dir():
            return listing(aon, ".xml")
    inner = sorted(path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES and path.is_file())
    return [path for path in inner if not any(part[0] == "." for part in path.relative_to(folder).parts)]


def read_any(path: Path, rules: str | None = None, progress: Progress | None = None) -> tuple[Book, list[str]]:
    """Any kind of book file, before a rule file is joined to it, and what is doubtful about it."""
    kind = _kind(path)
    if kind == "toml":
        return load_book(path), []
    if kind == "xml":
        from turnto.importers.aon import import_aon

        return import_aon(path), []
    from turnto.importers.printed import import_printed

    imported = import_printed(path, rules and (load_rules(rules).id if bundled_rules(rules) else rules), progress)
    book = imported.book
    if book.rules == series.RULES and (volume := series.recognise(book)):
        known = {"id": volume.id, "title": volume.title, "number": volume.number, "next": volume.sequel}
        book = book.model_copy(update={**known, "rule_file": volume.id, "start": 1})
        return book, []
    return book, imported.doubts


def _kind(path: Path) -> str:
    if path.suffix.lower() in (".toml", ".xml"):
        return path.suffix.lower()[1:]
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if "<gamebook" in decode(file.read(4096)):
                    return "xml"
    return "printed"


def add(path: Path, rules: str | None = None, *, replace: bool = False, progress: Progress | None = None) -> Added:
    path = path.expanduser()
    if path.resolve().parent in (library.BUNDLED.resolve(), paths.books().resolve()) and _kind(path) != "printed":
        home = library.BUNDLED if path.resolve().parent == library.BUNDLED.resolve() else paths.books()
        return Added(library.open_book(home / path.name), "is already in the library")
    kind = _kind(path)
    source = read_bytes(path, MAX_SOURCE_BYTES) if kind == "printed" else read_bytes(path)
    origin = {"source": str(path.resolve()), "source_sum": checksum(source), "rules": rules or ""}
    if kind == "printed" and not replace and (same := _imported_before(origin)):
        return Added(library.open_book(same), "is already in the library")
    book, doubts = read_any(path, rules, progress)
    extras = dict(_assets(book, path, kind))
    if kind == "printed":
        book = _filed(book, path, origin, extras, is_pdf=b"%PDF" in source[:1024])
    elif kind == "toml":
        require_playable(book, library.copy_of(book, path).rules, path)
    target = paths.books() / f"{book.id}.{'xml' if kind == 'xml' else 'toml'}"
    try:
        outcome = _store(
            target, as_toml(book).encode() if kind == "printed" else source, origin, extras, replace=replace
        )
    except OSError as error:
        cause = f"It could not be put in the library at {paths.books()}: {reason_of(error)}."
        return Added(_unshelved(book, path, rules), "can be played, but not resumed", [cause, *doubts], shelved=False)
    if outcome is None:
        kept = f"You have edited {target}, so it was kept. `turnto add --replace` replaces it."
        return Added(library.open_book(target), "is already in the library", [kept], edited=True)
    return Added(library.open_book(target), outcome, doubts)


def _unshelved(book: Book, path: Path, rules: str | None) -> Copy:
    return Copy(series.refereed(book), load_rules(rules) if rules else load_rules(book.rules, path.parent), path)


def _origin_of(target: Path) -> dict[str, str]:
    try:
        return read_toml(library.assets_of(target) / _ORIGIN).get(target.suffix[1:], {})  # type: ignore[no-any-return]
    except FileError:
        return {}


def _imported_before(origin: dict[str, str]) -> Path | None:
    for target in listing(paths.books(), ".toml"):
        before = _origin_of(target)
        if before.get("source_sum") == origin["source_sum"] and origin["rules"] in ("", before.get("rules")):
            return target
    return None


def _filed(book: Book, path: Path, origin: dict[str, str], extras: dict[str, Path], *, is_pdf: bool) -> Book:
    """A printed book under an id that no other book has, naming its PDF and its rule set as files of its own."""
    book_id, count = book.id, 1
    while book_id == library.PAPER or (taken := library.locate(book_id)):
        if book_id != library.PAPER and taken and taken.suffix == ".toml":
            before = _origin_of(taken)
            if before.get("source") == origin["source"] or before.get("source_sum") == origin["source_sum"]:
                break
        count += 1
        book_id = f"{book.id}-{count}"
    changes = {"id": book_id}
    if is_pdf:
        extras["book.pdf"], changes["source"] = path, "book.pdf"
    if not bundled_rules(book.rules):
        name = f"{load_rules(book.rules).id}.rules.toml"
        extras[name], changes["rules"] = Path(book.rules).expanduser(), name
    return book.model_copy(update=changes)


def picture_files(book: Book) -> list[str]:
    holders: list[Section | Page] = [*book.sections.values(), *book.pages]
    return list(dict.fromkeys(picture.file for holder in holders for picture in holder.pictures))


def _assets(book: Book, path: Path, kind: str) -> Iterator[tuple[str, Path]]:
    """The files that the book names and that are at hand."""
    folder, names = path.resolve().parent, picture_files(book)
    if kind == "xml" and (volume := series.volume(book.id)):
        folder = folder.parent / "png" / "lw" / volume.code / "ill"
    elif kind == "toml":
        names += [book.source, book.rules]
    for name in names:
        if found := paths.inside(folder, name):
            yield found.relative_to(folder.resolve()).as_posix(), found


def _store(
    target: Path, content: bytes, origin: dict[str, str], extras: dict[str, Path], *, replace: bool
) -> str | None:
    """What became of the book, or None if the player's edits stood in the way."""
    folder = library.assets_of(target)
    old = target.read_bytes() if target.exists() else None
    before = _origin_of(target)
    if old not in (None, content) and before.get("written_sum") != checksum(old or b"") and not replace:
        return None
    for name, source in extras.items():
        if name != _ORIGIN:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name)
    if old not in (None, content):
        write_atomically(folder / f"previous{target.suffix}", old or b"")
    record = {target.suffix[1:]: origin | {"written_sum": checksum(content)}}
    write_atomically(folder / _ORIGIN, tomli_w.dumps({"format": 1, **record}).encode(errors="replace"))
    if old == content:
        return "is already in the library"
    write_atomically(target, content)
    return "was added" if old is None else "was updated"


def sequel_beside(copy: Copy) -> Path | None:
    """The next volume's file, if it lies where this one's came from."""
    volume = series.volume(copy.book.next or "")
    source = _origin_of(copy.path).get("source") if copy.path else None
    return paths.inside(Path(source).parent, f"{volume.code}.xml") if volume and source else None


def rewrite(copy: Copy, book: Book) -> Copy:
    """Replaces an imported book's file with a mended one."""
    assert copy.path is not None
    try:
        write_atomically(copy.path, as_toml(book))
    except OSError as error:
        raise FileError(copy.path, f"it could not be written: {reason_of(error)}.") from None
    return library.open_book(copy.path)

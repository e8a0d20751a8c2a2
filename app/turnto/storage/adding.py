"""Putting books into the library. No save is ever touched, and no edit of the player's is overwritten unasked."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from turnto import paths
from turnto.book import series
from turnto.book.loading import bundled_rules, load_rules, require_playable
from turnto.book.model import Book
from turnto.book.reading import read_bytes, read_head
from turnto.book.writing import as_toml
from turnto.errors import EditedCopy, FileError, Stopped, reason_of
from turnto.importers.aon import html_book, import_aon
from turnto.importers.aon.editions import Edition, edition_at
from turnto.importers.members import is_zip
from turnto.storage import bundles, input_files, library, library_files, rule_files
from turnto.storage.bundles import Found
from turnto.storage.files import checksum, write_atomically
from turnto.storage.library import LoadedBook, Progress
from turnto.storage.library_files import ALREADY_THERE, Origin
from turnto.words import clean, counted, listed

_MOST_NAMED = 12


@dataclass
class Added:
    """The result of adding one book."""

    loaded: LoadedBook
    outcome: str
    doubts: list[str] = field(default_factory=list)
    edited: bool = False
    """The library's copy has edits of the player's, and was kept."""
    stored: bool = True

    @property
    def found(self) -> str:
        book = self.loaded.book
        foes = sum(len(section.foes) for section in book.sections.values())
        links = sum(len(section.choices) for section in book.sections.values())
        found = f"{counted(len(book.sections), 'section')}, {counted(links, 'link')}, {counted(foes, 'foe')}"
        how = "not refereed" if book.by_hand else "refereed"
        if not book.by_hand and (by_hand := sum(section.by_hand for section in book.sections.values())):
            how += f" but for {counted(by_hand, 'section')}"
        return f"{book.title} ({book.id}) {self.outcome}: {found}; {self.loaded.rules.title} rules, {how}."

    def report(self) -> list[str]:
        return [self.found, *(f"  {doubt}" for doubt in self.doubts)]


@dataclass
class AddedRuleFile:
    book_id: str
    notes: list[str]


@dataclass
class Batch:
    """The result of adding several books."""

    added: list[Added] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    failed: bool = False
    """Whether the command failed. A file that is skipped in a folder does not make it fail."""
    rule_files: list[AddedRuleFile] = field(default_factory=list)
    met_edits: bool = False
    """Whether a book was not added because the player has edited the library's copy."""
    stopped: bool = False

    def report(self) -> list[str]:
        lines = [line for one in self.added for line in one.report()]
        for one in self.rule_files:
            lines += [f"The rule file for {one.book_id} was added.", *(f"  {note}" for note in one.notes)]
        return lines

    def stop(self) -> None:
        self.problems.append(f"Stopped after {counted(len(self.added), 'book')}. The rest were not added.")
        self.stopped = True

    def fail(self, problem: str) -> None:
        self.problems.append(problem)
        self.failed = True


def share_of_progress(progress: Progress | None, place: int, parts: int) -> Progress:
    """A progress callback for job number `place` of `parts`, which reports to the callback for them all."""
    return lambda done, total: progress(100 * place + 100 * done // max(1, total), 100 * parts) if progress else None


def add_all(given: list[Path], rules: str | None, *, replace: bool = False, progress: Progress | None = None) -> Batch:
    """Adds books, and the books in folders and zips."""
    batch, rules = Batch(), rules and library.rules_named(rules)
    try:
        for named in map(paths.given, given):
            _add_named(batch, named, rules, replace, progress)
    except Stopped:
        batch.stop()
    batch.failed = batch.failed or not all(one.stored for one in batch.added)
    return batch


def _add_named(batch: Batch, named: Path, rules: str | None, replace: bool, progress: Progress | None) -> None:
    try:
        if bundles.is_collection(named):
            _add_collection(batch, named, rules, replace, progress)
        else:
            share = share_of_progress(progress, 0, 1)
            share(0, 1)
            _add_found(batch, Found(named, named), rules, replace, share)
    except FileError as error:
        batch.fail(str(error))


def _add_collection(batch: Batch, named: Path, rules: str | None, replace: bool, progress: Progress | None) -> None:
    before = len(batch.report())
    with bundles.opened(named) as books:
        for place, found in enumerate(books):
            share = share_of_progress(progress, place, len(books))
            share(0, 1)
            try:
                # Only a folder's zips are unpacked, so that zips within zips cannot multiply the limits.
                if bundles.is_folder(named) and is_zip(found.path) and bundles.is_collection(found.path):
                    _add_collection(batch, found.path, rules, replace, share)
                else:
                    _add_found(batch, found, rules, replace, share)
            except FileError as error:
                batch.problems.append(f"skipped {error}")
    if len(batch.report()) == before:
        raise bundles.no_book_in(named)


def _add_found(batch: Batch, found: Found, rules: str | None, replace: bool, progress: Progress) -> None:
    try:
        with found.named_in_errors():
            if rule_files.is_rule_file(found.path):
                batch.rule_files.append(add_rule_file(found.path))
            else:
                batch.added.append(_add_book(found, rules, replace, progress))
                batch.met_edits |= batch.added[-1].edited
    except EditedCopy:
        batch.met_edits = True
        raise


def add(path: Path, rules: str | None = None, *, replace: bool = False, progress: Progress | None = None) -> Added:
    """Imports one book, and stores it in the library with its pictures and its rule set."""
    with bundles.the_book_in(paths.given(path)) as found:
        return _add_book(found, rules and library.rules_named(rules), replace, progress)


def _add_book(found: Found, rules: str | None, replace: bool, progress: Progress | None) -> Added:
    path = found.path
    kind = input_files.kind_of(path)
    if kind == "printed" and (edition := edition_at(path)):
        return _add_edition(edition, edition.source if path == found.known_as else found.known_as, replace=replace)
    # A PDF may be too large to hold twice, and its importer reads it for itself.
    source = b"" if kind == "printed" else read_bytes(path)
    source_sum, is_pdf = input_files.fingerprint(path)
    origin = Origin(clean(os.path.realpath(found.known_as)), source_sum, rules or "")
    if kind != "printed" and (own_file := _in_library(path)):
        return Added(library.open_book(own_file), ALREADY_THERE)
    if kind == "printed" and not replace and (earlier := library_files.imported_before(origin)):
        return Added(_open_kept_copy(earlier), ALREADY_THERE)
    book, doubts = input_files.read_any(path, rules, progress)
    rule_set = (
        load_rules(book.rules).with_scores(book.scores) if kind == "printed" else library.with_rules(book, path).rules
    )
    require_playable(book, rule_set, path)
    target, extras = library_files.place_for(book, kind, origin), dict(input_files.assets(book, path, kind))
    to_store = book = book.model_copy(update={"id": target.stem})
    if kind == "printed":
        to_store = _with_own_files(book, path if is_pdf else None, extras)
        source = as_toml(to_store).encode()
    try:
        outcome = library_files.store(target, source, origin, extras, replace=replace)
    except OSError as error:
        loaded = LoadedBook(
            rule_files.refereed(book, None if kind == "printed" else library.assets_of(path)), rule_set, path
        )
        return _not_stored(loaded, error, doubts)
    if outcome is None:
        return _edits_kept(target)
    loaded = library.open_book(target, to_store)
    return Added(loaded, outcome, _left_by_hand(loaded.book) if loaded.book.rule_file and kind == "printed" else doubts)


def _add_edition(edition: Edition, known_as: Path, *, replace: bool) -> Added:
    """Stores one of Project Aon's HTML editions as XML, so that from here on it is like any other of their books."""
    xml = html_book.as_xml(edition)
    book = import_aon(edition.source, xml)
    rule_set = load_rules(book.rules)
    require_playable(book, rule_set, edition.source)
    origin = Origin(clean(os.path.realpath(known_as)), checksum(xml))
    target, pictures = library_files.place_for(book, "xml", origin), edition.pictures(input_files.picture_files(book))
    try:
        if not replace and target.exists() and not html_book.is_made_from_html(read_head(target, 100)):
            kept = "Its XML was kept, as that has more of the book. `turnto add --replace` replaces it."
            return Added(_open_kept_copy(target), ALREADY_THERE, [kept])
        outcome = library_files.store(target, xml, origin, pictures, replace=replace)
    except OSError as error:
        return _not_stored(LoadedBook(rule_files.refereed(book, None), rule_set, edition.source), error, [])
    return Added(library.open_book(target, book), outcome) if outcome else _edits_kept(target)


def _not_stored(loaded: LoadedBook, error: OSError, doubts: list[str]) -> Added:
    cause = f"It could not be put in the library at {paths.books()}: {reason_of(error)}."
    return Added(loaded, "can be played, but not resumed", [cause, *doubts], stored=False)


def _edits_kept(target: Path) -> Added:
    kept = f"You have edited {target} or its rule set, so it was kept. `turnto add --replace` replaces it."
    return Added(_open_kept_copy(target), ALREADY_THERE, [kept], edited=True)


def _open_kept_copy(copy: Path) -> LoadedBook:
    """Opens the library's copy in place of the file that was given. A slip in it must not pass for one in that file."""
    try:
        return library.open_book(copy)
    except FileError as error:
        mend = "This is the library's edited copy, not the file that you gave. Mend it, or use `turnto add --replace`."
        raise EditedCopy(error.path, f"{error.cause} {mend}") from None


def _left_by_hand(book: Book) -> list[str]:
    """What is still in doubt once a copy has been joined to its rule file."""
    numbers = [number for number, section in book.sections.items() if section.by_hand]
    named = listed([*numbers[:_MOST_NAMED], "more"] if len(numbers) > _MOST_NAMED else numbers)
    return [f"Played by hand, as the links or foes are not those of its rule file: {named}."] if numbers else []


def add_rule_file(path: Path) -> AddedRuleFile:
    """Puts a rule file for a printed book in the library, where it referees any copy that it fits."""
    rule_file, notes = rule_files.store(path), []
    for copy, file in library.copies_that_fit(rule_file):
        if rule_file.rules in ("", copy.rules):
            notes += [f"It referees {copy.id}.", *_left_by_hand(library.open_book(file).book)]
        else:
            mend = f"Add that copy again with `--rules {rule_file.rules}`."
            notes.append(f"It fits {copy.id}, which was added under other rules. {mend}")
    return AddedRuleFile(rule_file.book, notes or ["No book in the library fits it yet. Add your copy of the book."])


def _in_library(path: Path) -> Path | None:
    """The file's path in the library, if it is one of the library's own files."""
    real = path.resolve()
    homes = (library.BUNDLED, paths.books())
    return next((home / real.name for home in homes if str(real.parent) == os.path.realpath(home)), None)


def _with_own_files(book: Book, pdf: Path | None, extras: dict[str, Path]) -> Book:
    """A printed book that names its PDF and its rule set as files in its own folder. Adds those to `extras`."""
    changes = {}
    if pdf:
        extras["book.pdf"], changes["source"] = pdf, "book.pdf"
    if not bundled_rules(book.rules):
        name = f"{load_rules(book.rules).id}.rules.toml"
        extras[name], changes["rules"] = Path(book.rules), name
    return book.model_copy(update=changes)


def sequel_beside(loaded: LoadedBook) -> Path | None:
    """The next volume's file, if it lies where this one's came from."""
    volume = series.volume(loaded.book.next or "")
    source = library_files.origin_of(loaded.path).source if loaded.path else None
    if not (volume and source):
        return None
    # A translation's file has a code of its own, which begins with the same number.
    code, folder = f"{volume.number:02}*" if loaded.book.translation else volume.code, Path(source).parent
    if xml := min(folder.glob(f"{code}.xml"), default=None):
        return xml
    # An unpacked edition lies somewhere inside a folder that has its code for a name.
    outer = [own.parent for own in Path(source).parents if own.name.startswith(f"{volume.number - 1:02}")]
    named = (path for place in (folder, *outer) for path in sorted(place.glob(f"{code.rstrip('*')}*")))
    return next(filter(_is_edition, named), None)


def _is_edition(path: Path) -> bool:
    try:
        return edition_at(path) is not None
    except FileError:
        return False


def rewrite(loaded: LoadedBook, book: Book) -> LoadedBook:
    """Replaces an imported book's file with a mended one."""
    assert loaded.path is not None
    try:
        write_atomically(loaded.path, as_toml(book))
    except OSError as error:
        raise FileError(loaded.path, f"it could not be written: {reason_of(error)}.") from None
    return library.open_book(loaded.path)

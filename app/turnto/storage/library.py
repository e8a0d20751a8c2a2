"""The books that can be played now: the bundled ones and the player's own, each cached in a form that loads fast."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from turnto import paths
from turnto.book.loading import bundled_rules, load_book, load_rules, require_playable
from turnto.book.model import Book
from turnto.book.reading import read_bytes
from turnto.book.ruleset import RuleSet
from turnto.errors import FileError, Stopped, TurntoError
from turnto.storage import book_cache
from turnto.storage.files import RESERVED_ON_WINDOWS, checksum, listing, stamp, why_unlisted, write_atomically
from turnto.words import clean, counted, did_you_mean, listed, matches

if TYPE_CHECKING:
    from turnto.book.rulefile import RuleFile

BUNDLED = paths.CONTENT / "adventures"
PAPER = "paper"
ORIGIN = "origin.toml"
_TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml")
SUFFIXES = (".toml", ".xml", ".pdf", ".epub", ".docx", ".doc", ".rtf", ".zip", *_TEXT_SUFFIXES)
Progress = Callable[[int, int], None]


class Entry(NamedTuple):
    """What a list of books shows, without loading any."""

    id: str
    title: str
    rules: str
    sections: int
    bundled: bool
    refereed: bool
    number: int | None
    endings: int
    blurb: str
    credit: str
    next: str | None
    rule_file: str | None
    translation: str


@dataclass(frozen=True)
class LoadedBook:
    """A book ready to play."""

    book: Book
    rules: RuleSet
    path: Path | None = None
    edition: str = ""
    """Changes whenever the book's file or its rule file does."""
    follows_source: bool = False
    """It was given as a TOML file, and a game of it takes up each save of that file."""

    def asset(self, name: str) -> Path | None:
        """A picture or other file that the book names."""
        return paths.inside(assets_of(self.path), name) if self.path and name else None


def assets_of(path: Path) -> Path:
    """The folder that holds a book's pictures and rule set: its own if it is in a library, or else the one it is in."""
    own = path.parent / path.stem
    return own if path.parent == paths.books() or stamp(own / ORIGIN) else path.parent


def is_reserved(book_id: str) -> bool:
    return book_id == PAPER or bool(RESERVED_ON_WINDOWS.fullmatch(book_id))


def read_book(path: Path, parsed: Book | None = None) -> Book:
    """One of our own book files or one of Project Aon's, with its rule file if it has one."""
    from turnto.storage import rule_files

    return rule_files.refereed(read_text(path, parsed), assets_of(path))


def read_text(path: Path, parsed: Book | None = None) -> Book:
    """The book without its rule file."""
    if parsed:
        book = parsed
    elif path.suffix.lower() == ".xml":
        from turnto.importers.aon import import_aon

        book = import_aon(path)
    else:
        book = load_book(path, assets_of(path))
    # A book whose own id was taken is filed with a number after it, and goes by that.
    if re.fullmatch(rf"{book.id}-\d{{1,9}}", path.stem):
        book = book.model_copy(update={"id": path.stem})
    elif is_reserved(book.id):
        book = book.model_copy(update={"id": f"{book.id}-2"})
    return book


def with_rules(book: Book, path: Path) -> LoadedBook:
    """The book with the rule set that it names."""
    try:
        return LoadedBook(book, load_rules(book.rules, assets_of(path)).with_scores(book.scores), path)
    except FileError:
        raise
    except TurntoError as error:
        raise FileError(path, f"rules: {error} A rule set's file goes in the book's folder.") from None


def _files() -> list[Path]:
    """Every book file of the library. Where two have one id, the later one wins."""
    return [*listing(BUNDLED, ".toml"), *listing(paths.books(), ".toml"), *listing(paths.books(), ".xml")]


def _index(files: list[Path], progress: Progress | None = None) -> tuple[dict[str, tuple[Entry, Path]], list[str]]:
    """Each book's entry and file by its id, and a message for each file that cannot be read."""
    found, problems = {}, []
    for place, path in enumerate(files):
        try:
            entry = _cached_entry(path)
            if progress and not entry:
                progress(place, len(files))
            entry = entry or _list_and_cache(path)
            found[entry.id] = entry, path
        except FileError as error:
            problems.append(str(error))
        except Stopped:
            problems.append(f"Stopped, with {counted(len(files) - place, 'book')} still to list.")
            break
    return found, problems


def count_unlisted() -> int:
    """How many books `entries` would have to read, as the cache lacks them."""
    return sum(not _cached_entry(path) for path in _files())


def entries(progress: Progress | None = None) -> tuple[list[Entry], list[str]]:
    """The books, and a message for each file that cannot be read. `progress` is called only if any must be read."""
    found, problems = _index(_files(), progress)
    problems += filter(None, [why_unlisted(paths.books())])
    if listing(paths.rule_files(), ".toml"):
        from turnto.storage import rule_files

        problems += rule_files.problems()
    books = [entry for entry, _ in found.values()]
    return sorted(books, key=lambda entry: (not entry.bundled, entry.number or 999, entry.title.casefold())), problems


def locate(book_id: str) -> Path | None:
    """The file of the book with exactly that id."""
    files = _files()
    if named := [path for path in files if path.stem == book_id]:
        return named[-1]
    # Only a file that the player has put there can have another name than its book.
    found, _ = _index([path for path in files if path.parent != BUNDLED])
    return found[book_id][1] if book_id in found else None


def sequel_of(book: Book | Entry, books: Sequence[Entry]) -> str | None:
    """The id of the next book: an edition in the same language, if there is one among `books`."""
    alike = (one for one in books if book.translation and one.translation == book.translation)
    return next((one.id for one in alike if book.next and one.rule_file == book.next), book.next)


def find(name: str) -> Path:
    """The book with that id, or with an id of which it is a unique part."""
    if path := locate(name):
        return path
    found, _ = _index(_files())
    ids = matches(name, [*found, *(path.stem for path in _files())])
    if len(ids) > 1:
        raise TurntoError(f"‘{name}’ could be {listed(ids, 'or')}.")
    if not ids or not (path := locate(ids[0])):
        hint = did_you_mean(name, found) or " `turnto books` lists the library."
        raise TurntoError(f"{name}: there is no such file, and no such book in the library.{hint}")
    return path


def open_book(path: Path, parsed: Book | None = None) -> LoadedBook:
    """Loads a book, from the cache if that is fresh. `parsed` spares reading a file that has just been written."""
    if cached := book_cache.book(path):
        book, rules = cached
        loaded = LoadedBook(book, rules, path) if rules else with_rules(book, path)
    else:
        loaded = _read_and_cache(path, parsed)
    return replace(loaded, edition=checksum(book_cache.key(path)))


def copies_that_fit(rule_file: "RuleFile") -> list[tuple[Book, Path]]:
    """The library's printed books that have a rule file's shape, each as it was imported and with its file."""
    from turnto.book import printed_rules

    copies = []
    for path in listing(paths.books(), ".toml"):
        with suppress(FileError):
            copies.append((read_text(path), path))
    return [
        (book, path) for book, path in copies if printed_rules.is_copy(book) and printed_rules.fits(rule_file, book)
    ]


def rules_named(name: str) -> str:
    """Checks a rule set's id or path as the player typed it, and returns it in a form that `load_rules` takes."""
    path = paths.given(name)
    if not bundled_rules(name) and (path.suffix or len(path.parts) > 1 or name[:1] == "~" or len(name) > 60):
        read_bytes(path)
        name = str(path.absolute())
    load_rules(name)
    return name


def kept_rules(name: str) -> Path | None:
    """The stored copy of a player's own rule set, which `paper` made."""
    return paths.inside(paths.home() / "rules", name)


def paper(rules_name: str) -> LoadedBook:
    """A book with no text. A player's own rule set is kept, so that the game outlives its file."""
    if bundled_rules(rules_name):
        rules = load_rules(rules_name)
        name = rules.id
    elif kept := kept_rules(rules_name):
        rules, name = load_rules(str(kept)), rules_name
    else:
        path = Path(rules_named(rules_name))
        rules, content = load_rules(str(path)), read_bytes(path)
        name = f"{checksum(content)}/{clean(path.stem)[:60]}.toml"
        try:
            write_atomically(paths.home() / "rules" / name, content)
        except OSError:
            name = clean(str(path.absolute()))
    return LoadedBook(Book(id=PAPER, title=f"{rules.title} on paper", rules=name, by_hand=True, sections={}), rules)


def _entry(book: Book, path: Path) -> Entry:
    endings = sum(1 for section in book.sections.values() if section.ending)
    rules = book.rules if bundled_rules(book.rules) else Path(book.rules).stem
    bundled, sections = path.parent == BUNDLED, len(book.sections)
    return Entry(
        book.id,
        book.title,
        rules,
        sections,
        bundled,
        book.refereed,
        book.number,
        endings,
        book.blurb,
        book.credit,
        book.next,
        book.rule_file,
        book.translation,
    )


def _cached_entry(path: Path) -> Entry | None:
    with suppress(TypeError):
        return Entry(**book_cache.entry(path) or {})
    return None


def _list_and_cache(path: Path) -> Entry:
    """Makes a book's entry. Its rule file is left unread until the book is opened."""
    from turnto.book import series

    book = read_text(path)
    if not series.rule_file_path(book.rule_file or ""):
        return _entry(_read_and_cache(path, book).book, path)
    entry = _entry(book, path)._replace(refereed=True)
    book_cache.write(path, entry._asdict(), None)
    return entry


def _read_and_cache(path: Path, parsed: Book | None = None) -> LoadedBook:
    loaded = with_rules(read_book(path, parsed), path)
    book, rules = loaded.book, loaded.rules
    require_playable(book, rules, path)
    book_cache.write(path, _entry(book, path)._asdict(), (book, rules if bundled_rules(book.rules) else None))
    return loaded

"""The library as the player sees it: the books, how much of each is explored, and the game to continue."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from turnto.book import series
from turnto.book.series import Volume
from turnto.errors import FileError
from turnto.storage import heroes, library, saves
from turnto.storage.library import Entry
from turnto.storage.memory import Memory
from turnto.words import counted


@dataclass(frozen=True)
class Explored:
    """How much of a book the player has seen, in all games."""

    sections: int
    seen: int
    endings_found: int
    victories_found: int

    def __str__(self) -> str:
        if not self.seen:
            return counted(self.sections, "section")
        return f"{self.seen} of {self.sections} seen, {counted(self.endings_found, 'ending')} found"


class ShelvedBook(NamedTuple):
    entry: Entry
    explored: Explored


class BookToGet(NamedTuple):
    """The next book of the series, which is not in the library."""

    volume: Volume


class ShelfGroup(NamedTuple):
    title: str
    books: tuple[ShelvedBook | BookToGet, ...]


@dataclass(frozen=True)
class ShelfView:
    books: tuple[ShelvedBook, ...]
    groups: tuple[ShelfGroup, ...]
    """The books under their headings, with the one to get in its place."""
    next_book: str | None
    """The id of the book of the series to play or to get next."""
    latest: saves.Listed | None
    problems: tuple[str, ...]
    """One for each file or folder that cannot be read."""


def shelf_view(entries: Sequence[library.Entry], problems: Sequence[str]) -> ShelfView:
    problems = [*problems, *filter(None, [saves.problem()])]
    latest = saves.describe(path) if (path := saves.latest()) else None
    books = {entry.id: ShelvedBook(entry, explored(entry)) for entry in entries}
    upcoming = _next_volume(books)
    groups = tuple(group for group in _groups(books, upcoming) if group.books)
    return ShelfView(tuple(books.values()), groups, upcoming.id if upcoming else None, latest, tuple(problems))


def _next_volume(books: dict[str, ShelvedBook]) -> Volume | None:
    """The book after the furthest that the player has won. Before any win, the first that he has, or book 1."""
    volumes = series.volumes()
    owned = [volume for volume in volumes if volume.id in books]
    if won := [volume for volume in owned if books[volume.id].explored.victories_found]:
        return next((volume for volume in volumes if volume.number > won[-1].number), None)
    return (owned or volumes)[0]


def _groups(books: dict[str, ShelvedBook], upcoming: Volume | None) -> Iterator[ShelfGroup]:
    in_series = {volume.id for volume in series.volumes()}
    others = [book for book in books.values() if book.entry.id not in in_series]
    yield ShelfGroup("Adventures", tuple(book for book in others if book.entry.bundled))
    yield ShelfGroup("Your books", tuple(book for book in others if not book.entry.bundled))
    for part, volumes in groupby(series.volumes(), key=lambda volume: volume.part):
        shown = [volume for volume in volumes if volume.id in books or volume == upcoming]
        yield ShelfGroup(f"Lone Wolf: {part}", tuple(books.get(one.id) or BookToGet(one) for one in shown))


def games_under_way(book_id: str) -> list[saves.Listed]:
    """The book's autosaves that are neither won nor lost, newest first."""
    unfinished = (save for save in saves.all_saves() if save.autosave and save.status in ("playing", "creating"))
    return [save for save in unfinished if save.book == book_id]


def hero_name(save: saves.Listed) -> str:
    """What a save's hero is called now."""
    with suppress(FileError):
        return heroes.read_name(save.hero_id)
    return save.hero_name


def explored(entry: Entry) -> Explored:
    memory = Memory(entry.id)
    victories = list(memory.endings.values()).count("victory")
    return Explored(entry.sections, min(len(memory.seen), entry.sections), len(memory.endings), victories)


def standing(save: saves.Listed) -> str:
    """Where a saved game stands, in a word or two."""
    if save.status == "playing":
        return f"section {save.section}"
    return "starting" if save.status == "creating" else save.status

"""The library as the player sees it: the books, how much of each is explored, and the game to continue."""

from dataclasses import dataclass
from typing import NamedTuple

from turnto.storage import library, saves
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


@dataclass(frozen=True)
class ShelfView:
    books: tuple[ShelvedBook, ...]
    latest: saves.Listed | None
    problems: tuple[str, ...]
    """One for each file in the library that cannot be read."""


def shelf_view() -> ShelfView:
    entries, problems = library.entries()
    latest = saves.describe(path) if (path := saves.latest()) else None
    return ShelfView(tuple(ShelvedBook(entry, explored(entry)) for entry in entries), latest, tuple(problems))


def explored(entry: Entry) -> Explored:
    memory = Memory(entry.id)
    victories = list(memory.endings.values()).count("victory")
    return Explored(entry.sections, min(len(memory.seen), entry.sections), len(memory.endings), victories)


def standing(save: saves.Listed) -> str:
    """Where a saved game stands, in a word or two."""
    if save.status == "playing":
        return f"section {save.section}"
    return "new hero" if save.status == "creating" else save.status

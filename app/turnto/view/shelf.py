"""How much of a book the player has seen."""

from dataclasses import dataclass

from turnto.storage.library import Entry
from turnto.storage.memory import Memory
from turnto.words import counted


@dataclass(frozen=True)
class Explored:
    sections: int
    seen: int
    endings_found: int
    victories_found: int

    def __str__(self) -> str:
        if not self.seen:
            return counted(self.sections, "section")
        return f"{self.seen} of {self.sections} seen, {counted(self.endings_found, 'ending')} found"


def explored(entry: Entry) -> Explored:
    memory = Memory(entry.id)
    victories = sum(ending == "victory" for ending in memory.endings.values())
    return Explored(entry.sections, min(len(memory.seen), entry.sections), len(memory.endings), victories)

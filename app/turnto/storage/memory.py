"""What the player knows of a book over all attempts: sections read, ways tried, deaths, endings, notes and labels."""

from __future__ import annotations

import json
from collections import Counter
from contextlib import suppress
from typing import Any

from turnto import paths
from turnto.book.compass import DIRECTIONS, Way
from turnto.book.model import Book, Choice
from turnto.words import one_line

FORMAT = 1


def paper_memory_id(game_id: str) -> str:
    """The name of the memory of a game on paper. A save can hold any id, so it is no part of a path as it stands."""
    return f"paper/{game_id.encode(errors='replace').hex()[:64]}"


class Memory:
    """One book's memory, kept as a file with a JSON list on each line.

    The file only grows, so two games at once lose nothing.
    """

    def __init__(self, book_id: str, *, keep: bool = True) -> None:
        self._path = paths.home() / "memory" / f"{book_id}.jsonl"
        self._keep = keep
        self._unwritten: list[str] = []
        self.seen: dict[int, set[tuple[str, ...]]] = {}
        """For each section, each set of passages with which it was read."""
        self.tried: dict[tuple[int, int], None] = {}
        """The choices taken, as (from, to), in the order that they were first taken."""
        self.revealed: set[tuple[int, int]] = set()
        """The hidden choices that have been on show, as (from, to)."""
        self.ways: dict[tuple[int, int], list[Way]] = {}
        """The ways by which a choice was taken, the latest last."""
        self.labels: dict[int, str] = {}
        """What the player calls the place of a section, the latest last. An empty one takes a label away."""
        self.deaths: Counter[int] = Counter()
        self.endings: dict[int, str] = {}
        self.notes: dict[tuple[int, str], None] = {}
        for fact in self._read():
            with suppress(ValueError, TypeError, OverflowError):
                self._learn(*fact)

    def _read(self) -> list[Any]:
        try:
            lines = self._path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
        except OSError:
            return []
        facts: list[Any] = []
        try:
            facts = json.loads(f"[{','.join(filter(None, lines))}]")
        except (ValueError, RecursionError):
            for line in lines:
                with suppress(ValueError, RecursionError):
                    facts.append(json.loads(line))
        return facts

    def _learn(self, kind: str, section: int, detail: Any = None, *more: Any) -> None:
        section = int(section)
        if kind == "seen":
            passages = tuple(map(str, detail or ()))
            self.seen.setdefault(section, set()).add(passages)
        elif kind == "tried":
            self.tried[section, int(detail)] = None
        elif kind == "revealed":
            self.revealed.add((section, int(detail)))
        elif kind == "went" and more and all(step in DIRECTIONS for step in more):
            known = self.ways.get((section, int(detail)), [])
            self.ways[section, int(detail)] = [*(way for way in known if way != more), more]
        elif kind == "label" and isinstance(detail, str):
            self.labels.pop(section, None)
            self.labels[section] = one_line(detail)
        elif kind == "died":
            self.deaths[section] += 1
        elif kind == "ending":
            self.endings[section] = one_line(detail)
        elif kind == "note":
            self.notes[section, one_line(detail)] = None

    def _record(self, *fact: Any) -> None:
        self._learn(*fact)
        self._unwritten.append(json.dumps(fact))

    def see(self, section: int, passages: list[str]) -> None:
        if tuple(passages) not in self.seen.get(section, ()):
            self._record("seen", section, *([passages] if passages else []))

    def reveal(self, start: int, target: int) -> None:
        if (start, target) not in self.revealed:
            self._record("revealed", start, target)

    def choices_seen(self, book: Book, number: int) -> list[Choice]:
        """The choices of a section that the player has been shown."""
        choices = book.sections[number].choices if number in book.sections else ()
        return [one for one in choices if not one.answer and (not one.hidden or (number, one.to) in self.revealed)]

    def take(self, start: int, target: int, way: Way = ()) -> None:
        if (start, target) not in self.tried:
            self._record("tried", start, target)
        if way and [way] != self.ways.get((start, target), [])[-1:]:
            self._record("went", start, target, *way)

    def label(self, section: int, text: str) -> None:
        self._record("label", section, text)

    def die(self, section: int) -> None:
        self._record("died", section)

    def reach_ending(self, section: int, ending: str) -> None:
        if section not in self.endings:
            self._record("ending", section, ending)

    def note(self, section: int, text: str) -> None:
        if (section, text) not in self.notes:
            self._record("note", section, text)

    def notes_at(self, section: int) -> tuple[str, ...]:
        return tuple(text for place, text in self.notes if place == section)

    def inherit(self, other: Memory) -> None:
        """Takes over all that another memory holds."""
        for fact in (*other._read(), *map(json.loads, other._unwritten)):
            with suppress(ValueError, TypeError, OverflowError, KeyError):
                if fact[:1] != ["format"]:
                    self._record(*fact)

    def write(self) -> None:
        """Appends the new facts to the file. If that fails, the autosave warns, and the next call tries again."""
        if self._keep and self._unwritten:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._path.open("a", encoding="utf-8", newline="\n") as file:
                    if file.tell() == 0:
                        file.write(f'["format", {FORMAT}]')
                    file.write("".join(f"\n{line}" for line in self._unwritten))
                self._unwritten = []

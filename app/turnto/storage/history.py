"""A game's past: a snapshot after each action, thinned to checkpoints as it ages."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from sys import intern
from typing import NamedTuple

from turnto.words import clean

RECENT = 200
"""How many of the latest actions can be undone one by one."""

ARRIVAL = "a"
BRANCH = "b"
"""The hero came here by one of several open choices."""
FRESH_START = "f"
"""Nothing before this led to it: a book's start, a `goto`, or a fight set up by hand."""
BOOK_START = "s"
FIGHT_END = "o"


class Moment(NamedTuple):
    """The game just after one action. It stays as text until it is needed, so a long past costs little."""

    id: str
    parent: str
    marks: str
    book: str
    section: str
    happenings: str
    snapshot_parts: tuple[str, str, str]
    """The game as JSON, cut where the hero begins. What comes before him seldom changes, so moments share it."""

    @classmethod
    def of_line(cls, line: str) -> Moment | None:
        fields = line.split("\t")
        if len(fields) != len(cls._fields) or line[-1] != "}" or not fields[4].isdecimal() or len(fields[4]) > 6:
            return None
        id_, parent, marks, book, section, happenings, snapshot = fields
        return cls(id_, parent, intern(marks), intern(book), section, happenings, _in_parts(snapshot))

    @property
    def snapshot(self) -> str:
        return "".join(self.snapshot_parts)

    @property
    def line(self) -> str:
        return "\t".join((*self[:-1], self.snapshot))

    def told(self) -> tuple[str, list[tuple[str, str]], list[int]]:
        """The command, its events, and the queued faces that it used."""
        try:
            command, events, faces = json.loads(self.happenings)
            return clean(command), [(clean(kind), clean(text)) for kind, text in events], [int(face) for face in faces]
        except (ValueError, TypeError, OverflowError, RecursionError):
            return "", [], []


def _in_parts(snapshot: str) -> tuple[str, str, str]:
    start, cut, rest = snapshot.partition('"hero":')
    return intern(start), cut, rest


class History:
    def __init__(self, moments: Iterable[Moment] = (), read_earlier: Callable[[], History] | None = None) -> None:
        """`read_earlier` gives the past before those moments, and is called only if that is asked for."""
        self.latest: list[Moment] = []
        """The moments that have been read: all of them, or the end of a long past."""
        self.unwritten: list[str] = []
        """Lines that the history file does not have yet."""
        self.has_lost_its_end = False
        """The moment that the save names is not in the file."""
        self.gaps: list[tuple[Moment, Moment]] = []
        """The moments on either side of each damaged stretch, until the player has been told."""
        self._read_earlier = read_earlier
        for moment in moments:
            self._keep(moment)

    @property
    def moments(self) -> list[Moment]:
        """The whole past."""
        if self._read_earlier:
            earlier, later = self._read_earlier(), self.latest
            self._read_earlier, self.latest = None, earlier.moments
            self.gaps += earlier.gaps
            if earlier.has_lost_its_end and self.latest:
                self.gaps.append((self.latest[-1], later[0]))
            for moment in later:
                self._keep(moment)
        return self.latest

    def close_gaps(self) -> None:
        """Joins the moments around each gap, so that the file reads as a whole one from now on."""
        self.unwritten += [after._replace(parent=before.id).line for before, after in self.gaps]
        self.unwritten.append(f"={self.latest[-1].id}")
        self.gaps = []

    def push(self, marks: str, book: str, section: int, happenings: object, snapshot: str) -> None:
        """Adds the moment after an action."""
        parent = self.latest[-1].id if self.latest else ""
        told = json.dumps(happenings, separators=(",", ":"))
        moment = Moment(os.urandom(5).hex(), parent, marks, book, str(section), told, _in_parts(snapshot))
        self._keep(moment)
        self.unwritten.append(moment.line)

    def _keep(self, moment: Moment) -> None:
        """Appends a moment, and drops the one that is no longer recent unless it is a checkpoint."""
        moments = self.latest
        moments.append(moment)
        if len(moments) > RECENT + 1 and not moments[-RECENT - 1].marks and BRANCH not in moments[-RECENT].marks:
            del moments[-RECENT - 1]

    def amend(self, snapshot: str) -> None:
        """Replaces the last moment's snapshot."""
        latest = self.latest
        if snapshot != latest[-1].snapshot:
            # Its own parent may have been thinned away, and so be missing from the file.
            parent = latest[-2].id if len(latest) > 1 else ""
            latest[-1] = latest[-1]._replace(parent=parent, snapshot_parts=_in_parts(snapshot))
            self.unwritten.append(latest[-1].line)

    def redo(self, happenings: object, snapshot: str) -> None:
        """Replaces the last moment with another outcome of the same action."""
        latest = self.latest
        parent, told = latest[-2].id if len(latest) > 1 else "", json.dumps(happenings, separators=(",", ":"))
        latest[-1] = latest[-1]._replace(parent=parent, happenings=told, snapshot_parts=_in_parts(snapshot))
        self.unwritten.append(latest[-1].line)

    def cut_back_to(self, index: int) -> None:
        del self.moments[index + 1 :]
        self.unwritten.append(f"={self.moments[-1].id}")

    def lines(self) -> list[str]:
        """Every moment as a line, for writing a new history file."""
        parents = ["", *(moment.id for moment in self.moments)]
        return [moment._replace(parent=parent).line for moment, parent in zip(self.moments, parents, strict=False)]

    def arrivals(self, book: str) -> list[int]:
        """The indexes of the moments at which the hero entered a section of the book."""
        return [index for index, moment in enumerate(self.moments) if ARRIVAL in moment.marks and moment.book == book]

"""The map: the sections seen so far, as a branching route. It shows nothing that the player has not seen."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import InstanceOf

from turnto.session import Session
from turnto.view.choice_words import without_number
from turnto.view.models import View
from turnto.view.story import opening_words

LEGEND = "@ you  ● this game  ○ earlier  † death  ★ victory  ? not tried  → joins"
MARK_ROLES = {"@": "accent bold", "★": "good bold", "†": "bad bold", "●": "accent", "○": "dim"}


@dataclass(frozen=True)
class Stop:
    """One section on the map."""

    section: int
    depth: int
    branches_off: bool
    leads_on: bool
    words: str
    here: bool
    on_route: bool
    deaths: int
    victory: bool
    untried: list[int]
    joins: list[int]

    @property
    def mark(self) -> str:
        """Its sign in the legend."""
        if self.here:
            return "@"
        if self.victory:
            return "★"
        if self.deaths:
            return "†"
        return "●" if self.on_route else "○"

    @property
    def rails(self) -> str:
        """The lines that are drawn to its left."""
        return "│ " * (self.depth - 1) + "├─" if self.branches_off and self.depth else "│ " * self.depth

    def spoken(self) -> str:
        """The stop in sentences, for a screen reader."""
        parts = [f"{'  ' * self.depth}{self.section}:"]
        if self.words:
            parts.append(self.words)
        if self.here:
            parts.append("You are here.")
        if self.victory:
            parts.append("A victory.")
        if self.deaths:
            parts.append(f"Deaths: {self.deaths}.")
        if self.untried:
            parts.append(f"Not tried: {', '.join(map(str, self.untried))}.")
        if self.joins:
            parts.append(f"Joins: {', '.join(map(str, self.joins))}.")
        return " ".join(parts)


class LooseEnd(NamedTuple):
    """A choice that is not yet tried, or one that `joins` the route elsewhere."""

    rails: str
    section: int
    words: str
    joins: bool


class DrawnStop(NamedTuple):
    stop: Stop
    loose_ends: tuple[LooseEnd, ...]


class MapView(View):
    stops: tuple[InstanceOf[DrawnStop], ...]
    here: int
    sections: int
    """How many the book has. A printed copy has none."""
    can_rewind: bool


def map_view(session: Session) -> MapView:
    sections = session.context.book.sections
    return MapView(
        stops=tuple(DrawnStop(stop, tuple(_loose_ends(stop, session))) for stop in stops(session)),
        here=session.game.visit.section,
        sections=len(sections),
        can_rewind=not session.no_going_back,
    )


def _loose_ends(stop: Stop, session: Session) -> Iterator[LooseEnd]:
    words = {choice.to: choice.text for choice in session.memory.choices_seen(session.context.book, stop.section)}
    targets = [*stop.untried, *stop.joins]
    for number, target in enumerate(targets, 1):
        fork = "├─" if stop.leads_on or number < len(targets) else "└─"
        said = words.get(target, "")
        yield LooseEnd(
            "│ " * stop.depth + fork, target, without_number(said, target) or said, joins=target in stop.joins
        )


def stops(session: Session) -> list[Stop]:
    """Each section seen, in the order of drawing."""
    memory, game, book = session.memory, session.game, session.context.book
    past = session.save.history
    route = {int(past.moments[index].section) for index in past.arrivals(game.book)}
    taken: dict[int, list[int]] = defaultdict(list)
    for start, target in memory.tried:
        if target in memory.seen:
            taken[start].append(target)
    children, roots = _tree(taken, list(memory.seen))
    found = []
    for number, depth, branches_off in _laid_out(children, roots):
        section = book.sections.get(number)
        shown = [choice.to for choice in memory.choices_seen(book, number)]
        found.append(
            Stop(
                section=number,
                depth=depth,
                branches_off=branches_off,
                leads_on=bool(children[number]),
                words=opening_words(section, min(memory.seen[number])),
                here=number == game.visit.section and not game.creation,
                on_route=number in route,
                deaths=memory.deaths[number],
                victory=memory.endings.get(number) == "victory",
                untried=[target for target in dict.fromkeys(shown) if (number, target) not in memory.tried],
                joins=[target for target in taken[number] if target not in children[number]],
            )
        )
    return found


def _tree(taken: dict[int, list[int]], seen: list[int]) -> tuple[dict[int, list[int]], list[int]]:
    """Makes trees of the choices taken, and returns each section's children and the roots.

    A section hangs from the earliest-seen one that led to it. One reached only by `goto` is a root.
    """
    children: dict[int, list[int]] = {number: [] for number in seen}
    order = {number: place for place, number in enumerate(seen)}
    placed, roots = set(), []
    for number in seen:
        if number not in placed:
            roots.append(number)
        children[number] = [
            target for target in taken[number] if target not in placed and order[target] > order[number]
        ]
        placed.update(children[number])
    return children, roots


def _laid_out(children: dict[int, list[int]], roots: list[int]) -> Iterator[tuple[int, int, bool]]:
    """Gives each section, its depth, and whether it branches off.

    The largest branch keeps its column, so the drawing stays narrow however it grows.
    """
    weight: dict[int, int] = {}
    for number in reversed(children):
        weight[number] = 1 + sum(weight[child] for child in children[number])
    waiting = [(root, 0, False) for root in reversed(roots)]
    while waiting:
        number, depth, branches_off = waiting.pop()
        yield number, depth, branches_off
        if children[number]:
            largest, *others = sorted(children[number], key=weight.__getitem__, reverse=True)
            waiting += [(largest, depth, False), *((child, depth + 1, True) for child in others)]

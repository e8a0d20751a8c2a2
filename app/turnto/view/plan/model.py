"""The plan as a frozen value. It has only what the player has seen."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from turnto.book.compass import DIRECTIONS, Way, reverse
from turnto.book.model import Direction
from turnto.session import Session
from turnto.session.places import label_of
from turnto.session.survey import Passage, Place, Survey
from turnto.view.plan.layout import Link, Position, positions
from turnto.view.story import opening_words
from turnto.words import one_line

# Most actions add no place and no passage.
_positions = lru_cache(maxsize=1)(positions)


class Traces(NamedTuple):
    """What the player has seen and done in a place or a passage."""

    sections: tuple[int, ...]
    here: bool
    on_route: bool
    deaths: int
    victory: bool
    notes: tuple[tuple[int, str], ...]


class Exit(NamedTuple):
    way: Way
    """Empty for a jump."""
    to: int | None
    """The index of the place at its other end, or None if it has not been tried."""
    tag: str = ""
    """The letter at both ends of stairs or a jump."""
    is_arrival: bool = False
    """It is a jump, seen from where it lands."""


class PlanPlace(NamedTuple):
    label: str
    words: str
    """How its first section begins."""
    position: Position
    exits: tuple[Exit, ...]
    traces: Traces

    @property
    def title(self) -> str:
        return self.label or f"Section {self.traces.sections[0]}"

    @property
    def untried(self) -> list[Direction]:
        return [exit.way[0] for exit in self.exits if exit.to is None]


class PlanPassage(NamedTuple):
    link: Link
    traces: Traces


class PlanView(NamedTuple):
    places: tuple[PlanPlace, ...]
    passages: tuple[PlanPassage, ...]
    nearest: int
    """The index of the hero's place or, if he is in a passage, of one of its ends."""

    @property
    def has_ways(self) -> bool:
        """Whether any direction is known yet."""
        return any(exit.way for place in self.places for exit in place.exits)

    @property
    def has_levels(self) -> bool:
        return any(place.position.level for place in self.places)

    def leads_to(self, exit: Exit) -> tuple[str, str]:
        """An exit in words: its way, and what lies at the other end."""
        if exit.to is None:
            return exit.way[0], "not tried"
        jump = "somehow from" if exit.is_arrival else "somehow to"
        return ", then ".join(exit.way) or jump, self.places[exit.to].title

    def met_on_the_way(self, index: int) -> list[tuple[Way, Traces]]:
        """The passages from a place that have sections of their own."""
        ends = ((one, one.link.way if one.link.start == index else reverse(one.link.way)) for one in self.passages)
        return [(way, one.traces) for one, way in ends if index in one.link[:2] and one.traces.sections]


def plan_view(session: Session) -> PlanView:
    survey, memory, book = Survey(session), session.memory, session.context.book
    index = {place: number for number, place in enumerate(survey.places)}
    links = tuple(Link(index[one.start], index[one.end], one.way) for one in survey.passages)
    past = session.save.history
    route = {int(past.moments[number].section) for number in past.arrivals(session.game.book)}
    exits = _exits(links)

    def traces(spot: Place | Passage) -> Traces:
        own = set(spot.sections)
        return Traces(
            sections=tuple(spot.sections),
            here=spot is survey.here,
            on_route=not route.isdisjoint(own),
            deaths=sum(memory.deaths[number] for number in own),
            victory=any(memory.endings.get(number) == "victory" for number in own),
            notes=tuple(note for note in memory.notes if note[0] in own),
        )

    def shown(place: Place, position: Position) -> PlanPlace:
        first = survey.anchor(place)
        ways = [*exits[index[place]], *(Exit((direction,), None) for direction in place.untried)]
        return PlanPlace(
            label=label_of(memory, place.sections) or one_line(place.name),
            words=opening_words(book.sections.get(first), min(memory.seen[first])),
            position=position,
            exits=tuple(sorted(ways, key=lambda exit: DIRECTIONS.index(exit.way[0]) if exit.way else len(DIRECTIONS))),
            traces=traces(place),
        )

    nearest = survey.here.start if isinstance(survey.here, Passage) else survey.here
    return PlanView(
        tuple(map(shown, survey.places, _positions(len(index), links))),
        tuple(map(PlanPassage, links, map(traces, survey.passages))),
        index[nearest] if nearest else 0,
    )


def _exits(links: tuple[Link, ...]) -> dict[int, list[Exit]]:
    exits, tags = defaultdict(list), _tags()
    for link in links:
        tag = "" if link.is_flat else next(tags)
        exits[link.start].append(Exit(link.way, link.end, tag))
        exits[link.end].append(Exit(reverse(link.way), link.start, tag, is_arrival=not link.way))
    return exits


def _tags() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))

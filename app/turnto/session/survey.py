"""The places and passages that the player's memory of a book adds up to."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from turnto.book.compass import OPPOSITE, Way, reverse, straightened
from turnto.book.model import Direction
from turnto.session import places
from turnto.session.places import Move
from turnto.session.playthrough import Playthrough

_LONGEST_CHAIN = 8


@dataclass(eq=False)
class Place:
    name: str = ""
    """The book's name for it."""
    sections: list[int] = field(default_factory=list)
    untried: list[Direction] = field(default_factory=list)
    is_passage_end: bool = False
    """It is only as far as a passage has been followed."""


@dataclass(eq=False)
class Passage:
    """With no `way` it is a jump, which is known only from `start`."""

    start: Place
    end: Place
    way: Way
    sections: list[int] = field(default_factory=list)

    def far_end(self, near: Place) -> Place:
        return self.end if near is self.start else self.start


class _Stand(NamedTuple):
    """A section, as it is reached: by that way from that place."""

    section: int
    origin: Place
    way: Way
    came_from: int | None = None


class Survey:
    """Follows every choice that has been taken, from each place to the next."""

    def __init__(self, session: Playthrough) -> None:
        self._book, self._memory = book, memory = session.context.book, session.memory
        self.places: list[Place] = []
        self.passages: list[Passage] = []
        self.is_guessed = not any(section.place for section in book.sections.values())
        """Whether the places come from the ways taken, as the book names none."""
        self._onward: dict[int, list[Move]] = defaultdict(list)
        taken = list(places.moves(book, memory))
        for move in taken:
            self._onward[move.start].append(move)
        self._fixed: dict[int, Place] = {}
        self._leaving: dict[Place, list[tuple[Way, Passage]]] = defaultdict(list)
        self._through: dict[Place, list[tuple[Way, Passage]]] = defaultdict(list)
        """The ways that were dropped as repeats, each with the passage by which it begins."""
        self._stands: list[_Stand] = []
        self._fix_places(taken)
        self._walk(deque(_Stand(number, place, ()) for number, place in self._fixed.items()))
        reached = {stand.section for stand in self._stands}
        for number in memory.seen:
            if number not in reached:
                self._walk(deque([_Stand(number, self._fix(number, self._new_place()), ())]))
                reached = {stand.section for stand in self._stands}
        self._drop_repeats()
        # The longest first, so that one passage's end is found before the sections on the way to it.
        spots = {stand: self._settle(stand) for stand in sorted(self._stands, key=lambda stand: -len(stand.way))}
        for stand, spot in spots.items():
            self._note_exits(stand, spot)
        heros_stand = self._heros_stand(session)
        self.here = spots[heros_stand] if heros_stand else None
        order = {number: place for place, number in enumerate(memory.seen)}
        for spot in set(spots.values()):
            spot.sections.sort(key=order.__getitem__)
        self.places.sort(key=lambda place: order[place.sections[0]])

    def anchor(self, place: Place) -> int:
        """A section that belongs to that place alone, if any does."""
        return next((number for number in place.sections if number in self._fixed), place.sections[0])

    def _new_place(self, name: str = "") -> Place:
        self.places.append(Place(name))
        return self.places[-1]

    def _fix(self, number: int, place: Place) -> Place:
        self._fixed[number] = place
        return place

    def _fix_places(self, taken: list[Move]) -> None:
        book = self._book
        ids: dict[int, str]
        if self.is_guessed:
            ids = {number: str(first) for number, first in places.guessed(book, self._memory, taken).items()}
        else:
            seen = ((number, book.sections.get(number)) for number in self._memory.seen)
            ids = {number: section.place for number, section in seen if section and section.place}
        by_id = {id_: self._new_place(book.places.get(id_, "")) for id_ in dict.fromkeys(ids.values())}
        self._fixed = {number: by_id[id_] for number, id_ in ids.items()}

    def _walk(self, waiting: deque[_Stand]) -> None:
        done = set()
        while waiting:
            stand = waiting.popleft()
            self._stands.append(stand)
            for move in self._onward[stand.section]:
                if not self._is_open(move, stand.came_from):
                    continue
                way = _continued(stand.way, move.way)
                if move.target not in self._fixed and self._is_a_fork(move.target, way):
                    waiting.append(_Stand(move.target, self._fix(move.target, self._new_place()), ()))
                if end := self._fixed.get(move.target):
                    # An ending that many places share is no way from one to another.
                    if way or not (self.is_guessed and move.target in self._memory.endings):
                        self._connect(stand.origin, end, way)
                elif (key := (move.target, stand.origin, way[:1], way[-1:])) not in done:
                    done.add(key)
                    waiting.append(_Stand(move.target, stand.origin, way, stand.section))

    def _is_open(self, move: Move, came_from: int | None) -> bool:
        """False where a section that several places share sends each comer on by a choice of his own."""
        if came_from is None or move.start not in self._book.sections:
            return True
        tests = [choice.if_ for choice in self._book.sections[move.start].choices if choice.to == move.target]
        return not tests or any(not test or not test.came_from or came_from in test.came_from for test in tests)

    def _exits(self, number: int) -> list[Move]:
        return places.exits(self._book, self._memory, number)

    def _is_a_fork(self, number: int, way: Way) -> bool:
        """Whether a passage divides in that section. Turning back does not count."""
        return bool(way) and len({move.way[0] for move in self._exits(number)} - {OPPOSITE[way[-1]]}) > 1

    def _connect(self, start: Place, end: Place, way: Way) -> None:
        if start is end and len(way) < 2 and (self.is_guessed or not way):
            return
        for known_way, known in self._leaving[start]:
            same_ends = {known.start, known.end} == {start, end}
            if same_ends and (known_way[:1], known_way[-1:]) == (way[:1], way[-1:]):
                return
        passage = Passage(start, end, way)
        self.passages.append(passage)
        self._leaving[start].append((way, passage))
        self._leaving[end].append((reverse(way), passage))

    def _drop_repeats(self) -> None:
        """Draws no second line for a way that only goes through known places, such as "back south, and then east"."""
        for passage in [one for one in self.passages if one.way]:
            ends = ((passage.start, passage.end, passage.way), (passage.end, passage.start, reverse(passage.way)))
            if turning := next(filter(None, (self._turning(*end, passage) for end in ends)), None):
                self._connect(*turning)
        for passage in sorted(self.passages, key=lambda one: -len(one.way)):
            if passage.way and (chain := self._chain(passage.start, passage.end, passage.way, [passage])):
                self.passages.remove(passage)
                for place, stand_in in ((passage.start, chain[0]), (passage.end, chain[-1])):
                    self._through[place] += [(way, stand_in) for way, one in self._leaving[place] if one is passage]
                    self._leaving[place] = [pair for pair in self._leaving[place] if pair[1] is not passage]

    def _turning(self, start: Place, end: Place, way: Way, own: Passage) -> tuple[Place, Place, Way] | None:
        """The rest of a way that follows a known passage to a place, and leaves that by an exit not yet tried."""
        for known_way, known in self._leaving[start]:
            middle, rest = known.far_end(start), way[len(known_way) :]
            if known is not own and known_way and rest and way[: len(known_way)] == known_way and middle is not end:
                sections = (number for number, place in self._fixed.items() if place is middle)
                doors = {move.way[0] for number in sections for move in self._exits(number)}
                if rest[0] in doors - {taken[0] for taken, _ in self._leaving[middle] if taken}:
                    return middle, end, rest
        return None

    def _chain(self, start: Place, end: Place, way: Way, used: list[Passage]) -> list[Passage]:
        """Other passages that lead, one after another, by that very way."""
        for known_way, known in self._leaving[start] if len(used) <= _LONGEST_CHAIN else ():
            if known in used or not known_way or way[: len(known_way)] != known_way:
                continue
            middle, rest = known.far_end(start), way[len(known_way) :]
            if middle is end and not rest:
                return [known]
            # The way may turn at that place, or go straight on through it.
            for onward in filter(None, (rest, known_way[-1:] + rest)):
                if chain := self._chain(middle, end, onward, [*used, known]):
                    return [known, *chain]
        return []

    def _settle(self, stand: _Stand) -> Place | Passage:
        """Puts a section in its place, or in its passage, or at the end of a passage that is known no further."""
        spot: Place | Passage = stand.origin
        if stand.way:
            leaving = self._leaving[stand.origin] + self._through[stand.origin]
            along = (pair for pair in leaving if pair[0][: len(stand.way)] == stand.way)
            way, passage = next(along, ((), None))
            if passage is None:
                spot = self._new_place()
                spot.is_passage_end = True
                self._connect(stand.origin, spot, stand.way)
            else:
                spot = passage.end if passage.end.is_passage_end and way == stand.way else passage
        if stand.section not in spot.sections:
            spot.sections.append(stand.section)
        return spot

    def _note_exits(self, stand: _Stand, spot: Place | Passage) -> None:
        if isinstance(spot, Place):
            known = {way[0] for way, _ in self._leaving[spot] if way} | {*spot.untried}
            tried = {move.target for move in self._onward[stand.section]}
            ways = [move for move in self._exits(stand.section) if move.way[0] not in known]
            taken = {move.way[0] for move in self._onward[stand.section] if move.way}
            fresh = (move.way[0] for move in ways if move.way[0] not in taken)
            overruled = {move.way[0] for move in ways if self._book.by_hand and move.target in tried}
            spot.untried += [direction for direction in dict.fromkeys(fresh) if direction not in overruled]

    def _heros_stand(self, session: Playthrough) -> _Stand | None:
        """A section with no place may be reached from several, so the hero's own route says which."""
        game = session.game
        stands = [] if game.creation else [stand for stand in self._stands if stand.section == game.visit.section]
        if len(stands) < 2:
            return next(iter(stands), None)
        route = (int(moment.section) for moment in reversed(session.save.history.moments) if moment.book == game.book)
        origin = next((self._fixed[number] for number in route if number in self._fixed), None)
        return min(stands, key=lambda stand: (stand.origin is not origin, stand.came_from != game.visit.came_from))


def _continued(way: Way, more: Way) -> Way:
    """One way and then another. Going back along a stretch takes it off."""
    while way and more and more[0] == OPPOSITE[way[-1]]:
        way, more = way[:-1], more[1:]
    return straightened(way + more)

"""How far a hero is from the goal, going by the book's links and by what he must pick up for them on the way.

It is worked out backwards from the goal, once for each hero.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, dropwhile, takewhile
from typing import NamedTuple

from turnto.authoring.solve.needs import NOTHING, Alternatives, Need, Needs, Reckoner, all_of, fewest
from turnto.book.model import Book, Choice, Section
from turnto.book.script import Step, every_step
from turnto.rules import Context, pack, picks, visits

_MOST_NEEDS_OF_A_SECTION = 24


class _Way(NamedTuple):
    """A way from a section to the goal."""

    to: int
    needs: Needs
    """What the hero must have as he leaves."""
    distance: int


class Guide:
    def __init__(self, context: Context, goal: int | None) -> None:
        """The goal is a section, or with None a victory."""
        self._book, self._reckoner = context.book, Reckoner(context)
        self._goals = _victories(context) if goal is None else {goal}
        self._ways: dict[int, list[_Way]] = defaultdict(list)
        self._on_arrival: dict[int, Alternatives] = defaultdict(list)
        self._work_back()

    def _work_back(self) -> None:
        """Ways that need least come first, so that most of the others are never followed."""
        sources, order = _sources(self._book), count()
        waiting = [(0, 0, next(order), number, NOTHING) for number in sorted(self._goals)]
        while waiting:
            _, distance, _, number, needs = heapq.heappop(waiting)
            known = self._on_arrival[number]
            if any(other <= needs for other in known):
                continue
            if len(known) >= _MOST_NEEDS_OF_A_SECTION:
                needs = needs.intersection(*known)
            known.append(needs)
            for source, choice in sources[number]:
                if all(need.name == source for need in needs if need.kind == "came_from"):
                    kept = frozenset(need for need in needs if need.kind != "came_from")
                    for earlier in self._add_ways(source, choice, kept, distance + 1):
                        heapq.heappush(waiting, (len(earlier), distance + 1, next(order), source, earlier))

    def _add_ways(self, number: int, choice: Choice, needs: Needs, distance: int) -> Alternatives:
        """Notes the ways by a choice to a section that has these needs. Returns what they need on arrival here."""
        section, reckoner = self._book.sections[number], self._reckoner
        diversions = (other for other in _sent_on_before(section, choice) if other.to in self._book.sections)
        if any(not reckoner.to_fail(other.if_) for other in diversions):
            return []
        parts = [reckoner.before(choice.do, [needs], certain=not _can_wait(choice.do)), reckoner.to_hold(choice.if_)]
        parts += [
            reckoner.to_fail(other.if_) for other in _forced_before(section, choice) if other.to in self._book.sections
        ]
        leaving = all_of(parts)
        self._ways[number] += [_Way(choice.to, way, distance) for way in leaving]
        needed = reckoner.before(
            section.do, self._but_for_options(section, leaving), certain=_is_certain(section, choice)
        )
        return [way - {Need("visited", number)} for way in self._but_for_options(section, needed)]

    def _but_for_options(self, section: Section, alternatives: Alternatives) -> Alternatives:
        """Without the needs that an option can meet, as one may be taken at any time and more than once."""
        open_to_him = [option for option in section.options if self._reckoner.to_hold(option.if_)]
        steps = list(every_step(step for option in open_to_him for step in option.do))
        if not steps:
            return alternatives
        return fewest(
            frozenset(need for need in way if not self._reckoner.can_give(steps, need)) for way in alternatives
        )

    def could_set_out(self, context: Context) -> bool:
        """Whether there may be a way for a hero who is still being made, whatever he rolls and picks."""
        outfit = picks.outfit(context)
        names = [name for bundle in outfit.equipment for name in bundle.items] + context.hero.safekeeping
        names += [name for name, item in context.rules.items.items() if item.kind == "pack"]
        steps = [*every_step(outfit.kit), Step(give=tuple(names))]
        return any(
            all(_has(context, need) or self._reckoner.can_give(steps, need) for need in needs)
            for needs in self._on_arrival[self._book.start]
        )

    def distance(self, context: Context, open_targets: tuple[int, ...]) -> int | None:
        """About how many moves are left. None if there is no way from here."""
        if context.visit.section in self._goals:
            return 0
        distances = []
        for way in self._ways[context.visit.section]:
            missing = [need for need in way.needs if not _has(context, need)]
            if all(self._could_come_by(context, need) for need in missing):
                shut = 0 if way.to in open_targets else 1
                distances.append(3 * way.distance + min(2, len(missing) + shut))
        return min(distances, default=None)

    def _could_come_by(self, context: Context, need: Need) -> bool:
        """Whether what is left of this section could meet the need."""
        visit = context.visit
        at_hand = (*(name for pile in visit.piles for name in pile.items), *pack.on_sale(context))
        if need.kind == "item" and any(context.is_a(name, str(need.name)) for name in at_hand):
            return True
        steps = [*visit.aside, *visit.todo, *(step for option in context.section.options for step in option.do)]
        return self._reckoner.can_give(every_step(steps), need)


def _has(context: Context, need: Need) -> bool:
    hero = context.hero
    if need.kind == "item":
        names = [*hero.items, *(name for stash in hero.stashes.values() for name in stash.items)]
        return len(pack.members(context, str(need.name), names)) >= need.nth
    if need.kind == "visited":
        return visits.has_visited(context, need.name)
    return need.name in hero.flags if need.kind == "flag" else need.name == context.visit.came_from


def _victories(context: Context) -> set[int]:
    """The sections in which the book can be won."""
    sections = context.book.sections
    items = (*context.book.items.values(), *context.rules.items.values(), *context.hero.lore.values())
    if any(step.end == "victory" for item in items for step in item.steps()):
        return set(sections)
    return {
        number
        for number, section in sections.items()
        if section.ending == "victory" or any(step.end == "victory" for step in section.steps())
    }


def _sources(book: Book) -> dict[int, list[tuple[int, Choice]]]:
    """The choices that lead to each section, and where they are."""
    sources = defaultdict(list)
    for number, section in book.sections.items():
        for choice in section.choices:
            sources[choice.to].append((number, choice))
    return sources


def _forced_before(section: Section, choice: Choice) -> Iterator[Choice]:
    """The choices that would shut this one if their conditions held."""
    for other in section.choices:
        if other is choice or choice.always:
            return
        is_as_timely = (other.after, other.instead, other.during) == (choice.after, choice.instead, choice.during)
        if other.forced and is_as_timely and not (other.pay or other.answer):
            yield other


def _sent_on_before(section: Section, choice: Choice) -> Iterator[Choice]:
    """The choices that, if their conditions held, would take the place of the roll or fight that this one follows."""
    if not (choice.always or choice.instead or choice.during or section.by_hand):
        earlier = takewhile(lambda other: other is not choice, section.choices)
        yield from (other for other in earlier if other.forced and other.instead and not (other.pay or other.answer))


def _can_wait(steps: tuple[Step, ...]) -> bool:
    """Whether some of a choice's steps may be left over for the next section."""
    return any(step.verb in ("meal", "give_up", "roll", "test", "bet", "ask", "fight") for step in every_step(steps))


def _is_certain(section: Section, choice: Choice) -> bool:
    """Whether the hero who leaves by this choice has had to suffer every step of the section."""
    steps = list(every_step(section.do))
    has_second_chance = any(step.fight and step.after != ("won",) for step in steps)
    # What is left lying until a loss is over escapes it.
    after_a_gift = dropwhile(lambda step: not step.gives, steps)
    can_dodge = any(step.lose or step.lose_all for step in after_a_gift)
    can_skip = choice.after != ("won",) or choice.instead or choice.during or section.by_hand
    return not (has_second_chance or can_dodge or can_skip)

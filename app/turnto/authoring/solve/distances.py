"""How far a hero is from the goal, by the links that he could still take."""

from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterable

from turnto.authoring.solve.facts import Facts
from turnto.book.model import Book, Section
from turnto.book.script import Condition, Step
from turnto.rules import Context


class Distances:
    """A link is ruled out only if it needs a discipline that he lacks, or a thing that he neither has nor can get."""

    def __init__(self, context: Context, facts: Facts, goals: Collection[int]) -> None:
        self._book, self._facts, self._goals = context.book, facts, goals
        self._tables: dict[Hashable, dict[int, int]] = {}
        self._sources: dict[int, list[int]] = defaultdict(list)
        for number, section in self._book.sections.items():
            for target in section.links:
                self._sources[target].append(number)
        self._ahead: dict[int, set[str]] = defaultdict(set)
        """For each section, the items and flags that it, or any after it, gives."""
        givers = defaultdict(list)
        for number, section in self._book.sections.items():
            for name in self._given(context, section.steps()):
                givers[name].append(number)
        for name, numbers in givers.items():
            for number in _steps_to(numbers, self._sources):
                self._ahead[number].add(name)
        items = (*context.rules.items.values(), *self._book.items.values())
        self._anywhere = self._given(context, (step for item in items for step in item.steps()))

    def _given(self, context: Context, steps: Iterable[Step]) -> set[str]:
        steps = list(steps)
        flags = {flag for step in steps for flag in step.flag or ()}
        return flags | self._asked_for(context, (name for step in steps for name in step.gives))

    def _asked_for(self, context: Context, names: Iterable[str]) -> set[str]:
        asked = [name for name in names if self._facts.is_asked_for(context, name)]
        return {wanted for name in asked for wanted in self._facts.items if context.is_a(name, wanted)}

    def from_here(self, context: Context, traits: Hashable) -> int | None:
        """None if no goal can be reached."""
        hero, visit = context.hero, context.visit
        put_by = [name for stash in hero.stashes.values() for name in stash.items]
        put_by += [name for pile in visit.piles for name in pile.items]
        at_hand = self._asked_for(context, (*hero.items, *put_by))
        possible = frozenset((*at_hand, *hero.flags, *self._ahead[visit.section], *self._anywhere))
        if (traits, possible) not in self._tables:
            sources = defaultdict(list)
            for number, section in self._book.sections.items():
                for target in _possible_links(context, section, possible):
                    sources[target].append(number)
            self._tables[traits, possible] = _steps_to(self._goals, sources)
        return self._tables[traits, possible].get(visit.section)


def victories(book: Book) -> list[int]:
    return [
        number
        for number, section in book.sections.items()
        if "victory" in (section.ending, *(step.end for step in section.steps()))
    ]


def _possible_links(context: Context, section: Section, possible: frozenset[str]) -> Iterable[int]:
    return (choice.to for choice in section.choices if not choice.if_ or _could_hold(context, choice.if_, possible))


def _could_hold(context: Context, test: Condition, possible: frozenset[str]) -> bool:
    return (
        possible.issuperset((*test.has, *test.flag))
        and all(map(context.knows, test.discipline))
        and (not test.rank or context.has_rank(test.rank))
        and (not test.any or any(_could_hold(context, way, possible) for way in test.any))
        and all(_could_hold(context, part, possible) for part in test.all)
    )


def _steps_to(goals: Collection[int], sources: dict[int, list[int]]) -> dict[int, int]:
    """How many links each section is from a goal. One from which none can be reached is left out."""
    distances, waiting = dict.fromkeys(goals, 0), deque(goals)
    while waiting:
        target = waiting.popleft()
        for number in sources.get(target, ()):
            if number not in distances:
                distances[number] = distances[target] + 1
                waiting.append(number)
    return distances

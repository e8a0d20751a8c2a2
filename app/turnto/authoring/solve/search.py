"""A best-first search for any route for one hero, which is far cheaper than one for the best play.

Positions nearer the goal come first, as long as each brings some fact about the hero to a section that has not had
it, or more health. So a way that is barred soon gives place to others.
"""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import count, groupby
from typing import NamedTuple

from turnto.authoring.solve.attempts import Move
from turnto.authoring.solve.facts import Facts
from turnto.authoring.solve.guide import Guide
from turnto.authoring.solve.moves import likely_moves, other_moves
from turnto.authoring.solve.starts import Start
from turnto.rules import Context, choices
from turnto.state import Game

_REPEATS_IN_A_TIER = 20


class _Position(NamedTuple):
    snapshot: str
    commands: tuple[str, ...]
    """Those that lead here from the parent."""
    parent: _Position | None


class _Entry(NamedTuple):
    """A position's place in the queue: the lowest is next."""

    tier: int
    distance: int
    is_second_look: bool
    weakness: int
    order: int
    position: _Position


class Search:
    def __init__(self, start: Start, goal: int | None, facts: Facts) -> None:
        """The goal is a section, or with None a victory."""
        self.start = start
        self.route: tuple[str, ...] | None = None
        """The commands that make the hero and take him to the goal, once they are found."""
        self.end = start.context
        """The game as that route leaves it."""
        self.arrived: set[int] = set()
        """The sections that it has come to."""
        self.stood: dict[int, list[str]] = defaultdict(list)
        """The snapshots from which it has tried to go on, by section."""
        self._goal, self._facts, self._guide = goal, facts, Guide(start.context, goal)
        self._last: _Position | None = None
        self._queue: list[_Entry] = []
        self._best_health: dict[Hashable, int] = {}
        self._facts_seen: dict[Hashable, set[Hashable]] = defaultdict(set)
        self._health_seen: dict[Hashable, int] = defaultdict(int)
        self._repeats: Counter[int] = Counter()
        self._order = count(step=-1)
        self._add(start.context, start.commands, None)

    @property
    def is_over(self) -> bool:
        return self.route is not None or not self._queue

    def distance(self, context: Context, targets: tuple[int, ...]) -> int | None:
        """About how many moves are left. None for a position that is not worth going on from."""
        return self._guide.distance(context, targets)

    def other_moves(self, context: Context) -> Iterator[Move]:
        return other_moves(context, self._facts)

    def sections_to_last_step(self) -> list[int]:
        """The sections on the way to the position of the last step, and its own."""
        position, numbers = self._last, []
        while position:
            numbers.append(Game.model_validate_json(position.snapshot).visit.section)
            position = position.parent
        return [number for number, _ in groupby(reversed(numbers))]

    def step(self) -> Context:
        """Tries the likely moves from the most promising position, or on a second look the others. Returns it."""
        entry, first = heapq.heappop(self._queue), self.start.context
        context = Context(first.book, first.rules, Game.model_validate_json(entry.position.snapshot))
        if not entry.is_second_look:
            heapq.heappush(self._queue, entry._replace(is_second_look=True))
            self.stood[context.visit.section].append(entry.position.snapshot)
        self._last = entry.position
        moves = self.other_moves(context) if entry.is_second_look else likely_moves(context, self._facts)
        for commands, after in moves:
            self._add(after, commands, entry.position)
            if self.route is not None:
                break
        return context

    def _add(self, context: Context, commands: tuple[str, ...], parent: _Position | None) -> None:
        """Queues a position, unless it is hopeless or a healthier hero has stood just there."""
        game, section = context.game, context.visit.section
        self.arrived.add(section)
        if section == self._goal or (self._goal is None and game.status == "won"):
            self.route, self.end = _route(_Position("", commands, parent)), context
        if game.ending:
            return
        targets = choices.open_targets(context)
        distance = self.distance(context, targets)
        if distance is None:
            return
        facts, stage = self._facts.of(context), (stage_of(context), targets)
        key = hash((facts, stage, self._facts.scores_of(context), details_of(context)))
        if self._best_health.get(key, -1) >= context.health:
            return
        self._best_health[key] = context.health
        position = _Position(game.snapshot(), commands, parent)
        tier = self._tier(context, facts, stage)
        heapq.heappush(self._queue, _Entry(tier, distance, False, -context.health, next(self._order), position))

    def _tier(self, context: Context, facts: frozenset[Hashable], stage: Hashable) -> int:
        """0 for a position with something new, and ever more for those without, section by section."""
        facts |= {("health", context.health // 6), ("gold", context.hero.gold // 5)}
        # Even one more point is new, as in a long book small wounds add up to a death.
        if not facts <= self._facts_seen[stage] or context.health > self._health_seen[stage]:
            self._facts_seen[stage] |= facts
            self._health_seen[stage] = max(self._health_seen[stage], context.health)
            return 0
        # Otherwise a table where one can gamble without end would hold the whole search.
        self._repeats[context.visit.section] += 1
        return 1 + self._repeats[context.visit.section] // _REPEATS_IN_A_TIER


def _route(position: _Position) -> tuple[str, ...]:
    moves = [position.commands]
    while position.parent:
        position = position.parent
        moves.append(position.commands)
    return tuple(command for commands in reversed(moves) for command in commands)


def stage_of(context: Context) -> Hashable:
    """How far the hero has got within a section."""
    visit, fight = context.visit, context.fighting
    lying = sum(len(pile.items) for pile in visit.piles if not pile.used), visit.gold > 0, any(visit.coins.values())
    to_give_up = step.give_up.count if (step := context.waiting) and step.give_up else 0
    waiting = len(visit.todo), len(visit.aside), to_give_up, fight and tuple(fight.health)
    # A throw that a second throw or a stake will add to has not yet shown in the choices that are open.
    throws = tuple(visit.values.items()) if visit.todo and (visit.todo[0].roll or visit.todo[0].bet) else ()
    return visit.section, visit.came_from, throws, waiting, lying, tuple(visit.options_taken), visit.boost


def details_of(context: Context) -> Hashable:
    """All else that can tell two positions apart."""
    hero, visit = context.hero, context.visit
    is_pending = visit.todo or visit.aside or context.section.options or any(c.do for c in context.section.choices)
    values = tuple(visit.values.items()) if is_pending else ()
    return values, hero.gold, *hero.coins.items(), *hero.counters.items(), hero.wielded, len(hero.items)

"""A best-first search for any route, which is far cheaper than one for the best play.

Positions nearer the goal by the book's links come first, as long as each brings some fact about the hero to a
section that has not had it. So a way that is barred soon gives place to others, and to other heroes.
"""

from __future__ import annotations

import heapq
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import count, islice
from typing import Literal, NamedTuple

from turnto.authoring.solve.distances import Distances, victories
from turnto.authoring.solve.facts import Facts
from turnto.authoring.solve.moves import moves
from turnto.authoring.solve.starts import Start
from turnto.book.model import Book
from turnto.book.ruleset import RuleSet
from turnto.rules import Context, choices, new_game
from turnto.state import Game

SECONDS = 8
_MOST_POSITIONS = 150_000
_HEROES_AT_A_TIME = 3
_POSITIONS_BETWEEN_HEROES = 400
_REPEATS_IN_A_TIER = 20
_FRUITLESS_HEROES = 60
"""When so many in a row differ in nothing that the book asks for, there are taken to be no others."""


class Solution(NamedTuple):
    outcome: Literal["found", "none", "gave up"]
    seed: int | None = None
    commands: tuple[str, ...] = ()
    end: Context | None = None

    @property
    def found(self) -> bool:
        return self.outcome == "found"


class _Position(NamedTuple):
    snapshot: str
    seed: int
    traits: frozenset[Hashable]
    commands: tuple[str, ...]
    parent: _Position | None

    def route(self) -> tuple[str, ...]:
        steps, position = [], self
        while position.parent:
            steps.append(position.commands)
            position = position.parent
        return tuple(command for commands in (position.commands, *reversed(steps)) for command in commands)


def solve(
    book: Book,
    rules: RuleSet,
    starts: Iterator[Start],
    section: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Solution:
    """A route to a victory, or to that section, for one of the heroes."""
    return Search(book, rules, section).run(starts, SECONDS, progress)


class Search:
    def __init__(self, book: Book, rules: RuleSet, section: int | None = None) -> None:
        self.book, self.rules, self.section = book, rules, section
        self.reached: set[int] = set()
        """Every section at which some hero has arrived."""
        self._facts = Facts(book)
        self._distances = Distances(
            new_game(book, rules, 0), self._facts, victories(book) if section is None else [section]
        )
        self._queue: list[tuple[tuple[int, ...], int, _Position]] = []
        self._best_health: dict[Hashable, int] = {}
        self._facts_seen: dict[Hashable, set[Hashable]] = defaultdict(set)
        self._repeats: Counter[int] = Counter()
        self._order = count()
        self._solution: Solution | None = None

    def run(
        self, starts: Iterator[Start], seconds: float, progress: Callable[[int, int], None] | None = None
    ) -> Solution:
        began, fruitless = time.monotonic(), 0
        for step in count():
            spent = time.monotonic() - began
            if progress and step % 50 == 0:
                progress(int(spent * 10), int(seconds * 10))
            if fruitless < _FRUITLESS_HEROES and (step % _POSITIONS_BETWEEN_HEROES == 0 or not self._queue):
                added = [self._add_start(start) for start in islice(starts, _HEROES_AT_A_TIME)]
                fruitless = 0 if any(added) else fruitless + _HEROES_AT_A_TIME
            elif not self._queue:
                break
            elif spent > seconds or len(self._best_health) > _MOST_POSITIONS:
                return Solution("gave up")
            else:
                self._expand(heapq.heappop(self._queue)[-1])
            if self._solution:
                return self._solution
            if spent > seconds and not self._queue:
                return Solution("gave up")
        return Solution("none")

    def _add_start(self, start: Start) -> bool:
        root = _Position("", start.seed, self._facts.of_hero(start.context), start.commands, None)
        return self._add(start.context, root)

    def _expand(self, position: _Position) -> None:
        context = Context(self.book, self.rules, Game.model_validate_json(position.snapshot))
        for commands, after in moves(context, self._facts):
            self._add(after, position._replace(commands=commands, parent=position))
            if self._solution:
                return

    def _add(self, context: Context, position: _Position) -> bool:
        """Queues a position, and says whether it did. One is passed over if a healthier hero has stood just there."""
        game, section = context.game, context.visit.section
        self.reached.add(section)
        if section == self.section or (self.section is None and game.status == "won"):
            self._solution = Solution("found", position.seed, position.route(), context)
        distance = None if game.ending else self._distances.from_here(context, position.traits)
        if distance is None:
            return False
        chart, stage = self._facts.of_chart(context), _stage(context)
        key = hash((position.traits, chart, stage, _details(context)))
        if self._best_health.get(key, -1) >= context.health:
            return False
        self._best_health[key] = context.health
        facts = {*position.traits, *chart, ("health", context.health // 8), ("gold", game.hero.gold // 10)}
        tier = 0
        if facts <= self._facts_seen[stage]:
            # Otherwise a table where one can gamble without end would hold the whole search.
            self._repeats[section] += 1
            tier = 1 + self._repeats[section] // _REPEATS_IN_A_TIER
        self._facts_seen[stage] |= facts
        wanted = len({name for name in game.hero.items if self._facts.is_asked_for(context, name)})
        nearness = 2 * distance - 3 * wanted - len(game.hero.items) // 2
        rank = (tier, nearness, -context.health)
        heapq.heappush(self._queue, (rank, -next(self._order), position._replace(snapshot=game.snapshot())))
        return True


def _stage(context: Context) -> Hashable:
    """How far the hero has got within a section."""
    visit, fight = context.visit, context.fighting
    lying = sum(len(pile.items) for pile in visit.piles if not pile.used)
    waiting = len(visit.todo), len(visit.aside), fight and tuple(fight.health)
    return visit.section, waiting, lying, tuple(visit.options_taken), choices.open_targets(context)


def _details(context: Context) -> Hashable:
    """All else that can tell two positions apart."""
    hero, visit = context.hero, context.visit
    pending = tuple(visit.values.items()) if visit.todo or visit.aside or context.section.options else ()
    return pending, hero.gold, *hero.coins.items(), *hero.counters.items(), hero.wielded if context.fighting else None

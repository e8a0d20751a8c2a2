"""`turnto simulate`: whole games through the real rules, choosing at random."""

from __future__ import annotations

import os
import random
import signal
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from turnto.book.model import Book, conditions_in
from turnto.book.ruleset import RuleSet
from turnto.rules import Action, Context, Offered, Verb, actions, apply, finish_hero, new_game, pack, visits
from turnto.rules.action import NOTHING
from turnto.rules.creation import score_total
from turnto.rules.referee import perform
from turnto.state import Status
from turnto.words import counted, listed

if TYPE_CHECKING:
    from turnto.storage.library import LoadedBook

Place = tuple[int | None, int]
Build = Literal["rolled", "weak", "strong"]
_MOST_ACTIONS = 20_000
_MOST_ACTIONS_IN_ONE_SECTION = 1_000
_RUMMAGES = 0.1
"""How often the player's whole kit is among the things to choose from."""
_MOST_ROUNDS = 1_000
_MOST_GAMES_IN_A_BATCH = 100
_GAMES_WORTH_A_PROCESS = 300
_MOST_WORKERS = 7


class GameResult(NamedTuple):
    """How one game ended, and where."""

    seed: int
    status: Status
    section: int
    seen: set[int]


@dataclass
class Simulation:
    sections: set[int]
    games: int = 0
    seen: set[int] = field(default_factory=set)
    deaths: Counter[int] = field(default_factory=Counter)
    victories: Counter[int] = field(default_factory=Counter)
    stuck: list[tuple[int, int]] = field(default_factory=list)
    """Each as (seed, section)."""

    @property
    def won(self) -> int:
        return self.victories.total()

    def count(self, result: GameResult) -> None:
        self.games += 1
        self.seen |= result.seen
        if result.status == "playing":
            self.stuck.append((result.seed, result.section))
        else:
            (self.victories if result.status == "won" else self.deaths)[result.section] += 1

    def as_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "won": self.won,
            "dead": self.deaths.total(),
            "stuck": len(self.stuck),
            "sections_seen": len(self.seen),
            "deadliest": [{"section": section, "deaths": count} for section, count in self.deaths.most_common(10)],
            "stuck_games": [{"seed": seed, "section": section} for seed, section in self.stuck],
            "never_seen": sorted(self.sections - self.seen),
        }

    def lines(self) -> list[str]:
        unseen = sorted(self.sections - self.seen)
        share = self.won / max(1, self.games)
        never_seen = f" Never seen: {listed(unseen)}." if unseen else ""
        lines = [
            f"{self.games} games: {self.won} won ({share:.1%}), {self.deaths.total()} dead, {len(self.stuck)} stuck.",
            f"Sections seen: {len(self.seen)} of {len(self.sections)}.{never_seen}",
        ]
        for title, counts in (("Victories", self.victories), ("Deadliest", self.deaths)):
            if counts:
                ranked = ", ".join(f"section {section} ({count})" for section, count in counts.most_common(10))
                lines.append(f"{title}: {ranked}.")
        first_seeds = {section: seed for seed, section in reversed(self.stuck)}
        for section, games in Counter(section for _, section in self.stuck).most_common():
            repeat = f"Repeat it with --games 1 --seed {first_seeds[section]}"
            lines.append(f"Stuck in section {section}, in {counted(games, 'game')}. {repeat}")
        return lines


def simulate(
    loaded: LoadedBook, games: int, seed: int, build: Build = "rolled", progress: Callable[[], None] | None = None
) -> Simulation:
    """A game depends on its seed alone, so the result is the same however the games are shared out."""
    size = min(_MOST_GAMES_IN_A_BATCH, max(1, games // 20))
    batches = [range(first, min(first + size, seed + games)) for first in range(seed, seed + games, size)]
    workers = min((os.cpu_count() or 1) - 1, games // _GAMES_WORTH_A_PROCESS, _MOST_WORKERS)
    results: list[GameResult] = []
    for batch in _share_out(partial(_play_batch, loaded.book, loaded.rules, build), batches, workers):
        results += batch
        if progress:
            for _ in batch:
                progress()
    simulation = Simulation(set(loaded.book.sections))
    for result in sorted(results, key=lambda result: result.seed):
        simulation.count(result)
    return simulation


def _share_out(
    work: Callable[[range], list[GameResult]], batches: list[range], workers: int
) -> Iterator[list[GameResult]]:
    """Other processes take batches from the front, and this one from the back, or all if they cannot start."""
    waiting = dict.fromkeys(batches)
    if workers > 0:
        with suppress(OSError, NotImplementedError, BrokenExecutor), _pool(workers) as pool:
            futures = {batch: pool.submit(work, batch) for batch in batches}
            for batch, future in reversed(futures.items()):
                yield work(batch) if future.cancel() else future.result()
                del waiting[batch]
    yield from map(work, waiting)


@contextmanager
def _pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    # Spawning is the one way of starting that every system has.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _follow_parent)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leaves Ctrl+C to the first process, and ends this one if that is killed."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def _play_batch(book: Book, rules: RuleSet, build: Build, seeds: range) -> list[GameResult]:
    results, places = [], places_in_earlier_books(book)
    for seed in seeds:
        context = new_game(book, rules, seed)
        _equip(context, build, places)
        seen = _wander(context, random.Random(seed))
        results.append(GameResult(seed, context.game.status, context.game.visit.section, seen))
    return results


def _equip(context: Context, build: Build, places: list[Place]) -> None:
    """A weak hero throws lowest. A strong one throws highest, and has every discipline and all that is inherited."""
    rules = context.rules
    if build != "rolled" and not context.game.ending:
        face = rules.faces[-1] if build == "strong" else rules.faces[0]
        for name, rule in rules.scores.items():
            total = score_total(rule, [face] * rule.dice, context.book.hero.plus.get(name, rule.plus))
            total = max(total, 1) if name == rules.health else total
            apply(context, Action(Verb.SET, name, (total, total)))
        if build == "strong":
            for name in rules.disciplines:
                if name not in context.hero.disciplines:
                    apply(context, Action(Verb.LEARN, name))
            _inherit(context, places)
    finish_hero(context)


def _inherit(context: Context, places: list[Place]) -> None:
    """Gives a new hero all that the book asks for of earlier books: flags, Special Items and places."""
    inherited = context.book.inherits
    context.hero.flags += inherited
    pack.receive(context, [name for name in inherited if context.item(name).kind == "special"], "from an earlier book")
    for book_number, section in places:
        visits.record(context.hero, book_number, section)


def places_in_earlier_books(book: Book) -> list[Place]:
    """Each that the book asks whether the hero has been to, as a book's number and a section."""
    asked = {place for section in book.sections.values() for test in conditions_in(section) for place in test.visited}
    places = (visits.book_and_section(place, book.number) for place in sorted(asked, key=str))
    return [place for place in places if place[0] != book.number]


def _wander(context: Context, chance: random.Random) -> set[int]:
    """Plays until the game ends or is stuck, and returns the sections seen."""
    game, visit, lingered, seen = context.game, None, 0, set()
    for _ in range(_MOST_ACTIONS):
        lingered = lingered + 1 if game.visit is visit else 0
        visit, fight = game.visit, context.fighting
        seen.add(visit.section)
        if game.ending or lingered > _MOST_ACTIONS_IN_ONE_SECTION or (fight and fight.round > _MOST_ROUNDS):
            break
        rummaging = chance.random() < _RUMMAGES
        open_ = _open(context, with_kit=rummaging) or _open(context, with_kit=True)
        if not open_:
            break
        offered = chance.choice(open_)
        perform(context, offered, _number(context, offered, chance))
        context.events.clear()
    return seen


def _open(context: Context, *, with_kit: bool) -> list[Offered]:
    return [
        offered for offered in actions(context, with_kit=with_kit) if offered.enabled and not _is_never_done(offered)
    ]


def _is_never_done(offered: Offered) -> bool:
    """No player declares a win for nothing, puts his weapon away or throws money down."""
    is_money_dropped = offered.action.verb is Verb.DROP and offered.input is not None
    return is_money_dropped or offered.action in (Action(Verb.END, "won"), Action(Verb.WIELD, NOTHING))


def _number(context: Context, offered: Offered, chance: random.Random) -> int | None:
    """Half the time, the player has solved the puzzle."""
    if not offered.input:
        return None
    answers = [choice.to for choice in context.section.choices if choice.answer]
    if answers and offered.action.verb is Verb.ANSWER and chance.random() < 0.5:
        return chance.choice(answers)
    return chance.randint(*offered.input)

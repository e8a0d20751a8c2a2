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

from turnto.book.base import MAX_FIGURE
from turnto.book.model import Book
from turnto.book.ruleset import RuleSet
from turnto.rules import Action, Context, Offered, actions, apply, finish_hero, new_game
from turnto.rules.creation import inherit
from turnto.rules.referee import perform
from turnto.state import Status
from turnto.words import listed

if TYPE_CHECKING:
    from turnto.storage.library import LoadedBook

Build = Literal["rolled", "weak", "strong"]
_MOST_ACTIONS = 20_000
_MOST_ACTIONS_IN_ONE_SECTION = 1_000
_RUMMAGES = 0.1
"""How often the player's whole kit is among the things to choose from."""
_MOST_ROUNDS = 1_000
_MOST_GAMES_IN_A_BATCH = 100
_GAMES_WORTH_A_PROCESS = 300
_MOST_WORKERS = 7


class Fate(NamedTuple):
    """How one game ended, and where."""

    seed: int
    status: Status
    section: int
    seen: set[int]


@dataclass
class Simulation:
    sections: set[int]
    games: int = 0
    won: int = 0
    seen: set[int] = field(default_factory=set)
    deaths: Counter[int] = field(default_factory=Counter)
    victories: Counter[int] = field(default_factory=Counter)
    stuck: list[tuple[int, int]] = field(default_factory=list)
    """Each as (seed, section)."""

    def count(self, fate: Fate) -> None:
        self.games += 1
        self.won += fate.status == "won"
        self.seen |= fate.seen
        if fate.status == "playing":
            self.stuck.append((fate.seed, fate.section))
        else:
            (self.victories if fate.status == "won" else self.deaths)[fate.section] += 1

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
        lines = [
            f"{self.games} games: {self.won} won ({share:.1%}), {self.deaths.total()} dead, {len(self.stuck)} stuck.",
            f"Sections seen: {len(self.seen)} of {len(self.sections)}."
            + f" Never seen: {listed(unseen)}." * bool(unseen),
        ]
        for title, counts in (("Victories", self.victories), ("Deadliest", self.deaths)):
            ranked = ", ".join(f"section {section} ({count})" for section, count in counts.most_common(10))
            lines += [f"{title}: {ranked}."] * bool(counts)
        return lines + [
            f"Stuck in section {section}. Repeat it with --games 1 --seed {seed}" for seed, section in self.stuck
        ]


def simulate(
    loaded: LoadedBook, games: int, seed: int, build: Build = "rolled", progress: Callable[[], None] | None = None
) -> Simulation:
    """A game depends on its seed alone, so the result is the same however the games are shared out."""
    size = min(_MOST_GAMES_IN_A_BATCH, max(1, games // 20))
    batches = [range(first, min(first + size, seed + games)) for first in range(seed, seed + games, size)]
    workers = min((os.cpu_count() or 1) - 1, games // _GAMES_WORTH_A_PROCESS, _MOST_WORKERS)
    fates: list[Fate] = []
    for batch in _share_out(partial(_play_batch, loaded.book, loaded.rules, build), batches, workers):
        fates += batch
        if progress:
            for _ in batch:
                progress()
    result = Simulation(set(loaded.book.sections))
    for fate in sorted(fates, key=lambda fate: fate.seed):
        result.count(fate)
    return result


def _share_out(work: Callable[[range], list[Fate]], batches: list[range], workers: int) -> Iterator[list[Fate]]:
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


def _play_batch(book: Book, rules: RuleSet, build: Build, seeds: range) -> list[Fate]:
    fates = []
    for seed in seeds:
        context = new_game(book, rules, seed)
        _equip(context, build)
        seen = _wander(context, random.Random(seed))
        fates.append(Fate(seed, context.game.status, context.game.visit.section, seen))
    return fates


def _equip(context: Context, build: Build) -> None:
    """A weak hero throws lowest. A strong one throws highest, and has every discipline and all that is inherited."""
    rules = context.rules
    if build != "rolled" and not context.game.ending:
        face = rules.faces[-1 if build == "strong" else 0]
        for name, rule in rules.scores.items():
            total = context.book.hero.plus.get(name, rule.plus) + (rule.dice * face + rule.halved) // (1 + rule.halved)
            total = max(name == rules.health, min(total, MAX_FIGURE))
            apply(context, Action("set", f"{name} {total:d} {total:d}"))
        if build == "strong":
            for name in rules.disciplines:
                apply(context, Action("learn", name))
            inherit(context)
    finish_hero(context)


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
        offered
        for offered in actions(context, with_kit=with_kit)
        if offered.enabled and offered.action != ("end", "won")
    ]


def _number(context: Context, offered: Offered, chance: random.Random) -> int | None:
    """Half the time, the player has solved the puzzle."""
    if not offered.input:
        return None
    answers = [choice.to for choice in context.section.choices if choice.answer]
    if answers and offered.action.verb == "answer" and chance.random() < 0.5:
        return chance.choice(answers)
    return chance.randint(*offered.input)

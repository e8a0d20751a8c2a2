"""`turnto simulate`: whole games through the real rules, choosing at random."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from turnto.rules import Action, Offered, Play, actions, apply, finish_hero, new_game
from turnto.rules.referee import perform
from turnto.storage.library import Copy
from turnto.words import listed

Build = Literal["rolled", "weak", "strong"]
_MOST_ACTIONS = 20_000
_MOST_ACTIONS_IN_ONE_SECTION = 1_000
_RUMMAGES = 0.1
"""How often the player's whole kit is among the things to choose from."""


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
    copy: Copy, games: int, seed: int, build: Build = "rolled", progress: Callable[[], None] | None = None
) -> Simulation:
    result = Simulation(set(copy.book.sections))
    for game_seed in range(seed, seed + games):
        play = new_game(copy.book, copy.rules, game_seed)
        _equip(play, build)
        _wander(play, random.Random(game_seed), result.seen)
        section, status = play.game.visit.section, play.game.status
        result.games += 1
        result.won += status == "won"
        if status == "playing":
            result.stuck.append((game_seed, section))
        else:
            (result.victories if status == "won" else result.deaths)[section] += 1
        if progress:
            progress()
    return result


def _equip(play: Play, build: Build) -> None:
    """A weak hero throws lowest. A strong one throws highest, and has every discipline and all that is inherited."""
    rules, hero = play.rules, play.game.hero
    if build != "rolled":
        face = rules.faces[-1 if build == "strong" else 0]
        for name, rule in rules.scores.items():
            total = play.book.hero.plus.get(name, rule.plus) + (rule.dice * face + rule.halved) // (1 + rule.halved)
            apply(play, Action("set", f"{name} {total} {total}"))
    if build == "strong":
        for name in rules.disciplines:
            apply(play, Action("learn", name))
        hero.flags += play.book.inherits
        for name in play.book.inherits:
            if name in rules.items and rules.items[name].kind == "special":
                apply(play, Action("add", name))
    finish_hero(play)


def _wander(play: Play, chance: random.Random, seen: set[int]) -> None:
    game, visit, lingered = play.game, None, 0
    for _ in range(_MOST_ACTIONS):
        lingered = lingered + 1 if game.visit is visit else 0
        visit = game.visit
        seen.add(visit.section)
        if game.ending or lingered > _MOST_ACTIONS_IN_ONE_SECTION:
            return
        rummaging = chance.random() < _RUMMAGES
        open_ = _open(play, with_kit=rummaging) or _open(play, with_kit=True)
        if not open_:
            return
        offered = chance.choice(open_)
        perform(play, offered, _number(play, offered, chance))
        play.events.clear()


def _open(play: Play, *, with_kit: bool) -> list[Offered]:
    return [
        offered for offered in actions(play, with_kit=with_kit) if offered.enabled and offered.action != ("end", "won")
    ]


def _number(play: Play, offered: Offered, chance: random.Random) -> int | None:
    """Half the time, the player has solved the puzzle."""
    if not offered.input:
        return None
    answers = [choice.to for choice in play.section.choices if choice.answer]
    if answers and offered.action.verb == "answer" and chance.random() < 0.5:
        return chance.choice(answers)
    return chance.randint(*offered.input)

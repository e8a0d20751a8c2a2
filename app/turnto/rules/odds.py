"""Exact chances, worked out from the rules that fight the round and make the roll. Nothing is sampled."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import product

from turnto.book.base import UNBOUNDED, bounds, within
from turnto.book.script import Step, names_in
from turnto.errors import DiceNeeded
from turnto.rules import combat, referee
from turnto.rules.action import Action
from turnto.rules.combat import Exchange
from turnto.rules.conditions import amount
from turnto.rules.context import Context
from turnto.rules.throws import dice_to_test
from turnto.state import Fight
from turnto.words import listed

# Far above any printed fight. It keeps a foe typed in with 9,999 health from freezing the screen.
_MOST_STANDINGS = 150_000
_MOST_THROWS = 1300
# How far to follow terms that change in every round.
_LONGEST_FIGHT = 100
_ROUND_NAMES = {"round", "rounds"}
Standing = tuple[int, int]
"""Foes still to fight, and the health of the present one."""
Chances = list[float]
"""For each health that the hero may have, from 0 up."""


@dataclass(frozen=True)
class FightOdds:
    survive: float
    win: float
    expected_loss: float


@dataclass(frozen=True)
class RollOutcome:
    label: str
    chance: float
    opens: tuple[int, ...] = ()


def fight_odds(context: Context) -> FightOdds | None:
    """For the fight as it stands, fought to its end with no potion, luck or evasion."""
    fight = context.game.fight
    if fight is None:
        return None
    if fight.outcome or context.game.ending:
        return FightOdds(float(context.game.status != "dead"), float(fight.outcome == "won"), 0)
    if any(modifier.reads() & context.rules.moving_values for modifier in fight.encounter.modifiers):
        return None
    varying = max(0, _last_special_round(context, fight) - fight.round)
    if context.health * sum(fight.health) * (1 + varying // 4) > _MOST_STANDINGS:
        return None
    ends = _Forecast(context, fight).ends(varying)
    losses = ((context.health - left) * chance for chances in ends.values() for left, chance in enumerate(chances))
    return FightOdds(min(1.0, max(0.0, 1 - sum(ends.get("dead", ())))), sum(ends.get("won", ())), sum(losses))


def _last_special_round(context: Context, fight: Fight) -> int:
    """After this round, every round is fought on the same terms."""
    marks = [fight.encounter.stop_after or 0]
    for modifier in fight.encounter.modifiers:
        if modifier.rounds is not None:
            marks += [bound for bound in bounds(modifier.rounds) if bound < UNBOUNDED]
        amounts = [modifier.skill, *(other for _, _, other in modifier.comparisons())]
        if any(names_in(read) & _ROUND_NAMES for read in amounts):
            marks.append(fight.round + _LONGEST_FIGHT)
        for kills in range(len(fight.health)):
            then = context.assuming(kills=kills)
            marks += [amount(then, other) + 1 for _, name, other in modifier.comparisons() if name in _ROUND_NAMES]
    return max(marks)


class _Forecast:
    """Spreads the chance of the present standing over all the ways that the fight can end."""

    def __init__(self, context: Context, fight: Fight) -> None:
        self.context, self.fight = context, fight
        self.order = [fight.target, *(place for place in combat.standing(fight) if place != fight.target)]
        self.ended: dict[str, Chances] = defaultdict(self._nothing)
        self.exchanges = cache(self._exchanges)

    def _nothing(self) -> Chances:
        return [0.0] * (self.context.health + 1)

    def ends(self, varying_rounds: int) -> dict[str, Chances]:
        fight = self.fight
        going: dict[Standing, Chances] = defaultdict(self._nothing)
        going[len(self.order), fight.health[fight.target]][-1] = 1.0
        round_ = fight.round + 1
        for _ in range(varying_rounds):
            before, going = going, defaultdict(self._nothing)
            for standing, chances in before.items():
                self._spread(standing, chances, self.exchanges(round_, standing[0]), round_, going)
            round_ += 1
        self._run_down(going, round_)
        return self.ended

    def _run_down(self, going: dict[Standing, Chances], round_: int) -> None:
        """With the terms fixed, a round that hurts no one only repeats, and all others lead to a lower standing."""
        for foes in range(len(self.order), 0, -1) if going else ():
            telling = {swap: share for swap, share in self.exchanges(round_, foes).items() if any(swap)}
            total = sum(telling.values())
            telling = {swap: share / total for swap, share in telling.items()}
            drains = [(swap.hero_loss, share) for swap, share in telling.items() if not (swap.foe_loss or swap.stops)]
            for foe_health in range(self.fight.health[self.order[-foes]], 0, -1):
                if chances := going.pop((foes, foe_health), None):
                    # Rounds that hurt the hero alone come back to this standing, so they are counted into it first.
                    for health in range(len(chances) - 1, 1, -1) if drains else ():
                        for loss, share in drains:
                            if health > loss:
                                chances[health - loss] += chances[health] * share
                    self._spread((foes, foe_health), chances, telling, round_, going)

    def _exchanges(self, round_: int, foes: int) -> dict[Exchange, float]:
        rules, encounter = self.context.rules, self.fight.encounter
        terms = combat.terms(self.context, self.fight, round_, self.order[-foes], sorted(self.order[-foes:]))
        venom = encounter.venom
        fatal = 0 if venom is None else sum(within(face, venom) for face in rules.faces) / len(rules.faces)
        found: dict[Exchange, float] = defaultdict(float)
        for blow, chance in combat.blows(rules, terms).items():
            found[combat.exchange(encounter, terms, blow)] += chance * (1 - fatal)
            if fatal:
                found[combat.exchange(encounter, terms, blow, poisoned=True)] += chance * fatal
        return {swap: chance for swap, chance in found.items() if chance}

    def _spread(
        self,
        standing: Standing,
        chances: Chances,
        swaps: dict[Exchange, float],
        round_: int,
        going: dict[Standing, Chances],
    ) -> None:
        encounter = self.fight.encounter
        foes, foe_health = standing
        felled = self.ended[str(combat.verdict(encounter, round_, hero_stands=False, foes_stand=True, stops=False))]
        for (foe_loss, hero_loss, stops), share in swaps.items():
            fallen = foe_loss >= foe_health
            if outcome := combat.verdict(encounter, round_, hero_stands=True, foes_stand=foes > fallen, stops=stops):
                after = self.ended[outcome]
            elif fallen:
                after = going[foes - 1, self.fight.health[self.order[1 - foes]]]
            else:
                after = going[foes, foe_health - foe_loss]
            felled[0] += sum(chances[: hero_loss + 1]) * share
            for left, chance in enumerate(chances[hero_loss + 1 :], 1):
                if chance:
                    after[left] += chance * share


def roll_odds(context: Context) -> list[RollOutcome]:
    """Each thing that the roll or test on offer can lead to, found by making it with every total."""
    step = _next_throw(context)
    count = 0 if step is None else step.roll.dice if step.roll else dice_to_test(context, step.test or "")
    faces = context.rules.faces
    if step is None or len(faces) ** count > _MOST_THROWS:
        return []
    tens = bool(step.roll and step.roll.zero_is_ten)
    throws: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    for thrown in product(faces, repeat=count):
        throws[sum(face or 10 * tens for face in thrown)].append(thrown)
    ways: Counter[tuple[str, tuple[int, ...]]] = Counter()
    for _, alike in sorted(throws.items()):
        ways[_result_of(context, alike[0], named=step.test is not None)] += len(alike)
    if len(ways) == 1 and not any(opens for _, opens in ways):
        return []
    return [RollOutcome(label, count_ / len(faces) ** count, opens) for (label, opens), count_ in ways.items()]


def _next_throw(context: Context) -> Step | None:
    if context.game.status != "playing":
        return None
    taken = context.game.visit.options_taken
    untaken = (option.do[0] for place, option in enumerate(context.section.options) if place not in taken)
    step = context.waiting or next((first for first in untaken if first.test), None)
    if step is None or not (step.roll or step.test):
        return None
    offered = referee.actions(context, with_kit=False)
    return step if any(one.action == Action("roll") and one.enabled for one in offered) else None


def _result_of(context: Context, faces: tuple[int, ...], *, named: bool) -> tuple[str, tuple[int, ...]]:
    after = context.copy()
    # As the player's own dice, so that looking ahead can never draw on the generator.
    after.game.dice.queue, after.game.dice.own = list(faces), True
    try:
        referee.apply(after, Action("roll"))
    except DiceNeeded:
        return "more dice decide", ()
    if after.game.ending:
        return after.game.ending, ()
    hero, before = after.game.hero, context.game.hero
    told = ["lucky" if after.game.visit.lucky else "unlucky"] * named
    for name, score in hero.scores.items():
        if moved := score.current - before.scores[name].current:
            told.append(f"{moved:+} {context.rules.name_of(name)}")
    told += [f"{hero.gold - before.gold:+} gold"] * (hero.gold != before.gold)
    offered = referee.actions(after, with_kit=False)
    opens = tuple(dict.fromkeys(int(one.action.argument) for one in offered if one.place == "choice" and one.enabled))
    onward = "another roll" if _next_throw(after) and not opens else "a fight" if after.fighting else ""
    return ", ".join(filter(None, [*told, f"to {listed(opens, 'or')}" if opens else onward])) or "no change", opens

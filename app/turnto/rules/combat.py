"""The arithmetic of one round, for both combat systems. Fighting and the odds both go through it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, NamedTuple

from turnto.book.base import UNBOUNDED, within
from turnto.book.ruleset import RuleSet
from turnto.book.script import Encounter, Foe, Outcome
from turnto.rules import chart
from turnto.rules.conditions import amount, describe, holds
from turnto.rules.context import Context
from turnto.state import Fight
from turnto.words import base_name

KILL = UNBOUNDED
Part = tuple[str, int]


@dataclass(slots=True)
class Terms:
    """All that bears on one round before the dice are thrown."""

    foe: Foe
    held_off: list[Foe]
    base: int
    ratio_name: str
    parts: list[Part] = field(default_factory=list)
    skill: int = 0
    hero_loss_times: int = 1
    foe_loss_times: int = 1
    hero_loss: int = 0
    foe_loss: int = 0
    remarks: list[str] = field(default_factory=list)

    @property
    def ratio(self) -> int:
        return self.skill - self.foe.skill

    @property
    def result(self) -> str:
        return f"{self.ratio_name} {f'{self.ratio:+}' if self.ratio else 0}"

    def __str__(self) -> str:
        parts = "".join(f" {bonus:+} {why}".rstrip() for why, bonus in self.parts)
        return f"{self.base}{parts} against {self.foe.skill}: {self.result}"


class Blow(NamedTuple):
    """What the dice alone decide."""

    foe_loss: int
    hero_loss: int
    pick: int | None = None


class Exchange(NamedTuple):
    """What a round comes to, once the terms are applied."""

    foe_loss: int
    hero_loss: int
    stops: bool = False


def terms(context: Context, fight: Fight, round_: int, target: int, standing: Sequence[int]) -> Terms:
    """The terms of round `round_` against foe `target`, while the foes in `standing` are on their feet."""
    foes, hero = fight.encounter.foes, context.game.hero
    together = fight.encounter.together and context.rules.combat == "opposed"
    held_off = [foes[place] for place in standing if together and place != target]
    ratio_name = "ratio" if context.rules.combat == "table" else "edge"
    found = Terms(foes[target], held_off, hero.scores[context.rules.skill].current, ratio_name)
    immune: set[str] = set()
    unarmed = hero.wielded is None or chart.blocked_by(context, hero.wielded) is not None
    for modifier in fight.encounter.modifiers:
        then = context.assuming(round=round_, rounds=round_ - 1, kills=len(foes) - len(standing))
        in_force = modifier.rounds is None or within(round_, modifier.rounds)
        if not in_force or (modifier.foe and target + 1 not in modifier.foe) or not holds(then, modifier.if_):
            continue
        why = modifier.why or (describe(then, modifier.if_) if modifier.if_ else "")
        if not why and modifier.if_ and modifier.if_.not_ and (missing := describe(then, modifier.if_.not_)):
            why = f"no {missing}"
        found.parts.append((why, amount(then, modifier.skill)))
        immune.update(modifier.immune)
        unarmed = unarmed or modifier.unarmed
        found.hero_loss_times *= modifier.hero_loss_times
        found.foe_loss_times *= modifier.foe_loss_times
        found.hero_loss += modifier.hero_loss
        found.foe_loss += modifier.foe_loss
        effects = [f"your loss ×{modifier.hero_loss_times}"] * (modifier.hero_loss_times != 1)
        effects += [f"its loss ×{modifier.foe_loss_times}"] * (modifier.foe_loss_times != 1)
        effects += [f"you lose {modifier.hero_loss} more"] * bool(modifier.hero_loss)
        effects += [f"it loses {modifier.foe_loss} more"] * bool(modifier.foe_loss)
        found.remarks += [f"{why}: {effect}" if why else effect for effect in effects]
    own = [part for part in _own_bonuses(context, unarmed=unarmed) if part[0] not in immune]
    found.parts = [part for part in (*own, *found.parts, ("by hand", fight.bonus)) if part[1]]
    found.skill = found.base + sum(bonus for _, bonus in found.parts)
    return found


def terms_now(context: Context, fight: Fight) -> Terms:
    return terms(context, fight, fight.round + 1, fight.target, standing(fight))


def standing(fight: Fight) -> list[int]:
    return [place for place, health in enumerate(fight.health) if health]


def _own_bonuses(context: Context, *, unarmed: bool) -> Iterator[Part]:
    hero = context.game.hero
    weapon = None if unarmed else hero.wielded
    if weapon:
        yield base_name(weapon), context.item(weapon).skill
    else:
        yield "bare hands", context.rules.unarmed
    skilled = weapon is not None and hero.skilled_weapon in (base_name(weapon), *context.item(weapon).weapon)
    for name, discipline in context.disciplines.items():
        if skilled or not discipline.weapons:
            yield name, discipline.skill
    for name in chart.in_use(context):
        if not context.item(name).wieldable:
            yield base_name(name), context.item(name).skill
    if boost := context.game.visit.boost:
        yield base_name(boost), context.item(boost).boost


def table_blow(rules: RuleSet, ratio: int, pick: int) -> Blow:
    foe_loss, hero_loss = rules.column(ratio).losses[pick - rules.faces[0]]
    return Blow(KILL if foe_loss == "K" else foe_loss, KILL if hero_loss == "K" else hero_loss, pick)


def wound_from(rules: RuleSet, foe: Foe, foe_dice: int, hero_power: int) -> int:
    """Opposed dice: what a foe does to the hero."""
    if foe.skill + foe_dice <= hero_power:
        return 0
    return rules.wound if foe.damage is None else foe.damage


def duel(rules: RuleSet, found: Terms, foe_dice: int, hero_dice: int) -> Blow:
    """Opposed dice: the hero against the foe being fought."""
    power = found.skill + hero_dice
    return Blow(rules.wound * (power > found.foe.skill + foe_dice), wound_from(rules, found.foe, foe_dice, power))


def blows(rules: RuleSet, found: Terms) -> dict[Blow, float]:
    """Every way that the dice can fall, with its chance."""
    faces = rules.faces
    if rules.combat == "table":
        return {table_blow(rules, found.ratio, pick): 1 / len(faces) for pick in faces}
    totals = {total: ways / len(faces) ** 2 for total, ways in Counter(map(sum, product(faces, faces))).items()}
    chances: dict[Blow, float] = {}
    for hero_dice, hero_chance in totals.items():
        so_far: dict[tuple[int, int], float] = {}
        for foe_dice, chance in totals.items():
            losses = duel(rules, found, foe_dice, hero_dice)[:2]
            so_far[losses] = so_far.get(losses, 0) + hero_chance * chance
        for foe in found.held_off:
            before, so_far = so_far, {}
            for ((dealt, taken), chance), (foe_dice, its_chance) in product(before.items(), totals.items()):
                losses = dealt, taken + wound_from(rules, foe, foe_dice, found.skill + hero_dice)
                so_far[losses] = so_far.get(losses, 0) + chance * its_chance
        for losses, chance in so_far.items():
            chances[Blow(*losses)] = chances.get(Blow(*losses), 0) + chance
    return chances


def bites(encounter: Encounter, found: Terms, blow: Blow) -> bool:
    """Whether the round calls for a throw against venom."""
    return encounter.venom is not None and blow.hero_loss * found.hero_loss_times > 0


def exchange(encounter: Encounter, found: Terms, blow: Blow, *, poisoned: bool = False) -> Exchange:
    if encounter.stop_on_pick is not None and blow.pick is not None and within(blow.pick, encounter.stop_on_pick):
        return Exchange(0, 0, stops=True)
    hero_loss = KILL * poisoned if bites(encounter, found, blow) else blow.hero_loss * found.hero_loss_times
    hero_loss += found.hero_loss
    foe_loss = blow.foe_loss * found.foe_loss_times + found.foe_loss
    return Exchange(foe_loss, hero_loss, stops=encounter.stop_on_wound and hero_loss > 0)


def verdict(
    encounter: Encounter, rounds: int, *, hero_stands: bool, foes_stand: bool, stops: bool
) -> Outcome | Literal["dead"] | None:
    """How the fight ends after a round, or None if it goes on."""
    if not hero_stands:
        return "dead" if encounter.lethal else "lost"
    if stops:
        return "stopped"
    if not foes_stand:
        return "won"
    return "stopped" if encounter.stop_after is not None and rounds >= encounter.stop_after else None

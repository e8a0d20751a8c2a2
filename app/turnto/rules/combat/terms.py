"""The terms of a round: all that bears on it before the dice are thrown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnto.book.base import within
from turnto.book.progression import Power
from turnto.book.script import Modifier
from turnto.rules import chart, pack, powers
from turnto.rules.bonuses import hero_bonuses
from turnto.rules.combat.round import Exchange, Opening, Terms
from turnto.rules.combat.systems import system_of
from turnto.rules.conditions import amount, describe, holds
from turnto.rules.context import Context
from turnto.state import Fight
from turnto.words import base_name


class Cover(NamedTuple):
    """What stands between the hero and his foe's blows, and is worn away by them."""

    double: int
    counted_wounds: int

    def after(self, result: Exchange) -> "Cover":
        return Cover(max(0, self.double - result.double_loss), self.counted_wounds + result.counted_wounds)


def cover_now(fight: Fight) -> Cover:
    return Cover(fight.double, fight.counted_wounds)


def standing(fight: Fight) -> list[int]:
    """The places of the foes who have not fallen."""
    return [place for place, health in enumerate(fight.health) if health]


def health_at_stake(context: Context, fight: Fight) -> int:
    """The hero's health or, in a contest that is fought for points, his points."""
    return context.health if fight.points is None else fight.points


def terms_now(context: Context, fight: Fight) -> Terms:
    """The terms of the next round."""
    health = health_at_stake(context, fight)
    return terms_of(context, fight, fight.round + 1, fight.target, standing(fight), health, cover_now(fight))


def every_modifier(context: Context, fight: Fight) -> list[Modifier]:
    """Those of the fight, of the rule set and of the hero's items, whether or not they apply now."""
    from_items = (modifier for name in dict.fromkeys(context.hero.items) for modifier in context.item(name).modifiers)
    boost = context.item(context.visit.boost).modifiers if context.visit.boost else ()
    return [*fight.encounter.modifiers, *context.rules.modifiers, *from_items, *boost]


def terms_of(
    context: Context, fight: Fight, round_: int, target: int, upright: Sequence[int], health: int, cover: Cover
) -> Terms:
    """The terms of a round against the foe at `target`, with the `upright` foes left and the hero at that health."""
    encounter, system = fight.encounter, system_of(context.rules)
    together = encounter.together and system.holds_foes_off
    held_off = [encounter.foes[place] for place in upright if together and place != target]
    terms = Terms(encounter.foes[target], held_off, context.hero.scores[context.rules.skill].current, system.ratio_name)
    terms.by_double = cover.double > 0
    then = context.assuming(round=round_, rounds=round_ - 1, kills=len(encounter.foes) - len(upright))

    def in_force(modifiers: Sequence[Modifier]) -> list[Modifier]:
        return [
            modifier
            for modifier in modifiers
            if (modifier.rounds is None or within(round_, modifier.rounds))
            and (modifier.first_wounds is None or cover.counted_wounds < modifier.first_wounds)
            and (not modifier.foe or target + 1 in modifier.foe)
            and (not modifier.against or any(tag in encounter.tags for tag in modifier.against))
            and holds(then, modifier.if_)
        ]

    # What the hero fights with is settled first, as other modifiers may ask about it.
    modifiers = in_force(encounter.modifiers)
    barred = {name for modifier in modifiers for group in modifier.barred for name in _members(context, group)}
    weapon = _weapon(context, modifiers, barred)
    if any(modifier.barred or modifier.lent or modifier.no_weapon for modifier in modifiers):
        then.stand_in_weapon = weapon or ""
        modifiers = in_force(encounter.modifiers)
    then.stand_in_weapon, terms.weapon = weapon or "", weapon
    immune = {name for modifier in modifiers for name in modifier.immune} | set(map(base_name, barred))
    modifiers += in_force([*context.rules.modifiers, *_item_modifiers(context, weapon, immune)])

    idle = list(_spent(context, fight, round_))
    if any(modifier.foe_loss_times == 0 for modifier in modifiers):
        idle += [power.name for power in context.rules.powers.values() if power.strike or power.strike_dice]
    power = powers.acting(context, immune, health, idle)
    modifiers = [modifier for modifier in modifiers if _suits(modifier, power)]
    for modifier in modifiers:
        _add_modifier(then, terms, modifier)
    if power:
        terms.opening = _opening(then, power, modifiers)
        power = power.model_copy(update={"skill": _scaled(then, power.skill, modifiers)}) if power.skill else power
        terms.price += power.cost
        terms.remarks += [f"{power.name} costs {power.cost}"] if power.cost else []
    own = hero_bonuses(context, weapon, power, immune, bare_hands=not any(one.no_weapon for one in modifiers))
    terms.parts = [(why, bonus) for why, bonus in (*own, *terms.parts, ("by hand", fight.bonus)) if bonus]
    terms.skill = terms.base + sum(bonus for _, bonus in terms.parts)
    return terms


def _members(context: Context, group: str) -> list[str]:
    """The carried items in a group, counting a potion that was drunk for this fight."""
    boost = [context.visit.boost] if context.visit.boost else []
    return pack.members(context, group, [*context.hero.items, *boost])


def _weapon(context: Context, modifiers: list[Modifier], barred: set[str]) -> str | None:
    """The weapon that the hero fights with. One that is barred gives way to the best other that he carries."""
    if any(modifier.unarmed or modifier.no_weapon for modifier in modifiers):
        return None
    if lent := next((modifier.lent for modifier in modifiers if modifier.lent), None):
        return lent
    weapon = context.hero.wielded
    if weapon in barred:
        others = [name for name in context.hero.items if name not in barred and pack.is_armed_by(context, name)]
        # One that has a price is drawn only by the player.
        others = [name for name in others if not context.item(name).drains]
        weapon = max(
            others, key=lambda name: sum(bonus for _, bonus in hero_bonuses(context, name, None)), default=None
        )
    return None if weapon is None or chart.blocked_by(context, weapon) else weapon


def _item_modifiers(context: Context, weapon: str | None, immune: set[str]) -> Iterator[Modifier]:
    """A weapon's count while it is in hand, a potion's once it is drunk, and any other item's while it is carried."""
    carried = [name for name in dict.fromkeys(context.hero.items) if context.item(name).modifiers]
    passive = [name for name in carried if not (context.item(name).wieldable or context.item(name).is_for_a_fight)]
    for name in filter(None, (weapon, context.visit.boost, *passive)):
        if base_name(name) not in immune:
            for modifier in context.item(name).modifiers:
                yield modifier if modifier.why else modifier.model_copy(update={"why": base_name(name)})


def _suits(modifier: Modifier, power: Power | None) -> bool:
    return not modifier.with_power or (
        power is not None and any(name in modifier.with_power for name in power.immunity)
    )


def _spent(context: Context, fight: Fight, round_: int) -> list[str]:
    """The powers that have had their one round by then. One that is on takes the next."""
    power = powers.switched_on(context)
    return [*fight.spent, power.name] if power and power.once and round_ > fight.round + 1 else fight.spent


def _scaled(then: Context, figure: int, modifiers: list[Modifier]) -> int:
    """A power's bonus or harm, as this fight changes it."""
    for modifier in modifiers:
        if modifier.power is not None:
            figure = amount(then.assuming(**then.assumed, power=figure), modifier.power)
    return figure


def _opening(then: Context, power: Power, modifiers: list[Modifier]) -> Opening | None:
    if not (power.strike or power.strike_dice):
        return None
    dice = min((one.strike_dice for one in modifiers if one.strike_dice is not None), default=power.strike_dice)
    dice = min(dice, power.strike_dice)
    totals = range(dice, dice * then.rules.faces[-1] + 1)
    harm = {total: max(0, _scaled(then, total + power.strike, modifiers)) for total in totals}
    return Opening(power.name, dice, harm, power.once)


def _add_modifier(then: Context, terms: Terms, modifier: Modifier) -> None:
    why = _cause(then, modifier)
    terms.parts.append((why, amount(then, modifier.skill)))
    terms.hero_loss_times *= modifier.hero_loss_times
    terms.foe_loss_times *= modifier.foe_loss_times
    terms.hero_loss_over *= modifier.hero_loss_over
    terms.foe_loss_over *= modifier.foe_loss_over
    terms.hero_loss += modifier.hero_loss
    terms.foe_loss += modifier.foe_loss
    terms.hero_wound += modifier.hero_wound
    if modifier.foe_wound_above:
        terms.heavy_wounds.append((modifier.foe_wound_above, modifier.foe_wound))
    else:
        terms.foe_wound += modifier.foe_wound
    terms.price += modifier.drain + modifier.drain_for_life
    terms.price_for_life += modifier.drain_for_life
    terms.counts_wounds |= modifier.first_wounds is not None
    terms.wounds_for_life |= modifier.wounds_for_life
    terms.remarks += [f"{why}: {effect}" if why else effect for effect in _effects_on_losses(modifier)]


def _cause(then: Context, modifier: Modifier) -> str:
    """The modifier's own words, or else those of its condition."""
    if modifier.why or not modifier.if_:
        return modifier.why
    if wanted := describe(then, modifier.if_):
        return wanted
    missing = describe(then, modifier.if_.not_) if modifier.if_.not_ else ""
    return f"no {missing}" if missing else ""


_LOSS_WORDS = {
    "hero_loss_times": "your loss ×{}",
    "foe_loss_times": "its loss ×{}",
    "hero_loss_over": "your loss ÷{}",
    "foe_loss_over": "its loss ÷{}",
    "hero_loss": "you lose {} more",
    "foe_loss": "it loses {} more",
    "hero_wound": "your wounds +{}",
    "foe_wound": "its wounds +{}",
    "drain": "you first lose {}",
    "drain_for_life": "you lose {} for life",
    "wounds_for_life": "your wounds are for life",
}


def _effects_on_losses(modifier: Modifier) -> Iterator[str]:
    for key, words in _LOSS_WORDS.items():
        if (
            key in modifier.model_fields_set
            and (figure := getattr(modifier, key)) != Modifier.model_fields[key].default
        ):
            yield words.format(figure)

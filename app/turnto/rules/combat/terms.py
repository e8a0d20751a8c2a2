"""The terms of a round: all that bears on it before the dice are thrown."""

from collections.abc import Iterator, Sequence

from turnto.book.base import within
from turnto.book.script import Modifier
from turnto.rules import chart
from turnto.rules.bonuses import hero_bonuses
from turnto.rules.combat.round import Terms
from turnto.rules.combat.systems import system_of
from turnto.rules.conditions import amount, describe, holds
from turnto.rules.context import Context
from turnto.rules.powers import acting
from turnto.state import Fight


def standing(fight: Fight) -> list[int]:
    """The places of the foes who have not fallen."""
    return [place for place, health in enumerate(fight.health) if health]


def terms_now(context: Context, fight: Fight) -> Terms:
    """The terms of the next round."""
    return terms_of(context, fight, fight.round + 1, fight.target, standing(fight), context.health)


def terms_of(context: Context, fight: Fight, round_: int, target: int, upright: Sequence[int], health: int) -> Terms:
    """The terms of a round against the foe at `target`, with the `upright` foes left and the hero at that health."""
    foes, hero, system = fight.encounter.foes, context.hero, system_of(context.rules)
    together = fight.encounter.together and system.holds_foes_off
    held_off = [foes[place] for place in upright if together and place != target]
    terms = Terms(foes[target], held_off, hero.scores[context.rules.skill].current, system.ratio_name)
    then = context.assuming(round=round_, rounds=round_ - 1, kills=len(foes) - len(upright))
    modifiers = [modifier for modifier in fight.encounter.modifiers if _applies(then, modifier, round_, target)]
    for modifier in modifiers:
        _add_modifier(then, terms, modifier)

    immune = {name for modifier in modifiers for name in modifier.immune}
    weapon = hero.wielded
    if weapon and (chart.blocked_by(context, weapon) or any(modifier.unarmed for modifier in modifiers)):
        weapon = None
    power = acting(context, immune, health)
    if power and power.cost:
        terms.price = power.cost
        terms.remarks.append(f"{power.name} costs {power.cost}")
    parts = (*hero_bonuses(context, weapon, power, immune), *terms.parts, ("by hand", fight.bonus))
    terms.parts = [(why, bonus) for why, bonus in parts if bonus]
    terms.skill = terms.base + sum(bonus for _, bonus in terms.parts)
    return terms


def _applies(then: Context, modifier: Modifier, round_: int, target: int) -> bool:
    in_this_round = modifier.rounds is None or within(round_, modifier.rounds)
    against_this_foe = not modifier.foe or target + 1 in modifier.foe
    return in_this_round and against_this_foe and holds(then, modifier.if_)


def _add_modifier(then: Context, terms: Terms, modifier: Modifier) -> None:
    why = _cause(then, modifier)
    terms.parts.append((why, amount(then, modifier.skill)))
    terms.hero_loss_times *= modifier.hero_loss_times
    terms.foe_loss_times *= modifier.foe_loss_times
    terms.hero_loss += modifier.hero_loss
    terms.foe_loss += modifier.foe_loss
    terms.remarks += [f"{why}: {effect}" if why else effect for effect in _effects_on_losses(modifier)]


def _cause(then: Context, modifier: Modifier) -> str:
    """The modifier's own words, or else those of its condition."""
    if modifier.why or not modifier.if_:
        return modifier.why
    if wanted := describe(then, modifier.if_):
        return wanted
    missing = describe(then, modifier.if_.not_) if modifier.if_.not_ else ""
    return f"no {missing}" if missing else ""


def _effects_on_losses(modifier: Modifier) -> Iterator[str]:
    if modifier.hero_loss_times != 1:
        yield f"your loss ×{modifier.hero_loss_times}"
    if modifier.foe_loss_times != 1:
        yield f"its loss ×{modifier.foe_loss_times}"
    if modifier.hero_loss:
        yield f"you lose {modifier.hero_loss} more"
    if modifier.foe_loss:
        yield f"it loses {modifier.foe_loss} more"

"""Throwing a round's dice, and landing its wounds."""

from collections.abc import Iterator
from typing import Literal

from turnto.book.base import within
from turnto.rules import chart
from turnto.rules.combat.round import KILL, Exchange, Opening, Strike, Terms, bites, exchange
from turnto.rules.combat.systems import system_of
from turnto.rules.combat.terms import cover_now, health_at_stake, standing
from turnto.rules.context import Context
from turnto.rules.dice import spelt, throw
from turnto.state import Fight


def strike_first(context: Context, fight: Fight, terms: Terms, opening: Opening) -> None:
    faces = throw(context, opening.dice, f"for your {opening.name}")
    result = Exchange(opening.harm_of(faces), 0)
    if opening.once:
        fight.spent.append(opening.name)
    _note_strikes(context, fight, [Strike(faces, result.foe_loss), Strike([], 0)], result)
    land(context, fight, result)
    context.say("round", f"{opening.name}: {_losses(terms, result)}", spelt(faces))


def trade(context: Context, fight: Fight, terms: Terms, *, evading: bool) -> bool:
    """Throws for the round and lands its wounds. Returns whether that stops the fight."""
    rules, system = context.rules, system_of(context.rules)
    count, whose = system.dice_needed(terms)
    purpose = f"for round {fight.round}"
    faces = throw(context, count, f"{purpose}: {whose}" if whose else purpose)
    blow, thrown, poisoned = system.blow(rules, terms, faces), system.tell(terms, faces), False
    if bites(fight.encounter, terms, blow) and fight.encounter.venom is not None:
        [face] = throw(context, 1, "against the venom")
        poisoned, thrown = within(face, fight.encounter.venom), f"{thrown}, venom {face}"
    result = exchange(fight.encounter, terms, blow, poisoned=poisoned)
    if evading:
        result = result._replace(foe_loss=0)
    fight.last_pick = blow.pick
    opening_harm = fight.last_dealt[fight.target] if terms.opening and not evading else 0
    _note_strikes(context, fight, system.strikes(rules, terms, faces), result)
    fight.last_dealt[fight.target] += opening_harm
    taken = land(context, fight, result)
    context.say("round", *system.report(fight.round, thrown, _losses(terms, result), terms.remarks))
    if terms.wounds_for_life:
        lower_for_life(context, taken)
    if rules.luck:
        fight.luck = list(_wounds_open_to_luck(fight, terms, result))
    return result.stops


def _note_strikes(context: Context, fight: Fight, strikes: list[Strike], result: Exchange) -> None:
    """Keeps who threw what and who hurt whom, before the wounds land. A loss that no blow explains is the target's."""
    hero, fought, *held_off = strikes
    others = (place for place in standing(fight) if place != fight.target)
    by_foe = dict(zip(others, held_off, strict=False)) | {fight.target: fought}
    places = range(len(fight.health))
    fight.last_dice = [hero.faces, *(by_foe[place].faces if place in by_foe else [] for place in places)]
    fight.last_dealt, fight.last_taken = [0 for _ in places], [0 for _ in places]
    fight.last_dealt[fight.target] = fight.health[fight.target] if result.foe_loss >= KILL else result.foe_loss
    unexplained = health_at_stake(context, fight) if result.hero_loss >= KILL else result.hero_loss
    unexplained += fight.double if result.double_loss >= KILL else result.double_loss
    for place, strike in by_foe.items():
        fight.last_taken[place] = unexplained if place == fight.target else min(strike.wound, unexplained)
        unexplained -= fight.last_taken[place]


def _wounds_open_to_luck(fight: Fight, terms: Terms, result: Exchange) -> Iterator[Literal["dealt", "taken"]]:
    """Luck changes a blow, and not a loss that comes every round."""
    if result.foe_loss > terms.foe_loss and fight.health[fight.target]:
        yield "dealt"
    if result.hero_loss > terms.hero_loss:
        yield "taken"


def _losses(terms: Terms, result: Exchange) -> str:
    losses = ((terms.foe.name, result.foe_loss), (terms.fighter, result.hero_loss + result.double_loss))
    told = [f"{who} {'killed outright' if loss >= KILL else f'-{loss}'}" for who, loss in losses if loss]
    return ", ".join(told) or "no one is hurt"


def land(context: Context, fight: Fight, result: Exchange) -> int:
    """Lands the losses, and returns what the hero lost."""
    foe_health = fight.health[fight.target]
    fight.dealt += foe_health if result.foe_loss >= KILL else result.foe_loss
    fight.health[fight.target] = max(0, foe_health - result.foe_loss)
    fight.double, fight.counted_wounds = cover_now(fight).after(result)
    taken = lose_health(context, fight, result.hero_loss)
    fight.wounds += taken
    if fight.points is None:
        context.hero.combat_loss += max(0, taken)
    return taken


def lose_health(context: Context, fight: Fight, loss: int) -> int:
    if fight.points is None:
        return -chart.move_score(context, context.rules.health, -loss)
    taken = min(loss, fight.points)
    fight.points -= taken
    return taken


def lower_for_life(context: Context, loss: int) -> None:
    """Takes from the hero's initial health what he has just lost. With none of it left, armour is no help."""
    if loss:
        score = context.hero.scores[context.rules.health]
        score.initial = max(0, score.initial - loss)
        score.current = min(score.current, chart.ceiling(context, context.rules.health)) if score.initial else 0

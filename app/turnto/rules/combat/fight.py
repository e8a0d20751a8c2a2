"""A fight from its start to its end: rounds, evading, choosing a foe, and luck."""

from collections.abc import Iterator
from functools import partial

from turnto.book.base import MAX_FIGURE
from turnto.book.script import Encounter, Outcome, every_step
from turnto.rules import chart, powers
from turnto.rules.action import Action, Offered, Verb
from turnto.rules.combat import blows
from turnto.rules.combat.round import Exchange, verdict
from turnto.rules.combat.systems import system_of
from turnto.rules.combat.terms import health_at_stake, standing, terms_now
from turnto.rules.conditions import amount, holds, why_not
from turnto.rules.context import Context
from turnto.rules.throws import test_score
from turnto.state import Aftermath, Fight
from turnto.words import counted, listed

# A book can set up a fight in which neither side can be hurt.
_MOST_ROUNDS_AT_ONCE = 500
_OUTCOMES = {"won": "You win", "evaded": "You get away", "stopped": "The fight stops", "lost": "You are beaten"}


def begin(context: Context, encounter: Encounter, *, by_hand: bool = False) -> None:
    game = context.game
    health = [foe.health for foe in encounter.foes]
    if game.aftermath and game.aftermath.section in encounter.continues:
        health = [min(left, full) for left, full in zip(game.aftermath.health, health, strict=False)]
        encounter = encounter.model_copy(update={"foes": encounter.foes[: len(health)]})
    if encounter.foe_health is not None:
        health = [amount(context.assuming(foe_health=left), encounter.foe_health) for left in health]
        health = [max(0, min(left, MAX_FIGURE)) for left in health]
        foes = zip(encounter.foes, health, strict=True)
        grown = tuple(foe.model_copy(update={"health": max(foe.health, left)}) for foe, left in foes)
        encounter = encounter.model_copy(update={"foes": grown, "foe_health": None})
    if not any(health):
        return
    game.fight = fight = Fight(encounter=encounter, health=health, points=encounter.points, by_hand=by_hand)
    fight.target = standing(fight)[0]
    context.say("fight", f"You face {listed(encounter.foes[place].name for place in standing(fight))}")
    if encounter.double:
        fight.double = health_at_stake(context, fight)
        context.say("fight", "Your double fights first, with your present scores")


def offers(context: Context) -> Iterator[Offered]:
    fight, rules = context.fighting, context.rules
    if not fight:
        return
    busy = "Settle that first." if context.visit.aside else None
    yield Offered(Action(Verb.FIGHT), "Fight a round", "prompt", partial(fight_round, context, fight), busy)
    yield Offered(Action(Verb.FIGHT_ALL), "Fight on", "prompt", partial(_fight_on, context, fight), busy)
    if _has_escape(context, fight):
        reason = busy or _cannot_evade_yet(context, fight)
        yield Offered(Action(Verb.EVADE), "Evade", "prompt", partial(_evade, context, fight), reason, costly=True)
    if fight.luck and (luck := rules.luck):
        label = f"Test your {rules.name_of(luck.score)} on the wound {fight.luck[0]}"
        test = partial(_test_luck, context, fight)
        yield Offered(Action(Verb.TEST, luck.score), label, "prompt", test, subject=luck.score)
    if system_of(rules).holds_foes_off and len(standing(fight)) > 1:
        yield from _offers_against_several(context, fight)


def _offers_against_several(context: Context, fight: Fight) -> Iterator[Offered]:
    together = fight.encounter.together
    if together:
        for place in standing(fight):
            action, label = Action(Verb.TARGET, numbers=(place + 1,)), f"Turn on {fight.encounter.foes[place].name}"
            yield Offered(action, label, "prompt", partial(_aim, context, fight, place))
    if fight.by_hand or context.by_hand:
        verb, how = (Verb.APART, "in turn") if together else (Verb.TOGETHER, "together")
        yield Offered(Action(verb), f"Have them come {how}", "option", partial(_regroup, context, fight))


def _has_escape(context: Context, fight: Fight) -> bool:
    encounter = fight.encounter
    return fight.by_hand or context.by_hand or encounter.evade_after is not None or encounter.evade_if is not None


def _cannot_evade_yet(context: Context, fight: Fight) -> str | None:
    encounter = fight.encounter
    if fight.round < (encounter.evade_after or 0):
        return f"After round {encounter.evade_after}."
    if encounter.evade_if and not holds(context, encounter.evade_if):
        return why_not(context, encounter.evade_if)
    return None


def _aim(context: Context, fight: Fight, place: int) -> None:
    if place != fight.target:
        fight.target, fight.luck = place, []
        context.say("info", f"You turn on {fight.encounter.foes[place].name}")


def _regroup(context: Context, fight: Fight) -> None:
    together = not fight.encounter.together
    fight.encounter = fight.encounter.model_copy(update={"together": together})
    context.say("info", f"Your foes come {'together' if together else 'in turn'}")


def _fight_on(context: Context, fight: Fight) -> None:
    """Fights until the fight ends, or there is something new to decide: a way out, a rescue, or whom to fight next."""
    dice = context.game.dice
    for _ in range(_MOST_ROUNDS_AT_ONCE):
        was_held, target = _cannot_evade_yet(context, fight), fight.target
        could_rescue = any(powers.rescues(context))
        fight_round(context, fight)
        if fight.outcome or (was_held and not _cannot_evade_yet(context, fight)):
            return
        if not could_rescue and any(powers.rescues(context)):
            return
        if fight.target != target and terms_now(context, fight).held_off:
            return
        if dice.own and len(dice.queue) < _dice_for_a_round(context, fight):
            return


def _dice_for_a_round(context: Context, fight: Fight) -> int:
    terms = terms_now(context, fight)
    return system_of(context.rules).dice_needed(terms)[0] + (terms.opening.dice if terms.opening else 0)


def fight_round(context: Context, fight: Fight, *, evading: bool = False) -> None:
    rules, terms = context.rules, terms_now(context, fight)
    if terms.ratio != fight.last_ratio:
        context.say("terms", f"{rules.name_of(rules.skill)} {terms}")
    fight.round += 1
    fight.last_ratio, fight.last_skill, fight.last_by_double = terms.ratio, terms.skill, terms.by_double
    if terms.weapon and terms.weapon not in fight.weapons_used:
        fight.weapons_used.append(terms.weapon)
    _mark_fought(context)
    blows.lose_health(context, fight, terms.price)
    if not health_at_stake(context, fight):
        context.say("round", f"Round {fight.round}: you fall before a blow is struck", "; ".join(terms.remarks))
    elif terms.opening and not evading:
        blows.strike_first(context, fight, terms, terms.opening)
    stops = False
    if health_at_stake(context, fight) and fight.health[fight.target]:
        stops = blows.trade(context, fight, terms, evading=evading)
    blows.lower_for_life(context, terms.price_for_life)
    if terms.by_double and not fight.double:
        context.say("fight", "Your double falls, and you take its place")
    _judge(context, fight, stops=stops, evading=evading)


def _mark_fought(context: Context) -> None:
    context.visit.begun = context.visit.fought = True
    context.visit.last_roll = []


def _judge(context: Context, fight: Fight, *, stops: bool = False, evading: bool = False) -> None:
    """After a wound: moves on from a fallen foe, and ends the fight if it is over."""
    foes = standing(fight)
    if not fight.health[fight.target]:
        deed = "Your double brings down" if fight.last_by_double else "You bring down"
        context.say("info", f"{deed} {fight.encounter.foes[fight.target].name}")
        if foes:
            fight.target = foes[0]
    health = health_at_stake(context, fight)
    outcome = verdict(fight.encounter, fight.round, health=health, foe_health=fight.health[fight.target], stops=stops)
    if evading and health and not stops:
        outcome = "evaded"
    if outcome:
        _finish(context, fight, "lost" if outcome == "dead" else outcome)
    if outcome == "dead":
        chart.end(context, "death")


def _finish(context: Context, fight: Fight, outcome: Outcome) -> None:
    game, visit = context.game, context.visit
    fight.outcome, fight.luck = outcome, []
    game.aftermath = Aftermath(section=visit.section, health=list(fight.health))
    foes = listed(foe.name for foe in fight.encounter.foes)
    context.say("outcome", f"{_OUTCOMES[outcome]} after {counted(fight.round, 'round')} against {foes}")
    refereed = not (fight.by_hand or context.by_hand)
    # A defeat is noted even by hand, as it is what lets a hero live with no health.
    if refereed or outcome == "lost":
        visit.outcome = outcome
    if refereed:
        visit.todo = [step for step in visit.todo if {outcome, "any"} & set(step.after)]
    if visit.boost and not any(step.fight for step in every_step(visit.todo)):
        after_effects = context.item(visit.boost).after_fight
        visit.aside += [step.changed(why=step.why or visit.boost) for step in after_effects]


def _evade(context: Context, fight: Fight) -> None:
    rules = context.rules
    if system_of(rules).evading_takes_a_round:
        fight_round(context, fight, evading=True)
        return
    _mark_fought(context)
    blows.land(context, fight, Exchange(0, rules.escape_cost))
    if rules.escape_cost:
        context.say("loss", f"You lose {rules.escape_cost} {rules.name_of(rules.health)}", "escaping")
    _judge(context, fight, evading=True)


def _test_luck(context: Context, fight: Fight) -> None:
    luck = context.rules.luck
    assert luck is not None
    wound = fight.luck.pop(0)
    lucky = test_score(context, luck.score)
    if_lucky, if_unlucky = luck.dealt if wound == "dealt" else luck.taken
    more = (if_lucky if lucky else if_unlucky) - context.rules.wound
    blows.land(context, fight, Exchange(more, 0) if wound == "dealt" else Exchange(0, more))
    if shown := fight.last_dealt if wound == "dealt" else fight.last_taken:
        shown[shown.index(max(shown))] += more
    who = fight.encounter.foes[fight.target].name if wound == "dealt" else "you"
    context.say("round", f"The wound to {who} is {abs(more)} {'worse' if more > 0 else 'lighter'}")
    _judge(context, fight)

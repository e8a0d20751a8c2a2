"""A fight from its start to its end: rounds, evading, choosing a foe, and luck."""

from collections.abc import Iterator
from functools import partial

from turnto.book.base import within
from turnto.book.script import Encounter, Outcome
from turnto.rules import chart, combat
from turnto.rules.action import Action, Offered
from turnto.rules.combat import KILL, Blow, Exchange, Terms
from turnto.rules.conditions import holds, why_not
from turnto.rules.context import Context
from turnto.rules.dice import spelt, throw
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
    if not any(health):
        return
    game.fight = fight = Fight(encounter=encounter, health=health, by_hand=by_hand)
    fight.target = combat.standing(fight)[0]
    context.say("fight", f"You face {listed(encounter.foes[place].name for place in combat.standing(fight))}")


def offers(context: Context) -> Iterator[Offered]:
    fight = context.fighting
    if not fight:
        return
    busy = "Settle that first." if context.game.visit.aside else None
    yield Offered(Action("fight"), "Fight a round", "prompt", partial(fight_round, context, fight), busy)
    yield Offered(Action("fight", "all"), "Fight on", "prompt", partial(_fight_on, context, fight), busy)
    if _has_escape(context, fight):
        yield Offered(
            Action("evade"), "Evade", "prompt", partial(_evade, context, fight), busy or _held(context, fight)
        )
    if fight.luck and (luck := context.rules.luck):
        label = f"Test your {context.rules.name_of(luck.score)} on the wound {fight.luck[0]}"
        yield Offered(
            Action("test", luck.score), label, "prompt", partial(_test_luck, context, fight), subject=luck.score
        )
    foes, together = combat.standing(fight), fight.encounter.together
    if context.rules.combat != "opposed" or len(foes) < 2:
        return
    for place in foes if together else ():
        label = f"Turn on {fight.encounter.foes[place].name}"
        yield Offered(Action("target", str(place + 1)), label, "prompt", partial(_aim, context, fight, place))
    if fight.by_hand or context.by_hand:
        verb, label = ("apart", "Have them come in turn") if together else ("together", "Have them come together")
        yield Offered(Action(verb), label, "option", partial(_regroup, context, fight))


def _has_escape(context: Context, fight: Fight) -> bool:
    encounter = fight.encounter
    return fight.by_hand or context.by_hand or encounter.evade_after is not None or encounter.evade_if is not None


def _held(context: Context, fight: Fight) -> str | None:
    """Why the hero cannot evade yet."""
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
    """Rounds until the fight ends, or there is something new to decide: a way out, or whom to fight next."""
    dice = context.game.dice
    for _ in range(_MOST_ROUNDS_AT_ONCE):
        was_held, target = _held(context, fight), fight.target
        fight_round(context, fight)
        if fight.outcome or (was_held and not _held(context, fight)):
            return
        if fight.target != target and combat.terms_now(context, fight).held_off:
            return
        if dice.own and len(dice.queue) < _dice(context, combat.terms_now(context, fight)):
            return


def _dice(context: Context, found: Terms) -> int:
    return 1 if context.rules.combat == "table" else 4 + 2 * len(found.held_off)


def fight_round(context: Context, fight: Fight, *, evading: bool = False) -> None:
    found = combat.terms_now(context, fight)
    if found.ratio != fight.last_ratio:
        context.say("terms", f"{context.rules.name_of(context.rules.skill)} {found}")
    blow, thrown = _throw_blow(context, fight, found)
    poisoned = False
    if combat.bites(fight.encounter, found, blow) and fight.encounter.venom is not None:
        [face] = throw(context, 1, "against the venom")
        poisoned, thrown = within(face, fight.encounter.venom), f"{thrown}, venom {face}"
    result = combat.exchange(fight.encounter, found, blow, poisoned=poisoned)
    if evading:
        result = result._replace(foe_loss=0)
    fight.round += 1
    fight.last_pick, fight.last_ratio = blow.pick, found.ratio
    _mark_fought(context)
    _wound(context, fight, result)
    if blow.pick is None:
        # Opposed dice take long to tell, so the result goes first.
        context.say("round", f"Round {fight.round}: {_losses(found, result)}", "; ".join([thrown, *found.remarks]))
    else:
        context.say("round", f"Round {fight.round}, {thrown}: {_losses(found, result)}", "; ".join(found.remarks))
    if context.rules.luck:
        # Luck changes a blow, and not a loss that comes every round.
        fight.luck = []
        if result.foe_loss > found.foe_loss and fight.health[fight.target]:
            fight.luck.append("dealt")
        if result.hero_loss > found.hero_loss:
            fight.luck.append("taken")
    _judge(context, fight, stops=result.stops, evading=evading)


def _throw_blow(context: Context, fight: Fight, found: Terms) -> tuple[Blow, str]:
    rules = context.rules
    if rules.combat == "table":
        [pick] = throw(context, 1, f"for round {fight.round + 1}")
        return combat.table_blow(rules, found.ratio, pick), f"picked {pick}"
    order = ", ".join([f"two for {found.foe.name}", "two for you", *(f"two for {foe.name}" for foe in found.held_off)])
    faces = throw(context, _dice(context, found), f"for round {fight.round + 1}: {order}")
    its, mine, *others = (faces[place : place + 2] for place in range(0, len(faces), 2))
    blow, power = combat.duel(rules, found, sum(its), sum(mine)), found.skill + sum(mine)
    told = (
        f"you {spelt(mine)}+{found.skill}={power} against {spelt(its)}+{found.foe.skill}={found.foe.skill + sum(its)}"
    )
    for foe, dice in zip(found.held_off, others, strict=True):
        blow = blow._replace(hero_loss=blow.hero_loss + combat.wound_from(rules, foe, sum(dice), power))
        told += f", {foe.name} {spelt(dice)}+{foe.skill}={foe.skill + sum(dice)}"
    return blow, told


def _losses(found: Terms, result: Exchange) -> str:
    losses = ((found.foe.name, result.foe_loss), ("you", result.hero_loss))
    told = [f"{who} {'killed outright' if loss >= KILL else f'-{loss}'}" for who, loss in losses if loss]
    return ", ".join(told) or "no one is hurt"


def _mark_fought(context: Context) -> None:
    context.game.visit.begun = context.game.visit.fought = True


def _wound(context: Context, fight: Fight, result: Exchange) -> None:
    foe_health = fight.health[fight.target]
    fight.dealt += foe_health if result.foe_loss >= KILL else result.foe_loss
    fight.health[fight.target] = max(0, foe_health - result.foe_loss)
    taken = -chart.move_score(context, context.rules.health, -result.hero_loss)
    fight.wounds += taken
    context.game.hero.combat_loss += max(0, taken)


def _judge(context: Context, fight: Fight, *, stops: bool = False, evading: bool = False) -> None:
    foes = combat.standing(fight)
    if not fight.health[fight.target]:
        context.say("info", f"{fight.encounter.foes[fight.target].name} falls")
        if foes:
            fight.target = foes[0]
    outcome = combat.verdict(
        fight.encounter, fight.round, hero_stands=context.health > 0, foes_stand=bool(foes), stops=stops
    )
    if evading and context.health and not stops:
        outcome = "evaded"
    if outcome:
        _finish(context, fight, "lost" if outcome == "dead" else outcome)
    if outcome == "dead":
        chart.end(context, "death")


def _finish(context: Context, fight: Fight, outcome: Outcome) -> None:
    game, visit = context.game, context.game.visit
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


def _evade(context: Context, fight: Fight) -> None:
    if context.rules.combat == "table":
        fight_round(context, fight, evading=True)
        return
    _mark_fought(context)
    _wound(context, fight, Exchange(0, context.rules.escape_cost))
    if context.rules.escape_cost:
        context.say(
            "loss", f"You lose {context.rules.escape_cost} {context.rules.name_of(context.rules.health)}", "escaping"
        )
    _judge(context, fight, evading=True)


def _test_luck(context: Context, fight: Fight) -> None:
    luck = context.rules.luck
    assert luck is not None
    wound = fight.luck.pop(0)
    lucky = test_score(context, luck.score)
    more = getattr(luck, wound)[not lucky] - context.rules.wound
    _wound(context, fight, Exchange(more, 0) if wound == "dealt" else Exchange(0, more))
    who = fight.encounter.foes[fight.target].name if wound == "dealt" else "you"
    context.say("round", f"The wound to {who} is {abs(more)} {'worse' if more > 0 else 'lighter'}")
    _judge(context, fight)

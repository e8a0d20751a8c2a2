"""A fight from its start to its end: rounds, evading, choosing a foe, and luck."""

from collections.abc import Iterator
from functools import partial

from turnto.book.base import within
from turnto.book.script import Encounter, Outcome
from turnto.rules import chart, combat
from turnto.rules.action import Action, Offered
from turnto.rules.combat import KILL, Blow, Exchange, Terms
from turnto.rules.conditions import holds, why_not
from turnto.rules.dice import spelt, throw
from turnto.rules.play import Play
from turnto.rules.throws import test_score
from turnto.state import Aftermath, Fight
from turnto.words import counted, listed

# A book can set up a fight in which neither side can be hurt.
_MOST_ROUNDS_AT_ONCE = 500
_OUTCOMES = {"won": "You win", "evaded": "You get away", "stopped": "The fight stops", "lost": "You are beaten"}


def begin(play: Play, encounter: Encounter, *, by_hand: bool = False) -> None:
    game = play.game
    health = [foe.health for foe in encounter.foes]
    if game.aftermath and game.aftermath.section in encounter.continues:
        health = [min(left, full) for left, full in zip(game.aftermath.health, health, strict=False)]
        encounter = encounter.model_copy(update={"foes": encounter.foes[: len(health)]})
    if not any(health):
        return
    game.fight = fight = Fight(encounter=encounter, health=health, by_hand=by_hand)
    fight.target = combat.standing(fight)[0]
    play.say("fight", f"You face {listed(encounter.foes[place].name for place in combat.standing(fight))}")


def offers(play: Play) -> Iterator[Offered]:
    fight = play.fighting
    if not fight:
        return
    busy = "Settle that first." if play.game.visit.aside else None
    yield Offered(Action("fight"), "Fight a round", "prompt", partial(fight_round, play, fight), busy)
    yield Offered(Action("fight", "all"), "Fight on", "prompt", partial(_fight_on, play, fight), busy)
    if _has_escape(play, fight):
        yield Offered(Action("evade"), "Evade", "prompt", partial(_evade, play, fight), busy or _held(play, fight))
    if fight.luck and (luck := play.rules.luck):
        label = f"Test your {play.rules.name_of(luck.score)} on the wound {fight.luck[0]}"
        yield Offered(Action("test", luck.score), label, "prompt", partial(_test_luck, play, fight), subject=luck.score)
    foes, together = combat.standing(fight), fight.encounter.together
    if play.rules.combat != "opposed" or len(foes) < 2:
        return
    for place in foes if together else ():
        label = f"Turn on {fight.encounter.foes[place].name}"
        yield Offered(Action("target", str(place + 1)), label, "prompt", partial(_aim, play, fight, place))
    if fight.by_hand or play.by_hand:
        verb, label = ("apart", "Have them come in turn") if together else ("together", "Have them come together")
        yield Offered(Action(verb), label, "option", partial(_regroup, play, fight))


def _has_escape(play: Play, fight: Fight) -> bool:
    encounter = fight.encounter
    return fight.by_hand or play.by_hand or encounter.evade_after is not None or encounter.evade_if is not None


def _held(play: Play, fight: Fight) -> str | None:
    """Why the hero cannot evade yet."""
    encounter = fight.encounter
    if fight.round < (encounter.evade_after or 0):
        return f"After round {encounter.evade_after}."
    if encounter.evade_if and not holds(play, encounter.evade_if):
        return why_not(play, encounter.evade_if)
    return None


def _aim(play: Play, fight: Fight, place: int) -> None:
    if place != fight.target:
        fight.target, fight.luck = place, []
        play.say("info", f"You turn on {fight.encounter.foes[place].name}")


def _regroup(play: Play, fight: Fight) -> None:
    together = not fight.encounter.together
    fight.encounter = fight.encounter.model_copy(update={"together": together})
    play.say("info", f"Your foes come {'together' if together else 'in turn'}")


def _fight_on(play: Play, fight: Fight) -> None:
    """Rounds until the fight ends, or there is something new to decide: a way out, or whom to fight next."""
    dice = play.game.dice
    for _ in range(_MOST_ROUNDS_AT_ONCE):
        was_held, target = _held(play, fight), fight.target
        fight_round(play, fight)
        if fight.outcome or (was_held and not _held(play, fight)):
            return
        if fight.target != target and combat.terms_now(play, fight).held_off:
            return
        if dice.own and len(dice.queue) < _dice(play, combat.terms_now(play, fight)):
            return


def _dice(play: Play, found: Terms) -> int:
    return 1 if play.rules.combat == "table" else 4 + 2 * len(found.held_off)


def fight_round(play: Play, fight: Fight, *, evading: bool = False) -> None:
    found = combat.terms_now(play, fight)
    if found.ratio != fight.last_ratio:
        play.say("terms", f"{play.rules.name_of(play.rules.skill)} {found}")
    blow, thrown = _throw_blow(play, fight, found)
    poisoned = False
    if combat.bites(fight.encounter, found, blow) and fight.encounter.venom is not None:
        [face] = throw(play, 1, "against the venom")
        poisoned, thrown = within(face, fight.encounter.venom), f"{thrown}, venom {face}"
    result = combat.exchange(fight.encounter, found, blow, poisoned=poisoned)
    if evading:
        result = result._replace(foe_loss=0)
    fight.round += 1
    fight.last_pick, fight.last_ratio = blow.pick, found.ratio
    _mark_fought(play)
    _wound(play, fight, result)
    if blow.pick is None:
        # Opposed dice take long to tell, so the result goes first.
        play.say("round", f"Round {fight.round}: {_losses(found, result)}", "; ".join([thrown, *found.remarks]))
    else:
        play.say("round", f"Round {fight.round}, {thrown}: {_losses(found, result)}", "; ".join(found.remarks))
    if play.rules.luck:
        # Luck changes a blow, and not a loss that comes every round.
        fight.luck = []
        if result.foe_loss > found.foe_loss and fight.health[fight.target]:
            fight.luck.append("dealt")
        if result.hero_loss > found.hero_loss:
            fight.luck.append("taken")
    _judge(play, fight, stops=result.stops, evading=evading)


def _throw_blow(play: Play, fight: Fight, found: Terms) -> tuple[Blow, str]:
    rules = play.rules
    if rules.combat == "table":
        [pick] = throw(play, 1, f"for round {fight.round + 1}")
        return combat.table_blow(rules, found.ratio, pick), f"picked {pick}"
    order = ", ".join([f"two for {found.foe.name}", "two for you", *(f"two for {foe.name}" for foe in found.held_off)])
    faces = throw(play, _dice(play, found), f"for round {fight.round + 1}: {order}")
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


def _mark_fought(play: Play) -> None:
    play.game.visit.begun = play.game.visit.fought = True


def _wound(play: Play, fight: Fight, result: Exchange) -> None:
    foe_health = fight.health[fight.target]
    fight.dealt += foe_health if result.foe_loss >= KILL else result.foe_loss
    fight.health[fight.target] = max(0, foe_health - result.foe_loss)
    taken = -chart.move_score(play, play.rules.health, -result.hero_loss)
    fight.wounds += taken
    play.game.hero.combat_loss += max(0, taken)


def _judge(play: Play, fight: Fight, *, stops: bool = False, evading: bool = False) -> None:
    foes = combat.standing(fight)
    if not fight.health[fight.target]:
        play.say("info", f"{fight.encounter.foes[fight.target].name} falls")
        if foes:
            fight.target = foes[0]
    outcome = combat.verdict(
        fight.encounter, fight.round, hero_stands=play.health > 0, foes_stand=bool(foes), stops=stops
    )
    if evading and play.health and not stops:
        outcome = "evaded"
    if outcome:
        _finish(play, fight, "lost" if outcome == "dead" else outcome)
    if outcome == "dead":
        chart.end(play, "death")


def _finish(play: Play, fight: Fight, outcome: Outcome) -> None:
    game, visit = play.game, play.game.visit
    fight.outcome, fight.luck = outcome, []
    game.aftermath = Aftermath(section=visit.section, health=list(fight.health))
    foes = listed(foe.name for foe in fight.encounter.foes)
    play.say("outcome", f"{_OUTCOMES[outcome]} after {counted(fight.round, 'round')} against {foes}")
    refereed = not (fight.by_hand or play.by_hand)
    # A defeat is noted even by hand, as it is what lets a hero live with no health.
    if refereed or outcome == "lost":
        visit.outcome = outcome
    if refereed:
        visit.todo = [step for step in visit.todo if {outcome, "any"} & set(step.after)]


def _evade(play: Play, fight: Fight) -> None:
    if play.rules.combat == "table":
        fight_round(play, fight, evading=True)
        return
    _mark_fought(play)
    _wound(play, fight, Exchange(0, play.rules.escape_cost))
    if play.rules.escape_cost:
        play.say("loss", f"You lose {play.rules.escape_cost} {play.rules.name_of(play.rules.health)}", "escaping")
    _judge(play, fight, evading=True)


def _test_luck(play: Play, fight: Fight) -> None:
    luck = play.rules.luck
    assert luck is not None
    wound = fight.luck.pop(0)
    lucky = test_score(play, luck.score)
    more = getattr(luck, wound)[not lucky] - play.rules.wound
    _wound(play, fight, Exchange(more, 0) if wound == "dealt" else Exchange(0, more))
    who = fight.encounter.foes[fight.target].name if wound == "dealt" else "you"
    play.say("round", f"The wound to {who} is {abs(more)} {'worse' if more > 0 else 'lighter'}")
    _judge(play, fight)

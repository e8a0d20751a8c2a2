"""Whole fights as single moves, with the throws chosen to bring about each way in which one can end."""

from collections.abc import Callable, Iterator
from itertools import product

from turnto.authoring.solve.attempts import Move, attempts
from turnto.rules import Action, Context, Verb
from turnto.rules.combat.round import Exchange, exchange
from turnto.rules.combat.systems import system_of
from turnto.rules.combat.terms import health_at_stake, terms_now

_FIGHT, _EVADE = Action(Verb.FIGHT), Action(Verb.EVADE)
_MOST_ROUNDS = 200
_LONGEST_DELAY = 12
Preference = Callable[[Exchange], tuple[int, int]]


def _hardest(result: Exchange) -> tuple[int, int]:
    return -result.hero_loss, result.foe_loss


def _fastest(result: Exchange) -> tuple[int, int]:
    return result.foe_loss, -result.hero_loss


def _gentlest(result: Exchange) -> tuple[int, int]:
    return -result.foe_loss - 2 * result.hero_loss, -result.foe_loss


def _worst(result: Exchange) -> tuple[int, int]:
    return result.hero_loss, -result.foe_loss


def best_fight(context: Context) -> Move:
    """The fight won with the least harm."""
    return _fought(Move((), context), _hardest)


def other_fights(context: Context) -> Iterator[Move]:
    """The fight fought badly and fought fast, held out to its limit, begun with each throw, drawn out and evaded."""
    yield _fought(Move((), context), _worst)
    yield _fought(Move((), context), _fastest)
    yield from _held_out(context)
    for first in _rounds(Move((), context)):
        yield _fought(first, _hardest)
    delayed = Move((), context)
    for _ in range(_LONGEST_DELAY):
        for evaded in attempts(delayed.after, _EVADE):
            yield Move(delayed.commands + evaded.commands, evaded.after)
        delayed = _round(delayed, _gentlest)
        yield _fought(delayed, _hardest)
        if not _goes_on(delayed.after):
            return


def _held_out(context: Context) -> Iterator[Move]:
    """A fight that stops after some rounds, fought so that the foe lasts them and the hero is hurt least."""
    fight = context.fighting
    assert fight is not None
    rounds, throws = (fight.encounter.stop_after or 0) - fight.round, _throws(context)
    if not 0 < rounds <= _LONGEST_DELAY:
        return
    # For each total dealt, the least that the hero loses for it, and the throws that do it.
    plans: dict[int, tuple[int, tuple[tuple[int, ...], ...]]] = {0: (0, ())}
    for _ in range(rounds):
        longer = [
            (lost + result.hero_loss, dealt + result.foe_loss, (*plan, faces))
            for dealt, (lost, plan) in plans.items()
            for faces, result in throws.items()
        ]
        plans = {dealt: (lost, plan) for lost, dealt, plan in sorted(longer, reverse=True) if dealt < sum(fight.health)}
    if plans:
        move = Move((), context)
        for faces in min(plans.values())[1]:
            move = _round_with(move, faces) if _goes_on(move.after) else move
        yield move


def _goes_on(context: Context) -> bool:
    return bool(context.fighting and not context.game.ending and not context.visit.aside)


def _fought(move: Move, preference: Preference) -> Move:
    """The fight to its end. A fight that follows it in the same section is another move."""
    for _ in range(_MOST_ROUNDS):
        fight = move.after.fighting
        if not (fight and _goes_on(move.after)) or (move.commands and not fight.round):
            break
        move = _round(move, preference)
    return move


def _throws(context: Context) -> dict[tuple[int, ...], Exchange]:
    """Throws for the next round, each with its result: every face of one die, or high and low pairs of several."""
    fight, rules, system = context.fighting, context.rules, system_of(context.rules)
    assert fight is not None
    terms = terms_now(context, fight)
    count, low, high = system.dice_needed(terms)[0], rules.faces[0], rules.faces[-1]
    throws: list[tuple[int, ...]] = [(face,) for face in rules.faces]
    if count > 1:
        throws = [(one, one, other, other, *[low] * (count - 4)) for one, other in product((low, high), repeat=2)]
    return {faces: exchange(fight.encounter, terms, system.blow(rules, terms, list(faces))) for faces in throws}


def _round(move: Move, preference: Preference) -> Move:
    """One round with the preferred throw of those that the hero can live through."""
    context, fight = move.after, move.after.fighting
    assert fight is not None
    throws, health = _throws(context), health_at_stake(context, fight) - terms_now(context, fight).price
    can_lose = not fight.encounter.lethal or fight.points is not None
    bearable = {faces: result for faces, result in throws.items() if can_lose or result.hero_loss < health} or throws
    return _round_with(move, max(bearable, key=lambda faces: preference(bearable[faces])))


def _rounds(move: Move) -> Iterator[Move]:
    return (_round_with(move, faces) for faces in _throws(move.after))


def _round_with(move: Move, faces: tuple[int, ...]) -> Move:
    """Any further die, such as one against venom, is the first that the hero survives."""
    tried = []
    for fought in attempts(move.after, _FIGHT, faces):
        tried.append(fought)
        if not fought.after.game.ending:
            break
    return Move(move.commands + tried[-1].commands, tried[-1].after)

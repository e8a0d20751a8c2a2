"""The moves worth trying from one position: an action with the dice that it needs, or a whole fight."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement, islice, product
from typing import NamedTuple

from turnto.authoring.check.names import conditions_in
from turnto.authoring.solve.facts import Facts
from turnto.errors import DiceNeeded, Refused
from turnto.rules import Action, Context, Offered, Verb, actions, apply, chart, pack
from turnto.rules.combat.round import Exchange, exchange
from turnto.rules.combat.systems import system_of
from turnto.rules.combat.terms import health_at_stake, terms_now

_FIGHT, _EVADE = Action(Verb.FIGHT), Action(Verb.EVADE)
_MOST_ROUNDS = 200
_LONGEST_DELAY = 12
_MOST_DICE = 12
_FEW_NUMBERS = 12
_MOST_OUTCOMES = 24
Preference = Callable[[Exchange], tuple[int, int]]


class Move(NamedTuple):
    commands: tuple[str, ...]
    after: Context


def moves(context: Context, facts: Facts) -> Iterator[Move]:
    """The game must be set to the player's own dice, so that every throw is asked for."""
    offers = [offered for offered in actions(context) if offered.enabled]
    if any(offered.action == _FIGHT for offered in offers):
        yield from _fights(context)
    for offered in offers:
        if _is_worth_trying(context, offered, facts):
            for number in _numbers(context, offered):
                action = offered.action if number is None else offered.action.with_number(number)
                yield from islice(attempts(context, action), _MOST_OUTCOMES)


def attempts(context: Context, action: Action, faces: tuple[int, ...] = ()) -> Iterator[Move]:
    """The action, once for each total that its dice can show, highest first."""
    after = context.copy()
    after.game.dice.queue = list(faces)
    try:
        apply(after, action)
    except DiceNeeded as needed:
        throws = combinations_with_replacement(reversed(context.rules.faces), needed.count)
        by_total = list({sum(throw): throw for throw in throws}.values())
        # A run of throws would multiply out, so after the first only the extremes are tried.
        for more in (by_total[0], by_total[-1]) if faces else by_total:
            if len(faces) < _MOST_DICE:
                yield from attempts(context, action, (*faces, *more))
    except Refused:
        return
    else:
        yield Move((str(Action(Verb.DICE, numbers=faces)), str(action)) if faces else (str(action),), after)


def _is_worth_trying(context: Context, offered: Offered, facts: Facts) -> bool:
    verb, name, item = offered.action.verb, offered.subject, context.item(offered.subject)
    if verb in (Verb.FIGHT, Verb.FIGHT_ALL, Verb.EVADE, Verb.TARGET, Verb.POWER, Verb.END):
        return False
    if verb in (Verb.TAKE, Verb.BUY, Verb.SWAP):
        is_money = verb is Verb.TAKE and name in ("gold", *context.rules.coins)
        is_wanted = facts.is_asked_for(context, name) and len(context.carried(name)) < 3
        helps = item.food or item.use or item.skill or item.health or item.holds or item.kind == "pack"
        return is_money or is_wanted or (verb is Verb.TAKE and bool(helps or (item.wieldable and not context.weapon)))
    if offered.place != "item":
        return verb is not Verb.SELL or "gold" in facts.reads or not facts.is_asked_for(context, name)
    if verb in (Verb.USE, Verb.EAT):
        is_hurt = context.health * 2 < chart.ceiling(context, context.rules.health)
        cures = any(context.item(held).cured_by for held in context.hero.items)
        return is_hurt or cures or (item.boost > 0 and facts.is_asked_for(context, name))
    return verb in (Verb.DROP, Verb.WIELD) and _is_asked_here(context, offered)


def _is_asked_here(context: Context, offered: Offered) -> bool:
    """Whether this section, or one that it leads to, asks about the item, or about how many there are."""
    sections = (context.book.sections.get(number) for number in context.section.links)
    for test in (test for section in (context.section, *sections) if section for test in conditions_in(section)):
        counted = ["food" if name == "meals" else name for _, name, _ in test.comparisons]
        for group in (*test.has, *test.lacks, *test.wielding, *counted):
            if pack.members(context, group, [offered.subject]):
                return True
    return False


def _numbers(context: Context, offered: Offered) -> list[int | None]:
    if not offered.input:
        return [None]
    low, high = offered.input
    answers = [choice.to for choice in context.section.choices if choice.answer and offered.action.verb is Verb.ANSWER]
    others = (
        range(low, high + 1)
        if high - low < _FEW_NUMBERS and offered.action.verb is not Verb.BET
        else (high, (low + high) // 2, low)
    )
    return list(dict.fromkeys([*answers, *others]))


def _hardest(result: Exchange) -> tuple[int, int]:
    return -result.hero_loss, result.foe_loss


def _gentlest(result: Exchange) -> tuple[int, int]:
    return -result.foe_loss - 2 * result.hero_loss, -result.foe_loss


def _worst(result: Exchange) -> tuple[int, int]:
    return result.hero_loss, -result.foe_loss


def _fights(context: Context) -> Iterator[Move]:
    """The fight won as fast as can be. Where it has several ways out, also drawn out, evaded and fought badly."""
    yield _fought(Move((), context), _hardest)
    if len(context.section.choices) < 2 and not context.visit.todo:
        return
    yield _fought(Move((), context), _worst)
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

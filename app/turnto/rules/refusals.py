"""Why an action that is not on offer cannot be done, and what the player may have meant instead."""

from collections.abc import Callable

from turnto.rules import inventory, pack, purse
from turnto.rules.action import Action, Verb
from turnto.rules.combat.systems import system_of
from turnto.rules.combat.terms import standing
from turnto.rules.context import Context
from turnto.rules.naming import coin_named, item_named
from turnto.rules.prompts import waiting_for
from turnto.words import fold, listed

_NOT_NOW = {
    Verb.TURN: "No choice here leads to {0}.",
    Verb.ROLL: "Nothing asks for a roll now.",
    Verb.FIGHT: "There is no fight.",
    Verb.FIGHT_ALL: "There is no fight.",
    Verb.EVADE: "There is no fight that you may evade.",
    Verb.TARGET: "There is no fight.",
    Verb.TOGETHER: "There is no fight.",
    Verb.APART: "There is no fight.",
    Verb.TAKE: "There is no ‘{0}’ to take.",
    Verb.DROP: "You have no ‘{0}’ that you can drop.",
    Verb.USE: "You have no ‘{0}’ that you can use.",
    Verb.WIELD: "You have no weapon called ‘{0}’.",
    Verb.BUY: "No ‘{0}’ is for sale here.",
    Verb.SELL: "No one here will buy a ‘{0}’ from you.",
    Verb.EAT: "You have nothing to eat.",
    Verb.STARVE: "No Meal is called for now.",
    Verb.ANSWER: "There is nothing to answer.",
    Verb.BET: "Nothing asks for a sum now.",
    Verb.CHOOSE: "There is no option {0} here.",
    Verb.TEST: "You cannot test a score now.",
    Verb.PICK: "There is no ‘{0}’ to pick now.",
    Verb.UNPICK: "You have not picked ‘{0}’.",
    Verb.STORE: "You cannot leave ‘{0}’ in safekeeping now.",
    Verb.RECLAIM: "You cannot take ‘{0}’ from safekeeping now.",
    Verb.START: "The game has already begun.",
    Verb.RANDOM: "The game has already begun.",
}
_BY_HAND = {
    Verb.TURN: "`goto {0}` goes there all the same.",
    **dict.fromkeys(
        (Verb.FIGHT, Verb.FIGHT_ALL, Verb.TARGET, Verb.TOGETHER, Verb.APART), "`enemy {scores} NAME` adds a foe."
    ),
    Verb.TAKE: "`add {0}` puts it on your chart.",
    Verb.PICK: "`add {0}` puts it on your chart.",
    Verb.BUY: "Pay with `change gold -N`, and then `add {0}`.",
    Verb.SELL: "Say `remove {0}`, and then `change gold +N`.",
    Verb.EAT: "`change meals +N` adds those that you are given.",
    Verb.STARVE: "`meal N` says that one is due, and that going without costs N.",
    Verb.ANSWER: "If the answer is a section, `goto N` goes there.",
    Verb.BET: "`change gold -N` pays one.",
}
"""What does the job where no referee knows what the section holds."""


def why_not_now(context: Context, action: Action) -> str:
    if cause := _CAUSES.get(action.verb, lambda *_: None)(context, action):
        return cause
    rules, about = context.rules, action.number if action.verb in (Verb.TURN, Verb.CHOOSE) else action.name
    told = _NOT_NOW[action.verb]
    is_lost = action.verb is Verb.TURN and about not in context.book.sections
    if context.by_hand and action.verb in _BY_HAND and not is_lost and context.game.status != "won":
        told += f" {_BY_HAND[action.verb]}"
    scores = " ".join(rules.name_of(score).upper().replace(" ", "_") for score in (rules.skill, rules.health))
    return told.format(about, scores=scores)


def _carried(context: Context, wanted: str) -> str | None:
    return item_named(context, wanted, context.hero.items)


def _fight(context: Context, action: Action) -> str | None:
    if not context.fighting or (action.verb is Verb.EVADE and not action.name):
        return None
    return "Say `fight` for a round, `fight all` for the rest, `target N` for another foe, or `evade`."


def _several_foes(context: Context, action: Action) -> str | None:
    fight, verb = context.fighting, action.verb
    if not system_of(context.rules).holds_foes_off:
        return f"Under the {context.rules.title} rules, foes always come in turn."
    if not fight:
        return None
    may_regroup = fight.by_hand or context.by_hand
    if len(standing(fight)) == 1:
        more = " Add another with `enemy`: foes added by hand come together." if fight.by_hand else ""
        return f"You face only {fight.encounter.foes[fight.target].name}.{more}"
    if verb is Verb.TARGET and fight.encounter.together:
        foes = (f"`target {place + 1}` for {fight.encounter.foes[place].name}" for place in standing(fight))
        return f"Say {listed(foes, 'or')}."
    if not may_regroup:
        return f"The book has these foes come {'together' if fight.encounter.together else 'in turn'}."
    if action.name:
        return f"Say just `{verb}`."
    if fight.encounter.together:
        return "Your foes already come together. `apart` has them come in turn."
    return f"Your foes {'' if verb is Verb.TARGET else 'already '}come in turn. `together` has them come at once."


def _roll(context: Context, action: Action) -> str | None:
    if context.waiting and not context.waiting.roll and not context.waiting.test:
        return waiting_for(context)
    if not (action.numbers and (context.by_hand or context.waiting)):
        return None
    if context.waiting or system_of(context.rules).usual_dice == 1:
        return "Say just `roll`. To give the face of your own die, say `dice N` first."
    return "`roll` throws two dice, and `roll 1` one. To give the faces of your own, say `dice N N` first."


def _test(context: Context, action: Action) -> str | None:
    return f"The {context.rules.title} rules test no score. `roll` picks a number."


def _take(context: Context, action: Action) -> str | None:
    coins = (coin_named(context, word) for word in (action.name, action.name.strip("0123456789 ")))
    if coin := next(filter(None, coins), None):
        if purse.lying(context, coin):
            return f"Say `take {coin}`, which takes all that fits."
        if context.by_hand:
            return f"No {purse.name_of(context, coin)} can be taken here. `change {coin} +N` adds to your purse."
    return None


def _drop(context: Context, action: Action) -> str | None:
    if name := _carried(context, action.name):
        if action.numbers:
            return f"Things are dropped one at a time: `drop {name}`."
        return f"{name} cannot be dropped. `remove {name}` strikes it off by hand."
    return None


def _use(context: Context, action: Action) -> str | None:
    name = _carried(context, action.name)
    if not name or context.game.status != "playing":
        return name and "Things can be used only while the story is under way."
    if context.by_hand:
        return f"{name} has no effect yet. `effect {name}: …` gives it one, and `remove {name}` strikes it off."
    return f"{name} is not a thing to use up. Where it helps, the section will offer it."


def _wield(context: Context, action: Action) -> str | None:
    name = _carried(context, action.name)
    if name and context.item(name).missile:
        return f"{name} is no weapon for close combat."
    if name and context.rules.unarmed == 0 and context.by_hand:
        return f"These rules need no weapon in hand. If {name} helps in a fight, `bonus N` adds to it."
    return name and f"{name} is not on your chart as a weapon."


def _swap(context: Context, action: Action) -> str:
    new, old = action.name, action.other
    at_hand = [*(name for pile in context.visit.piles for name in pile.items), *pack.on_sale(context)]
    offers = {one.subject: one for one in inventory.loot(context, with_swaps=False) if one.subject in at_hand}
    wanted = item_named(context, new, list(offers))
    if not wanted:
        if old and _carried(context, new) and item_named(context, old, list(offers)):
            return f"What you take comes first: `swap {old} for {new}`."
        told = f"There is no ‘{new}’ here to take, and `swap` only makes room for what lies here."
        if not (context.by_hand and old):
            return told
        # "Swap this for that" may be meant either way round, and the chart tells which.
        given, got = (new, old) if _carried(context, new) and not _carried(context, old) else (old, new)
        if not (held := _carried(context, given)):
            return f"You have neither ‘{new}’ nor ‘{old}’. To trade by hand, `remove` one thing and `add` the other."
        return f"No ‘{got}’ lies here to swap. To trade by hand, say `remove {held}` and `add {got}`."
    offer, leaving = offers[wanted], _carried(context, old) if old else None
    if old and not leaving:
        return f"You have no ‘{old}’ to leave."
    if offer.enabled:
        return f"You have room for {wanted}, so say `{offer.command}`."
    if offer.reason and offer.reason != pack.no_room(context, wanted):
        return offer.reason
    if not leaving:
        return f"Say what to leave: `swap {wanted} for OLD`."
    if context.item(leaving).bound:
        return f"You cannot part with {leaving}."
    if fold(leaving) == fold(wanted):
        return "That would change nothing."
    return f"Leaving {leaving} makes no room for {wanted}. {offer.reason}"


_CAUSES: dict[Verb, Callable[[Context, Action], str | None]] = {
    **dict.fromkeys((Verb.FIGHT, Verb.FIGHT_ALL, Verb.EVADE), _fight),
    **dict.fromkeys((Verb.TARGET, Verb.TOGETHER, Verb.APART), _several_foes),
    Verb.ROLL: _roll,
    Verb.TEST: _test,
    Verb.TAKE: _take,
    Verb.DROP: _drop,
    Verb.USE: _use,
    Verb.WIELD: _wield,
    Verb.SWAP: _swap,
}

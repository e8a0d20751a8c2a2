"""The moves worth trying from one position: first the likely ones, and the others only if those lead nowhere."""

from collections.abc import Iterable, Iterator
from itertools import islice

from turnto.authoring.solve.attempts import Move, attempts
from turnto.authoring.solve.facts import Facts
from turnto.authoring.solve.fights import best_fight, other_fights
from turnto.rules import Context, Offered, Verb, actions, chart, purse

_FEW_NUMBERS = 12
_MOST_OUTCOMES = 24
_NEVER_ALONE = (Verb.FIGHT, Verb.FIGHT_ALL, Verb.EVADE, Verb.TARGET, Verb.TOGETHER, Verb.APART, Verb.END)


def likely_moves(context: Context, facts: Facts) -> Iterator[Move]:
    """A plain gain, such as money to pick up, is the only likely move while it is there."""
    offers = _open_offers(context)
    if gain := next((offered for offered in offers if _is_a_plain_gain(context, offered)), None):
        yield from _tried(context, [gain])
        return
    if _can_fight(context):
        yield best_fight(context)
    yield from _tried(context, (offered for offered in offers if _is_likely(context, offered, facts)))


def other_moves(context: Context, facts: Facts) -> Iterator[Move]:
    offers = _open_offers(context)
    if any(_is_a_plain_gain(context, offered) for offered in offers):
        if _can_fight(context):
            yield best_fight(context)
        yield from _tried(context, (offered for offered in offers if _is_likely(context, offered, facts)))
    if _can_fight(context) and _can_end_otherwise(context):
        yield from other_fights(context)
    rest = (offered for offered in offers if not _is_likely(context, offered, facts))
    yield from _tried(context, (offered for offered in rest if _could_matter(context, offered, facts)))


def _open_offers(context: Context) -> list[Offered]:
    return [offered for offered in actions(context) if offered.enabled and offered.action.verb not in _NEVER_ALONE]


def _can_fight(context: Context) -> bool:
    return any(one.action.verb is Verb.FIGHT and one.enabled for one in actions(context, with_kit=False))


def _can_end_otherwise(context: Context) -> bool:
    """Whether anything in the section hangs on how its fight goes."""
    choices = context.section.choices
    return bool(context.visit.todo) or len(choices) > 1 or any(one.if_ or one.after != ("won",) for one in choices)


def _tried(context: Context, offers: Iterable[Offered]) -> Iterator[Move]:
    for offered in offers:
        for number in _numbers(context, offered):
            action = offered.action if number is None else offered.action.with_number(number)
            yield from islice(attempts(context, action), _MOST_OUTCOMES)


def _is_a_plain_gain(context: Context, offered: Offered) -> bool:
    """Money, arms, armour or a cure that costs nothing, or a cure taken when badly hurt."""
    name, item, health = offered.subject, context.item(offered.subject), context.rules.health
    heals = any(isinstance(by := (step.change or {}).get(health), int) and by > 0 for step in item.use)
    if offered.action.verb is Verb.USE:
        return heals and context.health * 2 < chart.ceiling(context, health)
    if offered.action.verb is Verb.WIELD:
        held = context.item(context.weapon or "")
        return item.wieldable and not item.drains and (held.drains or item.skill > held.skill)
    if offered.action.verb is not Verb.TAKE or offered.warning:
        return False
    if any(name in pile.items for pile in context.visit.piles if pile.used or pile.picks):
        return False
    is_armour = (item.skill > 0 or item.health > 0) and not context.carried(name)
    is_first_weapon = item.wieldable and not context.weapon
    return name in purse.kinds(context) or heals or is_armour or is_first_weapon or item.kind == "pack"


def _is_likely(context: Context, offered: Offered, facts: Facts) -> bool:
    """Whatever the section itself offers, but of things only those that the book asks for."""
    verb, name = offered.action.verb, offered.subject
    if verb in (Verb.TAKE, Verb.BUY, Verb.SWAP):
        return facts.is_asked_for(context, name) and len(context.carried(name)) < facts.most_asked_for
    return offered.place != "item" and verb not in (Verb.SELL, Verb.POWER)


def _could_matter(context: Context, offered: Offered, facts: Facts) -> bool:
    verb, item = offered.action.verb, context.item(offered.subject)
    if verb in (Verb.TAKE, Verb.BUY):
        helps = item.food or item.use or item.skill or item.holds or item.kind in ("pack", "ammunition")
        return bool(helps or (item.wieldable and not context.weapon)) or facts.is_asked_for_here(
            context, offered.subject
        )
    if verb in (Verb.USE, Verb.EAT):
        is_hurt = context.health < chart.ceiling(context, context.rules.health)
        cures = any(context.item(held).cured_by for held in context.hero.items)
        return is_hurt or cures or item.boost > 0 or any(not step.change for step in item.use)
    if context.fighting and verb in (Verb.POWER, Verb.WIELD):
        return True
    return verb is Verb.SELL or (verb in (Verb.DROP, Verb.WIELD) and facts.is_asked_for_here(context, offered.subject))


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

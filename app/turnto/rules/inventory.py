"""What the player may do with items: take, use, eat, wield and drop."""

from collections.abc import Iterator
from functools import partial

from turnto.book.script import GiveUp, Step, every_step
from turnto.rules import chart, doses, meals, pack, purse, steps, trade
from turnto.rules.action import GOLD, NOTHING, Action, Offered, Verb
from turnto.rules.conditions import holds, why_not
from turnto.rules.context import Context
from turnto.rules.naming import short_name
from turnto.rules.swaps import swaps
from turnto.state import Pile
from turnto.words import counted, listed

_IN_A_FIGHT = "Not in the middle of a fight."


def _why_too_busy(context: Context) -> str | None:
    step = context.waiting
    return _IN_A_FIGHT if context.in_melee else "Choose what to lose first." if step and step.give_up else None


def loot(context: Context, *, with_swaps: bool = True) -> Iterator[Offered]:
    """What can be taken, bought or sold in this section."""
    visit = context.visit
    if not (visit.piles or visit.gold or visit.coins or visit.shop):
        return
    busy = _why_too_busy(context)
    lying = [name for pile in visit.piles for name in pile.items]
    for pile in visit.piles:
        for name in dict.fromkeys(pile.items) if pile.picks != 0 else ():
            full = None if pile.in_exchange_for else pack.no_room(context, name)
            count = pile.items.count(name)
            label = f"Take {name} (×{count} here)" if count > 1 else f"Take {name}"
            if pile.in_exchange_for:
                label += " in exchange"
            elif pile.picks:
                label += f" ({pile.picks} to pick)"
            reason = busy or full or _nothing_to_exchange(context, pile)
            take, action = partial(_take, context, pile, name), Action(Verb.TAKE, short_name(name, lying))
            yield Offered(action, label, "loot", take, reason, name, warning=_price_in_kind(context, pile))
            if with_swaps and full and not busy:
                yield from swaps(context, name, "take", take)
    for coin in purse.kinds(context):
        if count := purse.lying(context, coin):
            full = None if purse.room_for(context, coin) else "Your purse is full."
            label, take = f"Take {purse.money(context, count, coin)}", partial(_take_coins, context, coin)
            yield Offered(Action(Verb.TAKE, coin), label, "loot", take, busy or full, coin)
    if visit.shop:
        yield from trade.offers(context, visit.shop, busy, with_swaps=with_swaps)


def _left_in_exchange(context: Context, pile: Pile) -> Iterator[tuple[Pile, str]]:
    for other in context.visit.piles:
        if other.used and pile.in_exchange_for:
            yield from ((other, name) for name in pack.members(context, pile.in_exchange_for, other.items))


def _price_in_kind(context: Context, pile: Pile) -> str:
    if not pile.in_exchange_for:
        return ""
    left = [name for _, name in _left_in_exchange(context, pile)][:1]
    return f"You must leave {listed(dict.fromkeys(left or pack.members(context, pile.in_exchange_for)), 'or')} for it."


def _nothing_to_exchange(context: Context, pile: Pile) -> str | None:
    group = pile.in_exchange_for
    if group and context.game.status != "playing":
        return "There is no one to make the exchange now."
    if group and not pack.members(context, group) and not any(_left_in_exchange(context, pile)):
        return f"You have no {group.replace('_', ' ')} to leave for it."
    return None


def _lift(context: Context, pile: Pile, name: str) -> None:
    pile.items.remove(name)
    if pile.picks:
        pile.picks -= 1
    if pile.loot:
        pack.remember_loot(context, [name])


def _take(context: Context, pile: Pile, name: str) -> None:
    _lift(context, pile, name)
    if left := next(_left_in_exchange(context, pile), None):
        left[0].items.remove(left[1])
    elif pile.in_exchange_for:
        give_up = GiveUp.model_validate({"from": pile.in_exchange_for})
        steps.run_aside(context, [Step(give_up=give_up), Step(give=(name,))], "the exchange")
        return
    # Arrows and their like are taken by the handful.
    count = 1
    if context.item(name).kind == "ammunition" and pile.picks is None:
        count = min(1 + pile.items.count(name), pack.capacity_for(context, name) - context.hero.items.count(name))
    for _ in range(count - 1):
        _lift(context, pile, name)
    pack.receive(context, [name] * max(1, count), "", used=pile.used)


def _take_coins(context: Context, coin: str) -> None:
    taken = min(purse.lying(context, coin), purse.room_for(context, coin))
    purse.leave_lying(context, coin, -taken)
    purse.change(context, taken, "picked up", coin)
    if coin == GOLD:
        pack.remember_loot(context, [GOLD] * context.visit.gold_offers)
        context.visit.gold_offers = 0


def kit(context: Context) -> Iterator[Offered]:
    """What can be done with the things carried."""
    hero, step = context.hero, context.waiting
    alive = context.game.status == "playing"
    forfeits = steps.forfeits(context, step) if step and step.give_up else []
    if alive and (meal := _eating(context)):
        yield meal
    busy = _why_too_busy(context)
    for name in dict.fromkeys(hero.items):
        item, said = context.item(name), short_name(name, hero.items)
        if alive and (item.use or item.doses or item.is_for_a_fight or item.food):
            reason = busy or _cannot_use(context, name)
            run = partial(_consume, context, name)
            yield Offered(
                Action(Verb.USE, said), f"Use {name}", "item", run, reason, name, warning=_waste(context, name)
            )
        if item.wieldable:
            yield Offered(
                Action(Verb.WIELD, said), f"Wield {name}", "item", partial(pack.wield, context, name), None, name
            )
        if item.kind not in ("state", "pack") and not item.bound and name not in forfeits:
            reason = None if item.wieldable and not forfeits else busy
            yield Offered(
                Action(Verb.DROP, said),
                f"Drop {name}",
                "item",
                partial(pack.set_down, context, name),
                reason,
                name,
            )


def hands_and_purse(context: Context) -> Iterator[Offered]:
    """Fighting with bare hands, and leaving money behind."""
    hero, visit = context.hero, context.visit
    if hero.wielded:
        sheathe = partial(pack.wield, context, None)
        yield Offered(Action(Verb.WIELD, NOTHING), "Fight bare-handed", "item", sheathe, subject=NOTHING, costly=True)
    # Otherwise money could be set down for a moment, to save it from a loss that is still to come.
    unsettled = "Not until this is settled." if visit.todo or visit.aside or context.fighting else None
    for coin in purse.kinds(context):
        if count := purse.held(context, coin):
            label, leave = f"Leave some {purse.name_of(context, coin)}", partial(_leave_coins, context, coin)
            yield Offered(Action(Verb.DROP, coin), label, "item", leave, unsettled, coin, (1, count), costly=True)


def _leave_coins(context: Context, coin: str, count: int) -> None:
    purse.change(context, -count, "left here", coin)
    purse.leave_lying(context, coin, count)


def due_meal(context: Context) -> list[Offered]:
    """The one thing in the kit that a section can be waiting for."""
    return [meal] if meals.is_due(context) and (meal := _eating(context)) else []


def _eating(context: Context) -> Offered | None:
    due = meals.is_due(context)
    foods = meals.larder(context) or (list(meals.lying_food(context)) if due else [])
    if not foods:
        return None
    name = foods[0]
    reason = _why_too_busy(context) or _cannot_use(context, name)
    run = partial(_consume, context, name)
    return Offered(
        Action(Verb.EAT), f"Eat {name}", "prompt" if due else "item", run, reason, name, warning=_waste(context, name)
    )


def _fight_ahead(context: Context) -> bool:
    return bool(context.fighting) or any(step.fight for step in every_step(context.visit.todo))


def _cannot_use(context: Context, name: str) -> str | None:
    item, fight = context.item(name), context.fighting
    if not context.health:
        return "Not while you lie senseless."
    if blocker := chart.blocked_by(context, name):
        return f"Not now ({blocker})."
    if item.food and meals.is_due(context):
        return None
    if item.use_if and not holds(context, item.use_if):
        return why_not(context, item.use_if)
    if item.is_for_a_fight:
        if not fight:
            return "Drink it just before a fight."
        if not fight.encounter.potions:
            return "There is no time to drink."
        return "One dose is all that works." if context.visit.boost else None
    if not (item.use or not item.food or context.rules.meal_restores or context.by_hand):
        return "No Meal is called for now."
    if item.until_first_round and not context.in_melee:
        return None
    return "Not until the fight is over." if _fight_ahead(context) and (fight or not context.by_hand) else None


def _cured_by(context: Context, name: str) -> list[str]:
    return [
        held for held in context.hero.items if any(context.is_a(name, cure) for cure in context.item(held).cured_by)
    ]


def _waste(context: Context, name: str) -> str:
    """A warning, if the item would only restore scores that are full."""
    item, scores = context.item(name), context.hero.scores
    if item.is_for_a_fight or (item.food and meals.is_due(context)):
        return ""
    touched = [score for step in item.use for score in step.change or step.restore or [step.verb]]
    if any(isinstance(by, int) and by < 0 for step in item.use for by in (step.change or {}).values()):
        return ""
    if item.food and context.rules.meal_restores:
        touched.append(context.rules.health)
    if touched and all(score in scores and scores[score].current >= chart.limit(context, score) for score in touched):
        return "" if _cured_by(context, name) else f"Your {context.rules.name_of(touched[0])} is already full."
    return ""


def _consume(context: Context, name: str) -> None:
    item, visit = context.item(name), context.visit
    if item.food and meals.is_due(context):
        steps.settle(context)
    left = max(0, item.doses - 1)
    if name not in context.hero.items:
        pile = meals.lying_food(context)[name]
        _lift(context, pile, name)
        if left:
            pack.receive(context, [doses.define(context, name, left)], "", used=pile.used)
    elif left:
        doses.refill(context, name, left)
    else:
        pack.remove(context, name)
    rest = f"{counted(left, 'dose')} left" if left else "the last dose" if item.doses else ""
    shown = doses.without_doses(name) if item.doses else name
    context.say("info", f"You {'eat' if item.food else 'use'} {shown}", rest)
    if item.food and context.rules.meal_restores:
        chart.change_score(context, context.rules.health, context.rules.meal_restores, shown)
    if item.is_for_a_fight:
        visit.boost = name
    pack.forfeit(context, _cured_by(context, name), name)
    steps.run_aside(context, item.use, shown)

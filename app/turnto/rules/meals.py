"""When a Meal that the book calls for is the player's decision, and what happens when it is not."""

from turnto.book.script import Meal
from turnto.rules import chart, pack, purse
from turnto.rules.context import Context
from turnto.state import Pile


def forager(context: Context, meal: Meal) -> str | None:
    """The discipline that spares this Meal."""
    feeding = (name for name, rule in context.disciplines.items() if rule.feeds and name not in meal.not_by)
    return next(feeding, None) if meal.hunting else None


def is_due(context: Context) -> bool:
    """Whether the section is waiting for a Meal."""
    step = context.waiting
    return bool(step and step.meal)


def larder(context: Context) -> list[str]:
    """The food carried, plain Meals first."""
    return sorted(pack.members(context, "food"), key=lambda name: (bool(context.item(name).use), name != "Meal"))


def lying_food(context: Context) -> dict[str, Pile]:
    """The food that may be eaten where it lies, each with its pile. What would use up a pick comes last."""
    piles = [pile for pile in context.visit.piles if pile.picks != 0 and not pile.in_exchange_for]
    found: dict[str, Pile] = {}
    for pile in sorted(piles, key=lambda pile: pile.picks is not None):
        found |= {name: pile for name in pile.items if context.item(name).food and name not in found}
    return found


def needs_decision(context: Context, meal: Meal) -> bool:
    if forager(context, meal):
        return False
    shop = context.visit.shop
    gold = purse.can_spend(context, shop.coin, shop.accepts) if shop else 0
    on_sale = any(context.item(name).food and price <= gold for name, price in pack.on_sale(context).items())
    return bool(larder(context) or lying_food(context) or on_sale)


def hunger(context: Context, meal: Meal) -> int:
    return context.rules.hunger if meal.hunger is None else meal.hunger


def go_without(context: Context, meal: Meal) -> None:
    if discipline := forager(context, meal):
        context.say("info", "You need no Meal", discipline)
    else:
        go_hungry(context, meal)


def go_hungry(context: Context, meal: Meal) -> None:
    if loss := hunger(context, meal):
        chart.change_score(context, context.rules.health, -loss, "hunger")
    else:
        context.say("info", "You go without a Meal")

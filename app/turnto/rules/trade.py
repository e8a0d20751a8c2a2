"""Buying and selling in a section's shop."""

from collections.abc import Iterator
from functools import partial

from turnto.book.script import Shop
from turnto.rules import meals, pack, purse
from turnto.rules.action import GOLD, Action, Offered, Verb
from turnto.rules.context import Context
from turnto.rules.naming import short_name
from turnto.rules.swaps import swaps


def offers(context: Context, shop: Shop, busy: str | None, *, with_swaps: bool) -> Iterator[Offered]:
    for name, price in pack.on_sale(context).items():
        lot = [name] * shop.sells_in.get(name, 1)
        reason = busy or purse.why_too_poor(context, price, shop.coin, shop.accepts)
        # Food for a Meal that is due needs no room.
        full = None if context.item(name).food and meals.is_due(context) else pack.no_room(context, name)
        action, buy = Action(Verb.BUY, short_name(name, list(shop.sells))), partial(_buy, context, shop, lot, price)
        yield Offered(action, f"Buy {_priced(context, shop, lot, price)}", "loot", buy, reason or full, name)
        if with_swaps and full and not reason:
            yield from swaps(context, name, "buy", buy)
    for name, price in _wanted(context, shop).items():
        lot = [name] * shop.buys_in.get(name, 1)
        too_few = f"They are bought {len(lot)} at a time." if context.hero.items.count(name) < len(lot) else None
        action, sell = (
            Action(Verb.SELL, short_name(name, context.hero.items)),
            partial(_sell, context, shop, lot, price),
        )
        label = f"Sell {_priced(context, shop, lot, price)}"
        yield Offered(action, label, "loot", sell, busy or too_few, name)


def _priced(context: Context, shop: Shop, lot: list[str], price: int) -> str:
    return f"{pack.tally(lot)} for {price if shop.coin == GOLD else purse.money(context, price, shop.coin)}"


def _wanted(context: Context, shop: Shop) -> dict[str, int]:
    """The hero's items that the shop will buy, with their prices."""
    wanted: dict[str, int] = {}
    for group, price in shop.buys.items():
        names = sorted(pack.members(context, group), key=group.__ne__)
        for name in pack.without(context, pack.parted_with_freely(context, names), shop.refuses):
            wanted.setdefault(name, price)
    return wanted


def _buy(context: Context, shop: Shop, lot: list[str], price: int) -> None:
    if shop.stock:
        context.visit.bought.append(lot[0])
    purse.pay(context, price, shop.coin, shop.accepts, lot[0])
    pack.receive(context, lot, "bought")


def _sell(context: Context, shop: Shop, lot: list[str], price: int) -> None:
    pack.forfeit(context, lot, "sold")
    purse.change(context, price, lot[0], shop.coin)

"""The view of the inventory: each thing carried or within reach, and what may be done with it."""

from collections import Counter
from typing import NamedTuple

from pydantic import InstanceOf

from turnto.rules import Offered, doses
from turnto.rules.action import GOLD, NOTHING, Verb
from turnto.session import Session
from turnto.view.chart import chart_view
from turnto.view.models import Row, View
from turnto.view.pack import effects, pack_view
from turnto.view.wording import scores_line

ITEM_VERBS = (Verb.USE, Verb.WIELD, Verb.DROP, Verb.STORE, Verb.SELL)
"""What can be done with a thing that is carried."""


class CarriedItem(NamedTuple):
    """All the things of one name that the hero carries, or all his coins of one kind."""

    name: str
    number: int
    in_hand: bool
    effects: str
    about: str
    offers: dict[Verb, Row]
    takes_an_effect: bool = False
    """No referee knows what it does, so the player may say."""


class ItemGroup(NamedTuple):
    title: str
    items: tuple[CarriedItem, ...]


class NearbyItem(NamedTuple):
    """A thing to take or to buy."""

    name: str
    effects: str
    about: str
    offer: Row


class InventoryView(View):
    summary: str
    """The scores and the gold."""
    groups: tuple[InstanceOf[ItemGroup], ...]
    nearby: tuple[InstanceOf[NearbyItem], ...]
    can_store: bool


def inventory_view(session: Session) -> InventoryView:
    context, offers = session.context, session.actions()
    pack = pack_view(context)

    def offers_on(subject: str) -> dict[Verb, Row]:
        return {
            one.action.verb: _row(one) for one in offers if one.subject == subject and one.action.verb in ITEM_VERBS
        }

    def carried(name: str, number: int) -> CarriedItem:
        item, rows, in_hand = context.item(name), offers_on(name), name == pack.wielded
        if in_hand:
            # It is wielded already, so wielding it means putting it away.
            rows |= offers_on(NOTHING)
        if name != doses.without_doses(name):
            # Its name tells them already.
            item = item.model_copy(update={"doses": 0})
        return CarriedItem(name, number, in_hand, effects(context, item), item.about, rows, context.by_hand)

    def nearby(offered: Offered) -> NearbyItem:
        item = context.item(offered.subject)
        return NearbyItem(offered.subject, effects(context, item), item.about, _row(offered))

    groups = [
        ItemGroup(f"{shelf.title} {shelf.fill}", tuple(carried(*pair) for pair in Counter(shelf.items).items()))
        for shelf in pack.shelves
        if shelf.key != "safekeeping"
    ]
    purse = [(GOLD, pack.gold_name, pack.gold), *pack.coins]
    if coins := tuple(CarriedItem(name, count, False, "", "", offers_on(id)) for id, name, count in purse if count):
        groups.append(ItemGroup("Money", coins))
    return InventoryView(
        summary=f"{scores_line(chart_view(context)).removesuffix('.')} · {pack.gold_name} {pack.purse}",
        groups=tuple(groups),
        nearby=tuple(nearby(one) for one in offers if one.place == "loot" and one.action.verb is not Verb.SELL),
        can_store=any(one.action.verb is Verb.STORE for one in offers),
    )


def _row(offered: Offered) -> Row:
    return Row(offered.label, offered.action, reason=offered.reason, input=offered.input, warning=offered.warning)

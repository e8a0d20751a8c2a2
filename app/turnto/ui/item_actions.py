"""Asking what to do with one carried thing, from the inventory or from the game screen."""

from functools import partial

from turnto.ui.controller import Controller, Then
from turnto.view.inventory import CarriedItem


def ask_what_to_do(game: Controller, item: CarriedItem, then: Then = None) -> None:
    """Offers what can be done with the item now, or says why there is nothing."""
    offers = item.offers.values()
    if answers := [(offer.label, partial(game.choose, offer, then)) for offer in offers if not offer.reason]:
        lines = [item.about, item.effects, "What will you do with it?"]
        game.ask(item.name, "\n".join(line for line in lines if line), answers, otherwise="Nothing")
    else:
        game.tell(next((offer.reason for offer in offers if offer.reason), "There is nothing to do with it now."))

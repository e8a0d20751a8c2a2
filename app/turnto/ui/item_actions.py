"""Asking what to do with one carried thing, from the inventory or from the game screen."""

from functools import partial

from turnto.rules import Verb
from turnto.ui import forms
from turnto.ui.controller import Controller, Then
from turnto.view.inventory import CarriedItem


def ask_what_to_do(game: Controller, item: CarriedItem, then: Then = None) -> None:
    """Offers what can be done with the item now, or says why there is nothing."""
    offers = item.offers.values()
    if possible := [offer for offer in offers if not offer.reason]:
        answers: list[tuple[str, Then]] = [(offer.label, partial(game.choose, offer, then)) for offer in possible]
        # A stray Enter must not throw a thing away.
        is_parting = possible[0] not in (item.offers.get(Verb.USE), item.offers.get(Verb.WIELD))
        answers.insert(0 if is_parting else len(answers), ("Keep it as it is", None))
        if item.takes_an_effect:
            answers.append(("Give it an effect and doses", partial(forms.effect, game, item.name, then)))
        lines = [item.about or item.effects, *(f"{offer.label}? {offer.reason}" for offer in offers if offer.reason)]
        game.ask(item.name, "\n".join(filter(None, lines)), answers)
    else:
        game.tell(next((offer.reason for offer in offers if offer.reason), "There is nothing to do with it now."))

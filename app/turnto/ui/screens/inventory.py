"""The inventory: use, wield, drop and swap."""

from collections import Counter
from collections.abc import Iterator

from textual.binding import Binding
from textual.content import Content
from textual.widgets.option_list import Option

from turnto.rules.action import Action, Verb
from turnto.ui import forms
from turnto.ui.controller import Controller
from turnto.ui.item_actions import ask_what_to_do
from turnto.ui.typeset import Span
from turnto.ui.widgets.list_screen import ListScreen
from turnto.ui.widgets.menu import MenuRow, heading
from turnto.ui.widgets.text import styled
from turnto.view.inventory import CarriedItem, InventoryView, NearbyItem, inventory_view

_KEYS = {Verb.USE: "e", Verb.WIELD: "w", Verb.DROP: "d", Verb.STORE: "s", Verb.SELL: "s"}
_NOTHING_CARRIED = "You carry nothing."


def _rows(view: InventoryView) -> Iterator[Option]:
    for group in view.groups:
        yield heading(group.title)
        for item in group.items:
            label = styled(
                item.name, f" ×{item.number}" if item.number > 1 else "", " (in hand)" if item.in_hand else ""
            )
            yield MenuRow(item, label, note=styled((item.effects, "dim")), id=f"carried {item.name}")
    if view.nearby:
        yield heading("Within reach")
    # One name can be there twice, to take and to buy, and ids must differ.
    listed = Counter[str]()
    for near in view.nearby:
        listed[near.name] += 1
        note = styled((near.offer.reason or near.effects, "dim"))
        yield MenuRow(near, styled(near.offer.label), note=note, id=f"near {listed[near.name]} {near.name}")


def _key_hints(item: CarriedItem) -> Iterator[Span]:
    for verb, offer in item.offers.items():
        if offer.reason:
            yield f"{_KEYS[verb]} {verb}: {offer.reason}  ", "dim"
        else:
            yield _KEYS[verb], "accent bold"
            yield f" {'put away' if verb is Verb.WIELD and item.in_hand else verb}   ", ""


class Inventory(ListScreen[CarriedItem | NearbyItem, None]):
    BINDINGS = [
        Binding("enter", "choose", "act", key_display="enter", priority=True, tooltip="All that can be done with it"),
        Binding("s", "store", "safekeeping", tooltip="Leave it in safekeeping"),
        Binding("s", "press('s')", show=False, tooltip="Sell it, where there is a buyer"),
        Binding("e", "press('e')", "eat or use"),
        Binding("w", "press('w')", "wield", tooltip="Wield it, or put it away and fight bare-handed"),
        Binding("d", "press('d')", "drop", tooltip="Drop it, or some of your money"),
        Binding("u", "undo", "undo"),
        Binding("escape,i", "close", "back"),
    ]

    def __init__(self, game: Controller) -> None:
        super().__init__("Inventory")
        self._game = game
        self._view = inventory_view(game.session)

    def on_mount(self) -> None:
        self._show_view()

    def _show_view(self) -> None:
        self.menu.border_title = styled(f"Inventory · {self._view.summary}")
        self.menu.refill(_rows(self._view))
        self.show_about()

    def _after_action(self) -> None:
        session = self._game.session
        if session.game.status == "dead":
            self.close()
            return
        self._view = inventory_view(session)
        self._show_view()
        self.tell(" ".join(event.text for event in session.events))

    def about(self, item: CarriedItem | NearbyItem) -> Content:
        hints = _key_hints(item) if isinstance(item, CarriedItem) else ()
        return styled((f"{item.name}  ", "bold"), f"{item.about}\n", *hints)

    def about_nothing(self) -> Content:
        return styled((_NOTHING_CARRIED, "dim"))

    def choose(self, item: CarriedItem | NearbyItem) -> None:
        if isinstance(item, NearbyItem):
            self._game.choose(item.offer, self._after_action)
        else:
            ask_what_to_do(self._game, item, self._after_action)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "store" or self._view.can_store

    def action_store(self) -> None:
        self.action_press(_KEYS[Verb.STORE])

    def action_press(self, key: str) -> None:
        """Does to the marked item what that key stands for."""
        item = self.menu.value
        offers = item.offers if isinstance(item, CarriedItem) else {}
        if fitting := [offer for verb, offer in offers.items() if _KEYS[verb] == key]:
            self._game.choose(fitting[0], self._after_action)
        elif key == _KEYS[Verb.USE] and isinstance(item, CarriedItem) and item.takes_an_effect:
            forms.effect(self._game, item.name, self._after_action)
        else:
            self.tell(f"You cannot do that with {item.name}." if item else _NOTHING_CARRIED)

    def action_undo(self) -> None:
        self._game.do(Action(Verb.UNDO), self._after_action)

"""The inventory: use, wield, drop and swap."""

from __future__ import annotations

from collections import Counter
from functools import partial

from textual.binding import Binding

from turnto.rules import Action, Offered, Verb
from turnto.ui.controller import Controller
from turnto.ui.menu import Row
from turnto.ui.screens.dialogs import Question
from turnto.ui.screens.reader import Chooser
from turnto.ui.typeset import Line, paragraph, wrap
from turnto.view.pack import effects
from turnto.view.wording import scores_line

_KEYS = {"use": "e", "wield": "w", "drop": "d", "store": "s", "sell": "s"}


class Inventory(Chooser):
    BINDINGS = [
        *(Binding(key, f"do('{key}')") for key in set(_KEYS.values())),
        Binding("i", "close"),
        Binding("u", "undo"),
    ]

    def __init__(self, game: Controller) -> None:
        storing = [("s", "leave in safekeeping")] * any(one.action.verb == "store" for one in game.offers)
        hints = [("enter", "act"), *(storing or [("e", "eat or use")]), ("w", "wield"), ("d", "drop"), ("u", "undo")]
        super().__init__("Inventory", hints, about=True)
        self.game = game

    def rows(self) -> list[Row]:
        context, rows = self.game.session.context, []
        scores = scores_line(self.game.view.chart).removesuffix(".")
        self.menu.title = f"Inventory · {scores} · {context.rules.gold_name} {self.game.view.pack.purse}"
        for shelf in self.game.view.pack.shelves:
            rows += [Row(f"{shelf.title} {shelf.fill}")] * (shelf.key != "safekeeping")
            for name, count in Counter(shelf.items if shelf.key != "safekeeping" else ()).items():
                label = name + f" ×{count}" * (count > 1) + " (in hand)" * (name == context.game.hero.wielded)
                effect = effects(context, context.item(name))
                rows.append(Row(label, partial(self._act_on, name), f"carried {name}", note=[(effect, "dim")]))
        within_reach = [one for one in self.game.offers if one.place == "loot" and one.action.verb != "sell"]
        rows += [Row("Within reach")] * bool(within_reach)
        for offered in within_reach:
            note = [(offered.reason or effects(context, context.item(offered.subject)), "dim")]
            rows.append(Row(offered.label, partial(self._do, offered), f"here {offered.subject}", note=note))
        return rows

    def _marked(self) -> tuple[str, str]:
        row = self.menu.rows.current
        where, _, name = (row.key if row else "").partition(" ")
        return where, name

    def _offers_for(self, name: str) -> list[Offered]:
        return [one for one in self.game.offers if one.subject == name and one.action.verb in _KEYS]

    def about(self, width: int) -> list[Line]:
        where, name = self._marked()
        if not name:
            return paragraph("You carry nothing.", width, "dim")
        context = self.game.session.context
        lines = wrap([(f"{name}  ", "bold"), (context.item(name).about, "")], width)
        spans = []
        for offered in self._offers_for(name) if where == "carried" else ():
            verb = offered.action.verb
            words = f" {verb}: {offered.reason}  " if offered.reason else f" {verb}   "
            spans += [
                (_KEYS[verb], "accent bold" if offered.enabled else "dim"),
                (words, "" if offered.enabled else "dim"),
            ]
        return lines + wrap(spans, width)

    def _do(self, offered: Offered) -> None:
        self.game.take_up(offered, self._done)

    def _done(self) -> None:
        if self.game.session.game.status == "dead":
            self.action_close()
        else:
            self.refill()
            self.tell(" ".join(event.text for event in self.game.session.events))

    def _act_on(self, name: str) -> None:
        held = name == self.game.session.game.hero.wielded
        offers = [one for one in self._offers_for(name) if one.enabled and not (held and one.action.verb == "wield")]
        if offers:
            answers = [(offered.label, partial(self._do, offered)) for offered in offers]
            self.app.push_screen(Question(name, "What will you do with it?", [*answers, ("Nothing", None)]))
        else:
            self.tell(
                next(
                    (one.reason for one in self._offers_for(name) if one.reason), "There is nothing to do with it now."
                )
            )

    def action_undo(self) -> None:
        self.game.do(Action(Verb.UNDO), self._done)

    def action_do(self, key: str) -> None:
        where, name = self._marked()
        fitting = [one for one in self._offers_for(name) if _KEYS[one.action.verb] == key and where == "carried"]
        if fitting:
            self._do(fitting[0])
        else:
            self.tell(f"You cannot do that with {name}." if name else "You carry nothing.")

"""The timeline: each arrival of this game, to rewind to."""

from functools import partial

from textual.binding import Binding
from textual.content import Content

from turnto.rules.action import Action, Verb
from turnto.ui.controller import Controller
from turnto.ui.widgets.list_screen import ListScreen
from turnto.ui.widgets.menu import MenuRow
from turnto.ui.widgets.text import styled
from turnto.view.past import Arrival, chart_at, timeline
from turnto.words import counted


def _row(arrival: Arrival) -> MenuRow[Arrival]:
    lead = styled((f"{arrival.section:>4}  ", "accent bold"))
    return MenuRow(arrival, styled(arrival.words), lead=lead, note=styled((arrival.hero, "info")))


class Timeline(ListScreen[Arrival, None]):
    DEFAULT_CSS = "Timeline #about-row { max-height: 8; }"
    BINDINGS = [
        Binding("enter", "rewind", "rewind to here", key_display="enter", priority=True),
        Binding("escape,w", "close", "back"),
    ]

    def __init__(self, game: Controller) -> None:
        self._game = game
        self._arrivals, self._refusal = timeline(game.session), game.session.no_going_back
        super().__init__(
            "The way that you have come" if self._refusal else "Rewind: pick a moment, and play on from it"
        )

    def on_mount(self) -> None:
        self.menu.set_options(map(_row, self._arrivals))
        self.menu.action_last()

    def about(self, arrival: Arrival) -> Content:
        return styled(" ".join(chart_at(self._game.session, arrival.step)))

    def choose(self, arrival: Arrival) -> None:
        if self._refusal:
            self.tell(self._refusal)
            return
        later = counted(len(self._arrivals) - arrival.step, "section")
        warning = f"What happened since, over {later}, is taken back. Your map and notes are kept."
        rewind = partial(self._game.do, Action(Verb.REWIND_STEP, numbers=(arrival.step,)), self.close)
        self._game.confirm(warning, f"Rewind to section {arrival.section}", rewind)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rewind" or not self._refusal

    def action_rewind(self) -> None:
        self.action_choose()

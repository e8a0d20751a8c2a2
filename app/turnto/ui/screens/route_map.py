"""The map: every section seen, as a branching route."""

from collections.abc import Iterator
from functools import partial

from textual.binding import Binding
from textual.content import Content

from turnto.rules.action import Action, Verb
from turnto.ui.controller import Controller
from turnto.ui.modals import Reader
from turnto.ui.widgets.list_screen import ListScreen
from turnto.ui.widgets.menu import MenuRow
from turnto.ui.widgets.text import styled
from turnto.view.past import as_read
from turnto.view.route import LEGEND, MARK_ROLES, LooseEnd, MapView, Stop, map_view
from turnto.words import counted


def _rows(view: MapView) -> Iterator[MenuRow[Stop]]:
    for stop, loose_ends in view.stops:
        roles = "" if stop.on_route else "dim"
        mark, number = (f"{stop.mark} ", MARK_ROLES[stop.mark]), (f"{stop.section:<4}", f"bold {roles}")
        deaths = styled((counted(stop.deaths, "death"), "bad")) if stop.deaths else Content()
        label = styled((stop.rails, "dim"), mark, number, (stop.words, roles))
        yield MenuRow(stop, label, note=deaths, id=str(stop.section))
        yield from (MenuRow(stop, _loose_end_label(end)) for end in loose_ends)


def _loose_end_label(end: LooseEnd) -> Content:
    if end.joins:
        return styled((f"{end.rails}→ {end.section}", "dim"))
    return styled((end.rails, "dim"), (f"? {end.section:<4}", "info bold"), (end.words, "info"))


class RouteMap(ListScreen[Stop, str]):
    """Is dismissed with the name of the screen to open in its place, if any."""

    DEFAULT_CSS = "RouteMap #about-row { max-height: 4; }"
    BINDINGS = [
        Binding("enter", "choose", "read it again, or rewind", key_display="enter", priority=True),
        Binding("tab,C", "plan", "plan", priority=True, tooltip="The compass plan"),
        Binding("escape,m", "close", "back"),
    ]

    def __init__(self, game: Controller) -> None:
        self._game = game
        self._view = view = map_view(game.session)
        seen = f"{len(view.stops)} of {view.sections}" if view.sections else str(len(view.stops))
        super().__init__(f"Map · {seen} sections seen")

    def on_mount(self) -> None:
        self.menu.set_options(_rows(self._view))
        self.menu.mark(str(self._view.here))
        self.show_about()
        self.call_after_refresh(self._centre_on_hero)

    def _centre_on_hero(self) -> None:
        """Scrolls so that the choices ahead of the hero are in view too."""
        self.menu.scroll_y = (self.menu.highlighted or 0) - self.menu.size.height // 2

    def action_plan(self) -> None:
        self.close("plan")

    def about(self, stop: Stop) -> Content:
        return self.about_nothing()

    def about_nothing(self) -> Content:
        return styled((LEGEND, "dim"))

    def choose(self, stop: Stop) -> None:
        if stop.on_route and self._view.can_rewind:
            rewind = partial(self._game.do, Action(Verb.REWIND, numbers=(stop.section,)), self.close)
            answers = [("Read it again", partial(self._read, stop)), ("Rewind to it, and play on from there", rewind)]
            self._game.ask(f"Section {stop.section}", stop.words, answers)
        else:
            self._read(stop)

    def _read(self, stop: Stop) -> None:
        if reading := as_read(self._game.session, stop.section):
            self.app.push_screen(Reader(reading.title, reading.text))

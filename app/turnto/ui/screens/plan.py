"""The compass plan, beside what is known of the selected place."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from turnto.ui import forms
from turnto.ui.controller import Controller, Then
from turnto.ui.modals import Reader
from turnto.ui.plan_drawing import NAME_WIDTH, Drawing, draw_plan, exit_mark, legend, level_name
from turnto.ui.typeset import Line, paragraph, width_of, wrap
from turnto.ui.widgets.plan_sheet import PlanSheet
from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.text import TextScroll, Typeset, styled
from turnto.view.past import as_read
from turnto.view.plan.model import PlanView, Traces, plan_view
from turnto.words import counted

_NO_WAYS = "No direction is known yet. The plan grows as you take choices that lead north, south, east or west."
_NO_WAYS_ON_PAPER = "No direction is known yet. To draw one, type a section's number and then Shift and an arrow."


def _traces_lines(traces: Traces, width: int) -> list[Line]:
    lines: list[Line] = [[("@ You are here", "accent")]] if traces.here else []
    if traces.deaths:
        lines.append([(f"† {counted(traces.deaths, 'death')}", "bad")])
    if traces.victory:
        lines.append([("★ A victory", "good")])
    for _, text in traces.notes:
        lines += wrap([(text, "")], width, ("* ", "good bold"))
    return lines


class _About(Typeset):
    """The selected place: who is there, its exits, and what was met in its passages."""

    def __init__(self, plan: PlanView, advice: str) -> None:
        super().__init__()
        self.plan, self.selected, self._advice = plan, plan.nearest, advice

    def lines(self, width: int) -> list[Line]:
        plan = self.plan
        place = plan.places[self.selected]
        lines = paragraph(place.title, width, "accent bold")
        if plan.has_levels:
            lines += paragraph(level_name(place.position.level), width, "dim italic")
        lines += [*_traces_lines(place.traces, width), []]
        for exit in place.exits:
            way, end = plan.leads_to(exit)
            roles = "info" if exit.to is None else ""
            lines += wrap([(f"{way.capitalize()}: ", "dim"), (end, roles), (f" {exit_mark(exit)}", "info")], width)
        if not plan.has_ways:
            lines += paragraph(self._advice, width, "info")
        for steps, traces in plan.met_on_the_way(self.selected):
            if met := _traces_lines(traces, width):
                lines += [[], [(f"On the way {steps[0] if steps else 'on'}", "dim")], *met]
        numbers = place.traces.sections
        lines += [[], *paragraph(place.words, width, "italic")] if place.words else []
        sections = f"Section{'s' if numbers[1:] else ''} {', '.join(map(str, numbers))}"
        return [*lines, [], *paragraph(sections, width, "dim")]


class _Legend(Typeset):
    def __init__(self, plan: PlanView) -> None:
        super().__init__(id="legend")
        self._entries = legend(plan)

    def lines(self, width: int) -> list[Line]:
        lines: list[Line] = [[]]
        for mark, meaning in self._entries:
            entry = [mark, (f" {meaning}  ", "dim")]
            if width_of([*lines[-1], *entry]) > width + 2:
                lines.append([])
            lines[-1] += entry
        return [[*line[:-1], (line[-1][0].rstrip(), "dim")] for line in lines if line]


class PlanScreen(WidgetScreen[str]):
    """Is dismissed with the name of the screen to open in its place, if any."""

    DEFAULT_CSS = """
    PlanScreen {
        #sheet { width: 1fr; }
        #place { width: 30%; min-width: 22; max-width: 44; }
        #legend { padding: 0 1; }
    }
    """
    BINDINGS = [
        Binding("up", "select(0, -1)", "place", key_display="←↑↓→", tooltip="Select the next place that way"),
        Binding("down", "select(0, 1)", show=False),
        Binding("left", "select(-1, 0)", show=False),
        Binding("right", "select(1, 0)", show=False),
        Binding("shift+up", "pan(0, -1)", show=False, key_display="⇧←↑↓→", tooltip="Scroll the plan"),
        Binding("shift+down", "pan(0, 1)", show=False),
        Binding("shift+left", "pan(-1, 0)", show=False),
        Binding("shift+right", "pan(1, 0)", show=False),
        Binding("pageup", "read_on(-1)", show=False, tooltip="Move through what is said of the place"),
        Binding("pagedown", "read_on(1)", show=False, tooltip="Move through what is said of the place"),
        Binding("home,at", "find_hero", show=False, tooltip="Select your own place"),
        Binding("enter", "read", "read", key_display="enter", tooltip="Read the place's sections again"),
        Binding("z", "zoom", "zoom", tooltip="Draw the places with or without their names"),
        Binding("L", "label", "label", tooltip="Label your own place"),
        Binding("tab,m", "route", "route", priority=True, tooltip="The route, section by section"),
        Binding("escape,C", "close", "back"),
        Binding("q", "close", show=False),
    ]

    def __init__(self, game: Controller) -> None:
        super().__init__()
        self._game, self._plan = game, plan_view(game.session)
        self._name_width = NAME_WIDTH
        self._sheet = PlanSheet(id="sheet", classes="pane")
        self._about = _About(self._plan, _NO_WAYS_ON_PAPER if game.session.context.on_paper else _NO_WAYS)
        self._side = TextScroll(self._about, id="place", classes="pane", can_focus=False)
        self._drawing = self._draw()

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._sheet, self._side)
        yield _Legend(self._plan)

    def on_mount(self) -> None:
        self._show()
        self.call_after_refresh(self.action_find_hero)

    def _draw(self) -> Drawing:
        return draw_plan(self._plan, name_width=self._name_width, selected=self._about.selected)

    def _show(self) -> None:
        places = self._plan.places
        self._drawing = self._draw()
        self._sheet.show(self._drawing)
        self._sheet.border_title = styled(f"Plan · {counted(len(places), 'place')} · north ↑")
        untried = sum(len(place.untried) for place in places)
        self._sheet.border_subtitle = styled(f"{counted(untried, 'exit')} not tried") if untried else None
        self._about.refresh(layout=True)
        self._side.action_scroll_home()

    def _select(self, index: int, *, centre: bool = False) -> None:
        self._about.selected = index
        self._show()
        self.call_after_refresh(self._sheet.reveal, self._drawing.plates[index], centre=centre)

    def on_plan_sheet_clicked(self, message: PlanSheet.Clicked) -> None:
        self._select(message.place)

    def action_select(self, dx: int, dy: int) -> None:
        """Selects the nearest place that way. One straight ahead counts as nearer than one to the side."""
        x, y, _ = self._plan.places[self._about.selected].position
        offsets = [(place.position.x - x, y - place.position.y) for place in self._plan.places]
        ahead = [
            (along + 3 * abs(right * dy + down * dx), index)
            for index, (right, down) in enumerate(offsets)
            if (along := right * dx + down * dy) > 0
        ]
        if ahead:
            self._select(min(ahead)[1])

    def action_pan(self, dx: int, dy: int) -> None:
        width, height = self._sheet.size
        self._sheet.scroll_relative(dx * width // 3, dy * height // 3, animate=False, immediate=True)

    def action_read_on(self, pages: int) -> None:
        self._side.action_pages(pages)

    def action_find_hero(self) -> None:
        self._select(self._plan.nearest, centre=True)

    def action_zoom(self) -> None:
        self._name_width = 0 if self._name_width else NAME_WIDTH
        self._select(self._about.selected, centre=True)

    def action_label(self) -> None:
        forms.label(self._game, self._take_up_label)

    def _take_up_label(self) -> None:
        self._plan = self._about.plan = plan_view(self._game.session)
        self.action_find_hero()

    def action_route(self) -> None:
        self.close("map")

    def action_read(self) -> None:
        place, session = self._plan.places[self._about.selected], self._game.session
        readings = {number: one for number in place.traces.sections if (one := as_read(session, number))}
        answers: list[tuple[str, Then]] = [
            (f"Section {number}", partial(self._read, one.title, one.text)) for number, one in readings.items()
        ]
        if len(answers) > 1:
            self._game.ask(place.title, "Which section will you read again?", answers)
        elif readings:
            (reading,) = readings.values()
            self._read(reading.title, reading.text)
        else:
            self.tell("The text is in your own copy.")

    def _read(self, title: str, text: str) -> None:
        self.app.push_screen(Reader(title, text))

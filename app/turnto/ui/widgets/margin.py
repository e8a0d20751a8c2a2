"""The third column of a wide terminal: the section's picture, over the plan, the route and the latest notes."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget
from textual.worker import Worker, WorkerState

from turnto.errors import FileError
from turnto.session import Session
from turnto.ui.canvas import Canvas
from turnto.ui.plan_drawing import draw_plan, window
from turnto.ui.typeset import Line, clip, paragraph, ruled, wrap
from turnto.view.margin import MarginView, margin_view
from turnto.view.plan.model import PlanView
from turnto.view.route import MARK_ROLES, DrawnStop

_DELAY_SECONDS = 0.05
_FRAME = Size(4, 2)
_FEWEST_MAP_LINES = 8
_MOST_NOTES = 5
_SHORT_NAMES = 8


class Margin(Widget):
    """It catches up just after the story is painted, so that it never holds up a key."""

    DEFAULT_CSS = """
    Margin {
        height: 100%;
        & > #picture, & > #plan { display: none; }
    }
    """

    def __init__(self, session: Session) -> None:
        self._picture, self._route = _PicturePane(id="picture", classes="pane"), _RoutePane(id="route")
        self._plan = _PlanPane(id="plan")
        super().__init__(self._picture, self._plan, self._route, id="margin")
        self._session = session
        self._timer: Timer | None = None
        self._wanted: tuple[Path | None, Size] | None = None

    def on_resize(self) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_DELAY_SECONDS, self._show)

    def _show(self) -> None:
        # A sequel's hero creation has taken the screen's place, or the column is hidden.
        if self._session.game.creation or not self.size.area:
            return
        view = self._route.view = margin_view(self._session)
        self._route.redraw()
        self._plan.show(view.plan)
        for_route = self.size.height // 2 if view.is_books_map else _FEWEST_MAP_LINES
        if view.plan:
            for_route = self.size.height * 2 // 3
        room = self.size - _FRAME - Size(0, for_route)
        if (view.picture, room) == self._wanted:
            return
        self._wanted = view.picture, room
        self.workers.cancel_node(self)
        if view.picture:
            self._picture.border_title = Content(view.caption)
            self.run_worker(partial(_drawn, view.picture, room), thread=True)
        else:
            self._picture.show([])

    def on_worker_state_changed(self, event: Worker.StateChanged) -> None:
        if event.state is WorkerState.SUCCESS and not event.worker.is_cancelled:
            self._picture.show(event.worker.result or [])


def _drawn(path: Path, room: Size) -> list[Strip]:
    """The picture in block characters. A damaged one is left out: its own screen says what is wrong."""
    from turnto.ui import pixels
    from turnto.ui.widgets.picture import fitted

    try:
        picture = pixels.load(path)
    except FileError:
        return []
    columns, rows = (max(1, int(cells)) for cells in fitted(picture, room))
    return [Strip(line) for line in pixels.as_blocks(picture, columns, rows)]


class _PicturePane(Widget):
    ALLOW_SELECT = False
    BORDER_SUBTITLE = "p enlarges"

    _strips: list[Strip] = []

    def show(self, strips: list[Strip]) -> None:
        self._strips, self.display = strips, bool(strips)
        self.styles.height = len(strips) + _FRAME.height
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width, ground = self.size.width, self.rich_style
        strip = self._strips[y] if y < len(self._strips) else Strip([])
        indent = Strip.blank(max(0, width - strip.cell_length) // 2, ground)
        return (indent + strip).adjust_cell_length(width, ground)

    def on_click(self) -> None:
        self.app.simulate_key("p")


class _PlanPane(Canvas):
    DEFAULT_CLASSES = "pane"

    _plan: PlanView | None = None

    def show(self, plan: PlanView | None) -> None:
        if plan != self._plan:
            self._plan, self.display = plan, plan is not None
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        """The part of the plan round the hero. Names are cut short if the whole then fits."""
        if not self._plan:
            return []
        self.caption("Plan · north ↑", "C enlarges · L label")
        drawing = draw_plan(self._plan)
        if drawing.width > width and (narrower := draw_plan(self._plan, name_width=_SHORT_NAMES)).width <= width:
            drawing = narrower
        x, y = drawing.hero.center
        left, top = _start(int(x), drawing.width, width), _start(int(y), len(drawing.lines), height)
        lines = drawing.lines[max(0, top) : top + height]
        return [*[Line()] * -top, *(window(line, left, width) for line in lines)]

    def on_click(self) -> None:
        self.app.simulate_key("C")


def _start(middle: int, whole: int, room: int) -> int:
    """Where to start showing something, so that it is centred, or else so that `middle` is as near as may be."""
    return (whole - room) // 2 if whole <= room else max(0, min(middle - room // 2, whole - room))


class _RoutePane(Canvas):
    DEFAULT_CLASSES = "pane"

    view: MarginView | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        """The map gets the room that the notes leave. While it is short, the hero's disciplines fill the rest."""
        if not (view := self.view):
            return []
        self.caption("Your way", "m map · n note")
        notes = _notes(view, width)[: height // 3] if height > _FEWEST_MAP_LINES else []
        route = _route(view, width, height - len(notes))
        spare = height - len(route) - len(notes)
        disciplines = _disciplines(view, width)
        if len(disciplines) > spare:
            disciplines = []
        return [*route, *notes, *[Line()] * (spare - len(disciplines)), *disciplines]


def _route(view: MarginView, width: int, height: int) -> list[Line]:
    """The part of the map that has the hero in it, and more of the way behind him than of the way ahead."""
    lines: list[Line] = []
    here = 0
    for drawn in view.map.stops:
        if drawn.stop.here:
            here = len(lines)
        lines += _stop_lines(drawn)
    top = max(0, min(here - height * 2 // 3, len(lines) - height))
    return [clip(line, width) for line in lines[top : top + height]]


def _stop_lines(drawn: DrawnStop) -> Iterator[Line]:
    stop = drawn.stop
    roles = "" if stop.on_route else "dim"
    mark = (f"{stop.mark} ", MARK_ROLES[stop.mark])
    yield [(stop.rails, "rule"), mark, (f"{stop.section:<4}", f"bold {roles}"), (stop.words, roles)]
    for end in drawn.loose_ends:
        if end.joins:
            yield [(end.rails, "rule"), (f"→ {end.section}", "dim")]
        else:
            yield [(end.rails, "rule"), (f"? {end.section:<4}", "info"), (end.words, "dim")]


def _notes(view: MarginView, width: int) -> list[Line]:
    notes = (wrap([(note.text, "")], width, (f"{note.section:<4} ", "bold")) for note in view.notes[:_MOST_NOTES])
    lines = [line for note in notes for line in note] or [[("None yet: n writes one.", "dim italic")]]
    return [[], ruled("Notes", width), *lines]


def _disciplines(view: MarginView, width: int) -> list[Line]:
    lines: list[Line] = []
    for one in view.disciplines:
        lines += [*paragraph(one.name, width, "info"), *paragraph(one.about, width, "dim", "  ")]
    return [[], ruled("Disciplines", width), *lines] if lines else []

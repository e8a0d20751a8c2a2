"""The section's picture, or the book's map."""

from __future__ import annotations

import signal
import sys
from contextlib import suppress
from pathlib import Path

from PIL import Image
from rich.segment import Segment
from textual.app import ComposeResult, SuspendNotSupported
from textual.binding import Binding
from textual.strip import Strip

from turnto.book.model import Page
from turnto.desktop import open_in_viewer
from turnto.errors import TurntoError
from turnto.ui import pixels
from turnto.ui.canvas import Canvas
from turnto.ui.panes.keybar import KeyBar
from turnto.ui.screens.dialogs import Words
from turnto.ui.screens.reader import Overlay, Reader
from turnto.ui.themes import style
from turnto.ui.typeset import Line

_ZOOM_STEP = 1.5
_MOST_ZOOM = 12


def _wait_for_enter() -> None:
    """The event loop is standing still, so SIGTERM has to end the wait before the app can act on it."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt, OSError):
        (sys.__stdin__ or sys.stdin).readline()
    signal.signal(signal.SIGTERM, before)


class Viewer(Canvas):
    def __init__(self) -> None:
        super().__init__(id="picture", classes="pane")
        self.picture: Image.Image | None = None
        self.zoom, self.centre, self.dots = 1.0, [0.5, 0.5], False
        self._cells: list[list[Segment]] = []

    def whole_size(self, width: int, height: int) -> tuple[float, float]:
        """In cells, at which the whole picture just fits. A cell is twice as tall as it is wide."""
        assert self.picture is not None
        scale = min(width / self.picture.width, 2 * height / self.picture.height)
        return self.picture.width * scale, self.picture.height * scale / 2

    def draw(self, width: int, height: int) -> list[Line]:
        self._cells = []
        if self.picture:
            whole = [cells * self.zoom for cells in self.whole_size(width, height)]
            shown = [max(1, min(room, round(cells))) for room, cells in zip((width, height), whole, strict=True)]
            halves = [min(0.5, part / cells / 2) for part, cells in zip(shown, whole, strict=True)]
            self.centre = [min(max(middle, half), 1 - half) for middle, half in zip(self.centre, halves, strict=True)]
            (x, y), (half_x, half_y), (full_x, full_y) = self.centre, halves, self.picture.size
            box = (
                int((x - half_x) * full_x),
                int((y - half_y) * full_y),
                int((x + half_x) * full_x) or 1,
                int((y + half_y) * full_y) or 1,
            )
            cells = (pixels.as_dots if self.dots else pixels.as_blocks)(self.picture.crop(box), *shown)
            margin = Segment(" " * ((width - shown[0]) // 2), style(self.app.theme, ""))
            self._cells = [[]] * ((height - shown[1]) // 2) + [[margin, *line] for line in cells]
        self.refresh()
        return []

    def render_line(self, y: int) -> Strip:
        blank = super().render_line(y)
        if y >= len(self._cells):
            return blank
        return Strip(self._cells[y]).adjust_cell_length(self.size.width, style(self.app.theme, ""))


class PictureScreen(Overlay):
    BINDINGS = [
        Binding("p", "close"),
        Binding("plus,equals_sign", f"zoom({_ZOOM_STEP})"),
        Binding("minus", f"zoom({1 / _ZOOM_STEP})"),
        Binding("tab,space", "next", priority=True),
        Binding("d", "dots"),
        Binding("o", "desktop"),
        Binding("t", "in_words"),
        Binding("f", "full_detail"),
    ]

    def __init__(self, pictures: list[tuple[str, Path]], map_page: Page | None) -> None:
        hints = [("f", "full detail")] * bool(pixels.protocol()) + [
            ("+", "zoom"),
            ("-", "out"),
            ("o", "desktop viewer"),
        ]
        hints += (
            [("tab", "next")] * (len(pictures) > 1)
            + [("d", "dots")]
            + [("t", "map in words")] * bool(map_page and map_page.text)
        )
        super().__init__(KeyBar([*hints, ("esc", "back")]))
        self._pictures, self._map, self._shown = pictures, map_page, -1
        self.viewer, self._caption = Viewer(), Words(roles="accent")

    def compose(self) -> ComposeResult:
        self.action_next()
        yield self._caption
        yield self.viewer
        yield self.bar

    def action_next(self) -> None:
        self._shown = (self._shown + 1) % len(self._pictures)
        caption, path = self._pictures[self._shown]
        try:
            self.viewer.picture, self._caption.words = pixels.load(path), caption[:200]
        except TurntoError as error:
            self.viewer.picture, self._caption.words = None, str(error)
        self.viewer.zoom = 1
        self.viewer.redraw()
        self._caption.redraw()

    def action_zoom(self, factor: float) -> None:
        self.viewer.zoom = max(1, min(self.viewer.zoom * factor, _MOST_ZOOM))
        self.viewer.redraw()
        self.tell("The arrow keys move about." * (self.viewer.zoom > 1))

    def _pan(self, axis: int, by: int) -> None:
        self.viewer.centre[axis] += by * 0.2 / self.viewer.zoom
        self.viewer.redraw()

    def action_move(self, by: int) -> None:
        self._pan(1, by)

    def action_page(self, direction: int) -> None:
        self._pan(0, direction)

    def action_choose(self) -> None:
        self.action_close()

    def action_dots(self) -> None:
        self.viewer.dots = not self.viewer.dots
        self.viewer.redraw()

    def action_desktop(self) -> None:
        try:
            open_in_viewer(self._pictures[self._shown][1])
            self.tell("It is opening in your desktop's viewer.")
        except TurntoError as error:
            self.tell(str(error))

    def action_in_words(self) -> None:
        if self._map and self._map.text:
            self.app.push_screen(Reader(self._map.title, self._map.text))

    def action_full_detail(self) -> None:
        how, picture = pixels.protocol(), self.viewer.picture
        if not how or not picture:
            self.tell("This terminal is not known to draw pictures. o opens the desktop's viewer.")
            return
        columns, rows = (max(1, int(cells)) for cells in self.viewer.whole_size(*self.viewer.size))
        try:
            with self.app.suspend():
                drawn = f"\x1b[?1049h\x1b[2J\x1b[H{pixels.as_pixels(picture, columns, rows, how)}\nEnter goes back."
                print(drawn, end="", file=sys.__stdout__, flush=True)
                _wait_for_enter()
                print("\x1b[2J\x1b[?1049l", end="", file=sys.__stdout__, flush=True)
        except SuspendNotSupported:
            self.tell("The picture cannot be drawn here. o opens the desktop's viewer.")

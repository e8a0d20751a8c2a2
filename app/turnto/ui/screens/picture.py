"""The section's picture, or the book's map."""

import signal
import sys
from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult, SuspendNotSupported
from textual.binding import Binding
from textual.widgets import Static

from turnto.book.model import Page
from turnto.desktop import open_in_viewer
from turnto.errors import TurntoError
from turnto.ui import pixels
from turnto.ui.modals import Reader
from turnto.ui.widgets.picture import PictureViewer, fitted
from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.text import styled

_ZOOM_STEP = 1.5
_LONGEST_CAPTION = 200
_FAR = 1000


def _wait_for_enter() -> None:
    """Blocks until Enter. The event loop is standing still, so SIGTERM must end the wait before the app can act."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt, OSError):
        (sys.__stdin__ or sys.stdin).readline()
    signal.signal(signal.SIGTERM, before)


class PictureScreen(WidgetScreen[None]):
    """Shows (caption, file) pairs in turn. `map_page` may have the book's map in words."""

    DEFAULT_CSS = "PictureScreen #caption { padding: 0 1; color: $accent; }"
    BINDINGS = [
        Binding("f", "full_detail", "pixels", tooltip="Draw it in real pixels"),
        Binding("f", "no_full_detail", show=False),
        Binding("plus,equals_sign", f"zoom({_ZOOM_STEP})", "zoom", tooltip="Zoom in"),
        Binding("minus", f"zoom({1 / _ZOOM_STEP})", "out", tooltip="Zoom out"),
        Binding("o", "desktop", "viewer", tooltip="Open it in the desktop's viewer"),
        Binding("tab,space", "next", "next", tooltip="The next picture"),
        Binding("d", "dots", "dots", tooltip="Draw it in dots, which suits lettering"),
        Binding("t", "in_words", "words", tooltip="The map in words"),
        Binding("escape,q,p,enter", "close", "back"),
        Binding("up", "pan(0, -1)", show=False, key_display="↑↓←→", tooltip="Move about, when zoomed in"),
        Binding("down", "pan(0, 1)", show=False),
        Binding("left,pageup", "pan(-1, 0)", show=False),
        Binding("right,pagedown", "pan(1, 0)", show=False),
        Binding("home", f"pan(0, -{_FAR})", show=False, tooltip="To the top"),
        Binding("end", f"pan(0, {_FAR})", show=False, tooltip="To the bottom"),
    ]

    def __init__(self, pictures: list[tuple[str, Path]], map_page: Page | None) -> None:
        super().__init__()
        self._pictures, self._map = pictures, map_page
        self._shown = 0
        self._viewer, self._caption = PictureViewer(), Static(id="caption")

    def compose_body(self) -> ComposeResult:
        yield self._caption
        yield self._viewer

    def on_mount(self) -> None:
        self._load()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        possible = {
            "full_detail": pixels.protocol() is not None,
            "next": len(self._pictures) > 1,
            "in_words": bool(self._map and self._map.text),
        }
        return possible.get(action, True)

    def _load(self) -> None:
        caption, path = self._pictures[self._shown]
        try:
            self._viewer.show(pixels.load(path))
            self._caption.update(styled(caption[:_LONGEST_CAPTION]))
        except TurntoError as error:
            self._viewer.show(None)
            self._caption.update(styled(str(error)))

    def action_next(self) -> None:
        self._shown = (self._shown + 1) % len(self._pictures)
        self._load()

    def action_zoom(self, factor: float) -> None:
        self._viewer.zoom_by(factor)
        if self._viewer.zoom > 1:
            self.tell("The arrow keys move about.")

    def action_pan(self, right: int, down: int) -> None:
        self._viewer.pan(right, down)

    def action_dots(self) -> None:
        self._viewer.toggle_dots()

    def action_desktop(self) -> None:
        try:
            open_in_viewer(self._pictures[self._shown][1])
            self.tell("It is opening in your desktop's viewer.")
        except TurntoError as error:
            self.tell(str(error))

    def action_in_words(self) -> None:
        if self._map:
            self.app.push_screen(Reader(self._map.title, self._map.text))

    def action_no_full_detail(self) -> None:
        self.tell("This terminal is not known to draw pictures. o opens the desktop's viewer.")

    def action_full_detail(self) -> None:
        """Leaves Textual for a moment, and has the terminal draw real pixels."""
        protocol, picture = pixels.protocol(), self._viewer.picture
        if not protocol or not picture:
            return
        columns, rows = (max(1, int(cells)) for cells in fitted(picture, self._viewer.size))
        try:
            with self.app.suspend():
                drawn = (
                    f"\x1b[?1049h\x1b[2J\x1b[H{pixels.as_pixels(picture, columns, rows, protocol)}\nEnter goes back."
                )
                print(drawn, end="", file=sys.__stdout__, flush=True)
                _wait_for_enter()
                print("\x1b[2J\x1b[?1049l", end="", file=sys.__stdout__, flush=True)
        except SuspendNotSupported:
            self.tell("The picture cannot be drawn here. o opens the desktop's viewer.")

"""Whole-screen pages: one to read, and one with a list to choose from."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Input

from turnto.ui.canvas import Sheet
from turnto.ui.keys import MOVES
from turnto.ui.menu import Menu, Row
from turnto.ui.panes.keybar import Hint, KeyBar
from turnto.ui.screens.base import BaseScreen
from turnto.ui.typeset import Line, prose
from turnto.words import one_line

_FAR = 10**6


class Overlay(BaseScreen):
    BINDINGS = [
        *MOVES,
        Binding("escape,q", "close"),
        Binding("home", f"move(-{_FAR})"),
        Binding("end", f"move({_FAR})"),
    ]

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


class Reader(Overlay):
    BINDINGS = [Binding("space", "page(1)")]

    def __init__(self, title: str, source: str | Callable[[int], list[Line]], leave: str = "back") -> None:
        """`source` is text in the book's markup, or a function that sets lines for a width."""
        super().__init__(KeyBar([("enter", leave), ("↑↓", "scroll"), ("pgdn", "page")]))
        self.sheet = Sheet((lambda width: prose(source, width)) if isinstance(source, str) else source, title)
        self._is_prose = isinstance(source, str)

    def compose(self) -> ComposeResult:
        column = Widget(self.sheet, id="column")
        if self._is_prose:
            column.styles.max_width = self.turnto.settings.text_width + 4
        yield column
        yield self.bar

    def action_move(self, by: int) -> None:
        self.sheet.move(lines=by)

    def action_page(self, direction: int) -> None:
        self.sheet.move(pages=direction)

    def action_choose(self) -> None:
        self.action_close()


class Chooser(Overlay):
    """A list, with room above it for a line to type in and below it for a word on the marked row."""

    def __init__(
        self, title: str, hints: Sequence[Hint], *, wraps: bool = False, prompt: str = "", about: bool = False
    ) -> None:
        super().__init__(KeyBar([*hints, ("esc", "back")]))
        self.menu, self.typed, self._prompt = Menu(title, wraps=wraps), "", prompt
        self.details = Sheet(self.about, id="about") if about else None
        self.menu.moved = lambda: self.details.reset() if self.details else None

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def about(self, width: int) -> list[Line]:
        return []

    def refill(self, *wanted: str) -> None:
        self.menu.fill(self.rows(), *wanted)

    def compose(self) -> ComposeResult:
        self.refill()
        entry = Widget(Input(placeholder=self._prompt, max_length=200), id="entry", classes="pane")
        yield Widget(*[entry] * bool(self._prompt), self.menu, *filter(None, [self.details]), id="column")
        yield self.bar

    def on_input_changed(self, event: Input.Changed) -> None:
        self.typed = one_line(event.value)
        self.refill("")

    def on_input_submitted(self) -> None:
        self.action_choose()

    def action_move(self, by: int) -> None:
        self.menu.move(by)

    def action_page(self, direction: int) -> None:
        self.menu.move(direction * max(2, self.menu.size.height - 1))

    def action_choose(self) -> None:
        self.menu.rows.choose()

    def close_and(self, then: Callable[[], object]) -> None:
        self.action_close()
        self.app.call_next(then)

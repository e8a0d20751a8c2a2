"""Small windows over a screen: a question with answers, a form, and a job's progress."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input

from turnto.errors import TurntoError
from turnto.ui.canvas import Canvas
from turnto.ui.menu import Menu, Row
from turnto.ui.panes.keybar import KeyBar
from turnto.ui.screens.base import BaseScreen
from turnto.ui.typeset import Line, gauge, paragraph
from turnto.words import one_line

ResultT = TypeVar("ResultT")
_INNER_WIDTH = 60


class Words(Canvas):
    """A few lines, as tall as they need."""

    def __init__(self, text: str = "", roles: str = "") -> None:
        super().__init__(classes="label")
        self.words, self.roles, self.extra = text, roles, list[Line]()
        self.styles.height = len(self.draw(_INNER_WIDTH, 0))

    def draw(self, width: int, height: int) -> list[Line]:
        lines = [line for part in self.words.split("\n") for line in paragraph(part, width, self.roles)] + self.extra
        self.styles.height = len(lines)
        return lines


class Dialog(BaseScreen, ModalScreen[None]):
    BINDINGS = [Binding("escape", "close")]

    def __init__(self, title: str, bar: KeyBar) -> None:
        super().__init__(bar)
        self._title = title

    def box(self, *children: Widget) -> ComposeResult:
        box = Widget(*children, id="box")
        box.border_title = Content(self._title)
        yield box
        yield self.bar

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


class Question(Dialog):
    BINDINGS = [Binding("up", "move(-1)"), Binding("down,tab", "move(1)"), Binding("enter", "choose")]

    def __init__(self, title: str, text: str, answers: Sequence[tuple[str, Callable[[], object] | None]]) -> None:
        super().__init__(title, KeyBar([("↑↓", "move"), ("enter", "choose"), ("esc", "never mind")]))
        self._text, self.menu = text, Menu()
        self.menu.rows.fill([Row(label, partial(self._answer, then)) for label, then in answers])
        self.menu.styles.height = min(14, self.menu.rows.height(_INNER_WIDTH))

    def compose(self) -> ComposeResult:
        yield from self.box(Words(f"{self._text}\n"), self.menu)

    def _answer(self, then: Callable[[], object] | None) -> None:
        self.action_close()
        if then:
            self.app.call_next(then)

    def action_move(self, by: int) -> None:
        self.menu.move(by)

    def action_choose(self) -> None:
        self.menu.rows.choose()


def confirm(screen: BaseScreen, text: str, yes: str, then: Callable[[], object]) -> None:
    """The safe answer comes first, so that a stray Enter destroys nothing."""
    screen.app.push_screen(Question("Are you sure?", text, [("No", None), (yes, then)]))


@dataclass(frozen=True)
class Field:
    label: str
    value: str = ""
    suggestions: Sequence[str] = ()


class Form(Dialog):
    """`submit` gets the fields' texts. If it returns a refusal, the form stays open and shows it."""

    BINDINGS = [Binding("up", "app.focus_previous"), Binding("down", "app.focus_next")]

    def __init__(self, title: str, fields: Sequence[Field], submit: Callable[..., str | None], text: str = "") -> None:
        hints = [
            ("enter", "next" if len(fields) > 1 else "done"),
            *[("→", "complete")] * any(field.suggestions for field in fields),
        ]
        super().__init__(title, KeyBar([*hints, ("esc", "never mind")]))
        self._fields, self._submit, self._text = fields, submit, text
        self._refusal = Words(roles="bad")
        self._inputs = [
            Input(field.value, suggester=SuggestFromList(field.suggestions, case_sensitive=False), max_length=1000)
            for field in fields
        ]

    def compose(self) -> ComposeResult:
        parts: list[Widget] = [Words(f"{self._text}\n")] if self._text else []
        for field, entry in zip(self._fields, self._inputs, strict=True):
            parts += [Words(field.label, "dim"), entry]
        yield from self.box(*parts, self._refusal)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input is not self._inputs[-1]:
            self.focus_next()
        elif refusal := self._submit(*(one_line(entry.value) for entry in self._inputs)):
            self._refusal.words = refusal
            self._refusal.redraw()
        else:
            self.action_close()


class _Cancelled(TurntoError):
    pass


class Progress(Dialog):
    """Runs a slow job off the main thread. The job gets a function that takes (done, total)."""

    def __init__(
        self, title: str, job: Callable[[Callable[[int, int], None]], ResultT], then: Callable[[ResultT], object]
    ) -> None:
        super().__init__(title, KeyBar([("esc", "stop")]))
        self._words = Words("Working…")
        self._stopping = False
        self._job: Callable[[], Callable[[], object]] = lambda: partial(then, job(self._advance))

    def compose(self) -> ComposeResult:
        yield from self.box(self._words)

    def on_mount(self) -> None:
        self.run_worker(self._work, thread=True)

    def on_unmount(self) -> None:
        self._stopping = True

    def _work(self) -> None:
        app = self.app
        try:
            then: Callable[[], object] = self._job()
        except TurntoError as error:
            then = partial(app.push_screen, Question(self._title, str(error), [("OK", None)]))
        if app.is_running:
            app.call_from_thread(self._finish, then)

    def _advance(self, done: int, total: int) -> None:
        if self._stopping:
            raise _Cancelled("Stopped. Nothing was left half done.")
        self.app.call_from_thread(self._show, done, total)

    def _show(self, done: int, total: int) -> None:
        self._words.extra = [[*gauge(done, total, _INNER_WIDTH - 6, "accent"), (f" {done / max(1, total):4.0%}", "")]]
        self._words.redraw()

    def _finish(self, then: Callable[[], object]) -> None:
        super().action_close()
        self.app.call_next(then)

    def action_close(self) -> None:
        self._stopping = True

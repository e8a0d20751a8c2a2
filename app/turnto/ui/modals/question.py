"""A question with a list of answers."""

from collections.abc import Sequence
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from turnto.ui.modals.dialog import Dialog
from turnto.ui.widgets.menu import Menu, MenuRow
from turnto.ui.widgets.text import styled

AnswerT = TypeVar("AnswerT")


class Question(Dialog[AnswerT]):
    """Takes (label, value) pairs, and is dismissed with the chosen value, or with None on Escape."""

    DEFAULT_CSS = "Question Menu { max-height: 14; }"
    BINDINGS = [
        Binding("enter", "choose", "choose", key_display="enter", priority=True),
        Binding("tab", "next", show=False),
        Binding("escape", "close", "never mind"),
    ]

    def __init__(self, title: str, text: str, answers: Sequence[tuple[str, AnswerT]]) -> None:
        super().__init__(title)
        self._text = text
        self._menu = Menu[AnswerT](*(MenuRow(value, styled(label), wraps=True) for label, value in answers))

    def compose_box(self) -> ComposeResult:
        yield Static(styled(self._text), classes="lead-in")
        yield self._menu

    def action_next(self) -> None:
        self._menu.action_cursor_down()

    def action_choose(self) -> None:
        self.close(self._menu.value)

    def on_option_list_option_selected(self) -> None:
        self.action_choose()


def confirm(text: str, yes: str) -> Question[bool]:
    """Asks for a second thought. The safe answer comes first, so that a stray Enter destroys nothing."""
    return Question("Are you sure?", text, [("No", False), (yes, True)])


def alert(title: str, text: str) -> Question[None]:
    """Says what went wrong, and waits until it has been read."""
    return Question(title, text, [("OK", None)])

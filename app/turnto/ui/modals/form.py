"""A short form of one-line fields."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.binding import Binding
from textual.suggester import SuggestFromList
from textual.widgets import Input, Static

from turnto.ui.modals.dialog import Dialog
from turnto.ui.widgets.text import styled
from turnto.words import one_line

_LONGEST_ANSWER = 1000


@dataclass(frozen=True)
class Field:
    label: str
    value: str = ""
    suggestions: Sequence[str] = ()


class _FieldInput(Input):
    """An Input whose keys show in the footer, each only where it applies."""

    BINDINGS = [
        Binding("enter", "next", "next", key_display="enter"),
        Binding("enter", "submit", "done", key_display="enter"),
        Binding("right", "complete", "complete", tooltip="Take the name that is suggested"),
        Binding("right", "cursor_right", show=False),
    ]

    def __init__(self, field: Field, *, is_last: bool) -> None:
        suggester = SuggestFromList(field.suggestions, case_sensitive=False) if field.suggestions else None
        super().__init__(one_line(field.value), suggester=suggester, max_length=_LONGEST_ANSWER)
        self._is_last = is_last

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"next": not self._is_last, "complete": self.suggester is not None}.get(action, True)

    def action_next(self) -> None:
        self.screen.focus_next()

    def action_complete(self) -> None:
        self.action_cursor_right()


class Form(Dialog[list[str]]):
    """Is dismissed with the fields' texts, or with None on Escape.

    `submit` is given the texts first. If it returns a refusal, the form stays open and shows it.
    """

    DEFAULT_CSS = """
    Form {
        .field-label { color: $dim; }
        #refusal { color: $bad; }
    }
    """
    BINDINGS = [
        Binding("up", "app.focus_previous", show=False, tooltip="The field above"),
        Binding("down", "app.focus_next", show=False, tooltip="The field below"),
        Binding("escape", "close", "never mind"),
    ]

    def __init__(self, title: str, fields: Sequence[Field], submit: Callable[..., str | None], text: str = "") -> None:
        super().__init__(title)
        self._fields, self._submit, self._text = fields, submit, text

    def compose_box(self) -> ComposeResult:
        if self._text:
            yield Static(styled(self._text), classes="lead-in")
        for number, field in enumerate(self._fields, 1):
            yield Static(styled(field.label), classes="field-label")
            yield _FieldInput(field, is_last=number == len(self._fields))
        yield Static(id="refusal")

    def on_input_submitted(self) -> None:
        answers = [one_line(entry.value) for entry in self.query(Input)]
        if refusal := self._submit(*answers):
            self.query_one("#refusal", Static).update(styled(refusal))
        else:
            self.close(answers)

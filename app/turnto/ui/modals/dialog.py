"""The box that a question, a form and a progress bar are shown in."""

from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen

from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.text import styled

ResultT = TypeVar("ResultT")


class Dialog(WidgetScreen[ResultT], ModalScreen[ResultT | None]):
    """A titled box in the middle of the dimmed screen."""

    DEFAULT_CSS = """
    Dialog {
        #dialog {
            width: 64;
            max-width: 100%;
            height: auto;
            max-height: 100%;
            border: round $accent;
            background: $background;
            scrollbar-size-vertical: 1;
            & > Static { padding: 0 1; }
        }
        .lead-in { margin-bottom: 1; }
    }
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title

    def compose_box(self) -> ComposeResult:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(id="dialog", can_focus=False) as box:
            box.border_title = styled(self.title or "")
            yield from self.compose_box()

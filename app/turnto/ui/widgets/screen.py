"""The base of every screen that is built from Textual's widgets."""

from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from turnto.ui.host import host
from turnto.ui.widgets.footer import KeyFooter, StatusLine

ResultT = TypeVar("ResultT")


class WidgetScreen(Screen[ResultT | None]):
    """A body above a footer. It is dismissed with a result, or with None if the player backs out."""

    DEFAULT_CSS = "WidgetScreen .column { width: 100%; max-width: 120; height: 1fr; }"
    # A text field takes `?` for itself, and the footer then shows F1.
    BINDINGS = [Binding("question_mark,f1", "keys", "keys", tooltip="This list of keys")]

    def __init__(self) -> None:
        super().__init__()
        self._status = StatusLine()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from self.compose_body()
        yield KeyFooter()
        yield self._status

    def tell(self, message: str) -> None:
        """Shows a message until the next key."""
        self._status.show(message)

    def on_key(self) -> None:
        self.tell("")

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Styles change only with the theme, and that restyles covered screens too.
        event.refresh_styles = False

    def close(self, result: ResultT | None = None) -> None:
        """Dismisses the screen, unless a second click or an action has already taken it away."""
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.close()

    def action_keys(self) -> None:
        host(self).list_keys()

"""A whole screen of text to read."""

from typing import Literal, get_args

from textual.app import ComposeResult
from textual.binding import Binding

from turnto.ui.host import host
from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.text import Prose, TextScroll, styled

Leave = Literal["back", "begin", "go on", "play on"]
_FRAME_WIDTH = 5
"""The border, the padding and the scrollbar."""


class Reader(WidgetScreen[bool]):
    """Shows text in the book's markup. `leave` is the footer's word for Enter."""

    DEFAULT_CSS = "Reader TextScroll { scrollbar-gutter: stable; }"
    BINDINGS = [
        *(Binding("enter", f"leave({word!r})", word, key_display="enter") for word in get_args(Leave)),
        Binding("escape,q", "close", show=False, tooltip="Close"),
    ]
    full_width = False
    """Whether the page may be wider than the player's setting for text."""

    def __init__(self, title: str, text: str, leave: Leave = "back") -> None:
        super().__init__()
        self.title, self._text, self._leave = title, text, leave

    def compose_text(self) -> ComposeResult:
        yield Prose(self._text)

    def compose_body(self) -> ComposeResult:
        with TextScroll(classes="pane column") as page:
            page.border_title = styled(self.title or "")
            if not self.full_width:
                page.styles.max_width = host(self).settings.text_width + _FRAME_WIDTH
            yield from self.compose_text()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual's bindings belong to the class, so Enter has one for each word, and only this reader's is on."""
        return action != "leave" or parameters == (self._leave,)

    def action_leave(self, word: str) -> None:
        self.close()

"""A whole screen of text to read."""

from typing import Literal, get_args

from textual.app import ComposeResult
from textual.binding import Binding

from turnto.storage.settings import Settings
from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.text import Prose, TextScroll, styled

Leave = Literal["back", "begin", "go on", "play on"]
_FRAME_WIDTH = 5
"""The border, the padding and the scrollbar."""


class Reader(WidgetScreen[bool]):
    """Shows text in the book's markup, in lines of at most `text_width`. `leave` is the footer's word for Enter."""

    BINDINGS = [
        *(Binding("enter", f"leave({word!r})", word) for word in get_args(Leave)),
        Binding("escape,q", "close", show=False),
    ]

    def __init__(self, title: str, text: str, leave: Leave = "back", text_width: int = Settings.text_width) -> None:
        super().__init__()
        self.title, self._text, self._leave, self._text_width = title, text, leave, text_width

    def compose_body(self) -> ComposeResult:
        with TextScroll(classes="pane column") as page:
            page.border_title = styled(self.title or "")
            page.styles.max_width = self._text_width + _FRAME_WIDTH
            yield Prose(self._text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual's bindings belong to the class, so Enter has one for each word, and only this reader's is on."""
        return action != "leave" or parameters == (self._leave,)

    def action_leave(self, word: str) -> None:
        self.close()

"""The bottom line of a screen: its keys, and a message that covers them for a moment."""

from textual.app import ComposeResult
from textual.widgets import Footer, Static

from turnto.ui.widgets.text import styled


class KeyFooter(Footer):
    """The screen's bindings, in the look of the game's key bar."""

    DEFAULT_CSS = """
    KeyFooter {
        background: $background;
        &.-compact FooterKey { margin: 0; background: $background; }
        .help-key { dock: right; }
        FooterKey.-compact .footer-key--key { padding: 0 1; color: $accent; }
        FooterKey.-compact .footer-key--description { padding: 0 1 0 0; color: $dim; }
    }
    """

    def __init__(self) -> None:
        # Textual makes each key compact, and would have to style it a second time for any other footer.
        super().__init__(show_command_palette=False, compact=True)

    def compose(self) -> ComposeResult:
        """The key for help keeps the right edge, so that a narrow terminal never cuts it off."""
        for key in super().compose():
            yield key.set_class(getattr(key, "action", None) == "keys", "help-key", update=False)


class StatusLine(Static):
    """A message over the footer. A click takes it away."""

    DEFAULT_CSS = "StatusLine { dock: bottom; display: none; padding: 0 1; color: $accent; background: $background; }"

    def show(self, message: str) -> None:
        if message or self.display:
            self.update(styled(f"» {message}"))
            self.display = bool(message)

    def on_click(self) -> None:
        self.show("")

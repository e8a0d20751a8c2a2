"""What all of turnto's screens share."""

from __future__ import annotations

from typing import Any

from textual import events
from textual.screen import Screen

from turnto.ui.host import Host, host
from turnto.ui.panes.keybar import KeyBar


class BaseScreen(Screen[Any]):
    AUTO_FOCUS = "Input"

    def __init__(self, bar: KeyBar | None = None) -> None:
        super().__init__()
        self.bar = bar or KeyBar()

    @property
    def turnto(self) -> Host:
        return host(self)

    def tell(self, message: str) -> None:
        self.bar.show(message=message)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Styles change only with the theme, and that restyles covered screens too.
        event.refresh_styles = False

    def on_key(self, event: events.Key) -> None:
        if self.bar.message:
            self.bar.show()

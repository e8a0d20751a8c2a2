"""The settings. Each takes effect, and is stored, as it is changed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from turnto.storage.settings import THEMES, WIDTHS
from turnto.ui.menu import Row
from turnto.ui.screens.reader import Chooser
from turnto.ui.typeset import Line, paragraph

_ABOUT = {
    "theme": "The colours. No meaning rests on colour alone in any of them.",
    "text_width": "The longest line of the story, in characters, however wide the terminal.",
    "odds": "The exact chance of surviving a fight, and of each outcome of a roll.",
}


class SettingsScreen(Chooser):
    def __init__(self, changed: Callable[[], None] = lambda: None) -> None:
        super().__init__("Settings", [("↑↓", "move"), ("←→", "change")], about=True)
        self._changed = changed

    def rows(self) -> list[Row]:
        now = self.turnto.settings
        values = {"theme": now.theme, "text_width": now.text_width, "odds": "on" if now.odds else "off"}
        return [
            Row(
                [(f"{name.replace('_', ' ').capitalize():<14}", ""), (f"‹ {value} ›", "accent bold")],
                partial(self.action_page, 1),
                name,
            )
            for name, value in values.items()
        ]

    def about(self, width: int) -> list[Line]:
        row = self.menu.rows.current
        return paragraph(_ABOUT[row.key], width) if row else []

    def action_page(self, direction: int) -> None:
        row, now = self.menu.rows.current, self.turnto.settings
        if row:
            values = {
                "theme": THEMES[(THEMES.index(now.theme) + direction) % len(THEMES)],
                "text_width": str(max(WIDTHS[0], min(now.text_width + 4 * direction, WIDTHS[-1]))),
                "odds": "off" if now.odds else "on",
            }
            warning = self.turnto.change_setting(row.key, values[row.key])
            self.refill()
            self._changed()
            self.tell(warning or "")

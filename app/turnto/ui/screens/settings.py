"""The settings. Each takes effect, and is stored, as it is changed."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.binding import Binding
from textual.content import Content

from turnto.storage.settings import THEMES, WIDTHS, Settings
from turnto.ui.host import host
from turnto.ui.widgets.list_screen import ListScreen
from turnto.ui.widgets.menu import MenuRow
from turnto.ui.widgets.text import styled

_WIDTH_STEP = 4


@dataclass(frozen=True)
class _Setting:
    name: str
    label: str
    about: str
    value: Callable[[Settings, int], str]
    """Its value now (0), the next one (1) or the previous one (-1)."""


def _theme(now: Settings, step: int) -> str:
    return THEMES[(THEMES.index(now.theme) + step) % len(THEMES)]


def _text_width(now: Settings, step: int) -> str:
    return str(max(WIDTHS[0], min(now.text_width + _WIDTH_STEP * step, WIDTHS[-1])))


def _switch(was_on: bool, step: int) -> str:
    is_on = not was_on if step else was_on
    return "on" if is_on else "off"


def _odds(now: Settings, step: int) -> str:
    return _switch(now.odds, step)


def _animation(now: Settings, step: int) -> str:
    return _switch(now.animation, step)


_SETTINGS = [
    _Setting("theme", "Theme", "The colours. No meaning rests on colour alone in any of them.", _theme),
    _Setting(
        "text_width",
        "Text width",
        "The longest line of the story, in characters, however wide the terminal.",
        _text_width,
    ),
    _Setting("odds", "Odds", "The exact chance of surviving a fight, and of each outcome of a roll.", _odds),
    _Setting("animation", "Animation", "A brief flash for a throw, a wound, a won fight and a death.", _animation),
]


class SettingsScreen(ListScreen[_Setting, None]):
    BINDINGS = [
        Binding("right,pagedown", "step(1)", "change", key_display="←→", priority=True),
        Binding("left,pageup", "step(-1)", show=False, priority=True),
        Binding("escape", "close", "back"),
    ]

    def __init__(self) -> None:
        super().__init__("Settings")

    def on_mount(self) -> None:
        self._list_settings()

    def _list_settings(self) -> None:
        now = host(self).settings
        self.menu.refill(
            MenuRow(one, styled(f"{one.label:<14}", (f"‹ {one.value(now, 0)} ›", "accent bold")), id=one.name)
            for one in _SETTINGS
        )

    def about(self, setting: _Setting) -> Content:
        return styled(setting.about)

    def choose(self, setting: _Setting) -> None:
        self.action_step(1)

    def action_step(self, by: int) -> None:
        if setting := self.menu.value:
            app = host(self)
            warning = app.change_setting(setting.name, setting.value(app.settings, by))
            self._list_settings()
            self.tell(warning or "")

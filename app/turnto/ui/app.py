"""The Textual application: which screen is up, the settings, and leaving cleanly."""

from __future__ import annotations

import asyncio
import codecs
import gc
import io
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from rich.console import Console
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.screen import Screen
from textual.theme import Theme

from turnto.session import Damaged, Session, warm_up
from turnto.storage import settings
from turnto.storage.settings import Settings
from turnto.ui.themes import PALETTES, textual_theme
from turnto.ui.type_ahead import TypeAhead
from turnto.words import one_line

_OBJECTS_BETWEEN_COLLECTIONS = 2000
_SECONDS_TO_WARM_UP = 0.1
"""After the first paint, and before the first key."""


class ScreenCrash(Exception):
    """A bug that stopped the full screen. Textual gives it only as a printed traceback, which becomes a note."""

    def __init__(self, report: str) -> None:
        # The exception's own name and message follow the last frame's box.
        super().__init__(one_line(report.rpartition("╯")[2]))
        self.add_note(report)


class Turnto(App[None]):
    CSS_PATH = "turnto.tcss"
    TITLE = "turnto"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q", "quit", priority=True), Binding("ctrl+c", "copy_or_quit", priority=True)]

    def __init__(
        self, session: Session | None = None, notices: Sequence[str] = (), damaged: Damaged | None = None
    ) -> None:
        loaded, warning = settings.load()
        self.settings: Settings = loaded
        super().__init__()
        self.session = session
        self._keys = TypeAhead(self)
        # Textual prints the traceback of a bug to this console. `run` hands it on for a plain message instead.
        self.crash_report = io.StringIO()
        self.error_console = Console(file=self.crash_report, markup=False, highlight=False, color_system=None)
        self._opening = ([*notices, warning] if warning else notices), damaged
        for name in PALETTES:
            self.register_theme(textual_theme(name))
        # Set quietly, or Textual would parse every stylesheet a second time.
        self.set_reactive(App.theme, self.settings.theme)

    @property
    def current_theme(self) -> Theme:
        return textual_theme(self.settings.theme)

    def on_mount(self) -> None:
        # SIGHUP is left to kill the process: every action is saved already, and there is no terminal to tidy.
        with suppress(NotImplementedError, RuntimeError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        notices, damaged = self._opening
        if self.session:
            self.play(self.session, notices)
        else:
            self.open_library(damaged, notices)
        self.call_after_refresh(_resume_garbage_collection)
        self.set_timer(_SECONDS_TO_WARM_UP, warm_up)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key) or event.is_forwarded or self._keys.admits(event):
            await super().on_event(event)

    def action_copy_or_quit(self) -> None:
        if selected := self.screen.get_selected_text():
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
            if tell := getattr(self.screen, "tell", None):
                tell("Copied.")
        else:
            self.exit()

    def play(self, session: Session, notices: Sequence[str] = (), *, show_intro: bool = False) -> None:
        """Shows the screen that suits the game's phase."""
        self.session = session
        if session.game.creation:
            from turnto.ui.screens.creation import CreationScreen

            self._show(CreationScreen(session, notices))
        else:
            from turnto.ui.screens.game import GameScreen

            self._show(GameScreen(session, notices, show_intro=show_intro))

    def open_library(self, damaged: Damaged | None = None, notices: Sequence[str] = ()) -> None:
        from turnto.ui.screens.library import LibraryScreen

        if self.session:
            self.session.close()
        self.session = None
        self._show(LibraryScreen(damaged, notices))

    def list_keys(self) -> None:
        """Shows the keys of the topmost screen."""
        from turnto.ui.screens.key_help import KeyHelp, keys_of

        self.push_screen(KeyHelp([("On this screen", keys_of(self.screen))]))

    def _show(self, screen: Screen[Any]) -> None:
        """Puts the screen in place of all that is open."""
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def change_setting(self, name: str, value: str) -> str | None:
        """Changes and stores a setting. Returns a warning if the change will not last."""
        self.settings = self.settings.changed(name, value)
        self.theme = self.settings.theme
        return settings.store(self.settings)


def _resume_garbage_collection() -> None:
    """Restores the collector, which the start slows down. What was loaded is permanent, so it is never scanned."""
    if gc.get_threshold()[0] > _OBJECTS_BETWEEN_COLLECTIONS:
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _forgive_stray_bytes() -> None:
    """Textual stops at a typed byte that is not UTF-8, and has no setting for that. Such a byte is now skipped."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="ignore")
        linux_driver.getincrementaldecoder = lambda _: lenient  # type: ignore[attr-defined]


def run(session: Session | None, notices: Sequence[str], damaged: Damaged | None) -> Session | None:
    """Plays until the player quits. Returns the game that was open then."""
    app = Turnto(session, notices, damaged)
    _forgive_stray_bytes()
    app.run()
    # A fault in reading the terminal is reported with a return code of 0.
    if app.return_code or app.crash_report.getvalue():
        raise ScreenCrash(app.crash_report.getvalue())
    if app.session:
        app.session.close()
    return app.session

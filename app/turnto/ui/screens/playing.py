"""What hero creation and the game share: a controller, and opening other screens by name."""

from collections.abc import Sequence

from textual import events
from textual.screen import Screen
from textual.timer import Timer

from turnto.rules import Action, Verb
from turnto.session import Session
from turnto.ui.controller import Controller
from turnto.view.models import GameView, Row

_SECONDS_BETWEEN_LOOKS = 0.3


class PlayingScreen(Screen[None]):
    """A screen that shows a game. `notices` are read before anything else."""

    def __init__(self, session: Session, notices: Sequence[str]) -> None:
        super().__init__()
        self.controller = Controller(session, self, self._show)
        self._book_timer: Timer | None = None
        self._notices = notices

    def show_view(self, view: GameView, after: Action | None) -> None:
        """Brings the screen up to date. `after` is the action that led to this view, if one did."""
        raise NotImplementedError

    def _show(self, view: GameView, after: Action | None) -> None:
        self.show_view(view, after)
        self._watch_book()

    def _watch_book(self) -> None:
        """Starts looking for saves, once the game is in a book that can be edited."""
        if not self._book_timer and self.controller.session.manuscript.is_editable:
            self._book_timer = self.set_interval(_SECONDS_BETWEEN_LOOKS, self._follow_book)
            self.call_after_refresh(self._follow_book)

    def _follow_book(self) -> None:
        # A screen that is open over this one holds offers of the old text, so the new one waits until it closes.
        if self.is_active:
            self.controller.follow_book()

    def on_mount(self) -> None:
        self._watch_book()
        if self._notices:
            from turnto.ui.openers import show_notices

            show_notices(self.controller, self._notices)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Styles change only with the theme, and that restyles covered screens too.
        event.refresh_styles = False

    def choose(self, row: Row) -> None:
        """Does what a row stands for."""
        if row.opens:
            self.action_open(row.opens)
        elif row.lost_section is not None:
            from turnto.ui.forms import find_lost_section

            find_lost_section(self.controller, row.lost_section)
        else:
            self.controller.choose(row)

    def action_open(self, name: str) -> None:
        from turnto.ui.openers import open_by_name

        open_by_name(self.controller, name)

    def action_undo(self) -> None:
        self.controller.do(Action(Verb.UNDO))

    def action_retry(self) -> None:
        self.controller.do(Action(Verb.RETRY))

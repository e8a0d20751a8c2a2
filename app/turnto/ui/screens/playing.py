"""What hero creation and the game share: sending a command to the session, and showing what came of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from turnto.errors import DiceNeeded, Refused
from turnto.rules import Action, Offered
from turnto.session import Session
from turnto.ui.panes.keybar import KeyBar
from turnto.ui.panes.story import StoryPane
from turnto.ui.screens.base import BaseScreen


class PlayingScreen(BaseScreen):
    def __init__(self, session: Session, notices: Sequence[str]) -> None:
        super().__init__(KeyBar(kept=2))
        self.session, self.notices = session, list(notices)
        self.story = StoryPane(id="story")
        self.offers: list[Offered] = []
        self.shows_intro = False
        self._creating = bool(session.game.creation)

    def show_game(self, command: str = "") -> None:
        """Brings the whole screen up to date, after `command` if there was one."""
        raise NotImplementedError

    def attempt(self, command: str, then: Callable[[], None] | None = None) -> str | None:
        """Carries out a command, asking for the player's dice if need be. Returns why, if it is refused."""
        try:
            self.session.do(Action.parse(command))
        except DiceNeeded as needed:
            from turnto.ui.screens.forms import ask_for_dice

            self.app.call_next(ask_for_dice, self, needed, lambda: self.action_command(command, then))
            return None
        except Refused as refusal:
            return str(refusal)
        if bool(self.session.game.creation) != self._creating:
            self.turnto.play(self.session, show_intro=command in ("start", "random") and not self.shows_intro)
            return None
        self.show_game(command)
        if then:
            then()
        return None

    def action_command(self, command: str, then: Callable[[], None] | None = None) -> None:
        """As `attempt`, but it shows any refusal."""
        if refusal := self.attempt(command, then):
            self.tell_on_top(refusal)

    def tell_on_top(self, message: str) -> None:
        top = self.app.screen
        (top if isinstance(top, BaseScreen) else self).tell(message)

    def take_up(self, offered: Offered, then: Callable[[], None] | None = None) -> None:
        """Does what a row offers, by way of a question where it needs one."""
        if offered.enabled and not offered.input and not offered.warning:
            self.action_command(offered.command, then)
            return
        from turnto.ui.screens.forms import clear_up

        clear_up(self, offered, then)

    def action_offered(self, command: str) -> None:
        fitting = sorted((one for one in self.offers if one.command == command), key=lambda one: not one.enabled)
        if fitting:
            self.take_up(fitting[0])
        else:
            self.action_command(command)

    def action_open(self, what: str) -> None:
        from turnto.ui.screens.openers import OPENERS

        if what in ("save", "load", "restart") and (refusal := self.session.no_going_back):
            self.tell(refusal)
        else:
            OPENERS[what](self)

    def action_library(self) -> None:
        if self.session.autosave and not self.session.warning:
            self.turnto.open_library()
            return
        from turnto.ui.screens.dialogs import confirm

        confirm(self, "This game is not being saved.", "Leave it all the same", self.turnto.open_library)

    def action_move(self, by: int) -> None:
        self.story.move(by)

    def action_page(self, direction: int) -> None:
        self.story.page(direction)

    def action_choose(self) -> None:
        if self.story.rows.current:
            self.story.rows.choose()
        else:
            self.tell("Mark a row first, with ↑ or ↓.")

"""One game in play. Every front end sends it actions, and reads the result."""

from pathlib import Path

from turnto.errors import Refused, TurntoError
from turnto.rules import Action, Event, Offered, Verb, actions
from turnto.session import acting
from turnto.session.commands import COMMANDS
from turnto.session.playthrough import Playthrough
from turnto.storage import saves
from turnto.storage.library import LoadedBook

_GOING_BACK = (Verb.UNDO, Verb.RETRY, Verb.REWIND, Verb.REWIND_STEP, Verb.RESTART)


class Session(Playthrough):
    _misfit_at: tuple[int, bool] | None = None
    """Where the game stood when a sound new text did not fit it. That text is tried again once it has moved."""

    def actions(self) -> list[Offered]:
        return actions(self.context)

    def do(self, action: Action, *, write: bool = True) -> list[Event]:
        """Carries out one action and autosaves. If it raises `Refused`, nothing has changed.

        Without `write`, the caller shows the result first, and calls `write` straight after.
        """
        self.events, before = [], self.game
        try:
            COMMANDS.get(action.verb, acting.act)(self, action)
        except Refused:
            raise
        except TurntoError as error:
            raise Refused(str(error)) from None
        self.previous = before
        if self.rewritten and action.verb in _GOING_BACK:
            from turnto.session import revising

            revising.catch_up(self)
        self.tell_of_gaps()
        self.is_unwritten = True
        if write:
            self.write()
        return self.events

    def follow_book(self) -> list[Event] | None:
        """Goes on in the book's new text if it has been saved, and returns what happened. None if nothing is new.

        A text that the game cannot go on in changes nothing but `manuscript.fault`.
        """
        manuscript = self.manuscript
        if not manuscript.was_saved() and self._misfit_at in (None, self._standing()):
            return None
        old, old_fault, self._misfit_at = self.loaded, manuscript.fault, None
        manuscript.read_again(self._require_fit)
        new = manuscript.loaded
        if (new.book, new.rules) == (old.book, old.rules):
            self.set_game(self.context, new)
            return None if manuscript.fault == old_fault else []
        from turnto.session import revising

        self.events, self.previous = [], None
        revising.go_on_in(self, new)
        self.write()
        return self.events

    def _require_fit(self, loaded: LoadedBook, file: Path) -> None:
        from turnto.session import revising

        self._misfit_at = self._standing()
        revising.fitted(self, loaded, file)
        self._misfit_at = None

    def _standing(self) -> tuple[int, bool]:
        """The section, and whether kit is picked for a hero who has yet to begin."""
        return self.game.visit.section, bool(self.game.creation and self.game.creation.picked)

    def close(self) -> None:
        """Tries once more to write whatever is not safely on disk."""
        if self.autosave:
            if self.is_unwritten or self.warning or self.autosave.has_lost(self.save):
                self.write()
            self.autosave.close()
            saves.sweep()

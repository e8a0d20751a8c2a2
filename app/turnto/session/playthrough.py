"""What a session holds: one game, its book, its past, its log and the player's memory."""

from collections import deque
from collections.abc import Iterable
from itertools import dropwhile
from typing import cast

from turnto.rules import Context, Event, repair
from turnto.rules.context import EventKind
from turnto.session import remembering
from turnto.state import Game
from turnto.storage import history
from turnto.storage.autosave import Autosave
from turnto.storage.history_file import READ_AT_ONCE
from turnto.storage.library import LoadedBook
from turnto.storage.manuscript import Manuscript
from turnto.storage.memory import Memory, paper_memory_id
from turnto.storage.savefile import Note, Save

LOG_LENGTH = 200
_ALL_LOST = "This game is whole, but its history is missing, so you cannot go back to before this point."
_END_LOST = "This game is whole, but its history is damaged after section {}. An undo goes straight back to there."
_MIDDLE_LOST = "This game's history is damaged between sections {} and {}. Going back skips what was lost."


class Playthrough:
    """Front ends read this. Only the session's commands call its methods."""

    def __init__(self, save: Save, context: Context, loaded: LoadedBook, autosave: Autosave | None) -> None:
        self.autosave = autosave
        self.events: list[Event] = []
        """What the latest command did."""
        self.warning: str | None = None
        """What went wrong with the latest autosave."""
        self.is_unwritten = False
        """Whether a command has been carried out since the latest autosave."""
        self.log: deque[Event] = deque(maxlen=LOG_LENGTH)
        self.previous: Game | None = None
        """The game before the latest command, for showing what changed."""
        self.manuscript = Manuscript(loaded)
        self.rewritten: set[tuple[str, int]] = set()
        """The sections, each with its book's id, whose steps have been changed during this sitting."""
        self._memories: dict[str, Memory] = {}
        self.open_save(save, context, loaded)

    @property
    def game(self) -> Game:
        return self.context.game

    @property
    def notes(self) -> list[Note]:
        """All the player's notes on this book."""
        return [Note(section=section, text=text) for section, text in self.memory.notes]

    @property
    def earlier_notes(self) -> list[Note]:
        """The notes that were written in this game's other books."""
        return [note for note in self.save.notes if note.book != self.game.book]

    @property
    def is_new(self) -> bool:
        """Whether this hero has yet to begin any book."""
        if self.game.creation is None or self.save.hero_id != self.save.game_id:
            return False
        return not any(history.ARRIVAL in moment.marks for moment in self.save.history.moments)

    @property
    def no_going_back(self) -> str | None:
        """Why this game cannot be undone, rewound or reloaded, if it cannot."""
        if self.game.one_life:
            return "You chose one life: there is no going back, and the autosave is the only save."
        return None

    def open_save(self, save: Save, context: Context, loaded: LoadedBook) -> None:
        """Makes a save, with all its past, the game in play."""
        self.save, self.book_changed = save, save.edition not in ("", loaded.edition)
        self.events = context.events
        if self.book_changed:
            repair.unstick(context)
        self.set_game(context, loaded)
        past = save.history
        last_whole = past.latest[-1] if past.latest else None
        if not last_whole:
            self.add_moment(_first_marks(context), "", [])
        elif past.has_lost_its_end:
            has_moved = (last_whole.book, int(last_whole.section)) != (context.game.book, context.visit.section)
            self.add_moment(history.ARRIVAL if has_moved else "", "all since the last whole step", [])
        else:
            past.amend(context.game.snapshot())
        remembering.recall(self.memory, save, context)
        remembering.observe(self.memory, context)
        self.reread_log()
        if past.has_lost_its_end:
            past.has_lost_its_end = False
            self.say(_END_LOST.format(last_whole.section) if last_whole else _ALL_LOST)
        self.tell_of_gaps()

    def tell_of_gaps(self) -> None:
        """Says what is lost from the middle of the past. In a long one, that shows only when it is first read."""
        if gaps := self.save.history.gaps:
            self.say(_MIDDLE_LOST.format(gaps[0][0].section, gaps[-1][1].section))
            self.save.history.close_gaps()

    def set_game(self, context: Context, loaded: LoadedBook) -> None:
        """Puts another state of this save in play."""
        # Two games on paper may be of different books, so each has a memory of its own.
        key = paper_memory_id(self.save.game_id) if context.on_paper else loaded.book.id
        if key not in self._memories:
            self._memories[key] = Memory(key, keep=self.autosave is not None)
        if loaded is not self.manuscript.loaded:
            self.manuscript = Manuscript(loaded)
        self.context, self.loaded, self.memory = context, loaded, self._memories[key]
        self.save.game, self.save.edition = context.game, loaded.edition
        self.save.follows_source = loaded.follows_source

    def set_earlier_game(self, context: Context, loaded: LoadedBook) -> None:
        """As `set_game`, for a state out of the history."""
        if self.book_changed and repair.unstick(context):
            self.events = context.events
        self.set_game(context, loaded)
        remembering.recall(self.memory, self.save, context)

    def add_moment(self, marks: str, command: str, queued: list[int]) -> None:
        """Adds the present to the history. `queued` is the faces that were waiting before the command."""
        game = self.game
        used = queued[: len(queued) - len(game.dice.queue)]
        self.save.history.push(marks, game.book, game.visit.section, (command, self.events, used), game.snapshot())
        self._add_to_log(marks, self.events)

    def reread_log(self) -> None:
        """Fills the log from the history."""
        self.log.clear()
        for moment in self.save.history.latest[-READ_AT_ONCE:]:
            self._add_to_log(moment.marks, (Event(cast(EventKind, kind), text) for kind, text in moment.told()[1]))

    def _add_to_log(self, marks: str, events: Iterable[Event]) -> None:
        """A book's log begins at its first section: the making of the hero is on the chart already."""
        if history.BOOK_START in marks:
            self.log.clear()
            events = dropwhile(lambda event: event.kind != "arrival", events)
        self.log += events

    def say(self, text: str) -> None:
        """Reports something that is no part of the game's history."""
        self.events = [*self.events, Event("info", text)]
        self.log.append(self.events[-1])

    def write(self) -> None:
        """Autosaves."""
        self.is_unwritten = False
        if self.autosave:
            self.warning = self.autosave.write(self.save, self.context.book.title)
            for memory in self._memories.values():
                memory.write()


def _first_marks(context: Context) -> str:
    """The marks of a history's first moment. A game with no events is a save that has lost its past."""
    if context.game.creation:
        return history.FRESH_START
    return history.ARRIVAL + (history.BOOK_START if context.events else "") + history.FRESH_START

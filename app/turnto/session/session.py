"""One game in play. Every front end sends it line commands, and reads the result from `play`."""

from __future__ import annotations

from collections import deque
from typing import cast

from turnto.errors import Refused, TurntoError
from turnto.rules import Action, Context, Event, Offered, actions, apply, choices, referee
from turnto.rules.action import whole_number
from turnto.rules.context import EventKind
from turnto.session import remembering, restoring
from turnto.session.commands import COMMANDS
from turnto.state import Game
from turnto.storage import history, saves
from turnto.storage.library import LoadedBook
from turnto.storage.memory import Memory
from turnto.storage.savefile import Note, Save
from turnto.storage.saves import Autosave

LOG_LENGTH = 200


class Session:
    """Front ends use `do` and `close`. The methods below those are for this package's commands."""

    def __init__(self, save: Save, context: Context, loaded: LoadedBook, autosave: Autosave | None) -> None:
        self.autosave = autosave
        self.events: list[Event] = []
        """What the latest command did."""
        self.warning: str | None = None
        """What went wrong with the latest autosave."""
        self.log: deque[Event] = deque(maxlen=LOG_LENGTH)
        self.previous: Game | None = None
        """The game before the latest command, for showing what changed."""
        self._memories: dict[str, Memory] = {}
        self.take_up(save, context, loaded)

    @property
    def game(self) -> Game:
        return self.context.game

    @property
    def verbs(self) -> list[str]:
        return [*COMMANDS, *referee.VERBS]

    @property
    def notes(self) -> list[Note]:
        """All the player's notes on this book."""
        return [Note(section=section, text=text) for section, text in self.memory.notes]

    @property
    def earlier_notes(self) -> list[Note]:
        """Those that were written in this game's other books."""
        return [note for note in self.save.notes if note.book != self.game.book]

    @property
    def is_new(self) -> bool:
        """Whether this hero has yet to begin any book."""
        return bool(self.game.creation) and not any(
            history.ARRIVAL in moment.marks for moment in self.save.history.moments
        )

    @property
    def no_going_back(self) -> str | None:
        """Why this game cannot be undone, rewound or reloaded, if it cannot."""
        return (
            "You chose one life: there is no going back, and the autosave is the only save."
            if self.game.one_life
            else None
        )

    def actions(self) -> list[Offered]:
        offered = actions(self.context)
        if self.game.status == "won" and self.context.book.next:
            offered.insert(0, Offered(Action("next"), "Go on to the next book", "prompt", lambda: None))
        return offered

    def do(self, line: str) -> list[Event]:
        """Carries out one command and autosaves. If it raises `Refused`, nothing has changed."""
        action = Action.parse(line)
        self.events, before = [], self.game
        try:
            if action.verb in COMMANDS:
                COMMANDS[action.verb](self, action.argument)
            else:
                self._act(action)
        except Refused:
            raise
        except TurntoError as error:
            raise Refused(str(error)) from None
        self.previous = before
        self.write()
        return self.events

    def close(self) -> None:
        """A last try at whatever is not safely on disk."""
        if self.autosave:
            if self.warning or self.autosave.has_lost(self.save):
                self.write()
            saves.sweep()

    def take_up(self, save: Save, context: Context, loaded: LoadedBook) -> None:
        """Makes that the game in play."""
        self.save, self._book_changed = save, save.edition not in ("", loaded.edition)
        self.events = context.events
        if self._book_changed:
            restoring.unstick(context)
        self.turn_to(context, loaded)
        if moments := save.history.moments:
            save.history.amend(len(moments) - 1, context.game.snapshot())
        else:
            arrived = "" if context.game.creation else history.ARRIVAL + history.BOOK_START * bool(context.events)
            self.push(arrived + history.FRESH_START, "", [])
        remembering.recall(self.memory, save, context)
        remembering.observe(self.memory, context)
        self.reread_log()

    def turn_to(self, context: Context, loaded: LoadedBook) -> None:
        # Two games on paper may be of different books, so each has a memory of its own.
        key = self.save.game_id if context.on_paper else loaded.book.id
        if key not in self._memories:
            self._memories[key] = Memory(None if context.on_paper else key, keep=self.autosave is not None)
        self.context, self.loaded, self.memory = context, loaded, self._memories[key]
        self.save.game, self.save.edition = context.game, loaded.edition

    def return_to(self, context: Context, loaded: LoadedBook) -> None:
        """As `turn_to`, for a game out of the history."""
        if self._book_changed and restoring.unstick(context):
            self.events = context.events
        self.turn_to(context, loaded)
        remembering.recall(self.memory, self.save, context)

    def push(self, marks: str, command: str, queued: list[int]) -> None:
        """Adds the present to the history. `queued` is the faces that were waiting before the command."""
        game = self.game
        used = queued[: len(queued) - len(game.dice.queue)]
        self.save.history.push(marks, game.book, game.visit.section, (command, self.events, used), game.snapshot())
        self.log += self.events

    def reread_log(self) -> None:
        recent = self.save.history.moments[-LOG_LENGTH // 2 :]
        self.log.clear()
        self.log += (Event(cast(EventKind, kind), text) for moment in recent for kind, text in moment.told()[1])

    def say(self, text: str) -> None:
        self.events = [*self.events, Event("info", text)]
        self.log.append(self.events[-1])

    def write(self) -> None:
        if self.autosave:
            self.warning = self.autosave.write(self.save, self.context.book.title)
            for memory in self._memories.values():
                memory.write()

    def _act(self, action: Action) -> None:
        if action.verb not in referee.VERBS:
            raise referee.unknown(action.verb, self.verbs)
        before, after = self.context, self.context.copy()
        apply(after, action)
        self.events = after.events
        if after.game == before.game and not after.events:
            return
        marks = _marks(action, before, after)
        if self._book_changed and history.ARRIVAL not in marks:
            restoring.unstick(after)
        if action.verb == "turn":
            self.memory.take(before.game.visit.section, whole_number(action.argument, "The section"))
        self.turn_to(after, self.loaded)
        self.push(marks, str(action), before.game.dice.queue)
        remembering.observe(self.memory, after)
        if after.game.status == "dead":
            self.memory.die(after.game.visit.section)


def _marks(action: Action, before: Context, after: Context) -> str:
    kinds = {event.kind for event in after.events}
    marks = history.ARRIVAL * ("arrival" in kinds) + history.FIGHT_END * ("outcome" in kinds)
    if before.game.creation and not after.game.creation:
        return marks + history.BOOK_START + history.FRESH_START
    if action.verb == "goto" or (action.verb == "enemy" and not before.in_melee):
        return marks + history.FRESH_START
    if action.verb == "turn":
        rivals = {offered.action for offered in choices.offers(before) if offered.enabled}
        return marks + history.BRANCH * (len(rivals) > 1 or before.on_paper)
    return marks

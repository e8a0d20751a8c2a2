"""One game in play. Every front end sends it line commands, and reads the result from `play`."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import cast

from turnto import paths
from turnto.errors import Refused, TurntoError
from turnto.rules import Action, Event, Offered, Play, actions, apply, carry_over, choices, dice, new_game, referee
from turnto.rules.action import whole_number
from turnto.rules.play import EventKind
from turnto.session import going_back, restoring
from turnto.state import Game
from turnto.storage import adding, history, library, savefile, saves
from turnto.storage.files import stamp
from turnto.storage.library import Copy
from turnto.storage.memory import Memory
from turnto.storage.savefile import Note, Save
from turnto.storage.saves import Autosave
from turnto.words import matches

LOG_LENGTH = 200


class Session:
    play: Play
    copy: Copy
    save: Save
    memory: Memory

    def __init__(self, *, autosave: bool = True) -> None:
        self.autosave = Autosave() if autosave else None
        self.events: list[Event] = []
        """What the latest command did."""
        self.warning: str | None = None
        """What went wrong with the latest autosave."""
        self.log: deque[Event] = deque(maxlen=LOG_LENGTH)
        self.previous: Game | None = None
        """The game before the latest command, for showing what changed."""
        self._commands: dict[str, Callable[[str], None]] = {
            "undo": self._undo,
            "retry": self._retry,
            "rewind": self._rewind,
            "restart": self._restart,
            "next": self._next,
            "dice": self._dice,
            "note": self._note,
            "save": self._save,
            "load": self._load,
            "split": self._split,
            "ways": self._ways,
        }

    @property
    def game(self) -> Game:
        return self.play.game

    @property
    def verbs(self) -> list[str]:
        return [*self._commands, *referee.VERBS]

    @property
    def notes(self) -> list[Note]:
        return [Note(section=section, text=text) for section, text in self.memory.notes]

    @property
    def is_new(self) -> bool:
        """Whether this hero has yet to begin any book."""
        return bool(self.game.creation) and not any(
            history.ARRIVAL in moment.marks for moment in self.save.history.moments
        )

    def actions(self) -> list[Offered]:
        offered = actions(self.play)
        if self.game.status == "won" and self.play.book.next:
            offered.insert(0, Offered(Action("next"), "Go on to the next book", "prompt", lambda: None))
        return offered

    def do(self, line: str) -> list[Event]:
        """Carries out one command and autosaves. If it raises `Refused`, nothing has changed."""
        action = Action.parse(line)
        self.events, before = [], self.game
        try:
            if action.verb in self._commands:
                self._commands[action.verb](action.argument)
            else:
                self._act(action)
        except Refused:
            raise
        except TurntoError as error:
            raise Refused(str(error)) from None
        self.previous = before
        self._write()
        return self.events

    def close(self) -> None:
        """A last try at whatever is not safely on disk."""
        if self.autosave and (self.warning or self.autosave.overtaken()):
            self._write()

    def load(self, path: Path) -> None:
        as_read = stamp(path)
        save = savefile.read(path)
        play, copy = restoring.restored(save.game, path)
        live = hasattr(self, "save")
        same_game = live and save.game_id == self.save.game_id
        is_autosave = save.autosave and "." in path.stem and path.resolve().parent == paths.saves().resolve()
        if same_game:
            save.record = self.save.record
        save.record.reloads += not is_autosave
        if self.autosave and is_autosave:
            self.autosave = Autosave(path, as_read)
        elif self.autosave and not same_game:
            self.autosave = Autosave()
        else:
            save.history.unwritten = save.history.lines()
        self.take_up(save, play, copy, write=not is_autosave or not save.history.moments)

    def take_up(self, save: Save, play: Play, copy: Copy, *, write: bool = True) -> None:
        self.save, self.events = save, play.events
        self._turn_to(play, copy)
        for note in save.notes:
            self.memory.note(note.section, note.text)
        if moments := save.history.moments:
            moments[-1] = moments[-1]._replace(snapshot=play.game.snapshot())
        else:
            arrived = "" if play.game.creation else history.ARRIVAL + history.BOOK_START * bool(play.events)
            self._push(arrived + history.FRESH_START, "", [])
        self._remember()
        self._reread_log()
        if write:
            self._write()

    def _turn_to(self, play: Play, copy: Copy) -> None:
        if not hasattr(self, "copy") or copy.book.id != self.copy.book.id:
            self.memory = Memory(None if play.on_paper else copy.book.id, keep=self.autosave is not None)
        self.play, self.copy, self.save.game = play, copy, play.game

    def _act(self, action: Action) -> None:
        before, after = self.play, self.play.twin()
        if action.verb not in referee.VERBS:
            raise referee.unknown(action.verb, self.verbs)
        apply(after, action)
        self.events = after.events
        if after.game == before.game and not after.events:
            return
        kinds = {event.kind for event in after.events}
        marks = history.ARRIVAL * ("arrival" in kinds) + history.FIGHT_END * ("outcome" in kinds)
        if before.game.creation and not after.game.creation:
            marks += history.BOOK_START + history.FRESH_START
        elif action.verb == "goto" or (action.verb == "enemy" and not before.in_melee):
            marks += history.FRESH_START
        elif action.verb == "turn":
            rivals = {offered.action for offered in choices.offers(before) if offered.enabled}
            marks += history.BRANCH * (len(rivals) > 1 or before.on_paper)
            self.memory.take(before.game.visit.section, int(action.argument))
        queued = before.game.dice.queue
        self._turn_to(after, self.copy)
        self._push(marks, str(action), queued[: len(queued) - len(after.game.dice.queue)])
        self._remember()
        if after.game.status == "dead":
            self.memory.die(after.game.visit.section)

    def _push(self, marks: str, command: str, faces: list[int]) -> None:
        game = self.game
        self.save.history.push(marks, game.book, game.visit.section, (command, self.events, faces), game.snapshot())
        self.log += self.events

    def _remember(self) -> None:
        game = self.game
        if not game.creation:
            self.memory.see(game.visit.section, game.visit.passages)
        if game.ending and (self.play.section.ending or self.play.health):
            self.memory.reach_ending(game.visit.section, game.ending)

    def _reread_log(self) -> None:
        recent = self.save.history.moments[-LOG_LENGTH // 2 :]
        self.log.clear()
        self.log += (Event(cast(EventKind, kind), text) for moment in recent for kind, text in moment.told()[1])

    def _say(self, text: str) -> None:
        self.events = [*self.events, Event("info", text)]
        self.log.append(self.events[-1])

    def _write(self) -> None:
        if self.autosave:
            self.warning = self.autosave.write(self.save, self.play.book.title)
            self.memory.write()

    def _require_more_lives(self) -> None:
        if self.game.one_life:
            raise Refused("You chose one life: there is no going back.")

    def _go_back(self, index: int, returned_faces: list[int] | None = None, *, fresh_dice: bool = False) -> None:
        past = self.save.history
        game = restoring.game_at(past.moments[index])
        game.dice.queue = [*(returned_faces or ()), *self.game.dice.queue]
        if fresh_dice:
            record = self.save.record
            game.dice.seed = dice.mix(self.game.dice.seed, record.retries + record.restarts)
        copy = self.copy if game.book == self.game.book else restoring.copy_for(game)
        self._turn_to(restoring.play_of(game, copy), copy)
        moment = past.moments[index]
        if fresh_dice:
            # The moment is written anew, or an undo would bring the old dice back.
            past.moments[index] = moment._replace(snapshot=game.snapshot())
            past.unwritten.append(past.moments[index].line)
        past.cut_back_to(index)
        self._reread_log()

    def _undo(self, _: str) -> None:
        self._require_more_lives()
        command, _events, faces = self.save.history.moments[-1].told()
        self._go_back(going_back.undo(self.save.history), faces)
        self.save.record.undos += 1
        self._say(f"Undone: {command}.")

    def _retry(self, _: str) -> None:
        self._require_more_lives()
        if self.game.status != "dead":
            raise Refused("Another try is for after a death. `undo` and `rewind` work at any time.")
        self._go_back(going_back.retry(self.save.history), fresh_dice=True)
        self.save.record.retries += 1
        self._say(f"Another try from section {self.game.visit.section}, with fresh dice.")

    def _rewind(self, argument: str) -> None:
        self._require_more_lives()
        self._go_back(going_back.rewind(self.save.history, self.game.book, argument))
        self.save.record.rewinds += 1
        self._say(f"Rewound to section {self.game.visit.section}.")

    def _restart(self, _: str) -> None:
        self._require_more_lives()
        self._go_back(going_back.restart(self.save.history, self.game.book), fresh_dice=True)
        self.save.record.restarts += 1
        self._say("The same hero begins the book again, with fresh dice.")

    def _next(self, _: str) -> None:
        sequel = self.play.book.next
        if self.game.status != "won" or not sequel:
            raise Refused("This book has no sequel." if self.game.status == "won" else "Win this book first.")
        if path := library.locate(sequel):
            copy = library.open_book(path)
        elif path := adding.sequel_beside(self.copy):
            copy = adding.add(path).copy
        else:
            mend = f"{restoring.how_to_get(sequel)} it with `turnto add FILE`."
            raise Refused(f"The next book, {sequel}, is not in the library. {mend} This game is kept.")
        if copy.rules.scores.keys() != self.play.rules.scores.keys():
            raise Refused(f"{copy.book.title} has other rules, so this hero cannot go on to it.")
        queued, play = self.game.dice.queue, carry_over(self.play, copy.book, copy.rules)
        self._turn_to(play, copy)
        self.save.notes, self.events = [], play.events
        self._push(history.FRESH_START, "next", queued[: len(queued) - len(play.game.dice.queue)])

    def _ways(self, way: str) -> None:
        """Turns a way of playing on or off. With other dice the hero is rolled afresh."""
        game, which = self.game, matches(way, ("own-dice", "one-life"))
        if len(which) != 1:
            raise Refused("Say: ways own-dice, or ways one-life")
        if not self.is_new:
            raise Refused("The ways of playing are chosen before a new hero begins.")
        if which == ["one-life"]:
            play = self.play.twin()
            play.game.one_life = not game.one_life
        else:
            play = new_game(
                self.play.book, self.play.rules, game.dice.seed, own_dice=not game.dice.own, one_life=game.one_life
            )
        self.save.history = history.History()
        self.take_up(self.save, play, self.copy)
        self._say(
            f"Own dice: {'on' if play.game.dice.own else 'off'}. One life: {'on' if play.game.one_life else 'off'}."
        )

    def _dice(self, argument: str) -> None:
        play = self.play.twin()
        dice.queue(play, argument)
        self._turn_to(play, self.copy)
        self._say(f"Your dice, waiting to be used: {' '.join(map(str, play.game.dice.queue))}.")

    def _note(self, text: str) -> None:
        if not text:
            raise Refused("Say what to note.")
        self.memory.note(self.game.visit.section, text)
        self.save.notes.append(Note(section=self.game.visit.section, text=text))
        self._say("Noted.")

    def _save(self, name: str) -> None:
        if self.game.one_life:
            raise Refused("You chose one life: the autosave is the only save.")
        self._say(f"Saved as {saves.write_named(self.save, name, self.play.book.title).name}.")

    def _load(self, name: str) -> None:
        self._require_more_lives()
        self.load(saves.find(name))
        self._say(f"Loaded {name}.")

    def _split(self, argument: str) -> None:
        """Mends an imported book that lost a section's number, which left its text in the section before."""
        from turnto.importers.printed import split_section

        book, words = self.play.book, argument.split()
        if not book.by_hand or self.copy.path is None or self.copy.path.suffix != ".toml":
            raise Refused("Only an imported book can be split.")
        if not 2 <= len(words) <= 3:
            raise Refused("Say: split LOST PARAGRAPH [SECTION]. `split LOST` shows the paragraphs.")
        lost, paragraph, *given = (whole_number(word, "Each number") for word in words)
        host = given[0] if given else book.section_before(lost)
        if lost in book.sections or not 0 < lost <= 999_999 or host not in book.sections:
            raise Refused("Name a section that is missing, and split one that is there.")
        if not 1 < paragraph <= len(book.sections[host].text.split("\n\n")):
            raise Refused(f"Section {host} cannot be split before paragraph {paragraph}.")
        copy = adding.rewrite(self.copy, split_section(book, host, paragraph - 1, lost, self.copy.rules))
        self._turn_to(Play(copy.book, copy.rules, self.game), copy)
        self._say(f"Section {lost} now begins at what was paragraph {paragraph} of section {host}.")

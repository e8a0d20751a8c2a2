"""The commands that are about the game as a whole, and so are not the referee's."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from turnto import paths
from turnto.errors import Refused
from turnto.rules import Context, carry_over, dice, new_game
from turnto.rules.action import whole_number
from turnto.session import going_back, restoring
from turnto.storage import history, library, saves
from turnto.storage.savefile import Note
from turnto.storage.saves import Autosave
from turnto.words import matches

if TYPE_CHECKING:
    from turnto.session.session import Session


def _next(session: Session, _: str) -> None:
    from turnto.storage import adding

    won, sequel = session.context, session.context.book.next
    if won.game.status != "won" or not sequel:
        raise Refused("This book has no sequel." if won.game.status == "won" else "Win this book first.")
    if path := library.locate(sequel):
        loaded = library.open_book(path)
    elif path := adding.sequel_beside(session.loaded):
        loaded = adding.add(path).loaded
    else:
        mend = f"{restoring.how_to_get(sequel)} it with `turnto add FILE`."
        raise Refused(f"The next book, {sequel}, is not in the library. {mend} This game is kept.")
    if loaded.rules.scores.keys() != won.rules.scores.keys():
        raise Refused(f"{loaded.book.title} has other rules, so this hero cannot go on to it.")
    context = carry_over(won, loaded.book, loaded.rules)
    session.turn_to(context, loaded)
    session.events = context.events
    session.push(history.FRESH_START, "next", won.game.dice.queue)


def _ways(session: Session, way: str) -> None:
    """Turns a way of playing on or off. With other dice the hero is rolled afresh."""
    game, loaded, which = session.game, session.loaded, matches(way, ("own-dice", "one-life"))
    if len(which) != 1:
        raise Refused("Say: ways own-dice, or ways one-life")
    if not session.is_new:
        raise Refused("The ways of playing are chosen before a new hero begins.")
    if which == ["one-life"]:
        context = session.context.copy()
        context.game.one_life = not game.one_life
    else:
        context = new_game(
            loaded.book, loaded.rules, game.dice.seed, own_dice=not game.dice.own, one_life=game.one_life
        )
    session.save.history = history.History()
    session.take_up(session.save, context, loaded)
    own_dice, one_life = ("on" if chosen else "off" for chosen in (context.game.dice.own, context.game.one_life))
    session.say(f"Own dice: {own_dice}. One life: {one_life}.")


def _dice(session: Session, argument: str) -> None:
    context = session.context.copy()
    dice.queue(context, argument)
    session.turn_to(context, session.loaded)
    session.say(f"Your dice, waiting to be used: {' '.join(map(str, context.game.dice.queue))}.")


def _note(session: Session, text: str) -> None:
    if not text:
        raise Refused("Say what to note.")
    note = Note(book=session.game.book, section=session.game.visit.section, text=text)
    session.memory.note(note.section, text)
    session.save.notes += [note] * (note not in session.save.notes)
    session.say("Noted.")


def _save(session: Session, name: str) -> None:
    going_back.require_more_lives(session)
    session.say(f"Saved as {saves.write_named(session.save, name, session.context.book.title).name}.")


def _load(session: Session, name: str) -> None:
    going_back.require_more_lives(session)
    if not name:
        raise Refused("Say which save to load. `turnto saves` lists them.")
    save, context, loaded, own_file = restoring.load(saves.find(name))
    same_game = save.game_id == session.save.game_id
    if same_game:
        save.record = session.save.record
        save.notes += [note for note in session.save.notes if note not in save.notes]
    save.record.reloads += own_file is None
    if session.autosave and (own_file or not same_game):
        session.autosave = own_file or Autosave()
    else:
        save.history.unwritten = save.history.lines()
    session.take_up(save, context, loaded)
    session.say(f"Loaded {name}.")


def _split(session: Session, argument: str) -> None:
    """Mends an imported book that lost a section's number, which left its text in the section before."""
    from turnto.importers.printed import split_section
    from turnto.storage import adding

    book, path, words = session.context.book, session.loaded.path, argument.split()
    if not book.by_hand or path is None or path.parent != paths.books() or path.suffix.lower() != ".toml":
        raise Refused("Only an imported book in the library can be split.")
    if not 2 <= len(words) <= 3:
        raise Refused("Say: split LOST PARAGRAPH [SECTION]. `split LOST` shows the paragraphs.")
    lost, paragraph, *given = (whole_number(word, "Each number") for word in words)
    host = given[0] if given else book.section_before(lost)
    if lost in book.sections or not 0 < lost <= 999_999 or host not in book.sections:
        raise Refused("Name a section that is missing, and split one that is there.")
    if not 1 < paragraph <= len(book.sections[host].text.split("\n\n")):
        raise Refused(f"Section {host} cannot be split before paragraph {paragraph}.")
    loaded = adding.rewrite(session.loaded, split_section(book, host, paragraph - 1, lost, session.loaded.rules))
    session.turn_to(Context(loaded.book, loaded.rules, session.game), loaded)
    session.say(f"Section {lost} now begins at what was paragraph {paragraph} of section {host}.")


COMMANDS: dict[str, Callable[[Session, str], None]] = {
    "undo": going_back.undo,
    "retry": going_back.retry,
    "rewind": going_back.rewind,
    "restart": going_back.restart,
    "next": _next,
    "dice": _dice,
    "note": _note,
    "save": _save,
    "load": _load,
    "split": _split,
    "ways": _ways,
}

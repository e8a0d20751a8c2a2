"""The four ways of going back, and the moment to which each leads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from turnto.errors import Refused
from turnto.rules import dice
from turnto.rules.action import whole_number
from turnto.session import restoring
from turnto.storage.history import BOOK_START, BRANCH, FRESH_START, History

if TYPE_CHECKING:
    from turnto.session.session import Session


def require_more_lives(session: Session) -> None:
    if refusal := session.no_going_back:
        raise Refused(refusal)


def undo(session: Session, _: str) -> None:
    require_more_lives(session)
    moments = session.save.history.moments
    if len(moments) < 2:
        raise Refused("There is nothing to undo.")
    command, _events, faces = moments[-1].told()
    _go_back(session, len(moments) - 2, faces)
    session.save.record.undos += 1
    session.say(f"Undone: {command}.")


def retry(session: Session, _: str) -> None:
    require_more_lives(session)
    if session.game.status != "dead":
        raise Refused("Another try is for after a death. `undo` and `rewind` work at any time.")
    _go_back(session, _last_choice(session.save.history), fresh_dice=True)
    session.save.record.retries += 1
    session.say(f"Another try from section {session.game.visit.section}, with fresh dice.")


def rewind(session: Session, argument: str) -> None:
    require_more_lives(session)
    _go_back(session, _arrival(session.save.history, session.game.book, argument))
    session.save.record.rewinds += 1
    session.say(f"Rewound to section {session.game.visit.section}.")


def restart(session: Session, _: str) -> None:
    require_more_lives(session)
    _go_back(session, _book_start(session.save.history, session.game.book), fresh_dice=True)
    session.save.record.restarts += 1
    session.say("The same hero begins the book again, with fresh dice.")


def _go_back(session: Session, index: int, returned_faces: Sequence[int] = (), *, fresh_dice: bool = False) -> None:
    past, record, now = session.save.history, session.save.record, session.game
    game = restoring.game_at(past.moments[index])
    game.dice.queue = [*returned_faces, *now.dice.queue]
    if fresh_dice:
        game.dice.seed = dice.mix(now.dice.seed, record.retries + record.restarts)
    loaded = session.loaded if game.book == now.book else restoring.book_for(game)
    context = restoring.context_of(game, loaded, unedited=True)
    past.cut_back_to(index)
    session.return_to(context, loaded)
    if fresh_dice:
        # Otherwise an undo would bring the old dice back.
        past.amend(index, context.game.snapshot())
    session.reread_log()


def _last_choice(history: History) -> int:
    """Just before the last choice that had a rival, for going back less far could only end the same way."""
    moments = history.moments
    last = len(moments) - 1
    for index in range(last, 0, -1):
        marks = moments[index].marks
        if FRESH_START in marks:
            return index - (index == last)
        if BRANCH in marks:
            return index - 1
    if not last:
        raise Refused("This game has no history to go back to.")
    return 0


def _arrival(history: History, book: str, argument: str) -> int:
    """The latest at a section, or with `step N` the nth of the timeline."""
    arrivals = history.arrivals(book)
    if argument.lower().startswith("step "):
        step = whole_number(argument[5:], "The step")
        if not 1 <= step <= len(arrivals):
            raise Refused(f"The timeline has steps 1 to {len(arrivals)}." if arrivals else "The story has not begun.")
        return arrivals[step - 1]
    section = str(whole_number(argument.lower().removeprefix("to "), "The section"))
    for index in reversed(arrivals):
        if history.moments[index].section == section:
            return index
    raise Refused(f"This game has not been to section {section}.")


def _book_start(history: History, book: str) -> int:
    for index in reversed(history.arrivals(book)):
        if BOOK_START in history.moments[index].marks and not restoring.game_at(history.moments[index]).ending:
            return index
    raise Refused("This game's history does not reach back to the start of the book.")

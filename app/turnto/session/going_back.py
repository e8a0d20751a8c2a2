"""The four ways of going back, and the moment to which each leads."""

from collections.abc import Sequence
from dataclasses import replace

from turnto.errors import Refused
from turnto.rules import Action, Verb, dice, repair
from turnto.session import restoring
from turnto.session.playthrough import Playthrough
from turnto.storage.history import BOOK_START, BRANCH, FRESH_START, History


def require_more_lives(session: Playthrough) -> None:
    if refusal := session.no_going_back:
        raise Refused(refusal)


def undo(session: Playthrough, _: Action) -> None:
    require_more_lives(session)
    moments = session.save.history.moments
    if len(moments) < 2:
        raise Refused("There is nothing to undo.")
    command, _events, faces = moments[-1].told()
    _go_back(session, len(moments) - 2, faces)
    session.save.record.undos += 1
    session.say(f"Undone: {command}.")


def retry(session: Playthrough, _: Action) -> None:
    require_more_lives(session)
    if session.game.status != "dead":
        raise Refused("Another try is for after a death. `undo` and `rewind` work at any time.")
    _go_back(session, _last_choice(session.save.history), fresh_dice=True)
    session.save.record.retries += 1
    session.say(f"Another try from section {session.game.visit.section}, with fresh dice.")


def rewind(session: Playthrough, action: Action) -> None:
    require_more_lives(session)
    _go_back(session, _arrival(session.save.history, session.game.book, action))
    session.save.record.rewinds += 1
    session.say(f"Rewound to section {session.game.visit.section}.")


def restart(session: Playthrough, _: Action) -> None:
    require_more_lives(session)
    _go_back(session, _book_start(session.save.history, session.game.book), fresh_dice=True)
    session.save.record.restarts += 1
    session.say("The same hero begins the book again, with fresh dice.")


def _go_back(session: Playthrough, index: int, returned_faces: Sequence[int] = (), *, fresh_dice: bool = False) -> None:
    past, record, now = session.save.history, session.save.record, session.game
    game = restoring.with_visits(restoring.game_at(past.moments[index]), past.moments[: index + 1])
    game.dice.queue = [*returned_faces, *now.dice.queue]
    if fresh_dice:
        dice.reseed(game, now.dice.seed, record.retries + record.restarts)
    loaded = session.loaded
    if game.book != now.book:
        loaded = replace(restoring.book_for(game), follows_source=loaded.follows_source)
    context = repair.restored(game, loaded.book, loaded.rules, unedited=True)
    if game.book != now.book or game.creation or now.status == "won":
        from turnto.session import milestones

        # A game from before there was a roster has its checkpoints only in the history that is about to be cut.
        milestones.keep_past(session)
    past.cut_back_to(index)
    session.set_earlier_game(context, loaded)
    if fresh_dice:
        # Otherwise an undo would bring the old dice back.
        past.amend(context.game.snapshot())
    session.reread_log()


def _last_choice(history: History) -> int:
    """The moment before the last choice that had a rival. Going back less far could only end the same way."""
    moments = history.moments
    last = len(moments) - 1
    for index in range(last, 0, -1):
        marks = moments[index].marks
        if FRESH_START in marks:
            return min(index, last - 1)
        if BRANCH in marks:
            return index - 1
    if not last:
        raise Refused("This game has no history to go back to.")
    return 0


def _arrival(history: History, book: str, action: Action) -> int:
    """The latest arrival at a section, or that step of the timeline."""
    arrivals, number = history.arrivals(book), action.number
    if action.verb is Verb.REWIND_STEP:
        if not 1 <= number <= len(arrivals):
            raise Refused(f"The timeline has steps 1 to {len(arrivals)}." if arrivals else "The story has not begun.")
        return arrivals[number - 1]
    for index in reversed(arrivals):
        if history.moments[index].section == str(number):
            return index
    raise Refused(f"This game has not been to section {number}.")


def _book_start(history: History, book: str) -> int:
    for index in reversed(history.arrivals(book)):
        if BOOK_START in history.moments[index].marks and not restoring.game_at(history.moments[index]).ending:
            return index
    raise Refused("This game's history does not reach back to the start of the book.")

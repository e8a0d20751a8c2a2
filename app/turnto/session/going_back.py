"""Which moment each way of going back leads to."""

from turnto.errors import Refused
from turnto.rules.action import whole_number
from turnto.session.restoring import game_at
from turnto.storage.history import BOOK_START, BRANCH, FRESH_START, History


def undo(history: History) -> int:
    if len(history.moments) < 2:
        raise Refused("There is nothing to undo.")
    return len(history.moments) - 2


def retry(history: History) -> int:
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


def rewind(history: History, book: str, argument: str) -> int:
    """To the latest arrival at a section, or with `step N` to the nth arrival of the timeline."""
    arrivals = history.arrivals(book)
    if argument.lower().startswith("step "):
        step = whole_number(argument[5:], "The step")
        if not 1 <= step <= len(arrivals):
            raise Refused(f"The timeline has steps 1 to {len(arrivals)}.")
        return arrivals[step - 1]
    section = str(whole_number(argument.lower().removeprefix("to "), "The section"))
    for index in reversed(arrivals):
        if history.moments[index].section == section:
            return index
    raise Refused(f"This game has not been to section {section}.")


def restart(history: History, book: str) -> int:
    for index in reversed(history.arrivals(book)):
        if BOOK_START in history.moments[index].marks and not game_at(history.moments[index]).ending:
            return index
    raise Refused("This game's history does not reach back to the start of the book.")

"""Trying an action on a copy of the game, with each throw that it could be given."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from turnto.errors import DiceNeeded, Refused
from turnto.rules import Action, Context, Verb, apply

_MOST_DICE = 12


class Move(NamedTuple):
    commands: tuple[str, ...]
    after: Context


def attempts(context: Context, action: Action, faces: tuple[int, ...] = ()) -> Iterator[Move]:
    """The action, once for each total that its dice can show, highest first.

    The game must be set to the player's own dice, so that every throw is asked for.
    """
    after = context.copy()
    after.game.dice.queue = list(faces)
    try:
        apply(after, action)
    except DiceNeeded as needed:
        throws = combinations_with_replacement(reversed(context.rules.faces), needed.count)
        by_total = list({sum(throw): throw for throw in throws}.values())
        # A run of throws would multiply out, so after the first only the extremes are tried.
        for more in (by_total[0], by_total[-1]) if faces else by_total:
            if len(faces) < _MOST_DICE:
                yield from attempts(context, action, (*faces, *more))
    except Refused:
        return
    else:
        yield Move((str(Action(Verb.DICE, numbers=faces)), str(action)) if faces else (str(action),), after)

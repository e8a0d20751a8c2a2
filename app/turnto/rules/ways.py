"""Going by the compass: `go north` and `turn 12 north`."""

from turnto.book.compass import DIRECTIONS, Way
from turnto.errors import Refused
from turnto.rules import choices
from turnto.rules.action import Action, Offered, Verb
from turnto.rules.context import Context
from turnto.words import listed


def given(action: Action) -> Way:
    """The way that the player has named, if any."""
    return tuple(direction for word in action.name.split() for direction in DIRECTIONS if direction == word)


def as_turn(context: Context, action: Action) -> Action:
    """The `turn` that a `go` stands for. Any other action is returned as it is."""
    if action.verb is not Verb.GO:
        return action
    if context.game.status == "creating":
        raise Refused("Finish making your hero first.")
    if context.on_paper:
        raise Refused(f"On paper, give the section too, such as: turn 12 {action.name}")
    offers = list(choices.offers(context))
    leading = [offered for offered in offers if (offered.direction,) == given(action)]
    leading = leading or [offered for offered in offers if offered.way[:1] == given(action)]
    if not leading:
        raise Refused(f"No choice here leads {action.name}.")
    targets = list(dict.fromkeys(offered.action.number for offered in leading if offered.enabled))
    if len(targets) > 1:
        raise Refused(f"More than one choice leads {action.name}. Turn to {listed(map(str, targets), 'or')}.")
    chosen = min(leading, key=lambda offered: not offered.enabled)
    if chosen.spends:
        raise Refused(f"{chosen.spends} To take it, turn to {chosen.action.number}.")
    return chosen.action._replace(name=" ".join(chosen.way))


def meant(context: Context, action: Action, among: list[Offered]) -> list[Offered]:
    """The choices that a `turn` may mean. With no referee, the player's word on the way outranks the importer's."""
    to_there = [offered for offered in among if offered.action.numbers == action.numbers]
    way = given(action)
    that_way = [offered for offered in to_there if way in (offered.way[: len(way)], (offered.direction,))]
    if to_there and not that_way and not context.by_hand:
        raise Refused(f"The way to {action.number} does not lead {', then '.join(way)}.")
    return that_way or to_there


def gone(context: Context, action: Action) -> Way:
    """The way to remember for a `turn` that the referee has allowed."""
    if (context.by_hand or context.on_paper) and given(action):
        return given(action)
    # An importer's reading is not kept, so that a better one, or the player's own, stands.
    if context.by_hand or not any(choice.way for choice in context.section.choices):
        return ()
    fitting = meant(context, action, list(choices.offers(context)))
    return next((offered.way for offered in fitting if offered.enabled), ())

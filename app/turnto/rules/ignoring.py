"""Rounds in which the player says that a side's wounds do not count. They become terms, so the odds follow."""

from turnto.book.base import MAX_COUNT, bounds, within
from turnto.book.script import Modifier
from turnto.errors import Refused
from turnto.rules.action import Action
from turnto.rules.context import Context
from turnto.state import Fight
from turnto.words import counted

_WHY = "ignored by hand"
_FACTORS = {"hero": "hero_loss_times", "foe": "foe_loss_times"}
_WHOSE = {("hero",): "Your losses", ("foe",): "The foe's losses", ("hero", "foe"): "All losses"}


def ignore(context: Context, action: Action) -> None:
    """It replaces what was said before of the same side."""
    fight = context.fighting
    if not fight:
        raise Refused("There is no fight. Add the foe first, and then say whose losses are ignored.")
    sides = tuple(_FACTORS) if action.name in ("both", "none") else (action.name,)
    modifiers = [one for one in fight.encounter.modifiers if _side_of(one) not in sides]
    if action.name == "none":
        told = "All losses count"
    else:
        count, first = action.numbers[0] if action.numbers else 1, fight.round + 1
        if not 1 <= count <= MAX_COUNT:
            raise Refused(f"The rounds must be from 1 to {MAX_COUNT}, or `all`.")
        rounds = f"{first} or more" if action.other else f"{first}-{fight.round + count}"
        modifiers += [Modifier.model_validate({"why": _WHY, "rounds": rounds, _FACTORS[side]: 0}) for side in sides]
        told = f"{_WHOSE[sides]} are ignored {_how_long(fight, rounds)}"
    fight.encounter = fight.encounter.model_copy(update={"modifiers": tuple(modifiers)})
    context.say("hand", told, "by hand")


def in_words(fight: Fight) -> tuple[str, ...]:
    """What is ignored from the next round on."""
    return tuple(
        f"{_WHOSE[side,]} are ignored {_how_long(fight, one.rounds)}"
        for one in fight.encounter.modifiers
        if (side := _side_of(one)) and one.rounds and within(fight.round + 1, one.rounds)
    )


def _side_of(modifier: Modifier) -> str | None:
    return None if modifier.why != _WHY else "foe" if modifier.hero_loss_times else "hero"


def _how_long(fight: Fight, rounds: int | str) -> str:
    left = bounds(rounds)[1] - fight.round
    return "in this fight" if left > MAX_COUNT else f"for {counted(left, 'round')}"

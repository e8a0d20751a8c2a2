"""The rows of a game on paper, where the player tells turnto all that the page says."""

from collections.abc import Sequence

from turnto.rules import Action, Context, Verb, meals
from turnto.view.models import Row

TURN = Row("Turn to a section: number, Enter or ⇧arrow", opens="turn")
_EAT = Action(Verb.EAT)
_FOE = Row("Add a foe", opens="enemy")
_WOUND = Row("Change a score, gold or Meals", opens="change")
_ITEM = Row("Add an item", opens="add")
_MORE = Row("More: a potion's effect, a Meal due, the end…", opens="more")
_IN_A_FIGHT = (
    _FOE,
    Row("Ignore a round's losses", opens="ignore"),
    Row("A bonus or penalty for this fight", opens="bonus"),
    _WOUND,
)


def rows_around(context: Context, offered: Sequence[Row], listed: Sequence[Row]) -> tuple[Row, ...]:
    """The rows that the referee has `listed`, and those for what only the player can know."""
    if context.in_melee:
        return (*listed, *_IN_A_FIGHT)
    if context.visit.aside:
        return (*listed, _ITEM, _WOUND)
    # Before its first round, a fight may still be got round.
    if context.fighting:
        return (*listed, *_IN_A_FIGHT, TURN)
    eating = next((row for row in offered if row.action == _EAT), Row("", _EAT))
    eating = eating._replace(place=None, label=f"Eat a Meal ({len(meals.larder(context)) or 'none'} left)")
    return (TURN, *listed, eating, _FOE, _ITEM, _WOUND, _MORE)

"""How a hero grows, as a rule set describes it: disciplines, circles of them, and powers."""

from typing import Literal

from pydantic import Field

from turnto.book.base import Figure, Fixed, Names
from turnto.book.script import Modifier


class Discipline(Fixed):
    about: str
    skill: int = 0
    """A bonus in a fight. If the discipline has weapons, one of the hero's must be in hand."""
    weapons: Names = ()
    """One for each face of the die: the hero's weapon is drawn by lot."""
    masters: Names = ()
    """The weapons from which the hero picks `weapon_picks`, and `weapon_gain` more in each later book."""
    weapon_picks: Figure = 1
    weapon_gain: Figure = 1
    unarmed: int | None = None
    """Stands in for the rule set's figure for bare hands."""
    heals: Figure = 0
    heals_at_most: Figure | None = None
    """In one book."""
    feeds: bool = False
    replaces: Names = ()
    """Disciplines whose bonus or healing is not added to this one's."""
    at_rank: dict[str, dict[Literal["skill", "unarmed", "heals"], int]] = {}
    """Figures that stand in for those above, from a rank on."""

    @property
    def all_weapons(self) -> tuple[str, ...]:
        return self.weapons or self.masters


class Circle(Fixed):
    """A set of disciplines that raises the scores of a hero who has all of them."""

    needs: Names
    adds: dict[str, Figure]


class Power(Fixed):
    """A way of fighting that a discipline allows. One with a `cost` is switched on, and a free one acts by itself."""

    name: str
    discipline: str
    rank: str | None = None
    skill: int = 0
    cost: Figure = 0
    """Health, for each round."""
    above: Figure = 0
    """It is idle unless the hero has more health than this."""
    strike: Figure = 0
    strike_dice: int = Field(0, ge=0, le=3)
    """Harm done to the foe as the round opens: a figure, or so many dice with a 0 counting as 1."""
    once: bool = False
    """It acts in one round of a fight, and is idle after that."""
    price: Figure = 0
    modifiers: tuple[Modifier, ...] = ()
    """A power with `modifiers` is used by name before a fight, for its `price` in health, and they last that fight."""
    restores: Figure = 0
    at_most: Figure = 0
    """A power that `restores` health is used by name: in a fight, once in a book, at this health or less."""
    immunity: Names = ()
    """The names by which a fight's `immune` stops it."""
    replaces: Names = ()
    """Disciplines whose bonus is not added to this one's, and whose powers give way to it."""
    at_rank: dict[str, dict[Literal["skill", "cost", "above"], Figure]] = {}

    @property
    def is_free(self) -> bool:
        """Whether it is a bonus that acts by itself."""
        return bool(self.skill) and not self.cost

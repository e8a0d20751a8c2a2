"""A fight under way, and what the last one left."""

from typing import Annotated, Literal

from pydantic import Field

from turnto.book.base import Figure
from turnto.book.script import Encounter, Outcome
from turnto.state.base import LAZILY, State


class Fight(State):
    encounter: Annotated[Encounter, LAZILY]
    health: list[Figure]
    points: Figure | None = None
    """What the hero has left, in a contest that is fought for points and not for health."""
    double: Figure = 0
    """The health of the hero's double, who fights in his place while it has any."""
    counted_wounds: Figure = 0
    """How many wounds have counted toward a modifier's `first_wounds`."""
    target: int = Field(0, ge=0)
    round: int = Field(0, ge=0)
    wounds: int = 0
    dealt: int = 0
    bonus: int = 0
    outcome: Outcome | None = None
    by_hand: bool = False
    last_pick: int | None = None
    last_ratio: int | None = None
    last_by_double: bool = False
    last_skill: int = 0
    """The hero's skill in the last round, with its bonuses."""
    last_dice: list[list[int]] = []
    """The last round's faces: the hero's, and then each foe's. Empty for a foe who threw none."""
    last_dealt: list[int] = []
    """What each foe lost in the last round."""
    last_taken: list[int] = []
    """What the hero lost to each foe in the last round."""
    weapons_used: list[str] = []
    spent: list[str] = []
    """The names of the powers that work once in a fight, and have been used in this one."""
    luck: list[Literal["dealt", "taken"]] = []
    """The wounds of the last round that a test of luck may still change."""


class Aftermath(State):
    """How the last fight left its foes, for a fight that takes it up again."""

    section: int
    health: list[Figure]

"""One whole game."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from turnto.book.base import Id
from turnto.book.script import Ending
from turnto.state.base import State
from turnto.state.fight import Aftermath, Fight
from turnto.state.hero import Hero
from turnto.state.visit import Visit

VERSION = 2
Status = Literal["creating", "playing", "dead", "won"]


class Dice(State):
    """Each throw follows from the seed and the count, so going back in time cannot change it."""

    seed: int
    thrown: int = Field(0, ge=0)
    queue: list[int] = []
    own: bool = False


class Creation(State):
    rolled: bool = False
    returning: bool = False
    may_roll_afresh: bool = False
    known: int = Field(0, ge=0)
    """Disciplines brought from earlier books."""
    allowed: int = Field(0, ge=0)
    """How many disciplines the hero begins with, the known ones among them."""
    mastered: dict[str, int] = {}
    """How many mastered weapons were brought from earlier books, by discipline."""
    picked: list[int] = []
    """Places in the equipment list."""


class Game(State):
    book: Id
    rules: str
    version: int = 1
    """The save format whose rules this state keeps. `repair` brings an earlier one up to date."""
    ending: Ending | None = None
    one_life: bool = False
    by_hand: int = Field(0, ge=0)
    looted: list[str] = []
    """Each as `section:item`."""
    hero: Hero = Field(default_factory=Hero)
    visit: Visit
    fight: Fight | None = None
    aftermath: Aftermath | None = None
    creation: Creation | None = None
    dice: Dice

    @property
    def status(self) -> Status:
        if self.ending:
            return "won" if self.ending == "victory" else "dead"
        return "creating" if self.creation else "playing"

    def snapshot(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    def deep_copy(self) -> Game:
        """A copy that shares nothing. By way of JSON it is several times quicker than a deep copy."""
        return Game.model_validate_json(self.snapshot())

"""The state of one game. Data only: the rules package is what changes it."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from turnto.book.base import Figure, Id, SectionNumber
from turnto.book.model import Item
from turnto.book.script import Encounter, Ending, Group, Outcome, Shop, Step

Status = Literal["creating", "playing", "dead", "won"]


class State(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)
    # Assignments are not validated, and pydantic's own bookkeeping for them is a tenth of the referee's time.
    __setattr__ = object.__setattr__


class Dice(State):
    """Each throw follows from the seed and the count, so going back in time cannot change it."""

    seed: int
    thrown: int = Field(0, ge=0)
    queue: list[int] = []
    own: bool = False


class Score(State):
    current: int = Field(ge=0)
    initial: Figure
    """Before any item's bonus."""


class Stash(State):
    items: list[str] = []
    gold: int = Field(0, ge=0)
    wielded: str | None = None


class Hero(State):
    gold: int = Field(0, ge=0)
    disciplines: list[str] = []
    skilled_weapon: str | None = None
    items: list[str] = []
    wielded: str | None = None
    safekeeping: list[str] = []
    flags: list[str] = []
    combat_loss: int = Field(0, ge=0)
    scores: dict[str, Score] = {}
    counters: dict[str, int] = {}
    stashes: dict[str, Stash] = {}
    lore: dict[str, Item] = {}
    """What items do that this book does not know: those from earlier books, or added by hand."""


class Pile(State):
    """Things that lie in the section and may be taken."""

    items: list[str]
    picks: int | None = Field(None, ge=0)
    in_exchange_for: Group | None = None
    loot: bool = False
    """Taking from it is remembered, so that it is not there on a return."""
    used: bool = False
    """The hero has had these before, so armour among them restores nothing."""


class Visit(State):
    """One stay in one section."""

    section: SectionNumber
    came_from: int | None = None
    passages: list[str] = []
    todo: list[Step] = []
    """The arrival's steps that are still to come. The first is waiting for the player, or for the fight to end."""
    aside: list[Step] = []
    """Likewise for an option, an item or a choice. They go before `todo`."""
    piles: list[Pile] = []
    gold: int = Field(0, ge=0)
    gold_offers: Figure = 0
    """How many offers of loot are in `gold`. Taking it uses up each of them."""
    shop: Shop | None = None
    bought: list[str] = []
    gone: list[str] = []
    """Loot that was taken on earlier visits."""
    options_taken: list[int] = []
    values: dict[str, int] = {}
    lucky: bool | None = None
    answered: Literal["right", "wrong"] | None = None
    outcome: Outcome = "won"
    begun: bool = False
    fought: bool = False
    boost: str | None = None


class Fight(State):
    encounter: Encounter
    health: list[Figure]
    target: int = Field(0, ge=0)
    round: int = Field(0, ge=0)
    wounds: int = 0
    dealt: int = 0
    bonus: int = 0
    outcome: Outcome | None = None
    by_hand: bool = False
    last_pick: int | None = None
    last_ratio: int | None = None
    luck: list[Literal["dealt", "taken"]] = []
    """The wounds of the last round that a test of luck may still change."""


class Aftermath(State):
    """How the last fight left its foes, for a fight that takes it up again."""

    section: int
    health: list[Figure]


class Creation(State):
    rolled: bool = False
    known: int = Field(0, ge=0)
    """Disciplines brought from earlier books."""
    allowed: int = Field(0, ge=0)
    picked: list[int] = []


class Game(State):
    book: Id
    rules: str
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

"""The hero: all that is on the action chart, and all that goes on to the next book."""

from typing import Annotated

from pydantic import Field

from turnto.book.base import Figure
from turnto.book.model import Item
from turnto.state.base import LAZILY, State

Count = Annotated[int, Field(ge=0)]


class Score(State):
    current: int = Field(ge=0)
    initial: Figure
    """Before any item's bonus."""


class Stash(State):
    items: list[str] = []
    gold: int = Field(0, ge=0)
    coins: dict[str, Count] = {}
    wielded: str | None = None


class Hero(State):
    gold: int = Field(0, ge=0)
    coins: dict[str, Count] = {}
    disciplines: list[str] = []
    skilled_weapon: str | None = None
    """The weapon that was drawn by lot for a discipline."""
    mastered: dict[str, list[str]] = {}
    """The weapons that were picked, by discipline."""
    former_disciplines: list[str] = []
    """Those kept from an earlier rule set. They have their effects, and count for no rank."""
    former_ranks: list[str] = []
    power: str | None = None
    """The id of the power that is switched on."""
    items: list[str] = []
    wielded: str | None = None
    safekeeping: list[str] = []
    stored_gold: Count = 0
    flags: list[str] = []
    visited: dict[int, Annotated[str, Field(pattern="^[0-9a-f]{1,250}$")]] = {}
    """For each book of the series, by its number, the sections that he has been to as the bits of a number."""
    forgotten_until: int = 0
    """In books up to this one he may have been to more, as he comes from a save that had lost its past."""
    spent: list[str] = []
    """The powers that work once in a book, and have been used in this one."""
    healed: Count = 0
    """The health that his disciplines have restored in this book, where they have a limit."""
    suspended: list[str] = []
    """Disciplines that he cannot use in this book. They still count for rank."""
    made_by_hand: bool = False
    """His chart was filled in with no referee, so it may be over the limits."""
    combat_loss: int = Field(0, ge=0)
    scores: dict[str, Score] = {}
    counters: dict[str, int] = {}
    stashes: dict[str, Stash] = {}
    lore: dict[str, Annotated[Item, LAZILY]] = {}
    """What items do that this book does not know: those from earlier books, or added by hand."""

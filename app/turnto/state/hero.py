"""The hero: all that is on the action chart, and all that goes on to the next book."""

from pydantic import Field

from turnto.book.base import Figure
from turnto.book.model import Item
from turnto.state.base import State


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
    flags: list[str] = []
    combat_loss: int = Field(0, ge=0)
    scores: dict[str, Score] = {}
    counters: dict[str, int] = {}
    stashes: dict[str, Stash] = {}
    lore: dict[str, Item] = {}
    """What items do that this book does not know: those from earlier books, or added by hand."""

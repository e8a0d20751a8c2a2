"""The hero's stay in one section."""

from typing import Annotated, Literal

from pydantic import Field

from turnto.book.base import Figure, SectionNumber
from turnto.book.script import Group, Outcome, Shop, Step
from turnto.state.base import LAZILY, State
from turnto.state.hero import Count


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
    todo: list[Annotated[Step, LAZILY]] = []
    """The arrival's steps that are still to come. The first is waiting for the player, or for the fight to end."""
    aside: list[Annotated[Step, LAZILY]] = []
    """Likewise for an option, an item or a choice. They go before `todo`."""
    piles: list[Pile] = []
    gold: int = Field(0, ge=0)
    coins: dict[str, Count] = {}
    gold_offers: Figure = 0
    """How many offers of loot are in `gold`. Taking it uses up each of them."""
    shop: Annotated[Shop, LAZILY] | None = None
    bought: list[str] = []
    gone: list[str] = []
    """Loot that was taken on earlier visits."""
    options_taken: list[int] = []
    values: dict[str, int] = {}
    last_roll: list[int] = []
    """The faces of the latest roll or test, until a round is fought."""
    lucky: bool | None = None
    answered: Literal["right", "wrong"] | None = None
    outcome: Outcome = "won"
    begun: bool = False
    fought: bool = False
    boost: str | None = None

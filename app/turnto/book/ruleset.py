"""A rule set: the figures of one game system, and which of the two combat systems it fights with."""

from __future__ import annotations

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from turnto.book.base import FORMAT, Figure, Fixed, Id, Names, Span, bounds
from turnto.book.model import Item, Outfit
from turnto.book.script import every_step

Loss = Figure | Literal["K"]


class ScoreRule(Fixed):
    name: str = ""
    dice: int = Field(1, ge=0, le=6)
    plus: Figure = 0
    halved: bool = False
    test_dice: int = Field(0, ge=0, le=6)
    test_cost: Figure = 0
    aliases: Names = ()


class Discipline(Fixed):
    about: str
    skill: int = 0
    weapons: Names = ()
    heals: Figure = 0
    feeds: bool = False


class Column(Fixed):
    """One column of a results table: for each face of the die, the foe's loss and the hero's."""

    ratio: Span
    losses: tuple[tuple[Loss, Loss], ...]


class Luck(Fixed):
    """What a wound becomes when the hero tests a score straight after it."""

    score: str
    dealt: tuple[Figure, Figure]
    taken: tuple[Figure, Figure]


class RuleSet(Fixed):
    format: int = FORMAT
    id: Id
    title: str
    summary: str = ""
    combat: Literal["table", "opposed"]
    die: Span = "1-6"
    skill: str
    health: str
    scores: dict[str, ScoreRule]
    gold_name: str = "Gold"
    max_gold: Figure | None = None
    max_weapons: Figure | None = None
    backpack_slots: Figure | None = None
    meal_restores: Figure = 0
    hunger: Figure = 0
    unarmed: int = 0
    wound: int = Field(2, ge=1, le=99)
    escape_cost: Figure = 0
    luck: Luck | None = None
    table: tuple[Column, ...] = ()
    discipline_picks: Figure = 0
    disciplines: dict[str, Discipline] = {}
    ranks: Names = ()
    items: dict[str, Item] = {}
    hero: Outfit = Field(default_factory=Outfit)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        named = [("skill", self.skill), ("health", self.health), *([("luck", self.luck.score)] if self.luck else [])]
        named += [("hero", score) for step in every_step(self.hero.kit) for score in step.scores]
        named += [("items", score) for item in self.items.values() for step in item.steps() for score in step.scores]
        for key, score in named:
            if score not in self.scores:
                raise ValueError(f"`{key}` names {score}, which is not among the scores: {', '.join(self.scores)}")
        if not 2 <= len(self.faces) <= 20 or self.faces[0] < 0:
            raise ValueError('`die` must have 2 to 20 faces, none below 0, such as "1-6"')
        if self.combat == "table" and {len(column.losses) for column in self.table} != {len(self.faces)}:
            raise ValueError("`table` needs columns that each have a pair of losses for every face of the die")
        if any(rule.weapons and len(rule.weapons) != len(self.faces) for rule in self.disciplines.values()):
            raise ValueError("a discipline's `weapons` needs one weapon for every face of the die")
        if self.discipline_picks > len(self.disciplines):
            raise ValueError("`discipline_picks` is more than the number of disciplines")
        health = self.scores[self.health]
        if health.plus + health.dice * self.faces[0] < 1:
            raise ValueError(f"a hero could start with no {self.health}. Give it `dice` or `plus`")
        return self

    @property
    def moving_values(self) -> set[str]:
        """The values that a round's dice change, and on which its terms may therefore not depend."""
        return {"wounds", "dealt", "combat_loss", self.health}

    @cached_property
    def faces(self) -> range:
        low, high = bounds(self.die)
        return range(low, high + 1)

    def name_of(self, score: str) -> str:
        return self.scores[score].name or score.replace("_", " ").title()

    def column(self, ratio: int) -> Column:
        """A ratio past either end of the table reads the column at that end."""
        return next((column for column in self.table if ratio <= bounds(column.ratio)[1]), self.table[-1])

    def rank(self, disciplines: int) -> str | None:
        return self.ranks[min(disciplines, len(self.ranks)) - 1] if self.ranks and disciplines else None

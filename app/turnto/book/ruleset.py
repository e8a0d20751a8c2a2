"""A rule set: the figures of one game system, and which of the two combat systems it fights with."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from turnto.book.base import FORMAT, Figure, Fixed, Id, Names, Span, bounds
from turnto.book.model import Item, Outfit, ScoreRule
from turnto.book.progression import Circle, Discipline, Power
from turnto.book.script import Bonus, Modifier, every_step

Loss = Figure | Literal["K"]
COMBAT_KEYS = {"table": ("table",), "opposed": ()}
"""The keys that a rule set must have for each combat system."""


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
    coins: dict[Id, Annotated[int, Field(ge=1)]] = {}
    max_weapons: Figure | None = None
    backpack_slots: Figure | None = None
    max_special_items: Figure | None = None
    ammunition: dict[str, str] = {}
    enforced: bool = True
    meal_restores: Figure = 0
    hunger: Figure = 0
    unarmed: int = 0
    wound: int = Field(2, ge=1, le=99)
    escape_cost: Figure = 0
    luck: Luck | None = None
    table: tuple[Column, ...] = ()
    discipline_picks: Figure = 0
    discipline_gain: Figure = 1
    disciplines: dict[str, Discipline] = {}
    former_disciplines: dict[str, Discipline] = {}
    innate: Names = ()
    birthright: dict[str, Names] = {}
    optional_kit: dict[str, Names] = {}
    """Of each list, a new hero whose chart is kept by hand may pick one item. Nothing picks it for him."""
    keeps_special_items: Names | None = None
    may_roll_afresh: bool = False
    ranks: Names = ()
    former_ranks: Names = ()
    """Those of the rule sets before, which a hero may have held."""
    rank_offset: Figure = 0
    circles: dict[str, Circle] = {}
    powers: dict[Id, Power] = {}
    gain_per_book: dict[str, Figure] = {}
    modifiers: tuple[Modifier, ...] = ()
    roll_bonuses: dict[str, tuple[Bonus, ...]] = {}
    items: dict[str, Item] = {}
    hero: Outfit = Field(default_factory=Outfit)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if fault := next(chain(self._unknown_names(), self._bad_figures()), None):
            raise ValueError(fault)
        return self

    def _unknown_names(self) -> Iterator[str]:
        scores = [("skill", self.skill), ("health", self.health)]
        if self.luck:
            scores.append(("luck", self.luck.score))
        scores += [("hero", score) for step in every_step(self.hero.kit) for score in step.scores]
        scores += [("items", score) for item in self.items.values() for step in item.steps() for score in step.scores]
        scores += [("circles", score) for circle in self.circles.values() for score in circle.adds]
        scores += [("gain_per_book", score) for score in self.gain_per_book]
        disciplines = [("circles", name) for circle in self.circles.values() for name in circle.needs]
        disciplines += [("innate", name) for name in self.innate]
        disciplines += [("powers", power.discipline) for power in self.powers.values()]
        ranks = [("disciplines", rank) for rule in self.disciplines.values() for rank in rule.at_rank]
        for power in self.powers.values():
            if power.discipline in self.disciplines:
                ranks += [("powers", rank) for rank in (power.rank, *power.at_rank) if rank]
        ammunition = [name for name, item in self.items.items() if item.kind == "ammunition"]
        for what, known, named in (
            ("scores", list(self.scores), scores),
            ("disciplines", list(self.all_disciplines), disciplines),
            ("ranks", list(self.ranks), ranks),
            ("items of that kind", ammunition, [("ammunition", name) for name in self.ammunition.values()]),
        ):
            for key, name in named:
                if name not in known:
                    yield f"`{key}` names {name}, which is not among the {what}: {', '.join(known) or 'there are none'}"

    def _bad_figures(self) -> Iterator[str]:
        faces, health = self.faces, self.scores[self.health]
        if not 2 <= len(faces) <= 20 or faces[0] < 0:
            yield '`die` must have 2 to 20 faces, none below 0, such as "1-6"'
        if "table" in COMBAT_KEYS[self.combat] and {len(column.losses) for column in self.table} != {len(faces)}:
            yield "`table` needs columns that each have a pair of losses for every face of the die"
        for rule in self.all_disciplines.values():
            if rule.weapons and len(rule.weapons) != len(faces):
                yield "a discipline's `weapons` needs one weapon for every face of the die"
            if rule.weapons and rule.masters:
                yield "a discipline's weapon is drawn by lot (`weapons`) or picked (`masters`), and not both"
        if self.discipline_picks > len(self.disciplines):
            yield "`discipline_picks` is more than the number of disciplines"
        if health.from_zero or health.uncapped:
            yield f"{self.health} is the hero's health, so it cannot be `from_zero` or `uncapped`"
        if health.plus + health.dice * faces[0] < 1:
            yield f"a hero could start with no {self.health}. Give it `dice` or `plus`"

    @property
    def moving_values(self) -> set[str]:
        """The values that a round's dice change, and on which its terms may therefore not depend."""
        return {"wounds", "dealt", "foe_health", "combat_loss", self.health}

    @cached_property
    def faces(self) -> range:
        low, high = bounds(self.die)
        return range(low, high + 1)

    @cached_property
    def all_disciplines(self) -> dict[str, Discipline]:
        return self.former_disciplines | self.disciplines

    @cached_property
    def unenforced(self) -> RuleSet:
        """These rules for a book that has rules of its own, where the player fills in the chart."""
        return self.model_copy(update={"enforced": False, "discipline_picks": 0, "discipline_gain": 0})

    def with_scores(self, scores: dict[str, ScoreRule]) -> RuleSet:
        """These rules with more scores. One that they have already stays as it is."""
        added = {key: rule for key, rule in scores.items() if key not in self.scores}
        return self.model_copy(update={"scores": self.scores | added}) if added else self

    def name_of(self, score: str) -> str:
        return self.scores[score].name or score.replace("_", " ").title()

    def column(self, ratio: int) -> Column:
        """The results table's column for a ratio. One past either end reads the column at that end."""
        return next((column for column in self.table if ratio <= bounds(column.ratio)[1]), self.table[-1])

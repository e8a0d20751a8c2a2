"""A game together with its book and rules, and the questions that every rule asks of them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from turnto.book.model import Book, Item, Section
from turnto.book.ruleset import Discipline, RuleSet
from turnto.book.script import Step
from turnto.state import Fight, Game
from turnto.words import base_name

EventKind = Literal["arrival", "loss", "gain", "roll", "round", "fight", "outcome", "info", "hand", "end"]


class Event(NamedTuple):
    kind: EventKind
    text: str


@dataclass(slots=True)
class Play:
    book: Book
    rules: RuleSet
    game: Game
    events: list[Event] = field(default_factory=list)
    assumed: dict[str, int] = field(default_factory=dict)
    """Values that stand in for the real ones while looking ahead."""

    def twin(self) -> Play:
        return Play(self.book, self.rules, self.game.twin())

    def say(self, kind: EventKind, text: str, why: str = "") -> None:
        self.events.append(Event(kind, f"{text} ({why})." if why else f"{text}."))

    @property
    def on_paper(self) -> bool:
        return not self.book.sections

    @property
    def section(self) -> Section:
        return self.book.sections.get(self.game.visit.section) or Section.model_construct()

    @property
    def by_hand(self) -> bool:
        """Whether the player, and not the referee, applies this section's effects."""
        return self.book.by_hand or self.section.by_hand

    @property
    def fighting(self) -> Fight | None:
        fight = self.game.fight
        return fight if fight and fight.outcome is None else None

    @property
    def in_melee(self) -> bool:
        """Whether a fight is under way and its first round has been fought."""
        fight = self.fighting
        return bool(fight and fight.round)

    @property
    def waiting(self) -> Step | None:
        """The step that needs the player now."""
        visit = self.game.visit
        if visit.aside:
            return visit.aside[0]
        return visit.todo[0] if visit.todo and not self.fighting else None

    @property
    def health(self) -> int:
        return self.game.hero.scores[self.rules.health].current

    @property
    def disciplines(self) -> dict[str, Discipline]:
        """The hero's disciplines that the rule set knows."""
        known = self.rules.disciplines
        return {name: known[name] for name in self.game.hero.disciplines if name in known}

    def full_name(self, discipline: str) -> str:
        """With its weapon, if it has one: `Weaponskill (Axe)`."""
        rule, weapon = self.rules.disciplines.get(discipline), self.game.hero.skilled_weapon
        return f"{discipline} ({weapon})" if rule and rule.weapons and weapon else discipline

    def knows(self, discipline: str) -> bool:
        name = base_name(discipline)
        return name in self.game.hero.disciplines and discipline in (name, self.full_name(name))

    def item(self, name: str) -> Item:
        known = self.book.items.get(name) or self.game.hero.lore.get(name) or self.rules.items.get(name)
        if known:
            return known
        return self.item(base_name(name)) if base_name(name) != name else _PLAIN

    def is_a(self, name: str, wanted: str) -> bool:
        return wanted in (name, base_name(name)) or wanted in self.item(name).counts_as

    def carried(self, wanted: str) -> list[str]:
        """The hero's items that answer to a name, those called exactly that first."""
        return sorted((name for name in self.game.hero.items if self.is_a(name, wanted)), key=wanted.__ne__)


_PLAIN = Item.model_construct()

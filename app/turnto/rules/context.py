"""A game together with its book and rules, and the questions that every rule asks of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from turnto.book.model import Book, Item, Section
from turnto.book.ruleset import Discipline, RuleSet
from turnto.book.script import Step
from turnto.state import Fight, Game
from turnto.words import base_name

EventKind = Literal["arrival", "loss", "gain", "roll", "terms", "round", "fight", "outcome", "info", "hand", "end"]


class Event(NamedTuple):
    kind: EventKind
    text: str


class Catalogue(dict[str, Item]):
    """What each item is. The referee asks this more than anything else, so each name is looked up once."""

    def __init__(self, *tables: dict[str, Item]) -> None:
        self._tables = tables

    def __missing__(self, name: str) -> Item:
        known = (table[key] for key in (name, base_name(name)) for table in self._tables if key in table)
        self[name] = item = next(known, _PLAIN)
        return item


@dataclass(slots=True)
class Context:
    book: Book
    rules: RuleSet
    game: Game
    events: list[Event] = field(default_factory=list)
    assumed: dict[str, int] = field(default_factory=dict)
    """Values that stand in for the real ones while looking ahead."""
    item: Callable[[str], Item] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self.item = Catalogue(self.book.items, self.game.hero.lore, self.rules.items).__getitem__

    def define(self, name: str, item: Item) -> None:
        self.game.hero.lore[name] = item
        self.__post_init__()

    def copy(self) -> Context:
        return Context(self.book, self.rules, self.game.deep_copy())

    def assuming(self, **values: int) -> Context:
        """The same game, with these values in place of the real ones."""
        ahead = Context(self.book, self.rules, self.game, self.events, values)
        ahead.item = self.item
        return ahead

    def say(self, kind: EventKind, text: str, why: str = "") -> None:
        self.events.append(Event(kind, f"{text} ({why})." if why else f"{text}."))

    @property
    def on_paper(self) -> bool:
        return not self.book.sections

    @property
    def section(self) -> Section:
        return self.book.sections.get(self.game.visit.section) or _BLANK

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

    def is_a(self, name: str, wanted: str) -> bool:
        return wanted in self.item(name).counts_as or (name.startswith(wanted) and wanted in (name, base_name(name)))

    def carried(self, wanted: str) -> list[str]:
        """The hero's items that answer to a name, those called exactly that first."""
        return sorted([name for name in self.game.hero.items if self.is_a(name, wanted)], key=wanted.__ne__)


_PLAIN = Item.model_construct()
_BLANK = Section.model_construct()

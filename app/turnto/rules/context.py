"""A game together with its book and rules, and the questions that every rule asks of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from turnto.book.model import Book, Item, Section
from turnto.book.progression import Discipline, Power
from turnto.book.ruleset import RuleSet
from turnto.book.script import Step
from turnto.state import Fight, Game, Hero, Visit
from turnto.words import base_name

EventKind = Literal["arrival", "loss", "gain", "roll", "terms", "round", "fight", "outcome", "info", "hand", "end"]
RankedT = TypeVar("RankedT", Discipline, Power)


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
    """What every rule is given: the game to change, the book and rules to go by, and a list for what happened."""

    book: Book
    rules: RuleSet
    game: Game
    events: list[Event] = field(default_factory=list)
    assumed: dict[str, int] = field(default_factory=dict)
    """Values that stand in for the real ones while looking ahead."""
    stand_in_weapon: str | None = None
    """While working out a round: the weapon that stands in for the wielded one. Empty for none."""
    assumes_forgotten_visits: bool = False
    """While judging a choice: whether the hero has been wherever his save is silent."""
    item: Callable[[str], Item] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.book.own_rules and self.rules.enforced:
            self.rules = self.rules.unenforced
        self._catalogue_items()

    def _catalogue_items(self) -> None:
        self.item = Catalogue(self.book.items, self.game.hero.lore, self.rules.items).__getitem__

    def define(self, name: str, item: Item) -> None:
        """Says what an item is that neither the book nor the rules know."""
        self.hero.lore[name] = item
        self._catalogue_items()

    def forget_definitions(self, names: list[str]) -> None:
        for name in names:
            del self.hero.lore[name]
        self._catalogue_items()

    def copy(self) -> Context:
        return Context(self.book, self.rules, self.game.deep_copy())

    def assuming(self, **values: int) -> Context:
        """The same game, with these values in place of the real ones."""
        ahead = Context(self.book, self.rules, self.game, self.events, values, self.stand_in_weapon)
        ahead.item = self.item
        return ahead

    def say(self, kind: EventKind, text: str, why: str = "") -> None:
        """Reports an event, with its cause in brackets."""
        self.events.append(Event(kind, f"{text} ({why})." if why else f"{text}."))

    @property
    def hero(self) -> Hero:
        return self.game.hero

    @property
    def visit(self) -> Visit:
        return self.game.visit

    @property
    def weapon(self) -> str | None:
        """The weapon in the hero's hand."""
        return self.game.hero.wielded if self.stand_in_weapon is None else self.stand_in_weapon or None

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
    def ranks(self) -> tuple[str, ...]:
        """The ranks that the hero has reached under these rules, lowest first."""
        return self.rules.ranks[: max(0, len(self.game.hero.disciplines) - self.rules.rank_offset)]

    @property
    def rank(self) -> str | None:
        """The rank on the chart. Where the player fills that in, the referee cannot know it."""
        return self.ranks[-1] if self.ranks and self.rules.enforced else None

    def has_rank(self, rank: str) -> bool:
        return rank in self.ranks or rank in self.game.hero.former_ranks

    def at_present_rank(self, rule: RankedT) -> RankedT:
        """A discipline or a power with the figures that the hero's rank gives it."""
        improved: dict[str, int] = {}
        for rank in (*self.game.hero.former_ranks, *self.ranks) if rule.at_rank else ():
            improved.update(rule.at_rank.get(rank, {}).items())
        return rule.model_copy(update=improved) if improved else rule

    @property
    def disciplines(self) -> dict[str, Discipline]:
        """The hero's disciplines that the rule set knows, former ones too, with their present figures."""
        hero, known = self.game.hero, self.rules.all_disciplines
        names = (*hero.disciplines, *hero.former_disciplines)
        return {
            name: self.at_present_rank(known[name]) for name in names if name in known and name not in hero.suspended
        }

    def weapons_of(self, discipline: str) -> list[str]:
        """The hero's weapons for a discipline: the one drawn by lot, or those picked."""
        hero, rule = self.game.hero, self.rules.all_disciplines.get(discipline)
        if rule and rule.weapons and hero.skilled_weapon:
            return [hero.skilled_weapon]
        return hero.mastered.get(discipline, [])

    def full_name(self, discipline: str) -> str:
        """A discipline with its weapons, if it has any: `Weaponskill (Axe)`."""
        weapons = self.weapons_of(discipline)
        return f"{discipline} ({', '.join(weapons)})" if weapons else discipline

    def knows(self, discipline: str) -> bool:
        """Whether the hero has a discipline, and the weapon that is named in brackets after it, if one is."""
        hero, name = self.game.hero, base_name(discipline)
        if name in hero.suspended or (name not in hero.disciplines and name not in hero.former_disciplines):
            return False
        return discipline == name or any(discipline == f"{name} ({weapon})" for weapon in self.weapons_of(name))

    def is_a(self, name: str, wanted: str) -> bool:
        """Whether an item is the wanted one, a variant of it, or counts as it."""
        return wanted in self.item(name).counts_as or (name.startswith(wanted) and wanted in (name, base_name(name)))

    def weapon_kinds(self, name: str) -> tuple[str, ...]:
        """The ordinary weapons that an item fights as."""
        return (base_name(name), *self.item(name).weapon)

    def carried(self, wanted: str) -> list[str]:
        """The hero's items that answer to a name, those called exactly that first."""
        return sorted([name for name in self.game.hero.items if self.is_a(name, wanted)], key=wanted.__ne__)


_PLAIN = Item.model_construct()
_BLANK = Section.model_construct()

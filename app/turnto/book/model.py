"""A book: the one form that a bundled adventure, an imported file and a Lone Wolf text all take."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, WrapSerializer

from turnto.book.base import FORMAT, MAX_COUNT, MAX_SECTIONS, Figure, Fixed, Id, Names, SectionNumber, one_or_many
from turnto.book.script import After, Condition, Ending, Foe, Modifier, Step, conditions_of, every_step

MAX_OWN_SCORES = 8
Kind = Literal["weapon", "backpack", "special", "pack", "state", "ammunition"]
Direction = Literal["north", "south", "east", "west", "up", "down"]
_AS_A_DICT = WrapSerializer(lambda mapping, serialize: serialize(dict(mapping)))


class Item(Fixed):
    kind: Kind = "backpack"
    about: str = ""
    slots: Figure = 1
    stacks: bool = False
    bound: bool = False
    adds_slots: Figure = 0
    holds: dict[str, Figure] = {}
    counts_as: Names = ()
    weapon: Names = ()
    missile: bool = False
    modifiers: tuple[Modifier, ...] = ()
    skill: int = 0
    health: Figure = 0
    worn: str | None = None
    food: bool = False
    use: tuple[Step, ...] = ()
    use_if: Condition | None = None
    until_first_round: bool = False
    """It can still be used with a foe before the hero, so long as no round has been fought."""
    doses: int = Field(0, ge=0, le=MAX_COUNT)
    """How often it can be used. With any, it can be used though it has no effect."""
    boost: int = 0
    after_fight: tuple[Step, ...] = ()
    each_section: tuple[Step, ...] = ()
    blocks: Names = ()
    cured_by: Names = ()
    expires: bool = False

    @property
    def drains(self) -> bool:
        """Whether fighting with it costs the hero health."""
        return any(modifier.drain or modifier.drain_for_life for modifier in self.modifiers)

    @property
    def wieldable(self) -> bool:
        return (self.kind == "weapon" or bool(self.weapon)) and not self.missile

    @property
    def is_for_a_fight(self) -> bool:
        """Whether it is drunk just before a fight."""
        return bool(self.boost or self.after_fight)

    def steps(self) -> Iterator[Step]:
        return every_step((*self.use, *self.each_section, *self.after_fight))


class Choice(Fixed):
    to: SectionNumber
    text: str = ""
    if_: Condition | None = Field(None, alias="if")
    reason: str = ""
    pay: Figure = 0
    coin: str = "gold"
    accepts: Names = ()
    do: tuple[Step, ...] = ()
    after: After = ("won",)
    forced: bool = False
    always: bool = False
    instead: bool = False
    during: bool = False
    hidden: bool = False
    answer: bool = False
    way: Annotated[tuple[Direction, ...], BeforeValidator(one_or_many)] = ()
    """The direction in which it leaves, and then each turn of the passage."""
    hint: str = ""
    """The item that it seems to need. Nothing is shut for the lack of it."""
    go: Direction | None = None
    """The direction that its words name, where that is not the first of its `way`."""

    @property
    def direction(self) -> Direction | None:
        """The direction that takes it, as the book gives it."""
        return self.go or next(iter(self.way), None)


class Option(Fixed):
    """Something that the hero may do without leaving the section."""

    text: str
    if_: Condition | None = Field(None, alias="if")
    reason: str = ""
    do: tuple[Step, ...] = Field(min_length=1)
    once: bool = False


class Passage(Fixed):
    """Words that stand where the text says `{name}`, chosen as the hero arrives."""

    if_: Condition = Field(alias="if")
    text: str = ""
    else_: str = Field("", alias="else")


class Picture(Fixed):
    file: str
    caption: str = ""


class Section(Fixed):
    text: str = ""
    passages: dict[str, Passage] = {}
    do: tuple[Step, ...] = ()
    options: tuple[Option, ...] = ()
    choices: tuple[Choice, ...] = ()
    ending: Ending | None = None
    footnotes: tuple[str, ...] = ()
    pictures: tuple[Picture, ...] = ()
    notice: str = ""
    tip: str = ""
    page: int | None = None
    place: Id | None = None
    by_hand: bool = False

    @property
    def links(self) -> list[int]:
        return list(dict.fromkeys(choice.to for choice in self.choices))

    @property
    def foes(self) -> list[Foe]:
        return [foe for step in self.steps() if step.fight for foe in step.fight.foes]

    def steps(self) -> Iterator[Step]:
        """Every step that can happen here: on arrival, in an option or on leaving."""
        yield from every_step(self.do)
        for option in self.options:
            yield from every_step(option.do)
        for choice in self.choices:
            yield from every_step(choice.do)


def conditions_in(section: Section) -> Iterator[Condition]:
    """Every condition of a section, and every part of each."""
    whole = [holder.if_ for holder in section.choices]
    whole += [holder.if_ for holder in section.options]
    whole += [passage.if_ for passage in section.passages.values()]
    whole += [condition for step in section.steps() for condition in conditions_of(step)]
    return (part for condition in whole if condition for part in condition.parts())


class Page(Fixed):
    """Front or back matter, such as the book's own rules or its map."""

    title: str
    text: str = ""
    pictures: tuple[Picture, ...] = ()
    at_start: bool = False


class Bundle(Fixed):
    """One entry of an equipment list."""

    items: Names = Field(min_length=1)


class Outfit(Fixed):
    """What a hero gets before the first section."""

    kit: tuple[Step, ...] = ()
    picks: Figure = 0
    equipment: tuple[Bundle, ...] = ()
    safekeeping: bool = False
    stores_gold: bool = False
    plus: dict[str, Figure] = {}
    returning: Outfit | None = None
    """Stands in for all of the above, for a hero who comes from the book before."""


class ScoreRule(Fixed):
    name: str = ""
    dice: int = Field(1, ge=0, le=6)
    plus: Figure = 0
    halved: bool = False
    test_dice: int = Field(0, ge=0, le=6)
    test_cost: Figure = 0
    aliases: Names = ()
    most: Figure = 0
    """Its limit, where that is above its start."""
    from_zero: bool = False
    """What is rolled is its limit, and it starts at 0."""
    uncapped: bool = False


class Book(Fixed):
    format: int = FORMAT
    id: Id
    title: str
    rules: str
    credit: str = ""
    blurb: str = ""
    intro: str = ""
    start: SectionNumber = 1
    number: int | None = None
    next: Id | None = None
    by_hand: bool = False
    own_rules: bool = False
    prints_foes: bool = False
    language: Id = "en"
    notice: str = ""
    source: str = ""
    rule_file: Id | None = None
    translation: str = ""
    """The language, if the book is another edition of the one that its rule file was made for."""
    scores: dict[str, ScoreRule] = Field({}, max_length=MAX_OWN_SCORES)
    """Those that the book adds to its rule set's."""
    counters: Names = ()
    hidden_counters: Names = ()
    max_special_items: Figure | None = None
    inherits: Names = ()
    hero: Outfit = Field(default_factory=Outfit)
    items: dict[str, Item] = {}
    places: dict[Id, str] = {}
    """The names that the plan shows, for those places that have one."""
    pages: tuple[Page, ...] = ()
    sections: Annotated[Mapping[SectionNumber, Section], _AS_A_DICT] = Field(max_length=MAX_SECTIONS)

    @property
    def refereed(self) -> bool:
        return not self.by_hand and not any(section.by_hand for section in self.sections.values())

    @property
    def shown_counters(self) -> list[str]:
        return [name for name in self.counters if name not in self.hidden_counters]

    def section_before(self, number: int) -> int:
        """Where the text of a section would be if its number were lost."""
        return max((other for other in self.sections if other < number), default=self.start)

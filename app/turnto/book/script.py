"""The closed set of conditions and steps from which a section's rules are built. docs/writing.md explains each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AliasChoices, BeforeValidator, ConfigDict, Field, model_validator

from turnto.book.base import MAX_COUNT, MAX_FIGURE, MAX_FOES, Figure, Fixed, Names, Numbers, Span, one_or_many

Outcome = Literal["won", "evaded", "stopped", "lost"]
After = Annotated[tuple[Literal[Outcome, "any"], ...], BeforeValidator(one_or_many), Field(min_length=1)]
Place = Annotated[int, Field(ge=0)] | Annotated[str, Field(pattern=r"^\d{1,3}:\d{1,3}$")]
Lot = Annotated[int, Field(ge=1, le=MAX_COUNT)]
Ending = Literal["victory", "death", "failure"]
Group = Literal["weapons", "backpack_items", "special_items", "special_weapons", "food", "wielded"]
COMPARISONS = ("at_least", "at_most", "above", "below", "equal")
THROWN_OR_ASKED = ("roll", "test", "bet", "ask")
VERBS = (
    *("change", "change_initial", "set", "restore", "flag", "unflag"),
    *("give", "offer", "shop", "pay", "lose", "lose_all", "give_up", "reclaim", "wield", "enchant", "suspend"),
    *("meal", "roll", "test", "bet", "ask", "fight", "end", "then"),
)


class ShortForm:
    """Lets `true` stand for an empty table, and a bare value for a table with that one key."""

    def __init__(self, key: str) -> None:
        self.key = key

    def __call__(self, value: Any) -> Any:
        return {} if value is True else {self.key: value} if isinstance(value, str | int | list) else value


class Sum(Fixed):
    """(`of` × `times` + `plus`) ÷ `over`, rounded toward zero and kept between `min` and `max`."""

    of: str
    times: int = 1
    plus: int | str = 0
    over: int = Field(1, ge=1)
    min: int | str | None = None
    max: int | str | None = None


Amount = int | str | Sum


def names_in(amount: Amount | None) -> set[str]:
    """The values that an amount reads."""
    parts = (amount.of, amount.plus, amount.min, amount.max) if isinstance(amount, Sum) else (amount,)
    return {part.removeprefix("-") for part in parts if isinstance(part, str)}


class Condition(Fixed):
    """Holds when all of its keys do."""

    has: Names = ()
    lacks: Names = ()
    wielding: Names = ()
    weapon_kind: Names = ()
    has_weapon: Names = ()
    fought_with: Names = ()
    discipline: Names = ()
    circle: Names = ()
    rank: str | None = None
    flag: Names = ()
    came_from: Numbers = ()
    visited: Annotated[tuple[Place, ...], BeforeValidator(one_or_many)] = ()
    looted: Numbers = ()
    roll: Span | None = None
    lucky: bool | None = None
    answered: Literal["right", "wrong"] | None = None
    at_least: dict[str, Amount] | None = None
    at_most: dict[str, Amount] | None = None
    above: dict[str, Amount] | None = None
    below: dict[str, Amount] | None = None
    equal: dict[str, Amount] | None = None
    any: tuple[Condition, ...] = ()
    all: tuple[Condition, ...] = ()
    not_: Condition | None = Field(None, alias="not")

    @cached_property
    def comparisons(self) -> list[tuple[str, str, Amount]]:
        """Each as (`at_least`, the value's name, the amount)."""
        return [(how, name, amount) for how in COMPARISONS for name, amount in (getattr(self, how) or {}).items()]

    def parts(self) -> Iterator[Condition]:
        """This condition and all those inside it."""
        yield self
        for inner in (*self.any, *self.all, *([self.not_] if self.not_ else [])):
            yield from inner.parts()


class Bonus(Fixed):
    add: Amount
    if_: Condition | None = Field(None, alias="if")
    why: str = ""


class Roll(Fixed):
    dice: int = Field(1, ge=1, le=6)
    zero_is_ten: bool = False
    kind: str | None = None
    bonuses: tuple[Bonus, ...] = ()
    as_: str | None = Field(None, alias="as")
    double_as: str | None = None
    """The name of a value that is 1 if all the dice show the same face, and otherwise 0."""
    auto: bool = False


FOE_KEYS = {"skill": ("skill", "dexterity", "combat_skill"), "health": ("health", "strength", "endurance", "stamina")}
"""The keys that a foe's two figures may be given under: ours, and those of the bundled rule sets."""


def _with_every_foe_key(schema: dict[str, Any]) -> None:
    """Pydantic's schema shows only the first of a field's keys."""
    for field, keys in FOE_KEYS.items():
        schema["properties"] |= dict.fromkeys(keys, schema["properties"][field])
        schema["required"].remove(field)
        schema.setdefault("allOf", []).append({"oneOf": [{"required": [key]} for key in keys]})


class Foe(Fixed):
    model_config = ConfigDict(json_schema_extra=_with_every_foe_key)

    name: str
    skill: Figure = Field(validation_alias=AliasChoices(*FOE_KEYS["skill"]))
    health: int = Field(ge=1, le=MAX_FIGURE, validation_alias=AliasChoices(*FOE_KEYS["health"]))
    damage: Figure | None = None


class Modifier(Fixed):
    """A change to the terms of a fight, for the rounds and the foe that it names."""

    if_: Condition | None = Field(None, alias="if")
    rounds: Span | None = None
    first_wounds: int | None = Field(None, ge=1, le=MAX_COUNT)
    foe: Numbers = ()
    against: Names = ()
    with_power: Names = ()
    why: str = ""
    skill: Amount = 0
    power: Amount | None = None
    strike_dice: int | None = Field(None, ge=0, le=3)
    immune: Names = ()
    barred: Names = ()
    lent: str | None = None
    unarmed: bool = False
    no_weapon: bool = False
    hero_loss_times: Figure = 1
    foe_loss_times: Figure = 1
    hero_loss: Figure = 0
    foe_loss: Figure = 0
    hero_loss_over: int = Field(1, ge=1)
    foe_loss_over: int = Field(1, ge=1)
    hero_wound: Figure = 0
    foe_wound: Figure = 0
    foe_wound_above: Figure = 0
    drain: Figure = 0
    drain_for_life: Figure = 0
    wounds_for_life: bool = False

    def comparisons(self) -> list[tuple[str, str, Amount]]:
        return [comparison for part in (self.if_.parts() if self.if_ else ()) for comparison in part.comparisons]

    def reads(self) -> set[str]:
        """The values that it depends on."""
        return names_in(self.skill).union(*({name, *names_in(other)} for _, name, other in self.comparisons()))


class Encounter(Fixed):
    """A fight as the book sets it up."""

    foes: tuple[Foe, ...] = Field((), max_length=MAX_FOES)
    printed: Numbers = ()
    together: bool = False
    tags: Names = ()
    points: int | None = Field(None, ge=1, le=MAX_FIGURE)
    double: bool = False
    foe_health: Amount | None = None
    modifiers: tuple[Modifier, ...] = ()
    evade_after: Figure | None = None
    evade_if: Condition | None = None
    win_at_foe_health: Figure = 0
    stop_after: int | None = Field(None, ge=1, le=MAX_FIGURE)
    stop_at_foe_health: Figure = 0
    stop_at_health: Figure = 0
    stop_on_wound: bool = False
    stop_on_pick: Span | None = None
    venom: Span | None = None
    lethal: bool = True
    potions: bool = True
    continues: Numbers = ()

    @property
    def can_stop(self) -> bool:
        """Whether it can end as "stopped"."""
        limits = (self.stop_after, self.stop_at_foe_health, self.stop_at_health, self.stop_on_wound)
        return any(limits) or self.stop_on_pick is not None


class Offer(Fixed):
    items: Names = ()
    gold: Figure = 0
    pick: int | None = Field(None, ge=1)
    in_exchange_for: Group | None = None


class Shop(Fixed):
    sells: dict[str, Figure] = {}
    buys: dict[str, Figure] = {}
    sells_in: dict[str, Lot] = {}
    buys_in: dict[str, Lot] = {}
    refuses: Names = ()
    coin: str = "gold"
    accepts: Names = ()
    stock: int | None = Field(None, ge=1)


class GiveUp(Fixed):
    from_: Names = Field(alias="from")
    count: int = Field(1, ge=1)


class Meal(Fixed):
    hunger: Figure | None = None
    hunting: bool = True
    not_by: Names = ()


class Bet(Fixed):
    min: Figure = 1
    max: Amount | None = None
    coin: str = "gold"
    accepts: Names = ()


class Payment(Fixed):
    price: Amount
    coin: str = "gold"
    accepts: Names = ()


class Ask(Fixed):
    min: int = 1
    max: int = 9999
    until_right: bool = False

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if self.min > self.max:
            raise ValueError(f"no number is from {self.min} to {self.max}. Lower `min`, or raise `max`")
        return self


class Step(Fixed):
    """One thing that happens. It has one verb; the keys before the verbs say when and why."""

    if_: Condition | None = Field(None, alias="if")
    else_: tuple[Step, ...] = Field((), alias="else")
    after: After = ("won",)
    why: str = ""
    keep: Names = ()
    stash: str | None = None
    again: bool = False
    count: Amount = 1
    places: Annotated[tuple[Amount, ...], BeforeValidator(one_or_many)] = ()
    make_room: bool = False

    change: dict[str, Amount] | None = None
    change_initial: dict[str, Amount] | None = None
    set: dict[str, Amount] | None = None
    restore: Names | None = None
    flag: Names | None = None
    unflag: Names | None = None
    give: Names | None = None
    offer: Annotated[Offer | None, BeforeValidator(ShortForm("items"))] = None
    shop: Shop | None = None
    pay: Annotated[Payment | None, BeforeValidator(ShortForm("price"))] = None
    lose: Names | None = None
    lose_all: Names | None = None
    give_up: Annotated[GiveUp | None, BeforeValidator(ShortForm("from"))] = None
    reclaim: str | None = None
    wield: str | None = None
    enchant: str | None = None
    suspend: Literal[True] | None = None
    meal: Annotated[Meal | None, BeforeValidator(ShortForm("hunger"))] = None
    roll: Annotated[Roll | None, BeforeValidator(ShortForm("dice"))] = None
    test: str | None = None
    bet: Annotated[Bet | None, BeforeValidator(ShortForm("max"))] = None
    ask: Annotated[Ask | None, BeforeValidator(ShortForm("max"))] = None
    fight: Annotated[Encounter | None, BeforeValidator(ShortForm("foes"))] = None
    end: Ending | None = None
    then: tuple[Step, ...] | None = None

    @model_validator(mode="after")
    def _has_one_verb(self) -> Self:
        verbs = [verb for verb in VERBS if getattr(self, verb) is not None]
        if not verbs:
            raise ValueError(f"this step does nothing. Give it one of: {', '.join(VERBS)}")
        if len(verbs) > 1:
            raise ValueError(f"a step does one thing, and this has {' and '.join(verbs)}. Make a step of each")
        return self

    @cached_property
    def verb(self) -> str:
        return next(verb for verb in VERBS if getattr(self, verb) is not None)

    @property
    def gives(self) -> tuple[str, ...]:
        """The items that the hero can come by through this step."""
        return (*(self.give or ()), *(self.offer.items if self.offer else ()), *(self.shop.sells if self.shop else ()))

    @property
    def scores(self) -> tuple[str, ...]:
        """The names in this step that can only be scores."""
        return (*(self.change_initial or ()), *(self.restore or ()), *([] if self.test is None else [self.test]))

    def changed(self, **fields: Any) -> Step:
        return self.model_copy(update=fields)


def conditions_of(step: Step) -> Iterator[Condition | None]:
    """The conditions written in one step, not counting the steps nested in it."""
    yield step.if_
    if step.roll:
        yield from (bonus.if_ for bonus in step.roll.bonuses)
    if step.fight:
        yield step.fight.evade_if
        yield from (modifier.if_ for modifier in step.fight.modifiers)


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps and all those nested in them, in written order."""
    for step in steps:
        yield step
        yield from every_step((*(step.then or ()), *step.else_))

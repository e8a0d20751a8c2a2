"""The arithmetic of one round, whatever the combat system. Fighting and the odds both go through it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from turnto.book.base import UNBOUNDED, within
from turnto.book.script import Encounter, Foe, Outcome

KILL = UNBOUNDED


class Opening(NamedTuple):
    """A power's strike at the start of a round. If the foe falls to it, no round follows."""

    name: str
    dice: int
    harm: dict[int, int]
    """For each total of the dice."""
    once: bool

    def harm_of(self, faces: Iterable[int]) -> int:
        return self.harm[sum(face or 1 for face in faces)]


@dataclass(slots=True)
class Terms:
    """All that bears on one round before the dice are thrown."""

    foe: Foe
    held_off: list[Foe]
    base: int
    ratio_name: str
    parts: list[tuple[str, int]] = field(default_factory=list)
    """What is added to the hero's `base` skill, each with its cause."""
    skill: int = 0
    hero_loss_times: int = 1
    foe_loss_times: int = 1
    hero_loss: int = 0
    foe_loss: int = 0
    hero_loss_over: int = 1
    foe_loss_over: int = 1
    hero_wound: int = 0
    foe_wound: int = 0
    """These are added to a blow that does any harm."""
    price: int = 0
    """What the hero loses before the throw, to his own power or to a drain. It is no wound."""
    price_for_life: int = 0
    wounds_for_life: bool = False
    heavy_wounds: list[tuple[int, int]] = field(default_factory=list)
    """More harm to the foe, each with the blow that must be passed for it."""
    by_double: bool = False
    """The hero's double fights the round, and takes its wounds."""
    counts_wounds: bool = False
    """A modifier applies that lasts for a number of wounds."""
    opening: Opening | None = None
    weapon: str | None = None
    remarks: list[str] = field(default_factory=list)

    @property
    def fighter(self) -> str:
        return "your double" if self.by_double else "you"

    @property
    def ratio(self) -> int:
        return self.skill - self.foe.skill

    @property
    def result(self) -> str:
        return f"{self.ratio_name} {f'{self.ratio:+}' if self.ratio else 0}"

    def __str__(self) -> str:
        parts = "".join(f" {bonus:+} {why}".rstrip() for why, bonus in self.parts)
        return f"{self.base}{parts} against {self.foe.skill}: {self.result}"


class Blow(NamedTuple):
    """What the dice alone decide."""

    foe_loss: int
    hero_loss: int
    pick: int | None = None


class Strike(NamedTuple):
    """One fighter's part in a round: the faces thrown, and the wound that they deal."""

    faces: list[int]
    wound: int


class Exchange(NamedTuple):
    """What a round comes to, once the terms are applied."""

    foe_loss: int
    hero_loss: int
    stops: bool = False
    double_loss: int = 0
    counted_wounds: int = 0
    """1 if a blow counts toward a modifier's `first_wounds`, even one that it made harmless."""


def bites(encounter: Encounter, terms: Terms, blow: Blow) -> bool:
    """Whether the round calls for a throw against venom."""
    return encounter.venom is not None and blow.hero_loss * terms.hero_loss_times > 0


def exchange(encounter: Encounter, terms: Terms, blow: Blow, *, poisoned: bool = False) -> Exchange:
    if encounter.stop_on_pick is not None and blow.pick is not None and within(blow.pick, encounter.stop_on_pick):
        return Exchange(0, 0, stops=True)
    wound = _harm(blow.hero_loss, terms.hero_loss_times, terms.hero_loss_over, terms.hero_wound)
    if bites(encounter, terms, blow):
        wound = KILL if poisoned else 0
    hero_loss = wound + terms.hero_loss
    foe_loss = _harm(blow.foe_loss, terms.foe_loss_times, terms.foe_loss_over, terms.foe_wound) + terms.foe_loss
    foe_loss += sum(more for least, more in terms.heavy_wounds if foe_loss > least)
    hero_loss, double_loss = (0, hero_loss) if terms.by_double else (hero_loss, 0)
    stops = encounter.stop_on_wound and hero_loss > 0
    return Exchange(foe_loss, hero_loss, stops, double_loss, int(terms.counts_wounds and blow.hero_loss > 0))


def _harm(blow: int, times: int, over: int, extra: int) -> int:
    if not blow * times:
        return 0
    return KILL if blow >= KILL else blow * times // over + extra


def verdict(
    encounter: Encounter, rounds: int, *, health: int, foe_health: int, stops: bool = False
) -> Outcome | Literal["dead"] | None:
    """How the fight ends after a round, or None if it goes on. `foe_health` is that of the next foe to be fought."""
    if health <= 0:
        return "dead" if encounter.lethal and encounter.points is None else "lost"
    if stops:
        return "stopped"
    if foe_health <= encounter.win_at_foe_health:
        return "won"
    out_of_time = encounter.stop_after is not None and rounds >= encounter.stop_after
    worn_down = foe_health <= encounter.stop_at_foe_health or health <= encounter.stop_at_health
    return "stopped" if out_of_time or worn_down else None

"""What the player sees, as frozen values. They know no session, so a pane that draws one need not either."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from turnto.book.model import Direction
from turnto.book.script import Ending, Outcome
from turnto.rules.action import Action, Place
from turnto.rules.chance import RollOutcome
from turnto.rules.combat.odds import FightOdds
from turnto.rules.context import Event
from turnto.state import Status
from turnto.words import base_name

Page = Literal[
    "add",
    "bonus",
    "change",
    "enemy",
    "goto",
    "ignore",
    "inventory",
    "learn",
    "library",
    "more",
    "name",
    "new hero",
    "outfit",
    "pages",
    "restart",
    "summary",
    "turn",
]
"""The screens and forms that a row can open."""


class View(BaseModel):
    """The base of the views.

    Each pydantic model slows the start, most of all by building its validator. So small parts are named tuples, and
    the game's views are made with `model_construct`, which needs no validator. The tests validate them instead.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Row(NamedTuple):
    """One thing that the player may do. It carries out an `action`, or `opens` a page."""

    label: str
    action: Action | None = None
    opens: Page | None = None
    place: Place | None = None
    """Where the referee lists it, if the referee offers it."""
    reason: str | None = None
    """Why it is shut, if it is."""
    waiting: bool = False
    """It is shut only because something else must be settled first."""
    input: tuple[int, int] | None = None
    warning: str = ""
    """What it would cost or waste, so that the player is asked first."""
    about: str | None = None
    """What the discipline or item does, if it is one to pick."""
    ticked: bool | None = None
    """Whether it is picked, if it is a thing to pick."""
    tried: bool = False
    direction: Direction | None = None
    """The way in which a choice leaves."""
    spends: str = ""
    """What its direction would use up, so that the key asks first."""
    hint: str = ""
    """The item that a choice seems to need."""
    hinted_items: tuple[str, ...] = ()
    """Those of the hero's items that the hint may mean."""
    effects: str = ""
    """What a thing to take or buy does, or what else a pick would bring."""
    can_swap: bool = False
    """There is no room for it, but the hero could leave something."""
    chance: float = 0
    """The chance that the waiting roll, or the timed fight, opens this choice."""
    number_in_words: bool = False
    """The label names the section that it leads to, so the number is not put before it as well."""
    fight_odds: FightOdds | None = None
    roll_odds: tuple[RollOutcome, ...] = ()
    is_first_option: bool = False
    lost_section: int | None = None
    """The section that this choice names, if an imported book has lost its number."""

    @property
    def section(self) -> int | None:
        """Where it leads, if it is a choice."""
        return self.action.number if self.action and self.place == "choice" else None


class StoryView(View):
    """The section, and the rows under it."""

    book: str
    title: str
    section: int
    moment: str
    """The latest moment of the game's history. It tells two visits to one section apart."""
    arrived: bool
    """The hero has just come here, so reading starts from the top."""
    read_before: bool
    """The player has got past this text before, in this attempt or another."""
    text: str
    """In the book's own markup."""
    text_above_rows: str
    """The text without any last paragraphs that the rows repeat."""
    text_width: int
    notice: str
    """The referee's word on this section."""
    notes: tuple[str, ...]
    """What the player has noted in this section, in any attempt."""
    tip: str
    """The book's advice on the full screen's keys."""
    book_notice: str
    """The referee's word on the whole book, in its first section."""
    captions: tuple[str, ...]
    """Of the pictures that the text does not mention itself."""
    footnotes: int
    has_pictures: bool
    pdf_page: int | None
    ending: Ending | None
    rows: tuple[Row, ...]
    cursor: int | None
    """The row where the cursor may safely start."""
    last_option: Action | None
    """The option last taken in this visit. The cursor goes back to it once all that it asks is settled."""


class Score(NamedTuple):
    key: str
    name: str
    current: int
    initial: int
    change: int
    """Since before the latest action."""
    is_health: bool
    bonuses: tuple[tuple[str, int], ...] = ()
    """What is added to it in a fight, each as its cause and its size."""
    uncapped: bool = False
    """Its initial value is no limit, and so is not shown beside it."""


class Switch(NamedTuple):
    """A power that has a price."""

    key: str
    name: str
    on: bool


class ChartView(View):
    """The action chart."""

    name: str
    """The hero's."""
    scores: tuple[Score, ...]
    counters: tuple[tuple[str, int], ...]
    """The book's own numbers, each by its id."""
    disciplines: tuple[str, ...]
    former_disciplines: tuple[str, ...]
    """Those kept from an earlier rule set, or that every hero has."""
    former_title: str
    """The heading that says which."""
    circles: tuple[str, ...]
    powers: tuple[Switch, ...]
    rank: str | None
    changed: bool
    """The latest action changed a score, or its initial value."""


class Carried(NamedTuple):
    """All the things of one name on a shelf."""

    name: str
    number: int
    is_new: bool
    in_hand: bool


class Shelf(NamedTuple):
    """One kind of thing carried."""

    key: str
    title: str
    items: tuple[str, ...]
    carried: tuple[Carried, ...]
    """The items, counted, with the weapon in hand first."""
    fill: str
    """How full it is, such as `3/8`."""


class Coins(NamedTuple):
    """Money other than gold."""

    key: str
    name: str
    number: int


class PackView(View):
    """The hero's things and gold."""

    shelves: tuple[Shelf, ...]
    wielded: str | None
    has_backpack: bool
    variants: frozenset[str]
    """The things carried that are a book's variants of another, such as `Rope (long)`."""
    ammunition: tuple[tuple[str, int], ...]
    """How much there is of each kind that the rules have, by its id."""
    coins: tuple[Coins, ...]
    stored_gold: int
    gold_name: str
    gold: int
    max_gold: int | None
    gold_change: int

    @property
    def purse(self) -> str:
        return str(self.gold) if self.max_gold is None else f"{self.gold}/{self.max_gold}"

    @property
    def other_money(self) -> list[tuple[str, int]]:
        """Each other coin that the hero has, and his gold in safekeeping, by name."""
        sums = [*((coins.name, coins.number) for coins in self.coins), ("Gold in safekeeping", self.stored_gold)]
        return [(name, number) for name, number in sums if number]

    def listed_name(self, name: str) -> str:
        """A variant goes by the book's own name for it. What the player typed stays as typed."""
        return base_name(name) if name in self.variants else name


class Fighter(NamedTuple):
    """The hero or a foe, and their part in the last round."""

    name: str
    skill: int
    health: int
    initial_health: int
    dice: tuple[int, ...] = ()
    total: int = 0
    """The dice and the skill together."""
    lost: int = 0
    dealt: int = 0


class FightView(NamedTuple):
    """This section's fight as it stands, whether or not it is over."""

    round: int
    outcome: Outcome | None
    hero: Fighter
    foes: tuple[Fighter, ...]
    target: int
    """The place in `foes` of the one whom the hero is fighting."""
    together: bool
    foes_throw: bool
    """Each fighter has dice. If not, one die decides the round."""
    points: int | None
    """What the hero has left, in a contest that is fought for points."""
    double: int | None
    """The health of the hero's double, if he has had one in this fight."""
    shows_double: bool
    """`hero` is the double: it is fighting, or it fought the last round."""
    skill_name: str
    base_skill: int
    bonuses: tuple[tuple[str, int], ...]
    """Each as its cause and its size."""
    foe_skill: int
    ratio: int
    ratio_words: str
    """Such as `ratio +2`."""
    ratio_is_new: bool
    """The next round's ratio is not that of the last."""
    ignored: tuple[str, ...]
    """Whose losses the player has said to ignore, and for how much longer."""
    odds: FightOdds | None


Flash = Literal["throw", "wound", "win", "death"]
"""What is worth a brief flash on the screen."""


class LogView(View):
    """The fight, and what has happened lately."""

    section: int
    fight: FightView | None
    roll: tuple[int, ...]
    """The faces of this section's latest roll or test, unless a round has been fought since."""
    has_pips: bool
    """The game's dice are the usual six-sided ones."""
    events: tuple[Event, ...]
    """Oldest first."""
    latest: int
    """How many of the last events came of the latest action."""
    flash: Flash | None
    """The greatest thing that the latest action brought."""

    @property
    def fighting(self) -> FightView | None:
        return self.fight if self.fight and not self.fight.outcome else None


class GameView(View):
    """One view for each pane, and what concerns the whole game."""

    story: StoryView
    chart: ChartView
    pack: PackView
    log: LogView
    offers: tuple[Row, ...]
    """All that the referee offers, in its own order and words."""
    roll_odds: tuple[RollOutcome, ...]
    exit_odds: tuple[tuple[int, float], ...]
    """In a timed fight, each section that it may lead to, with its chance."""
    status: Status
    rules: str
    """The rule set's id."""
    by_hand: bool
    can_go_back: bool
    warning: str | None
    """Why the game is not being saved, if it is not."""
    book_fault: str | None
    """Why the game has not taken up the latest save of its book's file."""

    @property
    def alert(self) -> str:
        """All that stays on show until its cause is gone."""
        return " ".join(filter(None, [self.warning, self.book_fault]))

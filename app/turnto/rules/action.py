"""Actions: what the player asks for, parsed once from a line, and an action as the referee offers it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from turnto.book.compass import DIRECTIONS, Way, straightened
from turnto.book.model import Direction
from turnto.errors import Refused
from turnto.words import did_you_mean, listed, one_line

Place = Literal["prompt", "choice", "loot", "swap", "option", "item", "setup"]
MAX_LINE = 2000
NO_HUNTING = "no hunting"
GOLD = "gold"
NOTHING = "nothing"
"""These stand where an item's name would, in `drop gold 5` and `wield nothing`."""


class Verb(StrEnum):
    """Each value is the words that the player types."""

    # Making a hero.
    PICK = "pick"
    UNPICK = "unpick"
    RANDOM = "random"
    START = "start"
    STORE = "store"
    RECLAIM = "reclaim"
    WAYS = "ways"
    # Going on with the story.
    TURN = "turn"
    GO = "go"
    ROLL = "roll"
    TEST = "test"
    CHOOSE = "choose"
    ANSWER = "answer"
    BET = "bet"
    EAT = "eat"
    STARVE = "starve"
    DICE = "dice"
    NEXT = "next"
    # Fighting.
    FIGHT = "fight"
    FIGHT_ALL = "fight all"
    EVADE = "evade"
    TARGET = "target"
    TOGETHER = "together"
    APART = "apart"
    POWER = "power"
    # Items.
    TAKE = "take"
    SWAP = "swap"
    DROP = "drop"
    USE = "use"
    WIELD = "wield"
    BUY = "buy"
    SELL = "sell"
    # By hand.
    SET = "set"
    CHANGE = "change"
    ADD = "add"
    REMOVE = "remove"
    LEARN = "learn"
    FORGET = "forget"
    GOTO = "goto"
    ENEMY = "enemy"
    BONUS = "bonus"
    IGNORE = "ignore"
    MEAL = "meal"
    EFFECT = "effect"
    DOSES = "doses"
    END = "end"
    SPLIT = "split"
    # Going back and saving.
    UNDO = "undo"
    RETRY = "retry"
    REWIND = "rewind"
    REWIND_STEP = "rewind step"
    RESTART = "restart"
    NOTE = "note"
    LABEL = "label"
    NAME = "name"
    SAVE = "save"
    LOAD = "load"


VERB_WORDS = [verb.value for verb in Verb if " " not in verb]
"""The words with which a command can begin."""


class Action(NamedTuple):
    """One thing that the player asks for. `str(action)` is its line command."""

    verb: Verb
    name: str = ""
    """The item, discipline, score, foe or save that it is about, a note's text, or the way gone."""
    numbers: tuple[int, ...] = ()
    other: str = ""
    """The item that a swap gives up, the kind or the effect of an item, or a word such as `on` or `all`."""

    @classmethod
    def parse(cls, line: str) -> Action:
        """Reads a typed line. Raises `Refused` if it is no command, whatever the state of the game."""
        word, rest = split_line(line)
        if word not in VERB_WORDS:
            raise unknown_command(word, VERB_WORDS)
        second, _, after_second = rest.partition(" ")
        if f"{word} {second.lower()}" in (Verb.FIGHT_ALL, Verb.REWIND_STEP):
            word, rest = f"{word} {second.lower()}", after_second
        verb = Verb(word)
        return _READERS.get(verb, _read_name)(verb, rest)

    @property
    def number(self) -> int:
        """The first number, for a verb that needs one."""
        if not self.numbers:
            raise Refused(f"{_NUMBER_NAMES.get(self.verb, 'The number')} is missing.")
        return self.numbers[0]

    def with_number(self, number: int) -> Action:
        """The action with a stake or an answer filled in."""
        return self._replace(numbers=(*self.numbers, number))

    def __str__(self) -> str:
        numbers = [str(number) for number in self.numbers]
        other = f"{_JOINING_WORDS.get(self.verb, '')}{self.other}" if self.other else ""
        words = [*numbers, self.name] if self.verb in (Verb.ENEMY, Verb.TURN) else [self.name, other, *numbers]
        if self.verb is Verb.EFFECT:
            words = [f"{self.name}:", other]
        return " ".join(word for word in (self.verb, *words) if word)


@dataclass(slots=True)
class Offered:
    """One entry in the list of what may be done. With a `reason`, it is shut."""

    action: Action
    label: str
    place: Place
    run: Callable[..., object]
    reason: str | None = None
    subject: str = ""
    """The full name of the item, discipline or score that it is about."""
    input: tuple[int, int] | None = None
    """The least and the most of a number that the player must add."""
    warning: str = ""
    """What would be wasted, for a front end that asks first."""
    leaves: str = ""
    """In a swap, the item that makes room for the `subject`."""
    worded: bool = True
    """False for a choice that says no more than its section's number."""
    waiting: bool = False
    """It is shut only until a fight, roll, Meal or loss has been settled."""
    costly: bool = False
    """It gives something up, so a front end never suggests it."""
    part: Literal["discipline", "mastery", "birthright", "equipment", "optional"] | None = None
    """Which part of a new hero it picks."""
    way: Way = ()
    """Which way a choice leads."""
    hint: str = ""
    """The item that a choice seems to need."""
    direction: Direction | None = None
    """The direction that takes it."""
    spends: str = ""
    """What going that way would use up, in words."""

    @property
    def enabled(self) -> bool:
        return self.reason is None

    @property
    def command(self) -> str:
        return str(self.action)


def split_line(line: str) -> tuple[str, str]:
    """A typed line's first word, in lower case, and the rest. A bare number is a turn to that section."""
    if len(line) > MAX_LINE:
        raise Refused(f"A command may be up to {MAX_LINE} characters long.")
    word, _, rest = one_line(line).partition(" ")
    return ("turn", word) if word.isdecimal() and not rest else (word.lower(), rest)


def unknown_command(word: str, known: Iterable[str]) -> Refused:
    if meant := next((command for words, command in _OTHER_WORDS.items() if word in words.split()), None):
        return Refused(f"‘{word}’ is no command. Say {meant}.")
    return Refused(f"‘{word}’ is no command.{did_you_mean(word, known)} `help` lists them.")


def whole_number(text: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,9}", text.replace("−", "-")):
        raise Refused(f"{what} must be a whole number, not ‘{text}’." if text else f"{what} is missing.")
    return int(text.replace("−", "-"))


def _read_name(verb: Verb, text: str) -> Action:
    return Action(verb, text)


def _read_number(verb: Verb, text: str) -> Action:
    text = re.sub(r"(?i)^to ", "", text)
    return Action(verb, numbers=(whole_number(text, _NUMBER_NAMES.get(verb, "The number")),) if text else ())


def _read_turn(verb: Verb, text: str) -> Action:
    found = re.fullmatch(r"(.*\d),? (\D+)", text)
    return _read_number(verb, found[1])._replace(name=_way_named(found[2])) if found else _read_number(verb, text)


def _read_go(verb: Verb, text: str) -> Action:
    if len(text.split()) != 1 or text.isdecimal():
        raise Refused(f"Say which way to go: {listed(DIRECTIONS, 'or')}. `turn N` goes to a section.")
    return Action(verb, _way_named(text))


def _way_named(text: str) -> str:
    """The directions in full. Each may be given by its first letter."""
    way = []
    for word in text.lower().replace(",", " ").split():
        if not (named := [direction for direction in DIRECTIONS if word in (direction, direction[0])]):
            raise Refused(f"‘{word}’ is no direction. Say {listed(DIRECTIONS, 'or')}.")
        way += named
    return " ".join(straightened(tuple(way)))


def _read_numbers(verb: Verb, text: str) -> Action:
    what = _NUMBER_NAMES.get(verb, "The number")
    return Action(verb, numbers=tuple(whole_number(word, what) for word in text.replace(",", " ").split()))


def _read_set(verb: Verb, text: str) -> Action:
    found = re.fullmatch(r"(.+?) ([-+−]?\d\S*(?: \S+)?)", text)
    if not found or re.search(r"(^| )[-+−]?\d", found[1]):
        raise Refused("Say what to set and to what, such as: set gold 12")
    return _read_numbers(verb, found[2])._replace(name=found[1])


def _read_change(verb: Verb, text: str) -> Action:
    name, _, figure = text.rpartition(" ")
    if not name or not re.search(r"\d", figure):
        raise Refused("Say what to change and then by how much, such as: change gold -3")
    return Action(verb, name, (whole_number(figure, "The change"),))


def _read_enemy(verb: Verb, text: str) -> Action:
    words = text.split(maxsplit=2)
    if len(words) < 2 or (len(words) > 2 and not words[0][-1].isdigit() and text[-1].isdigit()):
        raise Refused("Give the foe's two scores and then its name, such as: enemy 8 10 Troll")
    skill, health, *name = words
    return Action(verb, "".join(name), (whole_number(skill, "The foe's skill"), whole_number(health, "Its health")))


def _read_add(verb: Verb, text: str) -> Action:
    found = re.fullmatch(r"(?i)(.+) as (weapon|special|backpack)", text)
    return Action(verb, found[1], other=found[2].lower()) if found else Action(verb, text)


def _read_swap(verb: Verb, text: str) -> Action:
    found = re.fullmatch(r"(?i)(.+) for (.+)", text)
    return Action(verb, found[1], other=found[2]) if found else Action(verb, text)


def _read_item_or_sum(verb: Verb, text: str) -> Action:
    """`drop gold 5` names a sum. So does `drop Key 5` until the referee finds that no coin is called Key."""
    found = re.fullmatch(r"(\D+) (\d{1,9})", text)
    return Action(verb, found[1], (int(found[2]),)) if found else Action(verb, text)


def _read_power(verb: Verb, text: str) -> Action:
    found = re.fullmatch(r"(?i)(.+) (on|off)", text)
    if not found:
        raise Refused("Say which power, and on or off, such as: power psi-surge on")
    return Action(verb, found[1], other=found[2].lower())


def _read_effect(verb: Verb, text: str) -> Action:
    name, _, effect = (part.strip() for part in text.rpartition(":"))
    if not (name and effect):
        raise Refused("Name the item, and after a colon what it does: effect ITEM: restore SCORE, or SCORE +4")
    return Action(verb, name, other=effect)


def _read_doses(verb: Verb, text: str) -> Action:
    found = re.fullmatch(r"(.+?):? ([-+]?\d{1,9})", text)
    if not found:
        raise Refused("Name the item and then its doses, such as: doses potion 2")
    return Action(verb, found[1], (int(found[2]),))


def _read_meal(verb: Verb, text: str) -> Action:
    found = re.fullmatch(r"(?i)(no hunting)? ?(\d{1,9})? ?(no hunting)?", text)
    if not found:
        raise Refused("Say `meal` when one is due, or `meal N` if going without costs N. `eat` eats one.")
    return Action(verb, NO_HUNTING if found[1] or found[3] else "", (int(found[2]),) if found[2] else ())


def _read_ignore(verb: Verb, text: str) -> Action:
    found = re.fullmatch(
        r"(\w+)(?:['’]s)?(?: loss(?:es)?)?(?: (?:for )?(?:(\d{1,9})|(all))(?: rounds?)?)?", text.lower()
    )
    side = found and next((side for side, words in _SIDES.items() if found[1] in words.split()), None)
    if not (found and side):
        raise Refused("Say whose losses (hero, foe, both or none) and for how many rounds, such as: ignore hero 2")
    return Action(verb, side, (int(found[2]),) if found[2] else (), found[3] or "")


_SIDES = {"hero": "hero me my mine", "foe": "foe foes enemy its", "both": "both", "none": "none nothing"}
_OTHER_WORDS = {
    "drink quaff": "`use ITEM`",
    "lose deduct wound hurt damage": "`change SCORE -N`, or `remove ITEM`",
    "gain heal restore regain": "`change SCORE +N`, or `add ITEM`",
    "pay spend": "`change gold -N`",
    "get grab find": "`take ITEM` for what lies here, or `add ITEM` by hand",
    "give discard": "`drop ITEM`, or `remove ITEM` by hand",
    "trade exchange": "`swap NEW for OLD`, or by hand `remove ITEM` and `add ITEM`",
    "attack hit kill": "`fight`",
    "foe monster battle": "`enemy SKILL HEALTH NAME`",
    "flee escape run": "`evade`",
    "inventory i items stats status": "`chart`",
    "throw": "`roll`",
    "luck fate": "`test SCORE`",
    "section page": "`turn N`",
    "back": "`undo`",
    "exit": "`quit`",
}
"""Words that a player may well try, and the commands that do the job."""
_JOINING_WORDS = {Verb.SWAP: "for ", Verb.ADD: "as "}
_NUMBER_NAMES = {
    Verb.GOTO: "The section",
    Verb.REWIND: "The section",
    Verb.REWIND_STEP: "The step",
    Verb.TURN: "The section",
    Verb.TARGET: "The foe's number",
    Verb.ROLL: "The number of dice",
    Verb.BONUS: "The bonus",
    Verb.DICE: "A face",
    Verb.SET: "The value",
    Verb.SPLIT: "Each number",
}
_READERS: dict[Verb, Callable[[Verb, str], Action]] = {
    **dict.fromkeys((Verb.GOTO, Verb.REWIND, Verb.REWIND_STEP, Verb.TARGET), _read_number),
    **dict.fromkeys((Verb.ROLL, Verb.BET, Verb.ANSWER, Verb.BONUS), _read_number),
    **dict.fromkeys((Verb.CHOOSE, Verb.DICE, Verb.SPLIT), _read_numbers),
    Verb.TURN: _read_turn,
    Verb.GO: _read_go,
    Verb.SET: _read_set,
    Verb.CHANGE: _read_change,
    Verb.ENEMY: _read_enemy,
    Verb.ADD: _read_add,
    **dict.fromkeys((Verb.DROP, Verb.STORE, Verb.RECLAIM), _read_item_or_sum),
    Verb.SWAP: _read_swap,
    Verb.POWER: _read_power,
    Verb.EFFECT: _read_effect,
    Verb.DOSES: _read_doses,
    Verb.MEAL: _read_meal,
    Verb.IGNORE: _read_ignore,
}

"""The six directions, and reading them from the words of a choice."""

import re
from functools import lru_cache

from turnto.book.model import Book, Choice, Direction, Section

Way = tuple[Direction, ...]
"""The direction in which a passage leaves, and then each of its turns."""

OPPOSITE: dict[Direction, Direction] = {
    "north": "south",
    "south": "north",
    "east": "west",
    "west": "east",
    "up": "down",
    "down": "up",
}
DIRECTIONS = tuple(OPPOSITE)
STEPS: dict[Direction, tuple[int, int]] = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0)}

_COMPASS = "(?:north|south|east|west)"
# "Down the passage" is level, so up and down need a climb, or nothing after them.
_CLIMB = (
    r"{0}stairs|(?:climb\w*|clamber|stairs|steps|ladder) (?:back )?{0}(?:wards?)?"
    r"|{0} (?:the|a|these|this) (?:\w+ )?(?:stair\w*|steps|ladder|shaft|rope|well)"
    r"|(?:^|(?:go|head|continue) (?:back )?){0}(?:wards?)?(?= ?[,.?:;(–—]|$)"
)
WORDS: dict[str, str] = {
    **{str(name): rf"{name}(?:wards?|ern|erly)?" for name in STEPS},
    "up": _CLIMB.format("up") + "|ascend",
    "down": _CLIMB.format("down") + "|descend",
    "back": "back|return|retrace",
    "not_taken": (
        rf"{_COMPASS}[- ]?{_COMPASS}\w*|{_COMPASS} (?:is|wind)"
        rf"|(?:past|pass|ignor\w+|from|instead of|rather than)(?: (?!and\b|go\b|head\b)\w+){{0,3}}? {_COMPASS}\w*"
    ),
}
"""Patterns for each direction, for going back, and for a direction that is named but not taken."""


def way_of(book: Book, section: Section, choice: Choice) -> Way:
    """Which way a choice leads: as the book says or, where there is no referee, as its words do."""
    return choice.way or (way_in_words(choice.text) if book.by_hand or section.by_hand else ())


@lru_cache(maxsize=4096)
def way_in_words(words: str) -> Way:
    pattern = "|".join(rf"(?P<{name}>\b(?:{WORDS[name]})\b)" for name in ("not_taken", *DIRECTIONS))
    found = (match.lastgroup for match in re.finditer(pattern, words.lower().replace("*", "")))
    return straightened(tuple(direction for name in found for direction in DIRECTIONS if direction == name))


def says_back(words: str) -> bool:
    return bool(re.search(rf"\b(?:{WORDS['back']})\b", words.lower()))


def straightened(way: Way) -> Way:
    """The way without its repeats: north and north again is north."""
    return tuple(step for place, step in enumerate(way) if not place or step != way[place - 1])


def reverse(way: Way) -> Way:
    """The same passage, walked from its other end."""
    return tuple(OPPOSITE[step] for step in reversed(way))

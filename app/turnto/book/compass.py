"""The six directions, and reading them from the words of a choice."""

import re
from functools import cache, lru_cache

from turnto import paths
from turnto.book.model import Book, Choice, Direction, Section
from turnto.book.reading import read_toml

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


def way_of(book: Book, section: Section, choice: Choice) -> Way:
    """Which way a choice leads: as the book says or, where there is no referee, as its words do."""
    return choice.way or (way_in_words(choice.text, book.language) if book.by_hand or section.by_hand else ())


@lru_cache(maxsize=4096)
def way_in_words(words: str, language: str = "en") -> Way:
    patterns = _patterns(language)
    pattern = "|".join(
        rf"(?P<{name}>\b(?:{patterns[name]})\b)" for name in ("not_taken", *DIRECTIONS) if name in patterns
    )
    found = (match.lastgroup for match in re.finditer(pattern, words.lower().replace("*", "").replace("’", "'")))
    return straightened(tuple(direction for name in found for direction in DIRECTIONS if direction == name))


def says_back(words: str, language: str) -> bool:
    back = _patterns(language).get("back")
    return bool(back and re.search(rf"\b(?:{back})\b", words.lower()))


@cache
def _patterns(language: str) -> dict[str, str]:
    """A language's patterns for each direction, for going back, and for a direction that is named but not taken."""
    path = paths.CONTENT / "languages" / f"{language}.toml"
    patterns: dict[str, str] = read_toml(path).get("compass", {}) if path.is_file() else {}
    return patterns


def straightened(way: Way) -> Way:
    """The way without its repeats: north and north again is north."""
    return tuple(step for place, step in enumerate(way) if not place or step != way[place - 1])


def reverse(way: Way) -> Way:
    """The same passage, walked from its other end."""
    return tuple(OPPOSITE[step] for step in reversed(way))

"""The Lone Wolf series: which books there are, and their rule files."""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from turnto import paths
from turnto.book.model import Book
from turnto.book.reading import read_toml, validate
from turnto.book.rulefile import RuleFile, referee
from turnto.words import fold, slug

FOLDER = paths.CONTENT / "lone-wolf"
RULES = "lone-wolf"
"""The rule set for a book in Project Aon's XML that is not in the series."""


@dataclass(frozen=True)
class Volume:
    number: int
    code: str
    title: str
    rules: str
    ends: bool = False

    @property
    def id(self) -> str:
        return slug(self.title)

    @property
    def part(self) -> str:
        """The title of the part of the series that the book is in."""
        return [str(part["title"]) for part in _catalogue()["parts"] if part["first"] <= self.number][-1]

    @property
    def sequel(self) -> str | None:
        return None if self.ends else volumes()[self.number].id

    def claim(self, book: Book) -> Book:
        """The book as a copy of this volume, with its place in the series and the name of its rule file."""
        place = {"number": self.number, "next": self.sequel, "rule_file": self.id, "rules": self.rules}
        return book.model_copy(update=place)


@cache
def _catalogue() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "series.toml").read_text(encoding="utf-8"))


@cache
def volumes() -> list[Volume]:
    return [Volume(**entry) for entry in _catalogue()["books"]]


def volume(title_or_id: str) -> Volume | None:
    return next((known for known in volumes() if fold(known.title) == fold(title_or_id)), None)


def other_series(title: str) -> str | None:
    listing: dict[str, list[str]] = _catalogue()["other_series"]
    return next((series for series, titles in listing.items() if fold(title) in map(fold, titles)), None)


def is_published(artist: str) -> bool:
    return artist not in _catalogue()["unpublished_artists"]


def rule_file_path(book_id: str) -> Path | None:
    path = FOLDER / f"{book_id}.toml"
    return path if volume(book_id) and path.is_file() else None


@lru_cache(maxsize=1)
def rule_file(book_id: str | None) -> RuleFile | None:
    path = rule_file_path(book_id) if book_id else None
    return validate(RuleFile, read_toml(path), path) if path else None


def refereed(book: Book) -> Book:
    """The book joined to the rule file that it names, if there is one."""
    rules, known = rule_file(book.rule_file), volume(book.rule_file or "")
    return referee(book, rules).model_copy(update={"rules": known.rules}) if rules and known else book


def recognise(book: Book) -> Volume | None:
    """The volume of which a book is a copy or a translation: most of its sections have that volume's links and foes."""
    if len(book.sections) <= _catalogue()["fewest_sections"] / 2:
        return None
    for known in volumes():
        if rules := rule_file(known.id):
            shared = book.sections.keys() & rules.expects.keys()
            fitting = sum(rules.expects[number].fits(book.sections[number]) for number in shared)
            if fitting > len(rules.expects) / 2:
                return known
    return None

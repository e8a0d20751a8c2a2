"""Searching for several heroes by turns, until one of them gets there or the time is up."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from turnto.authoring.solve.facts import Facts
from turnto.authoring.solve.guide import Guide
from turnto.authoring.solve.search import Search
from turnto.authoring.solve.starts import Start, beginnings, newcomers
from turnto.book.model import Book
from turnto.book.ruleset import RuleSet
from turnto.rules import Context, choices, new_game

SECONDS = 8
_FIRST_TURN = 400
_LATER_TURN = 60
"""How many steps a search is given before the next has its turn."""


class Solution(NamedTuple):
    outcome: Literal["found", "none", "gave up"]
    seed: int | None = None
    commands: tuple[str, ...] = ()

    @property
    def found(self) -> bool:
        return self.outcome == "found"


def solve(
    book: Book,
    rules: RuleSet,
    goal: int | None = None,
    hero: Context | None = None,
    progress: Callable[[int, int], None] | None = None,
    seconds: float = SECONDS,
) -> Solution:
    """A route to that section, or else to a victory, for that hero, or else for a newcomer.

    The clock decides only when to give up, and never which route is found.
    """
    began = time.monotonic()
    if is_barred(hero or new_game(book, rules, 0, own_dice=True), goal):
        return Solution("none")
    facts, shown = Facts(book), -1
    for search in by_turns(beginnings(hero, facts) if hero else newcomers(book, rules, facts), goal, facts):
        if search.route is not None:
            return Solution("found", search.start.seed, search.route)
        spent = time.monotonic() - began
        if spent >= seconds:
            break
        if progress and (percent := int(100 * spent / seconds)) > shown:
            progress(shown := percent, 100)
    # A search does not try every move, so one that runs out of them has not shown that there is no way.
    return Solution("gave up")


def is_barred(hero: Context, goal: int | None) -> bool:
    """Whether the book's links and conditions keep the hero from the goal, whatever he picks and throws."""
    guide = Guide(hero, goal)
    if hero.game.creation:
        return not guide.could_set_out(hero)
    return guide.distance(hero, choices.open_targets(hero)) is None


def by_turns(starts: Iterable[Start], goal: int | None, facts: Facts) -> Iterator[Search]:
    """Gives a search after each step of it. Every round begins one for another hero, and goes on with the rest."""
    searches: list[Search] = []
    for start in starts:
        search = Search(start, goal, facts)
        yield search
        if not search.is_over:
            yield from islice(_steps(search), _FIRST_TURN)
            searches = yield from _round(searches)
            searches.append(search)
    while searches:
        searches = yield from _round(searches)


def _round(searches: list[Search]) -> Generator[Search, None, list[Search]]:
    """Gives each search a turn, and returns those that are not over."""
    for search in searches:
        yield from islice(_steps(search), _LATER_TURN)
    return [search for search in searches if not search.is_over]


def _steps(search: Search) -> Iterator[Search]:
    while not search.is_over:
        search.step()
        yield search

"""A condition as a clause, whole: unlike the referee, a reader must be told of flags and counters."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from turnto.authoring.export.words.notes import quoted, span_words
from turnto.authoring.export.words.values import (
    amount_words,
    counted_noun,
    group_words,
    groups_words,
    is_group,
    value_words,
)
from turnto.book.script import Amount, Condition
from turnto.rules import Context
from turnto.rules.pack import tally
from turnto.words import listed

_COMPARISONS = {
    "at_least": ("at least", "less than"),
    "at_most": ("at most", "more than"),
    "above": ("more than", "at most"),
    "below": ("less than", "at least"),
    "equal": ("exactly", "other than"),
}
_LEADS = {"you have ": False, "you have noted ": False, "you do not have ": True, "you have not noted ": True}
"""Each with whether it is a denial."""
# An answer is checked by a sum, so that it does not stand on the page.
_CHECK_TIMES, _CHECK_PLUS = 7, 13


class _Clauses(NamedTuple):
    parts: list[str]
    joiner: str


def clause(context: Context, test: Condition) -> str:
    """Such as `you have Rope and your roll is 0–4`."""
    return _as_words(_clauses(context, test, holds=True)) or "you like"


def _as_words(clauses: _Clauses) -> str:
    """Says once what all the parts begin with: `you have Rope or Torch`."""
    parts, joiner = clauses
    for lead, is_denial in _LEADS.items():
        rests = [part.removeprefix(lead) for part in parts if part.startswith(lead)]
        are_names = all(re.match("[A-Z‘]", rest) and not re.search(" (?:or|and|in) ", rest) for rest in rests)
        if len(rests) == len(parts) > 1 and are_names and (joiner == "and" or not is_denial):
            return lead + listed(rests, "or" if is_denial else joiner)
    return listed(parts, joiner)


def _clauses(context: Context, test: Condition, *, holds: bool) -> _Clauses:
    every, some = ("and", "or") if holds else ("or", "and")
    inner = [_Clauses([yes if holds else no], every) for yes, no in _facts(context, test)]
    inner += [_clauses(context, one, holds=holds) for one in test.all]
    if test.any:
        inner.append(_joined([_clauses(context, one, holds=holds) for one in test.any], some))
    if test.not_:
        inner.append(_clauses(context, test.not_, holds=not holds))
    return _joined(inner, every)


def _joined(groups: list[_Clauses], joiner: str) -> _Clauses:
    if len(groups) == 1:
        return groups[0]
    parts = []
    for group in groups:
        parts += group.parts if group.joiner == joiner or len(group.parts) < 2 else [f"({_as_words(group)})"]
    return _Clauses(parts, joiner)


def _facts(context: Context, test: Condition) -> Iterator[tuple[str, str]]:
    """Each plain key of the condition, as it holds and as it fails."""
    for name in dict.fromkeys(test.has):
        yield _have(tally([name] * test.has.count(name)))
    for name in test.lacks:
        yield _have(name)[::-1]
    if test.wielding:
        held = (f"one of your {group_words(context, name)}" if is_group(name) else name for name in test.wielding)
        yield _have(f"{listed(held, 'or')} in hand")
    if test.weapon_kind:
        yield _have(f"any kind of {listed(test.weapon_kind, 'or')} in hand")
    if test.has_weapon:
        yield _have(f"any kind of {listed(test.has_weapon, 'or')}")
    if test.fought_with:
        yield _have_done(f"fought here with {groups_words(context, test.fought_with, 'or')}")
    yield from map(_have, test.discipline)
    yield from (_have(f"all the disciplines of the {name}") for name in test.circle)
    if test.rank:
        yield _have_done(f"reached the rank of {test.rank}")
    yield from (_have_done(f"noted {quoted([flag])}") for flag in test.flag)
    if test.came_from:
        places = _sections(test.came_from)
        yield f"you came straight from {places}", f"you did not come straight from {places}"
    if test.visited:
        yield _have_done(f"visited {_sections(test.visited)}")
    if test.looted:
        yield _have_done(f"taken anything from {_sections(test.looted)}")
    if test.roll is not None:
        yield f"your roll is {span_words(test.roll)}", f"your roll is not {span_words(test.roll)}"
    if test.lucky is not None:
        luck = "lucky" if test.lucky else "unlucky"
        yield f"you are {luck}", f"you are not {luck}"
    if test.answered:
        yield f"your answer was {test.answered}", f"you have given no {test.answered} answer"
    yield from (_comparison(context, *comparison) for comparison in test.comparisons)


def _have(thing: str) -> tuple[str, str]:
    return f"you have {thing}", f"you do not have {thing}"


def _have_done(deed: str) -> tuple[str, str]:
    return f"you have {deed}", f"you have not {deed}"


def _sections(places: Iterable[int | str]) -> str:
    parts = (str(place).rpartition(":") for place in places)
    return listed((f"section {number}{f' of book {book}' if book else ''}" for book, _, number in parts), "or")


def _comparison(context: Context, how: str, name: str, other: Amount) -> tuple[str, str]:
    if name == "answer" and how == "equal" and isinstance(other, int):
        check, total = f"your number times {_CHECK_TIMES}, plus {_CHECK_PLUS},", other * _CHECK_TIMES + _CHECK_PLUS
        return f"{check} makes {total}", f"{check} does not make {total}"
    (yes, no), amount = _COMPARISONS[how], amount_words(context, other)
    if isinstance(other, int) and (noun := counted_noun(context, name)):
        return f"you have {yes} {amount} {noun}", f"you have {no} {amount} {noun}"
    value = value_words(context, name)
    return f"{value} is {yes} {amount}", f"{value} is {no} {amount}"

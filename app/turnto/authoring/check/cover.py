"""Whether one of some choices is open to every hero, going by their conditions alone."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import product
from math import prod

from turnto.book.base import UNBOUNDED, bounds
from turnto.book.model import Choice
from turnto.book.script import Condition

_MOST_CASES = 512
_Range = tuple[Hashable, int, int]
"""Something about the hero, and the least and the most that it may be. What is true or false is 1 or 0."""


def one_is_always_open(choices: Iterable[Choice], rolls: range | None) -> bool:
    """`rolls` is the totals that the section's roll can come to. In doubt, the answer is no."""
    tests = [
        Condition(all=(choice.if_,) if choice.if_ else (), at_least={choice.coin: choice.pay} if choice.pay else None)
        for choice in choices
        if {"won", "any"} & set(choice.after) or choice.instead or choice.during
    ]
    marks: dict[Hashable, set[int]] = defaultdict(set)
    for subject, low, high in (one for test in tests for part in test.parts() for one in _ranges(part)):
        least = -UNBOUNDED + 1 if isinstance(subject, tuple) and subject[0] == "difference" else 0
        marks[subject] |= {mark for mark in (0, low - 1, low, high, high + 1) if least <= mark < UNBOUNDED}
    if rolls and "roll" in marks:
        marks["roll"] = set(rolls)
    if prod(map(len, marks.values())) > _MOST_CASES:
        return any(test == Condition(all=(), at_least=None) for test in tests)
    cases = (dict(zip(marks, values, strict=True)) for values in product(*marks.values()))
    return all(any(_holds(test, case) for test in tests) for case in cases)


def _holds(test: Condition, case: dict[Hashable, int]) -> bool:
    return (
        all(low <= case[subject] <= high for subject, low, high in _ranges(test))
        and all(_holds(inner, case) for inner in test.all)
        and (not test.any or any(_holds(inner, case) for inner in test.any))
        and not (test.not_ and _holds(test.not_, case))
    )


def _ranges(test: Condition) -> Iterator[_Range]:
    """What a condition asks for, apart from the conditions inside it."""
    yield from ((("item", name), test.has.count(name), UNBOUNDED) for name in test.has)
    yield from ((("item", name), -UNBOUNDED, 0) for name in test.lacks)
    for key in ("flag", "discipline", "circle"):
        yield from (((key, name), 1, UNBOUNDED) for name in getattr(test, key))
    for key in ("wielding", "weapon_kind", "has_weapon", "fought_with", "rank", "came_from", "visited", "looted"):
        if wanted := getattr(test, key):
            yield (key, wanted), 1, UNBOUNDED
    if test.lucky is not None:
        yield ("lucky", 1, UNBOUNDED) if test.lucky else ("lucky", -UNBOUNDED, 0)
    if test.answered:
        yield ("right", 1, UNBOUNDED) if test.answered == "right" else ("right", -UNBOUNDED, 0)
    if test.roll is not None:
        yield ("roll", *bounds(test.roll))
    for how, name, amount in test.comparisons:
        subject, mark = (name, amount) if isinstance(amount, int) else (("difference", name, amount), 0)
        least = {"at_least": mark, "above": mark + 1, "equal": mark}.get(how, -UNBOUNDED)
        yield subject, least, {"at_most": mark, "below": mark - 1, "equal": mark}.get(how, UNBOUNDED)

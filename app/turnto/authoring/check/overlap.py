"""Finding choices that can be open at once. Two are taken to overlap unless their conditions plainly conflict."""

from collections.abc import Iterator
from itertools import combinations, product

from turnto.book.base import UNBOUNDED, bounds
from turnto.book.model import Choice, Section
from turnto.book.script import Condition


def ambiguous_targets(section: Section) -> Iterator[int]:
    """The sections to which `turn` could mean either of two choices that do different things."""
    for first, second in combinations(section.choices, 2):
        if first.to == second.to and _effect(first) != _effect(second) and _can_both_open(first, second):
            yield first.to


def ambiguous_ways(section: Section) -> Iterator[tuple[Choice, Choice]]:
    """The pairs of choices between which `go` could not decide."""
    for first, second in combinations(section.choices, 2):
        is_same_way = first.direction and first.direction == second.direction
        if is_same_way and first.to != second.to and _can_both_open(first, second):
            yield first, second


def _effect(choice: Choice) -> object:
    return choice.pay, choice.do


def _can_both_open(first: Choice, second: Choice) -> bool:
    if first.forced and not second.always:
        return False
    outcomes = [{"any"} if choice.instead else set(choice.after) for choice in (first, second)]
    if first.instead != second.instead or not ("any" in outcomes[0] | outcomes[1] or outcomes[0] & outcomes[1]):
        return False
    return not _exclusive(_needs(first), _needs(second))


def _needs(choice: Choice) -> Condition:
    return Condition(all=(choice.if_,) if choice.if_ else (), at_least={"gold": choice.pay} if choice.pay else None)


def _facts(test: Condition) -> list[Condition]:
    """The condition as parts that must all hold, each with one key."""
    keys = [key for key in test.model_fields_set - {"all"} if getattr(test, key) not in (None, ())]
    facts = [Condition.model_construct(**{key: getattr(test, key)}) for key in keys]
    return facts + [fact for inner in test.all for fact in _facts(inner)]


def _exclusive(one: Condition, other: Condition) -> bool:
    return _contradicts(_facts(one), _facts(other)) or _contradicts(_facts(other), _facts(one))


def _contradicts(mine: list[Condition], theirs: list[Condition]) -> bool:
    for fact in mine:
        if fact.not_ and all(_follows(part, theirs) for part in _facts(fact.not_)):
            return True
        if fact.any and all(_contradicts(_facts(way), theirs) or _contradicts(theirs, _facts(way)) for way in fact.any):
            return True
    return any(_clash(one, other) for one, other in product(mine, theirs))


def _follows(wanted: Condition, facts: list[Condition]) -> bool:
    for key in ("has", "discipline", "flag"):
        if names := getattr(wanted, key):
            return all(any(getattr(fact, key).count(name) >= names.count(name) for fact in facts) for name in names)
    if any(all(_follows(part, facts) for part in _facts(way)) for way in wanted.any):
        return True
    return any(wanted.model_dump() == fact.model_dump() for fact in facts)


def _clash(one: Condition, other: Condition) -> bool:
    return bool(
        set(one.has) & set(other.lacks)
        or (one.came_from and other.came_from and not set(one.came_from) & set(other.came_from))
        or {one.lucky, other.lucky} == {True, False}
        or {one.answered, other.answered} == {"right", "wrong"}
        or any(mine[0] == theirs[0] and mine[2] < theirs[1] for mine, theirs in product(_spans(one), _spans(other)))
    )


def _spans(fact: Condition) -> Iterator[tuple[object, int, int]]:
    """The ranges that a condition requires, each as (value, least, most).

    Where a value is compared with another, the range is that of their difference.
    """
    if fact.roll is not None:
        yield ("roll", *bounds(fact.roll))
    for how, name, amount in fact.comparisons:
        measure, mark = (name, amount) if isinstance(amount, int) else ((name, amount), 0)
        least = {"at_least": mark, "above": mark + 1, "equal": mark}.get(how, -UNBOUNDED)
        yield measure, least, {"at_most": mark, "below": mark - 1, "equal": mark}.get(how, UNBOUNDED)

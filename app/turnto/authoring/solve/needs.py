"""What a hero must have for a condition to hold, or must bring to some steps to come out of them with something.

The answers err on one side only: whatever is not understood here, such as dice, money or health, is taken to go his
way. So where they show no way, there is none.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

from turnto.book.script import Condition, Group, Step
from turnto.rules import Context, pack, visits
from turnto.words import base_name

_MOST_ALTERNATIVES = 16


class Need(NamedTuple):
    kind: Literal["item", "flag", "visited", "came_from"]
    name: str | int
    nth: int = 1
    """Two of an item are two needs: the first and the second."""


Needs = frozenset[Need]
Alternatives = list[Needs]
"""Any one of them will do. With none, the thing cannot be done."""
NOTHING: Needs = frozenset()


def fewest(alternatives: Iterable[Needs]) -> Alternatives:
    """Without those that ask for more than another does. Too many give place to what they all share."""
    kept: Alternatives = []
    for needs in sorted(dict.fromkeys(alternatives), key=len):
        if not any(other <= needs for other in kept):
            kept.append(needs)
    return kept if len(kept) <= _MOST_ALTERNATIVES else [frozenset.intersection(*kept)]


def all_of(parts: Iterable[Alternatives]) -> Alternatives:
    whole = [NOTHING]
    for part in parts:
        whole = fewest(needs | more for needs in whole for more in part)
    return whole


def any_of(parts: Iterable[Alternatives]) -> Alternatives:
    return fewest(needs for part in parts for needs in part)


def items_needed(names: Iterable[str]) -> Needs:
    return frozenset(Need("item", name, nth + 1) for name, count in Counter(names).items() for nth in range(count))


class Reckoner:
    """Works out needs for one hero. While he is still being made, any pick that is left to him may go either way."""

    def __init__(self, context: Context) -> None:
        self._context = context
        book, hero = context.book, context.hero
        self._items = {*book.items, *context.rules.items, *hero.lore, *hero.items, *hero.safekeeping}
        self._item_steps = [step for name in self._items for step in context.item(name).steps()]
        self._answering_to = cache(self._items_answering_to)

    def to_hold(self, test: Condition | None) -> Alternatives:
        if test is None:
            return [NOTHING]
        if False in self._settled(test):
            return []
        ammunition = self._context.rules.ammunition
        shots = [ammunition[name] for name, least in (test.at_least or {}).items() if name in ammunition and least == 1]
        needs = items_needed(test.has) | items_needed(shots) | {Need("flag", flag) for flag in test.flag}
        parts = [[frozenset(need for need in needs if not self.can_give(self._item_steps, need))]]
        parts += [self.to_hold(inner) for inner in test.all]
        if test.wielding and not set(test.wielding) & set(get_args(Group)):
            parts.append(any_of(self.to_hold(Condition(has=(name,))) for name in test.wielding))
        if test.came_from:
            parts.append([frozenset({Need("came_from", number)}) for number in test.came_from])
        if test.visited:
            parts.append(any_of(self._to_have_visited(place) for place in test.visited))
        if test.any:
            parts.append(any_of(self.to_hold(inner) for inner in test.any))
        if test.not_:
            parts.append(self.to_fail(test.not_))
        return all_of(parts)

    def to_fail(self, test: Condition | None) -> Alternatives:
        if test is None:
            return []
        understood = {"discipline", "circle", "rank", "visited", "lacks", "any", "all", "not_"}
        if test.model_fields_set - understood or not all(self._settled(test)):
            return [NOTHING]
        parts = [self.to_hold(Condition(has=(name,))) for name in test.lacks]
        parts += [self.to_fail(inner) for inner in test.all]
        if test.any:
            parts.append(all_of(self.to_fail(inner) for inner in test.any))
        if test.not_:
            parts.append(self.to_hold(test.not_))
        return any_of(parts)

    def _settled(self, test: Condition) -> list[bool | None]:
        """Whether the hero has each discipline, rank and past that a condition names. None where that is still open."""
        context = self._context
        circles = (context.rules.circles[name] for name in test.circle if name in context.rules.circles)
        answers = [self._knows(name) for name in (*test.discipline, *(n for circle in circles for n in circle.needs))]
        if test.rank:
            picks = context.game.creation.allowed if context.game.creation else 0
            to_come = context.rules.ranks[: max(0, picks - context.rules.rank_offset)]
            answers.append(context.has_rank(test.rank) or test.rank in to_come)
        if test.visited:
            answers.append(any(visits.has_visited(context, place) for place in test.visited) or None)
        return answers

    def _knows(self, discipline: str) -> bool | None:
        context = self._context
        if context.knows(discipline):
            return True
        can_learn = base_name(discipline) in (*context.rules.disciplines, *context.hero.former_disciplines)
        return None if context.game.creation and can_learn else False

    def _to_have_visited(self, place: int | str) -> Alternatives:
        context = self._context
        if context.hero.forgotten_until or visits.has_visited(context, place):
            return [NOTHING]
        book_number, section = visits.book_and_section(place, context.book.number)
        return [frozenset({Need("visited", section)})] if book_number == context.book.number else []

    def can_give(self, steps: Iterable[Step], need: Need) -> bool:
        if need.kind == "flag":
            return any(need.name in (step.flag or ()) for step in steps)
        return need.kind == "item" and any(self._count_given(step, str(need.name)) for step in steps)

    def _count_given(self, step: Step, wanted: str) -> int:
        return sum(1 for name in step.gives if self._context.is_a(name, wanted))

    def before(self, steps: Sequence[Step], after: Alternatives, *, certain: bool) -> Alternatives:
        """What is needed before the steps, to have one of `after` when they are done.

        Unless they are `certain`, any of them may be left out.
        """
        for step in reversed(steps):
            is_certain = certain and bool({"won", "any"} & set(step.after))
            done = self._before_step(step, after, certain=is_certain)
            after = done if is_certain else any_of([done, after])
        return after

    def _before_step(self, step: Step, after: Alternatives, *, certain: bool) -> Alternatives:
        if step.then is not None:
            done = self.before(step.then, after, certain=certain)
        else:
            done = [needs for wanted in after if (needs := self._before_effect(step, wanted)) is not None]
        if step.if_ is None:
            return done
        otherwise = self.before(step.else_, after, certain=certain)
        if done == otherwise:
            return done
        return any_of([all_of([self.to_hold(step.if_), done]), all_of([self.to_fail(step.if_), otherwise])])

    def _before_effect(self, step: Step, needs: Needs) -> Needs | None:
        """None if the step puts them out of reach. What is only stashed is counted as still the hero's."""
        if step.end or any(Need("flag", flag) in needs for flag in step.unflag or ()):
            return None
        if not needs:
            return needs
        counts = Counter(str(need.name) for need in needs if need.kind == "item")
        for name in counts:
            if given := self._count_given(step, name):
                counts[name] = counts[name] - given if step.count == 1 and not step.shop else 0
            elif step.stash or self._context.item(name).kind == "ammunition":
                continue
            elif step.lose_all and self._takes_all(step, name):
                return None
            elif step.lose and step.count == 1 and not step.places:
                counts[name] += step.lose.count(name)
        others = {need for need in needs if need.kind != "item" and not self.can_give([step], need)}
        return items_needed(counts.elements()) | others

    def _takes_all(self, step: Step, wanted: str) -> bool:
        def members(groups: Iterable[str]) -> set[str]:
            return {name for group in groups for name in pack.members(self._context, group, names)}

        names = self._answering_to(wanted)
        return members(step.lose_all or ()) - members(step.keep) == set(names) and "wielded" not in step.keep

    def _items_answering_to(self, wanted: str) -> list[str]:
        return [wanted, *(name for name in self._items if self._context.is_a(name, wanted))]

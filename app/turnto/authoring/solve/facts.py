"""The facts about a hero that a book can ask for. Two heroes alike in all of them can go the same ways."""

from collections.abc import Hashable, Iterator

from turnto.book.model import Book, conditions_in
from turnto.book.script import Condition
from turnto.rules import Context, pack, purse, visits
from turnto.rules.conditions import value

_CHART_VALUES = {"gold", "money", "meals", "weapons", "backpack_items", "special_items", "special_weapons"}


class Facts:
    def __init__(self, book: Book) -> None:
        self._tests = {number: list(conditions_in(section)) for number, section in book.sections.items()}
        tests = [test for of_section in self._tests.values() for test in of_section]
        self._items = {name for test in tests for name in (*test.has, *test.lacks, *test.wielding)}
        self._places = {place for test in tests for place in test.visited}
        self._looted = {str(section) for test in tests for section in test.looted}
        self._limits = {limit for test in tests for limit in _fixed_limits(test)}
        self._compared = sorted({name for test in tests for _, name, _ in test.comparisons})
        self._asked_for: dict[str, bool] = {}
        self.combinations = [test for test in tests if test.circle or len(test.discipline) > 1]
        """The conditions that ask for several disciplines at once."""
        self.most_asked_for = max((test.has.count(name) for test in tests for name in test.has), default=1)
        """The most of any one item that a condition asks for."""

    def is_asked_for(self, context: Context, name: str) -> bool:
        """Whether some condition names this item."""
        if name not in self._asked_for:
            self._asked_for[name] = any(context.is_a(name, wanted) for wanted in self._items)
        return self._asked_for[name]

    def is_asked_for_here(self, context: Context, name: str) -> bool:
        """Whether this section, or one that it leads to, asks about an item or a coin, or how many there are."""
        groups = {"meals": "food", "free_slots": "backpack_items", **context.rules.ammunition}
        for number in (context.visit.section, *context.section.links):
            for test in self._tests.get(number, ()):
                counted = [groups.get(left, left) for _, left, _ in test.comparisons]
                if "money" in counted and name in purse.kinds(context):
                    return True
                if any(
                    pack.members(context, group, [name]) for group in (*test.has, *test.lacks, *test.wielding, *counted)
                ):
                    return True
        return False

    def scores_of(self, context: Context) -> tuple[int, ...]:
        """The scores that some condition compares, but for health. A point of one may count further on."""
        scores, health = context.hero.scores, context.rules.health
        return tuple(scores[name].current for name in self._compared if name in scores and name != health)

    def of(self, context: Context) -> frozenset[Hashable]:
        """The things and marks that the hero has or lacks, and where his numbers stand."""
        hero = context.hero
        held = [name for name in hero.items if self.is_asked_for(context, name) or context.item(name).kind == "state"]
        facts: list[Hashable] = [("has", name, min(held.count(name), self.most_asked_for)) for name in held]
        facts += [("lacks", name) for name in self._items if name not in held]
        facts += [("flag", name) for name in hero.flags]
        facts += [("flags", len(hero.flags)), ("armed", context.weapon is not None), ("power", hero.power)]
        facts += [("stash", name) for name in hero.stashes]
        facts += [("visited", place, visits.has_visited(context, place)) for place in self._places]
        facts += [("looted", entry) for entry in context.game.looted if entry.partition(":")[0] in self._looted]
        for name, limit in self._limits:
            if name in _CHART_VALUES or name in (*hero.scores, *context.rules.ammunition, *context.book.counters):
                number = value(context, name) or 0
                facts.append((name, limit, number < limit, number > limit))
        facts += [("coin", coin, count // 10) for coin, count in hero.coins.items()]
        return frozenset(facts)


def _fixed_limits(test: Condition) -> Iterator[tuple[str, int]]:
    return ((name, limit) for _, name, limit in test.comparisons if isinstance(limit, int))

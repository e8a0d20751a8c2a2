"""The facts about a hero that a book can ask for. Two heroes alike in all of them can go the same ways."""

from collections.abc import Hashable, Iterator

from turnto.authoring.check.names import conditions_in
from turnto.book.model import Book
from turnto.book.script import Condition, names_in
from turnto.rules import Context, visits
from turnto.rules.conditions import holds, value

_SET_AT_CREATION = {"discipline", "rank", "circle", "any", "all", "not_"}


class Facts:
    def __init__(self, book: Book) -> None:
        tests = [test for section in book.sections.values() for test in conditions_in(section)]
        tests += [modifier.if_ for item in book.items.values() for modifier in item.modifiers if modifier.if_]
        self.items = {name for test in tests for name in (*test.has, *test.lacks, *test.wielding)}
        self.places = sorted({place for test in tests for place in test.visited}, key=str)
        self.looted = {section for test in tests for section in test.looted}
        self.limits = sorted({(name, limit) for test in tests for name, limit in _fixed_limits(test)})
        self.reads = {
            name for test in tests for _, left, other in test.comparisons for name in (left, *names_in(other))
        }
        self.traits = list({test.model_dump_json(): test for test in tests if _is_a_trait(test)}.values())
        self._wanted: dict[str, bool] = {}

    def is_asked_for(self, context: Context, name: str) -> bool:
        """Whether some condition names this item."""
        if name not in self._wanted:
            self._wanted[name] = any(context.is_a(name, wanted) for wanted in self.items)
        return self._wanted[name]

    def of_hero(self, context: Context) -> frozenset[Hashable]:
        """What the hero's disciplines and rank make true, or false."""
        return frozenset((place, holds(context, test)) for place, test in enumerate(self.traits))

    def of_chart(self, context: Context) -> frozenset[Hashable]:
        """What changes in play: the things and marks that he has or lacks, and where his numbers stand."""
        hero = context.hero
        held = [name for name in hero.items if self.is_asked_for(context, name)]
        facts: list[Hashable] = [("has", name, min(held.count(name), 3)) for name in held]
        facts += [("lacks", name) for name in self.items if not any(context.is_a(other, name) for other in held)]
        facts += [("flag", name) for name in hero.flags]
        facts += [("stash", name) for name in hero.stashes]
        facts += [("visited", place, visits.has_visited(context, place)) for place in self.places]
        facts += [("looted", entry) for entry in context.game.looted if int(entry.partition(":")[0]) in self.looted]
        for name, limit in self.limits:
            if name in (*hero.scores, *_CHART_VALUES, *context.rules.ammunition, *context.book.counters):
                number = value(context, name) or 0
                facts.append((name, limit, number < limit, number > limit))
        facts += [("coin", coin, count // 10) for coin, count in hero.coins.items()]
        return frozenset(facts)


_CHART_VALUES = {"gold", "money", "meals", "weapons", "backpack_items", "special_items", "special_weapons"}


def _fixed_limits(test: Condition) -> Iterator[tuple[str, int]]:
    return ((name, limit) for _, name, limit in test.comparisons if isinstance(limit, int))


def _is_a_trait(test: Condition) -> bool:
    """Whether a condition asks only about what is settled when the hero is made."""
    return all(part.model_fields_set <= _SET_AT_CREATION for part in test.parts())

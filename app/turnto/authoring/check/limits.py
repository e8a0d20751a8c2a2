"""The most gold, or of a score or a counter, that any hero could have in a section. It errs on the high side."""

from collections.abc import Iterator
from functools import cache

from turnto.authoring.check.links import Links
from turnto.book.base import UNBOUNDED
from turnto.book.model import Book, Choice
from turnto.book.ruleset import RuleSet
from turnto.book.script import Amount, Condition, Step, every_step
from turnto.rules.creation import score_total

_MOST_SECTIONS = 500


def asked_for(choice: Choice) -> Iterator[tuple[str, int]]:
    """Each value of which a choice needs at least so much."""
    if choice.pay:
        yield choice.coin, choice.pay
    yield from _floors(choice.if_) if choice.if_ else ()


def _floors(test: Condition) -> Iterator[tuple[str, int]]:
    for how, name, amount in test.comparisons:
        if isinstance(amount, int) and how in ("at_least", "above", "equal"):
            yield name, amount + 1 if how == "above" else amount
    for inner in test.all:
        yield from _floors(inner)


class Limits:
    def __init__(self, book: Book, rules: RuleSet, links: Links) -> None:
        self._book, self._rules, self._links, self._loops = book, rules, links, links.in_loops()
        self._items = list((rules.items | book.items).values())
        self._most = cache(self._work_out)

    def most(self, name: str, number: int) -> int:
        # Working it out for each section takes quadratic time, so a huge book has one figure for all.
        return self._most(name, number if len(self._book.sections) <= _MOST_SECTIONS else None)

    def _work_out(self, name: str, number: int | None) -> int:
        book, rules = self._book, self._rules
        if name in rules.scores:
            rule = rules.scores[name]
            rolled = score_total(rule, [rules.faces[-1]] * rule.dice, book.hero.plus.get(name, rule.plus))
            armour = sum(item.health for item in self._items) if name == rules.health else 0
            learnt = sum(circle.adds.get(name, 0) for circle in rules.circles.values())
            learnt += rules.gain_per_book.get(name, 0) * len(rules.disciplines)
            return rolled + armour + learnt + self._gains(name, number)
        if name == "gold":
            gains = UNBOUNDED if rules.coins else self._gains(name, number)
            return gains if rules.max_gold is None or book.own_rules else min(gains, rules.max_gold)
        return self._gains(name, number) if name in book.counters else UNBOUNDED

    def _gains(self, name: str, number: int | None) -> int:
        """All that can be gained on the way to a section and in it, were one route to take in everything."""
        kit = every_step((*self._book.hero.kit, *self._rules.hero.kit))
        once = [self._gain(step, name) for step in kit]
        repeated = [self._gain(step, name) for item in self._items for step in item.steps()]
        for earlier in self._book.sections if number is None else self._links.before([number]):
            section, may_return = self._book.sections[earlier], earlier in self._loops
            for step in every_step(section.do):
                is_loot = name == "gold" and not (step.again or step.set)
                (repeated if may_return and not is_loot else once).append(self._gain(step, name))
            for option in section.options:
                gains = (self._gain(step, name) for step in every_step(option.do))
                (repeated if may_return or not option.once else once).extend(gains)
            leaving = every_step(step for choice in section.choices for step in choice.do)
            (repeated if may_return else once).extend(self._gain(step, name) for step in leaving)
        return UNBOUNDED if any(repeated) else sum(once)

    def _gain(self, step: Step, name: str) -> int:
        if name == "gold" and step.shop and step.shop.buys:
            return UNBOUNDED
        if name == "gold" and step.offer:
            return step.offer.gold
        changes = step.change_initial if name in self._rules.scores else step.change or step.set
        amount: Amount = (changes or {}).get(name, 0)
        return max(0, amount) if isinstance(amount, int) else UNBOUNDED

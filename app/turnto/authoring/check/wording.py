"""Words that tell the hero to lose or gain something, where no step does it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from turnto.authoring.check.fault import Fault
from turnto.book.model import Book, Choice, Section
from turnto.book.prose import plain
from turnto.book.ruleset import RuleSet
from turnto.book.script import Amount, Step, every_step
from turnto.importers.printed.language import language_codes, load_language
from turnto.importers.printed.links import sentences
from turnto.importers.printed.score_changes import ChangeFinder
from turnto.words import base_name, counted, listed, one_line

MEALS = "meals"
# Offers and threats need not come true, and "if he costs you 5 points," is no order to lose them.
_SPEECH = re.compile(r'“[^“”]*”|"[^"]*"|«[^«»]*»|(?<!\w)‘[^‘]*?’(?!\w)')
_IF_CLAUSE = re.compile(r"^\W*(?:if|unless|should|si|se)\b[^,]*,", re.I)
_LOOKS_AHEAD = re.compile(r"\b(?:if|may|can|will|si|se)\b", re.I)


class _Change(NamedTuple):
    thing: str
    """A score, gold or Meals."""
    by: int | None
    """None where it may be any figure."""


def faults(book: Book, rules: RuleSet) -> Iterator[Fault]:
    if book.language not in language_codes():
        return
    finder, effects = ChangeFinder(rules, load_language(book.language)), _Effects(book, rules)
    arriving: dict[int, list[Choice]] = {}
    for section in book.sections.values():
        for choice in section.choices:
            arriving.setdefault(choice.to, []).append(choice)
    for number, section in book.sections.items():
        if section.by_hand:
            continue
        own = effects.of_section(section)
        # The words may tell of what the last choice cost, or of what the next will.
        behind = [change for choice in arriving.get(number, ()) for change in effects.of_choice(choice)]
        for words, targets in _passages(section):
            said = [change for option in finder.find(words) for step in option.do for change in _stated(step)]
            ahead = (book.sections[to].do for to in targets if to in book.sections) if said else ()
            done = [*own, *behind, *(change for steps in ahead for change in effects.of_steps(every_step(steps)))]
            for change in dict.fromkeys(said):
                if not _is_done(change, said, done):
                    yield Fault(
                        number, _message(change, own, rules), False, ("text", max(words.split("…"), key=len)[:200])
                    )


def _passages(section: Section) -> Iterator[tuple[str, list[int]]]:
    """Each sentence of a section, with the sections whose steps it may be telling of."""
    texts = [section.text, *(text for one in section.passages.values() for text in (one.text, one.else_))]
    for paragraph in (paragraph for text in texts for paragraph in plain(text).split("\n\n")):
        for sentence in sentences(_SPEECH.sub("…", one_line(paragraph))):
            yield _IF_CLAUSE.sub("…", sentence), section.links if _LOOKS_AHEAD.search(sentence) else []
    yield from ((choice.text, [choice.to]) for choice in section.choices)
    yield from ((option.text, []) for option in section.options)


def _stated(step: Step) -> Iterator[_Change]:
    yield from (_Change(name, by) for name, by in (step.change or {}).items() if isinstance(by, int))
    if step.give or step.lose:
        yield _Change(MEALS, len(step.give or ()) - len(step.lose or ()))


def _is_done(change: _Change, said: list[_Change], done: list[_Change]) -> bool:
    """Whether a step does it. Two steps may do what is said once, and one what is said in two parts."""
    figures = [other.by for other in done if other.thing == change.thing]
    total = sum(other.by or 0 for other in said if other.thing == change.thing)
    alike = [by for by in figures if by and (by > 0) == ((change.by or 0) > 0)]
    return None in figures or change.by in (*figures, sum(alike)) or total in figures


def _message(change: _Change, own: list[_Change], rules: RuleSet) -> str:
    def phrase(by: int) -> str:
        verb = "gain" if by > 0 else "lose"
        if change.thing == MEALS:
            return f"{verb} {counted(abs(by), 'Meal')}"
        return f"{verb} {abs(by)} {rules.gold_name if change.thing == 'gold' else rules.name_of(change.thing)}"

    by = change.by or 0
    if others := [phrase(other.by) for other in dict.fromkeys(own) if other.thing == change.thing and other.by]:
        return f"The words say to {phrase(by)}, but the steps say to {listed(others)}. Make them agree."
    step = f"change = {{ {change.thing} = {by} }}"
    if change.thing == MEALS:
        step = f'{"give" if by > 0 else "lose"} = "Meal"{f", count = {abs(by)}" if abs(by) > 1 else ""}'
    return f"The words say to {phrase(by)}, but no step does it. Add {{ {step} }} to `do`, or change the words."


class _Effects:
    """What steps and choices do to the scores, the gold and the Meals."""

    def __init__(self, book: Book, rules: RuleSet) -> None:
        self._rules, self._items = rules, rules.items | book.items
        self._bonuses_by_flag: dict[str, list[Amount]] = defaultdict(list)
        fights = (step.fight for section in book.sections.values() for step in section.steps() if step.fight)
        for modifier in (modifier for fight in fights for modifier in fight.modifiers if modifier.skill):
            for flag in (flag for part in (modifier.if_.parts() if modifier.if_ else ()) for flag in part.flag):
                self._bonuses_by_flag[flag].append(modifier.skill)

    def of_section(self, section: Section) -> list[_Change]:
        prices = [_Change("gold", -choice.pay) for choice in section.choices if choice.pay]
        return [*self.of_steps(section.steps()), *prices]

    def of_choice(self, choice: Choice) -> list[_Change]:
        return [*self.of_steps(every_step(choice.do)), *([_Change("gold", -choice.pay)] if choice.pay else [])]

    def of_steps(self, steps: Iterable[Step]) -> Iterator[_Change]:
        for step in steps:
            yield from self._of_step(step)
            # The words may say what a thing that is found will do.
            for item in filter(None, map(self._items.get, step.gives)):
                yield from (change for inner in item.steps() for change in self._of_step(inner))
                bonuses = {self._rules.skill: item.skill or item.boost, self._rules.health: item.health}
                yield from (_Change(score, by) for score, by in bonuses.items() if by)
                if item.food and self._rules.meal_restores:
                    yield _Change(self._rules.health, self._rules.meal_restores)

    def _of_step(self, step: Step) -> Iterator[_Change]:
        rules = self._rules
        yield from (_Change(name, _fixed(by)) for name, by in (step.change or step.change_initial or {}).items())
        yield from (_Change(name, None) for name in (*(step.set or ()), *(step.restore or ())))
        for names, sign in ((step.gives, 1), (step.lose or (), -1)):
            if meals := sum(map(self._is_food, names)):
                yield _Change(MEALS, sign * meals * step.count if isinstance(step.count, int) else None)
        for flag in step.flag or ():
            yield from (_Change(rules.skill, _fixed(by)) for by in self._bonuses_by_flag[flag])
        if step.offer and step.offer.gold:
            yield _Change("gold", step.offer.gold)
        if step.pay:
            yield _Change("gold", -step.pay.price if isinstance(step.pay.price, int) else None)
        if step.shop or step.lose_all or step.give_up or step.reclaim:
            yield from (_Change("gold", None), _Change(MEALS, None))
        if step.bet:
            yield _Change(step.bet.coin, None)
        if step.test and rules.scores.get(step.test) and rules.scores[step.test].test_cost:
            yield _Change(step.test, -rules.scores[step.test].test_cost)
        if step.meal:
            hunger = rules.hunger if step.meal.hunger is None else step.meal.hunger
            yield _Change(MEALS, -1)
            yield from (_Change(rules.health, by) for by in (-hunger, rules.meal_restores) if by)
        if step.fight:
            yield from (_Change(rules.health, -foe.damage) for foe in step.fight.foes if foe.damage)
            if rules.escape_cost and (step.fight.evade_after is not None or step.fight.evade_if):
                yield _Change(rules.health, -rules.escape_cost)
            for modifier in step.fight.modifiers:
                yield from [_Change(rules.skill, _fixed(modifier.skill))] if modifier.skill else []
                losses = (modifier.hero_loss, modifier.drain, modifier.drain_for_life, modifier.hero_wound)
                yield from (_Change(rules.health, -loss) for loss in losses if loss)

    def _is_food(self, name: str) -> bool:
        item = self._items.get(name) or self._items.get(base_name(name))
        return name in ("Meal", "food") or bool(item and item.food)


def _fixed(amount: Amount) -> int | None:
    return amount if isinstance(amount, int) else None

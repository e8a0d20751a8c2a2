"""Faults in the names that a book uses: things tested but never given, and scores or disciplines that do not exist."""

import re
from collections.abc import Iterable, Iterator
from typing import get_args

from turnto.authoring.check.fault import Fault
from turnto.book.model import Book, Section, conditions_in
from turnto.book.ruleset import RuleSet
from turnto.book.script import THROWN_OR_ASKED, Amount, Group, Step, every_step, names_in
from turnto.rules.conditions import BUILT_IN_VALUES
from turnto.words import base_name, did_you_mean


def values_in(section: Section) -> Iterator[str]:
    """The name of every value that a section reads."""
    amounts: list[Amount | None] = []
    for condition in conditions_in(section):
        amounts += [side for _, name, other in condition.comparisons for side in (name, other)]
        if condition.roll is not None:
            amounts.append("roll")
        if condition.answered:
            amounts.append("answer")
    for step in section.steps():
        amounts += (step.change or step.change_initial or step.set or {}).values()
        amounts += [bonus.add for bonus in step.roll.bonuses] if step.roll else []
        amounts += [modifier.skill for modifier in step.fight.modifiers] if step.fight else []
        amounts += [step.bet.max] if step.bet else []
        amounts += [step.pay.price] if step.pay else []
        amounts += [step.count, *step.places, step.fight.foe_health if step.fight else None]
    return (name for amount in amounts for name in sorted(names_in(amount)))


class Names:
    """Checks each name that a book uses against the items, flags and stashes that it gives anywhere."""

    def __init__(self, book: Book, rules: RuleSet) -> None:
        self.book, self.rules = book, rules
        items = rules.items | book.items
        lasting = [step for item in book.items.values() for step in (*item.use, *item.each_section, *item.after_fight)]
        outfits = [book.hero, book.hero.returning or book.hero]
        lasting += [step for outfit in outfits for step in outfit.kit]
        self.parts: dict[int | None, Section] = {None: Section(do=tuple(lasting))}
        self.parts.update(book.sections.items())
        steps = [step for section in self.parts.values() for step in section.steps()]
        self.flags = {flag for step in steps for flag in step.flag or ()} | set(book.inherits)
        self.stashes = {step.stash for step in steps if step.stash}
        given = {name for step in steps for name in step.gives} | set(book.inherits)
        given |= {name for outfit in outfits for bundle in outfit.equipment for name in bundle.items}
        given |= {name for name, item in items.items() if item.kind == "pack"}
        given |= {name for names in rules.birthright.values() for name in names}
        self.items = given | {base_name(name) for name in given}
        self.items |= {alias for name in self.items if name in items for alias in items[name].counts_as}

    def faults(self) -> Iterator[Fault]:
        yield from self._starting_kit()
        for number, section in self.parts.items():
            found = (*self._conditions(section), *self._values(section), *self._steps(section), *_passages(section))
            yield from (fault._replace(section=number) for fault in dict.fromkeys(found))

    def _conditions(self, section: Section) -> Iterator[Fault]:
        rules = self.rules
        skills = [f"{name} ({weapon})" for name, rule in rules.all_disciplines.items() for weapon in rule.all_weapons]
        disciplines = [*rules.all_disciplines, *skills]
        for test in conditions_in(section):
            mend = "is tested but never given. Give it somewhere, or list it in `inherits`."
            wielded = [name for name in (*test.wielding, *test.fought_with) if name not in get_args(Group)]
            yield from _unknown((*test.has, *test.lacks, *wielded), self.items, "The item", mend)
            yield from _unknown(test.circle, rules.circles, "The circle", "is not in these rules.")
            if test.visited and self.book.number is None:
                yield Fault(
                    None,
                    "`visited` works only in a book that has a `number` in its series. Use a flag.",
                    at=("visited",),
                )
            yield from _unknown(test.flag, self.flags, "The flag", mend.replace("given. Give", "set. Set"))
            yield from _unknown(test.discipline, disciplines, "The discipline", "is not in these rules.")
            ranks = (*rules.former_ranks, *rules.ranks)
            yield from _unknown([test.rank] if test.rank else [], ranks, "The rank", "is not in these rules.")
            if test.lucky is not None and not any(step.test for step in section.steps()):
                yield Fault(None, "`lucky` is tested, but nothing here makes a test. Add a `test` step.", at=("lucky",))

    def _values(self, section: Section) -> Iterator[Fault]:
        scores = self.rules.scores
        derived = {*BUILT_IN_VALUES, *(f"initial_{score}" for score in scores)} - {"gold"}
        derived |= self.rules.ammunition.keys()
        lasting = {*scores, "gold", *self.rules.coins, *self.book.counters}
        known = derived | lasting
        for step in section.steps():
            taken = derived & {*(step.set or ())} or (derived | lasting) & {step.roll and step.roll.as_}
            yield from (
                Fault(None, f"The name ‘{name}’ already has a meaning. Call this number something else.", at=(name,))
                for name in sorted(map(str, taken))
            )
            known |= {"roll", step.roll.as_ or "roll"} if step.roll else set(step.set or ())
            known |= {step.roll.double_as} if step.roll and step.roll.double_as else set()
            known |= {"bet"} if step.bet else {"answer"} if step.ask else set()
        mend = "is used, but nothing here sets it. Add the step that does, or list it in `counters`."
        yield from _unknown(values_in(section), known, "The value", mend)
        changed = [name for step in section.steps() for name in step.change or ()]
        yield from _unknown(changed, known - derived, "The score", "is not in these rules, nor in `counters`.")

    def _steps(self, section: Section) -> Iterator[Fault]:
        groups, coins = (
            {*get_args(Group), "gold", "money", *self.rules.coins},
            ["gold", *self.rules.coins, *self.rules.scores],
        )
        powers = {name for power in self.rules.powers.values() for name in power.immunity}
        for priced in (*section.choices, *(step.shop or step.bet or step.pay for step in section.steps())):
            yield from _unknown(
                (priced.coin, *priced.accepts) if priced else (), coins, "The coin", "is not in these rules."
            )
        for step in section.steps():
            yield from _unknown(step.scores, self.rules.scores, "The score", "is not in these rules.")
            losses = (*(step.lose or ()), *(step.lose_all or ()), *(step.give_up.from_ if step.give_up else ()))
            known = self.items | groups | self.rules.items.keys()
            yield from _unknown(
                losses, known, "The item", "is lost but never given. Give it, or list it in `inherits`."
            )
            yield from _unknown([step.reclaim] if step.reclaim else [], self.stashes, "The stash", "is never filled.")

            yield from _unknown(
                [step.enchant] if step.enchant else [], self.book.items, "The item", "is not in `items`."
            )
            if step.roll and step.roll.kind:
                yield from _unknown(
                    [step.roll.kind], self.rules.roll_bonuses, "The kind of roll", "is not in these rules."
                )
            for modifier in step.fight.modifiers if step.fight else ():
                bonuses = {*self.rules.all_disciplines, *powers, *self.rules.items, *self.items}
                yield from _unknown(modifier.immune, bonuses, "The discipline or item", "is unknown.")
                yield from _unknown(modifier.barred, known, "The item", "is barred but never given.")
                yield from _unknown(modifier.with_power, powers, "The power", "is not in these rules.")
                if modifier.reads() & self.rules.moving_values:
                    mend = "`set` a number before the fight, and ask about that."
                    yield Fault(None, f"A modifier asks about health or wounds. {mend}", at=("modifiers",))
        for step in every_step(step for choice in section.choices for step in choice.do):
            if _needs_player(step) and not (step.roll and step.roll.auto):
                yield Fault(
                    None,
                    f"A choice's `do` has a `{step.verb}`, which needs the player. Move it to the next section.",
                    at=("choices", "do", step.verb),
                )

    def _starting_kit(self) -> Iterator[Fault]:
        yield from _unknown(self.book.hero.plus, self.rules.scores, "The score", "is not in these rules.")
        for step in every_step(self.book.hero.kit):
            if (_needs_player(step) and not step.roll) or step.meal or step.give_up:
                yield Fault(
                    None,
                    f"`hero.kit` has a `{step.verb}`, which needs the player. Move it to the first section.",
                    at=("kit", step.verb),
                )


def _needs_player(step: Step) -> bool:
    return step.verb in ("fight", *THROWN_OR_ASKED)


def _unknown(names: Iterable[str], known: Iterable[str], what: str, mend: str) -> Iterator[Fault]:
    for name in names:
        if name not in known:
            yield Fault(None, f"{what} ‘{name}’ {mend}{did_you_mean(name, known)}", at=(name,), name=name)


def _passages(section: Section) -> Iterator[Fault]:
    slots = set(re.findall(r"\{(\w+)\}", section.text))
    for name in sorted(section.passages.keys() - slots):
        yield Fault(None, f"The passage ‘{name}’ is never shown. Put {{{name}}} in the text.", at=("passages", name))
    for name in sorted(slots - section.passages.keys()) if section.passages else ():
        yield Fault(
            None, f"The text has {{{name}}}, but there is no such passage. Add it under `passages`.", at=("text", name)
        )

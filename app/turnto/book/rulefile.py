"""A rule file: what the sections of a book that we may not ship do, with none of its text."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from turnto.book.base import (
    FORMAT,
    MAX_FIGURE,
    MAX_FOES,
    MAX_SECTIONS,
    Figure,
    Fixed,
    Id,
    Names,
    SectionNumber,
    one_or_many,
)
from turnto.book.model import Book, Choice, Item, Option, Outfit, Section
from turnto.book.script import Encounter, Ending, Foe, Step, every_step

Topic = Literal["scores", "items", "gold", "meals", "disciplines", "ranks", "rolls"]
DIFFERS = "This section's links or foes differ from the edition that turnto knows, so apply its effects by hand."


class Expected(Fixed):
    """The shape of a section in the edition that the rules were written from."""

    links: tuple[SectionNumber, ...] = ()
    foes: tuple[tuple[Figure, Annotated[int, Field(ge=1, le=MAX_FIGURE)]], ...] = Field((), max_length=MAX_FOES)

    def fits(self, printed: Section) -> bool:
        """A copy made from plain text cannot show a puzzle's answer, nor always a link printed twice."""
        links = {choice.to for choice in printed.choices if not choice.answer}
        return links == set(self.links) and tuple((foe.skill, foe.health) for foe in printed.foes) == self.foes


class SectionRules(Fixed):
    do: tuple[Step, ...] = ()
    options: tuple[Option, ...] = ()
    choices: tuple[Choice, ...] = ()
    ending: Ending | None = None
    notice: str = ""
    place: Id | None = None
    unreachable: str = ""
    """Why no hero can come here, where none can."""
    flavour: Annotated[tuple[Topic, ...], BeforeValidator(one_or_many)] = ()


class RuleFile(Fixed):
    format: int = FORMAT
    book: Id
    title: str = ""
    rules: str = ""
    counters: Names = ()
    hidden_counters: Names = ()
    max_special_items: Figure | None = None
    inherits: Names = ()
    hero: Outfit = Field(default_factory=Outfit)
    items: dict[str, Item] = {}
    places: dict[Id, str] = {}
    sections: dict[int, SectionRules] = {}
    expects: dict[SectionNumber, Expected] = Field(max_length=MAX_SECTIONS)


def referee(text: Book, rules: RuleFile) -> Book:
    """The book with its rules. A section that no longer fits them is left to the player."""
    sections = {}
    for number, printed in text.sections.items():
        expected = rules.expects.get(number)
        joined = (
            _join(printed, rules.sections.get(number, SectionRules())) if expected and expected.fits(printed) else None
        )
        sections[number] = joined or printed.model_copy(update={"by_hand": True, "notice": DIFFERS})
    shared = {
        name: getattr(rules, name)
        for name in ("counters", "hidden_counters", "max_special_items", "inherits", "hero", "items", "places")
    }
    unguessed = {"scores": {}, "by_hand": False, "own_rules": False, "notice": ""}
    return text.model_copy(update={**shared, **unguessed, "sections": sections})


def _join(printed: Section, rules: SectionRules) -> Section | None:
    choices = _join_choices(printed.choices, rules.choices)
    if choices is None:
        return None
    steps = rules.do
    if printed.foes and not any(step.fight for step in every_step(steps)):
        steps = (*steps, Step(fight=Encounter()))
    return printed.model_copy(
        update={
            "do": _with_foes(steps, printed.foes),
            "options": rules.options,
            "choices": choices,
            "ending": rules.ending or _printed_ending(printed, steps, has_way_on=bool(choices)),
            "notice": rules.notice,
            "tip": "",
            "place": rules.place,
            "by_hand": False,
        }
    )


def _printed_ending(printed: Section, steps: tuple[Step, ...], *, has_way_on: bool) -> Ending | None:
    if any(step.end for step in every_step(steps)):
        # The rules say who meets the ending, and any other hero goes on.
        return None if has_way_on else printed.ending
    # A plain-text copy has no death marks, so there a section with no way on stands for one.
    return printed.ending or (None if has_way_on else "death")


def _join_choices(printed: tuple[Choice, ...], ruled: tuple[Choice, ...]) -> tuple[Choice, ...] | None:
    """The nth rule for a target goes with the nth printed choice that has that target. Any other is added."""
    waiting = list(ruled)
    joined = []
    for choice in printed:
        rule = next((rule for rule in waiting if rule.to == choice.to), None)
        if rule:
            waiting.remove(rule)
        plain = Choice(to=choice.to, answer=choice.answer)
        joined.append((rule or plain).model_copy(update={"text": choice.text}))
    words = {choice.to: choice.text for choice in printed}
    if not all(rule.answer or rule.text or rule.to in words for rule in waiting):
        return None
    return (*joined, *(rule.model_copy(update={"text": rule.text or words.get(rule.to, "")}) for rule in waiting))


def _with_foes(steps: tuple[Step, ...], foes: list[Foe]) -> tuple[Step, ...]:
    filled = []
    for step in steps:
        changes: dict[str, object] = {"else_": _with_foes(step.else_, foes)}
        if step.then:
            changes["then"] = _with_foes(step.then, foes)
        if step.fight and not step.fight.foes:
            wanted = step.fight.printed
            chosen = tuple(foe for place, foe in enumerate(foes, 1) if not wanted or place in wanted)
            changes["fight"] = step.fight.model_copy(update={"foes": chosen, "printed": ()})
        filled.append(step.changed(**changes))
    return tuple(filled)

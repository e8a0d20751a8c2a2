"""Saying by hand what a carried item does, and how many doses it has."""

import re

from turnto.book.base import MAX_COUNT, MAX_FIGURE
from turnto.book.script import Step
from turnto.errors import Refused
from turnto.rules import doses
from turnto.rules.action import NOTHING, Action, whole_number
from turnto.rules.context import Context
from turnto.rules.naming import one_of, score_named
from turnto.words import base_name, counted, fold

_MOST_EFFECTS = 8


def examples(context: Context) -> str:
    health, skill = (context.rules.name_of(score) for score in (context.rules.health, context.rules.skill))
    return f"‘restore {health}’, ‘{health} +4, {skill} -1’ or ‘initial {skill} +1’"


def set_effect(context: Context, action: Action) -> None:
    """Gives the effect to all things of that name, however many doses each has left."""
    name = doses.without_doses(_carried(context, action.name))
    if name in context.book.items or base_name(name) in context.book.items:
        raise Refused(f"The book says what {name} does.")
    parts = [] if fold(action.other) == NOTHING else re.split(r"(?i) ?, ?(?:and )?| and ", action.other)
    if len(parts) > _MOST_EFFECTS:
        raise Refused(f"An item can have up to {_MOST_EFFECTS} effects.")
    use = tuple(_step(context, part) for part in parts)
    for alike in [other for other in (*context.hero.lore, *context.hero.items) if doses.without_doses(other) == name]:
        context.define(alike, context.item(alike).model_copy(update={"use": use}))
    told = ", ".join(effects_of_use(context, use))
    context.say("hand", f"{name} will give: {told}" if use else f"{name} has no effect", "by hand")


def set_doses(context: Context, action: Action) -> None:
    name = _carried(context, action.name)
    if not 1 <= action.number <= MAX_COUNT:
        raise Refused(f"The doses must be from 1 to {MAX_COUNT}.")
    doses.refill(context, name, action.number)
    context.say("hand", f"{doses.without_doses(name)} has {counted(action.number, 'dose')}", "by hand")


def effects_of_use(context: Context, steps: tuple[Step, ...]) -> list[str]:
    """What the steps do to the scores, each in words that `effect` reads."""
    rules, told = context.rules, []
    for step in steps:
        told += [f"restore {rules.name_of(score)}" for score in step.restore or () if not step.if_]
        for changes, which in ((step.change, ""), (None if step.if_ else step.change_initial, "initial ")):
            told += [
                f"{by:+} {which}{rules.name_of(score)}"
                for score, by in (changes or {}).items()
                if score in rules.scores and isinstance(by, int)
            ]
    return told


def _carried(context: Context, wanted: str) -> str:
    """Of namesakes, the one that came last."""
    return one_of(wanted, reversed(context.hero.items), f"You have no ‘{wanted}’. Add it first.")


def _step(context: Context, words: str) -> Step:
    if found := re.fullmatch(r"(?i)restores? (\D+)", words):
        return Step(restore=(score_named(context, found[1]),))
    found = re.fullmatch(r"(?P<score>\D+?) ?(?P<by>[-+−]?\d+)", words)
    found = found or re.fullmatch(r"(?i)(?:restores? )?(?P<by>[-+−]?\d+) (?P<score>\D+)", words)
    if not found:
        raise Refused(f"‘{words}’ is no effect. Write one like {examples(context)}.")
    by = whole_number(found["by"], "The change")
    if not 0 < abs(by) <= MAX_FIGURE:
        raise Refused(f"A change must be from 1 to {MAX_FIGURE}, up or down.")
    score, is_initial = re.subn(r"(?i)^initial ", "", found["score"])
    changes = {score_named(context, re.sub(r"(?i)^restores? ", "", score)): by}
    return Step.model_validate({"change_initial" if is_initial else "change": changes})

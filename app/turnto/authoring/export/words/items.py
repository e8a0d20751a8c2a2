"""What an item is and does, in words."""

from collections.abc import Iterator, Sequence

from turnto.authoring.export.words.conditions import clause
from turnto.authoring.export.words.fights import modifier_words
from turnto.authoring.export.words.notes import Note, sentence
from turnto.authoring.export.words.steps import in_one_line, step_notes
from turnto.authoring.export.words.values import adding_words
from turnto.book.model import Item
from turnto.book.script import Step
from turnto.rules import Context
from turnto.words import base_name, counted, listed

_KINDS = {
    "weapon": "a Weapon",
    "special": "a Special Item",
    "pack": "it holds your Backpack Items",
    "state": "a lasting effect, which you cannot drop",
    "ammunition": "ammunition, which needs something to hold it",
}


def item_notes(context: Context, names: Sequence[str]) -> list[Note]:
    """A line for each item that is more than a plain Backpack Item."""
    told = ((name, item_words(context, name)) for name in names)
    return [Note(f"{name}: {words}", role="item") for name, words in told if words]


def item_words(context: Context, name: str) -> str:
    item = context.item(name)
    parts = (*_carrying(name, item), *_fighting(context, item), *_using(context, name, item), *_lasting(context, item))
    return " ".join(map(sentence, parts))


def _carrying(name: str, item: Item) -> Iterator[str]:
    if item.kind in _KINDS:
        yield _KINDS[item.kind]
    if others := [*([base_name(name)] if base_name(name) != name else []), *item.counts_as]:
        yield f"it counts as {listed(others, 'or')}"
    if item.slots != 1:
        yield f"it takes {counted(item.slots, 'place') if item.slots else 'no room'}"
    if item.stacks:
        yield "any number take the room of one"
    if item.adds_slots:
        yield f"with it, your Backpack holds {item.adds_slots} more"
    yield from (f"it holds {counted(count, held)}" for held, count in item.holds.items())
    if item.bound:
        yield "you cannot drop it, sell it or give it up"


def _fighting(context: Context, item: Item) -> Iterator[str]:
    rules = context.rules
    skill, health = rules.name_of(rules.skill), rules.name_of(rules.health)
    if item.weapon:
        yield f"it is a kind of {listed(item.weapon, 'or')}"
    if item.missile:
        yield "it is no use hand to hand"
    if item.skill:
        bonus = adding_words(context, item.skill, f"your {skill}")
        yield f"when you fight with it, {bonus}" if item.wieldable else f"in a fight, {bonus}"
    if item.health:
        yield f"while you have it, your {health} and your initial {health} are {item.health} higher"
    if item.worn:
        yield f"of things worn as ‘{item.worn}’, only the latest counts"
    if item.boost:
        yield f"use it up just before a fight to {adding_words(context, item.boost, f'your {skill}')} in that section"
    when = "with it in hand" if item.wieldable else "once it is taken" if item.is_for_a_fight else "in a fight"
    yield from (sentence(f"{when}: {modifier_words(context, one)}", one.why) for one in item.modifiers)
    if item.after_fight:
        yield f"after a fight for which you took it: {_steps(context, item.after_fight)}"


def _using(context: Context, name: str, item: Item) -> Iterator[str]:
    if item.food and name != "Meal":
        yield "it can be eaten as a Meal"
    if item.doses > 1:
        yield f"it can be used {item.doses} times"
    if item.use:
        when = "outside a fight or before its first round" if item.until_first_round else "outside a fight"
        only = f", if {clause(context, item.use_if)}" if item.use_if else ""
        yield f"use it{'' if item.doses > 1 else ' up'} {when}{only}: {_steps(context, item.use)}"


def _lasting(context: Context, item: Item) -> Iterator[str]:
    if item.each_section:
        yield f"each time that you reach a section: {_steps(context, item.each_section)}"
    if item.blocks:
        yield f"while you have it, you get nothing from {listed(item.blocks, 'or')}"
    if item.cured_by:
        yield f"using {listed(item.cured_by, 'or')} ends it"
    if item.expires:
        yield "it does not last beyond this book"


def _steps(context: Context, steps: Sequence[Step]) -> str:
    words = in_one_line(step_notes(context, steps))
    return words[:1].lower() + words[1:]

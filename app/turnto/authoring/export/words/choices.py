"""The terms of a section's choices and options, in words."""

from collections.abc import Iterator

from turnto.authoring.export.words.conditions import clause
from turnto.authoring.export.words.fights import outcomes_words
from turnto.authoring.export.words.notes import Note, sentence
from turnto.authoring.export.words.steps import ItemNotes, has_doubtful_fight, in_one_line, step_notes
from turnto.authoring.export.words.values import price_words
from turnto.book.model import Choice, Option, Section
from turnto.book.script import every_step
from turnto.rules import Context
from turnto.words import fold, listed

_WAITING = {"fight": "fighting", "roll": "rolling", "test": "the test", "bet": "staking", "ask": "answering"}


def choice_terms(context: Context, section: Section, choice: Choice, about: ItemNotes = lambda _: ()) -> str:
    """When a choice may or must be taken, and what it costs. Empty if there is nothing to say."""
    terms = [sentence(words) for words in _terms(context, section, choice)]
    return " ".join(filter(None, [*terms, in_one_line(step_notes(context, choice.do, about))]))


def _terms(context: Context, section: Section, choice: Choice) -> Iterator[str]:
    if choice.way and not all(direction in choice.text.lower() for direction in choice.way):
        yield f"this way leads {', then '.join(choice.way)}"
    if choice.during:
        yield "at any time in the fight, at no cost, but not after it"
    elif choice.instead:
        waiting = (_WAITING[step.verb] for step in every_step(section.do) if step.verb in _WAITING)
        yield f"instead of {next(waiting, 'anything else')}"
    elif choice.after != ("won",) or has_doubtful_fight(section.do):
        yield f"{'' if 'any' in choice.after else 'only '}{outcomes_words(choice.after)}"
    if choice.if_ and fold(choice.text) != fold(f"if {clause(context, choice.if_)}"):
        yield f"only if {clause(context, choice.if_)}"
    if choice.pay:
        yield f"you must pay {price_words(context, choice.pay, choice.coin, choice.accepts)}"
    if choice.forced and (choice.instead or choice is not section.choices[-1]):
        is_first = choice is section.choices[0]
        yield "if you can go this way, you must" if is_first else "if you can go this way, none below it is open"
    if choice.always and any(other.forced for other in section.choices):
        yield "you may go this way whatever those above it say"


def option_note(context: Context, option: Option, about: ItemNotes) -> Note:
    limits = ["once in a visit" if option.once else "as often as you like"]
    if option.if_:
        limits.append(f"only if {clause(context, option.if_)}")
    head = f"If you wish ({listed(limits, 'and')}): {sentence(option.text)}"
    return Note(head, tuple(step_notes(context, option.do, about)))

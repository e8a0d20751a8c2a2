"""The faults that only playing shows. The book is played with its other faults set aside, so that none hides them."""

import re
from collections.abc import Iterator, Mapping

from turnto.authoring.check import traps, winning
from turnto.authoring.check.fault import Fault
from turnto.authoring.check.links import Links
from turnto.authoring.solve.facts import Facts
from turnto.book.model import Book, Choice, Section
from turnto.book.ruleset import RuleSet
from turnto.book.script import Step

_GIFT = re.compile(r"giv|offer|shop|flag|gold|set|reclaim|kit|equipment|initial|counters|inherits")


def faults(book: Book, rules: RuleSet, errors: list[Fault], unread: Mapping[int | None, str]) -> Iterator[Fault]:
    """`errors` is those found so far, and `unread` the text that had to be left out of each section."""
    is_book_faulty = any(error.section is None and error.at != ("start",) for error in errors)
    # What was not read may have given the very thing that a hero then lacks.
    if not book.refereed or book.start not in book.sections or is_book_faulty or _GIFT.search("".join(unread.values())):
        return
    faulty = {error.section for error in errors if error.at[:1] != ("to",)} | unread.keys()
    missing = {target for section in book.sections.values() for target in section.links} - book.sections.keys()
    sections = {number: _forgiven(one) if number in faulty else one for number, one in book.sections.items()}
    book = book.model_copy(update={"sections": sections | dict.fromkeys(missing, Section(ending="death"))})
    links, facts = Links(book), Facts(book)
    no_win = []
    if book.start in links.to_victory():
        no_win = list(winning.faults(book, rules, links, facts))
        if no_win and book.inherits:
            no_win = list(winning.faults(_with_inheritance(book), rules, links, facts))
    # A later book of a series may be meant for veterans only.
    is_sequel = (book.number or 1) > 1 or book.hero.returning is not None
    barred = {fault.section for fault in no_win if fault.is_error}
    for fault in (*no_win, *(trap for trap in traps.faults(book, rules, links, facts) if trap.section not in barred)):
        if is_sequel or (book.inherits and fault not in no_win):
            yield fault._replace(message=f"{fault.message} Only newcomers were tried.", is_error=False)
        else:
            yield fault


def _forgiven(section: Section) -> Section:
    """A faulty section as one that gives all that it can, and lets the hero go on by any choice."""
    steps = list(section.steps())
    gifts = [Step(give=step.gives) for step in steps if step.gives]
    gifts += [step.changed(if_=None, else_=(), after=("won",)) for step in steps if _is_a_plain_gain(step)]
    choices = tuple(Choice(to=target) for target in section.links)
    wins = section.ending == "victory" or any(step.end == "victory" for step in steps)
    return Section(do=tuple(gifts), choices=choices, ending="victory" if wins else None if choices else "death")


def _is_a_plain_gain(step: Step) -> bool:
    gains = (isinstance(by, int) and by > 0 for by in (step.change or {}).values())
    return bool(step.flag or step.reclaim or (step.offer and step.offer.gold)) or (bool(step.change) and all(gains))


def _with_inheritance(book: Book) -> Book:
    """The book for a hero who has every flag and item that it inherits."""
    kit = (*book.hero.kit, Step(flag=book.inherits), Step(give=book.inherits))
    return book.model_copy(update={"hero": book.hero.model_copy(update={"kit": kit})})

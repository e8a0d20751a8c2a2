"""A book laid out for a reader. The HTML page and the EPUB both print this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from turnto.authoring.export.blank_chart import BlankChart, blank_chart, random_numbers
from turnto.authoring.export.pictures import Plate
from turnto.authoring.export.prose import Paragraph, Span, linked, paragraphs, with_passages
from turnto.authoring.export.references import is_as_printed, open_links
from turnto.authoring.export.shuffling import parts_of
from turnto.authoring.export.words import goods
from turnto.authoring.export.words.choices import choice_terms, option_note
from turnto.authoring.export.words.hero import hero_notes
from turnto.authoring.export.words.items import item_notes, item_words
from turnto.authoring.export.words.notes import Note, sentence
from turnto.authoring.export.words.puzzles import answer_words, how_to_check
from turnto.authoring.export.words.rulebook import rules_markup
from turnto.authoring.export.words.steps import ENDINGS, step_notes
from turnto.book.model import Book, Bundle, Choice, Picture
from turnto.book.script import Condition, Step
from turnto.rules import Context
from turnto.view.rulebook import ResultsTable, results_table
from turnto.words import clean


class Figure(NamedTuple):
    plate: Plate
    caption: str


class Chapter(NamedTuple):
    title: str
    text: list[Paragraph]
    figures: Sequence[Figure] = ()
    notes: Sequence[Note] = ()


class Way(NamedTuple):
    """A choice. `to` is None where its words have the link in them, or it must not be told."""

    words: list[Span]
    terms: str
    to: int | None


class PrintedSection(NamedTuple):
    number: int
    text: list[Paragraph]
    figures: list[Figure]
    notes: list[Note]
    ways: list[Way]
    ending: str
    footnotes: list[Paragraph]


class Thing(NamedTuple):
    name: str
    about: str
    powers: str


@dataclass(frozen=True)
class Edition:
    book: Book
    front: list[Chapter]
    sections: list[PrintedSection]
    things: list[Thing]
    chart: BlankChart
    results: ResultsTable | None
    random_numbers: list[list[int]]
    plates: list[Plate]


def edition_of(context: Context, plates: Mapping[str, Plate]) -> Edition:
    book, about = context.book, partial(item_notes, context)
    front = [
        Chapter("The Rules", paragraphs(book, clean(rules_markup(context)))),
        Chapter("Your Hero", [], notes=hero_notes(context, about)),
        *(
            Chapter(page.title, paragraphs(book, clean(page.text)), _figures(page.pictures, plates))
            for page in book.pages
        ),
    ]
    if book.intro:
        front.append(Chapter("The Story So Far", paragraphs(book, clean(book.intro))))
    reminders = dict(_reminders(book))
    sections = [_section(context, number, plates, reminders.get(number)) for number in sorted(book.sections)]
    chart, numbers = blank_chart(context), random_numbers(context.rules)
    return Edition(book, front, sections, _things(context), chart, results_table(context), numbers, [*plates.values()])


def _figures(pictures: Sequence[Picture], plates: Mapping[str, Plate]) -> list[Figure]:
    return [Figure(plates[picture.file], picture.caption) for picture in pictures if picture.file in plates]


def _reminders(book: Book) -> Iterator[tuple[int, str]]:
    """The sections that a condition elsewhere asks about, each with what the reader must write down there."""
    tests = [part for part in parts_of(book) if isinstance(part, Condition)]
    places = {str(place).removeprefix(f"{book.number}:") for test in tests for place in test.visited}
    looted = {number for test in tests for number in test.looted}
    for number in book.sections:
        if str(number) in places:
            more = ", and whether you take anything" if number in looted else ""
            yield number, f"Note on your chart that you have visited this section{more}."
        elif number in looted:
            yield number, "If you take anything here, note that on your chart with this section’s number."


def _section(context: Context, number: int, plates: Mapping[str, Plate], reminder: str | None) -> PrintedSection:
    book, about = context.book, partial(item_notes, context)
    section = book.sections[number]
    text = paragraphs(book, with_passages(context, section), open_links(section) & book.sections.keys())
    if is_as_printed(book):
        in_text = {span.to for paragraph in text for span in paragraph.spans}
        unlinked = (choice for choice in section.choices if choice.to not in in_text and not choice.answer)
        notes, ways = [], [_way(book, choice, "") for choice in unlinked]
    else:
        notes = [Note(reminder)] if reminder else []
        notes += [
            *step_notes(context, section.do, about),
            *(option_note(context, one, about) for one in section.options),
        ]
        ways = [_way(book, choice, choice_terms(context, section, choice, about)) for choice in section.choices]
    ending = sentence(ENDINGS[section.ending]) if section.ending and not is_as_printed(book) else ""
    footnotes = [paragraph for note in section.footnotes for paragraph in paragraphs(book, clean(note))]
    return PrintedSection(number, text, _figures(section.pictures, plates), notes, ways, ending, footnotes)


def _way(book: Book, choice: Choice, terms: str) -> Way:
    if choice.answer:
        return Way([Span(answer_words(choice))], f"{terms} {how_to_check(book, choice)}".strip(), None)
    words = linked(book, [Span(choice.text and sentence(choice.text))], {choice.to} & book.sections.keys())
    return Way(words, terms, None if any(span.to is not None for span in words) else choice.to)


def _things(context: Context) -> list[Thing]:
    """All that a hero can come by, if there is anything to say of it."""
    book, names = context.book, {*context.book.items}
    for part in parts_of(book):
        names.update(
            goods.brought_by(part) if isinstance(part, Step) else part.items if isinstance(part, Bundle) else ()
        )
    things = (Thing(name, context.item(name).about, item_words(context, name)) for name in sorted(names))
    return [thing for thing in things if thing.about or thing.powers]

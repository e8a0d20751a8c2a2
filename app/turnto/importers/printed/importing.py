"""From a file to a book: the steps of an import, in order."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from turnto.book.loading import load_rules
from turnto.book.model import Book, Page
from turnto.book.ruleset import RuleSet
from turnto.errors import FileError
from turnto.importers.printed.doubts import doubts_about
from turnto.importers.printed.foes import FoeFinder
from turnto.importers.printed.front_and_back import split_back_matter, split_opening, title_of
from turnto.importers.printed.headings import Outline, find_outline, known_outline
from turnto.importers.printed.implied_needs import with_implied_needs
from turnto.importers.printed.kit import KitFinder, outfit_of
from turnto.importers.printed.lettered_sections import with_letters_as_hundreds
from turnto.importers.printed.lines import UNREAD_MARK, Unreadable
from turnto.importers.printed.link_habits import with_habits
from turnto.importers.printed.links import LinkStyle, find_links, link_style_of
from turnto.importers.printed.lost_sections import with_lost_sections
from turnto.importers.printed.misread_numbers import with_link_numbers_mended
from turnto.importers.printed.named_sections import with_named_sections
from turnto.importers.printed.offers import OfferFinder
from turnto.importers.printed.own_scores import with_own_scores
from turnto.importers.printed.paragraphs import Paragraph, ParagraphJoiner, markup
from turnto.importers.printed.pdf_links import with_hyperlinked_choices
from turnto.importers.printed.picture_pages import pages_to_scan
from turnto.importers.printed.readers import Reading, pdf_readings, readings_of
from turnto.importers.printed.rule_detection import detect_rules
from turnto.importers.printed.sections import SectionMaker
from turnto.words import one_line, slug

_ADVICE = "To play from the printed pages, with turnto keeping the scores and dice, use `turnto paper`."


@dataclass(frozen=True)
class Imported:
    book: Book
    doubts: list[str]


class _Outlined(NamedTuple):
    reading: Reading
    link_style: LinkStyle
    outline: Outline


def import_printed(
    path: Path, rules: str | None = None, progress: Callable[[int, int], None] | None = None
) -> Imported:
    """Imports a PDF, EPUB, DOCX, RTF, text, Markdown or HTML file, or a zip or folder with a file for each section.

    `rules` is a rule set's id or file, or None to detect it. `progress` is told a PDF's pages done and in all.
    """
    named_rules = load_rules(rules) if rules else None
    try:
        reading, link_style, outline = _outlined(path, progress, named_rules)
    except Unreadable as error:
        raise FileError(path, f"{error}. {_ADVICE}") from None
    language = link_style.language
    numbered = [heading.number for heading in outline.headings]
    if not _marked_headings(reading):
        outline, link_style = with_named_sections(reading.lines, outline, link_style)
    link_style = replace(link_style, numbers=range(min(numbered), max(numbered) + 1))
    joiner = ParagraphJoiner(reading.lines, link_style, FoeFinder(language, named_rules))
    front, bodies = _paragraphs(reading, outline, joiner)
    last = outline.headings[-1].number
    bodies[last], back = split_back_matter(bodies[last], link_style)
    texts = {number: [paragraph.text for paragraph in body] for number, body in bodies.items()}
    link_style = with_habits(link_style, texts, outline.linked)
    marked_start = _marked_headings(reading, ["start"])
    if 0 not in bodies and not marked_start:
        front, opening = split_opening(front, link_style, texts)
        if opening:
            bodies[0 if 1 in bodies else 1] = opening
    bodies, worked_out = with_lost_sections(bodies, outline.linked, link_style)
    worked_out += [heading.number for heading in outline.headings if heading.misread]
    front, back = _without_unread_marks(front), _without_unread_marks(back)
    bodies = {number: _without_unread_marks(body) for number, body in bodies.items()}
    for body in filter(None, bodies.values()):
        body[0] = body[0]._replace(text=joiner.spelling.with_capital(body[0].text))

    intro = " ".join(paragraph.text for paragraph in front)
    text = " ".join([intro, *(paragraph.text for body in bodies.values() for paragraph in body)])
    # A book may give its rules and its kit in its opening, which section 1 follows.
    first = {number: [part.text for part in bodies[number]] for number in sorted(bodies)[: 2 if 0 in bodies else 1]}
    told = [paragraph.text for paragraph in front]
    with_own = partial(
        with_own_scores, language=language, told=[*told, *chain(*first.values())], story=text[len(intro) :]
    )
    rule_set, notice = (with_own(named_rules), "") if named_rules else detect_rules(intro, text, language, with_own)
    usual_scores = (named_rules or load_rules(rule_set.id)).scores
    offers = OfferFinder(rule_set, link_style, language, text)
    kit = KitFinder(offers, language).find(told, list(first.values()))
    maker = SectionMaker(rule_set, link_style, language, offers)
    pages = {heading.number: reading.lines[heading.line].page for heading in outline.headings}
    sections = {
        number: maker.make(
            markup(body),
            [part.text for part in body],
            pages[number] if number in pages else body[0].first.page,
            is_last=number == numbered[-1] or number in dict(link_style.names).values(),
            kit=kit if number in first else (),
        )
        for number, body in sorted(bodies.items())
    }
    sections = with_hyperlinked_choices(sections, reading.lines, outline, reading.hyperlinks)
    sections = with_implied_needs(sections, kit, offers.reader, language)
    name = path.resolve().name if path.is_dir() else path.stem
    book = Book(
        id=slug(name) or "book",
        title=title_of(reading.lines[: outline.headings[0].line], reading.title, language) or one_line(name) or "Book",
        rules=rules or rule_set.id,
        intro=markup(front),
        start=min(marked_start, default=reading.start or _start(numbered, sections.keys())),
        language=language.code,
        by_hand=True,
        prints_foes=True,
        notice=f"{notice} {reading.notice}".strip(),
        scores={key: rule for key, rule in rule_set.scores.items() if key not in usual_scores},
        hero=outfit_of(kit),
        pages=(Page(title=back[0].text, text=markup(back[1:])),) if back else (),
        sections=sections,
    )
    named = [f'"{name.title()}" has no number, so it is section {number}.' for name, number in link_style.names]
    return Imported(book, [*reading.doubts, *named, *doubts_about(book, worked_out)])


def _outlined(path: Path, progress: Callable[[int, int], None] | None, rules: RuleSet | None) -> _Outlined:
    """The file's best reading. A PDF's pictures are read by OCR only where its text lacks sections."""
    readings = readings_of(path, progress)
    first = next(readings)
    best = _best_of(chain([first], readings), rules)
    if scanned := pages_to_scan(first.pictures, best.reading.lines, best.outline) if best else first.pictures:
        try:
            best = _best_of(pdf_readings(path, progress, scanned), rules) or best
        except Unreadable as error:
            if not best:
                raise
            doubt = f"Some sections may be on pages that were not read: {error}."
            best = best._replace(reading=best.reading._replace(doubts=[doubt]))
    if not best:
        raise Unreadable('no numbered sections were found, with links such as "turn to 12" between them')
    return best


def _best_of(readings: Iterable[Reading], rules: RuleSet | None) -> _Outlined | None:
    """The first reading whose sections mostly have links and are linked to, or else the one that is clearly best."""
    best, most = None, 0
    for reading in _with_lettered(readings):
        link_style = link_style_of(" ".join(line.text for line in reading.lines))
        reading = reading._replace(lines=with_link_numbers_mended(reading.lines, link_style))
        if marked := _marked_headings(reading):
            return _Outlined(reading, link_style, known_outline(reading.lines, marked, link_style))
        if reading.starts:
            outline = known_outline(reading.lines, reading.starts, link_style)
        else:
            outline = find_outline(reading.lines, link_style, FoeFinder(link_style.language, rules))
        count, arrivals = len(outline.headings), _arrivals(reading, link_style, outline)
        # A numbered list, or a novel's chapters, has numbers that nothing sends the reader to.
        is_linked = arrivals >= count / 10 or outline.with_links >= max(count / 2, 10)
        if count >= 2 and is_linked and arrivals + outline.with_links > 1.2 * most:
            best, most = _Outlined(reading, link_style, outline), arrivals + outline.with_links
            if arrivals > len(outline.linked) / 2 and outline.with_links > count / 2:
                break
    return best


def _marked_headings(reading: Reading, parts: Collection[str] = ("section", "start")) -> dict[int, int]:
    """The line that heads each section of a book that turnto exported."""
    headings = ((index, line.text) for index, line in enumerate(reading.lines) if line.part in parts)
    return {int(text): index for index, text in headings if text.isdecimal() and len(text) <= 6}


def _with_lettered(readings: Iterable[Reading]) -> Iterator[Reading]:
    for reading in readings:
        yield reading
        if not reading.starts and (lettered := with_letters_as_hundreds(reading)):
            yield lettered


def _start(printed: list[int], numbers: Collection[int]) -> int:
    """The lowest number, unless the book counts down."""
    return printed[0] if printed == sorted(printed, reverse=True) else min(numbers)


def _without_unread_marks(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Drops the marks of a scan that proved to be no section's number."""
    cleaned = (
        part._replace(text=one_line(part.text.replace(UNREAD_MARK, ""))) if UNREAD_MARK in part.text else part
        for part in paragraphs
    )
    return [part for part in cleaned if part.text]


def _arrivals(reading: Reading, link_style: LinkStyle, outline: Outline) -> int:
    """How many of the sections are linked to. Where few are, the book may set its links as bare numbers."""
    numbers = {heading.number for heading in outline.headings}
    if len(worded := numbers & outline.linked) >= len(numbers) / 10:
        return len(worded)
    ends = [*(heading.line for heading in outline.headings[1:]), len(reading.lines)]
    texts = {
        heading.number: [heading.rest, *(line.text for line in reading.lines[heading.line + 1 : end])]
        for heading, end in zip(outline.headings, ends, strict=True)
    }
    link_style = with_habits(link_style, texts, outline.linked)
    loose = numbers & {link.to for lines in texts.values() for line in lines for link in find_links(line, link_style)}
    return len(loose if len(loose) >= len(numbers) / 2 else worded)


def _paragraphs(
    reading: Reading, outline: Outline, joiner: ParagraphJoiner
) -> tuple[list[Paragraph], dict[int, list[Paragraph]]]:
    """The paragraphs before the first heading, and those of each section."""
    lines = reading.lines
    ends = [*(heading.line for heading in outline.headings), len(lines)]
    front = joiner.paragraphs([lines[index] for index in range(ends[0]) if index not in outline.page_numbers])
    bodies = {}
    for heading, end in zip(outline.headings, ends[1:], strict=True):
        run_in = [replace(lines[heading.line], text=heading.rest)] if heading.rest else []
        own = [lines[index] for index in range(heading.line + 1, end) if index not in outline.page_numbers]
        bodies[heading.number] = joiner.paragraphs([*run_in, *own])
    return front, bodies

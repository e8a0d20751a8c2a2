"""Passages after the last section that links call by their title, as in "turn to the Epilogue"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from turnto.book.base import MAX_SECTION_NUMBER, MAX_SECTIONS
from turnto.importers.printed.front_and_back import is_back_matter
from turnto.importers.printed.headings import Heading, Outline
from turnto.importers.printed.lines import Line, ends_sentence
from turnto.importers.printed.links import LinkStyle, named_links
from turnto.importers.printed.phrases import folded

_TITLE = re.compile(r"([^\W\d_][\w'’]{1,20}(?: [\w'’]{1,20}){0,3}):?")
_MOST_TITLES = 100


def with_named_sections(lines: Sequence[Line], outline: Outline, link_style: LinkStyle) -> tuple[Outline, LinkStyle]:
    """Gives the next free number to each title that a link names. Returns the outline and the style that know it."""
    titles = _titles(lines, outline.headings[-1], link_style)
    if not titles:
        return outline, link_style
    text = " ".join(line.text for line in lines[outline.headings[0].line :])
    places = sorted({link.to for link in named_links(text, replace(link_style, names=tuple(titles.items())))})
    highest = max(heading.number for heading in outline.headings)
    free = (number for number in count(highest + 1) if number not in outline.linked)
    numbers = dict(zip(places, free, strict=False))
    if not numbers or numbers[places[-1]] > MAX_SECTION_NUMBER or len(outline.headings) + len(places) > MAX_SECTIONS:
        return outline, link_style
    headings = [*outline.headings, *(Heading(line, number, "", "", 1.0) for line, number in numbers.items())]
    names = tuple((name, numbers[line]) for name, line in titles.items() if line in numbers)
    linked = outline.linked | set(numbers.values())
    return replace(outline, headings=headings, linked=linked), replace(link_style, names=names)


def _titles(lines: Sequence[Line], last: Heading, link_style: LinkStyle) -> dict[str, int]:
    """The line of each short title, by its folded words without their article."""
    language, titles = link_style.language, dict[str, int]()
    for index in range(last.line + (1 if last.rest else 2), len(lines) - 1):
        line, before = lines[index], lines[index - 1].text
        title = _TITLE.fullmatch(line.text)
        if not title or not line.text[0].isupper() or is_back_matter(line.text, language):
            continue
        if line.is_heading or line.gap or ends_sentence(before) or before[-1:].isdigit():
            titles.setdefault(re.sub(rf"^{language.things.definite}(?: |(?<='))", "", folded(title[1])), index)
        if len(titles) == _MOST_TITLES:
            break
    return titles

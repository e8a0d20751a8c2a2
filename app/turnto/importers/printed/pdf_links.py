"""A PDF's hyperlinks: the choices that its words do not show, and the sections of a book that has no numbers."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from turnto.book import prose
from turnto.book.model import Choice, Section
from turnto.importers.printed.headings import Outline
from turnto.importers.printed.lines import Gap, Hyperlink, Line, Spot
from turnto.importers.printed.links import MAX_CHOICE_LENGTH, find_links, link_style_of, sentences

_NEAR = 40
"""In points: how far from a line a hyperlink may land, and still mean it."""
_FEWEST_TARGETS = 8
_MOST_FROM_THE_LAST = 6
_NUMBERED = re.compile(r"\W*[0-9]++(?!:[0-9])")


class _Finder:
    """Finds which of some lines is at a spot."""

    def __init__(self, lines: Sequence[Line], indexes: Iterable[int]) -> None:
        self._by_page: defaultdict[int, list[tuple[int, float, float, float]]] = defaultdict(list)
        for index in indexes:
            line = lines[index]
            if line.page and line.place:
                self._by_page[line.page].append((index, *line.place))

    def at(self, spot: Spot) -> int | None:
        # A target is the top left of a paragraph, so the way across counts for little.
        distances = [
            (abs(y - spot.y) + max(left - spot.x, spot.x - right, 0) / 10, index)
            for index, left, right, y in self._by_page[spot.page]
            if abs(y - spot.y) < _NEAR
        ]
        return min(distances)[1] if distances else None


def with_hyperlinked_choices(
    sections: Mapping[int, Section], lines: Sequence[Line], outline: Outline, hyperlinks: Sequence[Hyperlink]
) -> dict[int, Section]:
    """The sections, with a choice for each hyperlink to a heading that their words gave none for."""
    found = dict(sections)
    numbers = {heading.line: heading.number for heading in outline.headings}
    starts, headings, every_line = sorted(numbers), _Finder(lines, numbers), _Finder(lines, range(len(lines)))
    for hyperlink in hyperlinks:
        source, target = every_line.at(hyperlink.source), headings.at(hyperlink.target)
        if source is None or source <= starts[0] or source in numbers:
            continue
        if target is None and (above := every_line.at(hyperlink.target)) is not None and above + 1 in numbers:
            # An anchor in the white space over a heading may be nearer the line before, or on its page.
            target = above + 1
        number = numbers[starts[bisect(starts, source) - 1]]
        to = _section_meant(hyperlink.label, lines[source].text, None if target is None else numbers[target])
        section = found[number]
        is_new = to is not None and to in found and to != number and to not in section.links
        if to is not None and is_new and (words := _words_at(section, lines[source].text, hyperlink.label)):
            found[number] = section.model_copy(update={"choices": (*section.choices, Choice(to=to, text=words))})
    last = numbers[starts[-1]]
    if len(found[last].choices) > len(sections[last].choices) + _MOST_FROM_THE_LAST:
        # That is an index or a list of solutions, which has no title to part it from the story.
        found[last] = sections[last]
    return found


def _section_meant(label: str, line: str, landing: int | None) -> int | None:
    """The section that a hyperlink lands on, unless its label is plainly another's number.

    A label may hold only some of its number's digits.
    """
    printed = label.strip(" ()[].,")
    is_whole = re.fullmatch("[0-9]{1,6}", printed) and re.search(rf"(?<![0-9]){printed}(?![0-9])", line)
    return int(printed) if is_whole and printed not in str(landing) else landing


def _words_at(section: Section, line: str, label: str) -> str:
    """The sentence that holds a hyperlink. Empty if its line has gone to another section, or to the back matter."""
    place = max(line.rfind(label), 0)
    key = _letters(line[max(0, place - 20) : place + len(label) or 20])
    for paragraph in map(prose.plain, section.text.split("\n\n")):
        if (start := _letters(paragraph).find(key)) >= 0:
            done = 0
            for sentence in sentences(paragraph):
                before, done = done, done + len(_letters(sentence))
                if done >= start + len(key):
                    # A lone "Go" says nothing without the sentence before it.
                    words = paragraph if done - before < 12 else sentence
                    return words.strip()[-MAX_CHOICE_LENGTH:]
    return ""


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def numbered_by_hyperlinks(
    lines: Sequence[Line], hyperlinks: Sequence[Hyperlink]
) -> tuple[list[Line], dict[int, int]] | None:
    """The lines with a number over each hyperlink's target, and the line that heads each section so made.

    Returns None if the targets or the links have numbers already, or if the links are only a table of contents.
    """
    finder = _Finder(lines, range(len(lines)))
    ends = ((finder.at(hyperlink.source), finder.at(hyperlink.target), hyperlink.label) for hyperlink in hyperlinks)
    links = [(source, target, label) for source, target, label in ends if source is not None and target is not None]
    targets = sorted({target for _, target, _ in links})
    numbered = sum(
        1 for target in targets if any(_NUMBERED.match(line.text) for line in lines[max(0, target - 1) : target + 2])
    )
    with_links = {bisect(targets, source) for source, _, _ in links}
    if len(targets) < _FEWEST_TARGETS or numbered > len(targets) / 3 or len(with_links) < len(targets) / 2:
        return None
    text = " ".join(line.text for line in lines)
    if len({link.to for link in find_links(text, link_style_of(text))}) > len(targets) / 3:
        return None
    numbers, texts = {target: number for number, target in enumerate(targets, 1)}, dict[int, str]()
    for source, target, label in links:
        text, link = texts.get(source, lines[source].text), f" (turn to {numbers[target]})"
        end = text.rfind(label) + len(label) if label and label in text else len(text)
        texts[source] = text if link in text else text[:end] + link + text[end:]
    made, starts = list[Line](), {}
    for index, line in enumerate(lines):
        if index in numbers:
            starts[numbers[index]] = len(made)
            made.append(Line(str(numbers[index]), Gap.WIDE, page=line.page))
        made.append(replace(line, text=texts[index]) if index in texts else line)
    return made, starts

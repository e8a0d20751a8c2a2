"""Books whose sections have a letter and a number, such as `E1` and `L12`."""

import re
from collections import Counter
from dataclasses import replace

from turnto.importers.printed.lines import Line
from turnto.importers.printed.readers import Reading
from turnto.words import listed

_LABEL = re.compile(r"\b([A-Z])([0-9]{1,3})\b")
_HEADING = re.compile(r"([A-Z])([0-9]{1,3})$|\[([A-Z])([0-9]{1,3})\] ?|([A-Z])([0-9]{1,3})(?:[:)]| [-–—]) (?=\S)")
_WORD = re.compile(r"[^\W\d_]{3}")
_FEWEST = 8
_Label = tuple[str, int]


def with_letters_as_hundreds(reading: Reading) -> Reading | None:
    """The reading with `E1` as section 101, `L1` as 201 and so on. None if the book is not labelled so."""
    lines = reading.lines
    headings = _headings(lines)
    labels = {label for label, _ in headings.values()}
    if len(labels) < _FEWEST:
        return None
    first = min(headings)
    story = {
        index: headings[index][1] if index in headings else lines[index].text for index in range(first, len(lines))
    }
    named = {(letter, int(digits)) for text in story.values() for letter, digits in _LABEL.findall(text)}
    if len(named & labels) < len(labels) / 4:
        return None
    step = 100 if max(number for _, number in labels) < 100 else 1000
    letters = dict.fromkeys(letter for (letter, _), _ in headings.values())
    bases = {letter: step * place for place, letter in enumerate(letters, 1)}

    def with_link(match: re.Match[str]) -> str:
        letter, number = match[1], int(match[2])
        return f"{match[0]} (→ {bases[letter] + number})" if (letter, number) in labels else match[0]

    numbers = {index: bases[letter] + number for index, ((letter, number), _) in headings.items()}
    plain = _plain_headings(lines, max(headings), step)
    made, starts = lines[:first], {}
    for index, text in story.items():
        if index in plain:
            starts[plain[index]] = len(made)
        elif index in numbers:
            starts[numbers[index]] = len(made)
            made.append(replace(lines[index], text=str(numbers[index])))
        if text:
            made.append(replace(lines[index], text=_LABEL.sub(with_link, text)))
    key = listed([f"{letter}1 is {base + 1}" for letter, base in bases.items()], "and")
    notice = f"Lettered sections are numbered here: {key}."
    return reading._replace(lines=made, starts=starts, start=numbers[first], notice=notice)


def _headings(lines: list[Line]) -> dict[int, tuple[_Label, str]]:
    """The label and the rest of each line that heads a section: it has words under it, and counts up in its letter."""
    found, highest = {}, Counter[str]()
    for index, line in enumerate(lines[:-1]):
        if match := _HEADING.match(line.text):
            letter, digits = filter(None, match.groups())
            rest = line.text[match.end() :]
            if int(digits) > highest[letter] and _WORD.search(rest or lines[index + 1].text):
                found[index], highest[letter] = ((letter, int(digits)), rest), int(digits)
    return found


def _plain_headings(lines: list[Line], after: int, limit: int) -> dict[int, int]:
    """The number on each line that heads a section with no letter, after the lettered ones."""
    line_of = dict[int, int]()
    for index in range(after + 1, len(lines) - 1):
        text = lines[index].text
        if re.fullmatch("[0-9]{1,3}", text) and 0 < int(text) < limit and _WORD.search(lines[index + 1].text):
            line_of.setdefault(int(text), index)
    return {index: number for number, index in line_of.items()}

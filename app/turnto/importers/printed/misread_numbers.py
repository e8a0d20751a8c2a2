"""Mending the numbers that a scanner misread: a link's by its shape, and a heading's by its place in the run."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from turnto.importers.printed.lines import UNREAD_MARK, Gap, Line, ends_sentence
from turnto.importers.printed.links import LinkStyle, awaits_number
from turnto.importers.printed.ocr import number_of

_LETTERS_FOR_DIGITS = re.compile(r" ([SBZA][SBOolI]{0,2}|[lI][SBZ]|[0-9]{1,2}[\]}])(?=[.,)]|$| if | or )")
_SMUDGE = re.compile(rf"(?=.*[\w|\]{UNREAD_MARK}])(?!.*[?!])\S{{1,4}}|[0-9] \S{{1,2}}")
_MOST_IN_A_ROW = 12
_PLAIN_ENOUGH = 2


class _Mark(NamedTuple):
    """A short line that stands where a heading could."""

    line: int
    number: int | None
    sign: int
    """How much it looks like a heading, whatever it reads as."""


def with_link_numbers_mended(lines: list[Line], link_style: LinkStyle) -> list[Line]:
    """The lines with figures for letters in links such as "turn to S"."""
    slips = [
        (index, match)
        for index, line in enumerate(lines)
        for match in _LETTERS_FOR_DIGITS.finditer(f" {line.text}")
        if "[" not in line.text
        and awaits_number(f"{lines[index - 1].text if index else ''} {line.text[: match.start()]}".rstrip(), link_style)
    ]
    # A book that sends the reader to A has lettered parts, and its B is one of them.
    if any(match[1][0] == "A" for _, match in slips):
        return lines
    mended = list(lines)
    for index, match in reversed(slips):
        text, number = mended[index].text, number_of(re.sub(r"[\]}]", "1", match[1]))
        mended[index] = replace(lines[index], text=f"{text[: match.start()]}{number}{text[match.end() - 1 :]}")
    return mended


def misread_headings(
    lines: Sequence[Line],
    run: Mapping[int, int],
    spare: Mapping[int, int],
    page_numbers: Collection[int],
    linked: Collection[int],
) -> dict[int, int]:
    """The lines that stand where the run lacks a number, each with the number that it must be.

    `run` has the headings' numbers by line, and `spare` those of the other lines that could be headings.
    """
    places, numbers, elsewhere = sorted(run.items()), set(run.values()), set(spare.values())
    last_line, last = places[-1]
    if last + 1 in linked and last + 1 not in numbers:
        places.append((len(lines), last + 2))
    if places[0][1] == 2 and lines[last_line].is_heading:
        places.insert(0, (-1, 0))
    spare_lines, found = sorted(spare), dict[int, int]()
    for place, ((start, low), (end, high)) in enumerate(pairwise(places)):
        if not 1 < high - low <= _MOST_IN_A_ROW + 1:
            continue
        between = spare_lines[bisect_right(spare_lines, start) : bisect_left(spare_lines, end)]
        missing = list(range(low + 1, high))
        if any(spare[line] in missing for line in between):
            continue
        marks = [
            mark
            for mark in _marks(lines, range(start + 1, end), spare, page_numbers)
            # Two sections may have changed places.
            if mark.number is None or mark.number in numbers or not elsewhere.intersection(missing)
        ]
        if start < 0:
            marks = [mark for mark in marks[-1:] if lines[mark.line].is_heading and mark.number is None]
        if chosen := _matched(marks, missing, linked):
            found |= chosen
        elif len(missing) == 1 and start >= 0:
            # The run may have taken the wrong one of two headings that read alike.
            for twin, beyond, number in ((start, place - 1, low), (end, place + 2, high)):
                if 0 <= beyond < len(places) and one_digit_apart(number, missing[0]):
                    first, after = sorted((twin, places[beyond][0]))
                    others = _marks(lines, range(first + 1, after), spare, page_numbers)
                    if true := [mark.line for mark in others if mark.number == number and mark.sign >= _PLAIN_ENOUGH]:
                        found |= {true[0]: number, twin: missing[0]}
                        break
    return found


def one_digit_apart(read: int, meant: int) -> bool:
    seen, wanted = str(read), str(meant)
    if len(seen) == len(wanted):
        return sum(1 for one, other in zip(seen, wanted, strict=True) if one != other) == 1
    short, long = sorted((seen, wanted), key=len)
    return any(long[:place] + long[place + 1 :] == short for place in range(len(long)))


def _marks(lines: Sequence[Line], span: range, spare: Mapping[int, int], page_numbers: Collection[int]) -> list[_Mark]:
    marks = []
    for index in span:
        line = lines[index]
        if index + 1 not in span or index in page_numbers or not _SMUDGE.fullmatch(line.text):
            continue
        before = lines[index - 1].text if index else "."
        closed = ends_sentence(before) or before[-1].isdigit()
        if not line.is_heading and (not closed or lines[index + 1].text[0].islower()):
            continue
        signs = (line.is_heading, line.gap >= Gap.BLANK, any(map(str.isdigit, before[-6:])), line.text == UNREAD_MARK)
        marks.append(_Mark(index, spare.get(index), sum(signs)))
    return marks


def _matched(marks: list[_Mark], missing: list[int], linked: Collection[int]) -> dict[int, int]:
    """A mark for each missing number, if the likeliest marks are plain and no other is as likely."""

    def worth(mark: _Mark, numbers: list[int]) -> int:
        if mark.number is None:
            return mark.sign
        return mark.sign + (2 if any(one_digit_apart(mark.number, number) for number in numbers) else -1)

    ranked = sorted(marks, key=lambda mark: -worth(mark, missing))
    best, rest = ranked[: len(missing)], ranked[len(missing) :]
    if len(best) < len(missing) or (rest and worth(rest[0], missing) == worth(best[-1], missing)):
        return {}
    pairs = list(zip(sorted(best), missing, strict=True))
    plain = all(worth(mark, [number]) + (1 if number in linked else 0) >= _PLAIN_ENOUGH for mark, number in pairs)
    return {mark.line: number for mark, number in pairs} if plain else {}

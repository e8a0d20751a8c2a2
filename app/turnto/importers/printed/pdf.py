"""Reading the words of a PDF's pages as lines, without its running heads, page numbers and watermarks."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from turnto.importers.printed.columns import (
    Row,
    Word,
    body_height,
    columns_of,
    rows_of,
    text_of,
    with_drop_capitals_joined,
)
from turnto.importers.printed.headings import leading_number
from turnto.importers.printed.lines import Gap, Line, check_line_count
from turnto.importers.printed.running_heads import MARGIN_DEPTH, margin_rows


def read_pdf(pages: list[list[Word]], *, numbers_are_headings: bool = False) -> list[Line]:
    body = body_height([word for words in pages for word in words[:300]])
    pages = _without_watermarks(pages, body)
    lines: list[Line] = []
    for number, words in enumerate(_without_margins(pages, body, numbers_are_headings), 1):
        for block in _reading_order(with_drop_capitals_joined(words)):
            lines += _lines(block, body, number)
        check_line_count(len(lines))
    return lines


def has_text(pages: list[list[Word]]) -> bool:
    letters = sum(len(word.text) for words in pages for word in words[:300])
    return letters >= max(20, 5 * len(pages)) and not _is_only_a_stamp(pages)


def _is_only_a_stamp(pages: list[list[Word]]) -> bool:
    """Whether all the text is a line that a scanner or a download site put on each page."""
    if len(pages) < 3 or any(len(text_of(words)) > 200 for words in pages):
        return False
    return len({re.sub("[0-9]", "", text_of(words)) for words in pages}) <= 2


def _without_watermarks(pages: list[list[Word]], body: float) -> list[list[Word]]:
    def mark(word: Word) -> tuple[str, int]:
        return word.text, round(word.height)

    large = Counter(
        key
        for words in pages
        for key in {mark(word) for word in words if word.height > 2 * body and len(word.text) > 2}
    )
    marks = {key for key, count in large.items() if count >= max(3, 0.4 * len(pages))}
    return (
        [[word for word in words if word.height <= 2 * body or mark(word) not in marks] for words in pages]
        if marks
        else pages
    )


def _without_margins(pages: list[list[Word]], body: float, numbers_are_headings: bool) -> Iterator[list[Word]]:
    paged_rows = [rows_of(words) for words in pages]
    tops = margin_rows(
        [[text_of(row) for row in rows[:MARGIN_DEPTH]] for rows in paged_rows], keep_numbers=numbers_are_headings
    )
    bottoms = margin_rows([[text_of(row) for row in rows[: -MARGIN_DEPTH - 1 : -1]] for rows in paged_rows])
    for index, (words, rows, top, bottom) in enumerate(zip(pages, paged_rows, tops, bottoms, strict=True)):
        # On the first page, the words of the running head may be the title itself.
        heads = [row for row in rows[:top] if index or row[0].height < 1.4 * body]
        dropped = {word for row in (*heads, *rows[max(0, len(rows) - bottom) :]) for word in row}
        yield [word for word in words if word not in dropped]


def _reading_order(words: list[Word]) -> list[list[Row]]:
    """A page's blocks of rows: by columns, or as drawn if that gives the longer run of section numbers."""
    placed = columns_of(words)
    drawn = [list(row) for _, row in groupby(words, attrgetter("drawn_row"))]
    rows = [row for block in placed for row in block]
    if drawn == rows or _run_of_numbers(drawn) <= _run_of_numbers(rows):
        return placed
    cuts = [index for index, (last, row) in enumerate(pairwise(drawn), 1) if row[0].y < last[0].y - last[0].height]
    return [drawn[start:end] for start, end in pairwise([0, *cuts, len(drawn)])]


def _run_of_numbers(rows: list[Row]) -> int:
    """How many numbers have text under them and then the next number. A link's wrapped number may come between."""
    numbered = [(place, number) for place, row in enumerate(rows) if (number := leading_number(text_of(row[:3])))]
    return sum(
        1
        for index, (place, number) in enumerate(numbered)
        if any(
            later == number + 1 and below - place + len(rows[place]) > 2 for below, later in numbered[index : index + 3]
        )
    )


def _lines(block: list[Row], body: float, page: int) -> Iterator[Line]:
    left = sorted(row[0].left for row in block)[len(block) // 10]
    right = sorted(row[-1].right for row in block)[-1 - len(block) // 12]
    steps = sorted(row[-1].y - last[-1].y for last, row in pairwise(block))
    pitch = max(steps[len(steps) // 4], 0.8 * body) if len(steps) > 3 else 1.2 * body
    for index, row in enumerate(block):
        last, following = block[max(0, index - 1)], block[min(index + 1, len(block) - 1)]
        step = (row[-1].y - last[-1].y) / pitch
        indented = row[0].left - (last[0].left if index else left) > 0.5 * body
        gap = Gap.WIDE if step > 2.3 else Gap.BLANK if step > 1.2 else Gap.INDENT if indented else Gap.NONE
        reach = row[-1].right + body / 4 + min(following[0].right - following[0].left, 6 * body)
        fill, size = (reach - left) / max(right - left, 1), min(row[0].height, row[-1].height) / body
        # An OCR program gives each line a size of its own, so a little larger means nothing in running text.
        running = size < 1.6 and ((fill > 0.95 and len(block) > 3) or row[0].text[0].islower())
        yield Line(text_of(row), gap, fill, 1 if running else size, page, (row[0].left, row[-1].right, row[0].y))

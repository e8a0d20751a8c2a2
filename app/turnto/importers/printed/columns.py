"""Putting a page's words in reading order by where they stand: cut at the gutters, then row by row."""

import math
import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

_MAX_CUTS_DEEP = 8
_EDGES_TRIED, _GUTTERS_TRIED = 30, 10
_PROSE_LETTERS = 13
_BYLINE = re.compile(r"(?:by |[^a-z0-9(])[^0-9]{0,50}(?<![.,-])")
_NARROWEST_COLUMN = 8.5
"""In heights of the type."""


class Word(NamedTuple):
    y: float
    """Of its middle, down the page."""
    left: float
    right: float
    height: float
    text: str
    """Several words, in the middle of a row that has no wide gap."""
    drawn_row: int


Row = list[Word]


class _Gutter(NamedTuple):
    words_beside: int
    x: float
    top: float
    bottom: float


def body_height(words: Sequence[Word]) -> float:
    return sorted(word.height for word in words)[len(words) // 2] if words else 1.0


def text_of(row: Row) -> str:
    return " ".join([word.text for word in row])


def rows_of(words: Sequence[Word]) -> list[Row]:
    rows: list[Row] = []
    limit = -math.inf
    for word in sorted(words):
        if word.y > limit:
            rows.append([])
            limit = word.y + 0.5 * word.height
        rows[-1].append(word)
    for row in rows:
        row.sort(key=attrgetter("left"))
    return rows


def columns_of(words: Sequence[Word], depth: int = 0) -> list[list[Row]]:
    """The blocks of a page in reading order. Text that runs across the columns parts those above from those below."""
    rows = rows_of(words)
    if not depth and (title := _title_rows(rows, body_height(words))):
        return [rows[:title], *columns_of([word for row in rows[title:] for word in row], 1)]
    gutter = _best_gutter(words, rows) if depth < _MAX_CUTS_DEEP and len(rows) >= 3 else None
    if not gutter:
        return [rows] if rows else []
    parts: list[list[Word]] = [[], [], [], []]
    for word in words:
        side = 1 if word.left + word.right < 2 * gutter.x else 2
        parts[0 if word.y < gutter.top else 3 if word.y > gutter.bottom else side].append(word)
    return [block for part in parts for block in columns_of(part, depth + 1)]


def with_drop_capitals_joined(words: list[Word]) -> list[Word]:
    """Moves each drop capital, which stands beside several rows, to the start of the first."""
    body = body_height(words)
    capitals = [
        index
        for index, word in enumerate(words)
        if word.height > 1.6 * body and len(letter := word.text.lstrip("\"'‘“")) == 1 and letter.isupper()
    ]
    for index in capitals[:100]:
        capital = words[index]
        beside = [
            word
            for word in words
            if -body / 2 < word.left - capital.right < 1.5 * body
            and abs(word.y - capital.y) < capital.height / 2
            and word.height < 1.3 * body
        ]
        if beside:
            first = min([word for word in beside if not word.text[0].isdigit()] or beside)
            words[index] = capital._replace(y=first.y, height=first.height, drawn_row=first.drawn_row)
    return words


def _best_gutter(words: Sequence[Word], rows: list[Row]) -> _Gutter | None:
    """The tallest strip of white with prose on both sides of it."""
    body = body_height(words)
    margin = min(row[0].left for row in rows) + 4 * body
    starts = [row[0].left for row in rows]
    starts += [
        word.left
        for row in rows
        for cut, (last, word) in enumerate(pairwise(row), 1)
        if word.left - last.right > 0.55 * body and not _is_word_space(row, cut)
    ]
    edges = Counter(int(start // 2) * 2 for start in starts if start > margin)
    levels = sorted(word.y for word in words)
    gutters = []
    for edge, _ in edges.most_common(_EDGES_TRIED):
        near, far = edge - 0.15 * body, edge - 0.4 * body
        crossing = _barriers([word for word in words if word.left < near and word.right > far], len(rows), body)
        for above, below in pairwise([levels[0] - body, *crossing, levels[-1] + body]):
            top, bottom = above + body / 2, below - body / 2
            if bottom - top > 2 * body:
                gutters.append(_Gutter(bisect(levels, bottom) - bisect(levels, top), near, top, bottom))
    tallest = sorted(gutters, reverse=True)[:_GUTTERS_TRIED]
    return next((gutter for gutter in tallest if _has_prose_on_both_sides(gutter, rows, body)), None)


def _barriers(crossing: list[Word], rows: int, body: float) -> list[float]:
    """The levels at which text runs across a gutter. A few specks or overlong lines do not count."""
    few = len(crossing) <= rows / 12
    crossing = sorted(crossing)
    levels = [-math.inf, *(word.y for word in crossing), math.inf]
    return [
        word.y
        for word, above, below in zip(crossing, levels, levels[2:], strict=False)
        if not few or word.height > 1.3 * body or min(word.y - above, below - word.y) < 1.6 * body
    ]


def _has_prose_on_both_sides(gutter: _Gutter, rows: list[Row], body: float) -> bool:
    """Whether a gap parts two columns. Tables and lists have gaps too, but only a few words on one side."""
    beside = [row for row in rows if gutter.top <= row[0].y <= gutter.bottom]
    cuts = [(row, sum(1 for word in row if word.left < gutter.x)) for row in beside]
    halves = [(row[:cut], row[cut:]) for row, cut in cuts if not _is_word_space(row, cut)]
    left = sum(1 for half, _ in halves if _is_prose(half, body))
    right = sum(1 for _, half in halves if _is_prose(half, body))
    full_height = gutter.top <= rows[0][0].y and rows[-1][0].y <= gutter.bottom
    return min(left, right) >= (3 if full_height else 5) or (min(left, right) >= 1 and max(left, right) >= 8)


def _is_word_space(row: Row, cut: int) -> bool:
    """Whether the gap before that word is like those beside it. Word spaces can line up by chance."""
    if not 2 <= cut <= len(row) - 2:
        return False
    gaps = [word.left - last.right for last, word in pairwise(row[cut - 2 : cut + 2])]
    return max(gaps) < 1.1 * min(gaps)


def _is_prose(row: Row, body: float) -> bool:
    if not row or row[-1].right - row[0].left < _NARROWEST_COLUMN * body:
        return False
    text = text_of(row)
    return sum(map(str.isalpha, text)) - sum(map(str.isupper, text)) >= _PROSE_LETTERS


def _title_rows(rows: list[Row], body: float) -> int:
    """How many rows are a title and its byline, which come first even if they stand over the middle column."""
    large = [word for word in rows[0] if word.height >= 1.6 * body] if rows else []
    if not large or large[-1] != rows[0][-1] or sum(1 for letter in text_of(large) if letter.isalpha()) < 3:
        return 0
    margin = min(row[0].left for row in rows) + 4 * body
    return 1 + len(list(takewhile(lambda row: row[0].left > margin and _BYLINE.fullmatch(text_of(row)), rows[1:4])))

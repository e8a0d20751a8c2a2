"""Reading plain text, whether its lines are wrapped, double spaced or whole paragraphs."""

import re
from collections.abc import Iterator
from itertools import pairwise

from turnto.importers.printed.lines import Gap, Line, check_line_count, ends_sentence
from turnto.importers.printed.running_heads import MARGIN_DEPTH, margin_rows, without_unpaged_running_heads
from turnto.words import clean

_RULE = re.compile(r"[-=_*~+#. ]{3,}")
_WIDEST_WRAP = 160


def read_text(text: str, *, numbers_are_headings: bool = False) -> list[Line]:
    check_line_count(text.count("\n") // 3 + text.count("\f"))
    pages = [clean(page.replace("\v", "\n").replace("\u2028", "\n")).split("\n") for page in text.split("\f")]
    if len(pages) > 1:
        pages = list(_without_margins(pages, numbers_are_headings))
    lines = lines_of([row for page in pages for row in page])
    return without_unpaged_running_heads(lines)


def _words_of(row: str) -> str:
    return " ".join(row.replace("\u200b", "").split())


def has_words(row: str) -> bool:
    """Whether a row is neither blank nor a ruled line."""
    words = _words_of(row)
    return bool(words) and not _RULE.fullmatch(words)


def lines_of(rows: list[str]) -> list[Line]:
    """The rows that have words, with what the blank ones, the indents and the line lengths tell."""
    lines, blanks_before, blanks, last_indent = [], [], 1, 0
    for row in rows:
        if not has_words(row):
            blanks += 1
            continue
        indent = len(row) - len(row.lstrip()) + (3 if row.startswith("\t") else 0)
        lines.append(Line(_words_of(row), Gap.INDENT if indent > last_indent + 1 else Gap.NONE))
        blanks_before.append(blanks)
        blanks, last_indent = 0, indent
    check_line_count(len(lines))
    wraps = [
        index
        for index, (line, following) in enumerate(pairwise(lines))
        if following.text[0].islower() and 15 < len(line.text) < _WIDEST_WRAP and not ends_sentence(line.text)
    ]
    spacing = sorted(blanks_before[index + 1] for index in wraps)[len(wraps) // 2] if len(wraps) > len(lines) / 8 else 0
    for line, count in zip(lines, blanks_before, strict=True):
        if count > spacing:
            line.gap = Gap.WIDE if count > 2 * spacing + 1 else Gap.BLANK
    if wraps:
        width = sorted(len(lines[index].text) for index in wraps)[len(wraps) * 3 // 4]
        for line, following in pairwise(lines):
            if len(line.text) < 1.3 * width:
                line.fill = (len(line.text) + 1 + len(following.text[:30].partition(" ")[0])) / width
    return lines


def _without_margins(pages: list[list[str]], numbers_are_headings: bool) -> Iterator[list[str]]:
    filled = [[index for index, row in enumerate(page) if row.strip()] for page in pages]
    texts = [[" ".join(page[index].split()) for index in indexes] for page, indexes in zip(pages, filled, strict=True)]
    tops = margin_rows([rows[:MARGIN_DEPTH] for rows in texts], keep_numbers=numbers_are_headings)
    bottoms = margin_rows([rows[: -MARGIN_DEPTH - 1 : -1] for rows in texts])
    for page, indexes, top, bottom in zip(pages, filled, tops, bottoms, strict=True):
        if kept := indexes[top : len(indexes) - bottom]:
            yield page[kept[0] : kept[-1] + 1]

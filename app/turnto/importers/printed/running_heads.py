"""Telling running heads, footers and page numbers from the text."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from turnto.importers.printed.language import Language, language_of
from turnto.importers.printed.lines import Line, ends_sentence
from turnto.importers.printed.links import LinkStyle, awaits_number, find_links
from turnto.importers.printed.ocr import NUMERAL, number_of

MARGIN_DEPTH = 3
"""How many rows at each end of a page may be running heads or page numbers."""
_PAGE_NUMBER = re.compile(
    rf"[-–—~\[(•| ]{{0,4}}(?:p(?:age|\.) ?)?({NUMERAL})(?: ?(?:of|/) ?[0-9]+)?[-–—~\])•| ]{{0,4}}", re.I
)
_ROMAN = re.compile(r"[-– ]{0,2}(?:[IVXLC]{1,8}|[ivxlc]{1,8})[-– ]{0,2}")
_RANGE = re.compile(r"[0-9]{1,4} ?[-–—] ?[0-9]{1,4}|[0-9]{1,3}[02468] [0-9]{1,3}[13579]")
_FOE_SCORE = re.compile(r"(?:stamina|strength|endurance)\W*(?:[0-9]|$)", re.I)
_ADDRESS = re.compile(r"https?://|www\.|\.(?:com|org|net)\b", re.I)


def margin_rows(ends: Sequence[Sequence[str]], *, keep_numbers: bool = False) -> list[int]:
    """How many rows of each page are running heads or page numbers, given its rows from the top or the bottom."""
    pages = sum(1 for rows in ends if rows)
    counts = [0] * len(ends)
    numbered = set(range(len(ends))) if keep_numbers else set()
    heads = _running_heads(ends, pages)
    for _ in range(MARGIN_DEPTH):
        outermost = {page: rows[counts[page]] for page, rows in enumerate(ends) if counts[page] < len(rows)}
        with_numbers = _pages_with_numbers(
            {page: row for page, row in outermost.items() if page not in numbered}, pages
        )
        numbered |= with_numbers
        for page, row in outermost.items():
            if page in with_numbers or _is_head(row, heads):
                counts[page] += 1
    return counts


def without_unpaged_running_heads(lines: list[Line]) -> list[Line]:
    """Drops the running heads of a text that does not mark its pages: they recur in mid-sentence or a page apart."""
    places = defaultdict(list)
    for index, line in enumerate(lines):
        if len(line.text) <= 90 and not line.text[0].islower() and len(key := _key(line.text)) >= 4:
            places[key].append(index)
    dropped: set[int] = set()
    language = language_of(" ".join(line.text for line in lines))
    for indexes in places.values():
        if len(indexes) >= 3 and _is_unpaged_running_head(lines, indexes, language):
            # The last page's number has no head after it.
            beside = sorted({near for index in indexes for near in (index - 1, index + 1)} | {len(lines) - 1})
            texts = {near: lines[near].text for near in beside if 0 <= near < len(lines)}
            numbers = {near: int(text) for near, text in texts.items() if text.isdecimal() and len(text) < 5}
            dropped |= {*indexes, *_counting_up(numbers)}
    return [line for index, line in enumerate(lines) if index not in dropped]


def _is_unpaged_running_head(lines: list[Line], indexes: list[int], language: Language) -> bool:
    text = lines[indexes[0]].text
    if _has_link(text, language):
        return False
    interruptions = sum(
        1
        for index in indexes
        if lines[index].gap and any(line.gap and line.text[0].islower() for line in lines[index + 1 : index + 3])
    )
    steps = sorted(later - index for index, later in pairwise(indexes))
    page_apart = len(steps) >= 5 and steps[0] >= 15 and steps[-2] < 1.4 * steps[1]
    recurs = page_apart or interruptions >= max(2, len(indexes) / 4)
    return bool(_ADDRESS.search(text)) or (recurs and _looks_like_head(text))


def _has_link(text: str, language: Language) -> bool:
    return bool(find_links(text, LinkStyle(language))) or awaits_number(text, LinkStyle(language))


def _looks_like_head(text: str) -> bool:
    capitalised = all(word[0].isupper() for word in text.split() if word[0].isalpha() and len(word) > 3)
    return capitalised and not ends_sentence(text) and not _FOE_SCORE.search(text)


def _counting_up(numbers: dict[int, int]) -> set[int]:
    """Those of the lines whose numbers go up page by page."""
    found, indexes = set(), list(numbers)
    for place, index in enumerate(indexes):
        for later in indexes[place + 1 : place + 3]:
            if later - index > 5 and numbers[later] - numbers[index] == 1:
                found |= {index, later}
    return found if len(found) >= 3 else set()


def _key(row: str) -> str:
    return "".join(filter(str.isalpha, row[:200])).casefold()


def _running_heads(ends: Sequence[Sequence[str]], pages: int) -> list[str]:
    seen = Counter(key for rows in ends for key in dict.fromkeys(map(_key, rows)) if len(key) >= 3)
    example = {_key(row): row for rows in ends for row in rows}
    language = language_of(" ".join(example.values()))
    return [key for key, count in seen.most_common(30) if count >= _pages_needed(example[key], pages, language)]


def _pages_needed(row: str, pages: int, language: Language) -> float:
    """On how many pages a row must recur to be a running head: the more it reads like the story, the more."""
    if _has_link(row, language):
        return math.inf
    if _ADDRESS.search(row):
        return 2
    if _looks_like_head(row):
        return max(2 if pages <= 5 else 3, 0.1 * pages)
    return max(3, 0.6 * pages) if ends_sentence(row) else max(2 if pages <= 2 else 3, 0.35 * pages)


def _is_head(row: str, heads: list[str]) -> bool:
    key = _key(row)
    may_be_misread = len(key) >= 6 and not row[0].islower() and not ends_sentence(row)
    return key in heads or (may_be_misread and bool(get_close_matches(key, heads, 1, 0.85)))


def _pages_with_numbers(rows: dict[int, str], pages: int) -> set[int]:
    """The pages on which the row is the page's number, or the span of its sections."""
    enough = min(max(3, 0.3 * pages), max(2, pages))
    numbers = {page: number_of(match[1]) for page, row in rows.items() if (match := _PAGE_NUMBER.fullmatch(row))}
    offsets = Counter(number - page for page, number in numbers.items())
    steady = {offset for offset, count in offsets.items() if count >= min(enough, 4)}
    found = {page for page, number in numbers.items() if number - page in steady}
    if len(found) < enough:
        found = set()
    elif len(found) >= 0.7 * pages:
        found |= {
            page
            for page in numbers
            if {page - 1, page + 1} <= found and len(str(numbers[page])) == len(str(numbers[page - 1]))
        }
    romans = {page for page, row in rows.items() if _ROMAN.fullmatch(row)}
    spans = {page for page, row in rows.items() if _RANGE.fullmatch(row)}
    if len(spans) >= max(enough, 0.5 * pages):
        found |= spans | set(numbers)
    return found | (romans if len(romans) >= 3 else set())

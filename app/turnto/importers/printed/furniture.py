"""Telling running heads, footers and page numbers from the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from turnto.importers.printed.lines import Line, ends_sentence
from turnto.importers.printed.links import Habits, awaits_number, find_links
from turnto.importers.printed.slips import NUMERAL, number_of

DEPTH = 3
"""How many rows at each end of a page may be furniture."""
_FOLIO = re.compile(
    rf"[-–—~\[(•| ]{{0,4}}(?:p(?:age|\.) ?)?({NUMERAL})(?: ?(?:of|/) ?[0-9]+)?[-–—~\])•| ]{{0,4}}", re.I
)
_ROMAN = re.compile(r"[-– ]{0,2}(?:[IVXLC]{1,8}|[ivxlc]{1,8})[-– ]{0,2}")
_RANGE = re.compile(r"[0-9]{1,4} ?[-–—] ?[0-9]{1,4}|[0-9]{1,3}[02468] [0-9]{1,3}[13579]")
_ADDRESS = re.compile(r"https?://|www\.|\.(?:com|org|net)\b", re.I)


def margin_rows(ends: Sequence[Sequence[str]]) -> list[int]:
    """How many rows are furniture on each page, given its rows from the top, or from the bottom."""
    pages = sum(1 for rows in ends if rows)
    counts = [0] * len(ends)
    numbered: set[int] = set()
    heads = _running_heads(ends, pages)
    for _ in range(DEPTH):
        outermost = {page: rows[counts[page]] for page, rows in enumerate(ends) if counts[page] < len(rows)}
        folios = _folios({page: row for page, row in outermost.items() if page not in numbered}, pages)
        numbered |= folios
        for page, row in outermost.items():
            counts[page] += page in folios or _is_head(row, heads)
    return counts


def without_loose_furniture(lines: list[Line]) -> list[Line]:
    """For text that does not mark its pages: drops the lines that keep turning up in the middle of sentences."""
    places = defaultdict(list)
    for index, line in enumerate(lines[1:-1], 1):
        if len(line.text) <= 90 and not line.text[0].islower() and len(key := _key(line.text)) >= 4:
            places[key].append(index)
    dropped: set[int] = set()
    for indexes in places.values():
        text = lines[indexes[0]].text
        if len(indexes) < 3 or find_links(text, Habits()) or awaits_number(text, Habits()):
            continue
        apart = [index for index in indexes if lines[index].gap and lines[index + 1].gap]
        interrupting = sum(
            any(line.text[0].islower() for line in lines[index + 1 : index + 3] if line.gap) for index in apart
        )
        if _ADDRESS.search(text) or (interrupting >= max(2, len(indexes) / 4) and _looks_like_head(text)):
            dropped.update(indexes)
            beside = {near: lines[near].text for index in indexes for near in (index - 1, index + 1)}
            dropped |= _counting_up(
                [near for near in beside if beside[near].isdecimal() and len(beside[near]) < 5], beside
            )
    return [line for index, line in enumerate(lines) if index not in dropped]


def _looks_like_head(text: str) -> bool:
    words = [word for word in text.split() if word[0].isalpha() and len(word) > 3]
    figures = re.findall("[0-9]+", text)
    return (
        not ends_sentence(text)
        and len(figures) <= 2
        and all(word[0].isupper() for word in words)
        and not re.search(r"(?i)stamina|strength|endurance", text)
    )


def _counting_up(indexes: list[int], texts: dict[int, str]) -> set[int]:
    """Those of the lines whose numbers go up page by page."""
    found = set()
    for place, index in enumerate(indexes):
        for later in indexes[place + 1 : place + 3]:
            if later - index > 10 and int(texts[later]) - int(texts[index]) == 1:
                found |= {index, later}
    return found if len(found) >= 3 else set()


def _key(row: str) -> str:
    return "".join(filter(str.isalpha, row[:200])).casefold()


def _running_heads(ends: Sequence[Sequence[str]], pages: int) -> list[str]:
    seen = Counter(key for rows in ends for key in {_key(row) for row in rows} if len(key) >= 3)
    example = {_key(row): row for rows in ends for row in rows}
    heads = []
    for key, count in seen.most_common(30):
        row = example[key]
        if count < 2 or find_links(row, Habits()) or awaits_number(row, Habits()):
            continue
        if _ADDRESS.search(row) or (count >= 0.8 * pages and not ends_sentence(row)):
            heads.append(key)
        elif count >= max(3, pages * (0.1 if _looks_like_head(row) else 0.35)) or (
            _looks_like_head(row) and count >= 0.4 * pages
        ):
            heads.append(key)
    return heads


def _is_head(row: str, heads: list[str]) -> bool:
    key = _key(row)
    return key in heads or (
        len(key) >= 6
        and row[:1] == row[:1].upper()
        and not ends_sentence(row)
        and bool(get_close_matches(key, heads, 1, 0.85))
    )


def _folios(rows: dict[int, str], pages: int) -> set[int]:
    """The pages on which the row is the page's number, or the span of its sections."""
    enough = min(max(3, 0.3 * pages), max(2, pages))
    numbers = {page: number_of(match[1]) for page, row in rows.items() if (match := _FOLIO.fullmatch(row))}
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

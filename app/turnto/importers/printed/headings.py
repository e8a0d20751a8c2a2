"""Choosing which of the lines that start with a number are the headings of sections."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, pairwise

from turnto.book.base import MAX_SECTIONS
from turnto.importers.printed.foes import FoeFinder
from turnto.importers.printed.front_and_back import is_back_matter
from turnto.importers.printed.language import Language
from turnto.importers.printed.lines import Gap, Line, Unreadable, ends_sentence
from turnto.importers.printed.links import LinkStyle, awaits_number, find_links
from turnto.importers.printed.misread_numbers import misread_headings, one_digit_apart
from turnto.importers.printed.ocr import NUMERAL, number_of

_ORNAMENT = r"[-–—=*~#§¶\[({<•'‘. \u2190-\u2bff\ue000-\uf8ff]"
_CLOSING = r"[-–—=*~#\])}>•.,:'’ !\u2190-\u2bff\ue000-\uf8ff]"
_WORD = re.compile(r"[^\W\d_]{2}")
_MAX_CANDIDATES = 5 * MAX_SECTIONS
_TOO_MANY = f"it has more than the limit of {MAX_SECTIONS:,} sections"


@dataclass(frozen=True, slots=True)
class Heading:
    line: int
    number: int
    rest: str
    """The section's first words, where they share the line."""
    style: str
    weight: float
    """About 1 where all is as a heading should be."""
    misread: bool = False


@dataclass(frozen=True)
class Outline:
    headings: list[Heading]
    page_numbers: set[int]
    """The lines that hold only a page's number."""
    linked: set[int]
    with_links: int = 0
    """How many of the sections have a link."""


@cache
def _heading_pattern(words: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For a number alone on its line, and for one with words after it."""
    prefix = rf"(?P<prefix>{_ORNAMENT}{{0,8}}(?:{words}\.? ?)?)"
    spaced = "[0-9] [0-9](?: ?[0-9])?|[0-9]{2} [0-9]"
    return (
        re.compile(
            rf"{prefix}(?P<number>{NUMERAL}|{spaced}|[0-9]{{1,4}}(?=(?-i:[A-Z])$))(?:{_CLOSING}{{0,8}}|(?-i:[A-Z]))",
            re.I,
        ),
        re.compile(rf"{prefix}(?P<number>{NUMERAL})(?P<mark> ?[-–—:.)\]]{{1,2}}(?![0-9]) ?| )(?=\S)", re.I),
    )


def _numbered(text: str, words: str) -> re.Match[str] | None:
    alone, run_in = _heading_pattern(words)
    return alone.fullmatch(text) or run_in.match(text)


def leading_number(text: str) -> int | None:
    """The number that starts a line as a heading's would, in a book whose language is not yet known."""
    match = _numbered(text, "(?:[a-z]{2,9}(?=[. ]{1,2}[0-9]{1,4}$))")
    return number_of(match["number"]) if match and (match.end() == len(text) or text[match.end()].isupper()) else None


def find_outline(lines: Sequence[Line], link_style: LinkStyle, foes: FoeFinder) -> Outline:
    candidates = _candidates(lines, link_style, foes)
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    text = " ".join(line.text for line in lines)
    links = find_links(text, link_style)
    linked, link_ends = {link.to for link in links}, [link.end for link in links]
    links_before = {
        index: bisect_left(link_ends, starts[index]) for index in (*(h.line for h in candidates), len(lines))
    }
    styles = defaultdict(list)
    for heading in candidates:
        styles[heading.style].append(heading)
    runs = [_rising_run(_reweighted(same_style, lines, links_before, linked)) for same_style in styles.values()]
    run = max(runs, key=_weight, default=[])
    if not run:
        return Outline([], set(), linked)
    same_style, end = styles[run[0].style], _start_of_back_matter(lines, run, link_style.language)
    if end < run[-1].line:
        # Errata and indexes repeat the sections' numbers.
        shorter = _rising_run(_reweighted([one for one in same_style if one.line < end], lines, links_before, linked))
        run = shorter if len(shorter) >= len(run) else run
    run = _trimmed(run, same_style, links_before, linked)
    if len(same_style) > 1.2 * len(run):
        # A few books count down.
        weighed = _reweighted(same_style, lines, links_before, linked)
        falling = _rising_run(weighed[::-1])[::-1]
        run = falling if _weight(falling) > 1.5 * _weight(run) else run
    chosen = {heading.line for heading in run}
    others = [heading for heading in candidates if heading.line not in chosen]
    page_numbers = _page_numbers([heading for heading in others if not heading.rest])
    if run[0].style == "":
        run = _with_misread_mended(run, others, lines, page_numbers, linked)
        chosen = {heading.line for heading in run}
        others = [heading for heading in others if heading.line not in chosen]
    bracketed = {int(number) for number in re.findall(r"[(\[]([0-9]{1,4})[)\]]", text)}
    run = _with_gaps_filled(
        run, [heading for heading in others if heading.line not in page_numbers], linked | bracketed
    )
    if len(run) > MAX_SECTIONS:
        raise Unreadable(_TOO_MANY)
    bounds = [*(bisect_left(link_ends, starts[heading.line]) for heading in run), len(links)]
    with_links = sum(1 for start, end in pairwise(bounds) if end > start)
    return Outline(run, page_numbers, linked, with_links)


def known_outline(lines: Sequence[Line], starts: Mapping[int, int], link_style: LinkStyle) -> Outline:
    """The outline of a book whose files tell the line that heads each section."""
    bounds = [0, *starts.values(), len(lines)]
    texts = (" ".join(line.text for line in lines[start:end]) for start, end in pairwise(bounds))
    targets = [{link.to for link in find_links(text, link_style)} for text in texts]
    headings = [Heading(line, number, "", "", 1.0) for number, line in starts.items()]
    return Outline(headings, set(), set().union(*targets), sum(map(bool, targets[1:])))


def _weight(run: list[Heading]) -> float:
    return sum(heading.weight for heading in run)


def _candidates(lines: Sequence[Line], link_style: LinkStyle, foes: FoeFinder) -> list[Heading]:
    """The lines that start with a number as a heading would."""
    found: list[Heading] = []
    for index, line in enumerate(lines):
        match = _numbered(line.text, link_style.language.layout.heading)
        if not match:
            continue
        before = " ".join(earlier.text[-45:] for earlier in lines[max(0, index - 2) : index])
        rest = line.text[match.end() :]
        if len(rest) == 1 and not rest.isupper() and not rest.isdigit():
            # A tick box or an ornament, in a symbol font.
            rest = ""
        if (rest[:1].islower() and not match["mark"].strip()) or (rest and not any(map(str.isdigit, match["number"]))):
            continue
        ahead = " ".join(later.text[:40] for later in lines[index : index + 3])
        if not line.is_heading and (awaits_number(before, link_style) or foes.spans(before, ahead)):
            continue
        word = re.sub("[^a-z§#]", "", match["prefix"].lower())
        style = f"{word}N{match['mark'].strip()} " if rest else word.strip("§#")
        found.append(
            Heading(index, number_of(match["number"]), rest, style, _layout_weight(line, before, match["number"]))
        )
        if len(found) > _MAX_CANDIDATES:
            raise Unreadable(_TOO_MANY)
    return found


def _layout_weight(line: Line, before: str, numeral: str) -> float:
    """How much a line looks like a heading by its type, its spacing and the words before it."""
    weight = 1.0 if numeral.isdigit() else 0.9
    if line.is_heading:
        weight += 0.1
    elif before and not ends_sentence(before) and not before.rstrip(")]")[-1:].isdigit():
        weight -= 0.15 if line.gap else 0.35
    if line.gap >= Gap.BLANK:
        weight += 0.05
    return weight


def _reweighted(
    same_style: list[Heading], lines: Sequence[Line], links_before: dict[int, int], linked: set[int]
) -> list[Heading]:
    """Weighs headings by their text too: a true one starts a sentence, has links under it, and is linked to."""
    weighed = []
    next_in_list = None
    for heading, end in zip(same_style, [*(heading.line for heading in same_style[1:]), len(lines)], strict=True):
        opening = heading.rest or (lines[heading.line + 1].text if heading.line + 1 < end else "")
        weight = heading.weight
        if opening[:1].islower():
            weight -= 0.2
        if heading.number not in linked:
            weight -= 0.2
        if not any(_WORD.search(line.text) for line in lines[heading.line : min(end, heading.line + 4)]):
            # A row of a table.
            weight *= 0.2
        has_links = links_before[end] > links_before[heading.line]
        # Steps of the rules and rows of a dice table count up from 1 with no links between them.
        in_list = heading.number == next_in_list or (heading.number == 1 and not has_links)
        next_in_list = heading.number + 1 if in_list and not has_links else None
        if has_links:
            weight += 0.2
        if in_list and heading.number > 1:
            weight *= 0.4
        weighed.append(replace(heading, weight=weight if opening else 0.05))
    return weighed


def _rising_run(headings: list[Heading]) -> list[Heading]:
    """The heaviest run of rising numbers. A tree of running maximums keeps the cost at n log n."""
    rank = {number: place for place, number in enumerate(sorted({heading.number for heading in headings}), 1)}
    tree = [(0.0, -1)] * (len(rank) + 1)
    totals: list[float] = []
    previous: list[int] = []
    for index, heading in enumerate(headings):
        best, place = (0.0, -1), rank[heading.number] - 1
        while place:
            best, place = max(best, tree[place]), place & (place - 1)
        if index and headings[index - 1].number == heading.number - 1:
            # To take a list's later item without the one before it is to jump into the list.
            best = max((best[0] - 0.3, best[1]), (totals[-1], index - 1))
        totals.append(best[0] + heading.weight)
        previous.append(best[1])
        place = rank[heading.number]
        while place < len(tree):
            tree[place] = max(tree[place], (totals[-1], index))
            place += place & -place
    run, index = [], max(zip(totals, range(len(totals)), strict=True))[1]
    while index >= 0:
        run.append(headings[index])
        index = previous[index]
    return run[::-1]


def _start_of_back_matter(lines: Sequence[Line], run: list[Heading], language: Language) -> int:
    near_the_end = range(run[-min(len(run), 10)].line + 1, len(lines))
    return next((index for index in near_the_end if is_back_matter(lines[index].text, language)), len(lines))


def _trimmed(
    run: list[Heading], same_style: list[Heading], links_before: dict[int, int], linked: set[int]
) -> list[Heading]:
    """The run without a year or the like at its end, or the first of the rules' numbered steps at its start."""
    while (
        len(run) > 1
        and run[-1].number not in linked
        and (run[-1].number > 1.2 * run[-2].number + 10 or run[-1].weight < 0.1)
    ):
        run.pop()
    if len(run) > 1:
        first = run[0]
        following = next(heading for heading in same_style if heading.line > first.line)
        no_links = links_before[following.line] == links_before[first.line]
        in_list = following.line < run[1].line and following.number == first.number + 1
        if no_links and (in_list or (first.number == 0 and first.weight < 0.7)):
            return run[1:]
    return run


def _page_numbers(spare: list[Heading]) -> set[int]:
    """Lone numbers that count up through the book, a page apart, and are not its sections."""
    last_seen: dict[int, Heading] = {}
    counting: set[int] = set()
    for heading in spare:
        earlier = last_seen.get(heading.number - 1)
        if earlier and 12 <= heading.line - earlier.line <= 400:
            counting |= {earlier.line, heading.line}
        last_seen[heading.number] = heading
    return counting if len(counting) >= max(3, len(spare) / 2) else set()


def _with_misread_mended(
    run: list[Heading], others: list[Heading], lines: Sequence[Line], page_numbers: set[int], linked: set[int]
) -> list[Heading]:
    spare = {
        heading.line: heading.number
        for heading in others
        if heading.line not in page_numbers and heading.weight >= 0.85
    }
    mended = misread_headings(lines, {heading.line: heading.number for heading in run}, spare, page_numbers, linked)
    found = {heading.line: heading for heading in run}
    found |= {line: Heading(line, number, "", "", 1, spare.get(line) != number) for line, number in mended.items()}
    return [found[line] for line in sorted(found)]


def _with_gaps_filled(run: list[Heading], spare: list[Heading], linked: set[int]) -> list[Heading]:
    """Takes in headings that are set in another style, misread, or out of their order."""
    style, found = run[0].style, {heading.number: heading for heading in run}
    spare = [heading for heading in spare if heading.weight >= 0.85]
    places = [heading.line for heading in spare]
    gaps = [
        (range(low.number + 1, high.number), spare[bisect_left(places, low.line) : bisect_left(places, high.line)])
        for low, high in pairwise(run)
    ]
    for missing, between in gaps:
        for heading in between:
            if heading.number in missing and (heading.number in linked or _is_only_a_tag(heading.rest)):
                found.setdefault(heading.number, heading)
    first_line = 0 if len(spare) > len(run) else run[0].line
    times_seen = Counter(heading.number for heading in spare if heading.style == style)
    for heading in spare:
        wanted = heading.number in linked or (heading.number == 1 and not first_line)
        if heading.style == style and heading.line >= first_line and wanted and times_seen[heading.number] == 1:
            found.setdefault(heading.number, heading)
    last = run[-1]
    for heading in spare:
        is_wanted = heading.number in linked or (heading.rest.isupper() and last is not run[-1])
        if heading.line > last.line and heading.number == last.number + 1 and is_wanted:
            last = found.setdefault(heading.number, heading)
    taken = {heading.line for heading in found.values()}
    for missing, between in gaps:
        strays = [heading for heading in between if heading.style == style and heading.line not in taken]
        if len(missing) == len(strays) == 1 and missing[0] in linked and one_digit_apart(strays[0].number, missing[0]):
            found.setdefault(missing[0], replace(strays[0], number=missing[0], misread=True))
    return sorted(found.values(), key=lambda heading: heading.line)


def _is_only_a_tag(rest: str) -> bool:
    """Whether what follows a number is nothing, or a short title or note such as "(Fig. 4)"."""
    return not rest or (len(rest) <= 20 and (rest.isupper() or rest[0] + rest[-1] == "()"))

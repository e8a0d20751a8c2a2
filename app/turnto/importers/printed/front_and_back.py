"""What stands before and after the numbered sections: the title, an opening story and the back matter."""

import re
from collections.abc import Mapping, Sequence

from turnto.importers.printed.language import Language
from turnto.importers.printed.lines import Gap, Line, ends_sentence
from turnto.importers.printed.links import LinkStyle, find_links
from turnto.importers.printed.paragraphs import Paragraph, opens_choice
from turnto.importers.printed.phrases import folded

_NO_TITLE = r"[0-9 .]+|[0-9]+: .*|document\d*|microsoft word.*|.*\.(?:docx?|html?|txt|pdf)"
_BILLING = re.compile(r"\bpresents\b|www\.|https?:|\bfighting fantasy\b|\b(?:amateur|solo) adventure\b", re.I)
_TABLE_HEADER = re.compile(r"\b(?:skill|dexterity):? (?:stamina|strength|endurance)\b", re.I)
_SMALL_WORDS = {"a", "an", "and", "at", "for", "from", "in", "of", "on", "the", "to"}
_CLOSING_PARAGRAPHS = 3


def title_of(front: Sequence[Line], declared: str, language: Language) -> str:
    """The largest words at the head of the book, or else the file's own title, or else a first line that is one."""
    head = [line for line in front[:12] if line.page == front[0].page and not _BILLING.search(line.text[:200])]
    largest = max(head, key=lambda line: line.size, default=None)
    choices = [declared]
    if largest and largest.is_heading:
        choices.insert(0, _title_around(head, head.index(largest)))
    if head and not ends_sentence(head[0].text) and _stands_apart(head):
        choices.append(_title_around(head, 0))
    for title in (re.split(r" (?:[Bb]y|BY) (?=[A-Z]\S* [A-Z])", title[:200])[0] for title in choices):
        is_no_title = re.fullmatch(rf"(?:{_NO_TITLE}|{language.layout.no_title})\W?", folded(title))
        if 2 <= len(title) <= 70 and title[0].isalnum() and not title[0].islower() and not is_no_title:
            return _in_title_case(title) if title.isupper() else title
    return ""


def _stands_apart(head: Sequence[Line]) -> bool:
    """Whether the first line is more than the start of a paragraph."""
    if len(head) == 1 or re.match(r"by\b", head[1].text, re.I):
        return True
    return not head[1].text[0].islower() and (head[0].fill < 0.85 or head[1].gap >= Gap.BLANK)


def _title_around(head: Sequence[Line], place: int) -> str:
    """That line, with its neighbours where a title is broken over several."""

    def runs_on(line: Line, following: Line) -> bool:
        first, last = following.text.lower().partition(" ")[0], line.text.lower().rpartition(" ")[2]
        same_type = line.page and line.is_heading and abs(line.size - following.size) < 0.1 * line.size
        broken = last in _SMALL_WORDS or following.text.lower() in _SMALL_WORDS or first == "of"
        return first != "by" and bool(broken or same_type)

    start = end = place
    while start and runs_on(head[start - 1], head[start]):
        start -= 1
    while end + 1 < len(head) and runs_on(head[end], head[end + 1]):
        end += 1
    return " ".join(line.text for line in head[start : end + 1])


def split_opening(
    front: list[Paragraph], link_style: LinkStyle, sections: Mapping[int, Sequence[str]]
) -> tuple[list[Paragraph], list[Paragraph]]:
    """The introduction, and after it the unnumbered story if that ends in choices of its own."""
    has_first = 1 in sections
    targets = [{link.to for link in find_links(paragraph.text, link_style)} for paragraph in front]
    reach = _CLOSING_PARAGRAPHS if has_first else 10 * _CLOSING_PARAGRAPHS
    ways_on = [place for place in range(max(0, len(front) - reach), len(front)) if targets[place] - {1}]
    if not ways_on:
        return front, []
    language = link_style.language
    sends_to_first = targets[-1] == {1} and not opens_choice(front[-1].text, language)
    if has_first and (sends_to_first or re.search(rf"\b{language.layout.example}\b", folded(front[ways_on[-1]].text))):
        return front, []
    start = ways_on[-1]
    while start and (targets[start - 1] - {1} or (has_first and targets[start - 1])):
        start -= 1
    while start and not _ends_introduction(front[start - 1], targets[start - 1], language):
        start -= 1
    # A lost number leaves white space behind.
    first_link = next(place for place in range(start, len(front)) if targets[place])
    gaps = [place for place in range(start, first_link + 1) if front[place].first.gap == Gap.WIDE]
    start = gaps[0] if len(gaps) == 1 else start
    if has_first and _is_a_rule(set().union(*targets[start:]), sections, link_style):
        return front, []
    return front[:start], front[start:]


def _is_a_rule(targets: set[int], sections: Mapping[int, Sequence[str]], link_style: LinkStyle) -> bool:
    """Whether links before section 1 miss most of what it leads to, as "if you ever die, turn to 39" does."""

    def reached(waiting: set[int]) -> set[int]:
        found: set[int] = set()
        while waiting := (waiting & sections.keys()) - found:
            found |= waiting
            waiting = {
                link.to for number in waiting for text in sections[number] for link in find_links(text, link_style)
            }
        return found

    from_opening = reached(targets)
    return 1 not in from_opening and len(reached({1})) > len(from_opening)


def split_back_matter(last: list[Paragraph], link_style: LinkStyle) -> tuple[list[Paragraph], list[Paragraph]]:
    """The last section, and what follows it."""
    for place in (place for place, paragraph in enumerate(last) if paragraph.first.part == "back"):
        return last[:place], last[place:]
    for place, paragraph in enumerate(last[1:], 1):
        text = paragraph.text
        titled = (
            paragraph.is_heading
            and not re.search(r"(?i)\bend\b|[0-9]|congratul", text)
            and not find_links(text, link_style)
        )
        if place < len(last) - 1 and (titled or is_back_matter(text, link_style.language)):
            return last[:place], last[place:]
    return last, []


def is_back_matter(title: str, language: Language) -> bool:
    return len(title) <= 80 and bool(re.fullmatch(f"{language.layout.back_matter}:?", folded(title)))


def _ends_introduction(paragraph: Paragraph, targets: set[int], language: Language) -> bool:
    text = paragraph.text
    is_title = len(text) <= 50 and not ends_sentence(text) and not any(map(str.isdigit, text))
    is_title = is_title and not _TABLE_HEADER.search(text)
    is_rule = re.search(rf"^[0-9]{{1,2}}[.)] |\b{language.layout.rules_talk}", folded(text))
    return bool(paragraph.is_heading or is_title or 1 in targets or is_rule)


def _in_title_case(title: str) -> str:
    words = title.lower().split()
    return " ".join(word if place and word in _SMALL_WORDS else word.capitalize() for place, word in enumerate(words))

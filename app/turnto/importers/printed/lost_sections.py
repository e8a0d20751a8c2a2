"""Working out where a section starts when its number is lost."""

import re
from collections.abc import Sequence
from itertools import pairwise

from turnto.importers.printed.lines import Gap, ends_sentence
from turnto.importers.printed.links import LinkStyle, find_links, sentences
from turnto.importers.printed.paragraphs import Paragraph, opens_choice
from turnto.importers.printed.phrases import folded

_MOST_LOST_IN_A_ROW = 4
_PLAIN_ENOUGH = 2
_PLAIN_WITHOUT_A_LINK = 4
_CHOICE_LINE = 90
THE_END = re.compile(
    r"\b(?:(?:adventure|quest|journey|life|mission|story|tale)s? (?:\w+ ){0,3}(?:ends?|ended|over)"
    r"|the end|you (?:are dead|die|have failed))\b",
    re.I,
)
_CONDITION = re.compile(r"\b(?:if|should|unless|may|can|or|wish|want|when)\b|^To |\?", re.I)
SMUDGE = re.compile(r"[^\s]{1,3}")


def with_lost_sections(
    bodies: dict[int, list[Paragraph]], linked: set[int], link_style: LinkStyle
) -> tuple[dict[int, list[Paragraph]], list[int]]:
    """Splits off the sections whose numbers were lost, where the text shows their starts.

    Returns all the sections, and the numbers of those that were split off.
    """
    found, worked_out = dict(bodies), []
    numbers = sorted(bodies)
    beyond = numbers[-1] + (2 if numbers[-1] + 1 in linked else 1)
    for number, following in pairwise([*numbers, beyond]):
        missing = range(number + 1, following)
        if not 0 < len(missing) <= _MOST_LOST_IN_A_ROW:
            continue
        body, wanted = bodies[number], [lost for lost in missing if lost in linked]
        signs = _signs_of_a_break(body, link_style)
        least = _PLAIN_ENOUGH if len(wanted) == len(missing) else _PLAIN_WITHOUT_A_LINK
        lost, cuts = list(missing), _clearest(signs, len(missing), least)
        if not cuts:
            lost, cuts = wanted, _clearest(signs, len(wanted), _PLAIN_ENOUGH)
        if cuts:
            for part, (start, end) in zip([number, *lost], pairwise([0, *cuts, len(body)]), strict=True):
                is_smudged_number = start > 0 and SMUDGE.fullmatch(body[start].text)
                found[part] = body[start + 1 : end] if is_smudged_number else body[start:end]
            worked_out += lost
    return found, worked_out


def _clearest(signs: dict[int, float], count: int, least: float) -> list[int]:
    """The best `count` places, if each is good enough and none that is left over is as good."""
    ranked = sorted(signs, key=lambda place: -signs[place])
    if not 0 < count <= len(ranked) or signs[ranked[count - 1]] < least:
        return []
    if len(ranked) > count and signs[ranked[count]] >= signs[ranked[count - 1]]:
        return []
    return sorted(ranked[:count])


def _signs_of_a_break(body: Sequence[Paragraph], link_style: LinkStyle) -> dict[int, float]:
    """For each paragraph, how much it looks like the start of a section, after the end of another."""
    links = [find_links(paragraph.text, link_style) for paragraph in body]
    wide_gaps = sum(1 for paragraph in body[1:] if paragraph.first.gap == Gap.WIDE)
    signs = {}
    for place in range(1, len(body)):
        last, text = body[place - 1].text, body[place].text
        smudged = bool(SMUDGE.fullmatch(text))
        is_caption = re.match(link_style.language.layout.caption, folded(text[:30]))
        if (smudged or is_caption) and place == len(body) - 1:
            continue
        closing, opening = sentences(last)[-1], sentences(text)[0]
        is_choice = opens_choice(text, link_style.language)
        sign = 2.0 if smudged else 0.0
        if body[place].first.gap == Gap.WIDE and ends_sentence(last):
            sign += 2 if wide_gaps <= 2 else 0.5
        among_choices = bool(_CONDITION.search(closing)) or (place > 1 and len(closing) + 2 < len(last) < _CHOICE_LINE)
        if links[place - 1] and links[place - 1][-1].end > len(last) - len(closing):
            sign += 2.5 if among_choices else 4
            follows_another_link = len(links[place - 1]) > 1 or (place > 1 and links[place - 2])
            if follows_another_link or re.search(r"\b(?:otherwise|not|or)\b", closing, re.I):
                sign += 0.5
        elif THE_END.search(closing):
            sign += 3
        elif links[place - 1]:
            sign += 2
        if links[place] and (links[place][0].end <= len(opening) or len(text) < _CHOICE_LINE):
            sign -= 3 if among_choices or (place > 1 and len(last) < _CHOICE_LINE) or is_choice else 1.5
        elif is_choice:
            sign -= 1.5
        signs[place] = sign
    return signs

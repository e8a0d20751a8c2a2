"""Numbers that stand where a link could, with no words to say that they are one."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from turnto.importers.printed.language import Language
from turnto.importers.printed.phrases import folded

BRACKETS = "(12)"
ALONE = "12"
AFTER_STOP = "words: 12"
AFTER_DIRECTION = "north 12"
AFTER_WORDS = "words 12"
_NUMBER = re.compile(
    r"(?=[1-9])(?:(?<=\()[0-9] [0-9](?=\))|(?<![0-9])(?<![0-9][.,:/–-])[1-9][0-9]{0,3}(?!\w|[.,:/–-][0-9]))"
)
_ONLY_NUMBERS = re.compile(r"[0-9 ,.–-]+")
_CHOICE_EQUALS = re.compile(r"[a-z]{3}=$")
_LAST_WORD = re.compile(r"(?<!\w)[^\W\d_]+(?=[ .]?$)")


class LooseNumber(NamedTuple):
    to: int
    start: int
    end: int
    forms: tuple[str, ...]
    """How it is set: one of the constants above, and the word before it if there is one."""
    ends_paragraph: bool


class _Patterns:
    def __init__(self, language: Language) -> None:
        words, foes = language.links, language.foes
        scores = [
            *foes.skill,
            *foes.health,
            *foes.either,
            *(name for names in language.score_names.values() for name in names),
        ]
        amount = "|".join([words.before_amount, *(re.escape(folded(name)) for name in scores)])
        self.amount = re.compile(rf"(?:\b(?:{amount})'?:? ?|[+×=−]\s?|[–-])$")
        self.direction = re.compile(rf"\b(?:{words.direction} |{words.compass_letter} ?)$")
        self.closed = re.compile(rf" ?(?:$|[.,;?!…)(])| (?:[A-ZÀ-Ý]|(?:{words.or_}|{words.if_}|{foes.and_})\b)")
        self.unit = re.compile(rf" {words.unit}\b", re.I)


_patterns_of = cache(_Patterns)


def loose_numbers(paragraph: str, language: Language) -> Iterator[LooseNumber]:
    """The paragraph must be unaccented."""
    for match in _NUMBER.finditer(paragraph):
        start, end = match.span()
        if forms := _forms(paragraph, start, end, _patterns_of(language)):
            yield LooseNumber(
                int(match[0].replace(" ", "")),
                start - 1 if BRACKETS in forms else start,
                end,
                forms,
                len(paragraph) - end <= 2,
            )


def _forms(paragraph: str, start: int, end: int, patterns: _Patterns) -> tuple[str, ...]:
    before = paragraph[max(0, start - 30) : start].lower()
    if before[-1:] + paragraph[end : end + 1] in ("()", "[]", "{}", "(;"):
        return (BRACKETS,)
    if _ONLY_NUMBERS.fullmatch(paragraph):
        return (ALONE,)
    if patterns.unit.match(paragraph, end):
        return ()
    if patterns.direction.search(before):
        return (AFTER_DIRECTION,)
    if _CHOICE_EQUALS.search(before):
        return (AFTER_STOP,)
    if patterns.amount.search(before) or not patterns.closed.match(paragraph, end):
        return ()
    if before.endswith((": ", "? ", ". ", "! ", "… ", "» ", "” ", ") ", "– ", "- ")):
        return (AFTER_STOP,)
    word = _LAST_WORD.search(before)
    return (AFTER_WORDS, f"{word[0]} 12") if word and before.endswith(" ") else ()

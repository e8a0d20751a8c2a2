"""Reading the outcomes of a throw, such as "if you roll 1 or 2" and "if it is less than your Skill"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from turnto.importers.printed.language import Language
from turnto.importers.printed.links import Link

Kind = Literal["total", "double", "score", "other"]
CASES: dict[Kind, range] = {"total": range(-20, 100), "double": range(2), "score": range(-1, 2), "other": range(0)}
"""What a throw can come to: its total, 1 for a double, or -1, 0 and 1 for under, at and over a score."""
_SIGNS = {"less": {-1}, "equal": {0}, "more": {1}, "at_most": {-1, 0}, "at_least": {0, 1}}
_MARKS = (
    *("other", "at_most", "at_least", "less", "more", "equal", "odd", "even", "double", "between"),
    *("not_", "or_", "and_", "to", "article", "filler"),
)
_MOST_WORDS = 24


class Outcome(NamedTuple):
    kind: Kind
    cases: frozenset[int]
    start: int
    end: int
    scores: frozenset[str] = frozenset()
    """The scores that it names."""


class _Word(NamedTuple):
    mark: str
    value: str
    end: int


class OutcomeReader:
    def __init__(self, language: Language, scores: Mapping[str, str]) -> None:
        """`scores` has a pattern for the names of each score."""
        words = language.dice
        self._language, self._scores = language, scores
        spelled = "|".join(map(re.escape, language.numbers))
        marked = "|".join(rf"(?P<{mark}>{getattr(words, mark)})" for mark in _MARKS)
        named = rf"(?P<score>{'|'.join(scores.values())})|{marked}|(?P<number>\d{{1,2}}|{spelled or '(?!)'})"
        self._word = re.compile(rf" ?(?:(?:{named})(?:(?<!\w)|(?!\w))|(?P<comma>,))")
        self._lead = re.compile(rf"\b(?P<word>{words.lead})(?:(?<=')|\b)|(?<=[.:;,?!)\n•])|(?=\b{words.other}\b)")
        self._closed = re.compile(rf" ?(?:[^\w ]|$|{words.then}\b)")
        self._unit = re.compile(rf" (?:{words.unit}|{'|'.join(scores.values())})\b")

    def read(self, text: str, start: int, end: int, links: Sequence[Link]) -> Iterator[Outcome]:
        """The outcomes in that part of a folded text."""
        done = start
        places = [(lead.start(), lead.end(), bool(lead["word"])) for lead in self._lead.finditer(text, start, end)]
        places += [(link.end, link.end, False) for link in links if start < link.end < end]
        for first, place, is_led in sorted(places, key=lambda one: (one[0], not one[2])):
            if first < done or any(link.start < first < link.end for link in links):
                continue
            limit = min((link.start for link in links if link.start >= place), default=end)
            words = self._words(text, place, min(limit, end))
            if words and self._is_plain(text, words, first, limit, is_led=is_led) and (found := self._meant(words)):
                done = words[-1].end
                scores = (word.value for word in words if word.mark == "score")
                yield Outcome(found[0], frozenset(found[1]), first, done, frozenset(map(self.score_called, scores)))

    def score_called(self, name: str) -> str:
        return next(score for score, pattern in self._scores.items() if re.fullmatch(pattern, name))

    def _words(self, text: str, place: int, limit: int) -> list[_Word]:
        """The run of words that may make up an outcome, without those at its end that say nothing."""
        words: list[_Word] = []
        while len(words) < _MOST_WORDS and (match := self._word.match(text, place, limit)):
            mark, place = str(match.lastgroup), match.end()
            said = {word.mark for word in words}
            last = words[-1].mark if words else ""
            if "number" in said and (mark in ("filler", "score", "other") or mark == last == "number"):
                break
            if last == "comma" and said & {*_SIGNS, "odd", "even", "double", "other", "not_"} and mark != "or_":
                break
            words.append(_Word(mark, match[mark], place))
        # In "on a 1 or 2, 3 rats bite", the last number belongs to the story.
        is_counting = [word.mark for word in words[-3:]] == ["number", "comma", "number"]
        if is_counting and words[-1].end < limit - 1 and not self._closed.match(text, words[-1].end):
            words.pop()
        while words and words[-1].mark in ("comma", "or_", "and_", "to", "article", "filler", "between"):
            words.pop()
        return words

    def _is_plain(self, text: str, words: Sequence[_Word], start: int, limit: int, *, is_led: bool) -> bool:
        """Whether the words are an outcome, and not the start of "one of the guards" or "over the hill"."""
        marks, last = [word.mark for word in words], words[-1]
        if last.mark == "number" and self._unit.match(text, last.end):
            return False
        if "score" in marks and "number" in marks:
            return False
        if last.end >= limit - 1 or self._closed.match(text, last.end) or "other" in marks:
            return is_led or text[start - 1] != "," or last.mark != "not_"
        if "number" not in marks:
            return last.mark == "score" or (is_led and (marks[0] == "filler" or last.mark in ("not_", "double")))
        is_figure = any(word.value.isdigit() for word in words)
        return (is_led and marks[0] == "filler") or (is_figure and (len(words) > 1 or text[start - 1] == "\n"))

    def _meant(self, words: Sequence[_Word]) -> tuple[Kind, set[int]] | None:
        marks = [word.mark for word in words]
        signs = {sign for mark in marks for sign in _SIGNS.get(mark, ())}
        kind: Kind
        if "double" in marks and "number" in marks:
            # Only a double 1 and a double 6 are known by their totals.
            faces = self._totals(words)
            return ("total", {2 * face for face in faces}) if faces <= {1, 6} and "not_" not in marks else None
        if "other" in marks:
            return "other", set()
        if "double" in marks:
            kind, cases = "double", {1}
        elif "odd" in marks or "even" in marks:
            kind, cases = "total", {total for total in CASES["total"] if ("odd" if total % 2 else "even") in marks}
        elif "number" in marks:
            kind, cases = "total", self._totals(words)
        elif signs:
            first_sign = next(place for place, mark in enumerate(marks) if mark in _SIGNS)
            # "If your Skill is higher than the total" is the other way round.
            kind, cases = "score", {-sign for sign in signs} if "score" in marks[:first_sign] else signs
        else:
            return ("other", set()) if marks[-1] == "not_" else None
        return kind, set(CASES[kind]) - cases if "not_" in marks else cases

    def _totals(self, words: Sequence[_Word]) -> set[int]:
        """The totals of "1, 3 or 6", "2 to 5", "7 or less" or "more than 4 but less than 9"."""
        places = [place for place, word in enumerate(words) if word.mark == "number"]
        totals, previous = set[int](), 0
        is_between = any(word.mark == "between" for word in words)
        for before, place in pairwise([-1, *places]):
            marks = {word.mark for word in words[before + 1 : place]}
            number = int(self._language.numbers.get(words[place].value, words[place].value))
            signs = {sign for mark in marks for sign in _SIGNS.get(mark, ())} or {0}
            if place == places[-1]:
                signs |= {sign for word in words[place:] for sign in _SIGNS.get(word.mark, ())}
            own = {total for sign in signs for total in _beside(number, sign)}
            if before >= 0 and not marks & _SIGNS.keys() and ("to" in marks or is_between):
                own |= set(range(previous, number))
            totals = totals & own if before >= 0 and "and_" in marks and marks & _SIGNS.keys() else totals | own
            previous = number
        return totals


def _beside(number: int, sign: int) -> range:
    """The totals under, at or over a number."""
    every = CASES["total"]
    return (range(every.start, number), range(number, number + 1), range(number + 1, every.stop))[sign + 1]

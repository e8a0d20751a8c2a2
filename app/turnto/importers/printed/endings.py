"""Telling a death, a failure or the victory from a section whose way on is hidden."""

import re

from turnto.book.script import Ending
from turnto.importers.printed.language import Language
from turnto.importers.printed.phrases import folded

_CLOSING, _LAST_WORDS = 400, 300


class EndingFinder:
    def __init__(self, language: Language) -> None:
        words = language.endings
        self._plain, self._death, self._failure, self._victory, self._success, self._goes_on, self._condition = (
            re.compile(rf"\b{phrases}\b")
            for phrases in (
                *(words.plain, words.death, words.failure, words.victory),
                *(words.success, words.goes_on, words.condition),
            )
        )
        self._cut_short = re.compile(rf"\b{words.cut_short}\b")

    def find(self, text: str, *, is_last: bool) -> Ending | None:
        """How a section with no link ends, if its words are plain. `is_last` is for the book's highest number."""
        plain = folded(text)
        closing, last_words = plain[-_CLOSING:], plain[-_LAST_WORDS:]
        if self._goes_on.search(plain) or self._condition.search(closing):
            return None
        is_fatal, has_failed = self._death.search(last_words), self._failure.search(last_words)
        if self._victory.search(closing) and not is_fatal and not has_failed:
            return "victory"
        if is_last and self._success.search(plain):
            # A victory, too, may say that the adventure is over.
            return None if is_fatal or has_failed else "victory"
        if is_fatal or has_failed:
            return "death" if is_fatal else "failure"
        is_over = (self._cut_short if is_last else self._plain).search(closing)
        return "death" if is_over and not self._success.search(last_words) else None

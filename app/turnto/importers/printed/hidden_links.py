"""Noticing where a section leaves the reader to work out the next number: by a sum, a riddle, a map or memory."""

import re

from turnto.importers.printed.language import Language
from turnto.importers.printed.phrases import folded

HOW_TO_GO_ON = "You may have to work out a section's number here. To go there, type it (`goto N` in the line modes)."
_BEFORE, _AFTER = 90, 70


class HiddenLinkFinder:
    def __init__(self, language: Language) -> None:
        self._signs = language.hidden_links.signs
        self._phrases = re.compile(rf"\b{language.hidden_links.phrases}")

    def is_in(self, text: str) -> bool:
        # The phrases are slow to try at every word, so they are tried only near a sign.
        lower = text.lower()
        for sign in self._signs:
            place = lower.find(sign)
            while place >= 0:
                if self._phrases.search(folded(lower[max(0, place - _BEFORE) : place + _AFTER])):
                    return True
                place = lower.find(sign, place + 1)
        return False

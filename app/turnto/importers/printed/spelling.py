"""Mending words that the typesetter or the scanner broke, with the book's own words as the dictionary."""

import re
from collections import Counter
from itertools import pairwise
from string import ascii_uppercase

_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*+")
_LETTERS = re.compile(r"[^\W\d_]*+")
_LOOSE_CAPITAL = re.compile(r"([\"'‘“]?)(?:([A-Z]) )?([a-z]{1,20}|[A-Z]{2,20})\b")
_AFTER_NO_NOUN = re.compile(r" (?:the|a|an|you|your|from)\b")
_ENDINGS = {
    "fully",
    "ing",
    "ed",
    "er",
    "ers",
    "ly",
    "ness",
    "less",
    "ment",
    "able",
    "ward",
    "wards",
    "side",
    "selves",
    "self",
}
_BEGINNINGS = {"with", "over", "under", "some", "every", "there", "after"}
_COMMON_OPENERS = ("You", "The", "Your", "There", "With", "As", "It", "After", "At", "If", "In", "On", "This", "When")


class Spelling:
    def __init__(self, lines: list[str]) -> None:
        text = "\n".join(lines)
        whole = re.sub(r"-\n[^\W\d_]*+", "-0", text)
        self._as_printed: Counter[str] = Counter()
        for run, count in Counter(whole.split()).items():
            for word in _WORD.findall(run):
                self._as_printed[word] += count
        self._counts: Counter[str] = Counter()
        for word, count in self._as_printed.items():
            self._counts[word.lower()] += count
        self._line_starts = Counter(re.findall(r"\n(?:[AIO]\s)?([a-z]+)", whole))
        self._has_loose_capitals = bool(re.search(r"\n[B-HJ-NP-Z]\s[a-z]", f"\n{text}"))
        broken = [
            (_last_word(line[:-1]).lower(), _first_word(following).lower())
            for line, following in pairwise(lines)
            if line.endswith("-")
        ]
        self._counts.subtract(head for head, _ in broken)
        whole_elsewhere = sum(1 for head, tail in broken if self._counts[head + tail] > 0)
        # Some typesetters break a line only at a hyphen that is there already.
        self._hyphenates = len(lines) < 200 or whole_elsewhere > len(broken) / 5

    def keeps_hyphen(self, before: str, after: str) -> bool:
        """Whether the hyphen that ends a line belongs to the word. `before` is that line without it."""
        head, tail = _last_word(before), _first_word(after)
        if not head or not tail or (tail[0].isupper() and not head.isupper()):
            return True
        head, tail = head.lower(), tail.lower()
        joined, hyphenated = self._counts[head + tail], self._counts[f"{head}-{tail}"]
        if joined > 0 or hyphenated > 0:
            return hyphenated > joined
        if tail in _ENDINGS or tail == f"{head[-1]}ing":
            return False
        both_words = all(len(half) >= 4 and self._counts[half] > 0 for half in (head, tail))
        return not self._hyphenates or (both_words and head not in _BEGINNINGS)

    def with_capital(self, opening: str) -> str:
        """A section's first words, with a drop capital that came loose or vanished put back."""
        match = _LOOSE_CAPITAL.match(opening)
        if not match:
            return opening
        quote, capital, rest = match.groups("")
        if capital:
            apart = capital in "AIO" and not self._belongs_to(capital, rest, opening[match.end() :])
            return opening if apart else quote + capital + opening[match.start(3) :]
        if rest.isupper():
            return opening
        best = max([rest.title(), *(letter + rest for letter in ascii_uppercase)], key=self._rank_as_opener)
        return opening if best == rest.title() else quote + best + opening[match.end() :]

    def with_loose_capital_joined(self, paragraph: str) -> str:
        """Joins a loose capital to the paragraph's first word, but only where that makes one of the book's words."""
        match = _LOOSE_CAPITAL.match(paragraph)
        makes_word = match and match[2] and self._counts[(match[2] + match[3]).lower()] > 0
        return self.with_capital(paragraph) if makes_word else paragraph

    def _belongs_to(self, capital: str, rest: str, following: str) -> bool:
        """Whether a lone capital is part of the next word: in "A long the wall" it is, in "A long corridor" not."""
        whole, rest = (capital + rest).lower(), rest.lower()
        if self._counts[whole] <= 0 and whole.title() not in _COMMON_OPENERS:
            return False
        no_word = self._counts[rest] <= self._line_starts[rest]
        return len(rest) == 1 or (self._has_loose_capitals and (no_word or bool(_AFTER_NO_NOUN.match(following))))

    def _rank_as_opener(self, word: str) -> tuple[int, bool, bool]:
        """How likely the word is to open a section: the greater, the likelier."""
        return self._as_printed[word], word in _COMMON_OPENERS, self._counts[word.lower()] > 0


def _first_word(text: str) -> str:
    match = _LETTERS.match(text[:40])
    return match[0] if match else ""


def _last_word(text: str) -> str:
    return _first_word(text[-40:][::-1])[::-1]

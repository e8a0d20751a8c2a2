"""Mending words that the typesetter or the scanner broke, with the book's own words as the dictionary."""

import re
from collections import Counter
from string import ascii_uppercase

_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*+")
_LETTERS = re.compile(r"[^\W\d_]*+")
_LOOSE_CAPITAL = re.compile(r"([\"'‘“]?)(?:([A-Z]) )?([a-z]{1,20}|[A-Z]{2,20})\b")
_ENDINGS = {"ing", "ed", "er", "ers", "ly", "ness", "less", "ment", "able", "ward", "wards", "side", "selves", "self"}
_BEGINNINGS = {"a", "be", "in", "for", "to", "with", "up", "out", "over", "under", "any", "some", "no", "can", "an"}
_COMMON_OPENERS = ("You", "The", "Your", "There", "With", "As", "It", "After", "This", "When")


class Spelling:
    def __init__(self, lines: list[str]) -> None:
        text = "\n".join(lines)
        whole = re.sub(r"-\n[^\W\d_]*+", "-0", text)
        self._as_printed = Counter(_WORD.findall(whole))
        self._counts: Counter[str] = Counter()
        for word, count in self._as_printed.items():
            self._counts[word.lower()] += count
        halves = Counter(_last_word(line[:-1]).lower() for line in lines if line.endswith("-"))
        self._counts.subtract(halves)
        self._hyphenates = halves.total() > len(lines) / 100 or halves.total() < 3

    def keeps_hyphen(self, before: str, after: str) -> bool:
        """Whether the hyphen that ends a line belongs to the word. `before` is that line without it."""
        head, tail = _last_word(before), _first_word(after)
        if not head or not tail or (tail[0].isupper() and not head.isupper()):
            return True
        head, tail = head.lower(), tail.lower()
        joined, hyphenated = self._counts[head + tail], self._counts[f"{head}-{tail}"]
        if joined > 0 or hyphenated > 0:
            return hyphenated > joined
        both_words = (
            self._counts[head] > 0 and self._counts[tail] > 0 and head not in _BEGINNINGS and tail not in _ENDINGS
        )
        return both_words and (not self._hyphenates or min(len(head), len(tail)) >= 4)

    def with_capital(self, opening: str) -> str:
        """A section's first words, with a drop capital that came loose or vanished put back."""
        match = _LOOSE_CAPITAL.match(opening)
        if not match:
            return opening
        quote, capital, rest = match.groups("")
        if capital:
            is_word = capital in "AIO" and self._counts[(capital + rest).lower()] < max(
                1, self._counts[rest.lower()] - 1
            )
            return opening if is_word else quote + capital + opening[match.start(3) :]
        if rest.isupper():
            return opening
        words = [rest.title(), *(letter + rest for letter in ascii_uppercase)]
        best = max(
            words,
            key=lambda word: (
                self._as_printed[word]
                + 0.5 * (word in _COMMON_OPENERS)
                + 0.01 * (word != words[0] and self._counts[word.lower()] > 0)
            ),
        )
        return quote + best + opening[match.end() :] if best != words[0] else opening


def _first_word(text: str) -> str:
    match = _LETTERS.match(text[:40])
    return match[0] if match else ""


def _last_word(text: str) -> str:
    return _first_word(text[-40:][::-1])[::-1]

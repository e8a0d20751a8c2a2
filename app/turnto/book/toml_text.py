"""Where things stand in the text of a TOML file. tomllib keeps no positions."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

Place = tuple[str | int, ...]
"""The keys and list indexes that lead to a value."""
# Closing quotes are optional, so that no stretch of text is scanned twice.
STRING_OR_COMMENT = (
    r'''"""(?:[^\\"]++|\\.|"(?!""))*+"{0,5}|"(?:[^\\"\n]++|\\.)*+"?|'''
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+"""
)


class Token(NamedTuple):
    text: str
    start: int
    line: int


class Entry(NamedTuple):
    """A table, a key or an entry of a list."""

    place: Place
    line: int
    value: str = ""
    """Its value without quotes, if that is no table or list."""


def tokens(text: str) -> Iterator[Token]:
    """The strings, words, marks and line ends, without the comments."""
    line = 1
    for found in re.finditer(rf"{STRING_OR_COMMENT}|[\w:+-]+|[^ \t]", text, re.DOTALL):
        if not found[0].startswith("#"):
            yield Token(found[0], found.start(), line)
        line += found[0].count("\n")


def entries(text: str) -> list[Entry]:
    """Everything in a valid TOML text, in written order."""
    return list(_Reader(text).document())


class _Reader:
    def __init__(self, text: str) -> None:
        self._ahead = list(tokens(text + "\n"))[::-1]
        self._last_index: dict[Place, int] = {}
        """For each list of `[[tables]]`."""

    def _skip(self, *marks: str) -> int:
        """Passes any run of these marks, and returns its length."""
        count = len(self._ahead)
        while self._ahead and self._ahead[-1].text in marks:
            self._ahead.pop()
        return count - len(self._ahead)

    def document(self) -> Iterator[Entry]:
        table: Place = ()
        self._skip("\n")
        while self._ahead:
            line = self._ahead[-1].line
            if brackets := self._skip("["):
                table = self._heading(is_listed=brackets == 2)
                yield Entry(table, line)
            else:
                yield from self._value((*table, *self._key()))
            self._skip("]", "\n")

    def _heading(self, *, is_listed: bool) -> Place:
        *parents, last = self._key()
        place: Place = ()
        for key in parents:
            place = (*place, key)
            if place in self._last_index:
                place = (*place, self._last_index[place])
        place = (*place, last)
        if not is_listed:
            return place
        self._last_index[place] = self._last_index.get(place, -1) + 1
        return (*place, self._last_index[place])

    def _key(self) -> list[str]:
        parts = [_unquoted(self._ahead.pop().text)]
        while self._skip("."):
            parts.append(_unquoted(self._ahead.pop().text))
        self._skip("=")
        return parts

    def _value(self, place: Place) -> Iterator[Entry]:
        first = self._ahead.pop()
        if first.text not in ("[", "{"):
            yield Entry(place, first.line, _unquoted(first.text))
            while self._ahead[-1].text not in (",", "]", "}", "\n"):
                self._ahead.pop()
            return
        yield Entry(place, first.line)
        index = 0
        self._skip("\n")
        while self._ahead[-1].text not in ("]", "}"):
            yield from self._value((*place, index) if first.text == "[" else (*place, *self._key()))
            index += 1
            self._skip(",", "\n")
        self._ahead.pop()


def _unquoted(word: str) -> str:
    if word[0] not in "\"'":
        return word
    is_escaped = "\\" in word and "\n" not in word
    return str(tomllib.loads(f"word = {word}")["word"]) if is_escaped else word.strip(word[0])

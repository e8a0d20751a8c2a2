"""A TOML file under check: reading on past its slips, and finding the line of a fault."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

from turnto.authoring.check.fault import Fault
from turnto.book.reading import TomlSlip, decode, parse_toml, read_bytes
from turnto.book.toml_slips import HEADING, KEY
from turnto.book.toml_text import Entry, Place, entries, tokens
from turnto.words import clean

_MOST_SLIPS = 30
_MOST_REREAD = 8_000_000
"""Characters. The file is parsed again after each slip."""


class Source:
    def __init__(self, path: Path) -> None:
        self._lines = clean(decode(read_bytes(path))).split("\n")
        self.slips: list[Fault] = []
        self.unread: dict[int | None, str] = defaultdict(str)
        """The text that was passed over for its slips, by section."""
        self.data = self._parse(path)
        """None if the slips were too many."""

    def _parse(self, path: Path) -> dict[str, Any] | None:
        for _ in range(min(_MOST_SLIPS, 1 + _MOST_REREAD // (1 + sum(map(len, self._lines))))):
            try:
                return parse_toml("\n".join(self._lines), path)
            except TomlSlip as error:
                index, section = error.line - 1, self._section_at(error.line - 1)
                self.slips.append(Fault(section, f"This is not valid TOML. {error.advice}", line=error.line))
                for lost in self._spoilt_by(index):
                    self.unread[section] += self._lines[lost] + "\n"
                    self._lines[lost] = "#"
        return None

    def _section_at(self, index: int) -> int | None:
        heading = next((line for line in self._lines[index::-1] if re.match(HEADING, line)), "")
        found = re.search(r"sections?\W+(\d{1,6})\b", heading)
        return int(found[1]) if found else None

    def _spoilt_by(self, index: int) -> range:
        """The lines that cannot be read for a slip in this one: a long text, a list's entry, a key or a table."""
        lines = self._lines
        for token in takewhile(lambda token: token.line <= index, tokens("\n".join(lines))):
            if token.text != "\n" and index < (end := token.line + token.text.count("\n")):
                return range(token.line - 1, end)
        if re.fullmatch(r"\s*\{.*\},?\s*", lines[index]):
            return range(index, index + 1)
        # An indented key is more likely the rest of a broken inline table.
        boundary = HEADING if re.match(r"\[", lines[index]) else rf"{HEADING}|(?!\s){KEY}"
        first = next((at for at in range(index, -1, -1) if re.match(boundary, lines[at])), index)
        if first < index and re.match(HEADING, lines[first]):
            first = index
        rest = takewhile(lambda line: not re.match(boundary, line), lines[index + 1 :])
        return range(first, index + 1 + len(list(rest)))

    @cached_property
    def _by_section(self) -> dict[int | None, list[Entry]]:
        """The entries of each section, with their places within it."""
        grouped = defaultdict(list)
        for entry in entries("\n".join(self._lines)) if self.data is not None else ():
            section, place = within_section(entry.place)
            grouped[section].append(entry._replace(place=place))
        return grouped

    def located(self, fault: Fault) -> Fault:
        """The fault with its line: that of the thing at fault, or else of the nearest thing around it."""
        if fault.line or fault.file:
            return fault
        among = self._by_section.get(fault.section, [])
        # In a rule file, and after a misfit is left out, the entries of a list have other places.
        trails = [fault.at, tuple(part for part in fault.at if isinstance(part, str))]
        trails += [fault.at[:length] for length in reversed(range(len(fault.at)))]
        for trail in trails:
            fitting = [entry for entry in among if entry.place[: len(trail)] == trail]
            fitting = fitting or [entry for entry in among if _lies_along(trail, entry)]
            if fitting:
                return fault._replace(line=fitting[0].line + _lines_into(fitting[0], trail))
        return fault


def within_section(place: Place) -> tuple[int | None, Place]:
    """The section that a place in a file belongs to, and the rest of the place."""
    if place[:1] == ("sections",) and place[1:] and re.fullmatch(r"\d{1,9}", str(place[1])):
        return int(place[1]), place[2:]
    return None, place


def _lies_along(trail: Place, entry: Entry) -> bool:
    if trail[:1] == ("text",) and len(trail) == 2:
        return entry.place[-1:] == ("text",) and _words_in(entry, trail) is not None
    parts = iter((*entry.place, entry.value))
    return all(part in parts for part in trail)


def _words_in(entry: Entry, trail: Place) -> re.Match[str] | None:
    """Where the words that end the trail stand in a text, whatever marks and line breaks are among them."""
    return re.search(r"[\W_]+".join(re.findall(r"[^\W_]+", str(trail[-1]))), entry.value)


def _lines_into(entry: Entry, trail: Place) -> int:
    found = _words_in(entry, trail) if trail[:1] == ("text",) and len(trail) == 2 else None
    return entry.value.count("\n", 0, found.start()) if found else 0

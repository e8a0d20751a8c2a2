"""The rows under a section's text: how each looks, and the list with its cursor."""

import re
from collections.abc import Sequence

from turnto.rules import Action, Verb
from turnto.rules.combat.odds import FightOdds
from turnto.ui.keys import COMPASS
from turnto.ui.typeset import Line, Span, clip, spread, width_of, wrap
from turnto.view.models import Page, Row
from turnto.view.wording import hint_words, percent, stakes_words, survival_words

_KEYS: dict[Page | None, str] = {"enemy": "b", "add": "a", "change": "d", "ignore": "B", "turn": "0-9"}
_SHORTEST_NOTE = 16
_MARGIN = 2
"""The cells on the left that the cursor's pointer takes."""


class RowList:
    """A list of rows that scrolls to keep its cursor in sight."""

    def __init__(self, rows: Sequence[Row], cursor: int | None, top: int = 0) -> None:
        self.rows, self.cursor, self.top = rows, cursor, top
        self.hidden_below = 0
        self._digits = max((len(str(row.section)) for row in rows if row.section is not None), default=0)
        self._has_ways = any(row.direction for row in rows)
        self._row_at_line: list[int] = []
        self._cache: dict[tuple[int, int], list[Line]] = {}

    @property
    def marked(self) -> Row | None:
        return None if self.cursor is None else self.rows[self.cursor]

    def move(self, by: int) -> None:
        """Moves the cursor. One step goes round the ends, and a longer one stops at them."""
        if not self.rows:
            return
        if self.cursor is None:
            self.cursor = next((place for place, row in enumerate(self.rows) if not row.reason), 0)
        elif abs(by) == 1:
            self.cursor = (self.cursor + by) % len(self.rows)
        else:
            self.cursor = max(0, min(self.cursor + by, len(self.rows) - 1))

    def mark_section(self, digits: str) -> None:
        """Marks the choice whose section's number starts with those digits: the exact one, and an open one, first."""
        fitting = [
            (str(row.section) != digits, bool(row.reason), place)
            for place, row in enumerate(self.rows)
            if str(row.section).startswith(digits)
        ]
        self.cursor = min(fitting)[2] if fitting else None

    def mark_line(self, y: int) -> bool:
        """Marks the row that is drawn on that line. Returns whether there is one."""
        if 0 <= y < len(self._row_at_line):
            self.cursor = self._row_at_line[y]
            return True
        return False

    def height(self, width: int) -> int:
        return sum(len(self._lines_of(place, width)) for place in range(len(self.rows)))

    def draw(self, width: int, height: int) -> list[Line]:
        self._scroll(width, height)
        lines: list[Line] = []
        self._row_at_line, place = [], self.top
        while place < len(self.rows) and len(lines) < height:
            own = self._lines_of(place, width)
            lines += _highlighted(own, width) if place == self.cursor else _indented(own)
            self._row_at_line += [place] * len(own)
            place += 1
        self.hidden_below = len(self.rows) - place
        if len(lines) > height:
            self.hidden_below += 1
        elif self.top and len(lines) < height:
            # The spare lines show the start of the row above.
            start = _indented(self._lines_of(self.top - 1, width)[: height - len(lines)])
            start[-1] = clip([*start[-1], ("…", "dim")], width)
            lines, self._row_at_line = start + lines, [self.top - 1] * len(start) + self._row_at_line
        return lines[:height]

    def _lines_of(self, place: int, width: int) -> list[Line]:
        if (place, width) not in self._cache:
            row = self.rows[place]
            self._cache[place, width] = _row_lines(
                row, _lead(row, self._digits, with_keys=self._has_ways), width - _MARGIN
            )
        return self._cache[place, width]

    def _scroll(self, width: int, height: int) -> None:
        def first_that_fits(last: int) -> int:
            first, used = last, len(self._lines_of(last, width))
            while first and (used := used + len(self._lines_of(first - 1, width))) <= height:
                first -= 1
            return first

        self.top = min(self.top, first_that_fits(len(self.rows) - 1)) if self.rows else 0
        if self.cursor is not None:
            self.top = max(min(self.top, self.cursor), first_that_fits(self.cursor))


def _indented(lines: list[Line]) -> list[Line]:
    return [[("  ", ""), *line] for line in lines]


def _highlighted(lines: list[Line], width: int) -> list[Line]:
    padded = [
        [("  " if number else "▶ ", "accent"), *line, (" " * (width - _MARGIN - width_of(line)), "")]
        for number, line in enumerate(lines)
    ]
    return [[(text, f"{roles} cursor") for text, roles in line] for line in padded]


def _row_lines(row: Row, lead: Span, width: int) -> list[Line]:
    """The row's label, with its note at the right edge or, if it matters enough, on a line of its own."""
    note = _note(row)
    lines = wrap(_label(row), width, lead)
    is_minor = row.section is not None and not row.chance and (row.waiting or not (row.reason or row.hint))
    if note and width_of(lines[-1]) + width_of(note) + 2 <= width:
        lines[-1] = spread(lines[-1], note, width)
    elif row.effects and (room := width - width_of(lines[-1]) - 2) >= _SHORTEST_NOTE:
        lines[-1] = spread(lines[-1], clip(note, room), width)
    elif note and not (is_minor or row.effects):
        lines += [spread([], line, width) for line in wrap(note, width - width_of([lead]))]
    return lines


def _lead(row: Row, digits: int, *, with_keys: bool) -> Span:
    """A choice's number, with a tick if it has been tried, and the key of its direction."""
    if row.section is None:
        return "", ""
    number = "·" if row.number_in_words else row.section
    key = f"{COMPASS[row.direction].shown if row.direction else '':>2} " if with_keys else ""
    return f"{number:>{digits}}{'✓' if row.tried else ' '} {key}", _number_roles(row)


def _number_roles(row: Row) -> str:
    return "dim" if row.reason else "accent bold"


def _label(row: Row) -> Line:
    """The row's words. A section's number among them looks as it would in front."""
    roles = _label_roles(row)
    if not row.number_in_words:
        return [(row.label, roles)]
    parts = re.split(rf"\b({row.section})\b", row.label)
    return [(part, _number_roles(row) if part == str(row.section) else roles) for part in parts]


def _label_roles(row: Row) -> str:
    if row.reason and not row.can_swap:
        return "dim"
    if row.place == "prompt":
        return "accent bold"
    return "info" if row.place in ("loot", "option", "item") else ""


def _note(row: Row) -> Line:
    if row.chance:
        return [(percent(row.chance), "info")]
    if row.reason and row.can_swap:
        return [(f"{row.reason.removesuffix('.')}: swap", "dim italic")]
    if row.reason:
        return [(row.reason.removesuffix("."), "dim italic")]
    if row.hint:
        return [(hint_words(row), "good" if row.hinted_items else "dim italic")]
    if row.effects:
        return [(row.effects, "dim")]
    if row.tried:
        return [("tried", "dim italic")]
    if row.fight_odds:
        return _fight_note(row.fight_odds)
    if row.roll_odds:
        return [(stakes_words(row.roll_odds), "info")]
    key = "c" if row.is_first_option else _KEYS.get(row.opens)
    if row.action == Action(Verb.EAT):
        key = "e"
    return [(key, "accent bold")] if key else []


def _fight_note(odds: FightOdds) -> Line:
    roles = "good" if odds.survive > 0.85 else "accent" if odds.survive > 0.5 else "bad"
    return [(survival_words(odds), roles), (f" · loss ~{odds.expected_loss:.0f}", "dim")]

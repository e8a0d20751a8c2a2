"""A list of rows with a cursor, and the widget that shows one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from textual import events

from turnto.ui.canvas import Canvas
from turnto.ui.typeset import Line, Span, clip, spread, width_of, wrap


@dataclass
class Row:
    """With no `run`, it is a heading, which the cursor passes over."""

    label: str | Line
    run: Callable[[], object] | None = None
    key: str = ""
    """Names the row, so that the cursor can stay on it when the list changes."""
    lead: Span = ("", "")
    note: Line = field(default_factory=list)
    shut: bool = False
    note_matters: bool = True
    """Whether the note is worth a line of its own."""

    def lines(self, width: int, *, wraps: bool) -> list[Line]:
        roles = "dim" if self.shut else "" if self.run else "accent bold"
        label = [(self.label, roles)] if isinstance(self.label, str) else self.label
        lead = (self.lead[0], "dim") if self.shut else self.lead
        if not wraps:
            return [spread([lead, *label], self.note, width)]
        lines = wrap(label, width, lead)
        if self.note and width_of(lines[-1]) + width_of(self.note) + 2 <= width:
            lines[-1] = spread(lines[-1], self.note, width)
        elif self.note and self.note_matters:
            lines += [spread([], line, width) for line in wrap(self.note, width - width_of([lead]))]
        return lines


class Rows:
    def __init__(self, *, wraps: bool = True) -> None:
        self.rows: list[Row] = []
        self.cursor: int | None = None
        self.wraps = wraps
        self.top = 0
        self.hidden_below = 0
        self._owners: list[int] = []
        self._set: dict[tuple[int, int], list[Line]] = {}

    @property
    def current(self) -> Row | None:
        return None if self.cursor is None else self.rows[self.cursor]

    def fill(self, rows: list[Row], *wanted: str) -> None:
        """The cursor goes to the first of the `wanted` keys that is there, or else to the first open row."""
        self.rows, self._set = rows, {}
        keys = [row.key for row in rows]
        stops = [place for place, row in enumerate(rows) if row.run]
        preferred = [keys.index(key) for key in wanted if key and key in keys]
        self.cursor = next(iter([*preferred, *(place for place in stops if not rows[place].shut), *stops]), None)

    def offer(self, rows: list[Row], *wanted: str) -> None:
        """As `fill`, but with none of the `wanted` keys there, no row is marked and Enter does nothing."""
        self.fill(rows, *wanted)
        if self.current and self.current.key not in wanted:
            self.cursor = None

    def move(self, by: int) -> None:
        """One step goes round the ends. A longer one stops at them."""
        stops = [place for place, row in enumerate(self.rows) if row.run]
        if self.cursor not in stops:
            self.fill(self.rows)
        elif abs(by) == 1:
            self.cursor = stops[(stops.index(self.cursor) + by) % len(stops)]
        else:
            self.cursor = stops[max(0, min(stops.index(self.cursor) + by, len(stops) - 1))]

    def choose(self) -> None:
        if (row := self.current) and row.run:
            row.run()

    def point_at(self, y: int) -> bool:
        """Puts the cursor on the row that is drawn on that line, if one is."""
        if 0 <= y < len(self._owners) and self.rows[self._owners[y]].run:
            self.cursor = self._owners[y]
            return True
        return False

    def _lines_of(self, place: int, width: int) -> list[Line]:
        if (place, width) not in self._set:
            self._set[place, width] = self.rows[place].lines(width - 2, wraps=self.wraps)
        return self._set[place, width]

    def height(self, width: int) -> int:
        return sum(len(self._lines_of(place, width)) for place in range(len(self.rows)))

    def draw(self, width: int, height: int) -> list[Line]:
        """Only the rows in view are set, so a list of thousands costs no more than a short one."""
        self._scroll(width, height)
        lines: list[Line] = []
        self._owners, place = [], self.top
        while place < len(self.rows) and len(lines) < height:
            for number, line in enumerate(self._lines_of(place, width)):
                if place == self.cursor:
                    line = [("  " if number else "▶ ", "accent"), *line, (" " * (width - 2 - width_of(line)), "")]
                    lines.append([(text, f"{roles} cursor") for text, roles in line])
                else:
                    lines.append([("  " * bool(self.rows[place].run), ""), *line])
                self._owners.append(place)
            place += 1
        self.hidden_below = len(self.rows) - place + (len(lines) > height)
        if self.top and len(lines) < height:
            start = [[("  ", ""), *line] for line in self._lines_of(self.top - 1, width)[: height - len(lines)]]
            start[-1] = clip([*start[-1], ("…", "dim")], width)
            lines, self._owners = start + lines, [self.top - 1] * len(start) + self._owners
        return lines[:height]

    def _scroll(self, width: int, height: int) -> None:
        def first_that_fits(last: int) -> int:
            first, used = last, len(self._lines_of(last, width))
            while first and (used := used + len(self._lines_of(first - 1, width))) <= height:
                first -= 1
            return first

        self.top = min(self.top, first_that_fits(len(self.rows) - 1)) if self.rows else 0
        if self.cursor is not None:
            heading = self.cursor > 0 and not self.rows[self.cursor - 1].run
            self.top = max(min(self.top, self.cursor - heading), first_that_fits(self.cursor))

    @property
    def hint(self) -> str:
        return f"{'▲' * bool(self.top)}{'▼' * bool(self.hidden_below)} more" if self.top or self.hidden_below else ""


class Menu(Canvas):
    def __init__(self, title: str = "", *, wraps: bool = True, id: str | None = None) -> None:
        super().__init__(id=id, classes="pane")
        self.title, self.rows = title, Rows(wraps=wraps)
        self.moved: Callable[[], None] = lambda: None

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self.rows.draw(width, height)
        self.caption(self.title, self.rows.hint)
        return lines

    def fill(self, rows: list[Row], *wanted: str) -> None:
        """By default the cursor stays on its row or, if that has gone, goes to a neighbour."""
        place = self.rows.cursor or 0
        near = [row.key for row in (*self.rows.rows[place:], *reversed(self.rows.rows[:place]))]
        self.rows.fill(rows, *(wanted or near[:20]))
        self.move(0)

    def move(self, by: int) -> None:
        if by:
            self.rows.move(by)
        self.redraw()
        self.moved()

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) and self.rows.point_at(offset.y):
            self.move(0)
            self.rows.choose()

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.move(2)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.move(-2)

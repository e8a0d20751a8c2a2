"""The section's text, with its choices always in sight below it."""

from collections.abc import Callable

from textual import events

from turnto.ui.canvas import Canvas, Window
from turnto.ui.menu import Rows
from turnto.ui.typeset import Line, spread
from turnto.words import counted


class StoryPane(Canvas):
    def __init__(self, *, id: str) -> None:
        super().__init__(id=id, classes="pane")
        self.rows, self.window = Rows(), Window()
        self.title = self.subtitle = ""
        self.text_width = 78
        self._source: Callable[[int], list[Line]] = lambda width: []
        self._set: tuple[int, list[Line]] | None = None
        self._rows_start = 0
        self._choosing = False

    def show(self, source: Callable[[int], list[Line]], *, from_the_top: bool) -> None:
        self._source, self._set = source, None
        if from_the_top:
            self.window.top = self.rows.top = 0
            self._choosing = False

    def draw(self, width: int, height: int) -> list[Line]:
        measure = min(width, self.text_width)
        if self._set is None or self._set[0] != measure:
            self._set = measure, self._source(measure)
        text = self._set[1]
        padding: list[Line] = [[]] * (height > 24)
        height -= len(padding)
        wanted = self.rows.height(measure)
        # Reading comes first: a long list gets under half of a full pane, until the player moves about in it.
        rows_height = min(wanted, max(height - 1 - len(text), height - 4 if self._choosing else height * 9 // 20, 1))
        lines = self.window.over(text, max(1, height - 1 - rows_height))
        rows = self.rows.draw(measure, rows_height) if rows_height else []
        lines = [*padding, *lines, self._divider(measure), *rows]
        self._rows_start = len(lines) - len(rows)
        hidden = [(self.rows.top, "▲"), (self.rows.hidden_below, "▼")] if rows else []
        more = [f"{arrow} {count} more" for count, arrow in hidden if count]
        unmarked = "↓ to choose" * (self.rows.cursor is None and bool(rows))
        self.caption(self.title, "  ".join(filter(None, [*more, self.subtitle or unmarked])))
        margin = (" " * ((width - measure) // 2), "")
        return [[margin, *line] for line in lines]

    def _divider(self, width: int) -> Line:
        window = self.window
        if not window.top and not window.below:
            return []
        hint = (f" ▼ {counted(window.below, 'more line')}: PgDn", "accent") if window.below else (" ▲ PgUp", "dim")
        return spread([("┄" * max(0, width - len(hint[0]) - 1), "rule")], [hint], width)

    def move(self, by: int) -> None:
        self._choosing = True
        self.rows.move(by)
        self.redraw()

    def page(self, direction: int) -> None:
        self._choosing = False
        self.window.page(direction)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.y == self._rows_start - 1:
            self.page(1 if self.window.below else -1)
        elif offset and self.rows.point_at(offset.y - self._rows_start):
            self.redraw()
            self.rows.choose()

    def _wheel(self, y: int, by: int) -> None:
        if y > self._rows_start:
            self.rows.move(by)
        else:
            self.window.move(by)
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event.y, 2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event.y, -2)

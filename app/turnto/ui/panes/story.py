"""The section's text, with its choices below it. While there is unread text, they wait out of sight."""

from textual import events
from textual.reactive import var

from turnto.ui.messages import RowChosen
from turnto.ui.panes.rows import RowList
from turnto.ui.panes.selectable import SelectablePane
from turnto.ui.typeset import Line, paragraph, prose, spread
from turnto.view.models import Row, StoryView
from turnto.words import counted

_BANNERS = {
    "death": ("†  Your adventure ends here  †", "bad bold"),
    "failure": ("†  You have failed  †", "bad bold"),
    "victory": ("★  You have won  ★", "good bold"),
}
_THE_END = 10**6
_FEWEST_ROW_LINES = 3


class StoryPane(SelectablePane[StoryView]):
    waiting = var(False, init=False)
    """The rows are out of sight, below text that is still to be read."""

    def __init__(self, view: StoryView, *, id: str) -> None:
        super().__init__(view, id=id)
        self._rows = RowList(view.rows, view.cursor)
        self._text: tuple[int, list[Line]] | None = None
        """The text as last set, and for what width."""
        self._top = 0
        """The first line of the text that is in sight."""
        self._new_from = 0
        """The first line that the last turn of the page brought. Any in sight above it are dim."""
        self._unread = not view.read_before
        self._place = view.book, view.section
        self._read_places: set[tuple[str, int]] = set()
        """The sections whose end has been in sight. An undo can leave one without taking a choice."""
        self._text_height = 0
        self._lines_below = 0
        self._rows_start = 0
        self._choosing = False
        """The player is moving among the rows, so those may take the text's room."""
        self.typed = ""
        """The digits of a section's number, as far as they are typed."""

    @property
    def marked(self) -> Row | None:
        """The row under the cursor."""
        return self._rows.marked

    def watch_view(self) -> None:
        view = self.view
        self._rows = RowList(view.rows, view.cursor, 0 if view.arrived else self._rows.top)
        self._text, self.typed = None, ""
        self._note_if_read()
        if view.arrived:
            self._top, self._new_from, self._choosing = 0, 0, False
            self._place = view.book, view.section
            self._unread = not view.read_before and self._place not in self._read_places
        elif view.ending:
            self._top, self._unread = _THE_END, False
        self.redraw()

    def _note_if_read(self) -> None:
        """Once the rows have come into sight, they stay."""
        if self._unread and self._text_height and not self.waiting:
            self._unread = False
            self._read_places.add(self._place)

    def move(self, by: int) -> None:
        """Moves the cursor. If the rows are waiting, it only brings them into sight."""
        if not (self.waiting and self.marked):
            self._rows.move(by)
        self._choosing, self._unread = True, False
        self.redraw()

    def page(self, direction: int) -> None:
        self._note_if_read()
        self._choosing = False
        self._new_from = self._top + self._text_height if direction > 0 and self.waiting and self._lines_below else 0
        self._top += direction * max(1, self._text_height - 1)
        self.redraw()

    def show_typed(self, digits: str) -> None:
        """Shows the digits, and marks the choice that they lead to."""
        self.typed = digits
        if digits:
            self._rows.mark_section(digits)
            self._unread = False
        elif self._rows.cursor is None:
            self._rows.cursor = self.view.cursor
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        measure = min(width, self.view.text_width)
        if self._text is None or self._text[0] != measure:
            self._text = measure, _text_lines(self.view, measure)
        text = self._text[1]
        padding: list[Line] = [[]] if height > 24 else []
        height -= len(padding)
        self._top = max(0, min(self._top, len(text) - 1))
        rows_height = self._rows_height(measure, height, len(text) - self._top)
        self.waiting = bool(self.view.rows) and not rows_height
        in_sight = self._in_sight(text, max(1, height - 1 - rows_height))
        rows = self._rows.draw(measure, rows_height) if rows_height else []
        lines = [*padding, *in_sight, self._divider(measure), *rows]
        self._rows_start = len(lines) - len(rows)
        self.caption(f"{self.view.title} · {self.view.section}", self._subtitle())
        margin = (" " * ((width - measure) // 2), "")
        return [[margin, *line] for line in lines]

    def _rows_height(self, width: int, height: int, text_left: int) -> int:
        """How many lines the rows get. Reading comes first: they get none while they would cover unread text."""
        spare = height - 1 - text_left
        wanted = self._rows.height(width)
        if self._unread and text_left > 1:
            return min(wanted, spare) if spare >= min(wanted, _FEWEST_ROW_LINES) else 0
        share = height - 4 if self._choosing else height // 3
        return min(wanted, max(spare, share, 1))

    def _in_sight(self, text: list[Line], height: int) -> list[Line]:
        if not self.waiting:
            self._top = max(0, min(self._top, len(text) - height))
        self._text_height, self._lines_below = height, max(0, len(text) - self._top - height)
        lines = enumerate(text[self._top : self._top + height], self._top)
        return [_dimmed(line) if number < self._new_from else line for number, line in lines]

    def _divider(self, width: int) -> Line:
        """The line between the text and the rows. It says if there is more to read."""
        if self.waiting:
            below = counted(self._lines_below, "more line") if self._lines_below else "your choices"
            hint = f" ▼ {below}: Space", "accent bold"
        elif self._lines_below:
            hint = f" ▼ {counted(self._lines_below, 'more line')}: PgDn", "accent"
        elif self._top:
            hint = " ▲ PgUp", "dim"
        else:
            return []
        return spread([("┄" * max(0, width - len(hint[0]) - 1), "rule")], [hint], width)

    def _subtitle(self) -> str:
        if self.waiting:
            return "↓ skips to the choices"
        rows = self._rows
        parts = [f"{arrow} {count} more" for count, arrow in ((rows.top, "▲"), (rows.hidden_below, "▼")) if count]
        if self.typed:
            parts.append(f"turn to {self.typed}_")
        elif rows.rows and rows.cursor is None:
            parts.append("↓ to choose")
        return "  ".join(parts)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        # The end of a drag is reported as a click too.
        if not offset or offset.y < self._rows_start - 1 or self.text_selection:
            return
        # Textual would take a second click here as a wish to select everything.
        event.prevent_default()
        if self.waiting or offset.y == self._rows_start - 1:
            self.page(1 if self.waiting or self._lines_below else -1)
        elif self._rows.mark_line(offset.y - self._rows_start) and self.marked:
            self.redraw()
            self.post_message(RowChosen(self.marked))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event.y, 2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event.y, -2)

    def _wheel(self, y: int, by: int) -> None:
        if y > self._rows_start and not self.waiting:
            self._rows.move(by)
        else:
            self._note_if_read()
            self._top, self._new_from = self._top + by, 0
        self.redraw()


def _dimmed(line: Line) -> Line:
    return [(text, f"{roles} dim") for text, roles in line]


def _text_lines(view: StoryView, width: int) -> list[Line]:
    """The section's text, the player's notes, the referee's asides, and the banner of an ending."""
    lines = prose(view.text_above_rows, width)
    if view.notes:
        lines += [[], *(line for note in view.notes for line in paragraph(note, width, "accent", "Your note: "))]
    footnotes = f"{counted(view.footnotes, 'footnote')} (x), which may give something away." if view.footnotes else ""
    captions = (f"Picture (p): {caption}" for caption in view.captions)
    asides = [view.notice, *captions, footnotes, view.book_notice, view.tip]
    for aside in filter(None, asides):
        lines += [[], *paragraph(aside, width, "info", "› ")]
    if view.ending:
        banner, roles = _BANNERS[view.ending]
        lines += [[], [(banner.center(width), roles)]]
    return lines

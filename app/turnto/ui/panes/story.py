"""The section's text, with its choices always in sight below it."""

from textual import events

from turnto.ui.messages import RowChosen
from turnto.ui.panes.base import Pane
from turnto.ui.panes.rows import RowList
from turnto.ui.typeset import Line, paragraph, prose, spread
from turnto.view.models import Row, StoryView
from turnto.words import counted

_BANNERS = {
    "death": ("†  Your adventure ends here  †", "bad bold"),
    "failure": ("†  You have failed  †", "bad bold"),
    "victory": ("★  You have won  ★", "good bold"),
}
_THE_END = 10**6


class StoryPane(Pane[StoryView]):
    def __init__(self, view: StoryView, *, id: str) -> None:
        super().__init__(view, id=id)
        self._rows = RowList(view.rows, view.cursor)
        self._text: tuple[int, list[Line]] | None = None
        """The text as last set, and for what width."""
        self._top = 0
        """The first line of the text that is in sight."""
        self._text_height = 1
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
        if view.arrived:
            self._top, self._choosing = 0, False
        elif view.ending:
            self._top = _THE_END
        self.redraw()

    def move(self, by: int) -> None:
        self._choosing = True
        self._rows.move(by)
        self.redraw()

    def page(self, direction: int) -> None:
        self._choosing = False
        self._top += direction * max(1, self._text_height - 1)
        self.redraw()

    def unmark(self) -> None:
        self._rows.cursor = None
        self.redraw()

    def show_typed(self, digits: str) -> None:
        """Shows the digits, and marks the choice that they lead to."""
        self.typed = digits
        if digits:
            self._rows.mark_section(digits)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        measure = min(width, self.view.text_width)
        if self._text is None or self._text[0] != measure:
            self._text = measure, _text_lines(self.view, measure)
        text = self._text[1]
        padding: list[Line] = [[]] if height > 24 else []
        height -= len(padding)
        # Reading comes first: a long list gets under half of a full pane, until the player moves about in it.
        share = height - 4 if self._choosing else height * 9 // 20
        rows_height = min(self._rows.height(measure), max(height - 1 - len(text), share, 1))
        in_sight = self._in_sight(text, max(1, height - 1 - rows_height))
        rows = self._rows.draw(measure, rows_height)
        lines = [*padding, *in_sight, self._divider(measure), *rows]
        self._rows_start = len(lines) - len(rows)
        self.caption(f"{self.view.title} · {self.view.section}", self._subtitle())
        margin = (" " * ((width - measure) // 2), "")
        return [[margin, *line] for line in lines]

    def _in_sight(self, text: list[Line], height: int) -> list[Line]:
        self._top = max(0, min(self._top, len(text) - height))
        self._text_height, self._lines_below = height, max(0, len(text) - self._top - height)
        return text[self._top : self._top + height]

    def _divider(self, width: int) -> Line:
        """The line between the text and the rows. It says if there is more to read."""
        if self._lines_below:
            hint = f" ▼ {counted(self._lines_below, 'more line')}: PgDn", "accent"
        elif self._top:
            hint = " ▲ PgUp", "dim"
        else:
            return []
        return spread([("┄" * max(0, width - len(hint[0]) - 1), "rule")], [hint], width)

    def _subtitle(self) -> str:
        rows = self._rows
        parts = [f"{arrow} {count} more" for count, arrow in ((rows.top, "▲"), (rows.hidden_below, "▼")) if count]
        if self.typed:
            parts.append(f"turn to {self.typed}_")
        elif rows.rows and rows.cursor is None:
            parts.append("↓ to choose")
        return "  ".join(parts)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and offset.y == self._rows_start - 1:
            self.page(1 if self._lines_below else -1)
        elif offset and self._rows.mark_line(offset.y - self._rows_start) and self.marked:
            self.redraw()
            self.post_message(RowChosen(self.marked))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event.y, 2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event.y, -2)

    def _wheel(self, y: int, by: int) -> None:
        if y > self._rows_start:
            self._rows.move(by)
        else:
            self._top += by
        self.redraw()


def _text_lines(view: StoryView, width: int) -> list[Line]:
    """The section's text, the referee's asides, and the banner of an ending."""
    lines = prose(view.text, width)
    footnotes = f"{counted(view.footnotes, 'footnote')} (x), which may give something away." if view.footnotes else ""
    asides = [view.notice, *(f"Picture (p): {caption}" for caption in view.captions), footnotes, view.book_notice]
    for aside in filter(None, asides):
        lines += [[], *paragraph(aside, width, "info", "› ")]
    if view.ending:
        banner, roles = _BANNERS[view.ending]
        lines += [[], [(banner.center(width), roles)]]
    return lines

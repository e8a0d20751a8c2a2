"""The base of the game's panes and key bar. It paints ready-made lines, so a key press costs no layout."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.segment import Segment
from textual.content import Content
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from turnto.ui.themes import style
from turnto.ui.typeset import Line

_FEWEST_TO_FRAME = 3


class Canvas(Widget):
    """Shows what `draw` returns, and repaints only if that has changed."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._lines: list[Line] = []
        self._drawn_for = (0, 0)
        self._theme = ""
        self._framed: list[Strip] = []
        self._below: list[Strip] = []
        """These two are kept, as Textual asks for the same lines several times while a screen opens."""
        self._framed_for: object = None
        self._below_for: object = None
        self._captions = ("", "")
        self.auto_links = False

    def draw(self, width: int, height: int) -> list[Line]:
        """The lines to show in that many cells."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Draws afresh, and repaints from the first line that has changed to the last."""
        width, height = self.size
        self._drawn_for = (width, height)
        lines = self.draw(width, height) if width > 0 and height > 0 else []
        changed = [y for y, (old, new) in enumerate(zip_longest(self._lines, lines)) if old != new]
        self._lines = lines
        if changed:
            self.refresh(Region(0, changed[0], width, changed[-1] - changed[0] + 1))

    def caption(self, title: str, subtitle: str = "") -> None:
        """Sets the words in the top and bottom of the frame."""
        if title != self._captions[0]:
            self.border_title = Content(title) if title else None
        if subtitle != self._captions[1]:
            self.border_subtitle = Content(subtitle) if subtitle else None
        self._captions = (title, subtitle)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The themes have no ANSI colours, so there are none to convert."""
        return [one for one in super().get_line_filters() if not isinstance(one, ANSIToTruecolor)]

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self.redraw()
        self._theme = self.app.theme
        (width, height), (top, right, _, left) = self._drawn_for, self.styles.gutter
        first, last = max(crop.y, top), min(crop.bottom, top + height)
        is_plain = crop.width == left + width + right and not self.get_line_filters() and not self.text_selection
        if last - first < _FEWEST_TO_FRAME or not is_plain:
            return super().render_lines(crop)
        # Textual works out the frame's looks afresh for each line, so it draws only the first, which lends its edges.
        above = super().render_lines(Region(0, crop.y, crop.width, first + 1 - crop.y))
        start, end = [*above[-1].crop(0, left)], [*above[-1].crop(left + width)]
        frame = (crop, self._drawn_for, self._theme, start)
        if self._below_for != (wanted_below := (frame, self._captions[1])):
            below = Region(0, last, crop.width, crop.bottom - last)
            self._below, self._below_for = super().render_lines(below) if below.height else [], wanted_below
        if self._framed_for != (wanted := (frame, self._lines)):
            self._framed = [Strip([*start, *self._segments(y - top), *end], crop.width) for y in range(first + 1, last)]
            self._framed_for = wanted
        return [*above, *self._framed, *self._below]

    def render_line(self, y: int) -> Strip:
        return Strip(self._segments(y), self._drawn_for[0])

    def _segments(self, y: int) -> list[Segment]:
        theme = self._theme
        line = self._lines[y] if y < len(self._lines) else []
        segments = [Segment(text, style(theme, roles)) for text, roles in line if text]
        return Segment.adjust_line_length(segments, self._drawn_for[0], style(theme, ""))

"""The widgets that everything is drawn on. They paint ready-made lines, so a key press costs no layout."""

from itertools import zip_longest

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from turnto.ui.themes import style
from turnto.ui.typeset import Line


class Canvas(Widget):
    """Shows what `draw` returns, and repaints only if that has changed."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._lines: list[Line] = []
        self._drawn_for = (0, 0)
        self._theme = ""
        self._captions = ("", "")
        self.auto_links = False

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        self._drawn_for = (width, height)
        lines = self.draw(width, height) if width > 0 and height > 0 else []
        changed = [y for y, (old, new) in enumerate(zip_longest(self._lines, lines)) if old != new]
        self._lines = lines
        if changed:
            self.refresh(Region(0, changed[0], width, changed[-1] - changed[0] + 1))

    def caption(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._captions:
            self._captions = (title, subtitle)
            self.border_title, self.border_subtitle = (Content(text) if text else None for text in self._captions)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self.redraw()
        self._theme = self.app.theme
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        theme = self._theme
        line = self._lines[y] if y < len(self._lines) else []
        strip = Strip([Segment(text, style(theme, roles)) for text, roles in line if text])
        return strip.adjust_cell_length(self._drawn_for[0], style(theme, ""))

    @property
    def text(self) -> str:
        """What is on show."""
        return "\n".join("".join(text for text, _ in line).rstrip() for line in self._lines)


class Window:
    """The part of a long run of lines that is in view."""

    def __init__(self) -> None:
        self.top = 0
        self.height = 1
        self.total = 0

    def over(self, lines: list[Line], height: int) -> list[Line]:
        self.height, self.total = height, len(lines)
        self.move(0)
        return lines[self.top : self.top + height]

    def move(self, by: int) -> None:
        self.top = max(0, min(self.top + by, self.total - self.height))

    def page(self, direction: int) -> None:
        self.move(direction * max(1, self.height - 1))

    @property
    def below(self) -> int:
        return max(0, self.total - self.top - self.height)

    @property
    def hint(self) -> str:
        return f"{'▲' * bool(self.top)}{'▼' * bool(self.below)} more" if self.top or self.below else ""

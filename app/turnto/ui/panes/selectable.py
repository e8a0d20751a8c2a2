"""A pane whose painted lines can be selected with the mouse."""

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.selection import Selection
from textual.strip import Strip

from turnto.ui.panes.base import Pane, ViewT

_SELECTED = Style(reverse=True)


class SelectablePane(Pane[ViewT]):
    ALLOW_SELECT = True

    _is_painting = False

    def redraw(self) -> None:
        """A selection is of places on the screen, so it ends when other words come there."""
        before = self._lines
        super().redraw()
        if self.is_attached and self.text_selection and self._lines != before:
            self.screen.clear_selection()

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        lines = ("".join(text for text, _ in line) + "\n" for line in self._lines)
        blank_below = "\n" * (self.size.height - len(self._lines))
        selected = selection.extract("".join(lines) + blank_below)
        return "\n".join(line.strip() for line in selected.split("\n")), "\n"

    def render_lines(self, crop: Region) -> list[Strip]:
        self._is_painting = True
        try:
            return super().render_lines(crop)
        finally:
            self._is_painting = False

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        if not self._is_painting:
            # Textual is asking which character is under the mouse. Offsets would only slow the painting.
            return strip.apply_offsets(0, y)
        span = self.text_selection.get_span(y) if self.text_selection else None
        return _with_selection(strip, *span) if span else strip


def _with_selection(strip: Strip, start: int, end: int) -> Strip:
    """Marks the characters from `start` to `end`, which is -1 for the end of the line."""
    if end < 0:
        end = len(strip.text.rstrip())
    left, right = (Segment(strip.text[:place]).cell_length for place in (start, max(start, end)))
    selected = Segment.apply_style(strip.crop(left, right), post_style=_SELECTED)
    return Strip([*strip.crop(0, left), *selected, *strip.crop(right)], strip.cell_length)

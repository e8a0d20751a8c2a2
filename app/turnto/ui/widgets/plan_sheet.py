"""The plan on a sheet that scrolls both ways."""

from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size, Spacing
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from turnto.ui.plan_drawing import Drawing, window
from turnto.ui.themes import style

_ROOM = Spacing(3, 12, 3, 12)
"""What is kept in sight round the selected place."""


class PlanSheet(ScrollView, can_focus=False):
    """A drawing that is smaller than the sheet stands in its middle."""

    DEFAULT_CSS = "PlanSheet { overflow: auto auto; scrollbar-size: 1 1; scrollbar-corner-color: $background; }"
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        place: int

    _drawing = Drawing([], 0, [], Region())

    def show(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self.virtual_size = Size(drawing.width, len(drawing.lines))
        self.refresh()

    def reveal(self, region: Region, *, centre: bool = False) -> None:
        if centre:
            x, y = region.center
            self.scroll_to(x - self.size.width / 2, y - self.size.height / 2, animate=False, immediate=True)
        else:
            self.scroll_to_region(region.grow(_ROOM), animate=False, immediate=True)

    @property
    def _corner(self) -> tuple[int, int]:
        """The point of the drawing that is at the top left."""
        spare = self.scrollable_content_region.size - self.virtual_size
        return self.scroll_offset.x - spare.width // 2, self.scroll_offset.y - spare.height // 2

    def render_line(self, y: int) -> Strip:
        (left, top), lines, theme = self._corner, self._drawing.lines, self.app.theme
        line = window(lines[top + y], left, self.size.width) if 0 <= top + y < len(lines) else []
        strip = Strip([Segment(text, style(theme, roles)) for text, roles in line])
        return strip.adjust_cell_length(self.size.width, style(theme, ""))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            for index, plate in enumerate(self._drawing.plates):
                if plate.contains_point(offset + self._corner):
                    self.post_message(self.Clicked(index))

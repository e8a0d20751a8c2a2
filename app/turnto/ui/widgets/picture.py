"""A picture drawn with characters, which can be zoomed and panned."""

from PIL import Image
from textual.geometry import Offset, Size
from textual.strip import Strip
from textual.widget import Widget

from turnto.ui import pixels

_MOST_ZOOM = 12
_PAN_STEP = 0.2
"""As a share of what is in view."""


class PictureViewer(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "PictureViewer { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.picture: Image.Image | None = None
        self.zoom = 1.0
        self._centre = (0.5, 0.5)
        self._dots = False
        self._strips: list[Strip] = []
        self._corner = Offset()

    def show(self, picture: Image.Image | None) -> None:
        self.picture, self.zoom = picture, 1.0
        self._draw()

    def zoom_by(self, factor: float) -> None:
        self.zoom = max(1, min(self.zoom * factor, _MOST_ZOOM))
        self._draw()

    def pan(self, right: int, down: int) -> None:
        (x, y), step = self._centre, _PAN_STEP / self.zoom
        self._centre = (x + right * step, y + down * step)
        self._draw()

    def toggle_dots(self) -> None:
        self._dots = not self._dots
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        """Turns the part of the picture that is in view into cells."""
        self._strips = []
        if picture := self.picture:
            whole_width, whole_height = fitted(picture, self.size)
            columns, left, right = _in_view(self.size.width, whole_width * self.zoom, self._centre[0])
            rows, top, bottom = _in_view(self.size.height, whole_height * self.zoom, self._centre[1])
            self._centre = ((left + right) / 2, (top + bottom) / 2)
            width, height = picture.size
            box = (int(left * width), int(top * height), max(1, int(right * width)), max(1, int(bottom * height)))
            draw = pixels.as_dots if self._dots else pixels.as_blocks
            self._strips = [Strip(line) for line in draw(picture.crop(box), columns, rows)]
            self._corner = Offset((self.size.width - columns) // 2, (self.size.height - rows) // 2)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        row, ground = y - self._corner.y, self.rich_style
        if not 0 <= row < len(self._strips):
            return Strip.blank(self.size.width, ground)
        line = Strip.blank(self._corner.x, ground) + self._strips[row]
        return line.adjust_cell_length(self.size.width, ground)


def fitted(picture: Image.Image, room: Size) -> tuple[float, float]:
    """The columns and rows at which the whole picture just fits. A cell is twice as tall as it is wide."""
    scale = min(max(1, room.width) / picture.width, 2 * max(1, room.height) / picture.height)
    return picture.width * scale, picture.height * scale / 2


def _in_view(room: int, whole: float, centre: float) -> tuple[int, float, float]:
    """Along one side: how many cells are drawn, and where the view starts and ends as shares of the picture."""
    cells = max(1, min(room, round(whole)))
    half = min(0.5, cells / whole / 2)
    centre = min(max(centre, half), 1 - half)
    return cells, centre - half, centre + half

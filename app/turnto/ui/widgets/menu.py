"""A list to choose from: Textual's OptionList, with a pointer, headings, and a note at the end of a row."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.segment import Segment
from textual.binding import Binding
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from turnto.ui.widgets.text import styled

ValueT = TypeVar("ValueT")
_POINTER = " ▶"
"""Drawn over the row's padding and the start of its margin."""
_MARGIN = 2
_NOTHING = Content()


@dataclass
class _Columns(Visual):
    """Lays a row out: its lead, its label, and its note at the right edge."""

    lead: Content
    label: Content
    note: Content
    wraps: bool

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._label_lines(width)) if self.wraps else 1

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        first, *rest = self._label_lines(width)
        indent = _MARGIN + self.lead.cell_length
        gap = width - indent - first.cell_length - self.note.cell_length
        lines = [self.lead.pad_left(_MARGIN) + first.pad_right(max(0, gap)) + self.note]
        lines += [line.pad_left(indent) for line in rest]
        return [line.truncate(width).render_strips(width, 1, style, options)[0] for line in lines]

    def _label_lines(self, width: int) -> list[Content]:
        note_width = self.note.cell_length + 1 if self.note else 0
        room = max(2, width - _MARGIN - self.lead.cell_length - note_width)
        return self.label.wrap(room) if self.wraps else [self.label.truncate(room, ellipsis=True)]


class MenuRow(Option, Generic[ValueT]):
    """An option that stands for a value. A label too long for its line is cut short, unless it `wraps`."""

    def __init__(
        self,
        value: ValueT,
        label: Content,
        *,
        lead: Content = _NOTHING,
        note: Content = _NOTHING,
        wraps: bool = False,
        id: str | None = None,
    ) -> None:
        super().__init__(_Columns(lead, label, note, wraps), id)
        self.value = value


def heading(text: str = "") -> Option:
    """A line that the cursor passes over."""
    return Option(styled((text, "accent bold")), disabled=True)


class Menu(OptionList, Generic[ValueT]):
    """Rows and headings. A pointer marks the cursor's row, so that colour alone need not."""

    DEFAULT_CSS = """
    Menu, Menu:focus {
        background: $background;
        background-tint: transparent;
        border: none;
        padding: 0;
        scrollbar-size-vertical: 1;
        & > .option-list--option { padding: 0 1; }
        & > .option-list--option-highlighted { color: $foreground; background: $surface; text-style: none; }
        & > .option-list--option-hover { background: $surface 50%; }
    }
    """
    BINDINGS = [
        Binding("down", "cursor_down", "move", key_display="↑↓", tooltip="Move through the list"),
        Binding("pageup,left", "page_up", show=False, tooltip="A page up"),
        Binding("pagedown,right", "page_down", show=False, tooltip="A page down"),
    ]

    @property
    def value(self) -> ValueT | None:
        """What the marked row stands for."""
        row = self.highlighted_option
        return row.value if isinstance(row, MenuRow) else None

    def refill(self, options: Iterable[Option]) -> None:
        """Replaces the rows. The cursor stays on its row or, if that has gone, moves to the nearest that has not."""
        place, top = self.highlighted or 0, self.scroll_y
        near = [row.id for row in (*self.options[place:], *reversed(self.options[:place])) if row.id]
        self.set_options(options)
        self.scroll_y = top
        self.mark(*near)

    def mark(self, *wanted: str) -> None:
        """Moves the cursor to the first of the `wanted` ids that is there, or to the first row."""
        places = {row.id: place for place, row in enumerate(self.options)}
        if found := [places[id] for id in wanted if id in places]:
            self.highlighted = found[0]
        else:
            self.action_first()

    def scroll_to_highlight(self, top: bool = False) -> None:
        """On the first row, the headings above it come into view too."""
        if self.highlighted and all(option.disabled for option in self.options[: self.highlighted]):
            self.scroll_y = 0
        super().scroll_to_highlight(top)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        at_top = self.scroll_offset.y + y == 0
        if not self._is_marked(line) or (not at_top and self._is_marked(super().render_line(y - 1))):
            return line
        margin = next(iter(line)).style
        ink = Style.parse(self.app.theme_variables["accent"]).rich_style
        return Strip([Segment(_POINTER, margin + ink if margin else ink), *line.crop(len(_POINTER))])

    def _is_marked(self, line: Strip) -> bool:
        return any(part.style and part.style.meta.get("option", -1) == self.highlighted for part in line)

"""The bottom line: the keys that matter now, or a message."""

from collections.abc import Sequence

from textual import events

from turnto.ui.canvas import Canvas
from turnto.ui.typeset import Line, paragraph

Hint = tuple[str, str]
"""A key, and what it does."""
_KEY_NAMES = {"^p": "ctrl+p", "?": "question_mark"}
_KEPT = 2


class KeyBar(Canvas):
    """Painted like the panes, as Textual's Footer mounts its keys afresh whenever they change."""

    def __init__(self) -> None:
        super().__init__()
        self.hints: list[Hint] = []
        self.message = ""
        self.warning = ""
        """Stays until its cause is gone, where a message goes with the next key."""
        self._ends: list[tuple[int, str]] = []
        self._height = 1
        self._shown: tuple[list[Hint], str, str] | None = None

    def show(self, hints: Sequence[Hint] | None = None, message: str = "") -> None:
        self.hints, self.message = self.hints if hints is None else list(hints), message
        if self._shown != (wanted := (self.hints, message, self.warning)):
            self._shown = wanted
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        lines = paragraph(self.warning, width - 1, "bad bold", " ! ") if self.warning else []
        lines += paragraph(self.message, width - 1, "accent", " » ") if self.message else [self._hint_line(width)]
        if len(lines) != self._height:
            self.styles.height = self._height = len(lines)
        return lines

    def _hint_line(self, width: int) -> Line:
        """As many hints as fit. The last ones, for help and quitting, are never left out."""
        hints = list(self.hints)
        wanted = sum(map(_width_of, hints))
        while len(hints) > _KEPT and wanted > width + 1:
            wanted -= _width_of(hints.pop(-1 - _KEPT))
        line: Line = []
        self._ends, used = [], 0
        for key, label in hints:
            line += [(f" {key}", "accent bold"), (f" {label} ", "dim")]
            used += _width_of((key, label))
            self._ends.append((used, key))
        return line

    def on_click(self, event: events.Click) -> None:
        if self.message:
            self.show()
        elif key := next((key for end, key in self._ends if event.x < end), None):
            self.app.simulate_key(_KEY_NAMES.get(key, key))


def _width_of(hint: Hint) -> int:
    key, label = hint
    return len(key) + len(label) + 3

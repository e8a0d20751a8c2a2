"""The page that lists every key."""

from collections.abc import Sequence
from itertools import accumulate

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from turnto.ui.keys import Key
from turnto.ui.modals import Reader
from turnto.ui.typeset import Line, wrap
from turnto.ui.widgets.text import Typeset

KeyGroup = tuple[str, Sequence[Key]]
"""A title, and its keys."""


class _KeyColumn(Typeset):
    def __init__(self, groups: Sequence[KeyGroup]) -> None:
        super().__init__()
        self._groups = groups

    def lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for title, keys in self._groups:
            lines.append([(title, "accent bold")])
            for key in keys:
                lines += wrap([(key.does, "")], width, (f"{key.shown:>10}  ", "info bold"))
            lines.append([])
        return lines


class KeyHelp(Reader):
    """Groups of keys, in two columns where there is room."""

    DEFAULT_CSS = """
    KeyHelp.wide {
        #key-columns { layout: horizontal; }
        Typeset { width: 1fr; padding-right: 1; }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (114, "wide")]
    full_width = True

    def __init__(self, groups: Sequence[KeyGroup]) -> None:
        super().__init__("Keys", "")
        self._groups = groups

    def compose_text(self) -> ComposeResult:
        totals = list(accumulate(len(keys) for _, keys in self._groups))
        nearest_half = min(totals, key=lambda total: abs(total - totals[-1] / 2))
        split = totals.index(nearest_half) + 1
        yield VerticalGroup(_KeyColumn(self._groups[:split]), _KeyColumn(self._groups[split:]), id="key-columns")

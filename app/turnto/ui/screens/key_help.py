"""The page that lists a screen's keys."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.screen import Screen

from turnto.ui.keys import Key
from turnto.ui.modals import Reader
from turnto.ui.typeset import Line, wrap
from turnto.ui.widgets.text import Typeset

KeyGroup = tuple[str, Sequence[Key]]
"""A title, and its keys."""


def keys_of(screen: Screen[Any]) -> list[Key]:
    """The keys that work on a screen now: those of its footer, and any other whose binding has a tooltip."""
    alike: dict[str, list[Binding]] = {}
    for active in screen.active_bindings.values():
        binding = active.binding
        if binding.tooltip or (binding.show and binding.description):
            alike.setdefault(binding.tooltip or binding.description, []).append(binding)
    keys = []
    for does, bindings in alike.items():
        shown = " ".join(dict.fromkeys(_name(screen, binding) for binding in bindings))
        keys.append(Key(shown, "", bindings[0].action, does[0].upper() + does[1:]))
    return sorted(keys, key=lambda key: key.action == "keys")


def _name(screen: Screen[Any], binding: Binding) -> str:
    return "enter" if binding.key == "enter" else screen.app.get_key_display(binding)


class _KeyColumn(Typeset):
    def __init__(self, groups: Sequence[KeyGroup]) -> None:
        super().__init__()
        self._groups = groups

    def lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        widest = max((len(key.shown) for _, keys in self._groups for key in keys), default=0)
        for title, keys in self._groups:
            lines.append([(title, "accent bold")])
            for key in keys:
                lines += wrap([(key.does, "")], width, (f"{key.shown:>{widest + 1}}  ", "info bold"))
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
    BINDINGS = [Binding("question_mark,f1", "close", show=False)]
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

"""The whole action chart, as a page: the hero on the left and his kit on the right."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from textual.app import ComposeResult
from textual.binding import Binding

from turnto.ui.modals import Reader
from turnto.ui.typeset import Line, gauge, paragraph, ruled, spread, width_of
from turnto.ui.widgets.text import Typeset
from turnto.view.action_chart import ActionChartView, Entry, Group
from turnto.view.models import Score

_TWO_COLUMNS_FROM = 70
_GUTTER = 4


class ActionChart(Reader):
    BINDINGS = [Binding("tab", "close", show=False)]
    full_width = True

    def __init__(self, view: ActionChartView) -> None:
        super().__init__(view.title, "")
        self._view = view

    def compose_text(self) -> ComposeResult:
        yield _Sheet(self._view)


class _Sheet(Typeset):
    def __init__(self, view: ActionChartView) -> None:
        super().__init__()
        self._view = view

    def lines(self, width: int) -> list[Line]:
        if width < _TWO_COLUMNS_FROM:
            return [*self._hero(width), *_groups(self._view.kit, width)]
        left = width * 11 // 20
        columns = zip_longest(self._hero(left), _groups(self._view.kit, width - left - _GUTTER), fillvalue=Line())
        return [[*hero, (" " * (left + _GUTTER - width_of(hero)), ""), *kit] for hero, kit in columns]

    def _hero(self, width: int) -> list[Line]:
        return [*_scores(self._view.scores, width), [], *_groups(self._view.abilities, width)]


def _scores(scores: Sequence[Score], width: int) -> list[Line]:
    lines = [ruled("Scores", width)]
    for score in scores:
        most = f"/{score.initial}" if score.is_health or (score.current != score.initial and not score.uncapped) else ""
        lines.append(spread([(score.name, "bold")], [(str(score.current), "bold"), (most, "dim")], width))
        if score.is_health:
            lines.append(gauge(score.current, score.initial, width))
    return lines


def _groups(groups: Iterable[Group], width: int) -> list[Line]:
    lines: list[Line] = []
    for group in groups:
        entries = [line for entry in group.entries for line in _entry(entry, width)]
        lines += [ruled(group.title, width, group.fill), *(entries or [[("nothing", "dim italic")]]), []]
    return lines


def _entry(entry: Entry, width: int) -> list[Line]:
    first, *rest = paragraph(entry.name, width - len(entry.figure) - 1, "bold")
    about = paragraph(entry.about, width, "dim", "  ") if entry.about else []
    return [spread(first, [(entry.figure, "info")], width), *rest, *about]

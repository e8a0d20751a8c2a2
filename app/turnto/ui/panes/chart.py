"""The action chart: scores, counters, powers and disciplines."""

from functools import lru_cache

from turnto.ui.panes.base import change_mark
from turnto.ui.panes.flashing import FlashingPane
from turnto.ui.panes.wounds import wounded_gauge
from turnto.ui.typeset import Line, paragraph, spread, width_of
from turnto.view.models import ChartView, Score
from turnto.words import counter_name

_TALL_SCREEN = 34
_ROWS_FOR_THE_REST = 14
"""Of the screen's other rows the disciplines may have half, which leaves the pack its share."""


class ChartPane(FlashingPane[ChartView]):
    def draw(self, width: int, height: int) -> list[Line]:
        view, screen_height = self.view, self.app.size.height
        is_tall = screen_height >= _TALL_SCREEN
        lines: list[Line] = []
        for score in view.scores:
            lines += self._health(score, width) if score.is_health else [_score(score, width)]
            if is_tall:
                lines += [spread([(f"  {why}", "dim")], [(f"{by:+}", "dim")], width) for why, by in score.bonuses]
        lines += [spread([(counter_name(key), "")], [(str(number), "bold")], width) for key, number in view.counters]
        lines += [
            spread([(power.name, "")], [("ON", "accent bold reverse") if power.on else ("off", "dim")], width)
            for power in view.powers
        ]
        if names := view.disciplines + view.former_disciplines:
            if is_tall:
                lines.append([])
            lines += _disciplines(names, width, room=max(2, (screen_height - _ROWS_FOR_THE_REST) // 2))
        self.caption(view.name or "Action Chart", view.rank or "")
        if len(lines) != height:
            self.styles.height = len(lines) + 2
        return lines

    def _health(self, score: Score, width: int) -> list[Line]:
        """The figures over a gauge. The latest change goes beside the gauge if it does not fit beside them."""
        name, mark = [(score.name, "")], [change_mark(score.change)]
        figures = [(f" {score.current}", "bold"), (f"/{score.initial}", "dim")]
        if width_of([*name, *mark, *figures]) <= width:
            figures, mark = mark + figures, []
        bar = wounded_gauge(score.current, score.initial, -score.change, width - width_of(mark), self.beats_left)
        return [_labelled(score.name, figures, width), bar + mark]


def _score(score: Score, width: int) -> Line:
    """A score and its bonus, with its initial value and its latest change as far as they fit."""
    bonus = sum(by for _, by in score.bonuses)
    mark, now = change_mark(score.change), (f" {score.current}", "bold")
    initial = (f"/{score.initial}" if score.current != score.initial and not score.uncapped else "", "dim")
    added = (f" {bonus:+}" if bonus else "", "good bold" if bonus > 0 else "bad bold")
    fullest_first = ([mark, now, initial, added], [mark, now, added], [now, initial, added])
    room = width - width_of([(score.name, "")])
    return _labelled(score.name, next((one for one in fullest_first if width_of(one) <= room), [now, added]), width)


def _labelled(name: str, figures: Line, width: int) -> Line:
    """As `spread`, for figures that bring their own leading space."""
    (text, roles), *rest = (span for span in figures if span[0])
    return spread([(name, "")], [(text.lstrip(), roles), *rest], width)


@lru_cache(maxsize=4)
def _disciplines(names: tuple[str, ...], width: int, room: int) -> list[Line]:
    """One to a line where there is room. Otherwise as many as fit run together, and the rest are counted."""
    lines = [line for name in names for line in paragraph(name, width, "info")]
    shown = len(names)
    while len(lines) > room:
        lines = _run_together(names[:shown], width) if shown else []
        if shown < len(names):
            lines.append([(f"and {len(names) - shown} more" if shown else f"{len(names)} disciplines", "dim")])
        shown -= 1
    return lines


def _run_together(names: tuple[str, ...], width: int) -> list[Line]:
    # Unbreakable spaces keep each name on one line.
    together = ", ".join(
        name.replace(" ", "\u00a0").replace("\u00a0(", " (").replace(",\u00a0", ", ") for name in names
    )
    lines = paragraph(together, width, "info")
    return [[(text.replace("\u00a0", " "), roles) for text, roles in line] for line in lines]

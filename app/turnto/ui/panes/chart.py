"""The action chart: scores and disciplines."""

from turnto.ui.panes.base import Pane, change_mark
from turnto.ui.typeset import Line, gauge, paragraph, spread
from turnto.view.models import ChartView

_TALL_SCREEN = 34
_MOST_LISTED = 10


class ChartPane(Pane[ChartView]):
    def draw(self, width: int, height: int) -> list[Line]:
        lines = self._scores(width) + self._powers(width) + self._disciplines(width)
        self.caption("Action Chart", self.view.rank or "")
        if len(lines) != height:
            self.styles.height = len(lines) + 2
        return lines

    def _scores(self, width: int) -> list[Line]:
        lines = []
        for score in self.view.scores:
            most = f"/{score.initial}" if score.is_health or score.current != score.initial else ""
            figures = [change_mark(score.change), (f" {score.current}", "bold"), (most, "dim")]
            lines.append(spread([(score.name, "")], figures, width))
            if score.is_health:
                lines.append(gauge(score.current, score.initial, width))
        return lines

    def _powers(self, width: int) -> list[Line]:
        return [
            spread([(power.name, "")], [("ON", "accent bold reverse") if power.on else ("off", "dim")], width)
            for power in self.view.powers
        ]

    def _disciplines(self, width: int) -> list[Line]:
        """One to a line where there is room, and otherwise run together."""
        names = self.view.disciplines
        if not names:
            return []
        if self.screen.size.height >= _TALL_SCREEN and len(names) <= _MOST_LISTED:
            return [[], *(line for name in names for line in paragraph(name, width, "info"))]
        # Unbreakable spaces keep each name on one line.
        together = ", ".join(name.replace(" ", "\u00a0").replace("\u00a0(", " (") for name in names)
        lines = paragraph(together, width, "info")
        return [[(text.replace("\u00a0", " "), roles) for text, roles in line] for line in lines]

"""The action chart: scores and disciplines."""

from turnto.ui.panes.bound import BoundPane, change_mark
from turnto.ui.typeset import Line, gauge, paragraph, spread
from turnto.view import chart


class ChartPane(BoundPane):
    def lines(self, width: int, *, roomy: bool) -> list[Line]:
        context, lines = self.session.context, []
        for score in chart.scores(context):
            earlier = self.before.hero.scores.get(score.key)
            moved = score.current - earlier.current if earlier else 0
            is_health = score.key == context.rules.health
            most = f"/{score.initial}" * (is_health or score.current != score.initial)
            figures = [change_mark(moved), (f" {score.current}", "bold"), (most, "dim")]
            lines.append(spread([(score.name, "")], figures, width))
            if is_health:
                lines.append(gauge(score.current, score.initial, width))
        names = chart.disciplines(context)
        if roomy and 0 < len(names) <= 10:
            return [*lines, [], *(line for name in names for line in paragraph(name, width, "info"))]
        # Unbreakable spaces keep each name on one line.
        together = ", ".join(name.replace(" ", "\u00a0").replace("\u00a0(", " (") for name in names)
        flowed = paragraph(together, width, "info") if names else []
        return lines + [[(text.replace("\u00a0", " "), roles) for text, roles in line] for line in flowed]

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self.lines(width, roomy=self.screen.size.height >= 34)
        self.caption("Action Chart", chart.rank(self.session.context) or "")
        if len(lines) != height:
            self.styles.height = len(lines) + 2
        return lines

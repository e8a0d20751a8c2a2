"""The rules at hand, in our own words, with their figures taken from the rule set."""

from dataclasses import dataclass

from turnto.book.base import UNBOUNDED, bounds
from turnto.book.model import ScoreRule
from turnto.book.progression import Circle
from turnto.book.prose import escape
from turnto.book.ruleset import RuleSet
from turnto.rules import Context
from turnto.rules.combat.systems import system_of
from turnto.rules.combat.terms import terms_now
from turnto.view.chart import circle_bonus
from turnto.words import listed


@dataclass(frozen=True)
class ResultsTable:
    """The Combat Results Table, with the place that the present fight has in it."""

    headings: list[str]
    rows: dict[int, list[str]]
    """For each pick, `foe's loss/hero's loss` under each heading."""
    column: int | None
    last_column: int | None
    last_pick: int | None


@dataclass(frozen=True)
class RulebookView:
    title: str
    text: str
    """In the book's markup."""
    table: ResultsTable | None


def rulebook_view(context: Context) -> RulebookView:
    return RulebookView(f"The {context.rules.title} rules", rules_text(context.rules), results_table(context))


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def _score_words(rules: RuleSet, key: str, rule: ScoreRule) -> str:
    terms = []
    if rule.dice:
        terms.append(f"half of {_dice(rule.dice)}" if rule.halved else _dice(rule.dice))
    if rule.plus:
        terms.append(str(rule.plus))
    words = f"**{escape(rules.name_of(key))}**: {' + '.join(terms) or 0}."
    if rule.from_zero:
        words += " That is its limit, and it starts at 0."
    if rule.uncapped or rule.most:
        words += " It has no upper limit." if rule.uncapped else f" It can rise to {rule.most}."
    if rule.test_dice:
        cost = f"costs {rule.test_cost}" if rule.test_cost else "costs nothing"
        words += f" To test it, throw {_dice(rule.test_dice)}: at or under it is lucky. The test {cost}."
    return f"- {words}"


def rules_text(rules: RuleSet) -> str:
    parts = [rules.summary, "# Scores", "\n".join(_score_words(rules, key, rule) for key, rule in rules.scores.items())]
    if rules.disciplines:
        entries = (f"- **{escape(name)}**: {escape(rule.about)}" for name, rule in rules.disciplines.items())
        parts += ["# Disciplines", "\n".join(entries)]
    if rules.circles:
        entries = (f"- **{escape(name)}**: {escape(_circle_words(rules, one))}" for name, one in rules.circles.items())
        parts += ["# Circles", "\n".join(entries)]
    if rules.ranks:
        ranks = (f"{escape(rank)} ({count})" for count, rank in enumerate(rules.ranks, 1 + rules.rank_offset))
        parts += ["# Ranks, by the number of disciplines", f"{', '.join(ranks)}."]
    return "\n\n".join(parts)


def _circle_words(rules: RuleSet, circle: Circle) -> str:
    return f"{listed(circle.needs)} together give {circle_bonus(rules, circle)}."


def _heading(ratio: int | str) -> str:
    low, high = bounds(ratio)
    if UNBOUNDED in (-low, high):
        return f"≤{high}" if low == -UNBOUNDED else f"≥{low}"
    return str(low) if low == high else f"{low}/{high}"


def results_table(context: Context) -> ResultsTable | None:
    rules, fight = context.rules, context.game.fight
    if not system_of(rules).results_table(rules):
        return None
    ratios = [terms_now(context, fight).ratio, fight.last_ratio] if fight else [None, None]
    column, last_column = (None if ratio is None else rules.table.index(rules.column(ratio)) for ratio in ratios)
    # As the books print it: 0, the best throw, comes last.
    picks = sorted(rules.faces, key=lambda face: face or UNBOUNDED)
    rows = {pick: ["{}/{}".format(*one.losses[pick - rules.faces[0]]) for one in rules.table] for pick in picks}
    return ResultsTable(
        [_heading(one.ratio) for one in rules.table], rows, column, last_column, fight.last_pick if fight else None
    )


def table_lines(table: ResultsTable) -> list[str]:
    """The table in sentences. In a fight it is only the present column, which is all that a listener needs."""
    lines = ["Combat Results Table. Each entry is the foe's loss, then yours. K kills outright."]
    for place, heading in enumerate(table.headings):
        if table.column in (None, place):
            cells = (
                f"{pick}: {row[place]}{' (last pick)' if pick == table.last_pick else ''}"
                for pick, row in table.rows.items()
            )
            lines.append(f"Ratio {heading.replace('/', ' or ')}. {', '.join(cells)}.")
    return lines

"""The views put into plain sentences."""

import re
from collections import defaultdict
from collections.abc import Sequence

from turnto.rules import Context
from turnto.rules.chance import RollOutcome
from turnto.rules.combat.odds import FightOdds
from turnto.rules.pack import tally
from turnto.view.chart import chart_view
from turnto.view.models import ChartView, FightView, PackView, Row
from turnto.view.pack import pack_view
from turnto.words import counter_name, fold, listed

_CHANGE = r"([+-]\d+)"
_MOST_ALIKE = 3

BOOK_MENDED = "The book's file is sound again."


def scores_line(chart: ChartView) -> str:
    figures = (f"{one.name} {one.current}{'' if one.uncapped else f' of {one.initial}'}" for one in chart.scores)
    return ", ".join(figures) + "."


def chart_lines(chart: ChartView, pack: PackView) -> list[str]:
    lines = [scores_line(chart)]
    lines += [f"{counter_name(key)}: {number}." for key, number in chart.counters]
    if chart.disciplines:
        rank = f" Rank: {chart.rank}." if chart.rank else ""
        lines.append(f"Disciplines: {', '.join(chart.disciplines)}.{rank}")
    if chart.former_disciplines:
        lines.append(f"{chart.former_title}: {', '.join(chart.former_disciplines)}.")
    if chart.circles:
        lines.append(f"Circles: {', '.join(chart.circles)}.")
    lines += [f"{power.name} is {'on' if power.on else 'off'}." for power in chart.powers]
    for shelf in pack.shelves:
        fill = f" ({shelf.fill.replace('/', ' of ')})" if shelf.fill else ""
        lines.append(f"{shelf.title}{fill}: {tally(shelf.items) or 'nothing'}.")
    if pack.wielded:
        lines.append(f"In hand: {pack.wielded}.")
    return [*lines, f"{pack.gold_name}: {pack.gold}.", *(f"{name}: {number}." for name, number in pack.other_money)]


def hero_lines(context: Context) -> list[str]:
    """The whole chart of any game, such as one out of the history."""
    return chart_lines(chart_view(context), pack_view(context))


def fight_lines(fight: FightView) -> list[str]:
    lines = []
    if fight.ratio_is_new:
        bonuses = "".join(f" {bonus:+} {why}".rstrip() for why, bonus in fight.bonuses)
        terms = f"{fight.base_skill}{bonuses} against {fight.foe_skill}: {fight.ratio_words}"
        lines.append(f"Next round: {fight.skill_name} {terms}.")
    for place, foe in enumerate(fight.foes):
        fought = ", fighting you" if place == fight.target and len(fight.foes) > 1 else ""
        # Those who wait their turn are named once, before the first round.
        if place == fight.target or (foe.health and (fight.together or not fight.round)):
            lines.append(f"{foe.name}: {foe.health} of {foe.initial_health}{fought}.")
    if fight.double:
        lines.append(f"Your double: {fight.double}, fighting in your place.")
    if fight.points is not None:
        lines.append(f"Your points: {fight.points}.")
    lines += [f"{words}." for words in fight.ignored]
    if fight.odds:
        lines.append(f"Odds: {odds_words(fight.odds)}.")
    return lines


def percent(chance: float) -> str:
    """A chance as a percentage. A small risk or hope is never rounded away."""
    if 1e-12 <= chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 < chance <= 1 - 1e-12 else f"{chance:.0%}"


def stakes_words(outcomes: Sequence[RollOutcome]) -> str:
    """What a roll may do, with each chance. Many outcomes that differ only in their figures are told as a range."""
    alike: dict[tuple[str, ...], list[RollOutcome]] = defaultdict(list)
    for outcome in outcomes:
        alike[tuple(re.split(_CHANGE, outcome.effects)[::2])].append(outcome)
    told: list[RollOutcome] = []
    for group in alike.values():
        told += [_as_range(group)] if len(group) > _MOST_ALIKE else group
    return " · ".join(f"{percent(one.chance)} {one.effects}" for one in told)


def _as_range(alike: list[RollOutcome]) -> RollOutcome:
    parts = []
    for variants in zip(*(re.split(_CHANGE, one.effects) for one in alike), strict=True):
        if len(set(variants)) == 1:
            parts.append(variants[0])
        else:
            nearest, furthest = sorted((min(variants, key=int), max(variants, key=int)), key=lambda by: abs(int(by)))
            parts.append(f"{nearest} to {furthest}")
    return RollOutcome("".join(parts), chance=sum(one.chance for one in alike))


def hint_words(row: Row) -> str:
    """What a choice seems to need, and whether the hero has it."""
    if not row.hinted_items:
        return f"{row.hint}: not on your chart"
    is_exact = fold(row.hint) in map(fold, row.hinted_items)
    return f"{row.hint}: you have {'it' if is_exact else listed(row.hinted_items)}"


def survival_words(odds: FightOdds) -> str:
    """The chance to survive, and the chance to win if that differs."""
    survive, win = percent(odds.survive), percent(odds.win)
    return f"{survive} to survive" if win == survive else f"{survive} to survive, {win} to win"


def odds_words(odds: FightOdds) -> str:
    return f"{survival_words(odds)}, expect to lose {odds.expected_loss:.1f}"

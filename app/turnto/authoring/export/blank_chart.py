"""The sheets that a reader keeps beside him: an empty action chart, and a table of random numbers."""

from typing import NamedTuple

from turnto.authoring.export.words.notes import SIX_SIDED
from turnto.book.ruleset import RuleSet
from turnto.rules import Context, purse
from turnto.rules.dice import mix
from turnto.words import counter_name

_ROW = 10
_USUAL_LINES, _MOST_LINES = 10, 20


class Box(NamedTuple):
    title: str
    remark: str = ""
    lines: int = 0


class BlankChart(NamedTuple):
    figures: list[Box]
    lists: list[Box]
    foe_columns: list[str]


def blank_chart(context: Context) -> BlankChart:
    rules, book = context.rules, context.book
    figures = [Box(rules.name_of(score), "initial:") for score in rules.scores]
    figures.append(Box(rules.gold_name, _at_most(rules.max_gold)))
    figures += [Box(purse.name_of(context, coin)) for coin in rules.coins]
    figures += [Box(counter_name(name)) for name in (*rules.ammunition, *book.counters)]
    special = rules.max_special_items if book.max_special_items is None else book.max_special_items
    lists = [Box("Disciplines", lines=rules.discipline_picks + 1)] if rules.disciplines else []
    lists += [
        _shelf("Weapons", rules.max_weapons, 3),
        _shelf("Backpack", rules.backpack_slots, _USUAL_LINES),
        _shelf("Special Items", special, 6),
        Box("Lasting effects", lines=2),
        Box("Notes", lines=2 * _USUAL_LINES - 4),
    ]
    return BlankChart(figures, lists, ["Foe", rules.name_of(rules.skill), rules.name_of(rules.health)])


def _at_most(limit: int | None) -> str:
    return "" if limit is None else f"at most {limit}"


def _shelf(title: str, limit: int | None, usual: int) -> Box:
    return Box(title, _at_most(limit), usual if limit is None else min(limit, _MOST_LINES))


def random_numbers(rules: RuleSet) -> list[list[int]]:
    """Rows in which every face comes equally often. There are none for rules that use ordinary dice."""
    if rules.faces == SIX_SIDED:
        return []
    places = sorted(range(_ROW * len(rules.faces)), key=lambda place: mix(0, place))
    faces = [rules.faces[place // _ROW] for place in places]
    return [faces[start : start + _ROW] for start in range(0, len(faces), _ROW)]

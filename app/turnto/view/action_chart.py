"""The whole action chart: all that the hero is and has, with what each thing does."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from turnto.rules import Context, powers
from turnto.view.chart import chart_view, circle_bonus
from turnto.view.models import Score, Shelf
from turnto.view.pack import effects, pack_view
from turnto.words import counter_name, listed


class Entry(NamedTuple):
    name: str
    figure: str = ""
    about: str = ""


class Group(NamedTuple):
    title: str
    entries: tuple[Entry, ...]
    fill: str = ""


class ActionChartView(NamedTuple):
    title: str
    scores: tuple[Score, ...]
    abilities: tuple[Group, ...]
    kit: tuple[Group, ...]


def action_chart_view(context: Context, name: str) -> ActionChartView:
    chart, pack, hero = chart_view(context), pack_view(context), context.hero
    bonuses = (Entry(why, f"{bonus:+}") for score in chart.scores for why, bonus in score.bonuses)
    counters = (Entry(counter_name(key), str(count)) for key, count in chart.counters)
    abilities = [
        Group(f"{context.rules.name_of(context.rules.skill)} in a fight", tuple(bonuses)),
        Group("In this book", tuple(counters)),
        Group("Disciplines", disciplines(context, hero.disciplines)),
        Group("Powers", tuple(_powers(context))),
        Group("Circles", tuple(_circles(context))),
        Group(chart.former_title, disciplines(context, hero.former_disciplines)),
    ]
    kit = [Group(shelf.title, tuple(_things(context, shelf)), shelf.fill) for shelf in pack.shelves]
    other_money = (Entry(coin, str(number)) for coin, number in pack.other_money)
    purse = Group("Purse", (Entry(pack.gold_name, pack.purse), *other_money))
    title = " · ".join(filter(None, ["Action Chart", name, chart.rank]))
    return ActionChartView(title, chart.scores, tuple(one for one in abilities if one.entries), (*kit, purse))


def disciplines(context: Context, names: Iterable[str]) -> tuple[Entry, ...]:
    known = context.rules.all_disciplines
    return tuple(Entry(context.full_name(name), about=known[name].about if name in known else "") for name in names)


def _powers(context: Context) -> Iterator[Entry]:
    rules = context.rules
    for key, power in powers.held(context).items():
        about = f"{power.skill:+} {rules.name_of(rules.skill)}"
        if power.restores:
            state = "spent" if key in context.hero.spent else ""
            health = rules.name_of(rules.health)
            yield Entry(power.name, state, f"+{power.restores} {health} in a fight, at {power.at_most} or less.")
        elif power.cost:
            state = "on" if key == context.hero.power else "off"
            yield Entry(power.name, state, f"{about}, for {power.cost} {rules.name_of(rules.health)} a round.")
        else:
            yield Entry(power.name, about=f"{about}.")


def _circles(context: Context) -> Iterator[Entry]:
    """Each circle that the hero has begun, with what it gives or what it still needs."""
    for name, circle in context.rules.circles.items():
        missing = [one for one in circle.needs if one not in context.hero.disciplines]
        bonus, count = circle_bonus(context.rules, circle), len(circle.needs)
        if not missing:
            yield Entry(name, "complete", f"{bonus}.")
        elif len(missing) < count:
            yield Entry(name, f"{count - len(missing)}/{count}", f"With {listed(missing)}: {bonus}.")


def _things(context: Context, shelf: Shelf) -> Iterator[Entry]:
    for thing in shelf.carried:
        item = context.item(thing.name)
        name = f"{thing.name} ×{thing.number}" if thing.number > 1 else thing.name
        yield Entry(name, "in hand" if thing.in_hand else "", item.about or effects(context, item))

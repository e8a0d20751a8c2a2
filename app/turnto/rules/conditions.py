"""Reading values and conditions from the game, and saying in words what a condition needs."""

import operator
from collections.abc import Iterable

from turnto.book.base import bounds, within
from turnto.book.script import Amount, Condition, Sum
from turnto.rules import chart, pack, purse, visits
from turnto.rules.context import Context
from turnto.state import Fight
from turnto.words import listed

_COMPARE = {"at_least": operator.ge, "at_most": operator.le, "above": operator.gt, "below": operator.lt}
_COUNTED = {"meals": "food"} | {
    name: name for name in ("weapons", "backpack_items", "special_items", "special_weapons")
}
_OF_THE_FIGHT = ("rounds", "round", "wounds", "dealt", "kills", "foe_health")
BUILT_IN_VALUES = {
    *_COUNTED,
    *_OF_THE_FIGHT,
    "free_slots",
    "gold",
    "money",
    "combat_loss",
    "discipline_count",
    "rank_number",
}
LARGEST = 999_999_999


def value(context: Context, name: str) -> int | None:
    """The number that a name stands for. None if nothing has set it yet."""
    game = context.game
    hero = game.hero
    if name in context.assumed:
        return context.assumed[name]
    if name in game.visit.values:
        return game.visit.values[name]
    if name in hero.scores:
        return hero.scores[name].current
    if name in context.book.counters:
        return hero.counters.get(name, 0)
    if name in _COUNTED:
        return len(pack.entries(context, pack.members(context, _COUNTED[name])))
    if name in _OF_THE_FIGHT:
        return _fight_values(game.fight)[name]
    if name in context.rules.ammunition:
        return hero.items.count(context.rules.ammunition[name])
    if name.removeprefix("initial_") in hero.scores:
        return chart.ceiling(context, name.removeprefix("initial_"))
    if name == "free_slots":
        return pack.free_slots(context)
    if name in purse.kinds(context):
        return purse.held(context, name)
    if name == "money":
        return int(purse.worth(context))
    counts = {"discipline_count": len(hero.disciplines), "rank_number": len(context.ranks)}
    return hero.combat_loss if name == "combat_loss" else counts.get(name)


def _fight_values(fight: Fight | None) -> dict[str, int]:
    if fight is None:
        return dict.fromkeys(_OF_THE_FIGHT, 0) | {"round": 1}
    return {
        "rounds": fight.round,
        "round": fight.round + 1,
        "wounds": fight.wounds,
        "dealt": fight.dealt,
        "kills": fight.health.count(0),
        "foe_health": fight.health[fight.target],
    }


def amount(context: Context, wanted: Amount) -> int:
    if isinstance(wanted, int):
        return wanted
    if isinstance(wanted, str):
        return -(value(context, wanted[1:]) or 0) if wanted.startswith("-") else value(context, wanted) or 0
    return _total(context, wanted)


def _total(context: Context, wanted: Sum) -> int:
    total = amount(context, wanted.of) * wanted.times + amount(context, wanted.plus)
    total = min(total // wanted.over, LARGEST) if total > 0 else -min(-total // wanted.over, LARGEST)
    if wanted.max is not None:
        total = min(total, amount(context, wanted.max))
    return total if wanted.min is None else max(total, amount(context, wanted.min))


def holds(context: Context, test: Condition | None) -> bool:
    if test is None:
        return True
    hero, visit = context.hero, context.visit
    return not (
        (test.has and any(len(context.carried(name)) < test.has.count(name) for name in test.has))
        or (test.lacks and any(context.carried(name) for name in test.lacks))
        or (test.wielding and not _is_wielding(context, test.wielding))
        or (test.weapon_kind and not _any_of_kind(context, filter(None, [context.weapon]), test.weapon_kind))
        or (test.has_weapon and not _any_of_kind(context, hero.items, test.has_weapon))
        or (test.fought_with and not _has_fought_with(context, test.fought_with))
        or not all(map(context.knows, test.discipline))
        or (test.rank and not context.has_rank(test.rank))
        or (test.circle and not all(_has_circle(context, name) for name in test.circle))
        or (test.visited and not any(visits.has_visited(context, place) for place in test.visited))
        or (test.looted and not any(entry.startswith(f"{at}:") for at in test.looted for entry in context.game.looted))
        or (test.flag and any(flag not in hero.flags for flag in test.flag))
        or (test.came_from and visit.came_from not in test.came_from)
        or (test.roll is not None and not ("roll" in visit.values and within(visit.values["roll"], test.roll)))
        or (test.lucky is not None and visit.lucky != test.lucky)
        or (test.answered and visit.answered != test.answered)
        or (test.comparisons and not all(_compares(context, *comparison) for comparison in test.comparisons))
        or (test.any and not any(holds(context, inner) for inner in test.any))
        or (test.all and not all(holds(context, inner) for inner in test.all))
        or (test.not_ and holds(context, test.not_))
    )


def _is_wielding(context: Context, wanted: tuple[str, ...]) -> bool:
    weapon = context.weapon
    return weapon is not None and any(pack.members(context, group, [weapon]) for group in wanted)


def _any_of_kind(context: Context, names: Iterable[str], kinds: tuple[str, ...]) -> bool:
    return any(kind in kinds for name in names for kind in context.weapon_kinds(name))


def _has_fought_with(context: Context, wanted: tuple[str, ...]) -> bool:
    used = context.game.fight.weapons_used if context.game.fight else []
    return any(pack.members(context, group, used) for group in wanted)


def _has_circle(context: Context, name: str) -> bool:
    circle = context.rules.circles.get(name)
    return circle is not None and all(map(context.knows, circle.needs))


def _compares(context: Context, how: str, name: str, other: Amount) -> bool:
    mine = value(context, name)
    return mine is not None and bool(_COMPARE.get(how, operator.eq)(mine, amount(context, other)))


def why_not(context: Context, test: Condition) -> str:
    """The reason that a shut choice shows. Flags and counters are the book's secrets, so they go unnamed."""
    if test.not_ and holds(context, test.not_) and (unwanted := describe(context, test.not_)):
        return f"Not with {unwanted}."
    if carried := [name for name in test.lacks if context.carried(name)]:
        return f"Not with {listed(carried)}."
    if (test.roll is not None and value(context, "roll") is None) or (
        test.lucky is not None and context.visit.lucky is None
    ):
        return "Not this time."
    needs = describe(context, test)
    return f"Needs {needs}." if needs else "Not this time."


def describe(context: Context, test: Condition) -> str:
    """What a condition asks for, as a phrase. Empty where that cannot be put simply."""
    parts = [pack.tally(test.has), *test.discipline, *(f"the {name}" for name in test.circle)]
    if in_hand := (*test.wielding, *test.weapon_kind):
        parts.append(f"{listed(in_hand, 'or').replace('_', ' ')} in hand")
    if test.has_weapon:
        parts.append(listed(test.has_weapon, "or"))
    if test.fought_with:
        parts.append(f"a fight with {listed(test.fought_with, 'or')}")
    if test.rank:
        parts.append(f"the rank of {test.rank}")
    if test.lucky is not None:
        parts.append("a lucky throw" if test.lucky else "an unlucky throw")
    if test.answered:
        parts.append(f"a {test.answered} answer")
    if test.roll is not None:
        low, high = bounds(test.roll)
        parts.append(f"a roll of {f'{low}–{high}' if low < high and ' or ' not in str(test.roll) else test.roll}")
    parts += [_comparison_words(context, *comparison) for comparison in test.comparisons]
    parts += [listed(filter(None, (describe(context, inner) for inner in test.any)), "or")]
    parts += [describe(context, inner) for inner in test.all]
    return listed(filter(None, parts))


def _comparison_words(context: Context, how: str, name: str, other: Amount) -> str:
    nouns = {"gold": context.rules.gold_name, "rounds": "rounds", "wounds": "lost in the fight", "meals": "Meals"}
    nouns |= {"roll": "on the roll", "kills": "of them down", "weapons": "weapons", "backpack_items": "Backpack Items"}
    nouns |= {key: key for key in context.rules.ammunition} | {"special_items": "Special Items"}
    nouns |= {coin: purse.name_of(context, coin) for coin in context.rules.coins} | {"money": context.rules.gold_name}
    noun = context.rules.name_of(name) if name in context.rules.scores else nouns.get(name)
    if noun is None:
        return ""
    words = {"at_least": "at least", "at_most": "at most", "above": "over", "below": "under", "equal": "exactly"}
    return f"{words[how]} {amount(context, other)} {noun}"

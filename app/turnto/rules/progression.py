"""Learning and forgetting disciplines, with the weapons and the circles that follow from them."""

from collections.abc import Collection

from turnto.book.progression import Discipline
from turnto.book.ruleset import RuleSet
from turnto.rules import chart
from turnto.rules.context import Context
from turnto.rules.dice import throw


def closed_circles(rules: RuleSet, disciplines: Collection[str]) -> list[str]:
    return [name for name, circle in rules.circles.items() if all(needed in disciplines for needed in circle.needs)]


def circles_closed_by(context: Context, discipline: str) -> list[str]:
    """The circles that are whole with this discipline and the hero's others, and are not whole without it."""
    rules = context.rules
    closed = closed_circles(rules, {*context.hero.disciplines, discipline})
    return [name for name in closed if discipline in rules.circles[name].needs]


def learn(context: Context, name: str, weapon: str | None = None) -> None:
    """Gives the hero a discipline, or a weapon for one that he has."""
    hero, rule = context.hero, context.rules.disciplines.get(name)
    if rule and rule.weapons:
        hero.skilled_weapon = weapon or hero.skilled_weapon
        draw_lot(context, name)
    elif weapon:
        hero.mastered.setdefault(name, []).append(weapon)
    is_new = name not in hero.disciplines
    if is_new:
        hero.disciplines.append(name)
    context.say("gain", f"You learn {context.full_name(name)}")
    if is_new:
        _shift_scores_for_circles(context, name, 1)


def draw_lot(context: Context, name: str) -> None:
    """Draws the weapon of a discipline that has one. Once drawn it stays, so that picking again cannot change it."""
    weapons = context.rules.all_disciplines[name].weapons
    if weapons and context.hero.skilled_weapon is None:
        [face] = throw(context, 1, f"for the weapon of your {name}")
        context.hero.skilled_weapon = weapons[face - context.rules.faces[0]]


def forget(context: Context, name: str) -> None:
    hero = context.hero
    if name in hero.disciplines:
        _shift_scores_for_circles(context, name, -1)
        hero.disciplines.remove(name)
    else:
        hero.former_disciplines.remove(name)
    hero.mastered.pop(name, None)
    hero.suspended = [other for other in hero.suspended if other != name]
    if (power := context.rules.powers.get(hero.power or "")) and power.discipline == name:
        hero.power = None


def drop_unused_lot(context: Context) -> None:
    """Forgets the weapon that was drawn by lot, if the hero has no discipline for it."""
    if not any(rule.weapons for rule in context.disciplines.values()):
        context.hero.skilled_weapon = None


def _shift_scores_for_circles(context: Context, discipline: str, direction: int) -> None:
    for circle in circles_closed_by(context, discipline):
        for score, bonus in context.rules.circles[circle].adds.items():
            chart.shift_bonus(context, score, direction * bonus, circle)


def healing(context: Context) -> dict[str, int]:
    """The health that each of the hero's disciplines restores in a section with no fight."""
    healers = {name: rule for name, rule in context.disciplines.items() if rule.heals}
    replaced = {name for rule in healers.values() for name in rule.replaces}
    return {name: _healing_left(context, rule) for name, rule in healers.items() if name not in replaced}


def _healing_left(context: Context, rule: Discipline) -> int:
    return (
        rule.heals if rule.heals_at_most is None else max(0, min(rule.heals, rule.heals_at_most - context.hero.healed))
    )


def count_healing(context: Context, discipline: str, restored: int) -> None:
    if context.disciplines[discipline].heals_at_most is not None:
        context.hero.healed += restored

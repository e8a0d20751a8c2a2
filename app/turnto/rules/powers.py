"""Powers: switching on one that has a price, and which of them acts in a round."""

from collections.abc import Collection, Iterator
from functools import partial

from turnto.book.progression import Power
from turnto.errors import Refused
from turnto.rules import chart
from turnto.rules.action import Action, Offered, Verb
from turnto.rules.context import Context
from turnto.rules.naming import one_of
from turnto.words import fold, listed


def held(context: Context) -> dict[str, Power]:
    """The powers for which the hero has the discipline and the rank, by id, with their present figures."""
    return {
        key: context.at_present_rank(power)
        for key, power in context.rules.powers.items()
        if context.knows(power.discipline) and (power.rank is None or context.has_rank(power.rank))
    }


def switched_on(context: Context) -> Power | None:
    return held(context).get(context.hero.power) if context.hero.power else None


def least_health(power: Power) -> int:
    """The least health at which a power acts. Its price alone never kills."""
    return max(power.above, power.cost) + 1


def acting(context: Context, immune: Collection[str], health: int) -> Power | None:
    """The one power that acts in a round: that which is switched on if it can, or else the best free one."""
    able = {key: power for key, power in held(context).items() if not any(name in immune for name in power.immunity)}
    chosen = able.get(context.hero.power or "")
    if chosen and health >= least_health(chosen):
        return chosen
    return max(
        (power for power in able.values() if power.skill and not power.cost),
        key=lambda power: power.skill,
        default=None,
    )


def switches(context: Context) -> Iterator[Offered]:
    """A switch for each power that has a price."""
    rules = context.rules
    for key, power in held(context).items():
        if not power.cost:
            continue
        on = context.hero.power != key
        price = f"{power.skill:+} {rules.name_of(rules.skill)} for {power.cost} {rules.name_of(rules.health)} a round"
        label = f"Use {power.name}: {price}" if on else f"Stop using {power.name}"
        action = Action(Verb.POWER, key, other="on" if on else "off")
        yield Offered(action, label, "item", partial(_switch, context, key, on=on), subject=key, costly=on)


def rescues(context: Context) -> Iterator[Offered]:
    """The powers that restore health in a fight. They are offered once the hero is low enough to need one."""
    rules = context.rules
    for key, power in held(context).items() if context.fighting else ():
        if power.restores and key not in context.hero.spent and context.health <= power.at_most:
            label = f"Use {power.name}: +{power.restores} {rules.name_of(rules.health)}, once in this book"
            yield Offered(Action(Verb.USE, key), label, "option", partial(_rescue, context, key, power), subject=key)


def why_no_rescue(context: Context, name: str) -> str | None:
    """Why the power of this name cannot be used now. None if there is no such power."""
    for key, power in context.rules.powers.items():
        if power.restores and fold(name) == fold(key):
            if key in context.hero.spent:
                return f"{power.name} works only once in a book."
            health = context.rules.name_of(context.rules.health)
            return f"{_needs(power)} It works in a fight, at {power.at_most} {health} or less."
    return None


def _rescue(context: Context, key: str, power: Power) -> None:
    context.hero.spent.append(key)
    chart.change_score(context, context.rules.health, power.restores, power.name)


def _needs(power: Power) -> str:
    return f"Needs {power.discipline} and the rank of {power.rank}." if power.rank else f"Needs {power.discipline}."


def switch_named(context: Context, name: str, *, on: bool) -> None:
    priced = {key: power for key, power in context.rules.powers.items() if power.cost}
    none_fits = f"The powers are {listed(priced)}." if priced else "These rules have no power to switch on or off."
    key = one_of(name, priced, none_fits)
    if key not in held(context):
        raise Refused(_needs(priced[key]))
    _switch(context, key, on=on)


def _switch(context: Context, key: str, *, on: bool) -> None:
    """Switching one on switches any other off."""
    if on != (context.hero.power == key):
        context.hero.power = key if on else None
        context.say("info", f"{context.rules.powers[key].name} is {'on' if on else 'off'}")

"""Powers: switching on one that has a price, and which of them acts in a round."""

from collections.abc import Collection, Iterator
from functools import partial

from turnto.book.progression import Power
from turnto.errors import Refused
from turnto.rules.action import Action, Offered, Verb
from turnto.rules.context import Context
from turnto.rules.naming import one_of
from turnto.words import listed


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
    return max((power for power in able.values() if not power.cost), key=lambda power: power.skill, default=None)


def offers(context: Context) -> Iterator[Offered]:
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


def switch_named(context: Context, name: str, *, on: bool) -> None:
    priced = {key: power for key, power in context.rules.powers.items() if power.cost}
    none_fits = f"The powers are {listed(priced)}." if priced else "These rules have no power to switch on or off."
    key = one_of(name, priced, none_fits)
    if key not in held(context):
        power = priced[key]
        raise Refused(f"Needs {power.discipline}{f' and the rank of {power.rank}' if power.rank else ''}.")
    _switch(context, key, on=on)


def _switch(context: Context, key: str, *, on: bool) -> None:
    """Switching one on switches any other off."""
    if on != (context.hero.power == key):
        context.hero.power = key if on else None
        context.say("info", f"{context.rules.powers[key].name} is {'on' if on else 'off'}")

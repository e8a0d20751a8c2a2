"""Powers: switching on one that has a price, and which of them acts in a round."""

from collections.abc import Collection, Iterator
from functools import partial

from turnto.book.progression import Power
from turnto.errors import Refused
from turnto.rules import chart
from turnto.rules.action import Action, Offered, Verb
from turnto.rules.context import Context
from turnto.rules.naming import one_of
from turnto.state import Fight
from turnto.words import fold, listed


def held(context: Context) -> dict[str, Power]:
    """The powers for which the hero has the discipline and the rank, by id, with their present figures."""
    powers = {
        key: context.at_present_rank(power)
        for key, power in context.rules.powers.items()
        if context.knows(power.discipline) and (power.rank is None or context.has_rank(power.rank))
    }
    # A free power costs nothing to keep, and may be all that a foe is open to.
    replaced = {name for power in powers.values() for name in power.replaces}
    return {key: power for key, power in powers.items() if power.is_free or power.discipline not in replaced}


def switched_on(context: Context) -> Power | None:
    return held(context).get(context.hero.power) if context.hero.power else None


def least_health(power: Power) -> int:
    """The least health at which a power acts. Its price alone never kills."""
    return max(power.above, power.cost) + 1


def acting(context: Context, immune: Collection[str], health: int, spent: Collection[str] = ()) -> Power | None:
    """The one power that acts in a round: that which is switched on if it can, or else the best free one."""
    able = {key: power for key, power in held(context).items() if not any(name in immune for name in power.immunity)}
    chosen = able.get(context.hero.power or "")
    if chosen and health >= least_health(chosen) and chosen.name not in spent:
        return chosen
    return max(
        (power for power in able.values() if power.is_free),
        key=lambda power: power.skill,
        default=None,
    )


def terms_in_words(context: Context, power: Power) -> str:
    """What a power that is switched on gives, and for what."""
    rules = context.rules
    gives = f"{power.skill:+} {rules.name_of(rules.skill)}"
    if power.strike or power.strike_dice:
        gives = f"a strike of {power.strike or f'{power.strike_dice} dice'}"
    return f"{gives} for {power.cost} {rules.name_of(rules.health)}{', once a fight' if power.once else ' a round'}"


def switches(context: Context) -> Iterator[Offered]:
    """A switch for each power that has a price."""
    for key, power in held(context).items():
        if not power.cost:
            continue
        on = context.hero.power != key
        label = f"Use {power.name}: {terms_in_words(context, power)}" if on else f"Stop using {power.name}"
        action = Action(Verb.POWER, key, other="on" if on else "off")
        yield Offered(action, label, "item", partial(_switch, context, key, on=on), subject=key, costly=on)


def rescues(context: Context) -> Iterator[Offered]:
    """The powers that restore health in a fight. They are offered once the hero is low enough to need one."""
    rules = context.rules
    for key, power in held(context).items() if context.fighting else ():
        if power.restores and key not in context.hero.spent and context.health <= power.at_most:
            label = f"Use {power.name}: +{power.restores} {rules.name_of(rules.health)}, once in this book"
            yield Offered(Action(Verb.USE, key), label, "option", partial(_rescue, context, key, power), subject=key)


def spells(context: Context) -> Iterator[Offered]:
    """The powers that are cast before a fight's first round."""
    fight, health = context.fighting, context.rules.name_of(context.rules.health)
    for key, power in held(context).items():
        if fight and power.modifiers and not fight.round and power.name not in fight.spent:
            label, cast = f"Use {power.name} for {power.price} {health}", partial(_cast, context, fight, power)
            too_weak = f"Needs over {power.price} {health}." if context.health <= power.price else None
            yield Offered(Action(Verb.USE, key), label, "option", cast, too_weak, key, costly=True)


def _cast(context: Context, fight: Fight, power: Power) -> None:
    fight.spent.append(power.name)
    fight.encounter = fight.encounter.model_copy(update={"modifiers": (*fight.encounter.modifiers, *power.modifiers)})
    chart.change_score(context, context.rules.health, -power.price, power.name)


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

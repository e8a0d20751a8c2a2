"""Things that can be used more than once. The doses left are in the name, as a variant: `Elixir (2 doses)`."""

import re

from turnto.rules.context import Context
from turnto.words import base_name, counted


def without_doses(name: str) -> str:
    return re.sub(r" \(\d+ doses?\)$|, \d+ doses?(?=\)$)", "", name)


def define(context: Context, name: str, count: int) -> str:
    """Makes the variant of an item that has that many doses, and returns its name."""
    plain, doses = without_doses(name), counted(count, "dose")
    new = f"{plain} ({doses})" if plain == base_name(plain) else f"{plain[:-1]}, {doses})"
    context.define(new, context.item(name).model_copy(update={"doses": count}))
    return new


def refill(context: Context, name: str, count: int) -> None:
    """Leaves that many doses in one carried item, which keeps its place on the chart."""
    hero, new = context.hero, define(context, name, count)
    hero.items[hero.items.index(name)] = new
    if hero.wielded == name and name not in hero.items:
        hero.wielded = new

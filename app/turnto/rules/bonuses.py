"""What the hero's own weapon, disciplines, power and kit add to his skill in a fight."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from turnto.book.progression import Power
from turnto.rules import chart, powers
from turnto.rules.context import Context
from turnto.words import base_name


class Bonus(NamedTuple):
    label: str
    amount: int
    source: str = ""
    """The discipline or item by which a fight's `immune`, or another bonus's `replaces`, names it."""
    replaces: tuple[str, ...] = ()


def hero_bonuses(
    context: Context, weapon: str | None, power: Power | None, immune: Collection[str] = (), *, bare_hands: bool = True
) -> list[tuple[str, int]]:
    """Each as its label and its amount, for a hero who fights with that weapon and that power.

    Without `bare_hands`, having no weapon counts for nothing, as in a fight of minds.
    """
    bonuses = [_weapon_bonus(context, weapon)] if weapon or bare_hands else []
    bonuses += _discipline_bonuses(context, weapon)
    if power:
        bonuses.append(Bonus(power.name, power.skill, replaces=power.replaces))
    bonuses += _kit_bonuses(context)
    counting = [bonus for bonus in bonuses if bonus.amount and bonus.source not in immune]
    replaced = {name for bonus in counting for name in bonus.replaces}
    return [(bonus.label, bonus.amount) for bonus in counting if bonus.source not in replaced]


def usual_bonuses(context: Context) -> list[tuple[str, int]]:
    """The bonuses that the hero would have in a fight with no terms of its own."""
    weapon = context.hero.wielded
    if weapon and chart.blocked_by(context, weapon):
        weapon = None
    return hero_bonuses(context, weapon, powers.acting(context, (), context.health))


def _item_bonus(name: str, amount: int) -> Bonus:
    return Bonus(base_name(name), amount, source=base_name(name))


def _weapon_bonus(context: Context, weapon: str | None) -> Bonus:
    if weapon:
        return _item_bonus(weapon, context.item(weapon).skill)
    trained = [rule.unarmed for rule in context.disciplines.values() if rule.unarmed is not None]
    return Bonus("bare hands", max([context.rules.unarmed, *trained]))


def _discipline_bonuses(context: Context, weapon: str | None) -> Iterator[Bonus]:
    kinds = context.weapon_kinds(weapon) if weapon else ()
    for name, rule in context.disciplines.items():
        if not rule.all_weapons or any(kind in context.weapons_of(name) for kind in kinds):
            yield Bonus(name, rule.skill, source=name, replaces=rule.replaces)


def _kit_bonuses(context: Context) -> Iterator[Bonus]:
    for name in chart.in_use(context):
        if not context.item(name).wieldable:
            yield _item_bonus(name, context.item(name).skill)
    if boost := context.visit.boost:
        yield _item_bonus(boost, context.item(boost).boost)

"""The view of the hero's things and gold."""

from collections import Counter
from collections.abc import Sequence

from turnto.book.model import Item
from turnto.rules import Context, pack, purse
from turnto.rules.item_effects import effects_of_use
from turnto.state import Hero
from turnto.view.models import Carried, Coins, PackView, Shelf
from turnto.words import base_name


def pack_view(context: Context, before: Hero | None = None) -> PackView:
    """`before` is the hero before the latest action, to mark what that changed."""
    rules, hero = context.rules, context.game.hero
    before = before or hero
    weapons = pack.of_kind(context, "weapon")
    hands = "" if rules.max_weapons is None else f"{len(weapons)}/{rules.max_weapons}"

    def shelf(key: str, title: str, items: Sequence[str], fill: str = "") -> Shelf:
        carried = [
            Carried(name, number, number > before.items.count(name), name == hero.wielded)
            for name, number in Counter(items).items()
        ]
        return Shelf(key, title, tuple(items), tuple(sorted(carried, key=lambda one: not one.in_hand)), fill)

    stored = [Carried(name, number, is_new=False, in_hand=False) for name, number in Counter(hero.safekeeping).items()]
    shelves = [
        shelf("weapons", "Weapons", weapons, hands),
        shelf("backpack", "Backpack", pack.of_kind(context, "backpack"), _backpack_fill(context)),
        shelf("special", "Special Items", pack.of_kind(context, "special"), _special_fill(context)),
        *(
            shelf(key, key.title(), pack.members(context, name), _ammunition_fill(context, name))
            for key, name in rules.ammunition.items()
        ),
        shelf("states", "Lasting effects", pack.of_kind(context, "state")),
        Shelf("safekeeping", "In safekeeping", tuple(hero.safekeeping), tuple(stored), ""),
    ]
    return PackView.model_construct(
        shelves=tuple(one for one in shelves if one.items or one.fill or one.key == "backpack"),
        wielded=hero.wielded,
        has_backpack=rules.backpack_slots is None or bool(pack.of_kind(context, "pack")),
        variants=frozenset(name for name in (*hero.items, *hero.safekeeping) if _is_variant(context, name)),
        ammunition=tuple((key, hero.items.count(name)) for key, name in rules.ammunition.items()),
        coins=tuple(Coins(coin, purse.name_of(context, coin), purse.held(context, coin)) for coin in rules.coins),
        stored_gold=hero.stored_gold,
        gold_name=rules.gold_name,
        gold=hero.gold,
        max_gold=rules.max_gold,
        gold_change=hero.gold - before.gold,
    )


def _is_variant(context: Context, name: str) -> bool:
    return name != base_name(name) and (name in context.book.items or name in context.game.hero.lore)


def _backpack_fill(context: Context) -> str:
    slots = pack.backpack_size(context)
    if slots is None:
        return ""
    return f"{pack.slots_used(context)}/{slots}" if pack.of_kind(context, "pack") else "lost"


def _special_fill(context: Context) -> str:
    limit = pack.special_item_limit(context)
    return "" if limit is None else f"{pack.slots_used(context, 'special')}/{limit}"


def _ammunition_fill(context: Context, name: str) -> str:
    capacity = pack.capacity_for(context, name)
    return f"{context.hero.items.count(name)}/{capacity}" if capacity else ""


def effects(context: Context, item: Item) -> str:
    """What an item does, in a few words made from its figures."""
    rules = context.rules
    skill, health = rules.name_of(rules.skill), rules.name_of(rules.health)
    told = []
    if item.skill:
        told.append(f"{item.skill:+} {skill} in hand" if item.wieldable else f"{item.skill:+} {skill}")
    if item.health:
        told.append(f"+{item.health} {health} while worn")
    if item.boost:
        told.append(f"{item.boost:+} {skill} for one fight")
    told += effects_of_use(context, item.use)
    told += [f"{effect} each section" for effect in effects_of_use(context, item.each_section)]
    if item.food:
        told.append(f"+{rules.meal_restores} {health}" if rules.meal_restores else "food")
    told += [f"holds {count} {name}s" for name, count in item.holds.items()]
    if item.doses > 1:
        told.append(f"{item.doses} doses")
    if item.slots != 1 and item.kind == "backpack":
        told.append(f"takes {item.slots or 'no'} slots")
    return ", ".join(told)

"""What the hero carries: the limits, and items coming and going."""

from collections.abc import Iterable

from turnto.book.script import Step
from turnto.rules import chart
from turnto.rules.context import Context
from turnto.state import Pile, Stash
from turnto.words import base_name, listed

_KINDS = {"weapons": "weapon", "backpack_items": "backpack", "special_items": "special"}
GROUP_OF_KIND = {kind: group for group, kind in _KINDS.items()}


def of_kind(context: Context, kind: str) -> list[str]:
    return [name for name in context.hero.items if context.item(name).kind == kind]


def members(context: Context, group: str, among: list[str] | None = None) -> list[str]:
    """The carried items that are in a group, or that answer to an item's name."""
    items = context.hero.items if among is None else among
    if group in _KINDS:
        return [name for name in items if context.item(name).kind == _KINDS[group]]
    if group == "special_weapons":
        return [name for name in items if context.item(name).kind == "special" and context.item(name).weapon]
    if group == "food":
        return [name for name in items if context.item(name).food]
    if group == "wielded":
        return [name for name in items if name == context.hero.wielded][:1]
    return [name for name in items if context.is_a(name, group)]


def without(context: Context, names: Iterable[str], kept: Iterable[str]) -> list[str]:
    spared = {name for group in kept for name in members(context, group)}
    return [name for name in names if name not in spared]


def parted_with_freely(context: Context, names: Iterable[str]) -> list[str]:
    """Those that the player may drop, sell or give up. The story needs the others."""
    return [name for name in names if not context.item(name).bound]


def entries(context: Context, names: Iterable[str]) -> list[str]:
    """The items as the chart lists them: in the order gained, with all of one that stacks in a single place."""
    listing: list[str] = []
    for name in names:
        if not (context.item(name).stacks and name in listing):
            listing.append(name)
    return listing


def with_stacks(context: Context, listing: Iterable[str]) -> list[str]:
    """The items that those entries stand for."""
    items = context.hero.items
    return [name for name in listing for _ in range(items.count(name) if context.item(name).stacks else 1)]


def slots_used(context: Context, kind: str = "backpack") -> int:
    return sum(context.item(name).slots for name in entries(context, of_kind(context, kind)))


def backpack_size(context: Context) -> int | None:
    """The rule set's slots, and those that the hero's bags add."""
    slots = context.rules.backpack_slots
    return slots and slots + sum(context.item(name).adds_slots for name in context.hero.items)


def special_item_limit(context: Context) -> int | None:
    limit = context.book.max_special_items
    return context.rules.max_special_items if limit is None else limit


def has_backpack(context: Context) -> bool:
    return any(context.item(name).kind == "pack" for name in context.hero.items)


def free_slots(context: Context) -> int:
    if (size := backpack_size(context)) is None:
        return 999
    return max(0, size - slots_used(context)) if has_backpack(context) else 0


def capacity_for(context: Context, ammunition: str) -> int:
    """How much of it the hero's quivers and their like can hold."""
    return sum(context.item(name).holds.get(ammunition, 0) for name in context.hero.items)


def over_limit(context: Context, name: str, leaving: str | None = None) -> str | None:
    """Why the item does not fit, even if `leaving` were left behind."""
    item, rules = context.item(name), context.rules
    left = context.item(leaving) if leaving and context.item(leaving).kind == item.kind else None
    freed = left.slots if left and not (left.stacks and context.hero.items.count(leaving or "") > 1) else 0
    if item.stacks and name in context.hero.items:
        return None
    if item.kind == "weapon" and rules.max_weapons is not None:
        if len(of_kind(context, "weapon")) - (1 if left else 0) >= rules.max_weapons:
            return f"You can carry only {rules.max_weapons} weapons."
    elif item.kind == "backpack" and (size := backpack_size(context)) is not None:
        if not has_backpack(context):
            return "You have no Backpack."
        if item.slots and item.slots > size - slots_used(context) + freed - (left.adds_slots if left else 0):
            return "Your Backpack is full." if item.slots == 1 else f"It needs {item.slots} free slots."
    elif item.kind == "special" and (limit := special_item_limit(context)) is not None:
        if item.slots and item.slots > limit - slots_used(context, "special") + freed:
            return f"You can carry only {limit} Special Items."
    elif item.kind == "ammunition" and context.hero.items.count(name) >= (capacity := capacity_for(context, name)):
        return f"You can hold only {capacity}." if capacity else "You have nothing to hold it."
    return None


def no_room(context: Context, name: str, leaving: str | None = None) -> str | None:
    """Why the hero cannot take an item. Where the rules are not enforced, their limits only warn."""
    if context.item(name).kind == "pack" and has_backpack(context):
        return "You already have a Backpack."
    return over_limit(context, name, leaving) if context.rules.enforced else None


def is_armed_by(context: Context, name: str | None) -> bool:
    """Whether it is a real weapon, and not one whose own penalty is as bad as bare hands."""
    if name is None:
        return False
    item = context.item(name)
    return item.wieldable and (item.skill >= 0 or item.skill > context.rules.unarmed)


def gain(context: Context, name: str, *, used: bool = False) -> None:
    """Puts an item on the chart. Armour adds to current health only the first time that it is worn."""
    hero, item, health = context.hero, context.item(name), context.rules.health
    if item.kind == "state" and name in hero.items:
        return
    if not context.rules.enforced and (warning := over_limit(context, name)):
        context.say("info", f"Over the usual limit. {warning.removesuffix('.')}")
    before = chart.ceiling(context, health) if item.health else 0
    hero.items.append(name)
    if item.wieldable and (
        hero.wielded is None or (is_armed_by(context, name) and not is_armed_by(context, hero.wielded))
    ):
        hero.wielded = name
    if item.health and (context.game.creation or not (used or _has_set_down_the_like(context, name))):
        chart.change_score(context, health, max(0, chart.ceiling(context, health) - before), name)
    _clamp_health(context, name)


def _has_set_down_the_like(context: Context, name: str) -> bool:
    def sort(armour: str) -> str:
        return context.item(armour).worn or base_name(armour)

    lying = [other for pile in context.visit.piles if pile.used for other in pile.items]
    return any(context.item(other).health and sort(other) == sort(name) for other in lying)


def remove(context: Context, name: str) -> list[str]:
    """Takes an item off the chart, and returns all that went: a Backpack or a quiver takes its contents."""
    hero = context.hero
    contents = _contents(context, name)
    for gone in (name, *contents):
        hero.items.remove(gone)
    if hero.wielded and hero.wielded not in hero.items:
        weapons = [held for held in hero.items if context.item(held).wieldable]
        hero.wielded = max(weapons, key=lambda held: is_armed_by(context, held), default=None)
    _clamp_health(context, name)
    return [name, *contents]


def _contents(context: Context, name: str) -> list[str]:
    """What the hero could not carry without this item."""
    item = context.item(name)
    if item.kind == "pack":
        return of_kind(context, "backpack")
    contents: list[str] = []
    if item.adds_slots:
        excess = item.adds_slots - item.slots - free_slots(context)
        others = [other for other in of_kind(context, "backpack") if other != name and context.item(other).slots]
        contents = others[len(others) - excess :] if excess > 0 else []
    for ammunition, room in item.holds.items():
        contents += [ammunition] * (context.hero.items.count(ammunition) - (capacity_for(context, ammunition) - room))
    return contents


def _clamp_health(context: Context, why: str) -> None:
    health = context.hero.scores[context.rules.health]
    if (
        health.current > health.initial
        and (excess := health.current - chart.ceiling(context, context.rules.health)) > 0
    ):
        chart.change_score(context, context.rules.health, -excess, why)


def receive(context: Context, names: Iterable[str], why: str, *, loot: bool = False, used: bool = False) -> None:
    """Gives the hero the items that fit. The rest lie in the section."""
    taken, left = [], []
    first_report = len(context.events)
    for name in sorted(names, key=lambda name: not (context.item(name).kind == "pack" or context.item(name).holds)):
        if not no_room(context, name):
            gain(context, name, used=used)
            taken.append(name)
        elif context.item(name).kind != "pack":
            left.append(name)
    if taken:
        only_states = all(context.item(name).kind == "state" for name in taken)
        context.say("gain", f"{'On your chart:' if only_states else 'You take'} {tally(taken)}", why)
        context.events.insert(first_report, context.events.pop())
    if loot:
        remember_loot(context, taken)
    if left:
        context.visit.piles.append(Pile(items=left, loot=loot, used=used))
        context.say("info", f"You have no room for {tally(left)}")


def on_sale(context: Context) -> dict[str, int]:
    """What the shop here still has, with its price."""
    shop, bought = context.visit.shop, context.visit.bought
    if shop is None:
        return {}
    return {name: price for name, price in shop.sells.items() if not shop.stock or bought.count(name) < shop.stock}


def remember_loot(context: Context, names: Iterable[str]) -> None:
    context.game.looted += [f"{context.visit.section}:{name}" for name in names]


def forfeit(context: Context, names: Iterable[str], why: str, stash: str | None = None) -> None:
    """Takes items from the hero, for good or into a stash."""
    hero = context.hero
    in_hand = hero.wielded
    gone = [item for name in list(names) if name in hero.items for item in remove(context, name)]
    if gone:
        only_states = all(context.item(name).kind == "state" for name in gone)
        context.say("loss", f"{'Off your chart:' if only_states else 'You lose'} {tally(gone)}", why)
    if stash and gone:
        held = hero.stashes.setdefault(stash, Stash())
        held.items += gone
        held.wielded = held.wielded or (in_hand if in_hand in gone else None)


def forfeit_places(context: Context, group: str, places: Iterable[int], step: Step) -> None:
    """Takes the items at those places in a list, counted from 1 before any goes. An empty place costs nothing."""
    items = context.hero.items
    listed_at = [
        index
        for index, name in enumerate(items)
        if members(context, group, [name]) and not (context.item(name).stacks and name in items[:index])
    ]
    hit = {listed_at[place - 1] for place in places if 0 < place <= len(listed_at)}
    stacks = {items[index] for index in hit if context.item(items[index]).stacks}
    hit = {index for index, name in enumerate(items) if index in hit or name in stacks}
    names = without(context, parted_with_freely(context, (items[index] for index in sorted(hit))), step.keep)
    # They go to the front, as it is the first of a name that is removed.
    rest = [name for index, name in enumerate(items) if index not in hit or name not in names]
    context.hero.items = [*names, *rest]
    forfeit(context, names, step.why, step.stash)


def forfeit_set_down(context: Context, groups: Iterable[str], step: Step, count: int | None = None) -> None:
    """Takes a loss from what the hero has set down here. Otherwise dropping a thing for a moment would save it."""
    for pile in [pile for pile in context.visit.piles if pile.used]:
        spared = {name for group in step.keep for name in members(context, group, pile.items)}
        hit = {name for group in groups for name in members(context, group, pile.items)} - spared
        gone = [name for name in pile.items if name in hit][:count]
        for name in gone:
            pile.items.remove(name)
            context.say("loss", f"You lose the {name} that you set down", step.why)
            if step.stash:
                context.hero.stashes.setdefault(step.stash, Stash()).items.append(name)
        count = count and count - len(gone)


def set_down(context: Context, name: str) -> None:
    """Drops an item. It stays on offer while the hero is in the section."""
    piles = context.visit.piles
    pile = next((pile for pile in piles if pile.used), None)
    if pile is None:
        piles.append(pile := Pile(items=[], used=True))
    context.say("loss", f"You leave {name}")
    pile.items += remove(context, name)


def wield(context: Context, name: str | None) -> None:
    if context.hero.wielded != name:
        context.hero.wielded = name
        context.say("info", f"You wield {name}" if name else "You put your weapon away")


def tally(names: Iterable[str]) -> str:
    """The names as a phrase, such as "Rope and Meal ×2"."""
    names = list(names)
    if len(names) == 1:
        return names[0]
    return listed(name if (count := names.count(name)) == 1 else f"{name} ×{count}" for name in dict.fromkeys(names))

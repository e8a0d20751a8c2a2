"""What the hero carries: the limits, and items coming and going."""

from collections.abc import Iterable
from operator import attrgetter

from turnto.book.script import Step
from turnto.rules import chart
from turnto.rules.play import Play
from turnto.state import Pile, Stash
from turnto.words import base_name, listed

_KINDS = {"weapons": "weapon", "backpack_items": "backpack", "special_items": "special"}


def of_kind(play: Play, kind: str) -> list[str]:
    return [name for name in play.game.hero.items if play.item(name).kind == kind]


def members(play: Play, group: str, among: list[str] | None = None) -> list[str]:
    """The carried items that are in a group, or that answer to an item's name."""
    items = play.game.hero.items if among is None else among
    if group in _KINDS:
        return [name for name in items if play.item(name).kind == _KINDS[group]]
    if group == "special_weapons":
        return [name for name in items if play.item(name).kind == "special" and play.item(name).weapon]
    if group == "food":
        return [name for name in items if play.item(name).food]
    if group == "wielded":
        return [name for name in items if name == play.game.hero.wielded][:1]
    return [name for name in items if play.is_a(name, group)]


def without(play: Play, names: Iterable[str], kept: Iterable[str]) -> list[str]:
    spared = {name for group in kept for name in members(play, group)}
    return [name for name in names if name not in spared]


def slots_used(play: Play) -> int:
    return sum([item.slots for item in map(play.item, play.game.hero.items) if item.kind == "backpack"])


def has_backpack(play: Play) -> bool:
    return "pack" in map(attrgetter("kind"), map(play.item, play.game.hero.items))


def free_slots(play: Play) -> int:
    if play.rules.backpack_slots is None:
        return 999
    return max(0, play.rules.backpack_slots - slots_used(play)) if has_backpack(play) else 0


def over_limit(play: Play, name: str, leaving: str | None = None) -> str | None:
    """Why the item does not fit, even if `leaving` were left behind."""
    item, rules = play.item(name), play.rules
    left = play.item(leaving) if leaving and play.item(leaving).kind == item.kind else None
    if item.kind == "weapon" and rules.max_weapons is not None:
        if len(of_kind(play, "weapon")) - bool(left) >= rules.max_weapons:
            return f"You can carry only {rules.max_weapons} weapons."
    elif item.kind == "backpack" and rules.backpack_slots is not None:
        if not has_backpack(play):
            return "You have no Backpack."
        if item.slots and item.slots > rules.backpack_slots - slots_used(play) + (left.slots if left else 0):
            return "Your Backpack is full." if item.slots == 1 else f"It needs {item.slots} free slots."
    return None


def no_room(play: Play, name: str, leaving: str | None = None) -> str | None:
    """Why the hero cannot take it. Under a book's own rules the limits only warn."""
    if play.item(name).kind == "pack" and has_backpack(play):
        return "You already have a Backpack."
    return None if play.book.own_rules else over_limit(play, name, leaving)


def is_armed_by(play: Play, name: str | None) -> bool:
    """Whether it is a real weapon, and not one whose own penalty is as bad as bare hands."""
    if name is None:
        return False
    item = play.item(name)
    return item.wieldable and (item.skill >= 0 or item.skill > play.rules.unarmed)


def gain(play: Play, name: str, *, used: bool = False) -> None:
    """Puts an item on the chart. Armour adds to current health only the first time that it is worn."""
    hero, item, health = play.game.hero, play.item(name), play.rules.health
    if item.kind == "state" and name in hero.items:
        return
    if play.book.own_rules and (warning := over_limit(play, name)):
        play.say("info", f"Over the usual limit. {warning.removesuffix('.')}")
    before = chart.ceiling(play, health) if item.health else 0
    hero.items.append(name)
    if item.wieldable and (hero.wielded is None or (is_armed_by(play, name) and not is_armed_by(play, hero.wielded))):
        hero.wielded = name
    if item.health and (play.game.creation or not (used or _has_set_down_the_like(play, name))):
        chart.change_score(play, health, max(0, chart.ceiling(play, health) - before), name)
    _clamp_health(play, name)


def _has_set_down_the_like(play: Play, name: str) -> bool:
    def sort(armour: str) -> str:
        return play.item(armour).worn or base_name(armour)

    lying = [other for pile in play.game.visit.piles if pile.used for other in pile.items]
    return any(play.item(other).health and sort(other) == sort(name) for other in lying)


def remove(play: Play, name: str) -> list[str]:
    """Takes an item off the chart, and returns all that went: a Backpack takes its contents."""
    hero = play.game.hero
    contents = of_kind(play, "backpack") if play.item(name).kind == "pack" else []
    for gone in (name, *contents):
        hero.items.remove(gone)
    if hero.wielded and hero.wielded not in hero.items:
        weapons = [held for held in hero.items if play.item(held).wieldable]
        hero.wielded = max(weapons, key=lambda held: is_armed_by(play, held), default=None)
    _clamp_health(play, name)
    return [name, *contents]


def _clamp_health(play: Play, why: str) -> None:
    health = play.game.hero.scores[play.rules.health]
    if health.current > health.initial and (excess := health.current - chart.ceiling(play, play.rules.health)) > 0:
        chart.change_score(play, play.rules.health, -excess, why)


def receive(play: Play, names: Iterable[str], why: str, *, loot: bool = False, used: bool = False) -> None:
    """The hero takes what fits, and the rest lies there."""
    taken, left = [], []
    first_report = len(play.events)
    for name in sorted(names, key=lambda name: play.item(name).kind != "pack"):
        if not no_room(play, name):
            gain(play, name, used=used)
            taken.append(name)
        elif play.item(name).kind != "pack":
            left.append(name)
    if taken:
        only_states = all(play.item(name).kind == "state" for name in taken)
        play.say("gain", f"{'On your chart:' if only_states else 'You take'} {tally(taken)}", why)
        play.events.insert(first_report, play.events.pop())
    if loot:
        remember_loot(play, taken)
    if left:
        play.game.visit.piles.append(Pile(items=left, loot=loot, used=used))
        play.say("info", f"You have no room for {tally(left)}")


def on_sale(play: Play) -> dict[str, int]:
    """What the shop here still has, with its price."""
    shop, bought = play.game.visit.shop, play.game.visit.bought
    if shop is None:
        return {}
    return {name: price for name, price in shop.sells.items() if not shop.stock or bought.count(name) < shop.stock}


def remember_loot(play: Play, names: Iterable[str]) -> None:
    play.game.looted += [f"{play.game.visit.section}:{name}" for name in names]


def forfeit(play: Play, names: Iterable[str], why: str, stash: str | None = None) -> None:
    """The items go, for good or into a stash."""
    hero = play.game.hero
    in_hand = hero.wielded
    gone = [item for name in list(names) if name in hero.items for item in remove(play, name)]
    if gone:
        only_states = all(play.item(name).kind == "state" for name in gone)
        play.say("loss", f"{'Off your chart:' if only_states else 'You lose'} {tally(gone)}", why)
    if stash and gone:
        held = hero.stashes.setdefault(stash, Stash())
        held.items += gone
        held.wielded = held.wielded or (in_hand if in_hand in gone else None)


def forfeit_set_down(play: Play, groups: Iterable[str], step: Step, count: int | None = None) -> None:
    """A loss also falls on what the hero has set down here, or dropping a thing for a moment would save it."""
    for pile in [pile for pile in play.game.visit.piles if pile.used]:
        spared = {name for group in step.keep for name in members(play, group, pile.items)}
        hit = {name for group in groups for name in members(play, group, pile.items)} - spared
        gone = [name for name in pile.items if name in hit][:count]
        for name in gone:
            pile.items.remove(name)
            play.say("loss", f"You lose the {name} that you set down", step.why)
            if step.stash:
                play.game.hero.stashes.setdefault(step.stash, Stash()).items.append(name)
        count = count and count - len(gone)


def set_down(play: Play, name: str) -> None:
    """What the hero drops stays on offer while he is in the section."""
    piles = play.game.visit.piles
    pile = next((pile for pile in piles if pile.used), None)
    if pile is None:
        piles.append(pile := Pile(items=[], used=True))
    play.say("loss", f"You leave {name}")
    pile.items += remove(play, name)


def wield(play: Play, name: str) -> None:
    if play.game.hero.wielded != name:
        play.game.hero.wielded = name
        play.say("info", f"You wield {name}")


def tally(names: Iterable[str]) -> str:
    names = list(names)
    if len(names) == 1:
        return names[0]
    return listed(name if (count := names.count(name)) == 1 else f"{name} ×{count}" for name in dict.fromkeys(names))

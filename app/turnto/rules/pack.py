"""What the hero carries: the limits, and items coming and going."""

from collections import Counter
from collections.abc import Iterable

from turnto.rules import chart
from turnto.rules.play import Play
from turnto.state import Pile, Stash
from turnto.words import listed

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
    return sum(play.item(name).slots for name in of_kind(play, "backpack"))


def free_slots(play: Play) -> int:
    if play.rules.backpack_slots is None:
        return 999
    return max(0, play.rules.backpack_slots - slots_used(play)) if of_kind(play, "pack") else 0


def over_limit(play: Play, name: str, leaving: str | None = None) -> str | None:
    """Why the item does not fit, even if `leaving` were left behind."""
    item, rules = play.item(name), play.rules
    left = play.item(leaving) if leaving and play.item(leaving).kind == item.kind else None
    if item.kind == "weapon" and rules.max_weapons is not None:
        if len(of_kind(play, "weapon")) - bool(left) >= rules.max_weapons:
            return f"You can carry only {rules.max_weapons} weapons."
    elif item.kind == "backpack" and rules.backpack_slots is not None:
        if not of_kind(play, "pack"):
            return "You have no Backpack."
        if item.slots > free_slots(play) + (left.slots if left else 0):
            return "Your Backpack is full." if item.slots == 1 else f"It needs {item.slots} free slots."
    return None


def no_room(play: Play, name: str, leaving: str | None = None) -> str | None:
    """Why the hero cannot take it. Under a book's own rules the limits only warn."""
    if play.item(name).kind == "pack" and of_kind(play, "pack"):
        return "You already have a Backpack."
    return None if play.book.own_rules else over_limit(play, name, leaving)


def gain(play: Play, name: str, *, used: bool = False) -> None:
    """Puts an item on the chart. Armour adds to current health only the first time that it is worn."""
    hero, item, health = play.game.hero, play.item(name), play.rules.health
    if item.kind == "state" and name in hero.items:
        return
    if warning := over_limit(play, name):
        play.say("info", f"Over the usual limit. {warning.removesuffix('.')}")
    before = chart.ceiling(play, health)
    hero.items.append(name)
    if item.wieldable and hero.wielded is None:
        hero.wielded = name
    raised = chart.ceiling(play, health) - before
    if raised > 0 and not used:
        chart.change_score(play, health, raised, name)
    _clamp_health(play, name)


def remove(play: Play, name: str) -> list[str]:
    """Takes an item off the chart, and returns all that went: a Backpack takes its contents."""
    hero = play.game.hero
    contents = of_kind(play, "backpack") if play.item(name).kind == "pack" else []
    for gone in (name, *contents):
        hero.items.remove(gone)
    if hero.wielded not in hero.items:
        hero.wielded = next((held for held in hero.items if play.item(held).wieldable), None)
    _clamp_health(play, name)
    return [name, *contents]


def _clamp_health(play: Play, why: str) -> None:
    excess = play.health - chart.ceiling(play, play.rules.health)
    if excess > 0:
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
    return listed(name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items())

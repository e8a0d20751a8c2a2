"""What the player picks before a book begins: disciplines, weapons to master, equipment and things to store."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from turnto.book.model import Outfit
from turnto.rules import pack, progression, purse
from turnto.rules.action import GOLD, Action, Offered, Verb
from turnto.rules.context import Context
from turnto.rules.swaps import swaps
from turnto.state import Creation
from turnto.words import base_name

ENOUGH = "You have picked enough."


class PicksLeft(NamedTuple):
    """Disciplines and weapons to master must be picked, and equipment may be."""

    disciplines: int
    equipment: int
    weapons: int
    birthright: list[str]
    """The kinds of thing, such as a Kai Weapon, of which a new hero has yet to pick his one."""
    optional: list[str]
    """Likewise those that he may do without."""


def outfit(context: Context) -> Outfit:
    """What the hero is given, and may pick."""
    listing, creation = context.rules.hero if context.on_paper else context.book.hero, context.game.creation
    return listing.returning if listing.returning and creation and creation.returning else listing


def picks_left(context: Context) -> PicksLeft:
    creation, listing = context.game.creation or Creation(), outfit(context)
    return PicksLeft(
        disciplines=max(0, creation.allowed - len(context.hero.disciplines)),
        equipment=max(0, min(listing.picks, len(listing.equipment)) - len(creation.picked)),
        weapons=sum(weapons_left(context, creation).values()),
        birthright=_unpicked(context, _birthright(context)),
        optional=_unpicked(context, optional_kit(context)),
    )


def _unpicked(context: Context, lists: dict[str, tuple[str, ...]]) -> list[str]:
    return [kind for kind, names in lists.items() if not any(map(context.carried, names))]


def weapons_left(context: Context, creation: Creation) -> dict[str, int]:
    """For each of the hero's disciplines that masters weapons, how many are still to be picked."""
    left = {}
    for name in context.hero.disciplines:
        rule = context.rules.disciplines.get(name)
        if rule and rule.masters and context.rules.enforced:
            brought = creation.mastered.get(name)
            allowed = brought + rule.weapon_gain if brought else rule.weapon_picks
            left[name] = max(0, min(allowed, len(rule.masters)) - len(context.weapons_of(name)))
    return left


def offers(context: Context, creation: Creation) -> Iterator[Offered]:
    yield from _disciplines(context, creation)
    yield from _weapons(context, creation)
    yield from _one_of_each(context, _birthright(context), "birthright")
    yield from _equipment(context, creation)
    yield from _one_of_each(context, optional_kit(context), "optional")


def _birthright(context: Context) -> dict[str, tuple[str, ...]]:
    creation = context.game.creation
    return context.rules.birthright if creation and not creation.returning and context.rules.enforced else {}


def optional_kit(context: Context) -> dict[str, tuple[str, ...]]:
    """The rule set's lists, where no referee gives the hero his kit. An item that the rules lack is left out."""
    rules, creation = context.rules, context.game.creation
    if not (creation and not creation.returning and context.book.by_hand and rules.enforced):
        return {}
    lists = {kind: tuple(name for name in names if name in rules.items) for kind, names in rules.optional_kit.items()}
    return {kind: names for kind, names in lists.items() if names}


def _one_of_each(
    context: Context, lists: dict[str, tuple[str, ...]], part: Literal["birthright", "optional"]
) -> Iterator[Offered]:
    for names in lists.values():
        enough = ENOUGH if any(map(context.carried, names)) else None
        for name in names:
            if name in context.hero.items:
                offered = Offered(Action(Verb.UNPICK, name), name, "setup", partial(pack.remove, context, name))
            else:
                take = partial(_take_birthright, context, name)
                offered = Offered(Action(Verb.PICK, name), name, "setup", take, enough or pack.no_room(context, name))
            offered.subject, offered.part = name, part
            yield offered


def _take_birthright(context: Context, name: str) -> None:
    pack.receive(context, [name], "")
    if context.item(name).wieldable:
        context.hero.wielded = name


def _disciplines(context: Context, creation: Creation) -> Iterator[Offered]:
    if creation.allowed <= creation.known:
        return
    learnt = context.hero.disciplines
    enough = ENOUGH if len(learnt) >= creation.allowed else None
    for name in context.rules.disciplines:
        if name in learnt[creation.known :]:
            forget = partial(progression.forget, context, name)
            yield Offered(Action(Verb.UNPICK, name), name, "setup", forget, subject=name, part="discipline")
        else:
            reason = "You have it." if name in learnt else enough
            learn = partial(progression.learn, context, name)
            yield Offered(Action(Verb.PICK, name), name, "setup", learn, reason, name, part="discipline")


def _weapons(context: Context, creation: Creation) -> Iterator[Offered]:
    for name, left in weapons_left(context, creation).items():
        mastered = context.weapons_of(name)
        for weapon in context.rules.disciplines[name].masters:
            both = f"{name} {weapon}"
            if weapon in mastered[creation.mastered.get(name, 0) :]:
                offered = Offered(Action(Verb.UNPICK, both), weapon, "setup", partial(mastered.remove, weapon))
            else:
                master = partial(progression.learn, context, name, weapon)
                offered = Offered(Action(Verb.PICK, both), weapon, "setup", master)
                if weapon in mastered or not left:
                    offered.reason = "You have it." if weapon in mastered else ENOUGH
            offered.subject, offered.part = both, "mastery"
            yield offered


def _equipment(context: Context, creation: Creation) -> Iterator[Offered]:
    listing = outfit(context)
    at_hand = [*context.hero.items, *(name for pile in context.visit.piles for name in pile.items)]
    for place, bundle in enumerate(listing.equipment):
        name, label = base_name(bundle.items[0]), pack.tally(bundle.items)
        if place in creation.picked:
            whole = all(at_hand.count(item) >= bundle.items.count(item) for item in bundle.items)
            verb, run, reason = Verb.UNPICK, _put_back, None if whole else "You no longer have it."
        else:
            enough = len(creation.picked) >= listing.picks
            verb, run, reason = Verb.PICK, _pick, ENOUGH if enough else pack.no_room(context, bundle.items[0])
        action = Action(verb, name)
        yield Offered(action, label, "setup", partial(run, context, creation, place), reason, name, part="equipment")
        if verb is Verb.PICK and reason not in (None, ENOUGH):
            yield from _swaps(context, creation, place)


def _swaps(context: Context, creation: Creation, place: int) -> Iterator[Offered]:
    """The ways to make room for an entry. Where what goes was itself picked, that pick is given back."""
    equipment = outfit(context).equipment
    name = equipment[place].items[0]
    for swap in swaps(context, name, "pick", partial(_pick, context, creation, place)):
        swap.subject = base_name(name)
        # The list may have been shortened since the pick.
        listed = [other for other in creation.picked if other < len(equipment)]
        if earlier := [other for other in listed if equipment[other].items == (swap.leaves,)]:
            swap.run = partial(_pick_instead, context, creation, earlier[0], place)
        yield swap


def _pick_instead(context: Context, creation: Creation, old_place: int, place: int) -> None:
    _put_back(context, creation, old_place)
    _pick(context, creation, place)


def _pick(context: Context, creation: Creation, place: int) -> None:
    creation.picked.append(place)
    pack.receive(context, outfit(context).equipment[place].items, "")


def _put_back(context: Context, creation: Creation, place: int) -> None:
    creation.picked.remove(place)
    # Last first, so that a quiver is emptied before it goes.
    for name in reversed(outfit(context).equipment[place].items):
        if pile := next((pile for pile in context.visit.piles if name in pile.items), None):
            pile.items.remove(name)
        elif name in context.hero.items and context.item(name).kind != "pack":
            pack.remove(context, name)


def store(context: Context, name: str) -> None:
    context.hero.safekeeping += pack.remove(context, name)
    context.say("info", f"You leave {name} in safekeeping")


def safekeeping(context: Context) -> Iterator[Offered]:
    """Leaving things in store between books, and taking them out."""
    hero = context.hero

    def reclaim(name: str) -> None:
        hero.safekeeping.remove(name)
        pack.receive(context, [name], "from safekeeping")

    def move_gold(count: int) -> None:
        hero.stored_gold -= count
        purse.change(context, count, "safekeeping")

    if hero.gold and outfit(context).stores_gold:
        label, limits = f"Leave {context.rules.gold_name} in safekeeping", (1, hero.gold)
        yield Offered(Action(Verb.STORE, GOLD), label, "item", lambda count: move_gold(-count), None, GOLD, limits)
    if hero.stored_gold:
        label = f"Take from the {purse.money(context, hero.stored_gold)} in safekeeping"
        most = min(hero.stored_gold, purse.room_for(context))
        full = None if most else "Your purse is full."
        yield Offered(Action(Verb.RECLAIM, GOLD), label, "loot", move_gold, full, GOLD, (1, max(1, most)))
    for name in pack.parted_with_freely(context, dict.fromkeys(hero.items)):
        if context.item(name).kind not in ("pack", "state"):
            label = f"Leave {name} in safekeeping"
            yield Offered(Action(Verb.STORE, name), label, "item", partial(store, context, name), subject=name)
    for name in dict.fromkeys(hero.safekeeping):
        label, full = f"Take {name} from safekeeping", pack.no_room(context, name)
        yield Offered(Action(Verb.RECLAIM, name), label, "loot", partial(reclaim, name), full, name)

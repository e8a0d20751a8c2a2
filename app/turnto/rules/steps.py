"""Carrying out a section's steps, in order, until one needs the player."""

from collections.abc import Callable, Iterable
from typing import Any

from turnto.book.base import MAX_COUNT
from turnto.book.script import THROWN_OR_ASKED, Amount, Encounter, GiveUp, Offer, Payment, Shop, Step
from turnto.rules import chart, meals, pack, purse, throws
from turnto.rules.combat import fight
from turnto.rules.conditions import LARGEST, amount, holds, value
from turnto.rules.context import Context
from turnto.state import Pile, Stash
from turnto.words import base_name, counter_name


def proceed(context: Context) -> None:
    """Does all that needs no decision."""
    game = context.game
    while not game.ending and (step := context.waiting):
        arriving = not game.visit.aside
        queue = game.visit.todo if arriving else game.visit.aside
        if step.after != ("won",) and not {game.visit.outcome, "any"} & set(step.after):
            del queue[0]
        elif step.if_:
            # Once a step has begun it stands, whatever the player then drops or drinks.
            queue[:1] = [step.changed(if_=None, else_=())] if holds(context, step.if_) else _caused(step.else_, step)
        elif step.then is not None:
            queue[:1] = _caused(step.then, step)
        elif step.give_up and step.count != 1:
            # How many must go is settled once, before the first does.
            count = step.give_up.count * amount(context, step.count)
            queue[:1] = (
                [step.changed(count=1, give_up=step.give_up.model_copy(update={"count": count}))] if count > 0 else []
            )
        elif _needs_player(context, step):
            return
        else:
            del queue[0]
            _EFFECTS[step.verb](context, getattr(step, step.verb), step, arriving and not (game.creation or step.again))


def _caused(steps: Iterable[Step], parent: Step) -> list[Step]:
    return with_cause(steps, parent.why if parent.then is not None else "")


def with_cause(steps: Iterable[Step], why: str) -> list[Step]:
    return [step.changed(why=why) if why and not step.why else step for step in steps]


def run_aside(context: Context, steps: Iterable[Step], why: str = "") -> None:
    """Does steps that are no part of the arrival, ahead of whatever is waiting."""
    context.visit.aside[:0] = with_cause(steps, why)


def settle(context: Context) -> Step:
    """Takes the waiting step off its queue, as the player has dealt with it."""
    visit = context.visit
    if visit.aside:
        return visit.aside.pop(0)
    visit.begun = visit.begun or visit.todo[0].verb in THROWN_OR_ASKED
    return visit.todo.pop(0)


def forfeits(context: Context, step: Step) -> list[str]:
    """The items from which the player picks a loss."""
    assert step.give_up is not None
    groups = [pack.entries(context, pack.members(context, group)) for group in step.give_up.from_]
    names = pack.parted_with_freely(context, dict.fromkeys(name for group in groups for name in group))
    return pack.without(context, [name for name in names for _ in range(max(g.count(name) for g in groups))], step.keep)


def stakes(context: Context, step: Step) -> tuple[int, int]:
    """The least and the most that the hero may stake."""
    assert step.bet is not None
    bet, scores = step.bet, context.hero.scores
    # A stake in a score always leaves the hero a point of it.
    most = scores[bet.coin].current - 1 if bet.coin in scores else purse.can_spend(context, bet.coin, bet.accepts)
    return bet.min, most if bet.max is None else min(most, amount(context, bet.max))


def _needs_player(context: Context, step: Step) -> bool:
    if step.meal:
        return meals.needs_decision(context, step.meal)
    if step.give_up:
        return len(forfeits(context, step)) > step.give_up.count
    if step.suspend:
        return any(map(context.knows, context.hero.disciplines))
    if step.bet:
        least, most = stakes(context, step)
        return least <= most
    if step.roll:
        return not (step.roll.auto or context.game.creation)
    return step.verb in ("test", "ask")


def _was_taken_before(context: Context, name: str) -> bool:
    """Whether this piece of loot was taken on an earlier visit. Each piece answers once."""
    gone = context.visit.gone
    if name not in gone:
        return False
    gone.remove(name)
    return True


def _shift(context: Context, name: str, by: int, why: str) -> None:
    hero = context.hero
    if name in hero.scores:
        chart.change_score(context, name, by, why)
    elif name in purse.kinds(context):
        purse.change(context, by, why, name)
    else:
        numbers = hero.counters if name in context.book.counters else context.visit.values
        numbers[name] = max(-LARGEST, min(numbers.get(name, 0) + by, LARGEST))
        if by and name in context.book.shown_counters:
            context.say("info", f"{counter_name(name)} {by:+}", why)


def _change(context: Context, changes: dict[str, Amount], step: Step, loot: bool) -> None:
    for name, by in changes.items():
        if loot and name in purse.kinds(context) and isinstance(by, int) and by > 0:
            if _was_taken_before(context, name):
                continue
            pack.remember_loot(context, [name])
        _shift(context, name, amount(context, by), step.why)


def _change_initial(context: Context, changes: dict[str, Amount], step: Step, loot: bool) -> None:
    for name, by in changes.items():
        chart.change_initial(context, name, amount(context, by), step.why)


def _set(context: Context, values: dict[str, Amount], step: Step, loot: bool) -> None:
    for name, wanted in values.items():
        _shift(context, name, amount(context, wanted) - (value(context, name) or 0), step.why)


def _restore(context: Context, scores: tuple[str, ...], step: Step, loot: bool) -> None:
    for score in scores:
        full = chart.ceiling(context, score)
        if context.rules.scores[score].uncapped:
            full = max(0, full - context.hero.scores[score].current)
        chart.change_score(context, score, full, step.why)


def _flag(context: Context, flags: tuple[str, ...], step: Step, loot: bool) -> None:
    hero = context.hero
    hero.flags = [flag for flag in hero.flags if flag not in flags] + list(step.flag or ())


def _could_make_room(context: Context, name: str) -> bool:
    return context.item(name).kind in pack.GROUP_OF_KIND and pack.no_room(context, name) is not None


def _count(context: Context, step: Step) -> int:
    return max(0, min(amount(context, step.count), MAX_COUNT))


def _give(context: Context, names: tuple[str, ...], step: Step, loot: bool) -> None:
    names *= _count(context, step)
    if step.make_room and (crowded := next((name for name in names if _could_make_room(context, name)), None)):
        group = GiveUp.model_validate({"from": pack.GROUP_OF_KIND[context.item(crowded).kind]})
        give_up = Step(give_up=group, keep=step.keep, why=f"to make room for {crowded}")
        if forfeits(context, give_up):
            run_aside(context, [give_up, step])
            return
    states = [name for name in names if context.item(name).kind == "state"]
    pack.receive(context, [name for name in states if name not in context.hero.items], step.why)
    things = [name for name in names if name not in states and not (loot and _was_taken_before(context, name))]
    pack.receive(context, things, step.why, loot=loot)


def _offer(context: Context, offer: Offer, step: Step, loot: bool) -> None:
    visit = context.visit
    items = offer.items * _count(context, step)
    left = [name for name in items if not (loot and _was_taken_before(context, name))]
    picks = offer.pick and offer.pick - (len(items) - len(left))
    if left and (picks is None or picks > 0):
        visit.piles.append(Pile(items=left, picks=picks, in_exchange_for=offer.in_exchange_for, loot=loot))
    if offer.gold and not (loot and _was_taken_before(context, "gold")):
        visit.gold += offer.gold
        if loot:
            visit.gold_offers += 1


def _shop(context: Context, shop: Shop, step: Step, loot: bool) -> None:
    context.visit.shop = shop


def _lose(context: Context, names: tuple[str, ...], step: Step, loot: bool) -> None:
    if step.places:
        firsts = [amount(context, place) for place in step.places]
        for group in names:
            pack.forfeit_places(context, group, [at + n for at in firsts for n in range(_count(context, step))], step)
        return
    carried, chosen = list(context.hero.items), []
    for wanted in names * _count(context, step):
        if fitting := sorted(pack.members(context, wanted, carried), key=wanted.__ne__):
            carried.remove(fitting[0])
            chosen.append(fitting[0])
        else:
            pack.forfeit_set_down(context, [wanted], step, 1)
    pack.forfeit(context, chosen, step.why, step.stash)


def _pay(context: Context, payment: Payment, step: Step, loot: bool) -> None:
    """A hero who has too little pays all that he has."""
    price = min(amount(context, payment.price), purse.can_spend(context, payment.coin, payment.accepts))
    purse.pay(context, price, payment.coin, payment.accepts, step.why)


def _give_up(context: Context, give_up: GiveUp, step: Step, loot: bool) -> None:
    """Takes all that fits: the hero has no more than must go, so there is nothing to pick."""
    names = forfeits(context, step)
    pack.forfeit(context, pack.with_stacks(context, names), step.why, step.stash)
    pack.forfeit_set_down(context, give_up.from_, step, give_up.count - len(names))


def _lose_all(context: Context, groups: tuple[str, ...], step: Step, loot: bool) -> None:
    hero = context.hero
    names = [name for group in groups for name in pack.members(context, group)]
    contents = ["backpack_items"] if any(context.item(name).kind == "pack" for name in names) else []
    pack.forfeit(context, pack.without(context, names, step.keep), step.why, step.stash)
    pack.forfeit_set_down(context, [*groups, *contents], step)
    for coin in purse.kinds(context):
        if coin in groups or "money" in groups:
            count = purse.held(context, coin)
            if step.stash and coin == "gold":
                hero.stashes.setdefault(step.stash, Stash()).gold += count
            elif step.stash and count:
                coins = hero.stashes.setdefault(step.stash, Stash()).coins
                coins[coin] = coins.get(coin, 0) + count
            purse.change(context, -count, step.why, coin)


def _reclaim(context: Context, stash: str, step: Step, loot: bool) -> None:
    """Gives back what is in a stash. The groups in the step's `keep` stay there."""
    hero, why = context.hero, step.why or "returned"
    held = hero.stashes.pop(stash, None) or Stash()
    withheld = {name for group in step.keep for name in pack.members(context, group, held.items)}
    if withheld:
        hero.stashes[stash] = Stash(items=[name for name in held.items if name in withheld], wielded=held.wielded)
    empty_handed = not pack.is_armed_by(context, hero.wielded)
    pack.receive(context, [name for name in held.items if name not in withheld], why, used=True)
    if empty_handed and held.wielded in hero.items:
        hero.wielded = held.wielded
    for coin, count in {"gold": held.gold, **held.coins}.items():
        purse.change(context, count, why, coin)


def _wield(context: Context, wanted: str, step: Step, loot: bool) -> None:
    if weapons := [name for name in context.carried(wanted) if context.item(name).wieldable]:
        pack.wield(context, weapons[0])


def _enchant(context: Context, name: str, step: Step, loot: bool) -> None:
    """Gives the weapon in hand another item's modifiers for good. It becomes a variant of itself."""
    hero = context.hero
    if old := hero.wielded:
        item = context.item(old)
        new = f"{old[:-1]}, {name})" if old != base_name(old) else f"{old} ({name})"
        context.define(new, item.model_copy(update={"modifiers": (*item.modifiers, *context.item(name).modifiers)}))
        hero.items[hero.items.index(old)] = hero.wielded = new
        context.say("gain", f"Your {base_name(old)} now has the {name}", step.why)


def _fight(context: Context, encounter: Encounter, step: Step, loot: bool) -> None:
    visit = context.visit
    # Steps aside do not wait for a fight, so those that follow one join the arrival's.
    visit.todo[:0], visit.aside = visit.aside, []
    if context.fighting:
        visit.todo.insert(0, step)
    else:
        fight.begin(context, encounter)


# Each is given its key's value, the whole step, and whether what it gives is loot, which is there only once.
_EFFECTS: dict[str, Callable[[Context, Any, Step, bool], None]] = {
    "change": _change,
    "change_initial": _change_initial,
    "set": _set,
    "restore": _restore,
    "flag": _flag,
    "unflag": _flag,
    "give": _give,
    "offer": _offer,
    "shop": _shop,
    "pay": _pay,
    "lose": _lose,
    "lose_all": _lose_all,
    "reclaim": _reclaim,
    "wield": _wield,
    "enchant": _enchant,
    "suspend": lambda context, _, step, loot: None,
    "fight": _fight,
    "give_up": _give_up,
    "meal": lambda context, meal, step, loot: meals.go_without(context, meal),
    "roll": lambda context, roll, step, loot: throws.roll(context, roll, step.why),
    "bet": lambda context, _, step, loot: context.visit.values.update(bet=0),
    "end": lambda context, ending, step, loot: chart.end(context, ending),
}

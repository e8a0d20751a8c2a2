"""Carrying out a section's steps, in order, until one needs the player."""

from collections.abc import Callable, Iterable
from typing import Any

from turnto.book.script import THROWN_OR_ASKED, Amount, Encounter, GiveUp, Offer, Shop, Step
from turnto.rules import chart, fight, meals, pack, throws
from turnto.rules.conditions import LARGEST, amount, holds, value
from turnto.rules.play import Play
from turnto.state import Pile, Stash


def proceed(play: Play) -> None:
    """Does all that needs no decision."""
    game = play.game
    while not game.ending and (step := play.waiting):
        arriving = not game.visit.aside
        queue = game.visit.todo if arriving else game.visit.aside
        if step.after != ("won",) and not {game.visit.outcome, "any"} & set(step.after):
            del queue[0]
        elif step.if_:
            # Once a step has begun it stands, whatever the player then drops or drinks.
            queue[:1] = [step.changed(if_=None, else_=())] if holds(play, step.if_) else _caused(step.else_, step)
        elif step.then is not None:
            queue[:1] = _caused(step.then, step)
        elif _needs_player(play, step):
            return
        else:
            del queue[0]
            _EFFECTS[step.verb](play, getattr(step, step.verb), step, arriving and not (game.creation or step.again))


def _caused(steps: Iterable[Step], parent: Step) -> list[Step]:
    return with_cause(steps, parent.why if parent.then is not None else "")


def with_cause(steps: Iterable[Step], why: str) -> list[Step]:
    return [step.changed(why=why) if why and not step.why else step for step in steps]


def run_aside(play: Play, steps: Iterable[Step], why: str = "") -> None:
    """Does steps that are no part of the arrival, ahead of whatever is waiting."""
    play.game.visit.aside[:0] = with_cause(steps, why)


def settle(play: Play) -> Step:
    """Takes the waiting step off its queue, as the player has dealt with it."""
    visit = play.game.visit
    if visit.aside:
        return visit.aside.pop(0)
    visit.begun = visit.begun or visit.todo[0].verb in THROWN_OR_ASKED
    return visit.todo.pop(0)


def forfeits(play: Play, step: Step) -> list[str]:
    """The items from which the player picks a loss."""
    assert step.give_up is not None
    groups = [pack.members(play, group) for group in step.give_up.from_]
    names = dict.fromkeys(name for group in groups for name in group)
    return pack.without(play, [name for name in names for _ in range(max(g.count(name) for g in groups))], step.keep)


def stakes(play: Play, step: Step) -> tuple[int, int]:
    assert step.bet is not None
    gold = play.game.hero.gold
    return step.bet.min, gold if step.bet.max is None else min(gold, amount(play, step.bet.max))


def _needs_player(play: Play, step: Step) -> bool:
    if step.meal:
        return meals.needs_decision(play, step.meal)
    if step.give_up:
        return len(forfeits(play, step)) > step.give_up.count
    if step.bet:
        least, most = stakes(play, step)
        return least <= most
    if step.roll:
        return not (step.roll.auto or play.game.creation)
    return step.verb in ("test", "ask")


def _is_gone(play: Play, name: str) -> bool:
    gone = play.game.visit.gone
    if name not in gone:
        return False
    gone.remove(name)
    return True


def _shift(play: Play, name: str, by: int, why: str) -> None:
    hero = play.game.hero
    if name in hero.scores:
        chart.change_score(play, name, by, why)
    elif name == "gold":
        chart.change_gold(play, by, why)
    else:
        numbers = hero.counters if name in play.book.counters else play.game.visit.values
        numbers[name] = max(-LARGEST, min(numbers.get(name, 0) + by, LARGEST))


def _change(play: Play, changes: dict[str, Amount], step: Step, loot: bool) -> None:
    for name, by in changes.items():
        if loot and name == "gold" and isinstance(by, int) and by > 0:
            if _is_gone(play, "gold"):
                continue
            pack.remember_loot(play, ["gold"])
        _shift(play, name, amount(play, by), step.why)


def _change_initial(play: Play, changes: dict[str, Amount], step: Step, loot: bool) -> None:
    for name, by in changes.items():
        chart.change_initial(play, name, amount(play, by), step.why)


def _set(play: Play, values: dict[str, Amount], step: Step, loot: bool) -> None:
    for name, wanted in values.items():
        _shift(play, name, amount(play, wanted) - (value(play, name) or 0), step.why)


def _restore(play: Play, scores: tuple[str, ...], step: Step, loot: bool) -> None:
    for score in scores:
        chart.change_score(play, score, chart.ceiling(play, score), step.why)


def _flag(play: Play, flags: tuple[str, ...], step: Step, loot: bool) -> None:
    hero = play.game.hero
    hero.flags = [flag for flag in hero.flags if flag not in flags] + list(step.flag or ())


def _give(play: Play, names: tuple[str, ...], step: Step, loot: bool) -> None:
    states = [name for name in names if play.item(name).kind == "state"]
    pack.receive(play, [name for name in states if name not in play.game.hero.items], step.why)
    things = [name for name in names if name not in states and not (loot and _is_gone(play, name))]
    pack.receive(play, things, step.why, loot=loot)


def _offer(play: Play, offer: Offer, step: Step, loot: bool) -> None:
    visit = play.game.visit
    left = [name for name in offer.items if not (loot and _is_gone(play, name))]
    picks = offer.pick and offer.pick - (len(offer.items) - len(left))
    if left and (picks is None or picks > 0):
        visit.piles.append(Pile(items=left, picks=picks, in_exchange_for=offer.in_exchange_for, loot=loot))
    if offer.gold and not (loot and _is_gone(play, "gold")):
        visit.gold += offer.gold
        visit.gold_offers += loot


def _shop(play: Play, shop: Shop, step: Step, loot: bool) -> None:
    play.game.visit.shop = shop


def _lose(play: Play, names: tuple[str, ...], step: Step, loot: bool) -> None:
    carried, chosen = list(play.game.hero.items), []
    for wanted in names:
        if fitting := sorted(pack.members(play, wanted, carried), key=wanted.__ne__):
            carried.remove(fitting[0])
            chosen.append(fitting[0])
        else:
            pack.forfeit_set_down(play, [wanted], step, 1)
    pack.forfeit(play, chosen, step.why, step.stash)


def _give_up(play: Play, give_up: GiveUp, step: Step, loot: bool) -> None:
    """With no more than the count carried, there is nothing to pick."""
    names = forfeits(play, step)
    pack.forfeit(play, names, step.why, step.stash)
    pack.forfeit_set_down(play, give_up.from_, step, give_up.count - len(names))


def _lose_all(play: Play, groups: tuple[str, ...], step: Step, loot: bool) -> None:
    hero = play.game.hero
    names = [name for group in groups for name in pack.members(play, group)]
    contents = ["backpack_items"] * any(play.item(name).kind == "pack" for name in names)
    pack.forfeit(play, pack.without(play, names, step.keep), step.why, step.stash)
    pack.forfeit_set_down(play, [*groups, *contents], step)
    if "gold" in groups:
        if step.stash:
            hero.stashes.setdefault(step.stash, Stash()).gold += hero.gold
        chart.change_gold(play, -hero.gold, step.why)


def _reclaim(play: Play, stash: str, step: Step, loot: bool) -> None:
    hero = play.game.hero
    held = hero.stashes.pop(stash, None) or Stash()
    empty_handed = not pack.is_armed_by(play, hero.wielded)
    pack.receive(play, held.items, step.why or "returned", used=True)
    if empty_handed and held.wielded in hero.items:
        hero.wielded = held.wielded
    chart.change_gold(play, held.gold, step.why or "returned")


def _wield(play: Play, wanted: str, step: Step, loot: bool) -> None:
    if weapons := [name for name in play.carried(wanted) if play.item(name).wieldable]:
        pack.wield(play, weapons[0])


def _fight(play: Play, encounter: Encounter, step: Step, loot: bool) -> None:
    visit = play.game.visit
    # Steps aside do not wait for a fight, so those that follow one join the arrival's.
    visit.todo[:0], visit.aside = visit.aside, []
    if play.fighting:
        visit.todo.insert(0, step)
    else:
        fight.begin(play, encounter)


_EFFECTS: dict[str, Callable[[Play, Any, Step, bool], None]] = {
    "change": _change,
    "change_initial": _change_initial,
    "set": _set,
    "restore": _restore,
    "flag": _flag,
    "unflag": _flag,
    "give": _give,
    "offer": _offer,
    "shop": _shop,
    "lose": _lose,
    "lose_all": _lose_all,
    "reclaim": _reclaim,
    "wield": _wield,
    "fight": _fight,
    "give_up": _give_up,
    "meal": lambda play, meal, step, loot: meals.go_without(play, meal),
    "roll": lambda play, roll, step, loot: throws.roll(play, roll, step.why),
    "bet": lambda play, _, step, loot: play.game.visit.values.update(bet=0),
    "end": lambda play, ending, step, loot: chart.end(play, ending),
}

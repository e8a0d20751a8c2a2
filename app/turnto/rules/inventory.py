"""What the player may do with items: take, swap, buy, sell, use, eat, wield and drop."""

from collections.abc import Callable, Iterator
from functools import partial

from turnto.book.script import GiveUp, Step, every_step
from turnto.rules import chart, meals, pack, steps
from turnto.rules.action import Action, Offered
from turnto.rules.play import Play
from turnto.state import Pile
from turnto.words import base_name, listed

_IN_A_FIGHT = "Not in the middle of a fight."


def _spoken(name: str, among: list[str]) -> str:
    """The book's own name, unless two variants of it are at hand."""
    base = base_name(name)
    return name if base == name or any(other != name and base_name(other) == base for other in among) else base


def _hands_full(play: Play) -> str | None:
    step = play.waiting
    return _IN_A_FIGHT if play.in_melee else "Choose what to lose first." if step and step.give_up else None


def loot(play: Play, *, with_swaps: bool = True) -> Iterator[Offered]:
    visit = play.game.visit
    if not (visit.piles or visit.gold or visit.shop):
        return
    busy = _hands_full(play)
    lying = [name for pile in visit.piles for name in pile.items]
    for pile in visit.piles:
        for name in dict.fromkeys(pile.items) if pile.picks != 0 else ():
            full = None if pile.in_exchange_for else pack.no_room(play, name)
            label = f"Take {name}" + f" (×{pile.items.count(name)} here)" * (pile.items.count(name) > 1)
            if pile.in_exchange_for:
                label += " in exchange"
            elif pile.picks:
                label += f" ({pile.picks} to pick)"
            reason = busy or full or _nothing_to_exchange(play, pile)
            take, action = partial(_take, play, pile, name), Action("take", _spoken(name, lying))
            yield Offered(action, label, "loot", take, reason, name, warning=_price_in_kind(play, pile))
            if with_swaps and full and not busy:
                yield from _swaps(play, name, "take", take)
    if visit.gold:
        full = "Your purse is full." if play.game.hero.gold >= chart.purse_limit(play) else None
        label = f"Take {chart.money(play, visit.gold)}"
        yield Offered(Action("take", "gold"), label, "loot", partial(_take_gold, play), busy or full, "gold")
    if visit.shop:
        yield from _trade(play, busy, with_swaps=with_swaps)


def _swaps(play: Play, name: str, verb: str, acquire: Callable[[], None]) -> Iterator[Offered]:
    def swap(old: str) -> None:
        in_hand = old == play.game.hero.wielded
        pack.set_down(play, old)
        acquire()
        if in_hand and name in play.game.hero.items and pack.is_armed_by(play, name):
            play.game.hero.wielded = name

    for old in dict.fromkeys(play.game.hero.items):
        if old != name and not pack.no_room(play, name, leaving=old):
            both = f"{name} for {old}"
            yield Offered(Action("swap", both), f"Leave {old}, {verb} {name}", "swap", partial(swap, old), subject=both)


def _left_in_exchange(play: Play, pile: Pile) -> Iterator[tuple[Pile, str]]:
    for other in play.game.visit.piles:
        if other.used and pile.in_exchange_for:
            yield from ((other, name) for name in pack.members(play, pile.in_exchange_for, other.items))


def _price_in_kind(play: Play, pile: Pile) -> str:
    if not pile.in_exchange_for:
        return ""
    left = [name for _, name in _left_in_exchange(play, pile)][:1]
    return f"You must leave {listed(dict.fromkeys(left or pack.members(play, pile.in_exchange_for)), 'or')} for it."


def _nothing_to_exchange(play: Play, pile: Pile) -> str | None:
    group = pile.in_exchange_for
    if group and play.game.status != "playing":
        return "There is no one to make the exchange now."
    if group and not pack.members(play, group) and not any(_left_in_exchange(play, pile)):
        return f"You have no {group.replace('_', ' ')} to leave for it."
    return None


def _lift(play: Play, pile: Pile, name: str) -> None:
    pile.items.remove(name)
    if pile.picks:
        pile.picks -= 1
    if pile.loot:
        pack.remember_loot(play, [name])


def _take(play: Play, pile: Pile, name: str) -> None:
    _lift(play, pile, name)
    if left := next(_left_in_exchange(play, pile), None):
        left[0].items.remove(left[1])
    elif pile.in_exchange_for:
        give_up = GiveUp.model_validate({"from": pile.in_exchange_for})
        steps.run_aside(play, [Step(give_up=give_up), Step(give=(name,))], "the exchange")
        return
    pack.receive(play, [name], "", used=pile.used)


def _take_gold(play: Play) -> None:
    visit = play.game.visit
    taken = min(visit.gold, chart.purse_limit(play) - play.game.hero.gold)
    visit.gold -= taken
    chart.change_gold(play, taken, "picked up")
    pack.remember_loot(play, ["gold"] * visit.gold_offers)
    visit.gold_offers = 0


def _trade(play: Play, busy: str | None, *, with_swaps: bool) -> Iterator[Offered]:
    visit, hero = play.game.visit, play.game.hero
    assert visit.shop is not None
    hungry, wares = _meal_due(play), list(visit.shop.sells)
    for name, price in pack.on_sale(play).items():
        reason = busy or (f"Needs {chart.money(play, price)}." if price > hero.gold else None)
        # Food for a Meal that is due needs no room.
        full = None if hungry and play.item(name).food else pack.no_room(play, name)
        action, label = Action("buy", _spoken(name, wares)), f"Buy {name} for {price}"
        yield Offered(action, label, "loot", partial(_buy, play, name, price), reason or full, name)
        if with_swaps and full and not reason:
            yield from _swaps(play, name, "buy", partial(_buy, play, name, price))
    for wanted, price in visit.shop.buys.items():
        for name in dict.fromkeys(play.carried(wanted)):
            action, label = Action("sell", _spoken(name, hero.items)), f"Sell {name} for {price}"
            yield Offered(action, label, "loot", partial(_sell, play, name, price), busy, name)


def _buy(play: Play, name: str, price: int) -> None:
    if play.game.visit.shop and play.game.visit.shop.stock:
        play.game.visit.bought.append(name)
    chart.change_gold(play, -price, name)
    pack.receive(play, [name], "bought")


def _sell(play: Play, name: str, price: int) -> None:
    pack.forfeit(play, [name], "sold")
    chart.change_gold(play, price, name)


def kit(play: Play) -> Iterator[Offered]:
    """What can be done with the things carried."""
    hero, step = play.game.hero, play.waiting
    alive = play.game.status == "playing"
    forfeits = steps.forfeits(play, step) if step and step.give_up else []
    if alive and (meal := _eating(play)):
        yield meal
    busy = _hands_full(play)
    for name in dict.fromkeys(hero.items):
        item, spoken = play.item(name), _spoken(name, hero.items)
        if alive and (item.use or item.boost or item.food):
            reason = busy or _cannot_use(play, name)
            run = partial(_consume, play, name)
            yield Offered(Action("use", spoken), f"Use {name}", "item", run, reason, name, warning=_waste(play, name))
        if item.wieldable:
            yield Offered(Action("wield", spoken), f"Wield {name}", "item", partial(pack.wield, play, name), None, name)
        if item.kind not in ("state", "pack") and name not in forfeits:
            reason = None if item.wieldable and not forfeits else busy
            yield Offered(
                Action("drop", spoken), f"Drop {name}", "item", partial(pack.set_down, play, name), reason, name
            )


def due_meal(play: Play) -> list[Offered]:
    """The one thing in the kit that a section can be waiting for."""
    return [meal] if _meal_due(play) and (meal := _eating(play)) else []


def _meal_due(play: Play) -> bool:
    step = play.waiting
    return bool(step and step.meal)


def _eating(play: Play) -> Offered | None:
    due = _meal_due(play)
    foods = meals.larder(play) or (list(meals.lying_food(play)) if due else [])
    if not foods:
        return None
    name = foods[0]
    reason = _hands_full(play) or _cannot_use(play, name)
    run = partial(_consume, play, name)
    return Offered(
        Action("eat"), f"Eat {name}", "prompt" if due else "item", run, reason, name, warning=_waste(play, name)
    )


def _fight_ahead(play: Play) -> bool:
    return bool(play.fighting) or any(step.fight for step in every_step(play.game.visit.todo))


def _cannot_use(play: Play, name: str) -> str | None:
    item, fight = play.item(name), play.fighting
    if not play.health:
        return "Not while you lie senseless."
    if blocker := chart.blocked_by(play, name):
        return f"Not now ({blocker})."
    if item.food and _meal_due(play):
        return None
    if item.boost:
        if not fight:
            return "Drink it just before a fight."
        if not fight.encounter.potions:
            return "There is no time to drink."
        return "One dose is all that works." if play.game.visit.boost else None
    if not (item.use or play.rules.meal_restores or play.by_hand):
        return "No Meal is called for now."
    return "Not until the fight is over." if _fight_ahead(play) and (fight or not play.by_hand) else None


def _cured_by(play: Play, name: str) -> list[str]:
    return [held for held in play.game.hero.items if any(play.is_a(name, cure) for cure in play.item(held).cured_by)]


def _waste(play: Play, name: str) -> str:
    """Says so if the item would only restore scores that are full."""
    item, scores = play.item(name), play.game.hero.scores
    if item.boost or (item.food and _meal_due(play)):
        return ""
    touched = [score for step in item.use for score in step.change or step.restore or [step.verb]]
    touched += [play.rules.health] * bool(item.food and play.rules.meal_restores)
    if touched and all(score in scores and scores[score].current >= chart.ceiling(play, score) for score in touched):
        return "" if _cured_by(play, name) else f"Your {play.rules.name_of(touched[0])} is already full."
    return ""


def _consume(play: Play, name: str) -> None:
    item, visit = play.item(name), play.game.visit
    if item.food and _meal_due(play):
        steps.settle(play)
    if name in play.game.hero.items:
        pack.remove(play, name)
    else:
        _lift(play, meals.lying_food(play)[name], name)
    play.say("info", f"You {'eat' if item.food else 'use'} {name}")
    if item.food and play.rules.meal_restores:
        chart.change_score(play, play.rules.health, play.rules.meal_restores, name)
    if item.boost:
        visit.boost = name
    pack.forfeit(play, _cured_by(play, name), name)
    steps.run_aside(play, item.use, name)

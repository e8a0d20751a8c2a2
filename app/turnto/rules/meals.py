"""When a Meal that the book calls for is the player's decision, and what happens when it is not."""

from turnto.book.script import Meal
from turnto.rules import chart, pack
from turnto.rules.play import Play
from turnto.state import Pile


def forager(play: Play, meal: Meal) -> str | None:
    """The discipline that spares this Meal."""
    return next((name for name, rule in play.disciplines.items() if rule.feeds), None) if meal.hunting else None


def larder(play: Play) -> list[str]:
    """The food carried, plain Meals first."""
    return sorted(pack.members(play, "food"), key=lambda name: (bool(play.item(name).use), name != "Meal"))


def lying_food(play: Play) -> dict[str, Pile]:
    """The food that may be eaten where it lies, each with its pile. What would use up a pick comes last."""
    piles = [pile for pile in play.game.visit.piles if pile.picks != 0 and not pile.in_exchange_for]
    found: dict[str, Pile] = {}
    for pile in sorted(piles, key=lambda pile: pile.picks is not None):
        found |= {name: pile for name in pile.items if play.item(name).food and name not in found}
    return found


def needs_decision(play: Play, meal: Meal) -> bool:
    if forager(play, meal):
        return False
    gold = play.game.hero.gold
    on_sale = any(play.item(name).food and price <= gold for name, price in pack.on_sale(play).items())
    return bool(larder(play) or lying_food(play) or on_sale)


def hunger(play: Play, meal: Meal) -> int:
    return play.rules.hunger if meal.hunger is None else meal.hunger


def go_without(play: Play, meal: Meal) -> None:
    if discipline := forager(play, meal):
        play.say("info", "You need no Meal", discipline)
    else:
        chart.change_score(play, play.rules.health, -hunger(play, meal), "hunger")

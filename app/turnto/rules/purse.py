"""Money: gold and any other coins, the room that they share in the purse, and paying in one for a price in another."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from turnto.rules.action import GOLD
from turnto.rules.context import Context
from turnto.words import listed

MAX_PURSE = 999_999_999


def kinds(context: Context) -> tuple[str, ...]:
    return (GOLD, *context.rules.coins)


def name_of(context: Context, coin: str) -> str:
    """A coin's name, or that of a score which is staked like one."""
    if coin in context.rules.scores:
        return context.rules.name_of(coin)
    return context.rules.gold_name if coin == GOLD else coin.title()


def money(context: Context, count: int, coin: str = GOLD) -> str:
    """A sum in words, such as "1 Gold Crown"."""
    name = name_of(context, coin)
    return f"{count} {name.removesuffix('s') if count == 1 else name}"


def held(context: Context, coin: str) -> int:
    return context.hero.gold if coin == GOLD else context.hero.coins.get(coin, 0)


def lying(context: Context, coin: str) -> int:
    """How many lie in the section."""
    return context.visit.gold if coin == GOLD else context.visit.coins.get(coin, 0)


def leave_lying(context: Context, coin: str, count: int) -> None:
    if coin == GOLD:
        context.visit.gold += count
    else:
        context.visit.coins[coin] = lying(context, coin) + count


def _per_gold(context: Context, coin: str) -> int:
    return context.rules.coins.get(coin, 1)


def worth(context: Context, coins: Sequence[str] = ()) -> Fraction | int:
    """What the hero has of these coins, or of all, in gold. It is also the room that they take."""
    if not coins and not context.hero.coins:
        return context.hero.gold
    return sum(Fraction(held(context, coin), _per_gold(context, coin)) for coin in coins or kinds(context))


def limit(context: Context) -> int:
    """The most that the purse holds, in gold."""
    most = context.rules.max_gold
    return MAX_PURSE if most is None or not context.rules.enforced else most


def room_for(context: Context, coin: str = GOLD) -> int:
    return max(0, floor((limit(context) - worth(context)) * _per_gold(context, coin)))


def change(context: Context, by: int, why: str, coin: str = GOLD) -> None:
    """Adds to the purse or takes from it. What it cannot hold lies in the section."""
    hero, had = context.hero, held(context, coin)
    moved = max(-had, min(by, room_for(context, coin)))
    if coin == GOLD:
        hero.gold += moved
    elif had + moved:
        hero.coins[coin] = had + moved
    else:
        hero.coins.pop(coin, None)
    if moved > 0:
        context.say("gain", f"You gain {money(context, moved, coin)}", why)
    elif moved < 0:
        context.say("loss", f"You part with {money(context, -moved, coin)}", why)
    if by > moved:
        leave_lying(context, coin, by - moved)
        context.say("info", f"Your purse is full, and {money(context, by - moved, coin)} must stay here")


def can_spend(context: Context, coin: str, accepted: Sequence[str]) -> int:
    """The highest price in this coin that the hero can meet. With no `accepted` coins named, all are."""
    return floor(worth(context, accepted) * _per_gold(context, coin))


def why_too_poor(context: Context, price: int, coin: str, accepted: Sequence[str]) -> str | None:
    if price <= can_spend(context, coin, accepted):
        return None
    names = listed((name_of(context, kind) for kind in accepted), "or")
    only = f", and only {names} will do" if accepted and worth(context) > worth(context, accepted) else ""
    return f"Needs {money(context, price, coin)}{only}."


def pay(context: Context, price: int, coin: str, accepted: Sequence[str], why: str) -> None:
    """Pays in the price's own coin first, and then in others at par. Change comes in the price's coin."""
    owed = Fraction(price, _per_gold(context, coin))
    for kind in sorted(accepted or kinds(context), key=lambda kind: kind != coin):
        count = min(held(context, kind), max(0, ceil(owed * _per_gold(context, kind))))
        change(context, -count, why, kind)
        owed -= Fraction(count, _per_gold(context, kind))
    if owed < 0:
        change(context, floor(-owed * _per_gold(context, coin)), "change", coin)

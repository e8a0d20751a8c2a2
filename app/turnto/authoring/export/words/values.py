"""The words for values, amounts, prices and groups of items."""

from collections.abc import Iterable, Sequence

from turnto.book.script import Amount, Sum
from turnto.rules import Context, purse
from turnto.words import counter_name, listed

_GROUPS = {
    "weapons": "Weapons",
    "backpack_items": "Backpack Items",
    "special_items": "Special Items",
    "special_weapons": "Special Items that are weapons",
    "food": "food",
    "wielded": "weapon in hand",
    "money": "money",
}
_COUNTED = {"meals": "Meals", "free_slots": "free places in your Backpack", "discipline_count": "disciplines"}
_VALUES = {
    "roll": "your roll",
    "bet": "your stake",
    "answer": "your number",
    "rounds": "the number of rounds fought",
    "round": "the number of the round",
    "wounds": "what you have lost in this fight",
    "dealt": "what your foes have lost in this fight",
    "kills": "the number of foes fallen",
    "combat_loss": "what you have lost in fights and not yet regained",
    "rank_number": "your rank’s place in the list of ranks",
    "power": "its usual figure",
}


def group_words(context: Context, name: str) -> str:
    """A group of items or a coin as the reader knows it. An item's name stays as it is."""
    return purse.name_of(context, name) if name in purse.kinds(context) else _GROUPS.get(name, name)


def groups_words(context: Context, names: Iterable[str], joiner: str = "and") -> str:
    return listed((group_words(context, name) for name in names), joiner)


def is_group(name: str) -> bool:
    return name in _GROUPS


def counted_noun(context: Context, name: str) -> str | None:
    """What the hero has some number of, if the value is such a count."""
    if name == "money":
        return f"{context.rules.gold_name} in coin of any kind"
    if name in purse.kinds(context) or name in _GROUPS:
        return group_words(context, name)
    return name.title() if name in context.rules.ammunition else _COUNTED.get(name)


def value_words(context: Context, name: str) -> str:
    rules = context.rules
    if name in rules.scores:
        return f"your {rules.name_of(name)}"
    if name.removeprefix("initial_") in rules.scores:
        return f"your initial {rules.name_of(name.removeprefix('initial_'))}"
    if name in context.book.counters:
        return f"your {counter_name(name)} count"
    if name == "foe_health":
        return f"the foe’s {rules.name_of(rules.health)}"
    if noun := counted_noun(context, name):
        return f"the number of your {noun}"
    return _VALUES.get(name, f"the ‘{name.replace('_', ' ')}’ figure")


def amount_words(context: Context, amount: Amount) -> str:
    if isinstance(amount, int):
        return str(amount).replace("-", "−")
    if isinstance(amount, Sum):
        return _sum_words(context, amount)
    return f"minus {value_words(context, amount[1:])}" if amount.startswith("-") else value_words(context, amount)


def _sum_words(context: Context, total: Sum) -> str:
    words = amount_words(context, total.of)
    if total.times == -1 and total.plus:
        words = f"{amount_words(context, total.plus)} minus {words}"
    elif total.times != 1:
        words += f" times {amount_words(context, total.times)}"
    if total.plus and total.times != -1:
        sign, plus = ("minus", loss) if (loss := as_loss(total.plus)) else ("plus", total.plus)
        words += f"{',' if total.times != 1 else ''} {sign} {amount_words(context, plus)}"
    if total.over > 1:
        words += f"{', all' if total.plus else ''} divided by {total.over} with any fraction dropped"
    limits = (("less", total.min), ("more", total.max))
    if told := [f"no {side} than {amount_words(context, limit)}" for side, limit in limits if limit is not None]:
        words += f", but {listed(told)}"
    return words


def as_loss(amount: Amount) -> Amount | None:
    """The amount with its sign turned, if it is written as a loss."""
    if isinstance(amount, int):
        return -amount if amount < 0 else None
    if isinstance(amount, str):
        return amount[1:] if amount.startswith("-") else None
    if (amount.times < 0) == amount.of.startswith("-") or (amount.plus and not as_loss(amount.plus)):
        return None
    return Sum(
        of=amount.of.removeprefix("-"),
        times=abs(amount.times),
        plus=_negated(amount.plus),
        over=amount.over,
        min=None if amount.max is None else _negated(amount.max),
        max=None if amount.min is None else _negated(amount.min),
    )


def _negated(figure: int | str) -> int | str:
    if isinstance(figure, int):
        return -figure
    return figure[1:] if figure.startswith("-") else f"-{figure}"


def adding_words(context: Context, amount: Amount, to: str) -> str:
    """Such as `deduct 2 from your roll`."""
    if loss := as_loss(amount):
        return f"deduct {_set_off(context, loss)} from {to}"
    return f"add {_set_off(context, amount)} to {to}"


def _set_off(context: Context, amount: Amount) -> str:
    words = amount_words(context, amount)
    return f"({words})" if "," in words else words


def price_words(context: Context, price: Amount, coin: str, accepts: Sequence[str] = ()) -> str:
    if isinstance(price, int):
        return purse.money(context, price, coin) + coins_words(context, accepts)
    return f"{purse.name_of(context, coin)} equal to {amount_words(context, price)}{coins_words(context, accepts)}"


def coins_words(context: Context, accepts: Sequence[str]) -> str:
    return f", in {listed((purse.name_of(context, coin) for coin in accepts), 'or')} only" if accepts else ""

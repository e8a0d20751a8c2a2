"""Finding what the player means by a name, or by a part of one."""

import re
from collections.abc import Iterable

from turnto.errors import Refused
from turnto.rules.context import Context
from turnto.words import base_name, fold, listed, matches


def one_of(wanted: str, names: Iterable[str], otherwise: str) -> str:
    """The one name that fits. Refuses with `otherwise` if none does."""
    found = matches(wanted, names)
    if len({fold(base_name(name)) for name in found}) > 1:
        raise Refused(f"‘{wanted}’ could be {listed(found, 'or')}.")
    if not found:
        raise Refused(otherwise)
    return found[0]


def item_named(context: Context, wanted: str, names: list[str]) -> str | None:
    """As `one_of`, but it also takes the wording of an equipment list, such as "two Meals"."""
    if (coin := coin_named(context, wanted)) in names:
        return coin
    if not matches(wanted, names):
        wanted = re.sub(r"(?i)^(\d+|two|five|an?|the) |s\b(?= of|$)", "", wanted)
    return one_of(wanted, names, "") if matches(wanted, names) else None


def short_name(name: str, among: list[str]) -> str:
    """An item's name without its variant, unless two variants of it are at hand."""
    base = base_name(name)
    return name if base == name or any(other != name and base_name(other) == base for other in among) else base


def coin_named(context: Context, name: str) -> str | None:
    """The id of the coin that has this name, in the singular or the plural."""
    if is_gold(context, name):
        return "gold"
    return next((coin for coin in context.rules.coins if fold(name) in (coin, coin.removesuffix("s"))), None)


def is_gold(context: Context, name: str) -> bool:
    return fold(name) in ("gold", fold(context.rules.gold_name))


def score_named(context: Context, name: str) -> str:
    """The key of the score that has this name or alias."""
    rules = context.rules
    keys = {alias: key for key, rule in rules.scores.items() for alias in (key, rules.name_of(key), *rule.aliases)}
    found = {keys[alias] for alias in matches(name, keys)}
    if len(found) != 1:
        raise Refused(f"Name one of the scores: {listed(map(rules.name_of, rules.scores), 'or')}.")
    return found.pop()


def discipline_and_weapon(context: Context, text: str) -> tuple[str, str | None]:
    """Parts `weaponskill short sword` into a discipline and its weapon. Without a weapon, the text is unchanged."""
    armed = {name: rule.all_weapons for name, rule in context.rules.disciplines.items() if rule.all_weapons}
    words = re.findall(r"[^\s()_-]+", text)
    for cut in reversed(range(1, len(words))):
        disciplines, weapon = matches(" ".join(words[:cut]), armed), " ".join(words[cut:])
        if disciplines and matches(weapon, armed[disciplines[0]]):
            return disciplines[0], one_of(weapon, armed[disciplines[0]], "")
    return text, None

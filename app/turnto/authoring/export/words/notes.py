"""An instruction to the reader, and the small pieces of English that all of them use."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from turnto.book.base import UNBOUNDED, bounds
from turnto.book.ruleset import RuleSet
from turnto.words import counted, listed

SIX_SIDED = range(1, 7)


class Note(NamedTuple):
    """A line of plain text, with the lines that are set in under it."""

    text: str
    under: tuple["Note", ...] = ()
    role: Literal["step", "foe", "item"] = "step"


def sentence(words: str, why: str = "") -> str:
    """The words with a capital and a full stop, and their cause in brackets."""
    words = f"{words} ({why})" if why and why.lower() not in words.lower() else words
    return capital(words if words.rstrip("’”").endswith((".", "!", "?", ":", "…")) else f"{words}.")


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def quoted(names: Iterable[str], joiner: str = "and") -> str:
    return listed((f"‘{name}’" for name in names), joiner)


def span_words(span: int | str) -> str:
    low, high = bounds(span)
    if high == UNBOUNDED:
        return f"{low} or more"
    if low == -UNBOUNDED:
        return f"{high} or less"
    return str(low) if low == high else f"{low}–{high}"


def dice_words(rules: RuleSet, count: int) -> str:
    if rules.faces != SIX_SIDED:
        return "a random number" if count == 1 else counted(count, "random number")
    return "one die" if count == 1 else f"{count} dice"


def throw_words(rules: RuleSet, count: int) -> str:
    verb = "roll" if rules.faces == SIX_SIDED else "pick"
    return f"{verb} {dice_words(rules, count)}{' and add them up' if count > 1 else ''}"

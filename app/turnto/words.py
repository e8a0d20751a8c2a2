"""Names and text from outside: cleaning them, and matching them as a player would expect."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

# Controls but for tab and newline, lone surrogates, and the marks that reorder or break a terminal line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]")


def clean(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without its case, spaces and punctuation, for comparing."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\W_ʼ]", "", folded) or folded


def slug(name: str) -> str:
    """A name in lower case with hyphens: safe as a file name on any system."""
    bare = re.sub("['’ʼ]", "", unicodedata.normalize("NFKC", name).casefold())
    return "-".join(re.findall(r"[^\W_]+", bare)).encode()[:120].decode(errors="ignore").strip("-")


def base_name(item: str) -> str:
    """An item's name without its variant: `Rope` for `Rope (long)`."""
    return item.partition(" (")[0] if item.endswith(")") else item


def matches(wanted: str, names: Iterable[str]) -> list[str]:
    """The names that `wanted` may mean. An exact name wins over a variant of it, and that over a part."""
    key, distinct = fold(wanted), list(dict.fromkeys(names))
    return (
        [name for name in distinct if name == wanted]
        or [name for name in distinct if fold(name) == key][:1]
        or [name for name in distinct if fold(base_name(name)) == key]
        or [name for name in distinct if key and key in fold(name)]
    )


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_lower = {name.lower(): name for name in known}
    close = get_close_matches(word.lower()[:80], by_lower, n=1, cutoff=cutoff)
    return by_lower[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = nearest(word, known)
    return f" Did you mean `{close}`?" if close else ""


def listed(names: Iterable[object], joiner: str = "and") -> str:
    """The names as English lists them: `a, b and c`."""
    *rest, last = [str(name) for name in names] or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 foe`, `2 foes`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def counter_name(key: str) -> str:
    return key.replace("_", " ").capitalize()

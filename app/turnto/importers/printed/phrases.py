"""A language's phrases as patterns, and the folded text that they are matched against."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from turnto.book.base import one_or_many
from turnto.importers.printed.ocr import lowered

NEVER = "(?!)"
_ACCENTED = re.compile(r"[\u00c0-\u024f’‟]")
_PLAIN = {letter: unicodedata.normalize("NFD", letter)[0] for letter in map(chr, range(0xC0, 0x250))} | dict.fromkeys(
    "’‟", "'"
)


# Every finder asks for the same section's text in turn.
@lru_cache(maxsize=64)
def unaccented(text: str) -> str:
    """The text with no accents and with straight apostrophes, at the same length."""
    return text if text.isascii() else _ACCENTED.sub(lambda match: _PLAIN[match[0]], text)


@lru_cache(maxsize=64)
def folded(text: str) -> str:
    """The text in lower case and unaccented, at the same length: the form that `Phrases` are matched against."""
    return lowered(unaccented(text))


def _any_phrase(value: Any) -> Any:
    phrases = one_or_many(value)
    if not all(isinstance(phrase, str) for phrase in phrases):
        raise ValueError("write a phrase in quotes, or a list of them")
    return f"(?:{unaccented('|'.join(phrases))})" if phrases else NEVER


Phrases = Annotated[str, BeforeValidator(_any_phrase)]
"""One regular expression or a list of them in the file, and here one group that matches any. Its default is NEVER."""
Word = Annotated[str, AfterValidator(folded)]


def filled(phrases: str, **parts: str) -> str:
    """The phrases with a pattern in place of each `{name}`."""
    for name, part in parts.items():
        phrases = phrases.replace(f"{{{name}}}", part)
    return phrases


def one_of(**kinds: str) -> str:
    """A pattern for any of the phrases, whose `lastgroup` tells the kind. Empty groups are the quickest to search."""
    return f"(?:{'|'.join(f'{phrases}(?P<{kind}>)' for kind, phrases in kinds.items())})"

"""Which of the hero's items a choice's hint may mean."""

import re
import unicodedata

from turnto.rules.context import Context
from turnto.words import base_name


def items_for(context: Context, hint: str) -> list[str]:
    """The items whose words are all in the hint, or that have all of its words, in any order, case or number."""
    wanted = _words(hint)
    named = {name: _words(base_name(name)) for name in context.hero.items}
    return [name for name, own in named.items() if own and wanted and (own <= wanted or wanted <= _words(name))]


def _words(name: str) -> set[str]:
    """The stems of a name's words. Those of one or two letters, such as "of", tell nothing."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return {re.sub(r"(?<=...)(?:e?n|es|[aeios])$", "", word) for word in re.findall(r"[^\W\d_]{3,}", bare.casefold())}

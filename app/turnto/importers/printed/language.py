"""Loading the languages of `content/languages/`, and telling which a book is in."""

import re
from collections import Counter
from functools import cache, cached_property

from pydantic import Field

from turnto import paths
from turnto.book.base import Fixed
from turnto.book.reading import read_toml, validate
from turnto.book.ruleset import RuleSet
from turnto.importers.printed.language_tables import (
    AllyWords,
    ChangeWords,
    DiceWords,
    EndingWords,
    FoeWords,
    HiddenLinkWords,
    KitWords,
    LayoutWords,
    LinkWords,
    NeedWords,
    OfferWords,
    OwnScoreWords,
    RuleWords,
    ScoreTestWords,
    ThingWords,
)
from turnto.importers.printed.ocr import NUMERAL, number_of
from turnto.importers.printed.phrases import NEVER, Word, folded, unaccented

DEFAULT_LANGUAGE = "en"
_SAMPLE = 20_000
_LEAST_SHARE, _SURE_SHARE = 0.08, 0.2


class Language(Fixed):
    code: str
    """The file's name, without `.toml`."""
    name: str
    common: frozenset[Word]
    """Frequent words, by which a book is known to be in this language."""
    tesseract: str = ""
    """The name of Tesseract's data for it."""
    numbers: dict[Word, int] = {}
    score_names: dict[str, tuple[str, ...]] = {}
    """What books call each score, by the score's English name in lower case."""
    compass: dict[str, str] = {}
    """Read in play, by `book/compass.py`."""
    links: LinkWords = Field(default_factory=LinkWords)
    hidden_links: HiddenLinkWords = Field(default_factory=HiddenLinkWords)
    layout: LayoutWords = Field(default_factory=LayoutWords)
    foes: FoeWords = Field(default_factory=FoeWords)
    tests: ScoreTestWords = Field(default_factory=ScoreTestWords)
    changes: ChangeWords = Field(default_factory=ChangeWords)
    rules: RuleWords = Field(default_factory=RuleWords)
    dice: DiceWords = Field(default_factory=DiceWords)
    needs: NeedWords = Field(default_factory=NeedWords)
    endings: EndingWords = Field(default_factory=EndingWords)
    things: ThingWords = Field(default_factory=ThingWords)
    offers: OfferWords = Field(default_factory=OfferWords)
    kit: KitWords = Field(default_factory=KitWords)
    allies: AllyWords = Field(default_factory=AllyWords)
    own_scores: OwnScoreWords = Field(default_factory=OwnScoreWords)

    def __hash__(self) -> int:
        """Lets the patterns that are built from a language be cached."""
        return hash(self.code)

    @cached_property
    def amount(self) -> str:
        """A pattern for a number in figures or in words."""
        spelled = "|".join(map(re.escape, sorted(self.numbers, key=len, reverse=True))) or NEVER
        return rf"(?:{NUMERAL}|(?:{spelled})\b)"

    def number_of(self, amount: str) -> int:
        """The value of a match of `amount`."""
        return self.numbers.get(folded(amount)) or number_of(amount)

    def names_of(self, rules: RuleSet, score: str) -> list[str]:
        """What a book may call a score: the rule set's own names, and then this language's, unaccented."""
        own = [rules.name_of(score), *rules.scores[score].aliases]
        translated = (name for english in own for name in self.score_names.get(english.lower(), ()))
        return list(dict.fromkeys(map(unaccented, (*own, *translated))))


@cache
def language_codes() -> list[str]:
    return sorted(path.stem for path in (paths.CONTENT / "languages").glob("*.toml"))


@cache
def load_language(code: str = DEFAULT_LANGUAGE) -> Language:
    path = paths.CONTENT / "languages" / f"{code}.toml"
    return validate(Language, read_toml(path) | {"code": code}, path)


def language_of(text: str) -> Language:
    """The language whose common words are most used in the middle of the text. English, if none fits."""
    start = max(0, (len(text) - _SAMPLE) // 2)
    uses = Counter(re.findall(r"\w+", folded(text[start : start + _SAMPLE])))
    fits = {}
    for language in map(load_language, dict.fromkeys([DEFAULT_LANGUAGE, *language_codes()])):
        fits[language] = sum(uses[word] for word in language.common)
        # A plain fit in a long text spares loading the other languages.
        if language.code == DEFAULT_LANGUAGE and fits[language] >= max(100, _SURE_SHARE * uses.total()):
            return language
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] >= _LEAST_SHARE * uses.total() else load_language(DEFAULT_LANGUAGE)

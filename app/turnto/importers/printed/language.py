"""The words of each language that the importer reads, from `content/languages/`, and telling which a book is in.

Each topic is one model here and one table in a language's file. A table or key that a file lacks finds nothing.
"""

import re
import unicodedata
from collections import Counter
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from turnto import paths
from turnto.book.base import Fixed, one_or_many
from turnto.book.reading import read_toml, validate
from turnto.book.ruleset import RuleSet
from turnto.importers.printed.ocr import NUMERAL, lowered, number_of

NEVER = "(?!)"
DEFAULT_LANGUAGE = "en"
_SAMPLE = 20_000
_LEAST_SHARE, _SURE_SHARE = 0.08, 0.2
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


class LinkWords(Fixed):
    """docs/languages.md says what each key of this table and the following ones means."""

    verb: Phrases = NEVER
    weak_verb: Phrases = NEVER
    to: Phrases = NEVER
    weak: Phrases = NEVER
    noun: Phrases = NEVER
    further: Phrases = NEVER
    or_: Phrases = Field(NEVER, alias="or")
    if_: Phrases = Field(NEVER, alias="if")
    after: Phrases = NEVER
    after_letters: Phrases = NEVER
    unit: Phrases = NEVER
    unit_on_next_line: Phrases = NEVER
    not_before: Phrases = NEVER
    not_before_verb: Phrases = NEVER
    unfinished: Phrases = NEVER
    direction: Phrases = NEVER
    compass_letter: Phrases = NEVER
    before_amount: Phrases = NEVER
    offer: Phrases = NEVER
    counted: Phrases = NEVER
    clause: Phrases = NEVER
    lead: Phrases = NEVER
    before_name: Phrases = NEVER
    misread: dict[str, Phrases] = {}


class HiddenLinkWords(Fixed):
    signs: frozenset[Word] = frozenset()
    phrases: Phrases = NEVER


class LayoutWords(Fixed):
    heading: Phrases = NEVER
    choice_opener: Phrases = NEVER
    unfinished: Phrases = NEVER
    no_title: Phrases = NEVER
    rules_talk: Phrases = NEVER
    example: Phrases = NEVER
    back_matter: Phrases = NEVER
    caption: Phrases = NEVER


class FoeWords(Fixed):
    skill: tuple[str, ...] = ()
    health: tuple[str, ...] = ()
    either: tuple[str, ...] = ()
    after_score: Phrases = NEVER
    and_: Phrases = Field(NEVER, alias="and")
    blank: Phrases = NEVER
    ordinal: Phrases = NEVER
    article: Phrases = NEVER
    has: Phrases = NEVER
    prose: Phrases = NEVER
    heros_own: Phrases = NEVER
    together: Phrases = NEVER
    in_turn: Phrases = NEVER


class ScoreTestWords(Fixed):
    asked: Phrases = NEVER
    rolled: Phrases = NEVER
    repeated: Phrases = NEVER
    if_you: Phrases = NEVER
    good: Phrases = NEVER
    bad: Phrases = NEVER
    otherwise: Phrases = NEVER
    condition: Phrases = NEVER


class ChangeWords(Fixed):
    lose: Phrases = NEVER
    gain: Phrases = NEVER
    spend: Phrases = NEVER
    get: Phrases = NEVER
    forms: tuple[Phrases, ...] = ()
    joiner: Phrases = NEVER
    alternative: Phrases = NEVER
    gold: Phrases = NEVER
    meals: Phrases = NEVER
    not_the_heros: Phrases = NEVER
    not_after: Phrases = NEVER
    no_amount: Phrases = NEVER
    for_one_fight: Phrases = NEVER


class RuleWords(Fixed):
    before_score: Phrases = NEVER
    after_score: Phrases = NEVER
    before_own_score: Phrases = NEVER
    no_score: Phrases = NEVER
    roll: Phrases = NEVER
    signs: dict[str, Phrases] = {}


class DiceWords(Fixed):
    dice: Phrases = NEVER
    sign: Phrases = NEVER
    one_die: Phrases = NEVER
    pair: Phrases = NEVER
    throw: Phrases = NEVER
    pick: Phrases = NEVER
    again: Phrases = NEVER
    repeated: Phrases = NEVER
    unlucky: Phrases = NEVER
    plus: Phrases = NEVER
    minus: Phrases = NEVER
    adds: Phrases = NEVER
    adds_score: Phrases = NEVER
    half: Phrases = NEVER
    down: Phrases = NEVER
    times: Phrases = NEVER
    depends: Phrases = NEVER
    that_much: Phrases = NEVER
    lose: Phrases = NEVER
    gain: Phrases = NEVER
    damage: Phrases = NEVER
    not_the_heros: Phrases = NEVER
    lead: Phrases = NEVER
    filler: Phrases = NEVER
    article: Phrases = NEVER
    or_: Phrases = Field(NEVER, alias="or")
    and_: Phrases = Field(NEVER, alias="and")
    to: Phrases = NEVER
    between: Phrases = NEVER
    not_: Phrases = Field(NEVER, alias="not")
    less: Phrases = NEVER
    more: Phrases = NEVER
    equal: Phrases = NEVER
    at_most: Phrases = NEVER
    at_least: Phrases = NEVER
    odd: Phrases = NEVER
    even: Phrases = NEVER
    double: Phrases = NEVER
    other: Phrases = NEVER
    initial: Phrases = NEVER
    then: Phrases = NEVER
    unit: Phrases = NEVER
    condition: Phrases = NEVER


class NeedWords(Fixed):
    asker: Phrases = NEVER
    has: Phrases = NEVER
    has_anything: Phrases = NEVER
    lacks: Phrases = NEVER
    wants_to: Phrases = NEVER
    use: Phrases = NEVER
    article: Phrases = NEVER
    use_a_thing: Phrases = NEVER
    some: Phrases = NEVER
    pronoun: Phrases = NEVER
    or_: Phrases = Field(NEVER, alias="or")
    after: Phrases = NEVER
    head: Phrases = NEVER
    no_item: Phrases = NEVER
    not_a_name: Phrases = NEVER
    yes: Phrases = NEVER
    no: Phrases = NEVER
    other_choice: Phrases = NEVER
    list: Phrases = NEVER
    food: Phrases = NEVER
    stem: Phrases = NEVER
    list_end: Phrases = NEVER
    wields: Phrases = NEVER
    unneeded: Phrases = NEVER
    always_had: Phrases = NEVER


class EndingWords(Fixed):
    plain: Phrases = NEVER
    death: Phrases = NEVER
    cut_short: Phrases = NEVER
    failure: Phrases = NEVER
    victory: Phrases = NEVER
    success: Phrases = NEVER
    goes_on: Phrases = NEVER
    condition: Phrases = NEVER


Words = Annotated[frozenset[Word], BeforeValidator(lambda value: value.split() if isinstance(value, str) else value)]
"""Single words: a list, or one text with spaces between them."""


class ThingWords(Fixed):
    """How things are named and listed."""

    noun_first: bool = False
    plurals: dict[str, str] = {}
    multiples: dict[Word, int] = {}
    carried: Words = frozenset()
    scenery: Words = frozenset()
    purses: Words = frozenset()
    vessels: Words = frozenset()
    measures: Words = frozenset()
    materials: Words = frozenset()
    fillers: Words = frozenset()
    stops: Words = frozenset()
    general: Words = frozenset()
    vague: Phrases = NEVER
    compounds: Phrases = NEVER
    verbs: Phrases = NEVER
    single: Phrases = NEVER
    places: Phrases = NEVER
    participles: Phrases = NEVER
    indefinite: Phrases = NEVER
    definite: Phrases = NEVER
    own: Phrases = NEVER
    hedges: Phrases = NEVER
    of: Phrases = NEVER
    of_word: str = ""
    holding: Phrases = NEVER
    joiners: Phrases = NEVER
    list_ends: Phrases = NEVER
    following: Phrases = NEVER
    prices: Phrases = NEVER
    gold: Phrases = NEVER
    meals: Phrases = NEVER
    food_for: Phrases = NEVER


class OfferWords(Fixed):
    records: Phrases = NEVER
    sheet: Phrases = NEVER
    allows: Phrases = NEVER
    gives: Phrases = NEVER
    takes: Phrases = NEVER
    shows: Phrases = NEVER
    presents: Phrases = NEVER
    it: Phrases = NEVER
    all_of_them: Phrases = NEVER
    asks: Phrases = NEVER
    denials: Phrases = NEVER
    supposes: Phrases = NEVER
    no_gift: Phrases = NEVER
    not_after: Phrases = NEVER


class KitWords(Fixed):
    starts: Phrases = NEVER
    has: Phrases = NEVER
    given: Phrases = NEVER
    headings: Phrases = NEVER
    topics: Phrases = NEVER
    unreal: Phrases = NEVER
    denials: Phrases = NEVER
    choices: Phrases = NEVER


class AllyWords(Fixed):
    friends: Phrases = NEVER
    joins: Phrases = NEVER
    engages: Phrases = NEVER
    theirs: Phrases = NEVER
    no_foe: Phrases = NEVER
    attacks: Phrases = NEVER
    fight: Phrases = NEVER
    won: Phrases = NEVER


class OwnScoreWords(Fixed):
    before: Phrases = NEVER
    after: Phrases = NEVER
    before_in_rules: Phrases = NEVER
    after_in_rules: Phrases = NEVER
    defines: Phrases = NEVER
    no_scores: Words = frozenset()
    no_part: Words = frozenset()
    roll: Phrases = NEVER
    plus: Phrases = NEVER
    this_is: Phrases = NEVER
    like: Phrases = NEVER
    zero: Phrases = NEVER
    starts_at: Phrases = NEVER
    at_most: Phrases = NEVER
    capped: Phrases = NEVER
    no_limit: Phrases = NEVER
    test: Phrases = NEVER
    compares: Phrases = NEVER
    tested: Phrases = NEVER
    test_costs: Phrases = NEVER
    test_is_free: Phrases = NEVER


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

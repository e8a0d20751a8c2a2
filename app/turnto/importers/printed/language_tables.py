"""The tables of a language's file, one model for each topic. A table or key that a file lacks finds nothing."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from turnto.book.base import Fixed
from turnto.importers.printed.phrases import NEVER, Phrases, Word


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

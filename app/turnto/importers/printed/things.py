"""Reading a list of things from a sentence, such as "a rusty key, 2 Meals and a purse of 7 Gold Pieces"."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from turnto.book.base import MAX_FIGURE
from turnto.book.ruleset import RuleSet
from turnto.importers.printed.language import Language
from turnto.importers.printed.phrases import folded

MEAL = "Meal"
MOST_MEALS = 30
_MOST_ALIKE = 10
_MOST_WORDS = 6
_LONGEST_NAME = 40
_LONGEST_TAIL = 110
_WORD = re.compile(r" ?(?:\+\d )?([^\W\d_]+(?:-[^\W\d_]+|'s\b|(?<=s)'(?= ))*)")


class Sentence(NamedTuple):
    text: str
    low: str
    """The same, folded."""


class Thing(NamedTuple):
    kind: Literal["item", "gold", "meals"]
    name: str
    number: int
    end: int
    head: str = ""
    """Its noun, folded."""
    known: bool = True
    """Whether the language lists it among things that are carried."""
    named: bool = False
    """Whether the book prints it with capitals."""
    article: Literal["indefinite", "definite", "own", ""] = "indefinite"


class ThingReader:
    def __init__(self, rules: RuleSet, language: Language) -> None:
        self._language, self._words = language, language.things
        units = f"{language.amount}|{_any(self._words.multiples)}"
        words, amount = self._words, rf"(?P<amount>{language.amount})(?:[- ](?P<units>{units}))?"
        self._plural_endings = tuple(words.plurals)
        self._in_rules = {folded(name): name for name in rules.items}
        self._scores = {folded(name) for score in rules.scores for name in language.names_of(rules, score)}
        self._lead = re.compile(rf"[ :\"'‘“(•*–—-]*(?:{words.hedges}(?:\b|(?<=')),?:? ?)*")
        counted = rf"(?:{words.definite} ?)?(?:{words.hedges} )?{amount} ?(?:{words.hedges} )?"
        gold = rf"(?:{words.gold}|{re.escape(folded(rules.gold_name))})"
        self._gold = re.compile(rf"{counted}(?:(?:{_any(words.fillers)}) )?{gold}(?!\w)(?: (?P<next>\w+))?")
        self._uncounted = re.compile(rf"{gold}|{words.meals}")
        self._meals = re.compile(rf"(?:{words.food_for} ?)?{counted}{words.meals}(?!\w)")
        self._tally = re.compile(rf"(?:(?P<gold>{gold})|{words.meals}) ?[:(x×=] ?{amount}")
        self._article = re.compile(
            rf"(?:(?P<indefinite>{words.indefinite})|(?P<definite>{words.definite})|(?P<own>{words.own})"
            rf"|(?P<amount>{language.amount}))(?:(?<=')| )(?:{words.hedges} )?"
        )
        self._of = re.compile(rf" {words.of}(?:(?<=')|(?= ))")
        self._full_of = re.compile(rf" {words.holding} (?:{words.indefinite} )?")
        self._next = re.compile(
            rf"(?:[,;•(]|\b{words.joiners}\b)(?: ?{words.joiners}\b)?|(?P<holding>\b{words.holding}\b)"
        )
        self._list_end = re.compile(rf"\b{words.list_ends}\b|[.!?]")
        self._price = re.compile(rf"\b{words.prices} [^,;]*$")
        self._participle = re.compile(words.participles)
        self._verb, self._single, self._compound = map(re.compile, (words.verbs, words.single, words.compounds))
        self._place = re.compile(rf"\b{words.places} $")
        self._any_article = re.compile(rf"\b(?:{words.indefinite}|(?<!\w'){language.amount})(?:(?<=')| )")

    def list_at(self, sentence: Sentence, place: int) -> list[Thing]:
        """The things that are listed from that place on. A purse gives way to what it holds."""
        things: list[Thing] = []
        thing, low = self._thing(sentence, place), sentence.low
        while thing:
            things.append(thing)
            stop = self._list_end.search(low, thing.end)
            end = min(stop.start() if stop else len(low), thing.end + _LONGEST_TAIL)
            last, thing = thing, None
            for joint in self._next.finditer(low, last.end, end):
                thing = self._thing(sentence, joint.end())
                is_adjacent = joint.start() <= last.end + 1
                if thing and joint["holding"] and last.head in self._words.purses:
                    things.pop()
                elif thing and (
                    not (thing.article or (is_adjacent and (thing.known or thing.named)))
                    or (joint["holding"] and thing.kind == "item")
                    or (joint[0] == "(" and thing.kind != "meals")
                    or (thing.kind == "gold" and self._price.search(low, last.end, joint.start()))
                ):
                    thing = None
                if thing:
                    break
        return things

    def mentioned(self, sentence: Sentence, end: int | None = None) -> Iterator[Thing]:
        """The things that a sentence brings in with "a" or a number, anywhere before `end`, but not their places."""
        done = 0
        for article in self._any_article.finditer(sentence.low, 0, len(sentence.low) if end is None else end):
            start = article.start()
            if start < done or any(
                sign.search(sentence.low, max(0, start - 20), start) for sign in (self._price, self._place)
            ):
                continue
            if thing := self._thing(sentence, start):
                done = thing.end
                yield thing

    def words_of(self, name: str) -> frozenset[str]:
        """The words of a name, in a form that is the same for one and for several."""
        return frozenset(self._singular(word).rstrip("s") for word in re.findall(r"[^\W\d]+", folded(name)))

    def _thing(self, sentence: Sentence, place: int) -> Thing | None:
        low = sentence.low
        place = lead.end() if (lead := self._lead.match(low, place)) else place
        if coins := self._counted(low, place):
            return coins
        article = self._article.match(low, place)
        is_single = bool(article and self._single.fullmatch(article[0].strip()))
        words, end = self._noun_phrase(sentence, article.end() if article else place, is_single=is_single)
        if not words:
            return None
        head = self._head(words)
        if of := self._of.match(low, end):
            inner = self._thing(sentence, of.end())
            is_measure = head in self._words.measures and not (inner and inner.article == "definite")
            if inner and (is_measure or inner.kind != "item"):
                return inner._replace(article="indefinite") if article and not inner.article else inner
        name, end = self._name(sentence, words, head, end)
        key = folded(name)
        if key in self._scores:
            # It is no thing, but the list may go on.
            return Thing("item", name, 1, end, known=False, article="own")
        if not 0 < len(name) <= _LONGEST_NAME or self._uncounted.fullmatch(key):
            return None
        number = self._language.number_of(article["amount"]) if article and article["amount"] else 1
        starts_sentence = not article and not any(map(str.isalpha, low[:place]))
        last_word = words[0 if self._words.noun_first else -1]
        named = last_word[0].isupper() and not (starts_sentence and (len(words) == 1 or self._words.noun_first))
        kind = article.lastgroup if article else ""
        known = head in self._words.carried
        # "The codeword HERON" is no thing, and "a ring of trees" none to carry.
        others = [self._singular(word) for word in key.split()]
        if not known and others[0] in self._words.scenery:
            head = others[0]
        elif not named and others[-1] in self._words.scenery:
            head, known = others[-1], False
        if number > _MOST_ALIKE and not known:
            return None
        thing = Thing("item", name, 1, end, head, known, named)
        if kind in ("definite", "own", ""):
            thing = thing._replace(article="definite" if kind == "definite" else "own" if kind else "")
        return self._several(thing, number) if number > 1 else thing

    def _counted(self, low: str, place: int) -> Thing | None:
        """A sum of gold or a number of Meals."""
        if (match := self._gold.match(low, place)) and not self._is_noun(match["next"]):
            number, end = self._number(match), match.start("next") - 1 if match["next"] else match.end()
            is_sum = 0 < number <= MAX_FIGURE and not self._is_material(match, end)
            return Thing("gold", "", number, end) if is_sum else None
        if match := self._meals.match(low, place) or self._tally.match(low, place):
            number = self._number(match)
            if match.groupdict().get("gold"):
                return Thing("gold", "", min(number, MAX_FIGURE), match.end())
            return Thing("meals", MEAL, number, match.end()) if 0 < number <= MOST_MEALS else None
        return None

    def _is_material(self, gold: re.Match[str], end: int) -> bool:
        """Whether "gold" says what a thing is made of, as in "a small gold comb" and "two gold scales"."""
        words, following = self._words, gold["next"] or ""
        if gold.string[gold.start() : end].split()[-1] not in words.materials:
            return False
        is_plural = following not in words.stops and following.endswith(self._plural_endings)
        return bool(self._single.fullmatch(gold["amount"])) or (is_plural and not words.noun_first)

    def _is_noun(self, word: str | None) -> bool:
        return bool(word and not self._words.noun_first and self._singular(word) in self._words.carried)

    def _number(self, match: re.Match[str]) -> int:
        number, units = self._language.number_of(match["amount"]), match.groupdict().get("units")
        if units in self._words.multiples:
            return number * self._words.multiples[units]
        return number + self._language.number_of(units) if units else number

    def _noun_phrase(self, sentence: Sentence, place: int, *, is_single: bool = False) -> tuple[list[str], int]:
        """A noun with its adjectives, as printed, and where they end."""
        words, (text, low), said = self._words, sentence, list[str]()
        end, after_noun = place, False
        while len(said) < _MOST_WORDS and (match := _WORD.match(low, place)):
            word, is_capital = match[1], text[match.start(1)].isupper()
            is_noun = self._singular(word) in words.carried
            if word in words.stops or self._of.match(low, match.start(1) - 1):
                break
            if after_noun and not is_noun and not is_capital and self._participle.fullmatch(word):
                break
            # What looks like a plural cannot be the noun of "a".
            if (
                is_single
                and after_noun
                and not is_capital
                and self._verb.fullmatch(word)
                and word not in words.carried
                and self._is_noun(folded(said[-1]))
            ):
                break
            if said and said[-1][0].isupper() and after_noun and not (is_capital or is_noun or words.noun_first):
                break
            said.append(text[match.start(1) : match.end(1)])
            place = end = match.end()
            is_adjective = word in words.fillers or word in words.materials
            after_noun = (after_noun and words.noun_first) or not (is_adjective or self._participle.fullmatch(word))
            after_noun = after_noun or (is_noun and not is_adjective)
            if (
                is_adjective
                and not after_noun
                and low.startswith(", ", place)
                and not self._article.match(low, place + 2)
            ):
                place += 1
        return said, end

    def _head(self, said: list[str]) -> str:
        if not self._words.noun_first:
            return self._singular(folded(said[-1]))
        return self._singular(next((word for word in map(folded, said) if word not in self._words.fillers), ""))

    def _singular(self, word: str) -> str:
        words = self._words
        if not word.endswith(self._plural_endings):
            return word
        stems = (word.removesuffix(ending) + stem for ending, stem in words.plurals.items() if word.endswith(ending))
        return next((one for one in (word, *stems) if one in words.carried or one in words.scenery), word)

    def _name(self, sentence: Sentence, said: list[str], head: str, end: int) -> tuple[str, int]:
        """A short name, with what it is "of", and where that ends."""
        kept = self._telling(said)
        holds = self._full_of.match(sentence.low, end) if head in self._words.vessels else None
        if kept and (of := self._of.match(sentence.low, end) or holds):
            article = self._article.match(sentence.low, of.end() + 1) if not holds else None
            more, more_end = self._noun_phrase(sentence, article.end() if article else of.end())
            if (rest := self._telling(more)) and (not article or (article["definite"] and rest[0][0].isupper())):
                link = sentence.text[end : article.end() if article else of.end()].strip().lower()
                link = self._words.of_word if holds and of is holds else link
                kept, end = [*kept, link, *rest], more_end
                return self._spelt(kept, link), end
        return self._spelt(kept, ""), end

    def _telling(self, said: list[str]) -> list[str]:
        """The words that tell one such thing from another."""
        words = self._words
        kept = [
            word
            for place, word in enumerate(said)
            if (place and word[0].isupper())
            or (word[0].isupper() and len(said) > 1 and said[1][0].isupper())
            or self._compound.fullmatch(folded(" ".join(said[place : place + 2])))
            or not (folded(word) in words.fillers or re.fullmatch(words.vague, folded(word)))
        ]
        return kept[:2] if words.noun_first else kept[-3:]

    def _spelt(self, kept: list[str], link: str) -> str:
        plain = [word.capitalize() if word.isupper() else word for word in kept]
        if not self._words.noun_first:
            plain = [word if word == link else word[0].upper() + word[1:] for word in plain]
        name = re.sub(r"(?<=\b\w['’]) |(?<=ll['’]) ", "", " ".join(plain))
        return self._in_rules.get(folded(name), name[:1].upper() + name[1:])

    def _several(self, thing: Thing, number: int) -> Thing:
        """So many of one item, or else one item that is named by its number."""
        parts = thing.name.split(" ")
        noun = next((place for place, part in enumerate(parts) if self._singular(folded(part)) == thing.head), None)
        if noun is None or number > _MOST_ALIKE or not thing.known or self._words.noun_first:
            return thing._replace(name=f"{thing.name} ({number})")
        parts[noun] = thing.head.capitalize()
        name = " ".join(parts)
        return thing._replace(name=self._in_rules.get(folded(name), name), number=number)


def _any(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words))) or "(?!)"


def merged(things: list[Thing]) -> list[Thing]:
    """Each thing once, by its fullest name: a text says "a silver key", and then only "the key" or "it" again."""
    kept: list[Thing] = []
    for thing in things:
        same = next((place for place, other in enumerate(kept) if _are_one(thing, other)), None)
        if same is None:
            kept.append(thing)
        elif len(thing.name) > len(kept[same].name) or (thing.named and not kept[same].named):
            kept[same] = thing._replace(number=max(thing.number, kept[same].number))
    return kept


def _are_one(thing: Thing, other: Thing) -> bool:
    if thing.kind != "item" or other.kind != "item":
        return (thing.kind, thing.number) == (other.kind, other.number)
    mine, theirs = ({word.rstrip("s") for word in re.findall(r"[^\W\d]+", folded(one.name))} for one in (thing, other))
    return mine <= theirs or theirs <= mine or (thing.article == "definite" and thing.head == other.head)


def names_and_gold(things: list[Thing]) -> tuple[tuple[str, ...], int]:
    """The items, each as often as there are of it, and the sum of the gold."""
    items = tuple(thing.name for thing in things if thing.kind != "gold" for _ in range(thing.number))
    return items, min(MAX_FIGURE, sum(thing.number for thing in things if thing.kind == "gold"))

"""Finding the items, Meals and gold that a section offers. The plainer the giving, the less a thing need be known."""

import re
from collections.abc import Iterable, Iterator, Sequence

from turnto.book.ruleset import RuleSet
from turnto.book.script import Offer, Step
from turnto.importers.printed.language import Language
from turnto.importers.printed.links import LinkStyle, find_links, sentences
from turnto.importers.printed.phrases import folded, one_of
from turnto.importers.printed.things import MEAL, Sentence, Thing, ThingReader, merged, names_and_gold

MOST_OFFERED = 16
_LONGEST_SENTENCE = 700
_LONGEST_ENTRY = 220
_LOOK_BACK, _LOOK_BACK_FOR_NAME = 3, 6


def sentences_of(paragraph: str) -> list[Sentence]:
    return [Sentence(text, folded(text)) for text in sentences(paragraph) if len(text) <= _LONGEST_SENTENCE]


class OfferFinder:
    def __init__(self, rules: RuleSet, link_style: LinkStyle, language: Language, whole_text: str = "") -> None:
        """`whole_text` shows which things the book asks for, which is a sign that they can be had."""
        self._link_style, self._things, words = link_style, language.things, language.offers
        self.reader = ThingReader(rules, language)
        records = rf"{words.records}(?=.*\b{words.sheet}\b)"
        cues = one_of(records=records, allows=words.allows, gives=words.gives, takes=words.takes, shows=words.shows)
        self._cue = re.compile(rf"\b(?<!')(?=\w){cues}(?![\w-])")
        self._not_after = re.compile(rf" ?{words.not_after}\b")
        self._sheet = re.compile(rf"\b{words.sheet}\b")
        self._refers = re.compile(rf" ?(?:(?P<all>{words.all_of_them})|{words.it})(?![\w'])")
        self._denied = re.compile(rf"\b{words.denials}\b[^,;:(]*$")
        self._no_gift = re.compile(rf"\b{words.no_gift}\b")
        self._supposes = re.compile(rf"\b{words.supposes}\b")
        self._price = re.compile(rf"(?: \(\d+\)+)?[ .:–—(-]+{language.amount} ?{self._things.gold}")
        self._asks = re.compile(rf"{words.asks}\b")
        self._presents = re.compile(rf"\b{words.presents}(?!\w)")
        self._definite = re.compile(rf"\b{self._things.definite}(?:(?<=')| )")
        self._asked = {self.reader.words_of(thing.name) for thing in self._asked_for(whole_text)}

    def _is_asked(self, thing: Thing) -> bool:
        return self.reader.words_of(thing.name) in self._asked

    def _asked_for(self, text: str) -> Iterator[Thing]:
        low = folded(text)
        for ask in self._asks.finditer(low):
            part = slice(ask.end(), ask.end() + 80)
            for thing in self.reader.list_at(Sentence(text[part], low[part]), 0)[:2]:
                if thing.kind == "item" and thing.article and thing.head not in self._things.scenery:
                    yield thing

    def find(self, paragraphs: Sequence[str]) -> list[Thing]:
        found: list[Thing] = []
        earlier: list[Sentence] = []
        for place, paragraph in enumerate(paragraphs):
            own = sentences_of(paragraph)
            for index, sentence in enumerate(own):
                if not (cues := list(self._cue.finditer(sentence.low))):
                    continue
                found += self._offered(sentence, cues, (own[:index] or earlier)[-_LOOK_BACK_FOR_NAME:])
                if index == len(own) - 1 and self._opens_list(sentence, cues):
                    found += self.entries(paragraphs[place + 1 :])
            earlier = own
        if any(thing.kind == "gold" for thing in found):
            found = [thing for thing in found if thing.named or thing.head not in self._things.purses]
        # "This trinket" is what was just named, and a box is where the rest lay.
        proper = [thing for thing in found if not self._stands_for_another(thing)]
        return merged(proper or found)[:MOST_OFFERED]

    def _stands_for_another(self, thing: Thing) -> bool:
        if thing.named or self._is_asked(thing):
            return False
        is_container = thing.head in self._things.purses and folded(thing.name).endswith(thing.head)
        return is_container or (thing.head in self._things.general and thing.article == "definite")

    def _opens_list(self, sentence: Sentence, cues: Sequence[re.Match[str]]) -> bool:
        is_plain = any(cue.lastgroup != "shows" and not self._is_denied(cue) for cue in cues)
        is_plain = is_plain and not self._no_gift.search(sentence.low)
        return is_plain and (
            sentence.low.rstrip().endswith(":") or bool(re.search(self._things.following, sentence.low))
        )

    def entries(self, paragraphs: Sequence[str]) -> Iterator[Thing]:
        """The things of a list that has a paragraph for each. One with prices is a shop's, and gives nothing."""
        for paragraph in paragraphs[:MOST_OFFERED]:
            own = sentences_of(re.sub(r"^\W+|^\d{1,2}[.)] ", "", paragraph))
            things = self.reader.list_at(own[0], 0) if own else []
            if not things or len(own[0].text) > _LONGEST_ENTRY or find_links(own[0].text, self._link_style):
                return
            first, is_short = things[0], len(own[0].text) - things[-1].end < 3
            priced = first.kind == "item" and self._price.match(own[0].low, first.end)
            if priced or not (first.known or (is_short and first.head and first.head not in self._things.scenery)):
                return
            yield from (thing for thing in things if thing.known or thing is first)

    def _offered(self, sentence: Sentence, cues: Sequence[re.Match[str]], earlier: list[Sentence]) -> Iterator[Thing]:
        low = sentence.low
        is_question = low.rstrip().endswith("?")
        is_choice = (is_question or self._supposes.search(low)) and find_links(sentence.text, self._link_style)
        for cue in cues:
            how, sheet = str(cue.lastgroup), self._sheet.search(low, cue.end())
            how = "allows" if sheet and how == "takes" else how
            is_idle = (is_choice and not sheet) or (is_question and how != "allows") or self._no_gift.search(low)
            if self._is_denied(cue) or (is_idle and how != "records"):
                continue
            things = [
                thing
                for thing in self.reader.list_at(sentence, cue.end())
                if self._is_offered(thing, how) and not self._not_after.match(low, thing.end)
            ]
            if sheet and how == "records":
                things = [one for one in things if one.end <= sheet.end() and not self._sheet.search(folded(one.name))]
            refers = self._refers.match(low, cue.end())
            if not refers or any(thing.known for thing in things):
                yield from self._with_fuller_names(things, [*earlier, sentence])
            elif how in ("records", "allows", "takes"):
                yield from self._meant(refers, sentence, earlier[-_LOOK_BACK:], is_plain=how == "allows")

    def _with_fuller_names(self, things: Sequence[Thing], said: Sequence[Sentence]) -> Iterator[Thing]:
        """Before "the key" comes "a brass key", if that was said a moment ago."""
        for thing in things:
            if thing.article == "definite" and thing.kind == "item":
                yield from [one for each in said for one in self.reader.mentioned(each) if one.head == thing.head][-1:]
            yield thing

    def _is_denied(self, cue: re.Match[str]) -> bool:
        return bool(self._denied.search(cue.string, max(0, cue.start() - 30), cue.end()))

    def _is_offered(self, thing: Thing, how: str) -> bool:
        if thing.kind != "item":
            return how != "shows" or thing.kind == "gold"
        if (
            thing.article == "own"
            or thing.head in self._things.scenery
            or (thing.head in self._things.purses and not thing.named and " " not in thing.name)
        ):
            return False
        is_asked = self._is_asked(thing)
        if how == "records":
            return bool(thing.known or thing.named or thing.article)
        if how == "allows":
            return thing.known or is_asked or bool(thing.named and thing.article)
        if how == "shows":
            return thing.article == "indefinite" and ((thing.known and thing.named) or (is_asked and " " in thing.name))
        is_title = thing.named and (" " in thing.name if thing.article == "indefinite" else thing.name.count(" ") > 1)
        return bool(thing.known and (thing.article or thing.named)) or is_asked or (is_title and bool(thing.article))

    def _meant(
        self, refers: re.Match[str], sentence: Sentence, earlier: Sequence[Sentence], *, is_plain: bool
    ) -> list[Thing]:
        """What "it", "any of these" or "which" stands for."""
        own = list(self.reader.mentioned(sentence, refers.start()))
        found = self._portable(own)
        if not refers[0].strip() and (own := [thing for thing in own if thing.head not in self._things.scenery]):
            return found or [thing for thing in own[-1:] if thing.head not in self._things.purses]
        told = [one for one in earlier if not (self._no_gift.search(one.low) or self._supposes.search(one.low))]
        for other in reversed(told):
            if refers["all"] or not found:
                found[:0] = self._portable(self.reader.mentioned(other))
        if refers["all"]:
            return found
        items = sorted((thing for thing in found if thing.kind == "item"), key=self._is_asked, reverse=True)
        if items or found or not is_plain:
            return (items or found)[:1]
        before = Sentence(sentence.text[: refers.start()], sentence.low[: refers.start()])
        return self._spoken_of([*told, before])

    def _spoken_of(self, said: Sequence[Sentence]) -> list[Thing]:
        """Failing a common thing that is new, the last that is shown ("it is a pine cone") or spoken of ("the axe")."""
        for sign in (self._presents, self._definite):
            for sentence in reversed(said):
                for cue in sign.finditer(sentence.low):
                    is_shown = sign is self._presents
                    things = self.reader.list_at(sentence, cue.end() if is_shown else cue.start())[:1]
                    if things := [
                        one
                        for one in things
                        if one.kind == "item" and self._is_offered(one, "records" if is_shown else "takes")
                    ]:
                        return things
        return []

    def _portable(self, things: Iterable[Thing]) -> list[Thing]:
        return [one for one in things if (one.known or self._is_asked(one)) and one.head not in self._things.purses]


def offer_step(things: Iterable[Thing]) -> tuple[Step, ...]:
    items, gold = names_and_gold(list(things))
    return (Step(offer=Offer(items=items, gold=gold)),) if items or gold else ()


def as_changes(things: Iterable[Thing]) -> list[Step]:
    """The steps by which an option would give the same gold and Meals a second time."""
    return [
        Step(change={"gold": thing.number}) if thing.kind == "gold" else Step(give=(MEAL,) * thing.number)
        for thing in things
        if thing.kind != "item"
    ]

"""Finding what the hero starts with, in the rules, the introduction or the first section."""

import re
from collections.abc import Iterator, Sequence

from turnto.book.model import Outfit
from turnto.book.script import Step
from turnto.importers.printed.language import Language
from turnto.importers.printed.offers import OfferFinder, sentences_of
from turnto.importers.printed.things import Sentence, Thing, merged, names_and_gold

_MOST_THINGS = 20
_LONGEST_TALLY = 40
_MOST_PARAGRAPHS = 400


class KitFinder:
    def __init__(self, offers: OfferFinder, language: Language) -> None:
        self._offers, self._things, words = offers, language.things, language.kit
        self._cue = re.compile(
            rf"(?<![\w'])(?=\w)(?:(?P<starts>{words.starts})|(?P<has>{words.has})"
            rf"|(?P<records>{language.offers.records})|(?P<given>{words.given}))(?![\w-])"
        )
        self._sheet = re.compile(rf"\b{language.offers.sheet}\b")
        self._heading = re.compile(rf"\W*{words.headings}(?:\W*$| ?:)")
        self._about_kit = re.compile(rf"\b{words.topics}\b")
        self._unreal = re.compile(rf"\b{words.unreal}\b")
        self._denied = re.compile(rf"\b{words.denials}\b[^,;]*$")
        self._choice = re.compile(rf"\b{words.choices}\b")

    def find(self, intro: Sequence[str], first_sections: Sequence[Sequence[str]]) -> list[Thing]:
        """The kit. Where two places give a figure for gold or for Meals, the first counts."""
        found = list(self._in(intro[:_MOST_PARAGRAPHS], is_intro=True))
        for paragraphs in first_sections:
            found += self._in(paragraphs, is_intro=False)
        figures = {thing.kind: thing for thing in reversed(found) if thing.kind != "item"}
        items = [thing for thing in found if thing.kind == "item" and thing.head not in self._things.purses]
        return [*merged(items)[:_MOST_THINGS], *figures.values()]

    def _in(self, paragraphs: Sequence[str], *, is_intro: bool) -> Iterator[Thing]:
        under_heading = False
        for place, paragraph in enumerate(paragraphs):
            own = sentences_of(paragraph)
            heading = self._heading.match(own[0].low) if own else None
            if heading:
                yield from self._offers.entries(
                    [paragraph[heading.end() :]] if paragraph[heading.end() :].strip() else paragraphs[place + 1 :]
                )
            elif is_intro and own and len(paragraph) < _LONGEST_TALLY and ":" in paragraph:
                yield from (thing for thing in self._offers.reader.list_at(own[0], 0) if thing.kind != "item")
            is_on_kit = under_heading or bool(heading)
            for sentence in own:
                is_on_kit = is_on_kit or (is_intro and bool(self._about_kit.search(sentence.low)))
                for cue in self._cue.finditer(sentence.low):
                    if self._unreal.search(sentence.low, 0, cue.end()) or self._choice.search(sentence.low):
                        continue
                    if self._denied.search(sentence.low, 0, cue.end()):
                        continue
                    things = self._listed(sentence, cue, is_intro=is_intro, is_on_kit=is_on_kit)
                    is_on_kit = is_on_kit or bool(things)
                    yield from things
                    opens_list = sentence.low.rstrip().endswith(":") or re.search(self._things.following, sentence.low)
                    if opens_list and sentence is own[-1] and (cue["starts"] or (is_intro and is_on_kit) or cue["has"]):
                        yield from self._offers.entries(paragraphs[place + 1 :])
            under_heading = bool(heading)

    def _listed(self, sentence: Sentence, cue: re.Match[str], *, is_intro: bool, is_on_kit: bool) -> list[Thing]:
        low, reader = sentence.low, self._offers.reader
        things = reader.list_at(sentence, cue.end())
        if not any(thing.known for thing in things) and (rest := re.compile(r"[:–—]| - ").search(low, cue.end())):
            things = reader.list_at(sentence, rest.end()) if cue["starts"] or cue["has"] else []
        doubt = self._unreal.search(low, cue.end())
        things = [
            thing
            for thing in things
            if thing.head not in self._things.scenery and not (doubt and thing.end > doubt.start())
        ]
        known = [thing for thing in things if thing.known]
        if cue["starts"] or (cue["has"] and len(known) > 1):
            return [
                thing
                for thing in things
                if thing.known or (known and thing.article == "indefinite") or (thing.named and known)
            ]
        if cue["has"]:
            is_plain = is_on_kit or (
                is_intro and all(thing.kind != "item" or thing.article != "definite" for thing in known)
            )
            return known if is_plain else []
        if cue["records"]:
            return (
                known
                if self._sheet.search(low, cue.end()) and (is_intro or (self._about_kit.search(low) and len(known) > 1))
                else []
            )
        return known if is_intro else []


def outfit_of(kit: Sequence[Thing]) -> Outfit:
    items, gold = names_and_gold(list(kit))
    steps = [Step(give=items)] if items else []
    return Outfit(kit=(*steps, *([Step(change={"gold": gold})] if gold else [])))


def beyond_kit(things: Sequence[Thing], kit: Sequence[Thing]) -> list[Thing]:
    """Those of a first section's things that the hero does not start with."""
    return [thing for thing in things if all(len(merged([one, thing])) > 1 for one in kit)]

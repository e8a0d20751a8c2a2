"""Finding the choices that need an item without asking for it, as in "To hold up the mirror, turn to 12"."""

import re
from collections.abc import Iterator, Mapping, Sequence

from turnto.book.model import Choice, Section
from turnto.importers.printed.language import Language
from turnto.importers.printed.phrases import folded
from turnto.importers.printed.things import Sentence, Thing, ThingReader

_Name = frozenset[str]


def with_implied_needs(
    sections: Mapping[int, Section], kit: Sequence[Thing], reader: ThingReader, language: Language
) -> dict[int, Section]:
    """The sections, with a hint on each choice that puts to use a thing which the book gives or asks for."""
    finder = _Finder(sections, kit, reader, language)
    return {number: finder.hinted(section) for number, section in sections.items()}


class _Finder:
    def __init__(
        self, sections: Mapping[int, Section], kit: Sequence[Thing], reader: ThingReader, language: Language
    ) -> None:
        self._sections, self._reader, self._words = sections, reader, language.needs
        self._scenery = language.things.scenery
        self._wields = re.compile(rf"\b{self._words.wields}(?:(?<=')| )|\b(?={language.things.own} )")
        self._unneeded = re.compile(rf"\b{self._words.unneeded}\b(?:(?!\b{self._words.or_}\b)[^,;.?])*$")
        self._kit = [reader.words_of(thing.name) for thing in kit]
        hints = {choice.hint for section in sections.values() for choice in section.choices if choice.hint}
        self._in_book = {
            *map(reader.words_of, hints),
            *(name for one in sections.values() for name in self._on_offer(one)),
        }

    def hinted(self, section: Section) -> Section:
        # The only way on tells what happens, and asks for nothing.
        if len(section.choices) < 2:
            return section
        choices = tuple(
            choice.model_copy(update={"hint": need})
            if not (choice.hint or choice.if_) and (need := self._need(choice, section))
            else choice
            for choice in section.choices
        )
        return section if choices == section.choices else section.model_copy(update={"choices": choices})

    def _need(self, choice: Choice, section: Section) -> str:
        sentence = Sentence(choice.text, folded(choice.text))
        for cue in self._wields.finditer(sentence.low):
            for thing in self._reader.list_at(sentence, cue.end())[:1]:
                if (
                    self._is_to_be_found(thing)
                    and not self._unneeded.search(sentence.low, 0, cue.end())
                    and not self._is_at_hand(thing, choice, section)
                ):
                    return thing.name if thing.named else thing.name.capitalize()
        return ""

    def _is_to_be_found(self, thing: Thing) -> bool:
        """Whether the book gives it or asks for it, and the hero does not start with it."""
        if not (thing.head and thing.article) or thing.head in self._scenery:
            return False
        name = self._reader.words_of(thing.name)
        if any(name <= own for own in self._kit) or re.fullmatch(self._words.always_had, folded(thing.name)):
            return False
        return any(name <= other for other in self._in_book)

    def _is_at_hand(self, thing: Thing, choice: Choice, section: Section) -> bool:
        """Whether it lies in this scene or the next, so that the hero need not have brought it."""
        name, following = self._reader.words_of(thing.name), self._sections.get(choice.to, section)
        if any(name <= offered for one in (section, following) for offered in self._on_offer(one)):
            return True
        noun = re.compile(rf"\b{re.escape(thing.head)}")
        in_choices = sum(len(noun.findall(folded(one.text))) for one in section.choices)
        return thing.article != "own" and len(noun.findall(folded(section.text))) > in_choices

    def _on_offer(self, section: Section) -> Iterator[_Name]:
        return (self._reader.words_of(item) for step in section.do if step.offer for item in step.offer.items)

"""Mending a copy of a printed book by the shape that its rule file expects: its breaks, links and foes."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from turnto.book import prose
from turnto.book.model import Book, Choice, Section
from turnto.book.rulefile import Expected
from turnto.book.ruleset import RuleSet
from turnto.book.script import Encounter, Foe, Step
from turnto.importers.printed.links import LinkStyle, find_links, link_style_of, sentences
from turnto.importers.printed.lost_sections import SMUDGE, THE_END
from turnto.importers.printed.ocr import could_be_misread
from turnto.importers.printed.sections import SectionMaker

LOST_TEXT = "*Your copy has lost the words of this section.*"
_LONGEST_RUN = 8
_MOST_SENTENCES = 400


class _Sentence(NamedTuple):
    text: str
    links: list[int]
    opens_paragraph: bool


def fitted(copy: Book, expects: Mapping[int, Expected], rules: RuleSet) -> Book:
    """The copy with all that it has lost or misread put right. A section that truly differs is left as it is."""
    copy = _without_strays(copy, expects)
    sections = dict(copy.sections)
    if runs := _runs_with_a_lost_break(sections, expects):
        text = " ".join(section.text for section in sections.values())
        link_style = link_style_of(text)
        maker = SectionMaker(rules, link_style, link_style.language)
        for run in runs:
            old = {number: sections[number] for number in run if number in sections}
            new = _cut_afresh(list(old.values()), {number: expects[number] for number in run}, maker, link_style)
            if _faults(new, run, expects) < _faults(old, run, expects):
                sections |= new
    for number, expected in expects.items():
        section = sections.get(number, Section(text=LOST_TEXT))
        # The rule file, and not the importer's guess, says how a section ends.
        sections[number] = (_mended(section, expected, expects) or section).model_copy(update={"ending": None})
    return copy.model_copy(update={"sections": dict(sorted(sections.items()))})


def _without_strays(copy: Book, expects: Mapping[int, Expected]) -> Book:
    """Gives the text of a section that should not be there, and that nothing leads to, to the one before it."""
    linked = {target for section in copy.sections.values() for target in section.links}
    intro, sections = copy.intro, dict[int, Section]()
    for number, section in sorted(copy.sections.items()):
        if number in expects or number in linked:
            sections[number] = section
        elif sections:
            last = max(sections)
            sections[last] = sections[last].model_copy(update={"text": f"{sections[last].text}\n\n{section.text}"})
        else:
            intro = f"{intro}\n\n{section.text}".strip()
    return copy.model_copy(update={"intro": intro, "sections": sections})


def _runs_with_a_lost_break(sections: Mapping[int, Section], expects: Mapping[int, Expected]) -> list[list[int]]:
    """The runs of neighbours that do not fit. The text of a section whose number is lost lies in the one before."""
    numbers = sorted(expects)
    doubtful = {number for number in numbers if _faults(sections, [number], expects)}
    doubtful |= {before for before, number in pairwise(numbers) if number not in sections}
    runs = (list(run) for is_doubtful, run in groupby(numbers, key=doubtful.__contains__) if is_doubtful)
    return [run for run in runs if 1 < len(run) <= _LONGEST_RUN and run[0] in sections]


def _faults(sections: Mapping[int, Section], numbers: Sequence[int], expects: Mapping[int, Expected]) -> int:
    """How many of those sections are missing, and how many of their links are missing or should not be there."""
    return sum(
        len(set(sections[number].links) ^ set(expects[number].links))
        if number in sections
        else 1 + len(expects[number].links)
        for number in numbers
    )


def _cut_afresh(
    old: Sequence[Section], expects: Mapping[int, Expected], maker: SectionMaker, link_style: LinkStyle
) -> dict[int, Section]:
    """The same text, cut into the sections of `expects` where that gives each its own links."""
    text = [
        _Sentence(sentence, [link.to for link in find_links(prose.plain(sentence), link_style)], place == 0)
        for section in old
        for paragraph in section.text.split("\n\n")
        for place, sentence in enumerate(sentences(paragraph))
    ]
    if len(text) > _MOST_SENTENCES:
        return {}
    made = {}
    for number, (start, end) in zip(expects, pairwise(_best_cuts(text, list(expects.values()))), strict=True):
        joined = "".join(f"\n\n{one.text}" if one.opens_paragraph else one.text for one in text[start:end])
        parts = [part.strip() for part in joined.split("\n\n") if part.strip()]
        if len(parts) > 1 and SMUDGE.fullmatch(parts[0]):
            del parts[0]
        if parts:
            made[number] = maker.make("\n\n".join(parts), [prose.plain(part) for part in parts], old[0].page)
    return made if made.keys() >= {min(expects)} else {}


def _best_cuts(text: Sequence[_Sentence], shapes: Sequence[Expected]) -> list[int]:
    """Where each section starts, and where the last ends. One whose words are not there is left empty."""
    best: dict[int, tuple[float, list[int]]] = {0: (0, [0])}
    for shape in shapes:
        after: dict[int, tuple[float, list[int]]] = {}
        for start, (worth, cuts) in best.items():
            after[start] = max(after.get(start, (worth, [])), (worth, [*cuts, start]))
            found: set[int] = set()
            for end in range(start + 1, len(text) + 1):
                found.update(text[end - 1].links)
                fit = len(found.intersection(shape.links)) - len(found.difference(shape.links))
                reached = (worth + 10 * fit + _sign_of_a_break(text, start), [*cuts, end])
                after[end] = max(after.get(end, reached), reached)
        best = after
    return best[len(text)][1]


def _sign_of_a_break(text: Sequence[_Sentence], place: int) -> float:
    """How much a sentence looks like the first of a section. Below 0, the section is better taken to be lost."""
    if place == 0:
        return 9
    before, sentence = text[place - 1], text[place]
    sign = 3 if before.links or THE_END.search(before.text) else 0
    if sentence.opens_paragraph:
        sign += 3 if SMUDGE.fullmatch(sentence.text) else 1
    return sign - 1.5


def _mended(section: Section, expected: Expected, expects: Mapping[int, Expected]) -> Section | None:
    """The section with the expected links and foes. Returns None if it has one that no slip can explain."""
    lost = [target for target in dict.fromkeys(expected.links) if target not in section.links]
    text, choices = section.text, []
    for choice in section.choices:
        if choice.to in expected.links:
            choices.append(choice)
        elif (meant := next((target for target in lost if could_be_misread(target, choice.to)), None)) is not None:
            lost.remove(meant)
            misread = re.compile(rf"(?<=\D){choice.to}\b")
            text = misread.sub(str(meant), text)
            choices.append(Choice(to=meant, text=misread.sub(str(meant), choice.text)))
        elif choice.to in expects:
            return None
    choices += [Choice(to=target, text=f"Turn to {target}.") for target in lost]
    foes = _mended_foes(section.foes, expected.foes)
    if foes is None:
        return None
    fight = (Step(fight=Encounter(foes=tuple(foes))),) if foes else ()
    return section.model_copy(update={"text": text, "choices": tuple(choices), "do": fight})


def _mended_foes(printed: Sequence[Foe], expected: Sequence[tuple[int, int]]) -> list[Foe] | None:
    waiting, foes = list(printed), []
    for skill, health in expected:
        is_next = waiting and could_be_misread(skill, waiting[0].skill) and could_be_misread(health, waiting[0].health)
        foes.append(Foe(name=waiting.pop(0).name if is_next else "Foe", skill=skill, health=health))
    return None if waiting else foes

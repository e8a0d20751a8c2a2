"""The bundled Proteus adventure, set as a scanned magazine and imported again."""

import random
import re
from dataclasses import replace

import pytest

from tests.importers.printed.typesetting import Style, typeset
from turnto import paths
from turnto.book import prose
from turnto.book.loading import load_book
from turnto.importers.printed import import_printed

RULES = [
    "Your scores are Dexterity, Strength and Fate. Find them as follows.",
    "1. Roll one die. Add 6, and note the total as your Dexterity score.",
    "2. Roll two dice. Add 12, and note the total as your Strength score.",
    "3. Roll one die. Add 6, and note the total as your Fate score.",
    "THE STORY BEGINS",
]
SCANNED = Style(slips=0.1)
STYLES = {
    "by column": SCANNED,
    "row by row": replace(SCANNED, row_by_row=True, seed=2),
    "tight and justified": replace(SCANNED, row_by_row=True, justified=True, gutter=8, lost_leave_a_gap=False, seed=3),
    "askew and out of order": replace(
        SCANNED, columns_shuffled=True, word_by_word=True, justified=True, skew=1, seed=4
    ),
    "two columns with drop capitals": replace(SCANNED, columns=2, drop_capitals=True, seed=5),
}


@pytest.fixture(scope="module")
def adventure():
    return load_book(paths.CONTENT / "adventures" / "the-widows-silver.toml")


def paragraphs_of(text):
    # The standard PDF fonts have only these characters.
    return [block.text.encode("cp1252", "ignore").decode("cp1252") for block in prose.blocks(text)]


def foes_of(section):
    return [(foe.name.upper(), foe.skill, foe.health) for foe in section.foes]


def as_printed(section):
    story = re.sub(r"\{([\w-]+)\}", lambda slot: section.passages[slot[1]].text, section.text)
    foes = [f"{name} DEXTERITY {skill} STRENGTH {health}" for name, skill, health in foes_of(section)]
    if len(foes) > 1:
        foes = ["DEXTERITY STRENGTH", *(f"{name} {skill} {health}" for name, skill, health in foes_of(section))]
    choices = [
        f"{words.rstrip('.')}, turn to {choice.to}." if words.startswith("If ") else f"{words} Turn to {choice.to}."
        for choice in section.choices
        for words in paragraphs_of(choice.text) or [""]
    ]
    return [*paragraphs_of(story), *foes, *choices]


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_nearly_every_section_comes_back_whole(adventure, style, tmp_path):
    printed = {number: as_printed(section) for number, section in sorted(adventure.sections.items())}
    lost = frozenset({1, *random.Random(style.seed).sample(sorted(printed), 4)})
    intro = [*paragraphs_of(adventure.intro), *RULES]
    path = typeset(tmp_path / "issue.pdf", adventure.title, intro, printed, replace(style, lost=lost))

    book = import_printed(path).book

    def is_right(number):
        found, meant = book.sections.get(number), adventure.sections[number]
        return (
            found
            and found.links == meant.links
            and foes_of(found) == foes_of(meant)
            and prose.plain(found.text).split() == " ".join(printed[number]).split()
        )

    wrong = [number for number in printed if not is_right(number)]
    assert len(wrong) <= 0.03 * len(printed), wrong
    assert set(book.sections) <= set(printed)
    assert (book.title, book.rules, book.notice, book.start) == (adventure.title, "proteus", "", 1)

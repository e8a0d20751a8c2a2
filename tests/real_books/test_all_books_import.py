import re

import pytest

from tests.cli.shell import refusal, turnto
from tests.skeleton import REFEREED
from turnto import api
from turnto.book import series
from turnto.book.prose import plain
from turnto.importers.aon import import_aon

# Sections, links, foes, deaths, sections with a puzzle, and footnotes in the files of January 2020.
TOTALS = {
    "01fftd": (350, 556, 39, 16, 0, 4),
    "02fotw": (350, 576, 46, 18, 0, 15),
    "03tcok": (350, 603, 40, 19, 0, 5),
    "04tcod": (350, 568, 55, 14, 0, 3),
    "05sots": (400, 680, 39, 12, 2, 7),
    "06tkot": (350, 588, 28, 19, 0, 6),
    "07cd": (350, 638, 40, 19, 2, 12),
    "08tjoh": (350, 559, 39, 18, 4, 11),
    "09tcof": (350, 566, 42, 10, 3, 16),
    "10tdot": (350, 533, 44, 15, 0, 7),
    "11tpot": (350, 530, 40, 12, 0, 2),
    "12tmod": (350, 516, 65, 20, 0, 8),
    "13tplor": (350, 523, 51, 9, 3, 6),
    "14tcok": (350, 538, 41, 13, 4, 12),
    "15tdc": (350, 495, 34, 6, 2, 11),
    "16tlov": (350, 517, 36, 7, 3, 14),
    "17tdoi": (350, 534, 52, 16, 3, 15),
    "18dotd": (350, 496, 34, 9, 0, 2),
    "19wb": (350, 526, 32, 9, 6, 16),
    "20tcon": (350, 565, 26, 20, 3, 10),
    "21votm": (350, 532, 23, 4, 2, 5),
    "22tbos": (350, 529, 25, 9, 2, 4),
    "23mh": (350, 521, 17, 7, 3, 8),
    "24rw": (350, 544, 36, 2, 3, 11),
    "25totw": (350, 559, 39, 7, 7, 15),
    "26tfobm": (350, 582, 46, 5, 0, 2),
    "27v": (350, 549, 11, 13, 2, 8),
    "28thos": (300, 448, 27, 4, 0, 4),
    "29tsoc": (350, 544, 41, 0, 3, 5),
}
LEAKS = re.compile(r"[<>\\]|\*\w|\w\*|&\w+;|\[[a-z]\w+\]|Gary Chalk|Brian Williams|Alvarez|Trevor Newton")


@pytest.mark.parametrize("code", TOTALS)
def test_a_book_imports_whole_with_no_markup_or_artist_in_its_text(aon, code):
    book = import_aon(aon / f"{code}.xml")
    sections = book.sections.values()
    assert TOTALS[code] == (
        len(sections),
        sum(not choice.answer for section in sections for choice in section.choices),
        sum(len(section.foes) for section in sections),
        sum(section.ending == "death" for section in sections),
        sum(any(choice.answer for choice in section.choices) for section in sections),
        sum(len(section.footnotes) for section in sections),
    )
    assert book.number == int(code[:2]) and book.intro
    assert [number for number, section in book.sections.items() if LEAKS.search(plain(section.text))] == []


@pytest.mark.parametrize(
    ("name", "codes"),
    [("Grey Star", "01gstw 02tfc 03btng 04wotw"), ("Freeway Warrior", "01hh 02smr 03toz 04cc")],
)
def test_other_series_are_refused_by_name(aon, name, codes):
    for code in codes.split():
        assert f"is a {name} book" in refusal("add", aon / f"{code}.xml")


def test_the_whole_folder_gives_the_series_and_each_book_starts(aon):
    result = turnto("add", aon, "--json")
    assert (result.status, [one["id"] for one in result.json]) == (0, [volume.id for volume in series.volumes()])
    for volume in series.volumes():
        reply = api.play(volume.id, quick=True, autosave=False).reply
        assert (reply["status"], reply["refereed"]) == ("playing", volume in REFEREED)


@pytest.mark.parametrize("volume", REFEREED, ids=lambda volume: volume.id)
def test_a_rule_file_expects_as_many_sections_as_its_book_has(volume):
    assert len(series.rule_file(volume.id).expects) == TOTALS[volume.code][0]

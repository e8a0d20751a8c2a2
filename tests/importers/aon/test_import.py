from pathlib import Path

import pytest

from tests.importers.aon.tiny_xml import choice, combat, gamebook, picture, section
from turnto.errors import FileError
from turnto.importers.aon import import_aon


def read(raw):
    return import_aon(Path("marsh.xml"), raw)


def first(data, **more):
    return read(gamebook(data, **more)).sections[1]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ('<p>Ask <a href="&link.staff.contact;">us</a>.&inclusion.project.aon.license;</p>', "Ask us."),
        ("<p>Caf\xe9 &amp; caf&eacute;&mdash;caf&ch.eacute; &#8230;</p>", "Café & café—café …"),
        ("<p>It<ch.apos/>s <ch.minus/>2<ch.emdash/><ch.frac12/> <ch.frac116/> <ch.Ouml/></p>", "It’s −2—½ 1/16 Ö"),
        ("<p>A <ch.unheard/> mark</p>", "A [unheard] mark"),
        ("<p><quote>Say <quote>eel</quote></quote></p>", "‘Say “eel”’"),
        ("<p>A <em>wet </em>and <strong>cold</strong> <typ>DAY</typ> *</p>", "A *wet* and **cold** DAY \\*"),
        ("<ul><li>Net</li><li>Oar</li></ul><ol><li>Row</li></ol>", "- Net\n- Oar\n\n- 1. Row"),
        ("<p>It reads: <signpost>NO EELS</signpost> You go.</p>", "It reads:\n\n> NO EELS\n\nYou go."),
        ("<signpost><table><tr><td>Ale</td><td>2</td></tr></table></signpost>", "> Ale  ·  2"),
        ("<poetry><line>Reed</line><line>Weed</line></poetry>", "> Reed\n> Weed"),
        ('<bookref book="x">The Next Marsh</bookref>', "The Next Marsh"),
        ('<p>Use the <a idref="random">table</a>.</p><!-- <choice idref="sect3">No</choice> -->', "Use the table."),
        ("<choice>You may rest here.</choice>", "You may rest here."),
        (picture(), "> *Picture: A weir.*"),
        (picture(inside='<instance class="text"><p>KEEP OUT</p></instance>'), "> *Picture: A weir.*\n\nKEEP OUT"),
        ("<p>Red&#155;31m</p>", "Red31m"),
    ],
)
def test_text(data, text):
    assert (first(data).text, first(data).links) == (text, [2])


def test_a_choice_that_prose_follows_is_also_printed_in_its_place():
    found = first(choice(3, "To flee, see") + combat() + choice(3, "If you win, see"))
    assert found.text == "To flee, see 3.\n\n**Eel**: COMBAT SKILL 9 ENDURANCE 7".replace(" END", "   END")
    assert [one.to for one in found.choices] == [3, 3, 2]


def test_a_foe_may_have_another_second_score():
    found = first(combat("Door", 13, 35, "resistance"))
    assert [(foe.name, foe.skill, foe.health) for foe in found.foes] == [("Door", 13, 35)]
    assert "RESISTANCE 35" in found.text


def test_a_puzzle_keeps_its_answers_out_of_the_text():
    ways = "<choose><when>Click 3.</when><otherwise>Count the reeds.</otherwise></choose>"
    found = first(f'<puzzle idrefs="sect3 sect1">{ways}</puzzle>')
    assert found.text == "Count the reeds."
    assert [one.to for one in found.choices if one.answer] == [3, 1]


def test_footnotes_are_marked_and_kept_apart():
    notes = '<footnotes><footnote id="n1" idref="r1"><p>It is shallow.</p></footnote></footnotes>'
    found = first('<p>Wade.<footref id="r1" idref="n1"/></p>', notes=notes)
    assert (found.text, found.footnotes) == ("Wade.¹", ("It is shallow.",))


def test_only_pictures_that_are_served_and_safely_named_are_listed():
    others = picture("b.png", "JC Alvarez") + picture("none") + picture("../../up.png")
    assert [(one.file, one.caption) for one in first(picture() + others).pictures] == [("chalk/ill1.png", "A weir.")]


def test_sections_are_found_at_any_depth_and_only_the_last_is_the_victory():
    one = section(1, choice(2)) + section(2, "<deadend>Drowned.</deadend>")
    two = section(3, "<p>No way on.</p>") + section(4, "<p>Home.</p>")
    parts = f'<section id="part1"><data>{one}</data></section><section id="part2"><data>{two}</data></section>'
    book = read(f"<gamebook><meta><title>Parts</title></meta>{parts}</gamebook>".encode())
    assert [found.ending for found in book.sections.values()] == [None, "death", None, "victory"]


def test_front_matter():
    front = "".join(
        f'<section id="{id_}"><meta><title>{title}</title></meta><data><p>{title} text.</p></data></section>'
        for id_, title in (("tssf", "Before"), ("gamerulz", "Rules"), ("map", "The Fens"))
    )
    book = read(gamebook(front=front))
    assert book.intro == "Before text."
    assert [(page.title, page.at_start) for page in book.pages] == [("Rules", True), ("Map: The Fens", False)]


def test_a_title_of_the_series_brings_its_number_and_sequel_and_any_other_is_played_by_hand():
    known, unknown = read(gamebook(title="Castle Death")), read(gamebook())
    assert (known.id, known.number, known.next) == ("castle-death", 7, "the-jungle-of-horrors")
    assert (unknown.id, unknown.number, unknown.next, unknown.refereed) == ("the-eel-marsh", None, None, False)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (gamebook(title="Grey Star the Wizard"), "Grey Star book"),
        (gamebook(title="Highway Holocaust"), "Freeway Warrior book"),
        (gamebook()[:-40], "cut off"),
        (b"<html><p>Not found</p></html>", "<html>"),
        (b"<gamebook/>", "no numbered sections"),
        (gamebook(combat(skill="many")), "section 1: Eel lacks"),
        (gamebook("<p>" * 50 + "</p>" * 50), "nest more than 40"),
        (gamebook(prologue='<!DOCTYPE a><!DOCTYPE b [<!ENTITY x "y">]>'), "DOCTYPE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(raw, cause):
    with pytest.raises(FileError, match=rf"marsh\.xml: .*{cause}"):
        read(raw)


def test_entities_are_never_expanded():
    levels = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 12))
    assert first("<p>A&e11;B</p>", prologue=f'<!DOCTYPE gamebook [<!ENTITY e0 "ha">{levels}]>').text == "AB"


def test_outside_entities_are_never_loaded(tmp_path):
    (outside := tmp_path / "outside.txt").write_text("private")
    declared = f'<!ENTITY far SYSTEM "{outside.as_uri()}"><!ENTITY % more SYSTEM "{outside.as_uri()}">%more;'
    assert first("<p>A&far;B</p>", prologue=f"<!DOCTYPE gamebook [{declared}]>").text == "AB"

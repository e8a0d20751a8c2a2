"""Finding the sections, and what stands before and after them."""

import pytest

from turnto.book import prose
from turnto.errors import Refused
from turnto.importers.printed import split_section

BODIES = ["You wake. Turn to 2.", "You dress. Turn to 3.", "You eat. Turn to 4.", "You leave."]
PLAIN = "".join(f"{number}\n\n{body}\n\n" for number, body in enumerate(BODIES, 1))


def texts(book):
    return [section.text for section in book.sections.values()]


def test_the_book_is_played_by_hand(imported):
    book = imported(f"THE EARLY TRAIN\n\nIt is Monday. Turn to 1.\n\n{PLAIN}", "My Tale.txt").book
    assert (book.id, book.title, book.start, book.by_hand, book.prints_foes) == (
        "my-tale",
        "The Early Train",
        1,
        True,
        True,
    )
    assert book.intro == "THE EARLY TRAIN\n\nIt is Monday. Turn to 1."
    assert not any(section.ending for section in book.sections.values())


def test_a_book_with_no_title_takes_the_files_name(imported):
    book = imported(f"Introduction\n\nIt is Monday.\n\n{PLAIN}", "!!!.txt").book
    assert (book.id, book.title) == ("book", "!!!")


@pytest.mark.parametrize(
    "heading",
    ["{}\n", "      {}\n\n", "{}.\n", "- {} -\n", "[{}]\n", "§{}\n", "Section {}\n", "{}: ", "{}. ", "{}) ", "{} "],
)
def test_forms_of_heading(imported, heading):
    text = "".join(f"{heading.format(number)}{body}\n\n" for number, body in enumerate(BODIES, 1))
    assert texts(imported(text).book) == BODIES


@pytest.mark.parametrize("heading", ["{}\n", "{}. "])
def test_numbered_steps_and_dice_tables_are_not_sections(imported, heading):
    steps = "".join(f"{number}. Roll a die for step {number}.\n\n" for number in range(1, 7))
    bodies = [BODIES[0], "Roll a die.\n\n1. A cat.\n\n2. A dog.\n\n3. A hen.\n\nTurn to 3.", *BODIES[2:]]
    book = imported(steps + "".join(f"{heading.format(n)}{body}\n\n" for n, body in enumerate(bodies, 1))).book
    assert (book.intro, texts(book)) == (steps.strip(), bodies)


def test_an_index_and_a_year_are_not_sections(imported):
    assert list(imported(f"1\n2\n3\n4\n\n{PLAIN}1987\n\nPrinted at home.").book.sections) == [1, 2, 3, 4]


def test_a_heading_after_a_link_to_ten_is_not_the_links_number(imported):
    book = imported("1\nLeave, turn to 10\n2\nWait, turn to 1\n10\nHome.").book
    assert {number: section.links for number, section in book.sections.items()} == {1: [10], 2: [1], 10: []}


def test_sections_out_of_order(imported):
    assert texts(imported("".join(f"{n}\n\n{BODIES[n - 1]}\n\n" for n in (1, 3, 2, 4))).book) == BODIES


@pytest.mark.parametrize("in_its_place", ["", "8\n\n", "%\n\n", "\xad\n\n"])
def test_a_lost_or_misread_number_is_worked_out(imported, in_its_place):
    found = imported(PLAIN.replace("\n3\n\n", f"\n{in_its_place}"))
    assert texts(found.book) == BODIES
    assert "The number of section 3 was lost, so the break was worked out from the text." in found.doubts


def test_a_break_that_the_text_does_not_show_is_left_to_the_player(imported):
    found = imported(
        "1\n\nGo left (turn to 2) or right (turn to 3).\n\n2\n\nYou fall.\n\nIt is deep.\n\n"
        "A crab comes. Lose 1 LUCK.\n\nCRAB SKILL 6 STAMINA 7\n\nTurn to 4.\n\n4\n\nHome."
    )
    assert found.doubts == [
        "No section was found with the number 3.",
        "A link leads nowhere: from 1 to 3.",
        "There is no way on from section 4, which may mean an ending or a missed link.",
    ]
    book = split_section(found.book, 2, 2, 3)
    second, third = book.sections[2], book.sections[3]
    assert (second.text, second.links, second.foes, second.options) == ("You fall.\n\nIt is deep.", [], [], ())
    assert (third.links, third.foes[0].name, third.options[0].text) == ([4], "CRAB", "Lose 1 Luck")
    assert list(book.sections) == [1, 2, 3, 4]
    assert all(book.sections[number] is found.book.sections[number] for number in (1, 4))


@pytest.mark.parametrize("split", [(9, 1, 5), (1, 0, 5), (1, 2, 5), (1, 1, 2), (1, 1, -1)])
def test_an_impossible_split_is_refused(imported, split):
    with pytest.raises(Refused):
        split_section(imported(PLAIN.replace("wake. ", "wake.\n\n")).book, *split)


def test_an_unused_number_is_only_reported(imported):
    found = imported("1\n\nIf you wake, turn to 3.\n\nYou sleep on. Turn to 4.\n\n3\n\nUp.\n\n4\n\nLate.")
    assert list(found.book.sections) == [1, 3, 4]
    assert found.doubts[0] == "No section was found with the number 2."


def test_an_unnumbered_opening_becomes_section_one(imported):
    book = imported("1. Roll two dice.\n\n2. Add 6.\n\nIt is Monday.\n\n" + PLAIN.removeprefix("1\n\n")).book
    assert book.intro == "1. Roll two dice.\n\n2. Add 6."
    assert (book.start, book.sections[1].text) == (1, "It is Monday.\n\nYou wake. Turn to 2.")


def test_an_opening_with_choices_of_its_own_becomes_section_nought(imported):
    book = imported(f"Roll two dice.\n\nIt is Monday. To sleep, turn to 1. To eat, turn to 3.\n\n{PLAIN}").book
    assert (book.intro, book.start, book.sections[0].links) == ("Roll two dice.", 0, [1, 3])


def test_a_table_of_foes_does_not_cut_the_opening_short(imported):
    opening = "A crab bars the way.\n\nSKILL STAMINA\n\nCRAB 6 7\n\n"
    book = imported(f"Roll two dice.\n\n{opening}" + PLAIN.removeprefix("1\n\n")).book
    assert (book.intro, [foe.name for foe in book.sections[1].foes]) == ("Roll two dice.", ["CRAB"])


def test_an_example_in_the_rules_is_no_opening(imported):
    assert imported(f"You may, for example, be told: turn to 3.\n\n{PLAIN}").book.start == 1


def test_back_matter_is_kept_out_of_the_last_section(imported):
    book = imported(f"{PLAIN}Errata\n\n4\n\nThis used to say turn to 2.\n\nCrab: COMBAT SKILL 9 ENDURANCE 9").book
    assert texts(book) == BODIES
    assert [page.title for page in book.pages] == ["Errata"]


def test_the_books_text_is_never_markup_or_a_terminal_code(section):
    found = section("> A *star* and \\ a \x1b[31m\x07stroke.\n\nTurn to 3.")
    assert [(block.kind, block.text) for block in prose.blocks(found.text)] == [
        ("paragraph", "> A *star* and \\ a stroke."),
        ("paragraph", "Turn to 3."),
    ]


@pytest.mark.parametrize(
    ("printed", "mended"),
    [
        (
            "The old lock-\nkeeper waves a lan-\ntern. He is a lock-keeper .",
            "The old lock-keeper waves a lantern. He is a lock-keeper.",
        ),
        ("Y\nou see a door.", "You see a door."),
        ("T he door opens.", "The door opens."),
        ("You wait.\n\nY ou see a door.", "You wait.\n\nYou see a door."),
        ("You dig.\n\nX marks the spot.", "You dig.\n\nX marks the spot."),
        ("ou see a door.", "You see a door."),
        ("A long passage runs along the wall.", "A long passage runs along the wall."),
    ],
)
def test_broken_words_are_mended(section, printed, mended):
    assert section(printed).text == mended

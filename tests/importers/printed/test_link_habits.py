"""Links that are only a number, and the headings and openings of amateur books."""

import pytest

from turnto.importers.printed import split_section

LAST = 20


def tale(link="Turn to {}.", heading="{}", order=range(1, LAST + 1), front="", **own):
    """Each section leads to the next. `s5="…"` gives section 5 other words."""
    words = {number: f"The road winds on. {link.format(number + 1)}" for number in order} | {LAST: "You are home."}
    return front + "".join(
        f"{heading.format(number)}\n\n{own.get(f's{number}', words[number])}\n\n" for number in order
    )


def links(book):
    return {number: list(section.links) for number, section in book.sections.items()}


CHAIN = {number: [number + 1] for number in range(1, LAST)} | {LAST: []}


@pytest.mark.parametrize(
    "link", ["Follow it: {}", "Do you follow it? {}", "Exits: north {}", "Take gate {}.", "Walk on {{{}}}.", "N{}"]
)
def test_a_form_that_the_book_makes_a_habit_of(imported, link):
    assert links(imported(tale(link)).book) == CHAIN


def test_brackets_among_worded_links(imported):
    own = {f"s{number}": f"A path leads off ({number + 1})." for number in (8, 12, 15)}

    assert links(imported(tale(**own)).book) == CHAIN


def test_amounts_are_no_links_even_where_a_puzzle_hides_those_sections(imported):
    riddle = "Work out the riddle, and turn to that section."
    amounts = "Your score is 9. You lose 13. It is 16 feet deep, and the time is 9:13."

    book = imported(tale(s8=riddle, s12=riddle, s15=riddle, s2=f"{amounts} Turn to 3.")).book

    assert links(book) == CHAIN | {8: [], 12: [], 15: []}


def test_counts_in_brackets_are_no_links(imported):
    assert links(imported(tale(s9="You have Torches (2), Arrows (3) and Nails (5). Turn to 10.")).book) == CHAIN


def test_a_split_keeps_the_books_habit(imported):
    book = imported(tale("Follow it: {}", s19="A gate: 20\n\nA stile: 12")).book

    assert links(split_section(book, 19, 1, 21)) == CHAIN | {21: [12]}


@pytest.mark.parametrize("heading", ["♫{}", "□ {} ROAD", "{}!", "{}X"])
def test_ornaments_around_a_heading(imported, heading):
    assert list(imported(tale(heading=heading)).book.sections) == list(CHAIN)


def test_a_heading_with_a_note_among_plain_ones(imported):
    text = tale(s8="Solve the riddle.").replace("\n9\n", "\n9 (Fig. 2)\n")

    assert list(imported(text).book.sections) == list(CHAIN)


def test_a_book_that_counts_down_starts_at_its_first_section(imported):
    own = {f"s{number}": f"The fuse burns. Turn to {number - 1}." for number in range(2, LAST + 1)}

    book = imported(tale(order=range(LAST, 0, -1), s1="It goes out.", **own)).book

    assert (book.start, len(book.sections)) == (LAST, LAST)


def test_a_rule_with_a_link_is_no_opening(imported):
    book = imported(tale(front="The Road\n\nIf you ever drop the lamp, turn to 19.\n\n")).book

    assert book.start == 1
    assert "drop the lamp" in book.intro

"""A PDF's hyperlinks, where its words alone do not show the way."""

import io

import pytest
from reportlab.pdfgen.canvas import Canvas

from turnto.errors import FileError

ROOMS = ["Porch", "Hall", "Pantry", "Cellar", "Stair", "Gallery", "Study", "Attic", "Roof", "Garden"]


def linked_pdf(sections, space=0):
    """`sections` has each heading's lines. A line with a hyperlink is (words, label, the heading that it leads to)."""
    file = io.BytesIO()
    canvas, y = Canvas(file), 800
    for heading, lines in sections.items():
        canvas.bookmarkHorizontalAbsolute(heading, y + 12, left=60)
        y -= space
        for line in [heading, *lines]:
            words, label, target = (line, "", "") if isinstance(line, str) else line
            canvas.drawString(60, y, words)
            if target:
                left = 60 + canvas.stringWidth(words[: words.index(label)])
                canvas.linkAbsolute("", target, (left, y - 2, left + canvas.stringWidth(label), y + 10))
            y -= 15
        y -= 15
    canvas.save()
    return file.getvalue()


def second_section(imported, line):
    sections = {str(number): [f"The road winds on. Turn to {number + 1}."] for number in range(1, 14)}
    book = imported(linked_pdf(sections | {"2": [line], "14": ["You are home."]}), "tale.pdf").book
    return book.sections[2]


def test_hyperlinked_words_are_a_choice(imported):
    section = second_section(imported, ("It is late. You may run for the ferry.", "the ferry", "12"))

    assert [(choice.to, choice.text) for choice in section.choices] == [(12, "You may run for the ferry.")]


@pytest.mark.parametrize(
    ("line", "links"),
    [
        (("It is late. Turn to 12.", "2", "12"), [12]),
        (("It is late. Turn to 12.", "12", "13"), [12]),
        (("The ferry at pier 5 is leaving.", "5", "5"), [5]),
        (("Read this page again.", "again", "2"), []),
    ],
)
def test_a_hyperlink_on_a_number_or_on_part_of_one(imported, line, links):
    assert list(second_section(imported, line).links) == links


def test_an_anchor_well_above_its_heading(imported):
    sections = {str(number): [f"The road winds on. Turn to {number + 1}."] for number in range(1, 7)}
    sections |= {"2": [("You may run for the ferry.", "the ferry", "6")], "7": ["You are home."]}

    assert list(imported(linked_pdf(sections, space=40), "tale.pdf").book.sections[2].links) == [6]


def test_a_book_with_no_numbers_is_numbered_by_its_hyperlinks(imported):
    following = dict(zip(ROOMS, [*ROOMS[1:], ROOMS[0]], strict=True))
    rooms = {room: [(f"A door leads to the {other}.", other, other)] for room, other in following.items()}

    result = imported(linked_pdf(rooms), "house.pdf")

    assert [list(section.links) for section in result.book.sections.values()] == [[to] for to in [*range(2, 11), 1]]
    assert "Hall" in result.book.sections[1].choices[0].text
    assert "have no numbers" in result.doubts[0]


def test_a_table_of_contents_makes_no_gamebook(imported):
    chapters = {"Contents": [(f"The {room}", room, room) for room in ROOMS]}

    with pytest.raises(FileError, match="no numbered sections"):
        imported(linked_pdf(chapters | {room: ["Nothing happens here."] for room in ROOMS}), "novel.pdf")

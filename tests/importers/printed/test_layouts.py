"""Pages whose layout could be misread."""

import textwrap

from reportlab.pdfgen.canvas import Canvas

from turnto.importers.printed import import_printed

STORY = "You walk along the quay, where the nets are drying, and nobody asks what it is that you want there."
BODIES = [f"{STORY} Turn to {number % 6 + 1}." for number in range(1, 7)]


def rows_of(width):
    return [row for number, body in enumerate(BODIES, 1) for row in (str(number), *textwrap.wrap(body, width))]


def in_columns(rows, depth):
    """Each row as its place across, its place down and its text, row by row."""
    placed = [(40 + 190 * (index // depth), 760 - 12 * (index % depth), row) for index, row in enumerate(rows)]
    return sorted(placed, key=lambda entry: -entry[1])


def texts(tmp_path, placed, font="Times-Roman", sizes=None):
    canvas = Canvas(str(tmp_path / "page.pdf"))
    for x, y, text in placed:
        canvas.setFont(font, (sizes or {}).get(text, 9))
        canvas.drawString(x, y, text)
    canvas.save()
    return [section.text for section in import_printed(tmp_path / "page.pdf").book.sections.values()]


def test_headings_that_are_drawn_before_the_text(tmp_path):
    rows = [row for whole in rows_of(200) for row in whole.replace("Turn to ", "Turn to\n").split("\n")]
    placed = sorted(in_columns(rows, 60), key=lambda entry: not entry[2].isdigit())
    assert texts(tmp_path, placed) == BODIES


def test_a_large_number_at_the_top_of_a_column_is_no_title(tmp_path):
    assert texts(tmp_path, in_columns(rows_of(40), 10), sizes={"6": 16}) == BODIES


def test_the_end_of_a_link_under_a_title_is_no_byline(tmp_path):
    rows = [row for whole in rows_of(40) for row in whole.replace(" Turn to 5", "\nTurn to 5").split("\n")]
    placed = [(x, y - 12 * (x == 40), text) for x, y, text in in_columns(rows, rows.index("Turn to 5."))]
    found = texts(tmp_path, [(150, 800, "A WET WALK"), *placed], sizes={"A WET WALK": 24})
    assert [" ".join(text.split()) for text in found] == BODIES


def test_word_spaces_that_line_up_are_no_gutter(tmp_path):
    doors = [f"If you want to try the {side} door of the mill, turn to 2." for side in ("north", "south") * 4]
    found = texts(tmp_path, in_columns(["1", *doors, "2", "You are home."], 60), font="Courier")
    assert found[0].split() == " ".join(doors).split()


def test_a_last_column_of_two_lines(tmp_path):
    rows = rows_of(40)
    assert texts(tmp_path, in_columns(rows, len(rows) - 2)) == BODIES

"""Text, Markdown, HTML and PDF, and files that are none of these."""

import random
import subprocess
import sys
import textwrap

import pytest
from reportlab.pdfgen.canvas import Canvas

from turnto.book.base import MAX_SECTIONS
from turnto.book.reading import MAX_TEXT_BYTES
from turnto.errors import FileError
from turnto.importers.printed import import_printed

PLACES = ["mill", "ford", "barn", "quay", "well", "gate", "pond", "kiln", "moor", "café"]
BODIES = [
    f"You come to the {place}, which is shut, and you stand about for a long while by the {place} in the rain "
    f"until it is plain that nobody from the {place} is going to come and ask what you want there.\n\n"
    f"If you have had enough of the {place}, turn to {number % len(PLACES) + 1}."
    for number, place in enumerate(PLACES, 1)
]
TEXT = "".join(f"{number}\n\n{body}\n\n" for number, body in enumerate(BODIES, 1))
ROWS = [row for paragraph in TEXT.split("\n\n") for row in (*textwrap.wrap(paragraph, 50), "")]
PAGES = [ROWS[start : start + 19] for start in range(0, len(ROWS), 19)]


def texts(book):
    return [section.text for section in book.sections.values()]


def pdf(path, pages, *, on_side=False, watermark="", **options):
    canvas = Canvas(str(path), pagesize=(842, 842), **options)
    for rows in pages:
        if on_side:
            canvas.transform(0, 1, -1, 0, 842, 0)
        for place, row in enumerate(rows):
            canvas.drawString(60, 780 - 14 * place, row)
        canvas.setFont("Helvetica", 50)
        canvas.drawString(90, 690, watermark)
        canvas.showPage()
    canvas.save()
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(imported, encoding, line_end):
    assert texts(imported(TEXT.replace("\n", line_end).encode(encoding)).book) == BODIES


@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
def test_wrapped_and_double_spaced_lines_are_joined(imported, line_end):
    assert texts(imported(line_end.join(ROWS)).book) == BODIES


@pytest.mark.parametrize("page_end", ["\f", "\n"])
def test_running_heads_and_page_numbers_are_dropped_from_text(imported, page_end):
    pages = ["\n".join(["", "A WET WALK", "", *rows, "", f"    {number}", ""]) for number, rows in enumerate(PAGES, 1)]
    assert texts(imported(page_end.join(pages)).book) == BODIES


def test_a_running_head_is_dropped_from_text_with_no_blank_lines(imported):
    rows = [row for paragraph in TEXT.split("\n\n") for row in textwrap.wrap(paragraph, 30)]
    pages = [["A WET WALK", *rows[start : start + 14]] for start in range(0, len(rows), 14)]
    assert "WALK" not in "".join(texts(imported("\n".join(row for page in pages for row in page)).book))


def test_markdown_links_by_reference(imported):
    book = imported("# 1\n\nTurn to [2][s2] or turn to [[3]].\n\n# 2\n\nUp.\n\n# 3\n\nDown.\n\n[s2]: #2", "a.md").book
    assert texts(book) == ["Turn to 2 or turn to 3.", "Up.", "Down."]


@pytest.mark.parametrize(
    "heading", ["## {} {{#here}}\n", "#{}\n", "{}\n---\n", "{}. ", "{}.\n\n", "**{}.**", "<center>\n**{}**\n\n"]
)
def test_markdown_headings(imported, heading):
    text = "".join(f"{heading.format(number)}{body}\n\n" for number, body in enumerate(BODIES, 1))
    book = imported(f"---\ntitle: A Wet Walk\n---\n{text}", "a.md").book
    assert (book.title, texts(book)) == ("A Wet Walk", BODIES)


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("    An *indented* line.", "An indented line."),
        ("> A sign says <Keep out>.<!-- turn to 9 -->", "A sign says <Keep out>."),
        ("```\nA fenced line.\n```", "A fenced line."),
        ("[Run](#§1) or [hide][h].\n\n[h]: #3", "Run (turn to 1) or hide (turn to 3)."),
        ("It is a long\nway down.\n---", "It is a long way down."),
    ],
)
def test_markdown_as_plain_words(imported, markdown, text):
    assert texts(imported(f"# 1\n\nTurn to 2.\n\n# 2\n\n{markdown}\n\n# 3\n\nHome.", "a.md").book)[1] == text


def test_html_with_no_space_after_a_number(imported):
    assert texts(imported("<p><b>1</b>Turn to 2.<p><b>2</b>Home.</p>", "a.html").book) == ["Turn to 2.", "Home."]


@pytest.mark.parametrize("name", ["walk.MD", "walk.txt"])
def test_markdown(imported, name):
    book = imported(
        "# A *Wet* Walk\n\n## §1\n\nIt **rains** &amp; _pours_.\n\n- To wait, turn to **§2**\n- [Run for it](#3)\n\n"
        "## §2\n\n| Foe | SKILL | STAMINA |\n|---|---|---|\n| Crab | 6 | 7 |\n\nTurn to [3](#section-3).\n\n"
        "## §3\n\n![A door](door.png)Home.",
        name,
    ).book
    assert book.title == "A Wet Walk"
    assert book.sections[1].text == "It rains & pours.\n\nTo wait, turn to §2\n\nRun for it (turn to 3)"
    assert [(foe.name, foe.skill, foe.health) for foe in book.sections[2].foes] == [("Crab", 6, 7)]
    assert (book.sections[2].links, book.sections[3].text) == ([3], "Home.")


@pytest.mark.parametrize("name", ["walk.HTM", "walk.pdf"])
def test_html(imported, name):
    book = imported(
        "<html><head><title>A Wet Walk</title><style>p { top: 0 }</style></head><body><!-- <p>Turn to 9.</p> -->"
        "<ol><li>Pick a number.<li>Add 10.</ol><script>if (1 < 2) alert('turn to 8')</script>"
        "<h3><a name=sect1>1</a></h3><p>It rains &amp;\n<i>pour</i>s.<sup><a href='#note1'>1</a></sup>"
        "<p>To wait, <a href='#sect2'>turn to 2</a>.<br><a href='#sect3'>Run for it</a>"
        "<h3>2</h3><p>Crab: COMBAT&nbsp;SKILL&nbsp;16 &nbsp;ENDURANCE&nbsp;24</p>"
        "<table><tr><th><th>SKILL<th>STAMINA</tr><tr><td><p>Eel<td>5<td>4</tr></table><p>Turn to 3."
        "<h3>3</h3><div>Home.</div><h2>Notes</h2><p>Once you could turn to 2.</body></html>",
        name,
    ).book
    assert (book.title, book.intro) == ("A Wet Walk", "1. Pick a number.\n\n2. Add 10.")
    assert book.sections[1].text == "It rains & pours.\n\nTo wait, turn to 2.\n\nRun for it (turn to 3)"
    assert [(foe.name, foe.skill, foe.health) for foe in book.sections[2].foes] == [("Crab", 16, 24), ("Eel", 5, 4)]
    assert book.sections[3].text == "Home."


@pytest.mark.parametrize("quirk", [{}, {"on_side": True}, {"watermark": "SAMPLE COPY"}])
def test_a_pdf_whose_page_numbers_look_like_headings(tmp_path, quirk):
    pages = [[str(number), "", *rows] for number, rows in enumerate(PAGES, 1)]
    told = []
    book = import_printed(pdf(tmp_path / "walk.dat", pages, **quirk), progress=lambda *done: told.append(done)).book
    assert texts(book) == BODIES
    assert (book.sections[1].page, book.sections[10].page) == (1, len(pages))
    assert told == [(done, len(pages)) for done in range(1, len(pages) + 1)]


def test_a_pdf_with_a_page_for_each_section(tmp_path):
    pages = [[str(number), f"You pass the {place}. Turn to {number + 1}."] for number, place in enumerate(PLACES, 1)]
    rules = ["1. Roll a die.", "2. Add six.", "3. Write it down."]
    book = import_printed(pdf(tmp_path / "walk.pdf", [rules, *pages[:3]])).book
    assert texts(book) == [text for _, text in pages[:3]]


def test_pdfium_is_loaded_only_for_a_pdf(tmp_path):
    (tmp_path / "walk.txt").write_text(TEXT, encoding="utf-8")
    script = (
        "import sys, pathlib, turnto.importers.printed as printed;"
        "printed.import_printed(pathlib.Path(sys.argv[1])); print('pypdfium2' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "walk.txt"], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("pages", "options", "cause"),
    [
        ([[], []], {}, "no text layer"),
        ([["Scanned with a pocket scanner"]] * 4, {}, "no text layer"),
        (PAGES, {"encrypt": "secret"}, "locked"),
        ([[]] * 3001, {}, "limit of 3,000 pages"),
    ],
)
def test_a_pdf_that_cannot_be_read(tmp_path, pages, options, cause):
    with pytest.raises(FileError, match=f"{cause}.*`turnto paper`"):
        import_printed(pdf(tmp_path / "walk.pdf", pages, **options))


BAD_FILES = {
    "damaged": b"%PDF-1.4\nand no more",
    "not a PDF, EPUB": random.Random(1).randbytes(5000),
    "empty": b" \n",
    "no numbered sections": b"Soup\n\n1. Chop a leek.\n\n2. Boil it.\n\n3. Serve.",
    "limit of 20,000 sections": "".join(f"{n}\nTurn to {n + 1}.\n" for n in range(1, MAX_SECTIONS + 2)).encode(),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_file_that_is_no_gamebook(imported, cause):
    with pytest.raises(FileError, match=f"{cause}.*`turnto paper`"):
        imported(BAD_FILES[cause])


def test_a_file_that_is_too_large_or_not_there(imported, tmp_path):
    with pytest.raises(FileError, match="over the limit"):
        imported(b"a" * (MAX_TEXT_BYTES + 1))
    with pytest.raises(FileError, match="no such file"):
        import_printed(tmp_path / "gone.pdf")


@pytest.mark.parametrize("name", ["long.txt", "long.md", "long.html"])
@pytest.mark.parametrize("piece", ["a", "1 ", "<a ", "[*", "turn to ", "SKILL STAMINA ", "lose 1 LUCK "])
def test_a_very_long_line_does_no_harm(imported, name, piece):
    book = imported(f"1\n\nTurn to 2.\n\n2\n\nSo {piece * 10_000}.\n\n3\n\nHome.", name).book
    assert list(book.sections) == [1, 2, 3]

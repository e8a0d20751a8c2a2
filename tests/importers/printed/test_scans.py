"""PDFs whose pages are pictures. Most tests use a mock of Tesseract; those that need the real one skip without it."""

import os
import shutil
import sys

import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from turnto.errors import FileError, Stopped
from turnto.importers.printed import import_printed

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
needs_scripts = pytest.mark.skipif(os.name == "nt", reason="the mock is a script")

ENGLISH = "The lane runs on between the hedges."
FRENCH = "Vous suivez le chemin dans les bois."
MOCK = """#!{python} -S
import os, sys, time
folder = os.path.dirname(sys.argv[0])
if "--list-langs" in sys.argv:
    sys.exit(print("Languages:", *os.environ["MOCK_LANGUAGES"].split(), sep="\\n"))
# A page's shade of grey is its number.
picture = sys.stdin.buffer.read()
page = 255 - picture[len(picture) // 2]
with open(folder + "/calls", "a") as log:
    print(os.getpid(), page, sys.argv[sys.argv.index("-l") + 1], os.environ["OMP_THREAD_LIMIT"], file=log)
if os.environ.get("MOCK_HANGS") == str(page):
    time.sleep(60)
if os.environ.get("MOCK_FAILS"):
    sys.exit("out of memory")
print("<html><div class='ocr_page'>")
for row, line in enumerate(open(f"{{folder}}/{{page}}.txt").read().splitlines()):
    top, left = 200 + 50 * row, 200
    print(f"<span class='ocr_line' title='bbox 200 {{top}} 2000 {{top + 40}}; baseline 0 -8; x_size 40'>")
    for word in line.split():
        right = left + 20 * len(word)
        box = f"bbox {{left}} {{top}} {{right}} {{top + 40}}"
        print(f"<span class='ocrx_word' title='{{box}}; x_wconf 95'>{{word}}</span>")
        left = right + 12
    print("</span>")
print("</div></html>")
"""


def story(page, words=ENGLISH, link="Turn to"):
    """Four sections, each leading to the next."""
    numbers = range(4 * page - 3, 4 * page + 1)
    return [line for number in numbers for line in (str(number), f"{words} {link} {number % 16 + 1}.")]


def pdf(path, pages, stamp=""):
    """Each page is a picture, or a list of lines of text."""
    canvas = Canvas(str(path), pagesize=(300, 420), invariant=True)
    for page in pages:
        if isinstance(page, Image.Image):
            canvas.drawImage(ImageReader(page), 0, 0, 300, 420)
        else:
            canvas.setFontSize(8)
            for row, line in enumerate(page):
                canvas.drawString(20, 400 - 10 * row, line)
        canvas.setFontSize(30)
        canvas.drawString(10, 300, stamp)
        canvas.showPage()
    canvas.save()
    return path


def shade(page):
    return Image.new("L", (4, 4), 255 - page)


def printed(lines):
    picture = Image.new("L", (900, 1260), 255)
    for row, line in enumerate(lines):
        left = 300 if line.isdigit() else 60
        ImageDraw.Draw(picture).text((left, 60 + 30 * row), line, font=ImageFont.load_default(18))
    return picture.rotate(0.8, Image.Resampling.BICUBIC, fillcolor=255)


class Mock:
    def __init__(self, folder):
        self.folder = folder

    def sees(self, *options):
        for page in range(1, 5):
            (self.folder / f"{page}.txt").write_text("\n".join(story(page, *options)))

    @property
    def calls(self):
        """Each as its process, page, language and limit of threads."""
        return [line.split() for line in (self.folder / "calls").read_text().splitlines()]

    @property
    def pages(self):
        return sorted(int(call[1]) for call in self.calls)


@pytest.fixture
def tesseract(tmp_path, monkeypatch):
    mock = Mock(tmp_path / "bin")
    mock.folder.mkdir()
    (mock.folder / "tesseract").write_text(MOCK.format(python=sys.executable))
    (mock.folder / "tesseract").chmod(0o755)
    (mock.folder / "calls").touch()
    monkeypatch.setenv("PATH", str(mock.folder))
    monkeypatch.setenv("MOCK_LANGUAGES", "eng osd")
    mock.sees()
    return mock


@pytest.fixture
def scan(tmp_path):
    return pdf(tmp_path / "scan.pdf", map(shade, range(1, 5)))


@needs_tesseract
def test_a_crooked_scan_under_a_watermark_is_read(tmp_path):
    lines = [line for page in range(1, 5) for line in story(page)]
    book = import_printed(pdf(tmp_path / "scan.pdf", [printed(lines)], stamp="SAMPLE COPY")).book
    assert {number: section.text for number, section in book.sections.items()} == {
        number: f"{ENGLISH} Turn to {number % 16 + 1}." for number in range(1, 17)
    }


@needs_scripts
def test_each_page_is_read_once_whatever_the_file_is_called(tesseract, scan):
    reports = []
    book = import_printed(scan, progress=lambda *report: reports.append(report)).book
    assert [(number, section.page) for number, section in book.sections.items()][3:5] == [(4, 1), (5, 2)]
    assert (reports[-1], {call[3] for call in tesseract.calls}) == ((4, 4), {"1"})
    assert len(import_printed(scan.rename(scan.with_name("other.pdf")), "fighting-fantasy").book.sections) == 16
    assert tesseract.pages == [1, 2, 3, 4]


@needs_scripts
def test_a_stopped_run_leaves_no_process_and_goes_on_where_it_stopped(tesseract, scan, monkeypatch):
    def stop_on_the_first_page(done, total):
        if 1 in tesseract.pages:
            raise Stopped

    monkeypatch.setenv("MOCK_HANGS", "1")
    with pytest.raises(Stopped):
        import_printed(scan, progress=stop_on_the_first_page)
    for process, *_ in tesseract.calls:
        with pytest.raises(ProcessLookupError):
            os.kill(int(process), 0)
    monkeypatch.delenv("MOCK_HANGS")
    assert len(import_printed(scan).book.sections) == 16
    assert [tesseract.pages.count(page) for page in (1, 3, 4)] == [2, 1, 1]


@needs_scripts
def test_only_the_pictures_where_sections_are_missing_are_read(tesseract, tmp_path):
    book = import_printed(pdf(tmp_path / "part.pdf", [shade(9), story(1), shade(2), story(3), shade(8), story(4)])).book
    assert (list(book.sections), tesseract.pages) == (list(range(1, 17)), [2])
    assert book.sections[6].text == f"{ENGLISH} Turn to 7."


@needs_scripts
@pytest.mark.parametrize(("installed", "used", "advised"), [("eng fra", "fra", False), ("eng", "eng", True)])
def test_the_data_of_the_books_language_is_used(tesseract, scan, monkeypatch, installed, used, advised):
    monkeypatch.setenv("MOCK_LANGUAGES", installed)
    tesseract.sees(FRENCH, "Rendez-vous au")
    doubts = import_printed(scan).doubts
    assert tesseract.calls[-1][2] == used
    assert any("Install its `fra` data" in doubt for doubt in doubts) == advised


@needs_scripts
def test_a_failure_of_tesseract_is_told(tesseract, scan, monkeypatch):
    monkeypatch.setenv("MOCK_FAILS", "1")
    with pytest.raises(FileError, match=r"scan\.pdf.*Tesseract failed: out of memory"):
        import_printed(scan)


@needs_scripts
def test_a_stop_that_also_kills_tesseract_adds_no_half_book(tesseract, tmp_path, monkeypatch):
    def stop_once_it_has_run(done, total):
        if tesseract.calls:
            raise Stopped

    monkeypatch.setenv("MOCK_FAILS", "1")
    with pytest.raises(Stopped):
        import_printed(pdf(tmp_path / "part.pdf", [story(1), shade(2), story(3)]), progress=stop_once_it_has_run)


def test_without_tesseract_a_scan_says_how_to_install_it(scan, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(FileError, match=r"4 pages .*apt install.*brew install.*winget install.*`turnto paper`"):
        import_printed(scan)
    part = import_printed(pdf(tmp_path / "part.pdf", [story(1), shade(2), story(3), story(4)]))
    assert len(part.book.sections) == 12
    assert "apt install" in part.doubts[0]


def with_headings(headings):
    return "\n\n".join(
        f"{heading}\n\nYou pass milestone {'x' * number}. Turn to {number % len(headings) + 1}."
        for number, heading in enumerate(headings, 1)
    )


@pytest.mark.parametrize(
    "headings",
    [
        "1 2 3 4 S 6 7 8 9 10 11 12",
        "1 2 3 4 5 6 7 8 8 10 11 12",
        "1 2 3 4 6 6 7 8 9 10 11 12",
        "1 2 3 4 5 6 T B g 10 1] 12",
        "1 2 3 4 5 6 7 8 9 10 11 2",
    ],
)
def test_a_misread_heading_is_mended_by_its_place(imported, headings):
    sections = imported(with_headings(headings.split())).book.sections
    assert [section.text for section in sections.values()] == [
        f"You pass milestone {'x' * number}. Turn to {number % 12 + 1}." for number in range(1, 13)
    ]


def test_sections_that_changed_places_keep_their_numbers(imported):
    order = [1, 2, 3, 8, 5, 6, 7, 4, 9, 10]
    book = imported("\n\n".join(f"{number}\n\nYou walk on. Turn to {number % 10 + 1}." for number in order)).book
    assert [list(book.sections[number].links) for number in (4, 8)] == [[5], [9]]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("To cut it down, turn to S. To call, turn to lB.", [5, 18]),
        ("You leave by the gate. Turn to\n4].", [41]),
        ("For the map, turn to A. For the key, turn to B.", []),
        ("The needle swings from N to S.", []),
    ],
)
def test_letters_for_a_links_number(section, text, links):
    assert list(section(text).links) == links


def test_a_space_inside_a_scores_name(section):
    assert [(foe.name, foe.skill, foe.health) for foe in section("BOAR SK ILL 7 ST AMINA 8").foes] == [("BOAR", 7, 8)]


def test_a_tables_figures_that_ran_together(section):
    foes = section("SKILL STAMINA\n\nBOAR 106\n\nSOW 7 8\n\nHOG 912").foes
    assert [(foe.skill, foe.health) for foe in foes] == [(10, 6), (7, 8), (9, 12)]

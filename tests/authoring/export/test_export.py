import html
import re
import shutil
import subprocess
from xml.etree import ElementTree
from zipfile import ZIP_STORED, ZipFile

import pytest
from PIL import Image

from tests.cli.shell import refusal, turnto
from tests.importers.aon import tiny_html, tiny_xml
from turnto.authoring.export.shuffling import new_numbers, renumbered
from turnto.book import series
from turnto.book.loading import load_book, rule_set_ids
from turnto.storage import input_files, library

MILL = """
[sections.1]
text = "A sign says that the mill is at 8. {wet}"
passages.wet = { if = { came_from = 15 }, text = "You are *wet*.", else = "You are dry." }
choices = [{ to = 12, text = "Pay 13 gold, and turn to 12.", pay = 13 }, { to = 14, way = "north" }, { to = 8 }]
[sections.8]
text = "The miller wants a number."
do = [{ ask = { min = 1, max = 99 } }]
choices = [{ to = 37, text = "Say it (37).", answer = true }, { to = 13, if = { answered = "wrong" } }]
[sections.12]
text = "Two of them come at you."
do = [{ fight = { evade_after = 2, win_at_foe_health = 1, stop_at_health = 8, continues = 14, foes = [
  { name = "Your shadow, with a cold", skill = 7, health = 9 }, { name = "Dr. Rat 2", skill = 5, health = 4 },
] } }]
choices = [{ to = 15 }, { to = 16, after = "evaded", if = { any = [{ visited = 14 }, { looted = 14 }] } }]
[sections.13]
text = "He sets the dogs on you."
ending = "death"
[sections.14]
text = "A shed."
do = [{ offer = { items = ["Rope", "Axe"], pick = 1 } }, { if = { came_from = 1 }, fight = [
  { name = "Goose", skill = 6, health = 6 }] }]
choices = [{ to = 12, text = "Go back (12)." }]
[sections.15]
text = "You fall in the race."
choices = [{ to = 1 }]
[sections.16]
text = "You get away."
ending = "failure"
[sections.37]
text = "‘Thirty-seven,’ he says, and the great wheel stops."
ending = "victory"
"""


def exported(book, file, *more):
    result = turnto("export", book, file, *more)
    assert result.status == 0, result.err
    return file


def words_of(page):
    return " ".join(html.unescape(re.sub(r"<style.*?</style>|<[^>]*>", "", page, flags=re.S)).split())


def section_of(file, number):
    return re.search(rf'id="s{number}">(.*?)</section>', file.read_text(encoding="utf-8"), re.S)[1]


def shape(book):
    """Each section's foes and links, but for a puzzle's answer, which is not printed."""
    return {
        number: (
            {choice.to for choice in section.choices if not choice.answer},
            [(foe.name, foe.skill, foe.health) for foe in section.foes],
        )
        for number, section in book.sections.items()
    }


@pytest.mark.parametrize("seed", [None, 3])
@pytest.mark.parametrize("suffix", ["html", "epub"])
@pytest.mark.parametrize("rules", ["lone-wolf", "proteus", "fighting-fantasy"])
def test_an_export_imports_again_with_the_same_links_and_foes(write_book, tmp_path, rules, suffix, seed):
    source = write_book(MILL, rules)
    book = load_book(source)
    file = exported(source, tmp_path / f"out.{suffix}", *(["--shuffle", seed] if seed else []))
    again, _ = input_files.read_any(file)
    assert shape(again) == shape(renumbered(book, new_numbers(book, seed)) if seed else book)
    assert (again.title, again.rules, again.start) == (book.title, rules, 1)
    assert {number for number, section in again.sections.items() if section.ending == "victory"} == {37}


@pytest.mark.parametrize(("name", "suffix"), [("telling-the-bees", "epub"), ("the-widows-silver", "html")])
def test_so_does_a_bundled_adventure(tmp_path, name, suffix):
    book = library.read_book(library.find(name))
    again, _ = input_files.read_any(exported(name, tmp_path / f"out.{suffix}", "--shuffle", 1))
    assert (shape(again), again.rules) == (shape(renumbered(book, new_numbers(book, 1))), book.rules)


def test_so_does_a_book_that_starts_elsewhere(write_book, tmp_path):
    source = write_book(MILL, head="start = 14")
    again, _ = input_files.read_any(exported(source, tmp_path / "out.html"))
    assert (shape(again), again.start) == (shape(load_book(source)), 14)


def test_the_page_has_all_that_a_reader_needs(write_book, tmp_path):
    file = exported(write_book(MILL), tmp_path / "out.html")
    page = file.read_text(encoding="utf-8")
    assert set(re.findall('href="#([^"]*)"', page)) <= set(re.findall('id="([^"]*)"', page))
    for words in (
        "Your COMBAT SKILL score: pick a random number, then add 10.",
        "Choose 5 of these disciplines",
        "Dagger on 0, Spear on 1",
        "Action Chart",
        "Random Number Table",
        "Combat Results Table",
        "[If you came straight from section 15: You are wet. Otherwise: You are dry.]",
        "Pay 13 gold, and turn to 12. You must pay 13 Gold Crowns.",
        "This way leads north. Turn to 14.",
        "Note on your chart that you have visited this section",
        "Axe: A Weapon.",
    ):
        assert words in words_of(page)
    assert "<td>0/K</td>" in page


def test_a_puzzle_is_checked_without_its_answer(write_book, tmp_path):
    puzzle = section_of(exported(write_book(MILL), tmp_path / "out.html"), 8)
    assert "37" not in puzzle and "seven" not in puzzle
    assert "If it has the words “he says, and the great”, your answer is right" in words_of(puzzle)


def test_a_books_own_score_is_in_the_rules_and_on_the_chart(write_book, tmp_path):
    source = write_book(MILL, head="scores.fear = { plus = 6, from_zero = true }")
    page = exported(source, tmp_path / "out.html").read_text(encoding="utf-8")
    assert "then add 6. That is its limit, and it starts at 0." in page and "<h3>Fear</h3>" in page


def test_every_rule_set_has_its_rules_in_words(write_book, tmp_path):
    for rules in rule_set_ids():
        page = exported(write_book('[sections.2]\nending = "victory"', rules), tmp_path / "out.html")
        assert "Go on until one of you has none." in page.read_text(encoding="utf-8")


def test_a_shuffle_moves_all_but_the_first_the_answers_and_numbers_in_the_prose(write_book):
    book = load_book(write_book(MILL))
    to = new_numbers(book, 3)
    assert to.keys() == set(to.values()) == {12, 14, 15, 16} and all(old != new for old, new in to.items())
    sections = renumbered(book, to).sections
    assert sections[1].choices[0].text == f"Pay 13 gold, and turn to {to[12]}."
    assert sections[1].passages["wet"].if_.came_from == (to[15],)
    assert sections[to[14]].choices[0].text == f"Go back ({to[12]})."
    assert sections[to[12]].do[0].fight.continues == (to[14],)
    visited, looted = sections[to[12]].choices[1].if_.any
    assert visited.visited == looted.looted == (to[14],)


def test_a_number_in_an_items_name_stays_in_place(write_book):
    assert new_numbers(load_book(write_book(MILL.replace('"Rope"', '"Key 15"'))), 3).keys() == {12, 14, 16}


@pytest.mark.parametrize("suffix", ["html", "epub", "dot"])
def test_the_same_seed_gives_the_same_file(write_book, tmp_path, suffix):
    source = write_book(MILL)
    first, again, other = (exported(source, tmp_path / f"out.{suffix}", "--shuffle", n).read_bytes() for n in (0, 0, 1))
    assert first == again != other


def test_an_imported_book_has_the_links_in_its_text_renumbered(tmp_path):
    source = tmp_path / "cave.txt"
    ways = [f"{n}\n\nA passage. To go on, turn to {n + 1}. To give up, turn to 9." for n in range(1, 8)]
    source.write_text("\n\n".join([*ways, "8\n\nTurn to 9.", "9\n\nThe end."]), encoding="utf-8")
    book, _ = input_files.read_any(source)
    to = new_numbers(book, 2)
    file = exported(source, tmp_path / "out.html", "--shuffle", 2)
    assert words_of(section_of(file, 1)) == f"1 A passage. To go on, turn to {to[2]}. To give up, turn to {to[9]}."
    assert f'href="#s{to[2]}"' in section_of(file, 1)


MARKUP = r"""<b onclick="x">&amp; {{ 7*7 }} \N ]]>"""
AWKWARD = """title = '@'
rules = "proteus"
credit = '@'
blurb = '@'
intro = '@'
pages = [{ title = '@', text = '@' }]
items.'@' = { about = '@', skill = 1 }
[sections.1]
text = '@'
footnotes = ['@']
pictures = [{ file = "a.bmp", caption = '@' }, { file = "none.png" }, { file = "book.toml" }]
do = [{ give = '@', why = '@' }, { fight = [{ name = '@', skill = 1, health = 1 }] }]
choices = [{ to = 2, text = '@', if = { flag = '@' } }, { to = 3 }]
[sections.2]
text = "Bell\\u0007\\uffff."
ending = "victory"
""".replace("@", MARKUP)


@pytest.fixture
def awkward(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "a.bmp")
    (tmp_path / "book.toml").write_text(AWKWARD, encoding="utf-8")
    return tmp_path / "book.toml"


def test_text_stays_text_in_the_page_and_what_is_missing_is_named(awkward, tmp_path):
    report = turnto("export", awkward, tmp_path / "out.HTML").out
    assert all(words in report for words in ("none.png", "picture book.toml", "links to 3 lead nowhere"))
    page = (tmp_path / "out.HTML").read_text(encoding="utf-8")
    assert "<b " not in page and MARKUP in words_of(page) and page.count('src="data:image/png;base64,') == 1


def test_an_epub_is_well_formed_and_whole(awkward, tmp_path):
    with ZipFile(exported(awkward, tmp_path / "out.epub")) as epub:
        assert (epub.infolist()[0].filename, epub.infolist()[0].compress_type) == ("mimetype", ZIP_STORED)
        names = [name.removeprefix("book/") for name in epub.namelist() if name.endswith((".xhtml", ".opf"))]
        pages = {name: ElementTree.fromstring(epub.read(f"book/{name}")) for name in names}
        for element in (element for page in pages.values() for element in page.iter()):
            assert "onclick" not in element.attrib
            if address := element.get("href") or element.get("src"):
                name, _, anchor = address.partition("#")
                assert f"book/{name}" in epub.namelist()
                assert not anchor or pages[name].find(f".//*[@id='{anchor}']") is not None
    assert pages["package.opf"].findtext(".//{*}title") == MARKUP


def test_the_graph_marks_endings_fights_and_conditions(write_book, tmp_path):
    graph = exported(write_book(MILL), tmp_path / "out.dot").read_text(encoding="utf-8").replace("\\n", " ")
    lines = {line.strip(" ;").partition(" [")[0]: line for line in graph.splitlines()}
    assert "VICTORY" in lines["37"] and "DEATH" in lines["13"] and "Fight: Goose" in lines["14"]
    assert "You must pay 13 Gold Crowns." in lines["1 -> 12"] and "dashed" in lines["1 -> 12"]
    assert "dotted" in lines["8 -> 37"] and "[" not in lines["15 -> 1"]


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_text_stays_text_in_the_graph(awkward, tmp_path):
    drawn = subprocess.run(["dot", "-Tsvg", exported(awkward, tmp_path / "out.dot")], capture_output=True, check=True)
    assert MARKUP in [text.text for text in ElementTree.fromstring(drawn.stdout).iterfind(".//{*}text")]


def plain_copy(title):
    """A text with the links of the first Lone Wolf book, and nothing else of it."""
    expects = series.rule_file(series.volumes()[0].id).expects
    parts = (f"{n}\n\nNothing is told. {' '.join(f'Turn to {to}.' for to in one.links)}" for n, one in expects.items())
    return "\n\n".join([title, *parts])


SHORT_COPY = "\n\n1\n\nA road. Turn to 2.\n\n2\n\nA gate. Turn to 3.\n\n3\n\nThe end."
AON = {
    "eel.xml": tiny_xml.gamebook,
    "eel.htm": lambda: tiny_html.one_page()["title.htm"],
    "renamed.txt": lambda: plain_copy("Le Vol"),
    "titled.txt": lambda: f"Highway Holocaust{SHORT_COPY}",
    "imprint.txt": lambda: f"La Huida\n\nDistribuido por el Proyecto Aon.{SHORT_COPY}",
}


@pytest.mark.parametrize("name", AON)
def test_project_aons_books_are_refused_by_path_and_by_id(tmp_path, name):
    content, source = AON[name](), tmp_path / name
    source.write_bytes(content.encode() if isinstance(content, str) else content)
    assert turnto("add", source).status == 0
    [added] = [entry.id for entry in library.entries()[0] if not entry.bundled]
    for book in (source, added):
        assert "licence forbids" in refusal("export", book, tmp_path / "out.dot")
    assert not (tmp_path / "out.dot").exists()


def test_an_authors_own_book_may_thank_project_aon(write_book, tmp_path):
    assert exported(write_book(MILL, head='credit = "With thanks to Project Aon."'), tmp_path / "out.dot").exists()


def test_the_books_own_file_is_never_overwritten(write_book, tmp_path):
    page = exported(write_book(MILL), tmp_path / "mill.html")
    before = page.read_bytes()
    turnto("add", page)
    (tmp_path / "link.html").hardlink_to(page)
    for book, file in ((page, page), ("mill", page), (page, tmp_path / "link.html")):
        assert "the book's own file" in refusal("export", book, file, "--shuffle", 1)
    assert page.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("out.pdf", "must end in .html, .epub or .dot"),
        ("tiny.toml", "must end in"),
        ("nowhere/out.html", "there is no folder"),
        ("folder.html", "it is a folder"),
        (f"{'n' * 300}.html", "could not be written"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_target_gets_one_message(write_book, tmp_path, name, words):
    (tmp_path / "folder.html").mkdir()
    assert words in refusal("export", write_book(MILL), tmp_path / name)

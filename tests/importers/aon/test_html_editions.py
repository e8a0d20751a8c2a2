import pytest

from tests.cli.shell import refusal, turnto
from tests.importers.aon.tiny_html import NOTE, in_folder, in_zip, many_pages, one_page
from tests.player import Player
from tests.skeleton import skeleton_xml
from turnto import api
from turnto.book import series
from turnto.storage import adding, library

EDITIONS = {
    "folder": lambda at, title: in_folder(at, many_pages(title)),
    "unpacked zip": lambda at, title: in_folder(at / "en" / "xhtml", many_pages(title)).parents[1],
    "picked page": lambda at, title: in_folder(at, many_pages(title)) / "gamerulz.htm",
    "zip": lambda at, title: in_zip(at.with_suffix(".zip"), many_pages(title)),
    "epub": lambda at, title: in_zip(at.with_suffix(".epub"), many_pages(title, ".html"), "OEBPS/"),
    "one page": lambda at, title: in_folder(at, one_page(title)) / "title.htm",
    "one page zipped": lambda at, title: in_zip(at.with_suffix(".zip"), one_page(title)),
}
each_edition = pytest.mark.parametrize("make", EDITIONS.values(), ids=EDITIONS)


def added():
    return [entry.id for entry in library.entries()[0] if not entry.bundled]


@each_edition
def test_an_edition_is_one_book_with_all_that_its_xml_would_give(tmp_path, make):
    result = turnto("add", make(tmp_path / "eel", "The Eel Marsh"))
    assert (result.status, result.err, added()) == (0, "", ["the-eel-marsh"])
    loaded = library.open_book(library.find("the-eel-marsh"))
    book, (first, fight, death, last) = loaded.book, loaded.book.sections.values()
    assert loaded.path.suffix == ".xml"
    assert (book.credit, book.intro) == ("Text © 1999 Nobody.", "It has rained for a week.")
    assert [page.text for page in book.pages] == ["Keep dry.\n\n# Equipment\n\n- A net\n- A pole"]
    assert first.text == "The eel’s *splash* is near.¹\n\n> *Picture: An eel.*"
    assert list(first.footnotes) == [NOTE]
    assert [choice.to for choice in first.choices] == [2, 3, 4]
    assert [loaded.asset(picture.file).read_bytes() for picture in first.pictures] == [b"eel"]
    assert fight.text == "**Eel: Old One**: COMBAT SKILL 9   TARGET 17"
    assert (death.text, death.ending) == ("> Down\n> and down\n\nYou sink.", "death")
    assert (last.text, last.ending) == ("Home.", "victory")


@each_edition
def test_the_hero_goes_on_to_a_sequel_that_lies_beside_in_another_edition(tmp_path, make):
    in_zip(tmp_path / "08tjoh.epub", many_pages("The Jungle of Horrors", ".html"))
    player = Player(api.play(make(tmp_path / "07cd", "Castle Death"), quick=True))
    assert player.do("4", "next").reply["book"] == "the-jungle-of-horrors"


@each_edition
def test_another_series_is_refused(tmp_path, make):
    result = turnto("add", make(tmp_path / "star", "Grey Star the Wizard"))
    assert result.status and "Its rules are not Lone Wolf's" in result.err and not added()


def test_a_folder_is_played_by_its_bare_name(tmp_path, monkeypatch):
    in_folder(tmp_path / "07cd", many_pages("Castle Death"))
    monkeypatch.chdir(tmp_path)
    assert Player(api.play("07cd", quick=True)).reply["book"] == "castle-death"


def test_a_folder_of_editions_is_added_book_by_book(tmp_path):
    shelf = in_folder(tmp_path / "shelf", {})
    for place, make in enumerate(EDITIONS.values()):
        make(shelf / f"eel{place}", f"Eel {place}")
    result = turnto("add", shelf)
    assert (result.err, added()) == ("", [f"eel-{place}" for place in range(len(EDITIONS))])


@pytest.mark.parametrize("markup", [b'<p class="puzzle">Guess <a href="map.htm">it</a>.</p>', b"Guess <a>it</a>."])
def test_a_puzzle_has_its_answer_from_the_rule_file(tmp_path, markup):
    volume = series.volume("Shadow on the Sand")
    number, rules = next(
        (number, rules)
        for number, rules in series.rule_file(volume.id).sections.items()
        if any(choice.answer for choice in rules.choices)
    )
    pages = many_pages(volume.title)
    puzzle = pages["sect4.htm"].replace(b"<p>Home.</p>", markup)
    folder = in_folder(tmp_path / "sand", pages | {f"sect{number}.htm": puzzle})
    section = library.read_text(adding.add(folder).loaded.path).sections[number]
    assert section.text == "Guess it."
    assert [choice.to for choice in section.choices] == [choice.to for choice in rules.choices if choice.answer]


def test_the_xml_is_not_replaced_by_an_edition_unasked_but_replaces_one(tmp_path):
    folder, xml = in_folder(tmp_path / "07cd", many_pages("Castle Death")), tmp_path / "07cd.xml"
    xml.write_text(skeleton_xml(series.volume("Castle Death")), encoding="utf-8")
    steps = [(folder, False), (folder, False), (xml, False), (folder, False), (folder, True)]
    results = [adding.add(path, replace=replace) for path, replace in steps]
    assert [len(result.loaded.book.sections) for result in results] == [4, 4, 350, 350, 4]
    assert results[1].outcome == results[3].outcome == "is already in the library"


def test_a_copy_that_is_not_whole_or_not_one_book_is_refused(tmp_path):
    pages = many_pages()
    lone = in_folder(tmp_path / "lone", {"sect2.htm": pages.pop("sect2.htm")}) / "sect2.htm"
    two = in_zip(in_zip(tmp_path / "two.zip", many_pages()), one_page(), "other/")
    assert "the others are not beside it" in refusal("add", lone)
    assert "lacks 1 section: 2." in refusal("add", in_zip(tmp_path / "short.zip", pages))
    assert "holds 2 of Project Aon's books. `turnto add`" in refusal("play", two)
    huge = in_zip(tmp_path / "huge.zip", many_pages() | {"map.htm": b"<br>" * 250_000})
    assert "limit of 250,000 tags" in refusal("add", huge)
    assert not added()


def test_broken_markup_and_stray_characters_lose_no_words(tmp_path):
    pages = many_pages()
    pages["sect4.htm"] = pages["sect4.htm"].replace(b"Home.", b"</b>A &#1;&#xffff;&lt;b &amp; " + b"<span>" * 99 + b"c")
    assert adding.add(in_folder(tmp_path / "eel", pages)).loaded.book.sections[4].text == "A <b & c"

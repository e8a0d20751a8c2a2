import shutil
import signal

import pytest

from tests.cli.shell import refusal, turnto
from tests.importers.aon.tiny_xml import gamebook, picture
from tests.player import Player
from tests.session.toll_road import TOLL_ROAD, begin, edit, resumed, write
from turnto import api
from turnto.book import series
from turnto.storage import adding, input_files, library

PRINTED = """\
Write down your COMBAT SKILL score and your ENDURANCE points.

1

Fog lies on the marsh. To wade, turn to 2. To wait, turn to 3.

2

Leeches find your ankles. Turn to 4.

3

The fog thins by noon. Turn to 4.

4

You reach the dyke, and your journey is done.
"""
RULE_FILE = """\
book = "flight-from-the-dark"
hero = {}
sections.2 = { do = [{ change = { endurance = -3 } }] }
sections.4 = { ending = "victory" }
expects = { 1 = { links = [2, 3] }, 2 = { links = [4] }, 3 = { links = [4] }, 4 = {} }
"""


def add(*arguments):
    result = turnto("add", *arguments, "--json")
    assert result.status == 0, result.err
    return [(one["id"], one["outcome"]) for one in result.json]


def xml(folder, name="marsh.xml", **parts):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(gamebook(**parts))
    return folder / name


def test_an_update_keeps_the_old_edition_and_touches_no_save(tmp_path, home):
    begin(tmp_path)
    saves = {path: path.read_bytes() for path in (home / "saves").iterdir()}
    assert add(write(tmp_path, TOLL_ROAD.replace("leans", "lies"))) == [("the-toll-road", "was updated")]
    assert saves == {path: path.read_bytes() for path in (home / "saves").iterdir()}
    assert add(home / "books") == [("the-toll-road", "is already in the library")]
    assert "lies" in resumed().reply["text"]
    assert (home / "books" / "the-toll-road" / "previous.toml").read_text(encoding="utf-8") == TOLL_ROAD


@pytest.mark.parametrize(("name", "text", "word"), [("a.toml", TOLL_ROAD, "leans"), ("a.txt", PRINTED, "lies")])
def test_edits_are_never_overwritten_unasked(tmp_path, home, name, text, word):
    [(book_id, _)] = add(source := write(tmp_path, text, name))
    edit(home / "books" / f"{book_id}.toml", word, "EDITED")
    add(source)
    add(write(tmp_path, text.replace(word, "newer"), name))
    assert "EDITED" in api.play(book_id, quick=True).reply["text"]
    add(source, "--replace")
    assert "newer" in api.play(book_id, quick=True).reply["text"]


def test_a_books_own_rule_set_is_updated_unless_the_librarys_copy_was_edited(tmp_path, home):
    book = write(tmp_path, TOLL_ROAD.replace('"lone-wolf"', '"own.toml"'))
    kept = home / "books" / "the-toll-road" / "own.toml"
    for limit in (60, 70):
        write(tmp_path, f'extends = "lone-wolf"\nmax_gold = {limit}', "own.toml")
        add(book)
    edit(kept, "70", "80")
    assert "You have edited" in turnto("add", book).out and "80" in kept.read_text(encoding="utf-8")


def test_a_folder_gives_its_books_and_names_the_rest(tmp_path):
    for name, text in (("deep/toll.TOML", TOLL_ROAD), ("list.txt", "eggs"), (".hidden/b.txt", PRINTED)):
        write(tmp_path / "shelf", text, name)
    result = turnto("add", tmp_path / "shelf", "--json")
    assert (result.status, [one["id"] for one in result.json]) == (0, ["the-toll-road"])
    assert "skipped" in result.err and "list.txt" in result.err
    (tmp_path / "bare").mkdir()
    assert "no book" in refusal("add", tmp_path / "bare")


def test_a_project_aon_folder_gives_lone_wolf_with_pictures(tmp_path):
    english = tmp_path / "aon" / "en"
    xml(english / "xml", "07cd.xml", title="Castle Death", first=picture())
    xml(english / "xml", "01gstw.xml", title="Grey Star the Wizard")
    write(english / "png" / "lw" / "07cd" / "ill" / "chalk", "a picture", "ill1.png")
    result = turnto("add", tmp_path / "aon")
    assert result.status == 0 and "Castle Death" in result.out and "Grey Star" in result.err
    shutil.rmtree(tmp_path / "aon")
    assert api.play("castle", quick=True).send("picture")["data"][0]["path"]


def test_the_sequel_is_taken_from_beside_the_book(tmp_path):
    xml(tmp_path, "08tjoh.xml", title="The Jungle of Horrors")
    player = Player(api.play(xml(tmp_path, "07cd.xml", title="Castle Death"), quick=True))
    assert player.do("2", "3", "next").reply["book"] == "the-jungle-of-horrors"


@pytest.mark.parametrize("title", ["The Eel Marsh", "", "???", "Paper", "Con", "Telling the Bees", "The Toll Road"])
def test_an_xml_of_any_title_plays_resumes_and_hides_no_other_book(tmp_path, title):
    add(write(tmp_path))
    before = api.books()
    Player(api.play(xml(tmp_path, title=title), quick=True)).do("2")
    assert resumed().do("3").reply["text"] == "Home."
    assert add(tmp_path / "marsh.xml")[0][1] == "is already in the library"
    assert [book for book in api.books() if book in before] == before and len(api.books()) == len(before) + 1


@pytest.mark.parametrize("title", ["Paper", "The Eel Marsh"])
def test_a_book_whose_id_is_taken_goes_under_another(tmp_path, title):
    add(xml(tmp_path))
    player = begin(tmp_path, TOLL_ROAD.replace("The Toll Road", title)).do("6")
    assert player.reply["book"].endswith("-2")
    assert "sheep" in resumed().reply["text"]


def test_two_printed_books_of_one_name_are_both_kept(tmp_path):
    one, other = write(tmp_path / "a", PRINTED, "fen.txt"), write(tmp_path / "b", f"{PRINTED}Truly.", "fen.txt")
    assert [book_id for book_id, _ in add(one, other, one)] == ["fen", "fen-2", "fen"]


def test_a_text_copy_of_a_lone_wolf_book_is_refereed_where_it_fits(tmp_path, monkeypatch):
    folder = write(tmp_path / "series", RULE_FILE, "flight-from-the-dark.toml").parent
    shutil.copy(series.FOLDER / "series.toml", folder)
    monkeypatch.setattr(series, "FOLDER", folder)
    to_full_length = "".join(f"\n{number}\n\nMore fog. Turn to {number - 1}.\n" for number in range(5, 200))
    copy = write(tmp_path, PRINTED.replace("noon. Turn to 4", "noon. Turn to 2") + to_full_length, "scan.txt")
    player = Player(api.play(copy, quick=True)).become()
    assert (player.reply["book"], player.do("2").health) == ("flight-from-the-dark", 22)
    assert "by hand" in player.do("undo", "3").reply["notice"]
    add(xml(tmp_path, title="Flight from the Dark"))
    assert add(copy) == [("flight-from-the-dark", "is already in the library")]


LOST = """\
title = "Lost"
rules = "proteus"
by_hand = true
sections.1 = { text = "Turn to 2.\\n\\nA cellar. Turn to 3.", choices = [{ to = 2 }, { to = 3 }] }
sections.3 = { text = "The end." }
"""


def test_split_mends_the_librarys_copy_for_good(tmp_path):
    player = begin(tmp_path, LOST)
    assert player.do("split 2").reply["data"] == ["Turn to 2.", "A cellar. Turn to 3."]
    assert "cannot be split" in player.refused("split 2 3")
    assert "is missing" in player.refused("split 3 2")
    assert player.do("split 2 2", "2").open == [3]
    assert begin(tmp_path, LOST).open == [2]


def test_split_never_writes_to_a_file_outside_the_library(tmp_path, home):
    home.write_text("A file stands where the folder should be.")
    assert "in the library" in begin(tmp_path, LOST).refused("split 2 2")


@pytest.mark.parametrize(("name", "text"), [("marsh.txt", PRINTED + "\x1b[31m\x07"), ("toll.toml", TOLL_ROAD)])
def test_a_book_just_added_is_the_book_that_its_file_holds(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    copy = adding.add(tmp_path / name).loaded
    assert copy.book.model_dump() == library.read_book(copy.path).model_dump()


NAMESAKE = """\
title = "TITLE"
rules = "proteus"
sections.1 = { text = "Rain on a tin roof.", choices = [{ to = 2, text = "Go out." }] }
sections.2 = { text = "It was only the kettle.", ending = "victory" }
"""


def test_an_unrelated_book_of_the_same_title_gets_an_id_of_its_own(tmp_path):
    begin(tmp_path).do("6", "save first")
    namesake = write(tmp_path / "other", NAMESAKE.replace("TITLE", "The Toll Road"))
    assert api.play(namesake, quick=True).reply["book"] == "the-toll-road-2"
    assert "sheep" in resumed("first").reply["text"]
    edit(namesake, "Rain on a tin roof.", "Hail.")
    assert add(namesake) == [("the-toll-road-2", "was updated")]


def test_a_namesake_does_not_hide_a_bundled_book(tmp_path):
    assert add(write(tmp_path, NAMESAKE.replace("TITLE", "Telling the Bees"))) == [("telling-the-bees-2", "was added")]


def test_an_edition_from_another_path_is_an_update_and_says_so(tmp_path):
    begin(tmp_path)
    player = begin(tmp_path / "moved", TOLL_ROAD.replace("leans", "lies"))
    assert player.reply["book"] == "the-toll-road" and "was updated" in player.events


@pytest.mark.parametrize(("name", "text"), [("a.toml", TOLL_ROAD), ("a.txt", PRINTED)])
def test_a_slip_in_the_librarys_copy_is_not_blamed_on_the_original(tmp_path, home, name, text):
    [(book_id, _)] = add(source := write(tmp_path, text, name))
    edit(home / "books" / f"{book_id}.toml", "title =", "title")
    message = refusal("add", source)
    assert "library's edited copy, not the file that you gave" in message and "--replace" in message
    assert add(source, "--replace") == [(book_id, "was updated")]


def test_ctrl_c_lists_the_books_that_were_added(tmp_path, monkeypatch):
    for name in "abc":
        write(tmp_path / "shelf", TOLL_ROAD.replace("The Toll Road", name), f"{name}.toml")
    read_one = input_files.read_any

    def interrupted(path, *arguments, **options):
        if path.stem == "b":
            signal.raise_signal(signal.SIGINT)
        return read_one(path, *arguments, **options)

    monkeypatch.setattr(input_files, "read_any", interrupted)
    result = turnto("add", tmp_path / "shelf", "--json")
    assert (result.status, [one["id"] for one in result.json]) == (130, ["a", "b"])
    assert "Stopped after 2 books" in result.err


def test_ctrl_c_that_a_library_wraps_is_no_bug(tmp_path, monkeypatch):
    def wrapped(*_, **__):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            raise RuntimeError("argument 1: KeyboardInterrupt") from None

    monkeypatch.setattr(adding, "add", wrapped)
    assert turnto("play", write(tmp_path), "--plain") == (130, "", "")

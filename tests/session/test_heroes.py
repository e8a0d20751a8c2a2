"""Heroes: their names, their checkpoints, and bringing them back."""

import shutil

import pytest

from tests.cli.shell import refusal, turnto
from tests.player import Player
from tests.samples.test_format_1 import SAMPLES
from turnto import api
from turnto.storage import adding

BOOK = """
[sections.1]
text = "A gate."
choices = [{ to = 2 }, { to = 3 }]
[sections.2]
text = "Home."
do = [{ offer = "Crown" }]
ending = "victory"
[sections.3]
text = "A pit."
ending = "death"
"""


@pytest.fixture
def trilogy(write_book):
    for name, head in (("one", 'next = "two"'), ("two", 'next = "three"'), ("three", "")):
        adding.add(write_book(BOOK, head=head, name=name))


@pytest.fixture
def ash(trilogy):
    """A hero who won the first book with a Rope, and has just entered the second."""
    return play("one", seed=1, quick=True).do("name Ash Heron", "add Rope", "2", "next", "random")


def play(book, **options):
    return Player(api.play(book, **options))


def roster():
    return {hero.pop("name"): hero for hero in turnto("heroes", "--json").json}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*") if path.is_file() and "cache" not in path.parts}


def test_a_name_follows_from_the_seed_takes_no_dice_and_is_never_undone(trilogy):
    named, unnamed = play("one", seed=5), play("one", seed=5)
    assert named.chart["name"] == unnamed.chart["name"] != play("one", seed=6).chart["name"]
    named.do('name Wren "the [b]old"', "random", "3", "undo")
    assert named.chart == unnamed.do("random").chart | {"name": 'Wren "the [b]old"'}
    assert "40 characters" in named.refused("name " + "x" * 41) and "40 characters" in named.refused("name")
    assert turnto("saves", "--json").json[1]["hero_name"] == 'Wren "the [b]old"'


def test_checkpoints_outlast_death_undo_and_deleted_saves(ash, home):
    entered = ash.chart
    ash.do("remove Rope", "3")
    assert roster() == {"Ash Heron": {"book": "two", "status": "dead", "checkpoints": ["one", "two"], "won": ["one"]}}
    ash.do(*["undo"] * 5)
    shutil.rmtree(home / "saves")
    again = play("two", hero="heron")
    assert (again.status, again.chart) == ("playing", entered)
    assert again.do("3", "restart").section == 1
    assert "Rope" not in play("one", hero="ash").items
    assert list(roster()) == ["Ash Heron"]


def test_he_goes_on_as_he_left_the_book_before_and_the_seed_decides(ash):
    assert "He can enter one or two." in refusal("play", "three", "--hero", "ash")
    known = len(ash.do("2", "add Lantern").chart["disciplines"])
    onward = play("three", hero="ash")
    assert onward.status == "creating" and "Lantern" in onward.items
    assert "before a new hero" in onward.refused("ways own-dice")
    first, second = (play("three", hero="ash", seed=3, quick=True, autosave=False).chart for _ in range(2))
    assert first == second and len(first["disciplines"]) == known + 1


def test_a_new_name_reaches_his_other_games(ash):
    play("one", hero="ash").do("name Rook")
    assert api.resume("one.1").reply["chart"]["name"] == "Rook"


def test_finding_and_deleting_by_name(ash):
    play("one", quick=True).do("name Ash Otter")
    assert "could be Ash Otter or Ash Heron" in refusal("play", "one", "--hero", "ash")
    assert "no such hero" in refusal("play", "one", "--hero", "nobody")
    assert "whole name" in refusal("heroes", "--delete", "heron")
    assert turnto("heroes", "--delete", "ash heron").status == 0
    assert list(roster()) == ["Ash Otter"] and len(turnto("saves", "--json").json) == 1


def test_one_life_can_only_be_continued(trilogy):
    play("one").do("name Moth", "ways one-life", "random")
    assert "`turnto resume one.1`" in refusal("play", "one", "--hero", "moth")


def test_two_games_of_one_hero_lose_no_checkpoint(ash):
    other = play("two", hero="ash")
    other.do("2", "next", "random")
    ash.do("2")
    assert roster()["Ash Heron"]["checkpoints"] == ["one", "two", "three"]


def test_a_damaged_file_is_named_and_hides_nothing_else(ash, home):
    [folder] = (home / "heroes").iterdir()
    (folder / "hero.toml").write_text("name = 7")
    (folder / "02.two.entered.toml").write_text("format = 9")
    assert "hero.toml: name:" in turnto("heroes").err and list(roster()) == ["Ash Heron"]
    assert "02.two.entered.toml: it has format 9" in refusal("play", "two", "--hero", "ash")
    assert play("one", hero="ash").status == "playing"


def test_a_game_of_the_first_format_is_in_the_roster_and_no_save_writes_nothing(home):
    shutil.copytree(SAMPLES / "home", home)
    before, name = files(home), api.resume("the-lamplighter.1", autosave=False).reply["chart"]["name"]
    assert play("lamplighter", hero=name, autosave=False).do("name Gull", "end won").status == "won"
    assert files(home) == before
    assert roster()[name]["checkpoints"] == ["the-lamplighter"]
    shutil.rmtree(home / "saves")
    assert play("lamplighter", hero=name).section == 1


def test_the_exported_chart_keeps_text_as_text(ash, home):
    ash.do("name ../<script>$x", "note <img src=x>", "add <b>Key as special", "export")
    [path] = (home / "charts").iterdir()
    page = path.read_text(encoding="utf-8")
    assert ash.reply["data"] == {"path": str(path)} and "script" not in path.name
    assert all(text in page for text in ("../&lt;script&gt;$x", "&lt;img src=x&gt;", "&lt;b&gt;Key", "Rope"))
    assert "<script" not in page and "<img" not in page

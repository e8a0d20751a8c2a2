"""Files of the first format, which every later version must open. They are never to be written again."""

import shutil
from pathlib import Path

import pytest

from tests.cli.shell import turnto
from tests.player import Player
from tests.session.toll_road import resumed, standing
from turnto import api

SAMPLES = Path(__file__).parent / "format-1"


@pytest.fixture
def library(home):
    shutil.copytree(SAMPLES / "home", home)


def test_the_book_and_the_rule_set():
    assert turnto("check", SAMPLES / "the-lamplighter.toml").status == 0
    hero = Player(api.play(SAMPLES / "the-lamplighter.toml", seed=1, quick=True))
    assert hero.do("take Ladder", "2", "fight all", "4").status == "won"
    assert "Pennies" in Player(api.paper(SAMPLES / "lamplighter.rules.toml", quick=True)).do("chart").events


def test_the_library_with_its_memory_and_settings(library):
    entry = next(book for book in turnto("books", "--json").json if book["id"] == "the-lamplighter")
    assert (entry["sections"], entry["seen"], entry["endings_found"]) == (4, 3, 1)
    heir = Player(api.play("lamplighter", quick=True))
    assert heir.chart["notes"] == ["Keep off the mud."]
    assert {stop["section"]: stop["deaths"] for stop in heir.do("map").reply["data"]} == {1: 0, 2: 0, 3: 1}
    assert heir.do("settings").reply["data"] == {
        "theme": "parchment",
        "text_width": 60,
        "odds": False,
        "animation": True,
    }


def test_the_librarys_book_is_known_to_be_unedited(library, tmp_path):
    shutil.copy(SAMPLES / "lamplighter.rules.toml", tmp_path)
    (tmp_path / "new.toml").write_bytes((SAMPLES / "the-lamplighter.toml").read_bytes().replace(b"Gull", b"Tern"))
    assert turnto("add", tmp_path / "new.toml", "--json").json[0]["outcome"] == "was updated"


def test_the_autosave_with_its_history(library):
    player = resumed("the-lamplighter.1")
    assert (player.section, player.gold, player.items, player.foes) == (2, 6, ["Meal", "Ladder", "Taper"], [0, 0])
    assert (player.reply["record"]["retries"], player.open) == (1, [1, 4])
    assert player.do("4").status == "won"
    assert (player.do("rewind 1").items, player.gold) == (["Meal", "Taper"], 4)


def test_the_named_save_in_mid_fight(library):
    player = resumed("Among the Rats")
    assert (player.fight["round"], player.foes, player.health, player.gold) == (1, [7, 5], 17, 4)
    assert player.do("fight all").gold == 6
    assert standing(player) == standing(resumed("the-lamplighter.1"))
    assert player.do("undo", "undo").health == 20


def test_the_game_on_paper_with_its_own_rule_set(library):
    player = resumed("paper.1")
    assert (player.section, player.chart["notes"]) == (12, ["The page is torn."])
    assert "Pennies" in player.do("chart").events

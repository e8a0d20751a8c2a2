"""Files of the second format, which every later version must open. They are never to be written again."""

import shutil
from pathlib import Path

import pytest

from tests.cli.shell import turnto
from tests.player import Player
from tests.session.toll_road import resumed
from turnto import api

SAMPLES = Path(__file__).parent / "format-2"


@pytest.fixture
def library(home):
    shutil.copytree(SAMPLES / "home", home)


def test_the_book_and_the_rule_set():
    assert turnto("check", SAMPLES / "the-eel-weir.toml").status == 0
    hero = Player(api.play(SAMPLES / "the-eel-weir.toml", seed=1, quick=True))
    assert (hero.chart["coins"]["farthing"], hero.chart["arrows"]) == (2, 3)


def test_the_named_save_in_mid_fight(library):
    hero = resumed("At the Weir")
    assert (hero.chart["name"], hero.chart["powers"], hero.fight["round"]) == ("Wren", ["psi-surge"], 1)
    assert hero.do("dice 0", "fight", "turn 3").status == "won"


def test_the_autosave_with_its_history(library):
    hero = resumed("the-eel-weir.1")
    assert (hero.status, hero.health, hero.do("rewind 2").foes) == ("won", 18, [30])


def test_the_hero_enters_his_book_again(library):
    hero = Player(api.play("eel-weir", hero="Wren"))
    assert (hero.section, hero.chart["disciplines"]) == (1, ["Psi-surge", "Curing", "Animal Control"])


@pytest.fixture
def printed_library(home):
    shutil.copytree(SAMPLES / "printed-home", home)


def test_a_printed_book_joined_to_the_players_rule_file(printed_library):
    hero = resumed("stair.1")
    assert hero.foes == [8]
    assert hero.do("goto 3").health == 17


def test_an_imported_book_with_a_score_a_hint_and_a_label(printed_library):
    hero = resumed("mill.1")
    assert hero.score("fear") == (7, 7)
    assert [action["hint"] for action in hero.reply["actions"] if action["command"] == "turn 4"] == ["Brass key"]
    assert [(place["y"], place["label"]) for place in hero.do("plan").reply["data"]][-1] == (1, "Hatch")


def test_a_game_on_paper_with_a_plan_and_a_potion(printed_library):
    hero = resumed("paper.1")
    assert [(place["y"], place["label"]) for place in hero.do("plan").reply["data"]][-1] == (1, "Well")
    assert hero.do("use tonic", "use tonic").health == 18

import os
import shutil

import pytest

from tests.cli.shell import refusal, turnto
from tests.player import Player
from tests.session.toll_road import TOLL_ROAD, begin, edit, resumed, standing, write
from turnto import api


@pytest.fixture
def player(tmp_path):
    return begin(tmp_path)


def names(home):
    return sorted(path.name for path in (home / "saves").iterdir())


def test_a_named_save_brings_back_a_fight_and_its_queued_dice(player):
    saved = standing(player.do("turn 2", "fight", "dice 7", "save At the Bridge"))
    next_round = player.do("fight").events
    assert standing(player.do("load at the bridge")) == saved
    assert player.do("fight").events == next_round
    assert player.reply["record"]["reloads"] == 1
    assert resumed().do("undo", "undo", "undo").section == 1


def test_a_save_holds_no_text_and_outlives_the_books_file(player, tmp_path, home):
    player.do("turn 2", "save here")
    (tmp_path / "toll.toml").unlink()
    assert resumed("here").section == 2
    assert not any("pike" in path.read_text(encoding="utf-8") for path in (home / "saves").iterdir())


def test_a_save_in_mid_creation_resumes_there(tmp_path):
    player = Player(api.play(write(tmp_path))).do("pick Hunting")
    assert standing(resumed()) == standing(player)


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a\\b", "!!", "x" * 61])
def test_a_saves_name_is_no_path(player, name):
    assert "A save's name" in player.refused(f"save {name}")


@pytest.mark.parametrize("name", ["Café Noir", "con", "v1.2", "the-toll-road.1", "a\0b", "森" * 60])
def test_odd_names_come_back_and_never_replace_an_autosave(player, name):
    player.do("turn 6", f"save {name}", "turn 1")
    assert resumed("the-toll-road.1").section == 1
    assert resumed(next(save["path"] for save in turnto("saves", "--json").json if not save["autosave"])).section == 6


def test_loading_another_game_leaves_this_one_whole(player, tmp_path):
    begin(tmp_path).do("turn 3", "save other")
    assert player.do("turn 6", "load other", "roll").section == 3
    assert resumed("the-toll-road.1").section == 6
    assert "Say which" in player.refused("load")
    assert "no such save" in player.refused("load nowhere")


def test_no_save_writes_only_named_saves(tmp_path, home):
    begin(tmp_path, autosave=False).do("turn 6", "note hm", "save kept")
    assert names(home) == ["kept.toml"]
    assert not (home / "memory").exists()


def test_an_autosave_opens_without_its_history(player, home):
    player.do("turn 6")
    (home / "saves" / "the-toll-road.1.history").unlink()
    assert resumed().do("turn 1", "undo").section == 6


def test_a_lawful_edit_of_a_save_is_not_lost_by_a_later_undo(player, home):
    edit(home / "saves" / "the-toll-road.1.toml", "gold = 5", "gold = 30")
    resumed().do("turn 6")
    assert resumed().do("undo").gold == 30


def test_a_save_and_its_book_move_to_another_machine(tmp_path, home, monkeypatch):
    write(tmp_path, 'extends = "lone-wolf"\nmax_gold = 70', "mine.toml")
    write(tmp_path, "a picture", "stone.png")
    player = begin(tmp_path, TOLL_ROAD.replace('"lone-wolf"', '"mine.toml"'))
    player.do("set gold 70", "note by the stone", "turn 6", "turn 1", "turn 2", "fight", "save trip")
    shutil.move(home, tmp_path / "stick")
    monkeypatch.setenv("TURNTO_HOME", str(tmp_path / "elsewhere"))
    trip = tmp_path / "stick" / "saves" / "trip.toml"
    assert "the-toll-road, is not in the library" in refusal("resume", trip)
    assert turnto("add", tmp_path / "stick" / "books")[::2] == (0, "")
    moved = resumed(trip)
    assert standing(moved) == standing(player)
    assert moved.do("map").reply["data"][0]["untried"] == [3]
    assert moved.do("rewind 1", "picture").reply["data"][0]["path"]


def test_a_paper_game_keeps_its_own_rule_set_or_says_how_to_bring_it(tmp_path, home):
    rules = write(tmp_path, 'extends = "proteus"', "House Rules.toml")
    Player(api.paper(rules, quick=True)).do("turn 7", "turn 9")
    rules.rename(moved := tmp_path / "moved")
    assert [stop["section"] for stop in resumed().do("map", "turn 4", "map").reply["data"]] == [1, 7, 9, 4]
    assert turnto("saves", "--json").json[0]["title"] == "House Rules on paper"
    shutil.rmtree(home / "rules")
    assert "turnto paper FILE" in refusal("resume")
    api.paper(moved.rename(rules), autosave=False)
    assert resumed().section == 4


def test_quitting_clears_what_kills_left_long_ago(player, home):
    stale = [".the-toll-road.1.toml.77.tmp", "the-toll-road.5.history"]
    for name in (*stale, ".fresh.toml.78.tmp"):
        write(home / "saves", "\nhalf a line", name)
    player.do("turn 6")
    shutil.copy(home / "saves" / "the-toll-road.1.history", home / "saves" / "lost.1.history")
    for name in (*stale, "lost.1.history", "the-toll-road.1.history"):
        os.utime(home / "saves" / name, (0, 0))
    turnto("resume")
    assert names(home) == [".fresh.toml.78.tmp", "lost.1.history", "the-toll-road.1.history", "the-toll-road.1.toml"]

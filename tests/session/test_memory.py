import pytest

from tests.cli.shell import turnto
from tests.player import Player
from tests.session.toll_road import TOLL_ROAD, begin, resumed, write
from turnto import api


def test_the_map_the_notes_and_the_endings_outlive_the_hero(tmp_path):
    begin(tmp_path).do("turn 3", "note mind the weir", "dice 1", "roll", "turn 4")
    heir = begin(tmp_path)
    stops = {stop["section"]: stop for stop in heir.do("map").reply["data"]}
    assert (list(stops), stops[1]["untried"], stops[4]["deaths"]) == ([1, 3, 4], [2, 6], 1)
    assert heir.chart["notes"] == ["mind the weir"]
    assert "Take the ford. (Tried before.)" in turnto("resume").out
    entry = next(book for book in turnto("books", "--json").json if book["id"] == "the-toll-road")
    assert (entry["seen"], entry["endings_found"]) == (3, 1)


@pytest.mark.parametrize("on_paper", [False, True])
def test_notes_outlive_undo_load_and_resume(tmp_path, on_paper):
    player = Player(api.paper("proteus", quick=True)) if on_paper else begin(tmp_path)
    player.do("note one", "save early", "turn 6", "note two", "undo", "load early")
    assert player.chart["notes"] == resumed().chart["notes"] == ["one", "two"]


def test_one_paper_games_notes_stay_out_of_anothers():
    Player(api.paper("proteus", quick=True)).do("note theirs", "save theirs")
    assert Player(api.paper("proteus", quick=True)).do("note mine", "load theirs").chart["notes"] == ["theirs"]


@pytest.mark.parametrize("autosave", [True, False])
def test_notes_go_on_to_the_next_book_and_stay_with_their_own(tmp_path, autosave):
    player = begin(tmp_path, f'next = "the-town"\n{TOLL_ROAD}', autosave=autosave).do("note password", "goto 5")
    assert "the-town, is not in the library" in player.refused("next")
    turnto("add", write(tmp_path, TOLL_ROAD.replace("The Toll Road", "The Town"), "town.toml"))
    player.do("next", "random", "note inn", "journal")
    assert player.reply["events"] == ["Section 1 of the-toll-road: password", "Section 1: inn"]
    assert player.chart["notes"] == ["password", "inn"]
    player.do("undo", "undo", "save back")
    for one in (player, resumed("back")):
        assert one.do("journal").reply["events"] == ["Section 1 of the-town: inn", "Section 1: password"]


def test_a_damaged_memory_loses_only_its_damaged_lines(tmp_path, home):
    begin(tmp_path).do("turn 6")
    with (home / "memory" / "the-toll-road.jsonl").open("a") as file:
        file.write('\n["seen", 3, [[]]]\n["seen", 1, [5]]\n["seen", 1, ["a"]]\n7\n["tried", 1]\n["note", 1, "cut')
    assert {1, 6} <= {stop["section"] for stop in begin(tmp_path).do("note whole", "map").reply["data"]}
    assert begin(tmp_path).chart["notes"] == ["whole"]

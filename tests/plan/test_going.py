"""`go`, `label` and `plan`: in a refereed book, in an imported one, and on paper."""

import pytest

from tests.plan.mazes import CELLARS, IMPORTED
from tests.player import Player
from turnto import api
from turnto.book.compass import way_in_words


@pytest.fixture
def cellars(write_book):
    path = write_book(CELLARS, "proteus", name="cellars")
    return lambda: Player(api.play(path, seed=1, quick=True))


@pytest.fixture
def imported(write_book):
    return Player(api.play(write_book(IMPORTED, "proteus", "by_hand = true"), seed=1, quick=True))


def plan(player):
    """Each place by its first section."""
    return {place["sections"][0]: place for place in player.do("plan").reply["data"]}


def points(player):
    return {number: (place["x"], place["y"]) for number, place in plan(player).items()}


def go(player, ways):
    return player.do(*(f"go {way}" for way in ways.split()))


def test_go_takes_the_one_open_choice_that_leads_that_way(cellars):
    player = cellars()
    assert [action.get("way") for action in player.reply["actions"][:2]] == ["north", "down"]
    assert player.refused("go west") == "No choice here leads west."
    assert player.refused("go down") == "The trapdoor is locked."
    assert "is no direction" in player.refused("go sideways")
    assert "Say which way" in player.refused("go 2")
    assert player.refused("turn 2 south") == "The way to 2 does not lead south."
    assert player.do("go N").section == 2
    assert player.do("undo").events == "Undone: turn 2 north."


def test_the_plan_has_only_what_has_been_seen(cellars):
    player = cellars()
    (gate,) = plan(player).values()
    assert (gate["label"], gate["here"], gate["untried"], gate["exits"]) == ("Gate", True, ["north", "down"], [])
    assert points(go(player, "north east east")) == {1: (0, 0), 2: (0, 1), 4: (1, 1)}
    assert plan(player)[2]["untried"] == ["west"]


def test_sections_with_one_place_are_one_and_a_bent_passage_closes_the_loop(cellars):
    places = plan(go(cellars(), "north east east south"))
    assert (list(places), places[1]["sections"], places[1]["here"]) == ([1, 2, 4], [1, 5], True)
    assert {"way": ["south", "west"], "to": 0} in places[4]["exits"]


def test_a_passage_ends_where_the_hero_is_until_it_is_known_to_go_on(cellars):
    player = go(cellars(), "north east").do("note drip")
    assert (plan(player)[3]["here"], plan(player)[3]["untried"]) == (True, ["east"])
    go(player, "east south north east").do("plan")
    assert "Between Hall and Section 4. You are here. Note: drip." in player.reply["events"]
    assert "in a passage" in player.refused("label Wet")


def test_a_way_back_through_a_known_place_is_no_new_passage(cellars):
    places = plan(go(cellars(), "north east east").do("turn 8"))
    assert [exit["way"] for exit in places[4]["exits"]] == [["west"]]
    assert (places[1]["here"], len(places[1]["exits"])) == (True, 1)


def test_the_plan_outlives_the_hero(cellars):
    cellars().do("go north", "label Draughty", "note mind the west", "go west")
    places = plan(cellars())
    assert (places[2]["label"], places[2]["notes"], places[6]["deaths"]) == ("Draughty", ["mind the west"], 1)
    assert places[6]["x"] < places[2]["x"]
    assert [number for number, place in places.items() if place["here"]] == [1]


def test_stairs_lead_to_another_level_and_a_jump_has_no_way(cellars):
    places = plan(cellars().do("add Key", "go down", "turn 2"))
    assert (places[7]["level"], places[7]["exits"]) == (-1, [{"way": ["up"], "to": 0}, {"way": [], "to": 2}])
    assert len({(place["x"], place["y"]) for place in places.values()}) == 3


def test_a_label_joins_nothing_where_the_book_knows_its_places_and_can_be_taken_away(cellars):
    player = cellars().do("label Damp", "go north", "label Damp")
    assert [place["label"] for place in plan(player).values()] == ["Damp", "Damp"]
    assert plan(player.do("label"))[2]["label"] == "Hall"
    assert player.refused("label") == "Say what to call this place."
    assert "up to 60" in player.refused(f"label {'x' * 61}")


def test_a_memory_from_before_there_were_ways_gives_a_plan(cellars, home):
    (home / "memory").mkdir(parents=True)
    facts = '["format", 1]\n["seen", 1]\n["tried", 1, 2]\n["seen", 2]\n["seen", 99]\n["went", 1, 2, "left"]'
    (home / "memory" / "cellars.jsonl").write_text(facts + '\n["went", 1, 2, []]\n["label", 1]\n["label", 77, "x"]')
    assert points(cellars())[2] == (0, 1)


@pytest.mark.parametrize(
    ("words", "way"),
    [
        ("Try the left arch, to the North? Turn to 5", "north"),
        ("If you would creep *westwards*, turn to 5.", "west"),
        ("You trudge back South to the well and bear East.", "south east"),
        ("You hurry past the opening West, and keep on North.", "north"),
        ("The gallery runs East-West. You pick West.", "west"),
        ("A north wind blows from the east.", ""),
        ("Walk down the corridor, or pick up the lamp.", ""),
        ("Take the stairs down? Turn to 5", "down"),
        ("Go up (turn to 5).", "up"),
        ("The beast is least at ease.", ""),
    ],
)
def test_a_way_is_read_from_words(words, way):
    assert way_in_words(words) == tuple(way.split())


def test_an_imported_book_is_mapped_by_its_words(imported):
    places = plan(go(imported, "east").do("turn 4", "go west"))
    assert [place["sections"] for place in places.values()] == [[1, 5], [2, 4]]
    assert (places[2]["x"], places[1]["here"], places[1]["untried"]) == (1, True, ["north"])
    assert imported.refused("go north") == "More than one choice leads north. Turn to 3 or 1."


def test_the_player_can_overrule_an_importers_reading(imported):
    assert points(imported.do("turn 2 south")) == {1: (0, 0), 2: (0, -1)}
    assert plan(imported)[1]["untried"] == ["north"]


def test_on_paper_a_loop_stays_open_until_a_label_joins_it(paper):
    player = paper("proteus").do("turn 2 north", "turn 20", "turn 3 e", "turn 4 south", "turn 5 west")
    assert "turn 12 north" in player.refused("go north")
    assert points(player) == {1: (0, 0), 2: (0, 1), 3: (2, 1), 4: (2, 0), 5: (1, 0)}
    assert "joins the two" in player.do("label Gate", "rewind 1", "label GATE").events
    assert points(player) == {1: (0, 0), 2: (0, 1), 3: (1, 1), 4: (1, 0)}
    assert len(plan(player.do("label Porch"))) == 5


def test_a_plan_on_paper_outlives_going_back_and_resuming(paper):
    paper("proteus").do("turn 2 north east", "label Well", "end dead", "retry", "turn 3 west")
    places = plan(Player(api.resume()))
    assert (places[2]["label"], places[2]["deaths"], places[2]["x"], places[2]["y"]) == ("Well", 1, 1, 1)
    assert list(plan(paper("proteus"))) == [1]


def test_a_save_brings_its_ways_to_a_machine_with_no_memory_of_them(paper, home):
    paper("proteus").do("turn 2 north", "turn 3 west")
    for file in (home / "memory").rglob("*.jsonl"):
        file.unlink()
    assert points(Player(api.resume())) == {1: (0, 0), 2: (0, 1), 3: (-1, 1)}


SECRET_DOOR = """
[sections.1]
place = "hall"
options = [{ text = "Pull the sconce", do = [{ flag = "open" }] }]
choices = [{ to = 2, way = "north" }, { to = 2, way = "east", hidden = true, if = { flag = "open" } }]

[sections.2]
place = "yard"
ending = "victory"
"""


def test_a_hidden_exit_is_on_the_plan_once_it_has_been_shown(write_book):
    path = write_book(SECRET_DOOR, "proteus")
    player = Player(api.play(path, seed=1, quick=True))
    assert plan(player)[1]["untried"] == ["north"]
    assert plan(player.do("choose 1"))[1]["untried"] == ["north", "east"]
    assert plan(Player(api.play(path, seed=1, quick=True)))[1]["untried"] == ["north", "east"]

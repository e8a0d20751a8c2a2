import pytest

from tests.player import Player
from turnto import api

FIVE = [f"pick {name}" for name in ("Hunting", "Healing", "Tracking", "Mindblast", "Camouflage")]
END = '[sections.2]\nending = "victory"\n'
OUTFIT = """[hero]
kit = [{ give = "Helmet" }, { change = { gold = 30 } }]
picks = 2
equipment = [{ items = ["Meal", "Meal"] }, { items = "Sword" }, { items = "Shield" }]
safekeeping = true
"""


def with_own_dice(rules):
    return Player(api.paper(rules, seed=1)).do("ways own-dice")


@pytest.mark.parametrize(
    ("rules", "faces", "scores"),
    [
        ("lone-wolf", "0 9 4 9", {"combat_skill": 10, "endurance": 29}),
        ("proteus", "1 2 3 5", {"dexterity": 7, "strength": 17, "fate": 11}),
        ("proteus-6", "1 2 3 5", {"dexterity": 7, "strength": 17, "fate": 11}),
        ("proteus-19", "1 2 3 5", {"dexterity": 7, "strength": 17, "fate": 11}),
        ("proteus-1", "1 2 3 5", {"dexterity": 9, "strength": 20, "courage": 11}),
        ("proteus-10", "1 2 3", {"dexterity": 7, "strength": 17, "valour": 12}),
        ("proteus-12", "1 2 3", {"dexterity": 7, "strength": 17}),
        ("proteus-15", "1 2 3", {"dexterity": 7, "strength": 17}),
        ("proteus-14", "1 2 3 5", {"dexterity": 7, "strength": 17, "wisdom": 3}),
        ("fighting-fantasy", "1 2 3 5", {"skill": 7, "stamina": 17, "luck": 11}),
    ],
)
def test_each_rule_set_rolls_its_scores(rules, faces, scores):
    player = with_own_dice(rules)
    assert "Throw" in player.refused("roll")
    assert {
        name: score["initial"] for name, score in player.do(f"dice {faces}", "roll").chart["stats"].items()
    } == scores


def test_a_lone_wolf_kit_is_rolled():
    player = with_own_dice("lone-wolf").do("dice 0 0 4 9", "roll")
    assert (player.gold, player.items) == (16, ["Axe", "Meal", "Map of Sommerlund"])


def test_only_health_kills_at_zero(paper):
    assert paper("proteus-10").do("set valour 0").status == "playing"


def test_a_players_own_rule_set(tmp_path):
    path = tmp_path / "issue 8.toml"
    path.write_text('extends = "proteus"\nwound = 3\n[scores]\nfate = false\ncharm = { plus = 3, test_dice = 1 }')
    player = with_own_dice(path).do("dice 1 1 1 2", "roll", "start", "dice 5", "test charm")
    assert "against 5, lucky" in player.events
    assert player.do("enemy 1 9 Imp", "dice 1 1 1 1", "fight").foes == [6]


def test_five_disciplines_are_picked_and_the_weapon_cannot_be_redrawn():
    player = Player(api.paper("lone-wolf", seed=1)).do("dice 6 1", "pick weaponskill", "unpick weaponskill")
    assert player.do("pick weaponskill").chart["disciplines"] == ["Weaponskill (Axe)"]
    assert "4 more" in player.refused("start")
    player.do(*FIVE[:4]).refused("pick Mindshield")
    player.refused("goto 3")
    assert player.do("start").status == "playing"


def test_equipment_is_picked_by_the_bundle(write_book):
    player = Player(api.play(write_book(END, head=OUTFIT), seed=1)).do("pick two meals", "pick sword")
    player.refused("pick shield")
    assert player.do("unpick meal", "pick shield").items == ["Sword", "Helmet", "Shield"]
    assert "no longer" in player.do("store sword").refused("unpick sword")


def test_armour_put_down_and_taken_up_before_the_start_costs_nothing(write_book):
    player = Player(api.play(write_book(END, head=OUTFIT), seed=1))
    assert player.score("endurance") == player.do("drop helmet", "take helmet").score("endurance")


def test_a_quick_hero_is_whole_and_armed(write_book):
    player = Player(api.play(write_book(END, head=OUTFIT + "plus = { endurance = 9999 }"), seed=3, quick=True))
    assert (player.status, len(player.chart["disciplines"]), player.chart["wielded"]) == ("playing", 5, "Sword")
    assert player.do("drop helmet").health == 9999


@pytest.mark.parametrize(
    "step", ['give_up = "weapons"', 'fight = [{ name = "Rat", skill = 1, health = 1 }]', "ask = true"]
)
def test_a_kit_that_wants_the_player_holds_nothing_up(write_book, step):
    head = f'hero.kit = [{{ give = ["Axe", "Mace", "Rope"] }}, {{ {step} }}]'
    player = Player(api.play(write_book(END, head=head), seed=1)).do("drop rope")
    assert (player.fight, player.do("random").open) == (None, [2])


def test_a_hero_goes_on_to_the_next_book(write_book):
    items = '[items]\nCharm = { kind = "special", skill = 1 }\nOil = { kind = "special", expires = true }'
    gifts = 'do = [{ give = ["Charm", "Oil", "Rope"] }, { flag = "met" }, { lose = "Backpack" }]'
    first = write_book(END + gifts, head=f'next = "second"\n{items}', name="first")
    gate = '[sections.1]\nchoices = [{ to = 2, if = { flag = "met" } }]\n'
    api.play(write_book(gate + END, head=f'inherits = "met"\nnext = "third"\n{OUTFIT}', name="second"))
    api.play(write_book(END, head=OUTFIT, name="third"))
    player = Player(api.play(first, seed=1, quick=True)).become(["Hunting"], ["Axe"], gold=40, endurance=(3, 25))
    assert "Win" in player.refused("next")

    player.do("turn 2", "next")
    assert (player.status, player.score("endurance"), player.gold) == ("creating", (27, 27), 50)
    assert player.items == ["Axe", "Charm", "Helmet"]
    player.refused("unpick hunting")
    player.do("pick healing", "pick meals", "store axe").refused("pick tracking")
    assert player.do("start", "enemy 15 1 Rat").ratio == -3
    player.refused("reclaim axe")

    player.do("dice 0", "fight", "turn 2", "next", "reclaim axe")
    assert (player.reply["book"], player.chart["wielded"]) == ("third", "Axe")

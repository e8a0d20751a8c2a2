import pytest

from tests.player import Player
from turnto import api

FIGHT = 'do = [{ fight = [{ name = "Giaks", skill = 15, health = 3 }] }]'
OUTFIT = """[hero]
kit = [{ give = "Axe" }]
picks = 2
equipment = [{ items = "Sword" }, { items = "Mace" }, { items = "Rope" }]
"""


def test_wielding_nothing_fights_bare_handed_and_keeps_the_weapon(scene):
    player = scene(FIGHT, items=["Axe"]).do("wield nothing")
    assert (player.ratio, player.chart["wielded"], player.items) == (-4, None, ["Axe"])
    assert player.do("wield nothing", "wield axe").ratio == 0


def test_dropped_gold_lies_in_the_section(scene):
    player = scene("", gold=9, items=["Golden Key"]).do("drop gold 4")
    assert (player.gold, player.items) == (5, ["Golden Key"])
    assert player.refused("drop gold 6") == "The number must be from 1 to 5."
    assert player.do("take gold").gold == 9
    assert (player.do("drop gold").items, player.gold) == ([], 9)


def test_gold_cannot_be_set_down_to_dodge_a_loss(scene):
    player = scene('do = [{ roll = true }, { lose_all = "gold" }]', gold=9)
    assert player.refused("drop gold 9") == "Not until this is settled."


def test_a_foe_with_a_plural_name_is_told_of_in_good_english(scene):
    assert "You bring down Giaks." in scene(FIGHT, items=["Axe"]).do("dice 0", "fight").events


@pytest.mark.parametrize(
    ("left", "weapons", "still_open"), [("Axe", ["Sword", "Mace"], False), ("Sword", ["Axe", "Mace"], True)]
)
def test_a_third_weapon_at_creation_can_be_swapped_in(write_book, left, weapons, still_open):
    player = Player(api.play(write_book("[sections.2]\nending = 'victory'", head=OUTFIT), seed=1)).do("pick Sword")
    assert player.refused("pick Mace") == "You can carry only 2 weapons."
    assert player.do(f"swap Mace for {left}").chart["weapons"] == weapons
    assert ("pick Rope" in player.can) == still_open


def test_meals_are_set_by_hand_within_the_rules_bounds(paper):
    assert paper("proteus").do("set meals 12", "change meals -2").items == ["Meal"] * 10
    assert paper("proteus").refused("set meals 100") == "The number of Meals must be from 0 to 99."
    assert paper("lone-wolf").refused("set meals 9") == "Your Backpack is full."

"""The hardest sections of Lone Wolf 3."""

from functools import partial

import pytest


@pytest.fixture
def hero(kai):
    return partial(kai, 3)


def test_the_footnote_makes_the_bone_sword_worth_one_more(hero):
    player = hero().do("goto 4", "take Bone Sword")
    assert player.chart["weapons"] == []
    assert player.do("goto 108").ratio == -1
    assert player.do("goto 4", "choose 1", "goto 108").ratio == 0


def test_each_vial_is_examined_once(hero):
    player = hero(disciplines=["Healing"]).do("goto 10", "turn 90", "turn 233", "take Laumspur", "turn 10")
    assert player.open == [126, 171, 225, 289]
    assert player.do("turn 225", "turn 10", "turn 289", "turn 10").open == [126, 171]


def test_hunting_does_not_spare_the_meal_from_the_shared_stores(hero):
    player = hero(disciplines=["Hunting"]).do("goto 12")
    assert player.open == []
    assert sorted(player.do("eat").items) == ["Meal", "Meal", "Rope", "Sleeping Furs"]


def test_the_cyclone_takes_the_weapon_in_hand_even_a_special_one(hero):
    player = hero(items=["Axe", "Magic Spear"]).do("wield Magic Spear", "goto 150", "turn 18")
    assert (player.items, player.health) == (["Axe"], 20)


@pytest.mark.parametrize(("items", "left"), [(["Axe", "Mace", "Magic Spear"], ["Magic Spear"]), (["Magic Spear"], [])])
def test_ordinary_weapons_are_lost_before_special_ones(hero, items, left):
    assert hero(items=items).do("goto 196").items == left


def test_the_sommerswerd_comes_before_a_discipline_and_the_roll(hero):
    player = hero(disciplines=["Mind Over Matter"], items=["Sommerswerd"]).do("goto 29")
    assert player.open == [43]
    assert "roll" not in player.can
    assert hero().do("goto 29", "dice 0", "roll").open == [312]


def test_evaded_kalkoth_come_back_as_they_were_left(hero):
    player = hero(items=["Axe"]).do("goto 138", "dice 0 0", "fight", "evade")
    assert player.open == [277]
    assert player.do("turn 277", "turn 142", "dice 9", "roll", "turn 32").foes == [19, 32]
    assert hero().do("goto 202", "turn 277", "turn 32").foes == [35, 32, 30]


def test_a_wound_while_evading_is_a_sting(hero):
    assert hero(items=["Axe"]).do("goto 263", "dice 1", "evade").open == [66]


def test_frostbite_lowers_combat_skill_for_life(hero):
    player = hero().do("goto 55")
    assert (player.score("combat_skill"), player.health) == ((13, 13), 20)


def test_a_javek_bite_is_harmless_or_fatal(hero):
    player = hero(items=["Axe"]).do("goto 88", "dice 1 8", "fight")
    assert player.health == 25
    assert player.do("dice 1 9", "fight").status == "dead"


def test_the_river_wounds_or_drowns(hero):
    assert hero().do("goto 94", "dice 6", "roll", "turn 176").health == 22
    assert hero().do("goto 94", "dice 7", "roll").status == "dead"


def test_the_rivers_wound_lands_with_the_throw(hero):
    assert hero().do("goto 94", "dice 0", "roll").health == 22
    assert hero(items=["Healing Potion"], endurance=(3, 25)).do("goto 94", "dice 6", "roll").status == "dead"


def test_the_helghast_takes_double_and_allows_no_alether(hero):
    player = hero(disciplines=["Mindblast"], items=["Sommerswerd", "Alether"]).do("goto 328", "turn 99")
    player.refused("use Alether")
    assert player.ratio == 1
    player.do("dice 0", "fight")
    assert (player.foes, player.health) == ([2], 17)


def test_hunger_spares_a_hero_who_has_just_eaten(hero):
    assert hero().do("goto 295", "turn 132").health == 25
    assert hero(disciplines=["Hunting"]).do("goto 176", "turn 132").health == 22
    assert hero(items=["Meal"]).do("goto 176", "turn 132", "eat").health == 25


def test_mindblast_can_be_worth_only_one(hero):
    assert hero(disciplines=["Mindblast"], items=["Axe"]).do("goto 137").ratio == -14


def test_only_the_red_potion_cures_the_doomstone(hero):
    player = hero(items=["Glowing Crystal", "Potion of Laumspur"]).do("goto 349", "turn 139")
    assert player.open == [239]
    assert player.do("add Red Potion of Laumspur", "turn 116").items == ["Potion of Laumspur"]


def test_thrown_gold_is_gone_and_a_second_try_needs_more(hero):
    player = hero(gold=5).do("goto 152", "bet 3", "dice 4", "roll", "turn 181", "turn 152", "bet 2", "dice 0", "roll")
    assert player.do("turn 181").open == [189, 208]
    assert hero(gold=5).do("goto 152", "bet 3", "dice 3", "roll").open == [319]


@pytest.mark.parametrize(("pick", "section"), [(1, 165), (5, 337), (0, 271)])
def test_one_round_with_the_scout_compares_the_losses(hero, pick, section):
    assert hero(items=["Axe"]).do("goto 158", f"dice {pick}", "fight").open == [section]


def test_a_slow_win_against_the_akraaneonor_fails_the_mission(hero):
    player = hero(items=["Sommerswerd"]).do("goto 173", "turn 164", "dice 0 0 0", "fight all")
    assert player.open == [272]
    player.do("goto 164", "dice 2 2 2 2 2 0", "fight all", "turn 324", "turn 61")
    assert player.status == "dead"


def test_the_effigy_wins_the_book_with_no_fight(hero):
    player = hero(items=["Sommerswerd"]).do("goto 102", "take Effigy", "goto 173")
    assert player.open == [34]
    assert player.do("turn 34", "turn 350").status == "won"


def test_baknar_oil_keeps_out_the_cold_and_draws_kalkoth(hero):
    assert hero().do("goto 27").health == 23
    player = hero().do("goto 91", "goto 27")
    assert player.health == 25
    assert player.do("goto 107").open == [202]


@pytest.mark.parametrize(("pick", "health"), [(0, 12), (1, 20)])
def test_the_bracelet_counts_zero_as_ten_and_never_heals(hero, pick, health):
    player = hero(disciplines=["Mindshield", "Hunting"], endurance=(20, 25))
    player.do("goto 26", "turn 187", "turn 258", f"dice {pick}", "roll")
    assert (player.health, player.items) == (health, [])


def test_the_guards_collapse_after_three_rounds(hero):
    assert hero(items=["Axe"]).do("goto 296", "dice 5 5 5", "fight all").open == [173]


def test_the_silver_helm_replaces_a_helmet_unless_the_hero_prefers_it(hero):
    player = hero(items=["Helmet"]).do("goto 308")
    assert (player.items, player.score("endurance")) == (["Silver Helm"], (25, 25))
    assert player.do("choose 1").items == ["Helmet"]


@pytest.mark.parametrize("health", [27, 26, 12])
def test_keeping_the_old_helmet_costs_nothing(hero, health):
    player = hero(items=["Helmet"]).do(f"set endurance {health}", "goto 308", "choose 1")
    assert player.score("endurance") == (health, 27)


@pytest.mark.parametrize("weapon", ["Axe", "Bone Sword"])
def test_the_footnote_leaves_the_same_weapon_in_hand(hero, weapon):
    player = hero(items=["Axe"]).do("goto 4", "take Bone Sword", f"wield {weapon}", "choose 1")
    assert player.chart["wielded"] == weapon


@pytest.mark.parametrize(
    ("skill", "items", "section"),
    [
        ("Dagger", ["Axe", "Dagger"], 194),
        ("Sword", ["Bone Sword"], 194),
        ("Axe", ["Axe", "Dagger"], 47),
        ("Sword", ["Sword", "Dagger"], 47),
        ("Dagger", ["Bone Sword"], 47),
    ],
)
def test_weaponskill_helps_only_with_the_blade_that_picks_the_lock(hero, skill, items, section):
    player = hero(disciplines=[f"Weaponskill {skill}"], items=items)
    assert player.do("goto 86", "dice 5", "roll").open == [section]


@pytest.mark.parametrize(("ambush", "fight"), [(170, 304), (328, 99)])
@pytest.mark.parametrize("potion", ["Healing Potion", "Potion of Laumspur", "Red Potion of Laumspur"])
def test_no_potion_is_drunk_between_the_ambush_and_the_helghasts_fall(hero, ambush, fight, potion):
    player = hero(items=["Sommerswerd", potion]).do(f"goto {ambush}")
    player.refused(f"use {potion}")
    player.do(f"turn {fight}").refused(f"use {potion}")
    assert player.do("dice 0 0", "fight all", f"use {potion}").items == ["Sommerswerd"]


@pytest.mark.parametrize("section", [99, 304])
def test_the_sommerswerd_is_drawn_against_the_helghast(hero, section):
    assert hero(items=["Axe", "Sommerswerd"]).do(f"goto {section}").ratio == 1


@pytest.mark.parametrize("section", [79, 157, 340])
def test_the_kitchen_herbs_heal_on_arrival(hero, section):
    assert hero(endurance=(10, 25)).do(f"goto {section}").health == 16


@pytest.mark.parametrize(("section", "name"), [(38, "Rope"), (119, "Rope"), (223, "Long Rope")])
def test_a_bulky_rope_takes_two_slots_and_is_still_a_rope(hero, section, name):
    player = hero(items=["Meal"] * 7).do(f"goto {section}")
    player.refused("take Rope")
    assert name in player.do("drop Meal", "take Rope").items
    assert player.do("goto 92").open == [133]


def test_a_newcomer_can_win_from_the_first_section(hero):
    player = hero(disciplines=["Hunting", "Sixth Sense", "Tracking", "Camouflage", "Healing"], items=["Axe"])
    player.do("160", "204", "134", "dice 4", "roll", "188", "232", "dice 0", "roll", "85", "98", "212", "238", "117")
    player.do("223", "take Meal", "327", "dice 0", "roll", "105", "64", "321", "take Triangle", "235", "52", "169")
    player.do("41", "221", "237", "eat", "297", "126", "323", "dice 9", "roll", "2", "290", "124", "264", "244")
    player.do("306", "6", "166", "111", "254", "56", "192", "44", "270", "dice 0 0", "fight all", "340", "301", "122")
    player.do("173", "200", "dice 0 0 0 0 0 0 0", "fight all", "272", "dice 9", "roll", "58", "252", "350")
    assert player.status == "won"

"""The hardest sections of Lone Wolf book 4, against a model-made reading of its text."""

from functools import partial

import pytest


@pytest.fixture
def hero(kai):
    return partial(kai, 4)


@pytest.mark.parametrize("section", [194, 234])
def test_drowning_starts_when_the_rolled_air_runs_out(hero, section):
    player = hero(items=["Axe"]).do(f"goto {section}", "dice 2 9 9 9", "roll", "fight", "fight")
    assert player.health == 25
    assert player.do("fight").health == 23


def test_a_zero_and_mind_over_matter_give_twelve_rounds_of_air(hero):
    player = hero(combat_skill=5, endurance=99, disciplines=["Mind Over Matter"], items=["Axe"])
    player.do("goto 194", "dice 0" + " 5" * 13, "roll", *["fight"] * 12)
    assert player.health == 15
    assert player.do("fight").health == 6


@pytest.mark.parametrize(
    ("commands", "way_on"),
    [
        (["dice 5", "fight"], 17),
        (["dice 5", "evade"], 17),
        (["dice 0", "evade"], 307),
        (["dice 0 0 0 0", "fight all"], 265),
    ],
)
def test_any_wound_from_the_poisoned_spears_is_fatal(hero, commands, way_on):
    assert hero(items=["Axe"]).do("goto 133", *commands).open == [way_on]


@pytest.mark.parametrize(("skill", "pick", "way_on"), [(15, 4, 209), (15, 5, 344), (15, 6, 220), (30, 0, 220)])
def test_one_round_against_the_horseman_compares_losses(hero, skill, pick, way_on):
    assert hero(combat_skill=skill, items=["Axe"]).do("goto 333", f"dice {pick}", "fight").open == [way_on]


@pytest.mark.parametrize(("section", "rounds"), [(193, 2), (260, 3)])
def test_the_warhounds_need_only_be_survived(hero, section, rounds):
    player = hero(items=["Axe"]).do(f"goto {section}", "dice 5 5 5", "fight all")
    assert (player.fight["round"], player.open) == (rounds, [311])


@pytest.mark.parametrize(("picks", "way_on"), [("0 0 9 9", 155), ("7 7 7 7", 277)])
def test_the_length_of_a_fight_picks_the_way_on(hero, picks, way_on):
    assert hero(items=["Axe"]).do("goto 36", f"dice {picks}", "fight all").open == [way_on]


def test_the_second_guard_can_be_evaded_but_not_the_first(hero):
    player = hero(items=["Axe"]).do("goto 143", "dice 0 0 0", "fight")
    player.refused("evade")
    assert player.do("fight", "evade").open == [87]


def test_the_bowman_is_unarmed_for_two_rounds(hero):
    player = hero(items=["Sommerswerd"]).do("goto 153", "dice 5 5", "fight")
    assert player.ratio == -6
    assert player.do("fight").ratio == 6
    assert hero().do("goto 153").ratio == -6


@pytest.mark.parametrize(("disciplines", "health"), [(["Mindblast"], 23), (["Mindblast", "Mindshield"], 25)])
def test_the_captain_attacks_the_mind_and_holds_you_for_two_rounds(hero, disciplines, health):
    player = hero(disciplines=disciplines, items=["Axe"]).do("goto 77", "dice 0 0", "fight")
    player.refused("evade")
    player.do("fight")
    assert (player.ratio, player.health) == (-7, health)
    assert "evade" in player.can


@pytest.mark.parametrize(("disciplines", "ratio"), [(["Mindblast"], -6), (["Mindshield"], -2)])
def test_barraka_against_the_sommerswerd(hero, disciplines, ratio):
    player = hero(disciplines=disciplines, items=["Sommerswerd"]).do("goto 296", "turn 122")
    assert (player.health, player.ratio) == (24, ratio)


def test_the_sommerswerd_is_drawn_against_barraka(hero):
    player = hero(disciplines=["Mindshield"], items=["Axe", "Sommerswerd"]).do("goto 122")
    assert (player.chart["wielded"], player.ratio) == ("Sommerswerd", -2)


def test_holy_water_is_spent_on_barraka(hero):
    player = hero().do("goto 302", "take Flask of Holy Water", "goto 274")
    assert player.open == [283]
    player.do("turn 283", "turn 350")
    assert (player.status, player.health, player.items) == ("won", 22, ["Dagger of Vashna"])


def test_a_spare_light_replaces_the_roll_on_the_bridge(hero):
    player = hero(items=["Torch", "Tinderbox", "Meal", "Axe"]).do("goto 117")
    player.refused("roll")
    assert player.do("turn 22").open == []
    assert player.do("drop Meal").items == ["Axe", "Tinderbox"]
    assert hero(items=["Torch"]).do("goto 117", "dice 7", "roll").open == [256]


@pytest.mark.parametrize(
    ("carried", "kept"), [(["Axe", "Rope"], ["Axe"]), (["Axe", "Sommerswerd"], ["Sommerswerd"]), (["Sommerswerd"], [])]
)
def test_the_crevasse_takes_a_weapon_only_from_an_empty_backpack(hero, carried, kept):
    assert hero(items=[*carried, "Firesphere"]).do("goto 22").items == [*kept, "Firesphere"]


def test_the_rapids_take_a_weapon_but_no_special_item(hero):
    player = hero(items=["Axe", "Mace"]).do("goto 272", "drop Mace")
    assert (player.items, player.health, player.open) == (["Axe"], 20, [79])
    assert hero(items=["Sommerswerd"]).do("goto 272").items == ["Sommerswerd"]


@pytest.mark.parametrize("section", [94, 158, 342])
def test_a_backpack_lost_in_the_river_is_replaced_in_the_mine(hero, section):
    player = hero(items=["Rope"]).do(f"goto {section}", "turn 219", "turn 167", "take Shovel")
    assert player.chart["backpack"] == ["Meal", "Shovel"]


def test_dval_offers_a_backpack_to_a_hero_without_one(hero):
    player = hero().do("goto 94", "goto 12")
    player.refused("take Rope")
    assert player.do("take Backpack", "take Rope").chart["backpack"] == ["Rope"]


def test_hunting_fails_in_the_wildlands_and_the_mines(hero):
    player = hero(disciplines=["Hunting"])
    barren = [19, 78, 129, 141, 185, 188, 269, 324, 339]
    sections = [*barren, 126, 139, 204, 247]
    assert [number for number in sections if player.do("set endurance 25", f"goto {number}").health == 22] == barren


def test_refusing_the_broth_costs_a_meal_even_with_hunting(hero):
    assert hero(disciplines=["Hunting"]).do("goto 165", "turn 13").health == 22
    player = hero(items=["Meal"]).do("goto 165", "turn 13", "eat")
    assert (player.health, player.items) == (25, [])


def test_hunger_from_refusing_the_broth_comes_before_healing(hero):
    assert hero(disciplines=["Healing"]).do("goto 165", "turn 13").health == 23
    assert hero(disciplines=["Healing"], endurance=(3, 25)).do("goto 165", "turn 13").status == "dead"
    assert hero().do("goto 165", "turn 319").health == 25


def test_only_the_seers_scroll_answers_the_baron(hero):
    player = hero().do("goto 84", "goto 318")
    assert (player.chart["special"], player.open) == (["Scroll"], [279])
    assert player.do("drop Scroll").open == [57]
    assert hero(items=["Scroll"]).do("turn 273", "goto 318").open == [279]


def test_the_first_books_scroll_stays_in_the_backpack_and_is_not_the_seers(kai):
    player = kai(1, items=["Scroll"])
    for _ in range(3):
        player.do("goto 350", "next", "random")
    assert "Scroll" in player.chart["backpack"]
    assert player.do("goto 318").open == [57]
    assert player.do("goto 84", "goto 318").open == [279]
    assert "Scroll" in player.chart["backpack"]
    assert "Scroll" in player.chart["special"]


def test_dvals_sword_is_a_sword_until_it_is_handed_back(hero):
    player = hero(disciplines=["Weaponskill Sword"]).do("goto 222", "take Captain D'Val's Sword", "goto 90")
    assert player.ratio == 0
    assert player.do("goto 57", "turn 327").items == []
    assert hero(items=["Sword"]).do("goto 57").open == [289]


@pytest.mark.parametrize(
    ("section", "endurance", "pick", "way_on"),
    [
        (112, 9, 7, 42),
        (112, 10, 5, 303),
        (112, 20, 4, 42),
        (112, 21, 2, 303),
        (343, 12, 8, 194),
        (343, 13, 7, 61),
        (343, 19, 6, 194),
        (343, 20, 4, 61),
    ],
)
def test_rolls_that_depend_on_endurance(hero, section, endurance, pick, way_on):
    assert hero(endurance=(endurance, 25)).do(f"goto {section}", f"dice {pick}", "roll").open == [way_on]


@pytest.mark.parametrize(("items", "way_on"), [(["Pickaxe"], 179), (["Pick"], 179), (["Shovel"], 179), ([], 143)])
def test_any_mining_tool_helps_with_the_prop(hero, items, way_on):
    assert hero(items=items).do("goto 173", "dice 5", "roll").open == [way_on]


@pytest.mark.parametrize(
    ("items", "ways"), [(["Torch"], [183, 246]), (["Torch", "Tinderbox"], [29, 183]), (["Firesphere"], [168, 183])]
)
def test_the_crypt_door_stays_open_whatever_light_you_carry(hero, items, ways):
    assert hero(items=items).do("goto 270").open == ways


def test_camouflage_in_the_crops_needs_the_rank_of_guardian(hero):
    player = hero(disciplines=["Camouflage", "Hunting", "Tracking", "Healing", "Mindshield", "Mindblast"])
    assert player.do("goto 70").open == [159]
    assert player.do("learn Sixth Sense").open == [49]
    assert player.do("add Onyx Medallion").open == [305]

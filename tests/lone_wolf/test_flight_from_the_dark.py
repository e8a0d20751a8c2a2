"""The hardest sections of Lone Wolf book 1."""

import pytest


@pytest.mark.parametrize(
    ("throws", "ways", "status"),
    [([5], [189], "playing"), ([4, 8], [189], "playing"), ([4, 7, 9], [312], "playing"), ([0, 0, 8], [], "dead")],
)
def test_21_gives_up_to_three_throws(kai, throws, ways, status):
    hero = kai(1).do("goto 21")
    for face in throws:
        assert hero.open == []
        hero.do(f"dice {face}", "roll")
    assert (hero.open, hero.status) == (ways, status)
    assert "roll" not in hero.can
    for way in ways:
        assert hero.do(f"turn {way}").section == way


def test_23_leaves_the_key_optional_and_forces_the_discipline(kai):
    hero = kai(1).do("goto 23")
    assert hero.open == [337]
    assert hero.do("goto 161", "goto 23").open == [326, 337]
    assert hero.do("learn Mind Over Matter").open == [151, 326]
    assert hero.do("turn 151").open == [87, 337]


@pytest.mark.parametrize(("face", "way", "left"), [(4, 140, 23), (5, 323, 25)])
def test_36_wounds_with_the_throw(kai, face, way, left):
    hero = kai(1).do("goto 36", f"dice {face}", "roll")
    assert (hero.health, hero.open) == (left, [way])
    assert hero.do(f"turn {way}").health == left


def test_46_shuts_the_ferry_to_a_hero_who_cannot_pay(kai):
    hero = kai(1, gold=1).do("goto 46")
    assert hero.open == [90]
    assert hero.do("set gold 2", "turn 246").gold == 0


def test_125_shuts_the_dead_end_after_trying_it(kai):
    hero = kai(1).do("goto 125")
    assert hero.open == [27, 214]
    assert hero.do("turn 214", "turn 125").open == [27]


def test_144_takes_a_weapon_only_when_the_backpack_is_empty(kai):
    assert kai(1, items=["Axe", "Meal"]).do("goto 144").items == ["Axe"]
    assert kai(1, items=["Helmet"]).do("goto 144").items == ["Helmet"]
    hero = kai(1, items=["Axe", "Mace"]).do("goto 144")
    assert hero.open == []
    assert (hero.do("drop Axe").items, hero.open) == (["Mace"], [63, 217])


@pytest.mark.parametrize(("face", "left"), [(5, 19), (6, 15)])
def test_158_may_wound_twice(kai, face, left):
    hero = kai(1).do("goto 158", f"dice {face}", "roll")
    assert (hero.health, hero.open) == (left, [106])


def test_169_allows_evading_only_after_a_round(kai):
    hero = kai(1, items=["Axe"]).do("goto 169")
    hero.refused("evade")
    assert hero.do("dice 5 0", "fight", "evade").open == [23]


@pytest.mark.parametrize(("light", "ratio"), [(["Torch"], -5), (["Tinderbox"], -5), (["Torch", "Tinderbox"], -2)])
def test_170_needs_both_torch_and_tinderbox(kai, light, ratio):
    assert kai(1, disciplines=["Mindblast"], items=["Axe", *light]).do("goto 170").ratio == ratio


def test_174_takes_the_backpack_and_20_replaces_it(kai):
    hero = kai(1, items=["Axe", "Meal"], gold=4).do("goto 174", "turn 190", "turn 20")
    assert (hero.items, hero.gold) == ([], 4)
    hero.refused("take Meal")
    assert hero.do("take Backpack", "take Meal", "take Meal", "take Dagger").items == ["Dagger", "Meal", "Meal"]


def test_184_lets_the_hero_eat_what_he_finds(kai):
    hero = kai(1, gold=15).do("goto 184")
    assert (hero.health, hero.gold, hero.open) == (25, 50, [])
    assert (hero.do("take Meal", "eat").health, hero.open) == (25, [64])


@pytest.mark.parametrize(("face", "items", "left"), [(6, ["Axe"], 25), (7, ["Axe", "Meal"], 22)])
def test_188_costs_the_backpack_or_a_wound(kai, face, items, left):
    hero = kai(1, items=["Axe", "Meal"]).do("goto 188", f"dice {face}", "roll")
    assert (hero.items, hero.health) == (items, left)


def test_205_leaves_the_empty_backpack(kai):
    hero = kai(1, items=["Axe", "Meal", "Helmet"], gold=4).do("goto 205")
    assert (hero.items, hero.gold) == (["Helmet"], 4)
    assert hero.do("add Meal").chart["backpack"] == ["Meal"]


def test_227_counts_only_wounds_from_the_fight(kai):
    assert kai(1, items=["Axe"], endurance=(9, 25)).do("goto 227", "dice 9", "fight").open == [348]
    assert kai(1, items=["Axe"]).do("goto 227", "dice 1 0", "fight", "fight").open == [271]


def test_236_destroys_one_gem_of_two(kai):
    hero = kai(1).do("goto 304", "goto 76", "goto 9")
    assert hero.open == [236]
    hero.do("turn 236")
    assert (hero.items, hero.health, hero.score("combat_skill")) == (["Vordak Gem"], 15, (14, 14))


@pytest.mark.parametrize(("section", "wound"), [(276, 1), (343, 2)])
def test_276_and_343_wound_on_arrival_before_a_potion_can_help(kai, section, wound):
    hero = kai(1).do(f"goto {section}")
    assert hero.health == 25 - wound
    assert hero.do("turn 213").health == 25 - wound
    assert kai(1, items=["Healing Potion"], endurance=(wound, 25)).do(f"goto {section}").status == "dead"


def test_277_breaks_one_weapon_of_the_players_choice(kai):
    hero = kai(1, items=["Axe", "Mace"]).do("goto 277")
    assert hero.open == []
    hero.do("drop Mace").refused("take Mace")
    assert (hero.items, hero.open) == (["Axe"], [113])


def test_283_with_mindshield_loses_only_the_surprise(kai):
    hero = kai(1, disciplines=["Mindshield"], items=["Axe"]).do("goto 283")
    assert hero.ratio == 0
    assert hero.do("dice 5", "fight").ratio == -2


def test_290_holds_one_quarterstaff_however_often_the_tower_is_climbed(kai):
    hero = kai(1).do("goto 290", "take Quarterstaff", "turn 140", "turn 36", "dice 5", "roll", "turn 323", "turn 290")
    hero.refused("take Quarterstaff")
    assert hero.items == ["Quarterstaff"]


def test_307_swaps_a_weapon_for_the_warhammer(kai):
    assert kai(1, items=["Axe"]).do("goto 307", "take Warhammer").items == ["Warhammer", "Meal"]


def test_339_is_won_in_the_fourth_round_or_cut_short(kai):
    def four_rounds(last):
        return kai(1, items=["Axe"]).do("goto 339", f"dice 1 1 1 {last}", *["fight"] * 4)

    assert four_rounds(5).open == [94]
    assert four_rounds(4).open == [203]
    assert kai(1).do("goto 339", "dice 0", "evade").open == [7]


def test_347_has_as_many_torches_as_fit(kai):
    hero = kai(1).do("goto 347", "take Tinderbox", *["take Torch"] * 7)
    hero.refused("take Torch")
    assert hero.chart["backpack"].count("Torch") == 7


def test_349_gives_a_pendant_that_may_be_left(kai):
    hero = kai(1).do("goto 349")
    assert hero.chart["special"] == ["Crystal Star Pendant"]
    assert hero.do("drop Crystal Star Pendant", "turn 293").items == []

"""The sections of book 7 that a plain list of effects would get wrong."""

import pytest

ARCHER = ["Bow", "Quiver"]


@pytest.fixture
def at(kai):
    def start(section, arrows=0, **hero):
        return kai(7, **hero).do(f"set arrows {arrows}", f"goto {section}")

    return start


def test_the_serpent_is_fought_with_one_hand_and_its_bites_are_trebled(at):
    assert at(76, items=["Magic Spear", "Shield"]).ratio == -5
    hero = at(76, items=["Broadsword", "Mace", "Shield"])
    assert hero.ratio == -1
    assert hero.do("dice 6", "fight").health == 19


def test_the_weed_takes_two_in_every_round(at):
    hero = at(325, items=["Axe"]).do("dice 9", "fight")
    assert (hero.foes, hero.health) == ([34], 23)


def test_the_lake_takes_the_food_and_two_things_besides(at):
    hero = at(158, items=["Meal", "Rope", "Laumspur", "Lantern", "Blanket"])
    assert hero.open == []
    assert (hero.do("drop Rope", "drop Blanket").items, hero.open) == (["Lantern"], [41, 265])


def test_the_toad_can_be_slipped_for_nothing_only_by_the_invisible(at):
    assert at(221, items=["Axe"]).open == []
    assert at(221, disciplines=["Invisibility"]).do("turn 70").health == 25


def test_the_toads_key_opens_the_stone_door_and_is_gone(at):
    assert at(274).open == [54]
    hero = at(271).do("take Gold Key", "goto 274", "turn 333")
    assert hero.items == []


def test_the_webs_take_the_second_item_and_an_ordinary_weapon_first(at):
    assert at(131, items=["Sommerswerd", "Axe", "Meal", "Rope", "Meal"]).items == ["Meal", "Meal", "Sommerswerd"]
    assert at(131, items=["Sommerswerd", "Rope"]).items == ["Rope"]


def test_the_phantom_is_seen_through_or_fought(at):
    hero = at(27, disciplines=["Psi-screen"])
    hero.refused("fight")
    assert hero.open == [38]
    assert at(27, items=["Axe"]).ratio == -8
    assert at(27, items=["Jewelled Mace"], disciplines=["Huntmastery"]).ratio == 0


def test_the_dial_may_be_tried_again(at):
    hero = at(306)
    assert hero.open == [11]
    assert 9 not in hero.do("answer 9").open
    assert hero.do("answer 13").open == [13]


def test_the_riddle_gives_one_try_and_may_be_given_up(at):
    assert at(100).open == [270]
    assert at(100).do("answer 34").open == [34]
    hero = at(100).do("answer 43")
    hero.refused("answer 34")
    assert hero.open == [270]


def test_the_door_is_lifted_with_no_weapon_and_may_be_left(at):
    assert at(214, items=["Sommerswerd"]).ratio == -8
    hero = at(214, items=["Sommerswerd"], disciplines=["Nexus"])
    assert hero.ratio == -4
    assert hero.do("dice 5", "fight", "turn 277").health == 21


def test_each_shot_on_the_walkway_costs_one_arrow(at):
    hero = at(187, arrows=5, items=ARCHER).do("turn 79", "turn 328", "dice 4", "roll", "turn 232", "turn 152")
    assert hero.do("turn 253").chart["arrows"] == 1
    assert at(187, arrows=1, items=ARCHER).do("turn 79").open == [241]


@pytest.mark.parametrize(
    ("disciplines", "least"),
    [([], 9), (["Nexus"], 6), (["Weaponmastery Bow"], 6), (["Weaponmastery Bow", "Nexus"], 6)],
)
def test_either_discipline_only_cancels_the_smoke(at, disciplines, least):
    for face, way in ((least - 1, 19), (least, 314)):
        assert at(175, arrows=1, items=ARCHER, disciplines=disciplines).do(f"dice {face}", "roll").open == [way]


def test_a_bolt_in_the_back_never_heals(at):
    assert at(241, endurance=(10, 25), disciplines=["Curing"]).do("dice 0", "roll").health == 10
    assert at(241, disciplines=["Curing"]).do("dice 7", "roll").health == 19


@pytest.mark.parametrize("section", [7, 137, 301])
def test_the_fall_empties_the_quiver(at, section):
    hero = at(section, arrows=6, items=ARCHER)
    assert (hero.chart["arrows"], hero.items) == (0, ARCHER)


def test_the_dropped_weapon_is_back_for_the_third_round(at):
    hero = at(219, items=["Sommerswerd"])
    assert (hero.health, hero.ratio) == (19, -9)
    assert (hero.do("dice 9 0", "fight", "fight").health, hero.ratio) == (13, 3)


def test_a_fireseed_spares_the_fight_with_the_brood(at):
    assert at(178, items=["Fireseed", "Fireseed"]).do("turn 191").items == ["Fireseed"]
    assert at(178, items=["Axe", "Fireseed"]).do("dice 5", "fight").open == []


def test_the_helmet_does_not_go_with_the_silver_helm(at):
    assert at(148).do("take Helmet").health == 27
    hero = at(148, items=["Silver Helm"])
    hero.refused("take Helmet")
    assert hero.do("dice 5", "roll", "choose 1").items == ["Helmet"]


def test_herbs_and_pills_are_of_use_only_once_named(at):
    assert at(56, disciplines=["Curing"]).do("take Pouch of Herbs", "turn 129").items == ["Adgana"]
    assert at(60, items=["Vial of Blue Pills"]).open == [263]
    hero = at(227, disciplines=["Curing"]).do("take Vial of Blue Pills", "turn 43", "goto 60")
    assert hero.do("turn 230").items == []


def test_all_weapons_are_taken_for_the_maze_and_found_again(at):
    hero = at(335, arrows=2, items=["Axe", "Sommerswerd", "Silver Bow of Duadon", "Quiver", "Shield"])
    assert (hero.items, hero.health, hero.chart["arrows"]) == (["Quiver", "Shield"], 24, 2)
    hero.do("goto 96", "goto 15")
    assert {"Axe", "Sword", "Sommerswerd", "Silver Bow of Duadon"} < set(hero.items)
    assert hero.do("goto 174").ratio == -8


def test_a_sword_master_cuts_out_of_the_bubble_sooner(at):
    assert at(107, items=["Sword"]).do("turn 26", "dice 4", "roll").health == 12
    assert at(26, disciplines=["Weaponmastery Sword"]).do("dice 4", "roll").health == 20


def test_one_cloth_guards_against_the_whip(at):
    assert at(257, items=["Sword"]).ratio == -11
    assert at(257, items=["Sword", "Blanket", "Red Robe"], disciplines=["Huntmastery"]).ratio == -8


def test_the_lever_costs_one_weapon_of_the_two(at):
    assert at(168, items=["Sword", "Spear"]).do("turn 32", "drop Spear").items == ["Sword"]
    assert at(168, items=["Axe", "Spear"]).do("turn 32").items == ["Axe"]


def test_the_player_picks_which_drink_to_pour(at):
    assert at(18, items=["Flask of Wine", "Bottle of Wine"]).items == ["Bottle of Wine"]
    hero = at(18, items=["Flask of Wine", "Bottle of Water"])
    assert hero.open == []
    assert (hero.do("drop Flask of Wine").items, hero.open) == (["Bottle of Water"], [166, 257])


def test_the_worm_takes_double_from_any_attack_of_the_mind(at):
    assert at(233, items=["Sword"]).do("dice 3", "fight").foes == [13]
    assert at(233, items=["Sword"], disciplines=["Psi-surge"]).do("dice 3", "fight").foes == [7]


def test_animal_control_below_primate_does_not_stop_the_worm(at):
    assert at(34, disciplines=["Animal Control"]).open == [233]
    assert at(34, disciplines=["Animal Control", "Curing", "Nexus", "Divination"]).open == [130]


def test_the_lorestone_heals_before_the_last_fight(at):
    hero = at(118, endurance=(3, 25), items=["Axe"], disciplines=["Huntmastery", "Psi-surge"])
    assert (hero.health, hero.ratio) == (25, -6)
    assert hero.do("power psi-surge on").ratio == -2

"""The sections of book 9 that a plain list of effects would get wrong."""

import pytest

PACK = ["Rope", "Lantern", "Blanket", "Torch", "Meal"]
PRINCIPALIN = ["Animal Control", "Curing", "Invisibility", "Pathsmanship", "Psi-screen", "Divination"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(9, **hero).do(f"goto {section}")

    return start


def test_the_strongroom_holds_back_every_weapon_until_the_end(at):
    hero = at(1, gold=9, items=["Mace", "Rope", "Quiver", "Sommerswerd"]).do("set arrows 4", "goto 312")
    assert (hero.items, hero.gold) == ([], 9)
    assert (hero.do("goto 177").items, hero.chart["arrows"]) == (["Rope", "Quiver"], 4)
    assert hero.do("goto 258").open == [210]
    assert (hero.do("goto 350").items, hero.status) == (["Mace", "Rope", "Quiver", "Sommerswerd"], "won")


def test_the_court_returns_the_heros_own_weapons_first(at):
    hero = at(170, items=["Mace", "Axe"]).do("goto 259", "goto 267")
    assert hero.items == ["Iron Key"]
    assert hero.do("goto 54").chart["weapons"] == ["Mace", "Axe"]


def test_a_room_is_paid_for_by_all_who_can(at):
    assert at(145, gold=2).open == [132]
    hero = at(145, gold=3)
    assert (hero.open, hero.do("turn 34").gold) == ([34], 0)


def test_mean_alms_cost_the_third_and_fourth_things_in_the_backpack(at):
    assert at(163, gold=5).do("bet 3").open == [28]
    hero = at(163, gold=5, items=PACK).do("bet 2", "turn 235")
    assert (hero.items, hero.gold) == (["Rope", "Lantern", "Meal"], 3)


def test_a_lost_stake_comes_back_for_the_second_riddle(at):
    hero = at(115, items=["Shield", *PACK]).do("answer 6", "turn 204")
    assert hero.items == PACK
    assert "Shield" in hero.do("answer 50", "turn 50").items


def test_fireseeds_are_staked_and_won_back_together(at):
    hero = at(115, items=["Shield", "Fireseed", "Fireseed"]).do("turn 204", "drop Fireseed")
    assert hero.items == ["Shield"]
    assert hero.do("answer 50", "turn 50").items.count("Fireseed") == 2


def test_three_backpack_items_may_be_staked_instead(at):
    hero = at(115, items=["Shield", *PACK]).do("choose 2", "turn 204", "drop Rope", "drop Torch", "drop Meal")
    assert hero.do("turn 302").items == ["Lantern", "Blanket", "Shield"]


def test_the_first_riddle_wins_two_prizes(at):
    hero = at(115, items=["Shield"]).do("answer 5", "turn 5", "take Silver Bowl", "take Altar Cloth")
    hero.refused("take Jadin Anklets")
    assert hero.items == ["Silver Bowl", "Altar Cloth", "Shield"]


@pytest.mark.parametrize(("answer", "way"), [(326, 326), (320, 320), (6, 6), (7, 207)])
def test_the_lock_gives_one_try(at, answer, way):
    hero = at(241).do(f"answer {answer}")
    hero.refused("answer 326")
    assert hero.open == [way]


@pytest.mark.parametrize(
    ("special", "face", "left"),
    [
        (["Shield", "Quiver"], 4, ["Rope", "Quiver"]),
        (["Shield", "Quiver"], 5, ["Rope", "Shield"]),
        (["Shield"], 0, ["Shield"]),
        (["Fireseed", "Fireseed", "Receipt"], 0, ["Rope", "Receipt"]),
        (["Fireseed", "Fireseed"], 0, ["Fireseed", "Fireseed"]),
        (["Fireseed", "Fireseed"], 9, ["Fireseed", "Fireseed"]),
    ],
)
def test_a_pickpocket_who_is_noticed_leaves_a_lone_special_item(at, special, face, left):
    assert at(201, items=["Rope", *special]).do(f"dice {face}", "roll").items == left


@pytest.mark.parametrize(
    ("special", "left"),
    [(["Shield", "Quiver"], ["Rope", "Shield"]), (["Shield"], ["Rope"]), (["Fireseed"] * 2, ["Rope"]), ([], [])],
)
def test_a_pickpocket_who_is_not_noticed_takes_it_until_he_is_caught(at, special, left):
    hero = at(273, items=["Rope", *special])
    assert hero.items == left
    assert sorted(hero.do("goto 155").items) == sorted(["Rope", *special])


def test_the_pills_work_only_once_known_and_then_twice(at):
    assert at(155).do("take Vial of Blue Pills", "goto 289").open == [329]
    hero = at(155, disciplines=["Curing"]).do("take Vial of Blue Pills", "turn 29")
    assert len(hero.items) == 1
    assert hero.do("goto 289", "turn 25", "goto 289", "turn 25", "goto 289").open == [329]


@pytest.mark.parametrize(("coin", "left"), [(4, ["Blanket", "Torch"]), (5, ["Rope", "Lantern"])])
def test_the_lake_takes_the_odd_item_and_half_the_rest(at, coin, left):
    hero = at(91, items=PACK, disciplines=["Nexus"]).do(f"dice {coin} 1", "roll", "roll")
    assert (hero.items, hero.open) == (left, [246])


def test_one_thing_is_dropped_to_sound_the_depth(at):
    hero = at(261, gold=2, items=["Axe"])
    assert hero.open == []
    hero.do("choose 1").refused("choose 3")
    assert (hero.gold, hero.items, hero.open) == (1, ["Axe"], [280])
    assert at(261).open == [280]


@pytest.mark.parametrize("section", [14, 33, 194, 219])
def test_a_torch_is_burnt_only_for_want_of_another_light(at, section):
    assert at(section, items=["Torch", "Tinderbox"]).items == ["Tinderbox"]
    assert "Torch" in at(section, items=["Torch", "Tinderbox", "Lantern"]).items


def test_two_arrows_are_needed_and_spent_at_the_door(at):
    hero = at(237, items=["Bow", "Quiver"])
    assert hero.do("set arrows 1").open == [116]
    assert hero.do("set arrows 3", "turn 184").chart["arrows"] == 1


def test_the_net_keeps_weapon_and_shield_out_of_four_rounds(at):
    hero = at(182, combat_skill=19, items=["Sommerswerd", "Shield"]).do("dice 0 0 0", "fight", "fight", "fight")
    assert (hero.health, hero.ratio) == (22, -13)
    assert hero.do("dice 0", "fight").ratio == 1


def test_the_snake_bites_double_and_is_shot_down_after_four_rounds(at):
    hero = at(82, combat_skill=19, endurance=60, items=["Axe"]).do("dice 5 5 5 5", "fight all")
    assert (hero.health, hero.foes, hero.open) == (28, [12], [151])


def test_sogh_joins_in_once_the_first_pair_is_down(at):
    hero = at(309, combat_skill=25, items=["Axe"])
    assert (hero.health, hero.ratio) == (17, 8)
    assert hero.do("dice 0", "fight").ratio == 9


def test_a_win_in_just_three_rounds_is_the_quick_one(at):
    assert at(3, items=["Sword"]).do("dice 5 5 5", "fight all").open == [117]


def test_the_zakhan_is_fought_with_the_dagger_that_can_reach_him(at):
    assert at(10, items=["Axe", "Dagger of Vashna"], disciplines=["Weaponmastery Axe"]).ratio == -15
    assert at(10, items=["Axe", "Dagger of Vashna"], disciplines=["Weaponmastery Dagger"]).ratio == -12


def test_the_amulet_stands_in_for_nexus_but_not_for_rank(at):
    assert at(342, items=["Platinum Amulet"], disciplines=PRINCIPALIN).open == [159]
    assert at(342, items=["Platinum Amulet"], disciplines=PRINCIPALIN[:5]).open == [59]
    assert at(342, disciplines=PRINCIPALIN).open == [59]


def test_the_hermit_knows_whether_he_was_robbed(at):
    assert at(265).do("turn 154").open == [206]
    assert at(265).do("take Comb", "turn 154").open == [232]


def test_the_second_token_is_safe_for_one_who_examined_the_first(at):
    assert at(33).open == [130, 283]
    assert at(43).do("goto 33").open == [161]


def test_two_meals_fall_due_in_the_buried_city(at):
    assert at(11).health == 19
    assert at(11, disciplines=["Huntmastery"]).health == 25

"""The sections of book 5 that a plain list of effects would get wrong."""

import pytest


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(5, **hero).do(f"goto {section}")

    return start


def test_two_confiscations_add_up_and_all_comes_back(at):
    hero = at(176, gold=17, items=["Axe", "Meal", "Sommerswerd"]).do("turn 69")
    assert (hero.items, hero.gold) == ([], 0)
    hero.do("goto 102", "take Sword", "take Dagger", "goto 14")
    assert (sorted(hero.items), hero.gold) == (["Dagger", "Meal", "Sommerswerd", "Sword"], 23)
    assert "Axe" in hero.do("drop Dagger", "take Axe").items


def test_the_gaolers_sword_is_taken_and_does_no_harm_in_round_one(at):
    hero = at(4).do("dice 5", "fight")
    assert (hero.chart["wielded"], hero.foes, hero.health) == ("Sword", [21], 23)
    assert hero.do("dice 0 0", "fight all").open == [165]


def test_bare_hands_are_charged_once(at):
    assert at(91).ratio == at(91, items=["Axe"]).ratio == -3


def test_the_horseman_gives_half_back_on_evading_but_not_when_cut_off(at):
    evaded = at(20, items=["Axe"]).do("dice 3", "evade")
    assert (evaded.health, evaded.open) == (22, [142, 176])
    stopped = at(20, items=["Axe"]).do("dice 1 1 1", "fight", "fight", "fight")
    assert (stopped.health, stopped.open) == (7, [82])


@pytest.mark.parametrize(("section", "before", "after"), [(20, 5, 2), (135, 4, 2), (135, 1, 1)])
def test_a_knockout_is_survived(at, section, before, after):
    hero = at(section, endurance=(before, 25), items=["Axe"]).do("dice 1", "fight")
    assert hero.open == [161]
    assert (hero.do("turn 161").health, hero.status) == (after, "playing")


def test_winning_in_the_fumes_gives_half_back(at):
    assert at(135, items=["Axe"]).do("dice 3 0 0", "fight all", "turn 130").health == 25 - 5 + 2 + 1


def test_blood_poisoning_lasts_until_a_potion(at):
    hero = at(63, items=["Laumspur", "Potion of Laumspur"]).do("turn 150", "turn 122", "use Laumspur", "turn 26")
    assert hero.health == 22
    assert hero.do("use Potion of Laumspur", "turn 127").health == 25


def test_limbdeath_sends_the_hero_for_its_cure(at):
    hero = at(166, items=["Axe", "Shield"])
    assert hero.do("goto 54").open == [68]
    assert hero.do("goto 23", "dice 2", "roll").open == [77]
    assert hero.do("goto 178").ratio == -4
    assert hero.do("goto 2", "goto 178").ratio == 1
    assert hero.do("goto 54").open == [154, 179]
    assert hero.do("goto 2").score("combat_skill") == (15, 15)


def test_one_arm_climbs_past_the_spiders_and_two_fight_them(at):
    hero = at(166).do("goto 162", "dice 0", "roll")
    assert (hero.fight, hero.health, hero.open) == (None, 14, [114])
    assert at(162, items=["Axe"], disciplines=["Mindblast"]).ratio == 5


def test_the_bribe_is_two_items_that_are_not_food(at):
    assert at(19, items=["Meal", "Special Rations", "Rope"]).open == [49]
    hero = at(19, items=["Meal", "Rope", "Torch", "Prism"], disciplines=["Hunting"]).do("turn 137")
    hero.refused("drop Meal")
    assert (hero.do("drop Rope", "drop Torch").items, hero.open) == (["Meal", "Prism"], [66, 149])
    assert at(170, items=["Rope", "Torch"]).do("turn 137").items == ["Rope", "Torch"]


def test_a_bribe_with_nothing_to_choose_is_paid_before_the_gardens(at):
    hero = at(19, items=["Meal", "Rope", "Torch"]).do("turn 137")
    assert hero.events.index("the bribe") < hero.events.index("Section 137")
    assert hero.do("eat").items == []


def test_a_bow_without_arrows_is_no_better_than_bare_hands(at):
    assert at(56).do("take Jakan Bow", "goto 178").ratio == at(178).ratio


def test_the_lock_may_be_left_alone_until_it_is_tried(at):
    assert at(58).open == [156]
    assert at(58).do("answer 67").open == [67]


def test_the_code_may_be_tried_again(at):
    hero = at(331).do("answer 363")
    assert hero.open == []
    assert hero.do("answer 373").open == [373]


def test_the_door_is_charged_with_the_charts_skill(at):
    assert at(127, items=["Shield"]).do("dice 5", "roll").open == [159]
    assert at(127, items=["Shield"]).do("dice 6", "roll").open == [93]


def test_the_bird_heeds_kinship_then_the_medallion_then_the_dice(at):
    assert at(224, disciplines=["Animal Kinship"], items=["Onyx Medallion"]).open == [308]
    hero = at(224, items=["Onyx Medallion"])
    hero.refused("roll")
    assert hero.open == [319]
    assert at(224).do("dice 0", "roll").open == [257]


def test_the_guards_may_be_rushed_with_or_without_the_key(at):
    assert at(215, items=["Copper Key"]).open == [246, 375]
    assert at(215).open == [301, 375]


@pytest.mark.parametrize(("face", "way"), [(1, 347), (5, 271), (0, 327)])
def test_one_round_in_the_air_compares_the_losses(at, face, way):
    assert at(244, items=["Axe"]).do(f"dice {face}", "fight").open == [way]


@pytest.mark.parametrize(("faces", "way", "health"), [("4 4", 226, 25), ("4 5", 334, 20), ("4 6", 297, 16)])
def test_only_the_quicker_hero_has_harmless_rounds_on_the_stairs(at, faces, way, health):
    hero = at(360, items=["Axe"], disciplines=["Hunting"]).do(f"dice {faces}", "roll", "roll")
    assert hero.open == [way]
    assert hero.do(*(f"turn {step}" for step in dict.fromkeys([way, 334])), "dice 1", "fight").health == health


def test_a_one_on_the_plank_is_a_fall(at):
    assert at(357, items=["Axe"]).do("dice 5 1", "fight all").open == [293]


def test_an_empty_pack_loses_a_weapon_and_a_special_item(at):
    assert at(270, items=["Axe", "Shield"]).items == []
    assert at(270, items=["Axe", "Meal", "Shield"]).items == ["Axe", "Shield"]


def test_a_special_weapon_goes_only_when_there_is_no_other(at):
    assert at(270, items=["Sommerswerd", "Shield"]).items == []
    assert at(270, items=["Axe", "Sommerswerd", "Shield"]).do("drop Shield").items == ["Sommerswerd"]


@pytest.mark.parametrize("section", [300, 380])
def test_the_cube_counts_while_it_is_carried(at, section):
    hero = at(section, items=["Black Crystal Cube"])
    assert hero.open == [229]
    assert hero.do("drop Black Crystal Cube").open == [247]


def test_the_widow_can_be_named_only_once_heard_of(at):
    hero = at(265, gold=3).do("turn 397")
    assert (hero.gold, hero.open) == (2, [314])
    assert hero.do("goto 356", "goto 397").open == [307, 314]


def test_hunting_feeds_in_the_gardens_but_not_at_the_tomb(at):
    assert at(137, disciplines=["Hunting"]).health == 25
    assert at(320, disciplines=["Hunting"]).health == 22


def test_the_sommerswerd_is_out_of_reach_until_the_end(at):
    hero = at(311, items=["Sommerswerd", "Jewelled Mace"], disciplines=["Mindshield"]).do("turn 350", "turn 253")
    assert (hero.items, hero.ratio) == (["Jewelled Mace"], 0)
    assert "Sommerswerd" in hero.do("goto 400").items
    assert hero.status == "won"


def test_the_sommerswerd_is_in_hand_once_snatched_back(at):
    hero = at(311, items=["Axe", "Sommerswerd"], disciplines=["Mindshield"]).do("turn 278", "turn 223")
    assert (hero.chart["wielded"], hero.ratio) == ("Sommerswerd", -1)


def test_a_useless_arm_does_not_outlast_the_book(at):
    hero = at(166).do("goto 400", "next")
    assert "Limbdeath" not in str(hero.chart)
    assert hero.score("combat_skill") == (15, 15)


@pytest.mark.parametrize(("face", "way", "left"), [(5, 159, 25), (6, 93, 24)])
def test_127_wounds_with_the_throw(kai, face, way, left):
    hero = kai(5).do("goto 127", f"dice {face}", "roll")
    assert (hero.open, hero.health) == ([way], left)

"""The sections of book 28 that a plain list of effects would get wrong."""

import pytest

QUIET = ["Astrology", "Herbmastery", "Bardsmanship", "Animal Mastery", "Telegnosis", "Kai-screen", "Deliverance"]
QUIET += ["Grand Pathsmanship", "Assimilance", "Grand Huntmastery", "Elementalism"]
WARES = ["Potion of Klorva", "Sabito Root", "Andui Flask"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(28, **{"combat_skill": 34, "endurance": 35} | hero).do(f"goto {section}")

    return start


def test_the_armoury_gives_a_spear_worth_one_and_mail_worth_two(at):
    hero = at(237, combat_skill=30, disciplines=["Grand Weaponmastery Spear"])
    assert hero.do("take Ang'sei", "take Chai Spear", "wield Chai Spear", "goto 50").ratio == -8


def test_the_kai_weapon_is_out_of_reach_for_one_fight(at):
    hero = at(106, disciplines=["Grand Weaponmastery Axe"], items=["Magnara"])
    assert hero.ratio == -15
    assert hero.do("bonus 30", "dice 0", "fight", "goto 50").ratio == -2


def test_the_robbers_keep_the_kai_weapon_until_they_fall(at):
    hero = at(139, items=["Illuminatus", "Sword"]).do("goto 71")
    assert (hero.items, hero.ratio) == (["Sword"], -18)
    assert hero.do("goto 128", "goto 50").ratio == -5


@pytest.mark.parametrize(("weapon", "ratio"), [("Magnara", -8), ("Illuminatus", -9), ("Sunstrike", -11)])
def test_the_trapdoor_is_stone_and_underground_and_may_be_left(at, weapon, ratio):
    hero = at(76, items=[weapon])
    assert (hero.ratio, hero.open) == (ratio, [118])


@pytest.mark.parametrize(("section", "rounds"), [(18, 2), (243, 1)])
def test_the_ambushers_take_no_harm_at_first(at, section, rounds):
    hero = at(section, disciplines=[*QUIET[:10], "Kai-surge"]).do("power kai-blast on")
    assert hero.do(*["dice 0", "fight"] * rounds).foes == [38]
    assert hero.do("dice 0 0 0", "fight").foes < [38]


def test_the_worm_takes_half_of_each_coin(at):
    hero = at(234, gold=21).do("dice 0", "roll", "goto 8")
    assert (hero.gold, hero.chart["coins"]["ren"]) == (11, 50)


@pytest.mark.parametrize(("section", "plain", "healer"), [(138, 3, 1), (185, 4, 2), (213, 3, 2)])
def test_deliverance_lessens_each_burn_by_its_own_figure(at, section, plain, healer):
    assert at(section).health == 35 - plain
    assert at(section, disciplines=["Deliverance"]).health == 35 - healer


@pytest.mark.parametrize(("section", "throw", "loss"), [(218, 7, 2), (218, 0, 4), (221, 0, 10), (275, 0, 12)])
def test_rolled_wounds(at, section, throw, loss):
    assert at(section).do(f"dice {throw}", "roll").health == 35 - loss


@pytest.mark.parametrize(("endurance", "throw", "to"), [(25, 2, 131), (24, 3, 271), (15, 5, 271), (15, 0, 131)])
def test_the_fall_from_the_horse_depends_on_health(at, endurance, throw, to):
    assert at(61, endurance=endurance).do(f"dice {throw}", "roll").open == [to]


def test_kumal_sells_his_three_wares_once(at):
    hero = at(192, gold=30).do("choose 2")
    for option in (2, 4, 5):
        hero.refused(f"choose {option}")
    assert (hero.items, hero.gold) == (["Sabito Root"], 26)
    hero = at(192, gold=30).do("choose 4")
    hero.refused("choose 1")
    assert (hero.items, hero.gold) == (WARES, 20)


def test_kumal_takes_any_special_item_but_the_kai_weapon(at):
    at(192, items=["Alema"]).refused("choose 5")
    assert at(192, items=["Alema", "Xi-die"]).do("choose 5").items == [*WARES, "Alema"]


def test_the_prince_takes_one_dose_and_laumspur_comes_first(at):
    hero = at(196, items=["Potion of Laumspur", "Potion of Laumspur", "Potion of Klorva"])
    assert hero.open == [297]
    assert hero.do("turn 297").items == ["Potion of Laumspur", "Potion of Klorva"]
    assert at(196, items=["Decanter (2 doses)"]).do("turn 297").items == ["Decanter (last dose)"]


def test_the_flooded_shaft_kills_only_a_hero_with_no_way_to_breathe(at):
    assert at(168, disciplines=["Kai-alchemy"]).open == [23]
    assert at(168, disciplines=["Grand Nexus"], items=["Sabito Root"]).open == [102, 221]
    assert at(168, disciplines=[*QUIET, "Kai-alchemy"], items=["Sabito Root"]).open == [56]


def test_the_long_shot_needs_a_bow_and_the_last_does_not(at):
    assert at(267, items=["Bow"]).do("goto 137").open == [65, 208]
    hero = at(267).do("goto 137")
    assert hero.open == [208]
    assert (hero.do("turn 208", "turn 83", "turn 6").open, hero.items) == ([113], [])

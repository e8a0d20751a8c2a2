"""The sections of book 29 that a plain list of effects would get wrong."""

import pytest

SUN_THANE = ["Kai-screen", "Kai-surge", "Astrology", "Herbmastery", "Bardsmanship", "Elementalism", "Telegnosis"]
SUN_THANE += ["Assimilance", "Grand Nexus", "Grand Pathsmanship", "Kai-alchemy", "Animal Mastery"]
KIRUSAMI = "Anseng's Kirusami"


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(29, **{"combat_skill": 34, "endurance": 39} | hero).do(f"goto {section}")

    return start


@pytest.mark.parametrize(
    ("disciplines", "face", "left"), [([], 5, 33), ([], 6, 34), (["Kai-screen"], 5, 38), (["Kai-screen"], 6, 39)]
)
def test_kai_screen_and_the_ring_both_lessen_a_drain(at, disciplines, face, left):
    assert at(151, disciplines=disciplines, items=["Kenga's Ring"]).do(f"dice {face}", "roll").health == left


def test_zashnor_grows_in_the_seventh_round_and_malavan_lasts(at):
    hero = at(100, combat_skill=32, disciplines=["Kai-surge"], items=["Valiance", "Potion of Malavan"])
    assert hero.do("use Potion of Malavan").ratio == -14
    assert hero.do("power kai-surge on").ratio == -8
    hero.do("dice 9 9 9 9 9 9", "fight all")
    assert (hero.foes, hero.health, hero.open) == ([10], 15, [50])
    assert (hero.do("turn 50").foes, hero.ratio) == ([15], -13)
    assert hero.do("dice 0", "fight").ratio == -8


def test_karmo_doubles_endurance_for_one_fight(at):
    hero = at(118, combat_skill=60, endurance=(30, 39), items=["Potion of Karmo"])
    assert hero.do("use Potion of Karmo", "dice 4", "roll").health == 56
    assert hero.do("dice 0", "fight").score("endurance") == (28, 39)


def test_karmo_lasts_through_both_parts_of_the_last_fight(at):
    hero = at(100, combat_skill=48, endurance=(30, 39), items=["Potion of Karmo"])
    hero.do("use Potion of Karmo", "dice 0", "roll", "dice 9 9 9 9 9 9", "fight all", "turn 50")
    assert hero.health == 54
    assert hero.do("dice 0 0", "fight all").score("endurance") == (26, 39)


def test_the_kirusami_costs_its_price_once_whenever_it_is_first_used(at):
    hero = at(2, combat_skill=49, items=[KIRUSAMI]).do("dice 0", "fight")
    assert (hero.foes, hero.health) == ([26], 35)
    assert hero.do("dice 0", "fight").health == 35
    hero = at(118, combat_skill=44, items=["Sword", KIRUSAMI]).do("dice 0", "fight", f"wield {KIRUSAMI}")
    assert hero.do("dice 0 0", "fight", "fight").health == 36


def test_the_kirusami_grows_stronger_and_then_breaks(at):
    hero = at(119, combat_skill=49, items=["Sword", KIRUSAMI]).do(f"wield {KIRUSAMI}", "goto 2", "dice 0", "fight")
    assert (hero.foes, hero.health) == ([14], 34)
    assert hero.do("goto 188").items == ["Sword"]


def test_minds_fight_without_weapons_and_on_their_own_terms(at):
    hero = at(70, disciplines=["Kai-surge"], items=["Sunstrike"]).do("power kai-surge on")
    assert (hero.ratio, hero.do("dice 0", "fight").health) == (-3, 34)
    hero = at(116, items=["Sunstrike"])
    assert (hero.ratio, hero.do("dice 0", "fight").health) == (-5, 30)
    assert at(116).do("choose 1").ratio == -11


@pytest.mark.parametrize(("weapons", "arrows"), [(["Bow", "Axe"], 0), (["Axe", "Bow"], 6)])
def test_the_estuary_takes_the_first_weapon_and_a_bows_arrows(at, weapons, arrows):
    hero = at(167, items=[*weapons, "Quiver", "Ulnarias"]).do("set arrows 6", "turn 101")
    assert (hero.chart["weapons"], hero.chart["ammunition"]["arrows"], hero.ratio) == (weapons[1:], arrows, -2)


@pytest.mark.parametrize(("face", "left"), [(2, ["Rope", "Meal"]), (0, ["Flute", "Meal"])])
def test_the_guard_takes_the_rolled_item_or_else_the_first(at, face, left):
    assert at(75, items=["Rope", "Flute", "Meal"]).do(f"dice {face}", "roll").items == left


def test_each_riddle_pays_as_printed(at):
    assert at(291, gold=10).do("bet 4", "answer 41", "turn 41").gold == 18
    assert at(114, gold=10).do("bet 4", "turn 320").gold == 14
    assert at(114).do("turn 320").gold == 6
    assert at(62, gold=10).open == [59]
    assert at(62, gold=10).do("bet 4", "answer 12", "turn 12").gold == 14
    assert at(314, gold=10).do("bet 4", "answer 11").open == [132]


@pytest.mark.parametrize(("section", "ways"), [(25, [2, 319, 51]), (269, [348, 67, 305])])
def test_each_rank_has_its_own_way_against_a_mind_attack(at, section, ways):
    ranks = [SUN_THANE[:-1], SUN_THANE, [*SUN_THANE, "Magi-magic"]]
    assert [at(section, disciplines=known).open for known in ranks] == [[way] for way in ways]


def test_the_claw_kills_on_a_9_but_never_a_hunter(at):
    assert at(145).do("dice 9", "roll").status == "dead"
    assert at(210, disciplines=["Grand Huntmastery"]).do("dice 9", "roll").health == 32


def test_a_second_shot_needs_a_second_arrow(at):
    hero = at(139, items=["Bow", "Quiver"]).do("set arrows 1", "turn 159", "dice 6", "roll", "turn 234")
    assert hero.open == [131]


def test_a_stunned_hero_has_no_kai_weapon_and_does_no_harm_for_two_rounds(at):
    hero = at(257, items=["Sunstrike"])
    assert (hero.ratio, hero.do("dice 0 0", "fight", "fight").foes) == (2, [30])
    assert hero.do("dice 0", "fight").foes == [16]


def test_the_apothecary_gives_directions_only_to_a_customer(at):
    hero = at(105, items=["Potion of Karmo", "Rope"])
    hero.refused("sell Rope")
    assert hero.open == [221, 266, 292]
    assert (hero.do("sell Potion of Karmo").gold, hero.open) == (20, [180])

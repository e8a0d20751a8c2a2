"""The sections of book 16 that a plain list of effects would get wrong."""

import pytest

SUN_KNIGHT = ["Animal Mastery", "Deliverance", "Grand Pathsmanship", "Grand Nexus", "Telegnosis", "Magi-magic"]
PACK = ["Rope", "Blanket", "Comb"]


@pytest.fixture
def at(kai):
    def start(section, combat_skill=40, **hero):
        return kai(16, combat_skill=combat_skill, **hero).do(f"goto {section}")

    return start


def test_the_captain_must_fall_in_five_rounds(at):
    assert at(14, combat_skill=33, endurance=39).do("dice 3 3 3 3 3", "fight all", "fight all").open == [145]
    assert at(14, combat_skill=33, endurance=39).do("dice 3 3 3 3 0", "fight all", "fight all").open == [25]


@pytest.mark.parametrize("section", [18, 210, 272])
@pytest.mark.parametrize(("carried", "left"), [(PACK, ["Rope", "Comb"]), (["Rope"], []), ([], [])])
def test_the_second_item_falls_out_or_the_only_one(at, section, carried, left):
    assert at(section, items=carried).items == left


def test_one_throw_sets_the_wound_and_both_thefts(at):
    hero = at(38, gold=9, items=PACK).do("dice 2", "roll", "drop Rope", "drop Comb")
    assert (hero.health, hero.gold, hero.items, hero.open) == (23, 7, ["Blanket"], [341])


@pytest.mark.parametrize(("gold", "left"), [(10, ["Rope"]), (9, [])])
def test_bayan_takes_an_item_only_if_the_gold_falls_short(at, gold, left):
    hero = at(64, gold=gold, items=["Rope"]).do("dice 0", "roll")
    assert (hero.gold, hero.items) == (0, left)


def test_the_vortexi_meet_rank_and_the_sommerswerd(at):
    assert at(142, disciplines=SUN_KNIGHT[:4]).ratio == -6
    hero = at(142, disciplines=SUN_KNIGHT, items=["Sommerswerd"], endurance=(10, 25))
    assert (hero.ratio, hero.health) == (4, 15)


def test_the_attendants_halve_the_mind(at):
    hero = at(97, disciplines=["Kai-surge", *SUN_KNIGHT])
    assert hero.ratio == 5
    assert hero.do("power kai-surge on").ratio == 7
    hero.do("power kai-blast on", "dice 4 5 1", "fight")
    assert (hero.foes, hero.health) == ([31], 17)


def test_only_a_blast_reaches_the_automatons(at):
    hero = at(334, combat_skill=34, endurance=35, disciplines=["Kai-surge", *SUN_KNIGHT])
    assert hero.do("power kai-surge on").ratio == -4
    hero.do("power kai-blast on", "dice 0 0 0", "fight")
    assert (hero.foes, hero.health) == ([48], 31)


@pytest.mark.parametrize(("section", "way"), [(143, 322), (150, 192)])
def test_the_scabbard_helps_only_the_hero_who_came_by_boat(at, section, way):
    assert at(section, items=["Sommerswerd", "Korlinium Scabbard"]).do("dice 5", "roll").open == [way]


def test_directions_cost_five_or_a_purchase(at):
    assert at(226, gold=4).open == [77]
    assert at(226, gold=20).do("turn 174").gold == 15
    hero = at(226, gold=20).do("buy Wolfskin Cloak")
    assert hero.open == [174]
    assert hero.do("turn 174").gold == 8


def test_the_lightning_takes_the_weapon_that_is_raised(at):
    assert at(236).open == [131]
    assert at(236, items=["Quarterstaff"]).open == at(236, items=["Bow"]).open == [308]
    assert at(236, items=["Axe", "Bow"]).do("turn 308").items == ["Axe"]
    hero = at(236, items=["Axe", "Bow"]).do("turn 131", "dice 0", "roll")
    assert (hero.items, hero.health) == (["Bow"], 15)


@pytest.mark.parametrize(("gold", "face", "left"), [(30, 3, 2), (30, 4, 3), (30, 8, 5), (1, 9, 1)])
def test_the_charmer_never_fills_a_purse(at, gold, face, left):
    assert at(290, gold=gold).do(f"dice {face}", "roll").gold == left


@pytest.mark.parametrize(("face", "left", "way"), [(5, 1, 167), (6, 0, 268), (0, 0, 268)])
def test_the_volley_may_empty_the_quiver(at, face, left, way):
    hero = at(5, items=["Bow", "Quiver"]).do("set arrows 6", "turn 330", f"dice {face}", "roll")
    assert (hero.chart["ammunition"]["arrows"], hero.open) == (left, [way])


@pytest.mark.parametrize("section", [57, 92, 157])
def test_the_deathstaff_destroys_helshezag_on_every_way(at, section):
    hero = at(section, items=["Helshezag"])
    assert (hero.items, hero.health) == (["Deathstaff"], 20)


def test_one_round_with_the_deathstaff_has_its_price(at):
    kit = {"disciplines": ["Grand Weaponmastery Quarterstaff"], "items": ["Axe", "Deathstaff"]}
    assert at(345, **kit).do("wield Axe", "dice 0 0 0 0", "fight all").open == [324]
    hero = at(345, **kit).do("wield Deathstaff")
    assert hero.ratio == 10
    assert hero.do("dice 8", "fight", "wield Axe", "dice 0 0 0", "fight all").open == [26]


@pytest.mark.parametrize(("section", "right", "otherwise"), [(164, 6, 235), (189, 10, 216), (235, 110, 141)])
def test_a_puzzle_gives_one_try(at, section, right, otherwise):
    assert at(section).open == at(section).do("answer 7").open == [otherwise]
    hero = at(section).do(f"answer {right}")
    assert right in [hero.section, *hero.open]


@pytest.mark.parametrize(("items", "way"), [(["Jadin Amulet"], 165), ([], 271)])
def test_the_jadin_amulet_helps_against_the_crossbow(at, items, way):
    assert at(69, items=items).do("dice 3", "roll").open == [way]


@pytest.mark.parametrize(("disciplines", "health"), [(["Huntmastery"], 25), (["Hunting"], 25), ([], 19)])
def test_an_older_discipline_still_feeds_a_veteran(at, disciplines, health):
    assert at(112, disciplines=disciplines).health == health

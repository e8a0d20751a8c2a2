"""The sections of book 21 that a plain list of effects would get wrong."""

import pytest


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(21, **{"combat_skill": 30, "endurance": 35} | hero).do(f"goto {section}")

    return start


@pytest.mark.parametrize("section", [5, 230])
def test_the_kai_weapon_counts_from_the_second_round_against_the_pirate(at, section):
    hero = at(25, disciplines=["Grand Weaponmastery Axe"], items=["Magnara", "Sword"])
    assert hero.do("wield Magnara", f"goto {section}").ratio == -9
    hero.do("dice 7", "fight")
    assert (hero.foes, hero.health, hero.ratio) == ([34], 30, 1)
    assert hero.do("wield Magnara", "wield Sword").ratio == -9


@pytest.mark.parametrize(
    ("section", "weapon", "ratio"),
    [(31, "Sunstrike", 3), (135, "Kaistar", 2), (162, "Firefall", -5), (300, "Kaistar", -5), (300, "Valiance", -7)],
)
def test_the_scene_calls_up_a_kai_weapons_higher_bonus(at, section, weapon, ratio):
    assert at(section, items=[weapon]).ratio == ratio


def test_the_herbalist_is_cheaper_for_one_who_walks_away(at):
    hero = at(7, gold=10)
    assert hero.open == [79]
    assert (hero.do("buy Potion of Mustow").gold, hero.open) == (7, [221])
    assert at(7, gold=10).do("turn 79", "turn 7", "buy Potion of Mustow").gold == 8


@pytest.mark.parametrize(("section", "spent", "to"), [(51, 0, 342), (51, 1, 15), (51, 7, 203), (197, 2, 246)])
def test_endurance_raises_the_throw_against_the_fireball(at, section, spent, to):
    hero = at(section).do("dice 1", "roll", f"bet {spent}")
    assert (hero.health, hero.open) == (35 - spent, [to])


def test_the_innkeeper_takes_no_meals_in_barter(at):
    assert at(58, items=["Rope", "Meal", "Meal"]).open == [224]
    assert at(58, items=["Rope", "Meal", "Flute"]).do("turn 333").items == ["Meal"]


def test_the_bow_comes_back_after_the_arena(at):
    hero = at(82, items=["Bow", "Axe"])
    assert hero.items == ["Axe"]
    assert (hero.do("goto 268").items, hero.gold) == (["Axe", "Bow"], 20)


@pytest.mark.parametrize("section", [143, 164])
def test_one_weapon_or_two_backpack_items_pay(at, section):
    kit = ["Axe", "Rope", "Flute", "Lyre"]
    hero = at(section, items=kit).do("drop Axe")
    assert (hero.items, len(hero.open)) == (kit[1:], 1)
    hero = at(section, items=kit).do("drop Rope")
    assert hero.open == []
    assert hero.do("drop Lyre").items == ["Axe", "Flute"]
    assert at(section, items=["Axe", "Rope"]).items == ["Rope"]


def test_a_special_item_can_pay_the_tithe_but_not_the_kai_weapon(at):
    assert at(143, items=["Alema", "Moonstone", "Siyen Crown"]).items == ["Alema", "Moonstone"]


def test_the_hostel_takes_an_item_only_from_the_poor(at):
    hero = at(34, gold=3, items=["Rope"])
    assert hero.open == [216]
    assert (hero.do("turn 216").gold, hero.items) == (1, ["Rope"])
    hero.do("goto 216")
    assert (hero.gold, hero.items) == (1, [])


def test_each_offering_heals_and_the_skull_is_refused(at):
    hero = at(103, endurance=(10, 35), items=["Moonstone", "Iron Skull", "Siyen Crown", "Kutyan Emerald"])
    hero.do("drop Siyen Crown", "choose 1").refused("choose 1")
    assert (hero.health, hero.items) == (22, ["Moonstone", "Iron Skull"])
    assert at(277, endurance=(10, 35), items=["Rope"]).health == 13
    assert at(182, endurance=(10, 35), gold=9).do("bet 4").health == 14


def test_a_hero_with_nothing_can_leave_the_festival(at):
    assert at(251, items=["Moonstone", "Iron Skull"]).open == [321]
    assert at(251, items=["Moonstone", "Alema"]).open == [103, 321]
    assert at(251, gold=1, items=["Moonstone"]).open == [182]
    assert at(251, items=["Rope"]).open == [277]


def test_the_thief_takes_the_first_item_and_the_gate_the_last(at):
    assert at(56, items=["Rope", "Meal", "Flute"]).items == ["Meal", "Flute"]
    assert at(233, items=["Meal", "Rope", "Meal"]).items == ["Meal", "Rope"]


def test_rhous_buys_one_relic_and_may_have_the_others(at):
    hero = at(54, items=["Iron Skull", "Kutyan Emerald"])
    assert hero.open == [201, 298]
    assert (hero.do("turn 201", "sell Kutyan Emerald").gold, hero.items) == (40, [])


def test_the_pedlars_arrows_come_in_threes(at):
    hero = at(142, gold=2, items=["Quiver"]).do("set arrows 0", "buy Arrow")
    assert (hero.gold, hero.chart["ammunition"]["arrows"]) == (1, 3)


@pytest.mark.parametrize(("section", "answer"), [(40, 23), (174, 125)])
def test_the_riddles(at, section, answer):
    assert answer not in at(section).do("answer 24").open
    assert answer in at(section).do(f"answer {answer}").open

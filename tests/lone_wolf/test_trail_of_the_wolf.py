"""The sections of book 25 that a plain list of effects would get wrong."""

import pytest

SENIOR = ["Elementalism", "Astrology", "Herbmastery", "Bardsmanship", "Telegnosis"]
WARDED = {"disciplines": ["Grand Weaponmastery Sword", "Kai-screen", "Kai-surge"], "combat_skill": 34}
WARDED["items"] = ["Valiance", "Platinum Amulet"]
PACK = ["Rope", "Lantern", "Torch", "Tinderbox", "Flute"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(25, **hero).do(f"goto {section}")

    return start


def test_only_ranks_above_superior_cool_the_air(at):
    hero = at(47, disciplines=SENIOR)
    assert hero.do("dice 6", "roll").open == [283]
    assert hero.do("learn Grand Nexus", "goto 47", "dice 5", "roll").open == [154]
    assert hero.do("learn Grand Huntmastery", "goto 47", "dice 5", "roll").open == [283]


@pytest.mark.parametrize("section", [140, 172, 222])
def test_the_amulet_takes_five_off_three_rounds(at, section):
    hero = at(section, endurance=35, **WARDED)
    assert hero.ratio == -8
    hero.do("dice 7 7 7", "fight all")
    assert (hero.foes, hero.score("endurance"), hero.open) == ([28], (28, 35), [260])


def test_the_amulet_saves_a_life_but_heals_nothing(at):
    assert at(222, endurance=(8, 35), **WARDED).do("dice 7 7 7", "fight all").health == 1
    assert at(222, endurance=(7, 35), **WARDED).do("dice 7 7 7", "fight all").health == 0
    assert at(222, endurance=(20, 35), **WARDED).do("dice 0 0 0", "fight all").score("endurance") == (20, 35)


def test_the_zombie_costs_three_without_kai_screen_and_may_fall_early(at):
    hero = at(187, combat_skill=70, items=["Alema"])
    assert hero.ratio == 70 + 7 - 3 - 52
    assert hero.do("dice 0", "fight").open == [260]


def test_the_kai_weapon_is_lost_and_found(at):
    hero = at(49, items=["Alema", "Sword"])
    assert (hero.items, hero.open) == (["Sword"], [136])
    assert hero.do("goto 153").open == [341]
    assert hero.do("turn 341", "goto 180").ratio == 15 + 5 - 45


def test_the_web_spoils_the_first_round(at):
    hero = at(265, combat_skill=41, endurance=35, items=["Kaistar"]).do("dice 1", "fight")
    assert (hero.ratio, hero.foes, hero.health) == (0, [40], 25)
    assert (hero.do("dice 1", "fight").foes, hero.health) == ([37], 20)


@pytest.mark.parametrize(("weapon", "to"), [("Alema", 265), ("Kaistar", 61)])
def test_only_mastery_of_the_kai_weapon_cuts_the_web(at, weapon, to):
    hero = at(346, disciplines=["Grand Weaponmastery Axe"], items=["Axe", weapon])
    assert hero.do("dice 3", "roll").open == [to]


@pytest.mark.parametrize(("carried", "left"), [(PACK, PACK[1:-1]), (["Blanket (large)"], []), ([], [])])
def test_the_fire_takes_the_first_and_last_things(at, carried, left):
    assert at(103, items=carried).items == left


@pytest.mark.parametrize("section", [141, 292])
def test_two_other_things_spill_with_the_buds(at, section):
    assert at(section, items=["Meal", "Dargorse Buds", *PACK]).items == ["Meal", "Torch", "Tinderbox", "Flute"]


@pytest.mark.parametrize(("section", "even", "odd"), [(128, 22, 20), (151, 20, 22)])
def test_odd_and_even_wounds(at, section, even, odd):
    assert [at(section).do(f"dice {face}", "roll").health for face in (0, 7)] == [even, odd]


def test_obhanthor_needs_a_meal_or_a_hunter(at):
    hero = at(79, endurance=(5, 35), items=["Meal"]).do("take Obhanthor", "use Obhanthor")
    assert (hero.health, hero.items) == (10, ["Obhanthor"])
    hero.refused("use Obhanthor")
    assert (hero.do("learn Grand Huntmastery", "use Obhanthor").health, hero.items) == (15, [])


def test_each_shot_on_the_stairs_costs_an_arrow_but_the_rod_none(at):
    hero = at(220, items=["Bow", "Quiver"]).do("set arrows 2", "turn 198", "dice 4", "roll", "turn 276", "turn 98")
    assert hero.chart["ammunition"]["arrows"] == 0
    assert hero.do("goto 42").open == [134, 257, 337]


def test_a_forfeited_discipline_passes_no_test(at):
    hero = at(296, disciplines=SENIOR)
    assert (hero.health, hero.open) == (22, [])
    assert hero.do("drop Herbmastery", "goto 177").open == [130]


def test_a_lock_gives_one_try(at):
    assert at(300).do("answer 104").open == [183]
    assert at(300).open == [183]

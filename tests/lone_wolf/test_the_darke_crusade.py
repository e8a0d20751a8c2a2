"""The sections of book 15 that a plain list of effects would get wrong."""

import pytest

DEFENDER = ["Animal Mastery", "Telegnosis", "Assimilance", "Kai-screen"]
GUARDIAN = [*DEFENDER, "Kai-surge"]
SUN_KNIGHT = [*GUARDIAN, "Kai-alchemy"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(15, **{"combat_skill": 30, "endurance": 35} | hero).do(f"goto {section}")

    return start


@pytest.mark.parametrize(("disciplines", "least"), [(DEFENDER, 4), (GUARDIAN, 3), (SUN_KNIGHT, 2)])
def test_each_rank_above_the_second_helps_against_the_stalker(at, disciplines, least):
    hero = at(102, disciplines=disciplines)
    assert hero.do(f"dice {least - 1}", "roll").open == [218]
    assert hero.do("goto 102", f"dice {least}", "roll").open == [119]


@pytest.mark.parametrize(("section", "ratio"), [(121, -8), (297, -3)])
@pytest.mark.parametrize("endurance", [20, 35])
def test_a_sun_knight_borrows_strength_against_the_mawtaw(at, section, ratio, endurance):
    hero = at(section, disciplines=SUN_KNIGHT, endurance=(endurance, 35))
    assert (hero.ratio, hero.health) == (ratio, endurance + 5)
    assert hero.do("power kai-surge on").ratio == ratio + 1
    hero.do("power kai-surge off", "bonus 20", "dice 0", "fight")
    assert (hero.score("endurance"), hero.open) == ((endurance, 35), [24])
    assert hero.do("goto 113").ratio == 1


def test_the_end_of_the_spell_never_kills(at):
    hero = at(121, disciplines=SUN_KNIGHT).do("set endurance 3", "bonus 20", "dice 0", "fight")
    assert (hero.score("endurance"), hero.open) == ((1, 35), [24])


@pytest.mark.parametrize(("section", "ratio"), [(32, 0), (250, -2)])
def test_the_dogs_double_the_mind(at, section, ratio):
    hero = at(section, disciplines=GUARDIAN)
    assert hero.ratio == ratio
    assert hero.do("power kai-surge on").ratio == ratio + 8


def test_prarg_comes_to_help_after_six_rounds(at):
    assert at(44, combat_skill=46).do("dice 7 7 7 7 7 7", "fight all").open == [155]
    assert at(44, combat_skill=46).do("dice 8 8 8 8 8 8", "fight all").open == [264]


def test_the_ciquali_take_three_arrows(at):
    hero = at(47, items=["Bow", "Quiver"]).do("set arrows 2")
    assert hero.open == [7]
    assert hero.do("set arrows 4", "turn 180", "turn 38").chart["ammunition"]["arrows"] == 1


def test_no_arrow_is_loosed_at_the_portcullis(at):
    assert at(280, items=["Bow", "Quiver"]).do("set arrows 1", "turn 170").chart["ammunition"]["arrows"] == 1


@pytest.mark.parametrize(
    ("weapon", "least"),
    [("Sword", 5), ("Axe", 4), ("Dagger", 6), ("Dagger of Vashna", 4), ("Jewelled Mace", 2), ("Sommerswerd", 3)],
)
def test_the_blow_at_the_ice_depends_on_the_weapon(at, weapon, least):
    hero = at(238, items=[weapon])
    assert hero.do(f"dice {least - 1}", "roll").open == [139]
    assert hero.do("goto 238", f"dice {least}", "roll").open == [3]


def test_the_long_dig_uses_up_food_and_potions(at):
    hero = at(156, items=["Meal", "Rope", "Potion of Laumspur", "Potion of Alether", "Jar of Laumspur (2 doses)"])
    assert (hero.health, hero.items) == (15, ["Rope"])
    assert at(156, endurance=(9, 35)).health == 9


def test_the_acid_takes_two_places_and_a_special_item_or_the_bow(at):
    hero = at(203, items=["Bow", "Rope", "Meal", "Lantern", "Hourglass", "Silver Rod"])
    assert hero.open == []
    assert (hero.do("drop Bow").items, hero.open) == (["Meal", "Lantern", "Silver Rod"], [11])


def test_one_dose_keeps_the_hero_awake(at):
    assert at(292, items=["Sabito (2 doses)"]).do("turn 212").items == ["Sabito"]
    assert at(292, items=["Oede Herb"]).do("turn 212").items == []
    assert at(292).open == [233]


@pytest.mark.parametrize(("endurance", "to"), [(23, 181), (24, 301)])
def test_the_spears_are_counted_before_the_hero_is_judged(at, endurance, to):
    assert at(209, endurance=(endurance, 35)).open == [to]


def test_the_barricade_leaves_the_spell_to_the_player(at):
    assert at(22, disciplines=SUN_KNIGHT).open == [312, 332]
    assert at(22, disciplines=[*DEFENDER, "Kai-alchemy"]).open == [289, 332]


@pytest.mark.parametrize(("section", "right", "otherwise"), [(89, 40, 30), (221, 5, 70)])
def test_a_lock_gives_one_try(at, section, right, otherwise):
    assert at(section).do(f"answer {right}").open == [right]
    hero = at(section).do("answer 7")
    hero.refused(f"answer {right}")
    assert hero.open == [otherwise]


@pytest.mark.parametrize(("disciplines", "health"), [(["Huntmastery"], 35), (["Hunting"], 35), ([], 32)])
def test_an_older_discipline_still_feeds_a_veteran(at, disciplines, health):
    assert at(216, disciplines=disciplines).health == health

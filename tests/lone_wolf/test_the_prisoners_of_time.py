"""The sections of book 11 that a plain list of effects would get wrong."""

import pytest

FIVE = ["Animal Control", "Invisibility", "Pathsmanship", "Nexus", "Divination"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(11, **hero).do(f"goto {section}")

    return start


def test_a_hero_from_book_10_gains_nothing_and_cannot_store(kai):
    hero = kai(10, gold=7, items=["Axe"]).do("goto 350", "next")
    assert (hero.items, hero.gold) == (["Axe"], 7)
    hero.refused("store Axe")
    hero.refused("pick Rope")


def test_a_zero_in_the_fall_costs_ten(at):
    assert at(1).do("dice 0", "roll").health == 15


@pytest.mark.parametrize("section", [22, 97, 206, 274])
def test_the_warrior_escapes_unless_killed_outright(at, section):
    assert at(section, combat_skill=40, items=["Axe"]).do("dice 7", "fight").open == [306]
    assert at(section, combat_skill=40, items=["Axe"]).do("dice 0", "fight").open == [123]


def test_the_pack_gives_two_rounds_without_a_weapon(at):
    hero = at(10, items=["Sommerswerd"], disciplines=["Huntmastery"])
    assert hero.do("dice 0", "fight").ratio == -23
    assert hero.do("dice 0", "fight").ratio == -11


@pytest.mark.parametrize(("more", "health"), [([], 19), (["Psi-screen"], 21)])
def test_only_a_mentoras_curing_stops_the_poison(at, more, health):
    hero = at(34, items=["Axe"], disciplines=[*FIVE, "Curing", *more]).do("set endurance 25 25")
    assert hero.do("dice 1", "fight").health == health


def test_the_tomb_is_no_way_out_once_its_door_was_tried(at):
    assert at(298, items=["Axe"]).do("dice 0", "evade").open == [166]
    at(166).do("goto 298").refused("evade")


@pytest.mark.parametrize(("weapon", "ratio"), [("Axe", -5), ("Spear", -7), ("Magic Spear", -7), ("Sommerswerd", 3)])
def test_the_hound_bars_the_shield_and_hampers_long_weapons(at, weapon, ratio):
    hero = at(201, items=[weapon, "Shield"])
    assert (hero.health, hero.ratio) == (22, ratio)


def test_the_ironheart_broadsword_is_drawn_and_then_given_back(at):
    hero = at(7, items=["Axe"]).do("take Ironheart Broadsword", "goto 40")
    assert hero.open == [204]
    assert hero.do("turn 204").ratio == -15
    assert hero.do("goto 144").items == ["Axe"]


def test_the_starving_lizard_doubles_attacks_of_the_mind(at):
    hero = at(227, items=["Axe"], disciplines=["Psi-surge"])
    assert hero.ratio == -4
    assert hero.do("power psi-surge on").ratio == 0


def test_the_mind_fight_counts_rings_and_helm_but_no_arms(at):
    kit = ["Sommerswerd", "Shield", "Silver Helm", "Psychic Ring", "Grey Crystal Ring", "Potion of Alether"]
    hero = at(270, items=kit, disciplines=FIVE)
    assert hero.ratio == 15 + 2 + 2 + 3 + 3 - 25
    hero.refused("use Potion of Alether")


def test_armour_is_set_aside_for_the_mind_fight(at):
    hero = at(270, combat_skill=36, items=["Chainmail Waistcoat", "Helmet"])
    assert hero.score("endurance") == (25, 25)
    assert hero.do("dice 1 0", "fight all").score("endurance") == (28, 31)


@pytest.mark.parametrize(
    ("section", "more", "face", "way"),
    [
        (13, [], 3, 271),
        (13, [], 4, 199),
        (157, [], 3, 349),
        (157, [], 4, 230),
        (189, [], 2, 104),
        (189, ["Huntmastery"], 0, 269),
        (192, ["Huntmastery"], 5, 304),
    ],
)
def test_rolls_that_count_disciplines(at, section, more, face, way):
    assert at(section, disciplines=FIVE + more).do(f"dice {face}", "roll").open == [way]


@pytest.mark.parametrize("section", [62, 95, 349])
def test_the_bonus_against_fire_counts_once(at, section):
    assert at(section, disciplines=["Nexus", "Huntmastery"]).do("dice 1", "roll").open == [310]
    assert at(section, items=["Platinum Amulet"]).do("dice 2", "roll").open == [49]


def test_invisibility_hides_without_a_roll(at):
    hero = at(75, disciplines=["Invisibility"])
    hero.refused("roll")
    assert hero.open == [167]


def test_one_arrow_is_spent_on_the_warrior(at):
    hero = at(200, items=["Bow", "Quiver", "Arrow", "Arrow"], disciplines=["Weaponmastery Bow"])
    hero.do("turn 32", "turn 76", "dice 6", "roll", "turn 113")
    assert hero.do("drop Arrow", "goto 200").open == [136, 274]


def test_the_meal_in_the_tower_is_due_only_if_the_table_is_left_alone(at):
    assert at(170, endurance=(20, 25)).do("turn 119").health == 23
    assert at(170, endurance=(20, 25)).do("turn 231").health == 17
    assert at(170, disciplines=["Curing"]).open == [78]


@pytest.mark.parametrize(("section", "health"), [(74, 22), (143, 22), (245, 25), (334, 25)])
def test_huntmastery_fails_only_in_the_chariot(at, section, health):
    assert at(section, disciplines=["Huntmastery"]).health == health


def test_the_torn_backpack_loses_places_and_half_the_meals(at):
    assert at(73, items=["Rope", "Meal", "Meal", "Torch", "Meal", "Meal", "Meal"]).items == ["Rope", "Meal", "Meal"]
    assert at(179, items=["Rope", "Meal", "Torch", "Lantern"]).items == ["Rope", "Meal"]
    hero = at(338, items=["Rope", "Meal", "Torch", "Shield", "Sommerswerd"])
    assert hero.do("drop Shield").items == ["Meal", "Sommerswerd"]


def test_the_snake_needs_four_meals_and_gets_all_the_food(at):
    assert at(168, items=["Meal"] * 3).open == [327]
    assert at(168, items=["Rope", "Senara", *["Meal"] * 4]).do("turn 12").items == ["Rope"]


def test_one_remedy_is_used_on_the_berries(at):
    assert at(234, items=["Healing Potion"]).open == [11]
    hero = at(234, items=["Potion of Laumspur", "Laumspur"]).do("turn 277")
    assert (hero.health, hero.items) == (19, ["Potion of Laumspur"])


def test_the_flask_has_two_doses_left(at):
    hero = at(261, endurance=(5, 25)).do("take Silver Flask", "use Silver Flask", "use Silver Flask")
    assert (hero.health, hero.items) == (17, [])


def test_the_seal_displaces_a_twelfth_special_item(at):
    hero = at(210, items=["Shield", *["Quiver"] * 11])
    assert hero.open == []
    assert "Obsidian Seal" in hero.do("drop Shield").items
    assert "Obsidian Seal" not in hero.do("goto 87").items


def test_the_backpack_is_lost_at_the_bridge_and_replaced_in_the_camp(at):
    hero = at(198, items=["Rope", "Meal"]).do("goto 36")
    assert hero.items == []
    hero.refused("take Khetu Spores")
    assert hero.do("goto 267", "take Backpack", "goto 36", "take Khetu Spores").items == ["Khetu Spores"]


@pytest.mark.parametrize(("section", "face", "health"), [(299, 0, 23), (299, 9, 21), (332, 5, 24), (332, 6, 23)])
def test_huntmastery_softens_the_leap(at, section, face, health):
    assert at(section, disciplines=["Huntmastery"]).do(f"dice {face}", "roll").health == health

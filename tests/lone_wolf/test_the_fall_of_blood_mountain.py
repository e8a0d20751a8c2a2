"""The sections of book 26 that a plain list of effects would get wrong."""

import pytest

# Five disciplines make the first rank. These pass none of the tests below.
FIVE = ["Astrology", "Bardsmanship", "Telegnosis", "Animal Mastery", "Grand Nexus"]
DEFENDER = [*FIVE, "Kai-screen", "Deliverance", "Herbmastery"]
PACK = ["Rope", "Flute", "Meal", "Candle"]


@pytest.fixture
def at(kai):
    def start(section, arrows=0, **hero):
        player = kai(26, **{"combat_skill": 30, "endurance": 35} | hero)
        return player.do(f"set arrows {arrows}", f"goto {section}")

    return start


@pytest.mark.parametrize(
    ("section", "weapon", "ratio"),
    [
        (40, "Illuminatus", -7),
        (40, "Spawnsmite", -8),
        (40, "Kaistar", -9),
        (33, "Raumas", -4),
        (50, "Magnara", -2),
        (156, "Valiance", -12),
        (109, "Sunderer", -2),
    ],
)
def test_foe_and_scene_call_up_a_weapons_bonus(at, section, weapon, ratio):
    assert at(section, items=[weapon]).ratio == ratio


@pytest.mark.parametrize(("section", "ratio"), [(244, -9), (328, -18), (27, -20)])
def test_kai_surge_reaches_the_horde_but_not_the_last_band_or_the_tomb(at, section, ratio):
    assert at(section, disciplines=["Kai-surge"]).do("power kai-surge on").ratio == ratio


def test_the_guards_take_two_arrows_and_their_fellows_no_harm_for_two_rounds(at):
    assert at(222, arrows=1, items=["Bow", "Quiver"]).open == [108]
    hero = at(222, arrows=3, items=["Bow", "Quiver"]).do("turn 146", "dice 0 0", "fight", "fight")
    assert (hero.chart["ammunition"]["arrows"], hero.foes) == (1, [38])
    assert hero.do("dice 0", "fight").foes[0] < 38


def test_the_fire_takes_the_last_two_items_a_weapon_and_every_arrow(at):
    hero = at(235, arrows=4, items=["Axe", "Bow", *PACK, "Quiver", "Alema"])
    assert hero.open == []
    hero.refused("drop Alema")
    hero.do("drop Bow")
    assert (hero.items, hero.open) == (["Axe", "Rope", "Flute", "Quiver", "Alema"], [307])
    assert hero.chart["ammunition"]["arrows"] == 0


def test_the_threads_take_two_arrows_and_two_items_of_choice(at):
    hero = at(165, arrows=3, items=[*PACK, "Quiver"]).do("drop Rope")
    assert hero.open == []
    assert (hero.do("drop Meal").open, hero.chart["ammunition"]["arrows"]) == ([209], 1)


def test_ashexa_needs_laumspur_and_uses_it_up(at):
    hero = at(206, endurance=(10, 35), disciplines=["Herbmastery"]).do("take Ashexa")
    hero.refused("use Ashexa")
    hero.do("add Potion of Laumspur", "use Ashexa")
    assert (hero.health, hero.items, hero.open) == (19, [], [221])


def test_the_decanter_of_book_25_is_laumspur_for_ashexa(at):
    hero = at(206, endurance=(5, 35), disciplines=["Herbmastery"], items=["Decanter (2 doses)"])
    hero.do("take Ashexa", "use Ashexa")
    assert (hero.health, hero.items) == (14, ["Decanter (last dose)"])
    assert (hero.do("take Ashexa", "use Ashexa").health, hero.items) == (23, [])


def test_a_defender_takes_ashexa_plain_and_picks_it_once(at):
    hero = at(206, endurance=(10, 35), disciplines=DEFENDER, items=["Potion of Laumspur"])
    hero.do("take Ashexa", "use Ashexa")
    assert (hero.health, hero.items, hero.open) == (15, ["Potion of Laumspur"], [77])
    hero.do("turn 77").refused("take Ashexa")


@pytest.mark.parametrize(("kind", "to"), [("Axe", 311), ("Sword", 125)])
def test_the_fireball_is_parried_with_the_kai_weapon(at, kind, to):
    hero = at(192, disciplines=[f"Grand Weaponmastery {kind}"], items=["Sword", "Alema"])
    assert hero.do("dice 3", "roll").open == [to]


@pytest.mark.parametrize(("face", "to"), [(6, 348), (7, 39)])
def test_the_bolt_gains_one_for_each_rank_above_sentinel(at, face, to):
    assert at(184, disciplines=DEFENDER).do(f"dice {face}", "roll").open == [to]


def test_the_taper_is_compulsory_with_an_arrow_and_burns_it(at):
    hero = at(243, arrows=1, disciplines=[*DEFENDER, "Magi-magic"], items=["Bow", "Quiver"])
    assert hero.open == [337]
    assert hero.do("turn 337", "goto 243").open == [105]


@pytest.mark.parametrize(
    ("section", "face", "left"), [(44, 0, 25), (48, 0, 32), (48, 1, 33), (158, 2, 33), (262, 3, 31), (262, 0, 33)]
)
def test_rolled_wounds(at, section, face, left):
    assert at(section).do(f"dice {face}", "roll").health == left


def test_two_disciplines_add_only_one_in_the_cave_in(at):
    assert at(265, disciplines=["Elementalism", "Grand Huntmastery"]).do("dice 1", "roll").open == [329]


def test_the_bag_takes_one_slot_and_adds_five(at):
    hero = at(330, items=["Meal"] * 9).do("take Drodarin Bag of Holding", *["add Meal"] * 5)
    hero.refused("add Meal")


def test_the_quest_items_leave_with_the_story(at):
    hero = at(323, items=["Sun-crystal"])
    assert hero.items == ["Sun-crystal", "Andarin Bloodstone"]
    hero.refused("drop Sun-crystal")
    assert hero.do("goto 322", "goto 350").items == []

"""The sections of book 20 that a plain list of effects would get wrong."""

import pytest

KEYS = ["Nza'pok Amulet", "Künae Ring", "Scarab of the Wingless Dragon"]
PACK = ["Rope", "Lantern", "Blanket", "Torch", "Meal"]
FIVE = ["Telegnosis", "Grand Pathsmanship", "Assimilance", "Magi-magic", "Kai-alchemy"]
ELEVEN = [*FIVE, "Kai-surge", "Animal Mastery", "Grand Nexus", "Kai-screen", "Grand Huntmastery", "Deliverance"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(20, **hero).do(f"goto {section}")

    return start


def test_the_rain_ruins_the_first_three_things_or_the_last_three(at):
    assert at(8, items=PACK).items == ["Torch", "Meal"]
    assert at(330, items=PACK).items == ["Rope", "Lantern"]
    assert at(330, items=PACK[:2]).items == []


def test_the_spiders_yield_only_to_one_kai_ray(at):
    hero = at(30, disciplines=ELEVEN, items=["Sword"], combat_skill=40, endurance=35)
    assert hero.ratio == -6
    hero.do("power kai-ray on", "dice 8", "fight")
    assert (hero.foes, hero.health) == ([18], 29)
    hero.do("power kai-blast on", "dice 8", "fight")
    assert (hero.foes, hero.health) == ([11], 27)


def test_the_dragon_is_fought_down_to_twenty_and_can_be_fled_after_three_rounds(at):
    hero = at(64, items=["Skarn-Ska", "Blue Diamond"], combat_skill=45, endurance=35)
    assert (hero.ratio, "evade" in hero.can) == (-1, False)
    hero.do("dice 0 0 0", "fight", "fight", "fight")
    assert (hero.foes, "evade" in hero.can) == ([27], True)
    assert hero.do("dice 6", "fight").open == [344]


def test_a_killing_blow_at_the_dragon_leads_the_same_way(at):
    assert at(185, items=["Sword"], combat_skill=70).do("dice 0", "fight").open == [70]


def test_each_blade_is_drawn_against_kekataag(at):
    hero = at(121, items=["Axe", "Sommerswerd"], combat_skill=52)
    assert hero.do("dice 0", "fight").foes == [58 - 24]
    assert at(211, items=["Axe", "Skarn-Ska"], combat_skill=52).ratio == 0


def test_with_neither_blade_the_first_two_rounds_are_free(at):
    hero = at(282, items=["Axe"], combat_skill=60).do("dice 1 1", "fight", "fight")
    assert hero.health == 25
    assert hero.do("dice 1", "fight").health == 20


@pytest.mark.parametrize(("way", "left"), [([195], 9), ([214, 257, 195], 8), ([332, 143, 103], 7)])
def test_each_slot_tried_costs_a_crown(at, way, left):
    assert at(109, gold=10).do(*(f"turn {section}" for section in way)).gold == left


def test_one_crown_in_the_wrong_slot_does_not_trap_the_hero(at):
    hero = at(109, gold=1).do("turn 214", "turn 257", "turn 195")
    assert (hero.gold, hero.open) == (0, [343])


@pytest.mark.parametrize(("throw", "to", "left"), [(8, 222, 2), (7, 291, 0)])
def test_the_spiders_take_three_arrows_or_all(at, throw, to, left):
    hero = at(283, items=["Bow", "Quiver"])
    assert hero.do("set arrows 2").open == [30]
    hero.do("set arrows 5", "turn 271", f"dice {throw}", "roll", f"turn {to}")
    assert hero.chart["ammunition"]["arrows"] == left


@pytest.mark.parametrize(("count", "to"), [(6, 187), (7, 219), (9, 219), (10, 82)])
def test_rank_decides_the_harm_of_the_dentaag(at, count, to):
    assert at(59, disciplines=ELEVEN[:count]).open == [to]


def test_the_potion_is_drunk_whole_or_half_but_not_both(at):
    hero = at(315, items=["Shamath's Potion"], endurance=(4, 30))
    whole, half = "choose 1", "choose 2"
    assert (hero.do(half).health, hero.items) == (9, ["Shamath's Potion"])
    hero.refused(whole)
    hero.refused(half)
    hero = at(315, items=["Shamath's Potion"], endurance=(4, 30)).do(whole)
    assert (hero.health, hero.items) == (30, [])


def test_deliverance_and_the_amulet_both_heal_at_the_gate(at):
    hero = at(186, disciplines=["Deliverance"], endurance=(4, 50)).do("turn 276", "turn 48", "dice 0", "roll")
    assert hero.health == 44


@pytest.mark.parametrize("section", [297, 338])
def test_the_flames_need_the_three_items(at, section):
    assert at(section, items=KEYS[:2]).status == "dead"
    hero = at(section, items=KEYS)
    assert hero.open == []
    assert hero.do("answer 56").open == []
    assert hero.do("answer 57", "turn 57").items == []


def test_the_new_swords_scabbard_needs_a_place_too(kai):
    hero = kai(20).become(items=["Shield", *(f"Token {number} as special" for number in range(10))]).do("goto 50")
    assert (hero.open, "drop Skarn-Ska" in hero.can) == ([], False)
    assert (hero.do("drop Shield").open, len(hero.chart["special"])) == ([296], 12)

"""The sections of book 27 that a plain list of effects would get wrong."""

import pytest

FIVE = ["Astrology", "Herbmastery", "Bardsmanship", "Elementalism", "Telegnosis"]
SUN_LORD = [*FIVE, "Magi-magic", "Kai-screen", "Grand Nexus", "Deliverance", "Assimilance", "Animal Mastery"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(27, **hero).do(f"goto {section}")

    return start


@pytest.mark.parametrize(("section", "wound", "damage"), [(46, 2, 2), (122, 4, 1), (248, 4, 1), (323, 2, 2)])
def test_the_claw_damages_both_bonuses_of_the_kai_weapon_and_no_other(at, section, wound, damage):
    hero = at(section, items=["Axe", "Valiance"])
    assert hero.health == 25 - wound
    assert hero.do("goto 33").ratio == 15 + 5 - damage - 37
    assert hero.do("goto 270").ratio == 15 + 8 - damage - 46
    assert hero.do("wield Axe").ratio == 15 - 46


def test_a_damaged_kai_weapon_is_still_the_kai_weapon(at):
    assert at(46, items=["Magnara"]).do("goto 260").open == [89, 107, 169]


@pytest.mark.parametrize(("section", "price", "bought"), [(2, 15, 218), (181, 12, 286), (258, 12, 286), (343, 16, 286)])
def test_only_a_hero_who_cannot_pay_for_the_robes_barters(at, section, price, bought):
    assert at(section, gold=price - 1).open in ([45], [83])
    hero = at(80, gold=price - 4).do(f"goto {section}")
    assert hero.open == [bought]
    assert hero.do(f"turn {bought}").gold == 1


def test_a_missing_part_of_the_barter_costs_another_item(at):
    hero = at(83, gold=9, items=["Axe", "Rope", "Alema"])
    assert (hero.items, hero.gold, hero.open) == (["Alema"], 5, [118])
    hero = at(45, gold=2, items=["Rope", "Comb", "Mirror", "Flute"]).do("drop Rope", "drop Comb", "drop Flute")
    assert (hero.items, hero.gold, hero.open) == (["Mirror"], 0, [118])


def test_the_toll_takes_crowns_only_from_a_hero_short_of_ren(at):
    hero = at(159, gold=3)
    assert hero.open == [133, 297]
    assert (hero.do("turn 133").gold, hero.open) == (1, [231])
    assert at(1, gold=5).do("bet 2", "goto 159").open == [241, 297]


@pytest.mark.parametrize(("arrows", "left"), [(0, 0), (1, 0), (5, 2), (6, 3)])
def test_buckshot_takes_the_greater_half_of_the_arrows(kai, arrows, left):
    hero = kai(27, items=["Bow", "Quiver"]).do(f"set arrows {arrows}", "goto 131")
    assert hero.chart["ammunition"]["arrows"] == left


def test_an_arrow_aimed_at_the_xanon_is_spent_only_if_loosed(at):
    hero = at(245, disciplines=["Kai-alchemy"], items=["Bow", "Quiver"]).do("set arrows 6")
    assert hero.do("turn 317", "turn 34", "turn 221").chart["ammunition"]["arrows"] == 6
    assert hero.do("goto 34", "turn 253").chart["ammunition"]["arrows"] == 5


def test_the_snake_weighs_rank_and_weakness(at):
    assert at(56, disciplines=FIVE).do("dice 5", "roll").open == [161]
    assert at(56, disciplines=SUN_LORD, endurance=(16, 25)).do("dice 2", "roll").open == [210]
    assert at(56, disciplines=SUN_LORD, endurance=(15, 25)).do("dice 3", "roll").open == [161]


def test_a_five_at_the_barrier_is_a_graze(at):
    assert at(38).do("dice 5", "roll").open == [198]


def test_the_xanon_take_the_claw_and_three_things_from_the_pack(at):
    hero = at(103, items=["Rope", "Comb", "Flute"])
    assert "Claw of Naar" in hero.items
    hero.refused("drop Claw of Naar")
    assert hero.do("goto 72").items == ["Siyenese Compass"]


def test_the_ring_may_be_held_back_but_the_talisman_may_not(at):
    assert at(207, items=["Tiger Ring"]).open == [55, 320]
    assert at(207, items=["Tiger Ring", "Gold Talisman"]).open == [87, 320]


@pytest.mark.parametrize(("section", "answer", "failure"), [(137, 246, 294), (226, 12, 244)])
def test_each_dial_gives_one_try(at, section, answer, failure):
    assert at(section).do("answer 13").open == [failure]
    assert at(section).do(f"answer {answer}").open == [answer]


def test_the_autarch_empties_the_pack_but_the_claw_comes_back(at):
    hero = at(246, endurance=(10, 25), items=["Poghlam", "Rope", "Axe"]).do("goto 175")
    assert (hero.health, "Poghlam" in hero.items) == (14, False)
    assert hero.do("goto 48", "turn 94").items == ["Axe"]
    assert hero.do("turn 344").items == ["Axe", "Claw of Naar"]

"""The sections of book 6 that a plain list of effects would get wrong."""

import pytest

ARCHER = ["Bow", "Quiver", "Arrow", "Arrow"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(6, **hero).do(f"goto {section}")

    return start


def test_the_strands_take_a_special_weapon_only_when_there_is_no_other(at):
    assert at(4, items=["Axe", "Sommerswerd"]).items == ["Sommerswerd"]
    assert at(4, items=["Sommerswerd", "Shield"]).items == ["Shield"]


def test_one_ticket_must_be_bought_and_is_remembered(at):
    assert at(102, gold=9).open == [68]
    hero = at(102, gold=30).do("turn 10")
    assert hero.open == []
    hero.do("choose 2").refused("choose 1")
    assert (hero.gold, hero.open) == (15, [82])
    assert (hero.do("goto 124").open, at(124).open) == ([59], [290])


def test_the_dormitory_is_paid_in_gold_or_else_in_kind(at):
    hero = at(17, gold=2, items=["Axe", "Rope"]).do("turn 144")
    assert (hero.gold, hero.items) == (0, ["Axe"])
    hero = at(17, gold=1, items=["Axe", "Rope", "Torch"]).do("turn 144", "drop Axe", "drop Rope")
    assert (hero.gold, hero.items, hero.open) == (1, ["Torch"], [300])
    assert at(17).open == [144]


def test_the_final_counts_only_mastery_of_the_bow(at):
    kit = ["Sommerswerd", "Shield", "Silver Helm", "Potion of Alether"]
    hero = at(26, items=kit, disciplines=["Weaponmastery Bow", "Psi-surge"]).do("power psi-surge on")
    assert hero.ratio == -10
    hero.refused("use Potion of Alether")
    assert (hero.do("dice 1", "fight").open, hero.health) == ([183], 25)


@pytest.mark.parametrize(("bow", "ratio", "ways"), [(60, -13, []), (214, -17, []), (298, -15, [335])])
def test_a_borrowed_bow_has_its_penalty_and_only_the_jakan_breaks(at, bow, ratio, ways):
    hero = at(bow).do("turn 340", "dice 1 2 5", "roll", "turn 26")
    assert hero.ratio == ratio
    assert hero.do("dice 0", "fight").open == ways


@pytest.mark.parametrize("bow", [60, 298])
@pytest.mark.parametrize(("faces", "way"), [("1 1 2", 103), ("1 2 2", 26)])
def test_mastery_adds_once_to_the_three_shots(at, bow, faces, way):
    assert at(bow, disciplines=["Weaponmastery Bow"]).do("turn 340", f"dice {faces}", "roll").open == [way]


def test_the_jakan_can_break_while_qualifying(at):
    assert at(298).do("turn 340", "dice 9 0 9", "roll").open == [103]
    assert at(60).do("turn 340", "dice 9 0 9", "roll").open == [26]


def test_a_bow_needs_an_arrow_except_at_the_tournament(at):
    assert at(219, items=["Bow"]).open == [78]
    assert at(219, items=ARCHER).open == [301]
    assert at(141, items=["Bow"]).open == [340]


def test_the_bonuses_to_a_shot_add_up(at):
    kit = ["Silver Bow of Duadon", "Quiver", "Arrow"]
    hero = at(224, items=kit, disciplines=["Weaponmastery Bow"]).do("turn 170", "dice 0", "roll")
    assert hero.open == [265]
    assert hero.do("goto 224").open == [92, 286]
    assert at(170, items=ARCHER, disciplines=["Huntmastery"]).do("dice 5", "roll").open == [265]


def test_the_horse_costs_gold_or_two_special_items(at):
    at(132, gold=19).refused("choose 1")
    hero = at(132, gold=25, items=["Shield", "Helmet"])
    assert hero.open == [176]
    hero.do("choose 1").refused("choose 2")
    assert (hero.do("turn 212").gold, hero.items) == (5, ["Shield", "Helmet"])


def test_altan_takes_the_prize_or_two_other_special_items(at):
    assert at(252).do("goto 325", "turn 45", "turn 212").items == []
    at(148, items=["Silver Bow of Duadon", "Shield"]).refused("choose 2")
    hero = at(148, items=["Silver Bow of Duadon", "Shield", "Helmet"]).do("choose 2")
    assert (hero.items, hero.open) == (["Silver Bow of Duadon"], [212])


@pytest.mark.parametrize(("way", "gold"), [(62, 14), (50, 6), (113, 6), (223, 6)])
def test_the_riddle_pays_evens(at, way, gold):
    assert at(245, gold=10).do("bet 4", f"turn {way}").gold == gold


def test_three_bets_on_the_rider_won_tied_and_lost(at):
    hero = at(284, gold=12)
    hero.refused("bet 11")
    assert (hero.do("bet 5", "dice 4 0", "roll").gold, hero.open) == (22, [336])
    assert hero.do("bet 5", "dice 3 0", "roll").gold == 22
    assert (hero.do("bet 5", "dice 2 0", "roll").gold, hero.open) == (17, [347])
    hero.refused("bet 1")


def test_a_ruined_gambler_must_raise_two_crowns(at):
    hero = at(284, gold=3, items=["Dagger", "Axe", "Silver Bow of Duadon"]).do("bet 3", "dice 0 0", "roll", "turn 76")
    hero.refused("sell Silver Bow of Duadon")
    assert hero.do("sell Dagger").open == [138]
    assert (hero.do("sell Axe").gold, hero.open) == (3, [336])


def test_a_plain_sword_with_a_name_pays_for_the_night(at):
    hero = at(76, items=["Captain D'Val's Sword"]).do("sell Captain D'Val's Sword")
    assert (hero.gold, hero.open) == (3, [336])


@pytest.mark.parametrize(("section", "price"), [(76, 5), (98, 6)])
def test_the_bow_from_book_5_sells_as_any_other(at, section, price):
    assert at(section, items=["Jakan Bow"]).do("sell Jakan Bow").gold == price


def test_the_statue_may_be_passed_without_naming_a_sum(at):
    assert at(220).open == at(220, gold=5).open == [73]
    assert at(220, gold=5).do("bet 2", "turn 73").gold == 3


def test_arrows_are_bought_by_twos_and_sold_by_fours(at):
    hero = at(98, gold=2, items=["Quiver"]).do("buy Arrow")
    hero.refused("sell Arrow")
    assert hero.do("buy Arrow", "sell Arrow").gold == 1


def test_the_first_tavern_takes_what_it_can(at):
    assert at(332, disciplines=["Divination"]).open == [91]
    assert at(172, gold=4).gold == 0
    assert at(232, gold=5).do("turn 328").gold == 0
    hero = at(232, gold=4)
    assert hero.open == [219]
    assert hero.do("turn 219").health == 22


def test_supper_may_cost_the_bed_and_rats_get_the_rest(at):
    assert at(253, gold=3).do("buy Meal", "eat").open == [54]
    hero = at(253, gold=3, items=["Meal", "Special Rations", "Rope"]).do("eat", "turn 35")
    assert (hero.gold, hero.items) == (0, ["Rope"])


@pytest.mark.parametrize("section", [116, 337])
def test_a_fight_that_can_be_evaded_only_at_its_start(at, section):
    hero = at(section, items=["Axe"])
    assert "evade" in hero.can
    hero.do("dice 5", "fight").refused("evade")


def test_the_yawshath_fights_hang_on_the_shot(at):
    assert at(12, items=["Axe"]).do("dice 1 1 1", "fight", "fight", "fight").health == 17
    hero = at(155, items=["Axe"])
    assert hero.ratio == -11
    assert hero.do("dice 0", "fight").ratio == -7


@pytest.mark.parametrize(("section", "way"), [(78, 180), (344, 310)])
def test_a_killing_throw_ends_a_fight_as_wearing_down_does(at, section, way):
    assert at(section, combat_skill=36, items=["Axe"]).do("dice 0", "fight").open == [way]


def test_the_dead_bring_surprise_and_cold_and_fear_the_sommerswerd(at):
    hero = at(270, items=["Sommerswerd"], disciplines=["Psi-surge"])
    assert hero.ratio == 3
    assert (hero.do("dice 5", "fight").foes, hero.health) == ([17], 21)
    hero = at(270, items=["Axe"], disciplines=["Huntmastery", "Nexus"]).do("dice 5", "fight")
    assert (hero.foes, hero.health) == ([30], 21)


def test_the_door_may_be_left_at_no_cost(at):
    assert at(156, items=["Axe"]).do("dice 1", "fight", "turn 339").health == 20


def test_the_map_of_varetta_is_had_once(at):
    assert at(193).do("turn 16").items == at(165, gold=5).do("turn 16").items == ["Map of Varetta"]


def test_a_newcomer_knows_neither_the_sage_nor_the_temple(at):
    assert (at(127).open, at(151).open) == ([6], [67, 108])

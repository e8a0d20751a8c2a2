"""The sections of book 12 that a plain list of effects would get wrong."""

import pytest

ARCHER = ["Bow", "Quiver", "Arrow", "Arrow", "Arrow"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(12, **hero).do(f"goto {section}")

    return start


def test_a_full_hero_makes_room_for_the_explosive_but_not_for_the_other_gifts(at):
    hero = at(166, items=["Sommerswerd", "Shield", *["Quiver"] * 10])
    assert hero.open == []
    hero.do("drop Shield", "turn 282", "turn 229", "goto 235")
    assert {"Crystal Explosive", "Korlinium Scabbard", "Golden Amulet", "Green Mask"} <= set(hero.items)


@pytest.mark.parametrize(("throw", "left"), [(0, 17), (5, 22), (1, 25)])
def test_solaris_softens_the_fall_but_never_heals(at, throw, left):
    hero = at(1, disciplines=["Invisibility", "Huntmastery", "Pathsmanship"]).do("set endurance 25 30", "goto 172")
    assert hero.do(f"dice {throw}", "roll").health == left


@pytest.mark.parametrize(
    ("start", "way", "left"),
    [
        (60, ["turn 270", "turn 12", "turn 135", "dice 0", "roll", "turn 313"], 2),
        (309, ["turn 77", "turn 5"], 2),
        (113, ["turn 131", "turn 259"], 0),
        (327, ["turn 49", "turn 107", "dice 7", "roll", "turn 211"], 2),
        (327, ["turn 49", "turn 107", "dice 6", "roll", "turn 245"], 1),
    ],
)
def test_each_shot_is_paid_once(at, start, way, left):
    assert at(start, items=ARCHER).do(*way).chart["arrows"] == left


def test_the_second_volley_needs_two_arrows_after_the_first_shot(at):
    assert at(131, items=ARCHER[:-1]).open == [292]


def test_a_long_weapon_is_no_handicap_on_the_stairs(at):
    assert [at(68, items=items).ratio for items in (["Spear"], ["Axe"], [])] == [-5, -7, -9]


def test_a_lost_first_round_makes_the_birds_later_wounds_last(at):
    hero = at(268, items=["Axe"]).do("dice 3 6 0", "fight", "fight", "fight")
    assert (hero.score("endurance"), hero.open) == ((14, 20), [14])
    hero = at(268, items=["Axe"]).do("dice 7 6 0", "fight", "fight", "fight")
    assert (hero.score("endurance"), hero.open) == ((16, 25), [14])
    assert at(268, items=["Axe"], combat_skill=22).do("dice 0", "fight").open == [14]


def test_the_egorgh_doubles_either_power(at):
    hero = at(2, items=["Axe"], disciplines=["Psi-surge"])
    assert (hero.ratio, hero.do("power psi-surge on").ratio) == (-3, 1)


def test_the_ictakko_shocks_only_when_it_wounds(at):
    hero = at(55, items=["Axe"]).do("dice 0", "fight")
    assert (hero.health, hero.do("dice 9", "fight").health) == (25, 21)


def test_huntmastery_still_feeds_beyond_argazad(at):
    assert at(36).health == 22
    assert at(36, disciplines=["Huntmastery"]).health == 25


def test_the_sommerswerd_stays_sheathed_on_the_wall(at):
    hero = at(22, items=["Sommerswerd", "Axe"]).do("wield Sommerswerd")
    assert (hero.ratio, hero.open) == (-2, [247])
    assert hero.do("turn 247").ratio == -6
    hero.refused("evade")
    assert hero.do("dice 9 9", "fight", "fight").ratio == -2


def test_helshezag_is_never_drawn_unasked(at):
    hero = at(342, items=["Sommerswerd", "Helshezag", "Axe"]).do("wield Sommerswerd")
    assert (hero.ratio, hero.do("wield Helshezag").ratio) == (-17, -12)


def test_only_the_dagger_hurts_kraagenskul_until_the_sword_is_back(at):
    hero = at(75, items=["Sommerswerd", "Axe"]).do("wield Sommerswerd", "dice 0 0 0", "fight", "fight", "fight")
    assert (hero.foes, hero.ratio) == ([29], -7)
    hero = at(75, items=["Sommerswerd", "Dagger of Vashna"]).do("wield Dagger of Vashna", "dice 0", "fight")
    assert (hero.foes, hero.ratio) == ([21], -8)


def test_helshezag_takes_no_toll_before_it_is_kept(at):
    hero = at(133).do("dice 0 0", "fight", "fight")
    assert (hero.ratio, hero.score("endurance"), hero.items) == (-13, (25, 25), [])


@pytest.mark.parametrize("weapon", ["Helshezag", "Dagger of Vashna"])
def test_a_darklords_weapon_gives_7_against_taktaal_and_12_against_gnaag(at, weapon):
    assert at(230, items=["Axe", weapon]).ratio == 15 + 7 - 36
    assert at(88, items=["Axe", weapon]).ratio == 15 + 12 - 50


def test_the_sergeant_arrests_a_hero_with_nothing_to_offer(at):
    assert at(314).open == [126]
    assert at(79).do("goto 314").open == [202]
    assert at(79, gold=1).do("goto 314").open == [126, 202]


def test_a_winning_stake_comes_back_doubled(at):
    hero = at(79, gold=10).do("goto 61")
    hero.refused("bet 31")
    assert hero.do("bet 20", "turn 265").chart["coins"]["kika"] == 50
    assert hero.do("goto 43").chart["coins"]["kika"] == 25
    assert hero.do("goto 61", "bet 20", "turn 225").chart["coins"]["kika"] == 5
    assert (hero.do("goto 184").open, hero.gold) == ([254], 10)


def test_the_herbs_become_adgana_or_are_thrown_away(at):
    assert at(317, disciplines=["Curing"]).do("take Pouch of Herbs", "turn 188", "turn 145").items == ["Adgana"]
    assert at(317).do("take Pouch of Herbs", "turn 188", "turn 201").items == []


def test_the_cube_can_be_taken_after_the_warning_and_kills(at):
    hero = at(308, disciplines=["Divination"]).do("take Black Key", "turn 179")
    hero.refused("take Black Key")
    hero.do("take Black Cube", "turn 263", "turn 130", "turn 278", "turn 54")
    assert hero.open == [40]


def test_the_key_from_torgar_does_not_fit(at):
    assert at(130, items=["Black Key (Torgar)"]).open == [29]


def test_the_magic_arrow_takes_a_place_in_a_full_quiver(at):
    hero = at(187, items=[*ARCHER, "Arrow", "Arrow", "Arrow"]).do("take Zejar-dulaga", "turn 54")
    assert hero.chart["arrows"] == 5
    assert hero.do("goto 176", "turn 238").chart["arrows"] == 5

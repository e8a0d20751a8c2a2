"""The sections of book 24 that a plain list of effects would get wrong."""

import pytest


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(24, **{"combat_skill": 30, "endurance": 35} | hero).do(f"goto {section}")

    return start


@pytest.mark.parametrize(
    ("disciplines", "to"),
    [(["Grand Huntmastery"], 30), (["Assimilance"], 30), (["Grand Huntmastery", "Assimilance"], 218)],
)
def test_dodging_the_pitchfork_needs_both_disciplines(at, disciplines, to):
    assert at(16, disciplines=disciplines).do("dice 1", "roll").open == [to]


def test_the_cell_window_ruins_neither_bow_nor_kai_weapon(at):
    assert at(39, items=["Bow", "Axe", "Alema"]).items == ["Bow", "Alema"]
    hero = at(39, items=["Bow", "Alema"])
    assert (hero.items, hero.open) == (["Bow", "Alema"], [27])


def test_the_farmers_son_takes_half_of_each_blow(at):
    hero = at(53, combat_skill=25, items=["Magnara"]).do("dice 2", "fight")
    assert (hero.foes, hero.health) == ([19], 31)


@pytest.mark.parametrize(("throw", "loss"), [(0, 4), (1, 2), (8, 4), (9, 2)])
def test_the_serpent_bites_harder_on_an_even_throw(at, throw, loss):
    assert at(62).do(f"dice {throw}", "roll").health == 35 - loss


def test_the_kai_clothes_need_two_places(at):
    hero = at(156, items=["Meal"] * 8 + ["Rope", "Lute"]).do("drop Rope")
    assert hero.open == []
    assert (hero.do("drop Lute").items, hero.open) == (["Meal"] * 8 + ["Kai Clothes"], [261])


def test_the_worst_lightning_spares_the_kai_clothes(at):
    assert at(67, items=["Kai Clothes", "Rope"]).items == ["Kai Clothes"]


@pytest.mark.parametrize(
    ("section", "plain", "screen", "surge"),
    [(75, -24, -21, -24), (136, -24, -21, -20), (154, -28, -28, -28), (182, -21, -18, -21)],
)
def test_each_vial_changes_the_first_fight_with_zorkaan(at, section, plain, screen, surge):
    ratios = [at(section, disciplines=known, items=["Alema"]).ratio for known in ([], ["Kai-screen"], ["Kai-surge"])]
    assert ratios == [plain, screen, surge]


def test_the_first_fight_with_zorkaan_lasts_three_rounds(at):
    hero = at(75, items=["Alema"]).do("dice 0 0 0", "fight", "fight")
    assert hero.open == []
    assert hero.do("fight").open == [209]


@pytest.mark.parametrize(("throw", "to"), [(1, 111), (2, 64)])
def test_the_joust_goes_to_whoever_loses_less_in_one_round(at, throw, to):
    assert at(80, combat_skill=48).do(f"dice {throw}", "fight").open == [to]


def test_the_dog_is_fought_bare_handed_and_is_unhurt_for_two_rounds(at):
    hero = at(312, items=["Kaistar"])
    assert hero.ratio == 5
    assert hero.do("dice 0 0", "fight", "fight").foes == [18]


@pytest.mark.parametrize(("weapon", "to"), [("Alema", 80), ("Kaistar", 300)])
def test_the_charge_counts_mastery_of_the_kai_weapon_only(at, weapon, to):
    hero = at(178, disciplines=["Grand Weaponmastery Axe"], items=["Axe", weapon])
    assert hero.do("dice 2", "roll").open == [to]


@pytest.mark.parametrize(("throw", "to", "gold"), [(4, 32, 10), (5, 234, 6)])
def test_the_old_woman_keeps_only_an_offer_that_she_accepts(at, throw, to, gold):
    hero = at(328, gold=10).do("bet 4", f"dice {throw}", "roll")
    assert (hero.open, hero.gold) == ([to], gold)


@pytest.mark.parametrize(("section", "right", "wrong"), [(148, 280, 248), (158, 221, 26), (297, 40, 248)])
def test_a_lock_gives_one_try(at, section, right, wrong):
    assert at(section).do(f"answer {right}").open == [right]
    hero = at(section).do("answer 1")
    hero.refused(f"answer {right}")
    assert hero.open == [wrong]


def test_a_forfeited_kai_screen_gives_no_bonus(at):
    hero = at(289, disciplines=["Kai-screen", "Astrology"])
    assert hero.open == []
    assert hero.do("drop Kai-screen", "turn 157", "turn 92").ratio == -18

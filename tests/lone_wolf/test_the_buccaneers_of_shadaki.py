"""The sections of book 22 that a plain list of effects would get wrong."""

import pytest

from tests.player import Player
from turnto import api

FIVE = ["Astrology", "Herbmastery", "Bardsmanship", "Elementalism", "Assimilance"]
KIT = ["Spawnsmite", "Sword", "Rope", "Flute", "Moonstone", "Silver Clasp"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(22, **{"combat_skill": 30, "endurance": 35} | hero).do(f"goto {section}")

    return start


def test_the_hero_sets_out_with_one_moonstone(library):
    hero = Player(api.play("the-buccaneers-of-shadaki", seed=1, quick=True, autosave=False))
    assert hero.items.count("Moonstone") == 1


def test_the_gifts_of_kitaezi_heal_and_help_in_a_fight(at):
    hero = at(167, endurance=(20, 35)).do("use Pouch of Seota Dust")
    assert (hero.health, hero.do("goto 89").ratio) == (30, 2)


def test_the_emporium_takes_nobles_and_no_crowns(at):
    hero = at(57, gold=10)
    hero.refused("buy Rope")
    hero.do("goto 8", "dice 1", "roll", "goto 57", "buy Rope", "buy Silver Mirror").refused("buy Hammer")
    assert (hero.items, hero.gold) == (["Rope", "Silver Mirror"], 10)


def test_either_coin_pays_the_ferry(at):
    assert at(66, gold=1).open == [287]
    assert at(66, gold=2).do("turn 188").gold == 0
    assert at(8).do("dice 0", "roll", "goto 66").open == [188]


@pytest.mark.parametrize(("taken", "back"), [(52, 81), (148, 187), (210, 234), (228, 302), (345, 81)])
def test_the_gaol_leaves_special_items_but_for_the_kai_weapon(at, taken, back):
    hero = at(taken, items=KIT, gold=10)
    assert (hero.items, hero.gold) == (["Moonstone", "Silver Clasp"], 10)
    assert sorted(hero.do(f"goto {back}").items) == sorted(KIT)


def test_the_villagers_take_everything_and_it_all_comes_back(at):
    hero = at(8, items=["Quiver", *KIT], gold=10).do("set arrows 4", "dice 1", "roll")
    chart = hero.chart
    assert (hero.do("goto 20").items, hero.gold) == ([], 0)
    assert hero.do("goto 308").chart == chart


@pytest.mark.parametrize(("throw", "left"), [(0, 26), (1, 28), (8, 26), (9, 28)])
def test_the_pike_and_the_monster_both_wound(at, throw, left):
    assert at(202).do(f"dice {throw}", "roll").health == left


@pytest.mark.parametrize(
    ("section", "weapon", "ratio"),
    [(67, "Ulnarias", -5), (166, "Spawnsmite", -4), (86, "Illuminatus", -3), (224, "Valiance", -10)],
)
def test_the_scene_calls_up_a_kai_weapons_higher_bonus(at, section, weapon, ratio):
    assert at(section, items=[weapon]).ratio == ratio


def test_the_thrown_kai_weapon_leaves_a_round_unarmed_and_then_a_plain_weapon(at):
    hero = at(105, disciplines=["Grand Weaponmastery Sword"], items=["Kaistar", "Sword"])
    assert hero.ratio == -4
    assert hero.do("dice 5", "fight").ratio == 1


def test_the_dropped_kai_weapon_can_be_left_only_for_a_plain_one(at):
    assert at(31, items=["Valiance", "Bow"]).open == [227]
    assert at(31, items=["Valiance", "Mace"]).do("turn 176").ratio == -21


def test_sesketera_breaks_the_bow_and_fights_two_rounds(at):
    hero = at(43, combat_skill=50, items=["Bow", "Quiver"]).do("set arrows 2", "turn 274", "dice 8", "roll", "turn 106")
    assert (hero.items, hero.chart["ammunition"]["arrows"]) == (["Quiver"], 1)
    assert hero.do("dice 5 5", "fight all").open == [215]


@pytest.mark.parametrize(("disciplines", "to"), [(["Grand Nexus"], 241), (["Grand Nexus", "Grand Huntmastery"], 135)])
def test_dodging_the_dagger_needs_both_disciplines(at, disciplines, to):
    assert at(237, disciplines=disciplines).do("dice 3", "roll").open == [to]


def test_improved_assimilance_needs_a_sixth_discipline(at):
    assert at(254, disciplines=FIVE).open == [154]
    assert at(254, disciplines=[*FIVE, "Telegnosis"]).open == [96]


def test_a_sale_decides_the_way_out_of_the_emporium(at):
    hero = at(278, items=["Nhang Doll"])
    assert hero.open == [320]
    assert hero.do("sell Nhang Doll").open == [232]


def test_the_thief_never_takes_the_moonstone(at):
    hero = at(223, items=["Moonstone", "Silver Clasp"], gold=9)
    assert (hero.items, hero.gold) == (["Moonstone"], 0)


@pytest.mark.parametrize(("section", "answer", "to"), [(2, 80, 80), (2, 120, 303), (107, 120, 120), (107, 80, 158)])
def test_the_globes_give_one_try(at, section, answer, to):
    hero = at(section).do(f"answer {answer}")
    assert hero.section == to or hero.open == [to]

"""Saves of format 1 in a Lone Wolf book that was then played by hand, and is now refereed."""

from pathlib import Path

import pytest

from tests.player import Player
from turnto import api

SAMPLES = Path(__file__).parent / "format-1" / "series"


@pytest.fixture
def resume(home, skeleton_home, monkeypatch):
    monkeypatch.setenv("TURNTO_HOME", str(skeleton_home))
    return lambda name: Player(api.resume(SAMPLES / f"{name}.toml", autosave=False))


def test_what_was_typed_becomes_real_and_no_limit_takes_anything(resume):
    hero = resume("veteran")
    chart = hero.chart
    assert chart["disciplines"] == ["Weaponmastery (Sword, Short Sword, Bow)", "Huntmastery", "Psi-surge"]
    assert {"Hunting", "Juggling"} < set(chart["former_disciplines"])
    assert (chart["weapons"], chart["arrows"]) == (["Warhammer", "Mace", "Bow", "Mace", "Dagger"], 6)
    assert (len(chart["backpack"]), hero.gold, hero.reply["refereed"]) == (9, 70, True)
    assert hero.do("undo", "undo").section == 1
    assert hero.chart["disciplines"] == chart["disciplines"]


def test_his_past_says_where_he_has_been(resume):
    assert resume("veteran").open == [233]


def test_where_his_past_is_lost_both_ways_are_open(resume):
    hero = resume("without-history")
    assert hero.open == [6, 233]
    assert "does not say where" in hero.do("goto 127").events


def test_a_hero_half_made_is_finished_by_the_rules(resume):
    hero = resume("making").do("pick Animal Control", "start")
    assert (hero.section, hero.chart["disciplines"]) == (1, ["Curing", "Nexus", "Animal Control"])


def test_a_fight_goes_on_as_it_began(resume):
    hero = resume("fighting")
    assert (hero.section, hero.health, hero.foes, hero.ratio) == (77, 17, [25], -5)
    assert hero.do("dice 0 0 0", "fight all").open == [297]


def test_a_grand_master_keeps_his_past_in_the_book_before(resume):
    hero = resume("grand-master")
    assert hero.chart["disciplines"] == ["Kai-surge", "Grand Weaponmastery (Axe, Bow)"]
    assert (hero.chart["former_disciplines"], hero.foes) == (["Curing", "Weaponmastery (Sword)"], [42])
    assert hero.do(*["undo"] * 7).reply["book"] == "the-masters-of-darkness"
    assert hero.chart["disciplines"] == ["Curing", "Weaponmastery (Sword)"]


def test_a_hero_of_the_new_order_has_his_kai_weapon_and_curing(resume):
    hero = resume("new-order").do("enemy 30 10 Foe")
    assert (hero.chart["disciplines"], hero.chart["former_disciplines"], hero.ratio) == (["Astrology"], ["Curing"], 5)

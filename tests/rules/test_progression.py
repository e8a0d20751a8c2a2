"""An invented order of wardens, whose whole progression is data."""

import pytest

from tests.player import Player
from turnto import api
from turnto.errors import TurntoError

WARDENS = """
title = "Wardens"
extends = "lone-wolf"
keeps = ["Healing", "Weaponskill", "Mindblast"]
discipline_picks = 2
gain_per_book = { endurance = 2 }
ranks = ["Usher", "Warden", "Reeve"]
rank_offset = 1
max_special_items = 2
ammunition = { bolts = "Bolt" }

[disciplines]
Salves = { about = "Mend.", heals = 2, replaces = "Healing" }
Thunder = { about = "Shout." }
Lore = { about = "Know." }

[disciplines.Arms]
about = "Drill."
skill = 3
masters = ["Axe", "Sword", "Mace", "Spear"]
weapon_picks = 2
replaces = "Weaponskill"
at_rank = { Warden = { unarmed = -1 }, Reeve = { skill = 5 } }

[circles]
Hearth = { needs = ["Salves", "Lore"], adds = { combat_skill = 1, endurance = 3 } }

[powers]
growl = { name = "Growl", discipline = "Thunder", skill = 1, immunity = "Growl", replaces = "Mindblast" }
quake = { name = "Quake", discipline = "Thunder", rank = "Reeve", skill = 9, cost = 5 }

[powers.roar]
name = "Roar"
discipline = "Thunder"
skill = 4
cost = 2
above = 6
immunity = "Roar"
replaces = "Mindblast"
at_rank = { Reeve = { cost = 1 } }

[items]
Bolt = { kind = "ammunition" }
Case = { kind = "special", holds = { Bolt = 3 } }
Writ = { kind = "special", slots = 0 }
"""
SECTIONS = """
[sections.1]
choices = [{ to = 2 }, { to = 3 }, { to = 9 }, { to = 4, if = { at_least = { bolts = 2 } } }]
[sections.2]
do = [{ fight = [{ name = "Boar", skill = 15, health = 30 }] }]
choices = [{ to = 9 }]
[sections.3]
do = [{ fight = { foes = [{ name = "Deaf Boar", skill = 15, health = 30 }], modifiers = [{ immune = "Roar" }] } }]
choices = [{ to = 9 }]
[sections.4]
do = [{ lose = "Bolt" }, { offer = ["Bolt", "Bolt"] }]
choices = [{ to = 9 }]
[sections.9]
ending = "victory"
"""


@pytest.fixture
def books(write_book, tmp_path):
    """A Kai book, and then two of the wardens, each the sequel of the one before."""
    (tmp_path / "wardens.toml").write_text(WARDENS)
    later = [write_book(SECTIONS, "wardens.toml", 'next = "third"', "second")]
    later.append(write_book(SECTIONS, "wardens.toml", "", "third"))
    for path in later:
        api.play(path, autosave=False)
    return [
        write_book("[sections.1]\nchoices = [{ to = 9 }]\n[sections.9]\nending = 'victory'", head='next = "second"'),
        *later,
    ]


@pytest.fixture
def warden(books):
    return lambda **hero: Player(api.play(books[1], seed=1, quick=True)).become(**hero)


def test_a_new_hero_picks_disciplines_and_then_weapons_to_master(books):
    player = Player(api.play(books[1], seed=1)).do("pick Arms", "pick Lore")
    assert player.refused("pick Salves") == "You have picked enough."
    assert player.refused("start") == "Pick 2 more weapons to master first."
    player.do("pick arms axe", "pick arms mace")
    assert player.refused("pick arms sword") == "You have picked enough."
    player.do("unpick arms mace", "pick Arms (Spear)", "start")
    assert (player.chart["disciplines"], player.chart["rank"]) == (["Arms (Axe, Spear)", "Lore"], "Usher")


def test_a_returning_hero_gains_a_discipline_a_weapon_a_rank_and_health(warden):
    player = warden(disciplines=["Arms Axe", "Arms Mace", "Lore"]).do("turn 9", "next")
    assert player.refused("unpick arms axe")
    player.do("pick Thunder", "pick arms sword")
    assert not [command for command in player.can if command.startswith("pick")]
    assert (player.do("start").chart["rank"], player.score("endurance")) == ("Warden", (27, 27))


def test_a_mastered_weapon_and_bare_hands_improve_with_rank(warden):
    player = warden(disciplines=["Arms Axe", "Salves"]).do("turn 2")
    assert player.ratio == -4
    assert player.do("learn Thunder").ratio == -1 + 1
    assert player.do("add Sword").ratio == 1
    assert player.do("add Axe", "wield Axe").ratio == 3 + 1
    assert player.do("learn Lore").ratio == 5 + 1 + 1
    assert player.do("forget Arms", "learn Arms").chart["disciplines"][-1] == "Arms"


def test_a_circle_comes_and_goes_with_its_disciplines_and_never_kills(warden):
    player = warden(disciplines=["Salves"], endurance=(10, 25)).do("learn Lore")
    assert (player.score("combat_skill"), player.score("endurance")) == ((16, 16), (13, 28))
    player.do("set endurance 2", "forget Salves")
    assert (player.score("combat_skill"), player.score("endurance")) == ((15, 15), (1, 25))


def test_a_power_is_paid_for_each_round_and_gives_way_to_the_free_one(warden):
    player = warden(disciplines=["Thunder"], items=["Axe"], endurance=(8, 25)).do("turn 2")
    assert player.ratio == 1
    assert player.do("power roar on").ratio == 4
    assert (player.do("dice 9", "fight").health, player.ratio) == (6, 1)
    assert player.do("dice 9", "fight").health == 6


def test_a_power_is_idle_and_free_against_a_foe_that_is_immune(warden):
    player = warden(disciplines=["Thunder"], items=["Axe"]).do("power roar on", "turn 3")
    assert (player.ratio, player.do("dice 9", "fight").health) == (1, 25)


def test_a_power_needs_its_discipline_and_rank_and_only_one_is_on(warden):
    assert warden().refused("power roar on") == "Needs Thunder."
    player = warden(disciplines=["Thunder"], items=["Sword"])
    assert player.refused("power quake on") == "Needs Thunder and the rank of Reeve."
    player.do("learn Arms", "learn Salves", "learn Lore", "set combat_skill 15 15", "power quake on", "turn 2")
    assert player.ratio == 9
    assert (player.do("power roar on").ratio, player.do("dice 9", "fight").health) == (4, 28 - 1)


@pytest.mark.parametrize("health", [5, 7, 9, 14])
def test_the_odds_follow_a_power_as_it_runs_out(warden, health):
    """The chance now is the mean of the chances after each throw."""
    player = warden(disciplines=["Thunder"], items=["Axe"], endurance=(health, 25))
    forecast = player.do("power roar on", "turn 2", "save before").fight["win_chance"]
    after = [player.do("load before", f"dice {face}", "fight").fight["win_chance"] for face in range(10)]
    assert 0 < forecast < 1
    assert forecast == pytest.approx(sum(after) / 10, abs=1e-5)


def test_ammunition_needs_something_to_hold_it_and_goes_with_that(warden):
    player = warden()
    assert player.refused("add Bolt") == "You have nothing to hold it."
    assert player.do("add Case", "add Case", "set bolts 1").open == [2, 3, 9]
    assert player.refused("set bolts 7")
    player.do("set bolts 6", "turn 4", "take Bolt")
    assert player.refused("take Bolt") == "You can hold only 6."
    assert "Bolt ×3" in player.do("remove Case").events


def test_special_items_have_a_limit_that_some_are_outside(warden):
    player = warden(items=["Shield", "Helmet", "Writ"])
    assert player.refused("add Case") == "You can carry only 2 Special Items."


def test_a_veteran_of_the_old_order_picks_afresh_and_keeps_what_does_not_stack(books):
    kai = ["Healing", "Weaponskill Axe", "Mindblast", "Tracking"]
    player = Player(api.play(books[0], seed=1, quick=True)).become(kai, ["Axe"]).do("turn 9", "next")
    assert player.chart["disciplines"] == []
    player.do("pick Lore", "pick Thunder", "start", "set endurance 10")
    assert (player.chart["rank"], player.do("turn 2").health) == ("Usher", 11)
    assert player.ratio == 2 + 1
    assert player.do("learn Arms Sword").ratio == 2 + 1
    assert player.do("learn Arms Axe").ratio == 3 + 1
    assert player.do("learn Salves", "goto 1", "set endurance 10", "turn 2").health == 12


def test_a_hero_whose_last_book_completes_the_old_order_keeps_even_what_he_never_picked(books):
    nine = ["Camouflage", "Hunting", "Sixth Sense", "Tracking", "Weaponskill Axe", "Mindshield", "Mindblast"]
    nine += ["Animal Kinship", "Mind Over Matter"]
    player = Player(api.play(books[0], seed=1, quick=True)).become(nine).do("turn 9", "next")
    assert player.do("pick Lore", "pick Thunder", "start", "set endurance 10", "turn 2").health == 11


def test_it_all_survives_a_save(warden):
    player = warden(disciplines=["Arms Axe", "Thunder"], items=["Axe", "Case", "Bolt"]).do("power roar on", "turn 2")
    resumed = Player(api.resume())
    assert (resumed.chart, resumed.fight) == (player.chart, player.fight)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('needs = ["Salves"', 'needs = ["Slaves"'),
        ("at_rank = { Warden", "at_rank = { Slaves"),
        ('keeps = ["Healing"', 'keeps = ["Slaves"'),
        ('bolts = "Bolt"', 'bolts = "Slaves"'),
        ('discipline = "Thunder"\n', 'discipline = "Slaves"\n'),
    ],
)
def test_a_name_that_the_rule_set_lacks_is_refused(tmp_path, right, wrong):
    (tmp_path / "slip.toml").write_text(WARDENS.replace(right, wrong))
    with pytest.raises(TurntoError, match=r"slip\.toml: .*Slaves"):
        api.paper(tmp_path / "slip.toml")

"""The sections of book 17 that a plain list of effects would get wrong."""

import pytest

QUIET = ["Animal Mastery", "Assimilance", "Kai-screen", "Telegnosis", "Magi-magic", "Kai-alchemy", "Grand Nexus"]
PACK = ["Rope", "Lantern", "Blanket", "Torch", "Tinderbox", "Meal", "Potion of Laumspur"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(17, **{"combat_skill": 40, "endurance": 35} | hero).do(f"goto {section}")

    return start


def test_the_dessi_stone_doubles_one_weapon_against_the_undead_alone(at):
    hero = at(220, items=["Sword", "Axe"])
    assert hero.do("goto 121", "dice 8", "fight").foes == [34]
    assert hero.do("wield Axe", "dice 8", "fight").foes == [29]
    assert hero.do("wield Sword", "goto 27", "dice 8", "fight").foes == [34]


def test_the_cell_gives_back_all_but_the_gold_and_two_things(at):
    hero = at(220, gold=20, items=["Sword", *PACK, "Green Gem"]).do("goto 282", "goto 171")
    assert hero.items == ["Platinum Amulet"]
    hero.do("goto 63")
    assert (hero.chart["backpack"], hero.gold, "Green Gem" in hero.items) == (PACK[2:], 0, True)
    assert hero.do("goto 121", "dice 8", "fight").foes == [34]


@pytest.mark.parametrize(("section", "kept"), [(68, [4, 5, 6]), (138, [4, 6]), (169, [1, 2, 3, 5, 7])])
def test_the_lake_takes_by_place(at, section, kept):
    assert at(section, items=PACK).items == [PACK[place - 1] for place in kept]


@pytest.mark.parametrize(("face", "left"), [(0, 58), (7, 46)])
def test_tagazin_starts_weakened_by_twice_the_roll(at, face, left):
    assert at(123).do(f"dice {face}", "roll", "turn 45").foes == [left]


def test_the_fight_with_tagazin_stops_at_25(at):
    hero = at(123, combat_skill=45, disciplines=["Kai-surge"], items=["Sword"]).do("dice 7", "roll", "turn 45")
    assert hero.ratio == -10
    assert hero.do("power kai-surge on", "dice 0", "fight").open == []
    assert (hero.do("dice 0", "fight").foes, hero.open) == ([24], [168])


@pytest.mark.parametrize(("disciplines", "face", "left"), [([], 0, 15), ([], 3, 29), (["Deliverance"], 0, 25)])
def test_tagazin_breaks_the_weapon_and_deliverance_halves_his_blow(at, disciplines, face, left):
    hero = at(75, disciplines=disciplines, items=["Axe", "Sword"]).do(f"dice {face}", "roll")
    assert (hero.items, hero.health) == (["Sword"], left)


@pytest.mark.parametrize(("section", "doom", "safe"), [(35, 173, 293), (281, 173, 293), (96, 238, 32), (287, 238, 32)])
def test_the_sommerswerd_betrays_you_only_if_it_strikes(at, section, doom, safe):
    hero = {"combat_skill": 70, "items": ["Sommerswerd", "Axe"]}
    assert at(section, **hero).do("dice 0", "fight").open == [doom]
    assert at(section, **hero).do("wield Axe", "dice 0", "fight").open == [safe]


@pytest.mark.parametrize(("section", "ratio"), [(23, -6), (50, -10), (89, 0), (125, -8), (130, -13), (275, 0)])
def test_a_sheathed_sommerswerd_gives_nothing(at, section, ratio):
    assert at(section, items=["Sommerswerd", "Axe"]).ratio == ratio


def test_the_drawn_sommerswerd_doubles_once_and_spares_two_rounds(at):
    hero = at(110, combat_skill=30, items=["Axe", "Sommerswerd"]).do("dice 1 1 1", "fight", "fight", "fight")
    assert (hero.foes, hero.health) == ([42], 30)


def test_the_search_party_doubles_the_mind(at):
    hero = at(31, disciplines=["Kai-surge"])
    assert (hero.ratio, hero.do("power kai-surge on").ratio) == (8, 16)


@pytest.mark.parametrize(("others", "ratio"), [(4, -10), (5, -5), (6, -1)])
def test_the_climb_goes_by_rank(at, others, ratio):
    disciplines = ["Grand Weaponmastery Broadsword", *QUIET[:others]]
    assert at(67, disciplines=disciplines, items=["Broadsword"]).ratio == ratio


@pytest.mark.parametrize(
    ("section", "disciplines", "least", "short", "enough"),
    [
        (19, QUIET[:4], 8, 65, 143),
        (19, QUIET, 7, 65, 143),
        (175, QUIET, 6, 328, 203),
        (201, QUIET, 6, 132, 317),
        (201, [*QUIET, "Grand Huntmastery"], 2, 132, 317),
        (124, ["Grand Pathsmanship"], 6, 102, 85),
        (124, ["Grand Pathsmanship", "Grand Huntmastery"], 4, 102, 85),
    ],
)
def test_bonuses_for_rank_and_for_a_pair_of_disciplines(at, section, disciplines, least, short, enough):
    assert at(section, disciplines=disciplines).do(f"dice {least - 1}", "roll").open == [short]
    assert at(section, disciplines=disciplines).do(f"dice {least}", "roll").open == [enough]


def test_an_oiled_rope_serves_and_is_lost(at):
    hero = at(15, items=["Coil of Oiled Rope"])
    assert hero.open == [323]
    assert hero.do("turn 323", "dice 3", "roll", "turn 285").items == []


def test_the_deathlord_is_fought_with_the_spike_alone(at):
    hero = at(220, combat_skill=55, disciplines=["Grand Weaponmastery Dagger"], items=["Sword"])
    assert hero.do("goto 128", "goto 77", "wield Sword").ratio == 0
    assert hero.do("dice 0", "fight").foes == [27]


@pytest.mark.parametrize("section", [270, 298, 314])
def test_a_veteran_still_hunts(at, section):
    assert (at(section).health, at(section, disciplines=["Huntmastery"]).health) == (32, 35)

"""The sections of book 18 that a plain list of effects would get wrong."""

import pytest

# None of these bears on the sections below, so they only make up a rank.
SPARE = ["Deliverance", "Animal Mastery", "Grand Pathsmanship", "Kai-screen", "Grand Huntmastery", "Kai-surge"]
PACK = ["Hammer", "Lantern", "Spyglass", "Rope", "Mirror"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(18, **{"combat_skill": 30, "endurance": 35} | hero).do(f"goto {section}")

    return start


def test_a_newcomer_has_been_nowhere(at):
    assert [at(section).open for section in (56, 90, 121, 175, 240, 280)] == [[62], [184], [84], [48], [205], [67]]


def test_the_smith_takes_lune_or_the_third_thing_in_the_pack(at):
    assert at(270, gold=3).do("goto 75", "turn 234").gold == 0
    hero = at(75, gold=4, items=PACK)
    assert hero.open == [259]
    assert hero.do("turn 259").items == ["Hammer", "Lantern", "Rope", "Mirror"]


def test_the_bribe_is_gold_or_half_the_pack_and_a_special_item(at):
    hero = at(317, gold=20, items=PACK)
    assert (hero.gold, hero.items) == (0, PACK)
    hero = at(317, gold=19, items=[*PACK, "Silver Helm", "Sommerswerd"])
    hero.do("drop Rope", "drop Hammer", "drop Silver Helm")
    assert (hero.gold, hero.items, hero.open) == (19, ["Lantern", "Spyglass", "Mirror", "Sommerswerd"], [209])


def test_the_gateman_never_gets_the_sun_crystal(at):
    hero = at(100, gold=3, items=["Silver Seal"]).do("turn 323")
    assert hero.open == [331]
    assert hero.do("turn 331").items == ["Sun-crystal"]


def test_capture_spares_special_items_and_the_saddlebags_bring_a_new_pack(at):
    hero = at(270, gold=9, items=["Axe", "Talisman of Ishir", "Sommerswerd"]).do("turn 236")
    assert (hero.items, hero.gold, hero.health) == (["Sommerswerd"], 0, 32)
    assert not hero.chart["coins"].get("lune")
    hero.do("goto 202")
    assert (hero.chart["backpack"], hero.gold, hero.chart["ammunition"]["arrows"]) == (["Rope", "Meal", "Meal"], 3, 3)


def test_one_cure_is_spent_on_the_plague(at):
    hero = at(23, items=["Oede Herb", "Matho's Potion"]).do("turn 113", "drop Matho's Potion")
    assert (hero.items, hero.health) == (["Oede Herb"], 29)


@pytest.mark.parametrize(("section", "face", "left"), [(128, 0, 25), (128, 7, 29), (325, 8, 30), (296, 0, 25)])
def test_rolled_wounds(at, section, face, left):
    assert at(section).do(f"dice {face}", "roll").health == left


@pytest.mark.parametrize(("others", "way"), [(4, 251), (5, 5), (6, 5), (7, 227)])
def test_the_spell_in_the_river_depends_on_rank(at, others, way):
    assert at(232, disciplines=["Kai-alchemy", *[*SPARE, "Grand Nexus"][:others]]).open == [way]


@pytest.mark.parametrize(("count", "least"), [(4, 4), (5, 4), (6, 3)])
def test_only_ranks_above_guardian_add_to_the_roll(at, count, least):
    assert at(162, disciplines=SPARE[:count]).do(f"dice {least - 1}", "roll").open == [117]
    assert at(162, disciplines=SPARE[:count]).do(f"dice {least}", "roll").open == [6]


def test_in_the_pit_a_wish_stays_open_beside_what_is_compulsory(at):
    assert at(300, items=["Sommerswerd"], disciplines=["Kai-alchemy"]).open == [267, 287, 306]
    assert at(300, disciplines=["Kai-alchemy", "Assimilance", *SPARE[:3]]).open == [172, 306]


def test_the_shot_at_the_dragon_has_the_bow_bonus_and_costs_one_arrow(at):
    hero = at(80, items=["Bow", "Quiver"], disciplines=["Grand Weaponmastery Bow"]).do("set arrows 2")
    hero.do("turn 196", "turn 334", "dice 6", "roll", "turn 265")
    assert hero.chart["ammunition"]["arrows"] == 1


def test_the_talisman_keeps_off_the_heat_but_not_the_fire(at):
    assert (at(34).health, at(34, items=["Talisman of Ishir"]).health) == (28, 31)


def test_vaxagore_meets_the_sommerswerd_and_yields_only_to_kai_surge(at):
    hero = at(98, endurance=(10, 35), items=["Axe", "Sommerswerd"], disciplines=["Kai-surge"])
    assert (hero.health, hero.ratio) == (35, -14)
    assert hero.do("power kai-surge on").ratio == -6


@pytest.mark.parametrize(("face", "way"), [(1, 263), (2, 226), (3, 226)])
def test_an_even_round_with_the_lavas_goes_to_the_hero(at, face, way):
    assert at(303, combat_skill=45).do(f"dice {face}", "fight").open == [way]


def test_the_armourer_pays_half_a_crown_an_arrow_and_his_helmet_adds_nothing(at):
    hero = at(339, gold=5, items=["Quiver"]).do("set arrows 3", "sell Arrow", "buy Helmet")
    assert (hero.gold, hero.score("endurance"), hero.chart["ammunition"]["arrows"]) == (0, (35, 35), 1)
    hero.do("choose 1")
    assert (hero.chart["coins"]["lune"], hero.chart["ammunition"]["arrows"]) == (2, 0)


@pytest.mark.parametrize("section", [43, 92, 260])
def test_a_veteran_still_hunts(at, section):
    assert (at(section).health, at(section, disciplines=["Huntmastery"]).health) == (32, 35)

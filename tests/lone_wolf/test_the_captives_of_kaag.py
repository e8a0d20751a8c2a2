"""The sections of book 14 that a plain list of effects would get wrong."""

import pytest

DEFENDER = ["Animal Mastery", "Assimilance", "Telegnosis", "Deliverance"]
ARCHER = ["Bow", "Quiver"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(14, **{"combat_skill": 34, "endurance": 35} | hero).do(f"goto {section}")

    return start


def test_the_zavaghar_is_fought_until_endurance_is_below_12(at):
    hero = at(128, endurance=(15, 35), items=["Sword", "Potion of Laumspur"]).do("dice 9", "fight")
    assert (hero.health, hero.open) == (12, [])
    assert hero.do("dice 9", "fight", "use Potion of Laumspur").open == [105]


@pytest.mark.parametrize(("endurance", "way"), [(12, 248), (11, 105)])
def test_a_kill_of_the_zavaghar_counts_only_at_12_or_more(at, endurance, way):
    assert at(128, combat_skill=60, endurance=endurance).do("dice 0", "fight").open == [way]


def test_the_ashradon_feels_only_half_of_kai_surge(at):
    hero = at(229, disciplines=["Kai-surge"])
    assert hero.ratio == -8
    assert hero.do("power kai-surge on").ratio == -4
    assert hero.do("dice 6", "fight").health == 31


@pytest.mark.parametrize("section", [279, 303])
def test_only_a_guardian_doubles_his_mind_against_the_kraan(at, section):
    assert at(section, disciplines=["Kai-surge", *DEFENDER[:3]]).ratio == -7
    assert at(section, disciplines=["Kai-surge", *DEFENDER]).do("power kai-surge on").ratio == 5


def test_the_sommerswerd_gives_16_against_the_xaghash_and_doubles_a_vordaks_loss(at):
    assert at(263, items=["Sommerswerd"]).ratio == -2
    assert at(219, items=["Sommerswerd"]).do("dice 1", "fight").foes == [34]
    assert at(129, items=["Sommerswerd"]).do("dice 1", "fight").foes == [34]


@pytest.mark.parametrize(
    ("disciplines", "left"),
    [(["Grand Huntmastery"], 32), (["Grand Nexus"], 32), (["Grand Huntmastery", "Grand Nexus"], 35)],
)
def test_the_hot_corridor_spares_only_a_hero_with_both_disciplines(at, disciplines, left):
    hero = at(86, disciplines=disciplines)
    assert (hero.health, hero.open) == (left, [300])


@pytest.mark.parametrize(
    ("section", "face", "left"), [(43, 0, 35), (68, 1, 35), (254, 9, 27), (49, 0, 32), (284, 9, 25)]
)
def test_rolled_wounds(at, section, face, left):
    assert at(section).do(f"dice {face}", "roll").health == left


def test_the_dust_takes_the_pouch_and_the_first_thing_in_the_pack(at):
    hero = at(68, gold=10, items=["Rope", "Meal"]).do("set kika 80", "goto 342")
    assert (hero.gold, hero.items, hero.health) == (0, ["Meal"], 32)
    assert not hero.chart["coins"].get("kika")


@pytest.mark.parametrize(
    ("carried", "left"),
    [(["Lantern", "Torch"], ["Torch"]), (["Torch", "Tinderbox"], ["Tinderbox"])],
)
def test_the_light_that_is_thrown_is_lost(at, carried, left):
    assert at(192, items=carried).do("turn 223").items == left


def test_a_guardian_may_light_the_pool_with_the_footnotes_flameshaft(at):
    hero = at(139, disciplines=["Magi-magic", "Kai-alchemy", *DEFENDER[:3]], items=ARCHER)
    assert hero.do("set arrows 2", "turn 243").open == [52, 346]
    assert hero.do("turn 52").chart["ammunition"]["arrows"] == 1


def test_a_defender_has_no_flameshaft(at):
    hero = at(139, disciplines=["Magi-magic", *DEFENDER[:3]], items=ARCHER)
    assert hero.do("set arrows 2", "turn 243").open == [94]


def test_a_veterans_huntmastery_feeds_him_everywhere_but_the_hot_corridor(at):
    assert at(278, disciplines=["Huntmastery"]).health == 35
    assert at(86, disciplines=["Huntmastery", "Grand Nexus"]).health == 32


def test_an_arrow_is_spent_only_if_it_is_loosed_at_the_vodok(at):
    hero = at(293, disciplines=["Grand Weaponmastery Bow"], items=ARCHER).do("set arrows 2", "turn 46", "turn 125")
    assert hero.do("goto 46", "turn 11", "turn 73", "dice 4", "roll").open == [231]
    assert hero.chart["ammunition"]["arrows"] == 1


def test_each_spell_is_tried_on_the_sphere_once(at):
    hero = at(50, endurance=14, disciplines=["Magi-magic", "Kai-alchemy", *DEFENDER[:3]])
    assert hero.open == [69, 108, 338]
    assert hero.do("turn 108", "turn 23").open == [69, 338]
    assert hero.do("turn 69", "turn 320").open == [338]


def test_the_laumspur_has_three_doses(at):
    hero = at(76, endurance=(10, 35)).do("take Laumspur (3 doses)", "use Laumspur", "use Laumspur", "use Laumspur")
    assert (hero.health, hero.items) == (22, [])


@pytest.mark.parametrize(("section", "right", "wrong"), [(127, 3, 43), (181, 20, 297), (220, 8, 154), (319, 3, 297)])
def test_a_lock_gives_one_try(at, section, right, wrong):
    assert at(section).do(f"answer {right}").open == [right]
    assert at(section).do("answer 7").open == [wrong]

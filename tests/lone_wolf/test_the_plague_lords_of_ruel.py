"""The sections of book 13 that a plain list of effects would get wrong."""

import pytest

ARCHER = ["Sword", "Bow", "Quiver"]
PACK = ["Rope", "Mirror", "Cener Robe", "Meal", "Potion of Laumspur"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(13, **{"combat_skill": 30, "endurance": 35} | hero).do(f"goto {section}")

    return start


def test_the_druid_needs_two_arrows_if_the_first_misses(at):
    hero = at(190, items=ARCHER, disciplines=["Grand Weaponmastery Bow"])
    assert hero.open == [90]
    assert hero.do("set arrows 2", "turn 104", "dice 2", "roll").open == [167]
    assert hero.do("goto 303", "dice 2", "roll").open == [250]
    assert hero.chart["ammunition"]["arrows"] == 0
    assert hero.do("goto 303").open == [99]


def test_the_runaways_are_shot_only_with_two_arrows(at):
    hero = at(210, items=ARCHER).do("set arrows 1")
    assert hero.open == [89]
    assert hero.do("set arrows 2").open == [43]
    assert hero.do("turn 43").chart["ammunition"]["arrows"] == 0


def test_the_giganites_can_be_evaded_once_they_are_down_to_36(at):
    hero = at(80, combat_skill=38).do("dice 0 9", "fight", "fight")
    assert hero.foes == [37]
    hero.refused("evade")
    assert hero.do("dice 1", "fight", "dice 0", "evade").open == [13]


@pytest.mark.parametrize(
    ("section", "weapon", "ratio"),
    [
        (47, "Sword", -5),
        (47, "Jewelled Mace", -9),
        (339, "Quarterstaff", 2),
        (243, "Axe", -10),
        (243, "Spear", -13),
        (295, "Broadsword", -21),
        (295, "Sommerswerd", -10),
    ],
)
def test_some_weapons_are_wrong_for_the_place(at, section, weapon, ratio):
    assert at(section, items=[weapon]).ratio == ratio


@pytest.mark.parametrize(("section", "free", "surging"), [(301, -6, 0), (120, -19, -11), (56, -6, -6)])
def test_foes_differ_in_how_they_bear_the_mind(at, section, free, surging):
    hero = at(section, disciplines=["Kai-surge"])
    assert hero.ratio == free
    assert hero.do("power kai-surge on").ratio == surging


def test_the_mummy_strikes_first_and_is_undead(at):
    hero = at(131, combat_skill=41, items=["Sommerswerd"])
    assert (hero.health, hero.ratio) == (29, 0)
    assert hero.do("dice 0", "fight").foes == [12]


@pytest.mark.parametrize(("weapon", "least"), [("Sommerswerd", 1), ("Spear", 3), ("Axe", 5), ("Dagger of Vashna", 7)])
def test_the_lever_depends_on_the_weapon(at, weapon, least):
    hero = at(81, items=[weapon])
    assert hero.do(f"dice {least - 1}", "roll").open == [275]
    assert hero.do("goto 81", f"dice {least}", "roll").open == [248]


@pytest.mark.parametrize(("magic", "least"), [([], 6), (["Magi-magic"], 3), (["Kai-alchemy"], 3)])
def test_one_school_of_magic_helps_against_the_vines_and_two_are_sure(at, magic, least):
    hero = at(245, disciplines=magic)
    assert hero.do(f"dice {least - 1}", "roll").open == [166]
    assert hero.do("goto 245", f"dice {least}", "roll").open == [73]
    assert at(245, endurance=16, disciplines=["Magi-magic", "Kai-alchemy"]).do("dice 0", "roll").open == [73]


@pytest.mark.parametrize(
    ("section", "left"),
    [(63, ["Rope", "Mirror"]), (249, ["Rope", "Cener Robe"]), (329, ["Mirror", "Meal"])],
)
def test_things_are_lost_by_their_place(at, section, left):
    assert at(section, items=PACK).items == [*left, "Potion of Laumspur"]


def test_the_disguise_leaves_the_backpack_and_is_worn_until_the_leap(at):
    hero = at(160, items=["Cener Robe"])
    assert hero.open == [193]
    assert hero.do("add Cener Mask", "turn 292").chart["backpack"] == []
    assert hero.do("goto 119").open == [158]
    assert hero.do("goto 220", "goto 280").open == [304]


@pytest.mark.parametrize(("answer", "way"), [(146, 146), (26, 26), (40, 311)])
def test_the_box_knows_two_answers(at, answer, way):
    assert at(48).do(f"answer {answer}").open == [way]


def test_a_jar_takes_one_slot_and_lasts_for_its_doses(at):
    hero = at(234, endurance=(10, 35)).do("take Jar of Laumspur", "take Jar of Alether", *["use Jar of Laumspur"] * 5)
    assert hero.health == 30
    hero.do("goto 262", "use Jar of Alether")
    assert (hero.ratio, hero.items) == (-8, ["Jar of Alether"])
    assert hero.do(*["goto 262", "use Jar of Alether"] * 3).items == []


def test_the_herb_store_opens_to_the_key_or_the_map(at):
    assert at(95).open == [179]
    assert at(146).do("goto 95").open == [341]
    assert at(287).do("take Gold Key", "goto 95").open == [234]


@pytest.mark.parametrize(("face", "left"), [(0, 34), (9, 25)])
def test_the_long_dive_costs_the_throw_and_one(at, face, left):
    assert at(52).do(f"dice {face}", "roll").health == left


@pytest.mark.parametrize("discipline", ["Grand Huntmastery", "Huntmastery", "Hunting"])
def test_a_hunter_of_any_school_needs_no_meal(at, discipline):
    hero = at(332, disciplines=[discipline])
    assert (hero.health, hero.open) == (35, [118])

"""The sections of book 19 that a plain list of effects would get wrong."""

import pytest

# None of these bears on the sections below, so they only make up a rank.
SPARE = ["Deliverance", "Animal Mastery", "Telegnosis", "Kai-screen", "Grand Nexus", "Grand Pathsmanship"]
SWORD = "Grand Weaponmastery Sword"
PACK = ["Rope", "Lantern", "Blanket", "Meal"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(19, **{"combat_skill": 30, "endurance": 35} | hero).do(f"goto {section}")

    return start


def test_a_newcomer_knows_neither_the_graveyard_nor_shamath(at):
    assert [at(section).open for section in (35, 78, 160, 298, 151)] == [[206]] * 4 + [[74]]


@pytest.mark.parametrize("skill", [25, 48])
def test_nothing_changes_the_duel(at, skill):
    kit = ["Sommerswerd", "Silver Helm", "Kagonite Chainmail", "Potion of Alether"]
    hero = at(304, combat_skill=skill, disciplines=[*SPARE, SWORD, "Kai-surge"], items=kit)
    hero.refused("use Potion of Alether")
    before = hero.health
    assert (hero.ratio, hero.foes) == (-4, [before])
    hero.do("power kai-blast on", "dice 6", "fight")
    assert (hero.ratio, hero.foes, hero.health) == (-4, [before - 6], before - 3)


def test_the_bronze_disc_weakens_the_rival_and_the_duel_stops_at_10(at):
    hero = at(304, endurance=(24, 35), items=["Bronze Disc"])
    assert hero.foes == [20]
    assert (hero.do("dice 0", "fight").foes, hero.open) == ([10], [151])


def test_a_rival_who_begins_weak_is_fought_for_a_round(at):
    assert at(304, endurance=(9, 35)).do("dice 0", "fight").open == [151]


def test_the_manoyd_is_fought_bare_handed(at):
    assert at(276, disciplines=[SWORD], items=["Sommerswerd"]).ratio == -14
    crown = [*SPARE, SWORD, "Assimilance", "Magi-magic", "Kai-alchemy"]
    assert at(276, disciplines=crown, items=["Sommerswerd"]).ratio == -7


@pytest.mark.parametrize(("section", "held", "hurt"), [(75, 163, 221), (116, 38, 192), (340, 163, 221)])
def test_a_tie_with_the_golasyx_goes_to_the_hero(at, section, held, hurt):
    assert at(section, combat_skill=49).do("dice 2", "fight").open == [held]
    assert at(section, combat_skill=49).do("dice 1", "fight").open == [hurt]


def test_the_bangrol_is_shot_if_it_lasts(at):
    assert at(217).do("dice 0 0 0", "fight all").open == [142]
    assert at(241).do("dice 0 0", "fight all").open == [19]


def test_the_ekmakon_does_no_harm_for_two_rounds(at):
    assert at(194, combat_skill=40).do("dice 1 1 1", "fight", "fight", "fight").health == 30


def test_the_two_ambushers_take_two_arrows(at):
    hero = at(70, items=["Bow", "Quiver"])
    assert hero.do("set arrows 1").open == [82]
    assert hero.do("set arrows 2", "turn 136").chart["ammunition"]["arrows"] == 0


@pytest.mark.parametrize(("weapon", "ways"), [("Axe", [187]), ("Mace", [69]), ("Dagger of Vashna", [69])])
def test_only_an_ordinary_blade_burns_through_the_net(at, weapon, ways):
    assert at(37, disciplines=[*SPARE, SWORD], items=[weapon]).open == ways


@pytest.mark.parametrize("section", [154, 328])
def test_only_an_ordinary_weapon_in_hand_is_destroyed(at, section):
    assert at(2, items=["Axe", "Sword"]).do("wield Sword", f"goto {section}").items == ["Axe"]
    hero = at(2, items=["Axe", "Sommerswerd"]).do("wield Sommerswerd", f"goto {section}")
    assert hero.items == ["Axe", "Sommerswerd"]


def test_no_weapon_makes_room_for_the_bronze_disc(at):
    arms = ["Sommerswerd", "Silver Bow of Duadon"]
    hero = at(207, items=[*arms, "Ruby Ring", *["Quiver"] * 9])
    for weapon in arms:
        hero.refused(f"drop {weapon}")
    assert "Bronze Disc" in hero.do("drop Ruby Ring").items


def test_losses_by_place_in_the_pack(at):
    assert at(9, items=PACK).items == ["Lantern", "Blanket", "Meal"]
    assert at(205, items=PACK).items == ["Rope", "Lantern", "Meal"]


@pytest.mark.parametrize(
    ("section", "face", "left"), [(17, 1, 35), (17, 0, 27), (45, 0, 20), (72, 1, 29), (284, 0, 25), (286, 3, 30)]
)
def test_rolled_wounds(at, section, face, left):
    assert at(section, disciplines=["Grand Nexus"]).do(f"dice {face}", "roll").health == left


def test_a_bonus_for_two_disciplines_needs_both_and_the_amulet_helps_against_arrows(at):
    both = ["Assimilance", "Grand Huntmastery"]
    assert at(105, disciplines=both[:1]).do("dice 8", "roll").open == [97]
    assert at(105, disciplines=both).do("dice 7", "roll").open == [180]
    assert at(105, disciplines=both, items=["Jadin Amulet"]).do("dice 6", "roll").open == [180]


@pytest.mark.parametrize(
    ("section", "right", "wrong"),
    [(18, 23, 242), (177, 130, 269), (210, 10, 134), (251, 64, 283), (252, 60, 303), (320, 23, 213)],
)
def test_a_puzzle_gives_one_try(at, section, right, wrong):
    assert at(section).open == [wrong]
    assert at(section).do("answer 99").open == [wrong]
    assert at(section).do(f"answer {right}").open == [right]

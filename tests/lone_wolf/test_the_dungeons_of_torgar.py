"""The sections of book 10 that a plain list of effects would get wrong."""

import pytest

MENTORA = ["Weaponmastery Bow", "Curing", "Invisibility", "Pathsmanship", "Nexus", "Divination", "Psi-screen"]
PACK = ["Rope", "Lantern", "Blanket", "Torch", "Tinderbox", "Meal", "Potion of Laumspur"]


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(10, **hero).do(f"goto {section}")

    return start


def test_missile_bonuses_add_up_and_a_shot_is_paid_once(at):
    hero = at(329, disciplines=MENTORA, items=["Bow", "Quiver"])
    assert hero.open == [187]
    assert hero.do("set arrows 6", "turn 70", "dice 2", "roll").open == [349]
    assert hero.do("goto 329", "turn 70", "dice 3", "roll").open == [195]
    hero.do("remove Bow", "add Silver Bow of Duadon", "goto 329", "turn 70", "dice 0", "roll", "turn 195")
    assert hero.chart["ammunition"]["arrows"] == 3


def test_the_archers_at_the_ford_take_three_arrows(at):
    assert at(8, items=["Bow", "Quiver"]).do("set arrows 2", "turn 131").open == [166, 251]
    hero = at(8, items=["Bow", "Quiver"]).do("set arrows 3", "turn 131", "turn 344")
    assert hero.chart["ammunition"]["arrows"] == 0


def test_a_missed_wolf_is_fought_bare_handed_for_a_round_and_four_in_all(at):
    hero = at(336, items=["Axe"])
    assert hero.ratio == -15
    assert hero.do("dice 0", "fight").ratio == -11
    assert hero.do("dice 0 0 0", "fight all").open == [234]


@pytest.mark.parametrize("section", [81, 254])
def test_the_dogs_double_the_mind_and_the_circle_triples_it(at, section):
    plain = at(section, items=["Axe", "Shield"]).ratio
    hero = at(section, disciplines=["Psi-surge", "Psi-screen", "Nexus"], items=["Axe", "Shield"])
    assert hero.ratio == plain + 4
    assert hero.do("learn Divination", f"goto {section}").ratio == plain + 3 + 6
    assert hero.do("power psi-surge on").ratio == plain + 3 + 12


def test_the_gorge_takes_four_places_half_the_purse_and_a_special_item(at):
    hero = at(340, gold=21, items=[*PACK, "Shield", "Sommerswerd"])
    assert (hero.health, hero.open) == (21, [])
    hero.do("drop Shield")
    assert (hero.items, hero.gold, hero.open) == (["Rope", "Torch", "Meal", "Sommerswerd"], 11, [294])


def test_the_river_takes_three_places_and_half_of_each_coin(at):
    hero = at(296, gold=8, items=PACK).do("goto 265")
    assert hero.items == ["Rope", "Lantern", "Blanket", "Potion of Laumspur"]
    assert (hero.gold, hero.chart["coins"]["lune"]) == (4, 8)


@pytest.mark.parametrize("section", [11, 210])
@pytest.mark.parametrize(
    ("carried", "left"),
    [(["Axe", "Sword"], ["Sword"]), (["Magic Spear", "Axe"], ["Magic Spear"]), (["Magic Spear"], [])],
)
def test_the_weapon_in_hand_breaks_but_an_ordinary_one_goes_first(at, section, carried, left):
    assert at(section, items=carried).items == left


def test_the_amulet_cannot_be_cut_off_with_a_bow(at):
    assert at(210, items=["Axe", "Bow"]).open == [41]
    assert at(210, items=["Axe", "Sword"]).open == [41, 128]


@pytest.mark.parametrize(("weapon", "least"), [("Sword", 5), ("Jewelled Mace", 4), ("Dagger of Vashna", 8)])
def test_the_blow_at_the_chain_depends_on_the_weapon(at, weapon, least):
    hero = at(128, items=[weapon], disciplines=["Huntmastery"])
    assert hero.do(f"dice {least - 1}", "roll").open == [95]
    assert hero.do("goto 128", f"dice {least}", "roll").open == [233]


def test_weapons_thrown_across_the_chasm_are_out_of_reach(at):
    hero = at(54, items=["Axe", "Potion of Alether"])
    hero.refused("use Potion of Alether")
    assert hero.ratio == -8
    assert at(54, items=["Axe", "Silver Bow of Duadon"], disciplines=MENTORA[:5]).ratio == -6
    assert at(54, items=["Axe", "Sommerswerd"]).ratio == 4


def test_on_the_rope_only_one_hand_is_free(at):
    assert at(304, items=["Spear", "Shield"]).ratio == -8
    assert at(304, items=["Broadsword", "Mace"]).ratio == -4
    assert at(304, items=["Sommerswerd"]).ratio == 4


def test_the_demonlord_flees_at_20_or_at_a_kill(at):
    hero = at(286, combat_skill=37, items=["Axe", "Sommerswerd"]).do("dice 0 0 0 0", "fight all")
    assert (hero.foes, hero.open) == ([17], [20])
    assert at(286, combat_skill=45, items=["Sommerswerd"]).do("dice 0", "fight").open == [20]


def test_roark_must_fall_in_three_rounds(at):
    assert at(41, items=["Axe"]).do("dice 1 1 1", "fight all").open == [10]
    assert at(41, items=["Axe"]).do("dice 1 0 0", "fight all").open == [326]


def test_the_sommerswerd_is_drawn_on_the_ghosts_and_doubles_their_loss(at):
    assert at(133, items=["Axe", "Sommerswerd"]).do("dice 0", "fight").foes == [26]


def test_jarel_takes_half_of_the_gorodons_blows(at):
    assert at(172, items=["Axe"]).do("dice 5", "fight").health == 22


@pytest.mark.parametrize(
    ("section", "discipline", "face", "left"),
    [(166, "Huntmastery", 1, 25), (166, "Huntmastery", 0, 17), (203, "Curing", 2, 24), (203, "Curing", 0, 18)],
)
def test_rolled_wounds_have_a_floor(at, section, discipline, face, left):
    assert at(section, disciplines=[discipline]).do(f"dice {face}", "roll").health == left


def test_the_snake_bite_goes_by_rank_and_then_by_the_herb(at):
    assert at(182, disciplines=MENTORA).open == [192]
    assert at(182, disciplines=MENTORA[:3], items=["Oede Herb"]).open == [343]
    assert at(182, disciplines=MENTORA[:4]).do("turn 246").open == [343]
    hero = at(182, disciplines=MENTORA[:4], items=["Oede Herb"]).do("turn 246")
    assert (hero.items, hero.open) == ([], [205])


def test_the_dagger_of_vashna_breaks_last_and_may_be_kept(at):
    assert at(130, items=["Dagger of Vashna", "Dagger"]).do("turn 142").items == ["Dagger of Vashna"]
    hero = at(130, items=["Dagger of Vashna"]).do("turn 142")
    assert hero.items == []
    assert hero.do("choose 1").items == ["Dagger of Vashna"]


@pytest.mark.parametrize(("throws", "lune"), [("1 2 3 4 5 6", 36), ("1 2 3 4 3 4", 12), ("0 0 3 4 9 9", 0)])
def test_crowns_pay_the_stake_and_winnings_come_in_lune(at, throws, lune):
    hero = at(218, gold=3).do("choose 1", f"dice {throws}", "roll")
    assert (hero.gold, hero.chart["coins"].get("lune", 0)) == (0, lune)


def test_no_round_is_played_without_the_whole_stake(at):
    at(218, gold=2).refused("choose 1")


def test_the_ring_takes_no_place_among_the_twelve(at):
    hero = at(176, items=["Quiver"] * 12)
    assert "Signet Ring" in hero.items
    hero.do("goto 217").refused("take Gorodon Horn")


def test_the_circle_of_solaris_hides_the_scout_without_a_throw(at):
    hero = at(94, disciplines=["Invisibility", "Huntmastery", "Pathsmanship"])
    hero.refused("roll")
    assert hero.open == [13]
    assert at(94, disciplines=["Invisibility"]).do("dice 5", "roll").open == [338]


def test_the_platinum_amulet_stands_in_for_nexus(at):
    assert at(106, disciplines=["Nexus"]).open == [253]
    assert at(106, disciplines=MENTORA[:6]).open == at(106, items=["Platinum Amulet"]).open == [2]


def test_the_captains_key_opens_the_steel_door(at):
    hero = at(177, gold=40).do("take Black Key")
    assert hero.chart["coins"]["kika"] == 100
    assert hero.do("turn 285").open == [80]


@pytest.mark.parametrize(("section", "way"), [(6, 346), (80, 114), (200, 263), (306, 222)])
def test_a_newcomer_has_been_nowhere(at, section, way):
    assert at(section).open == [way]

import pytest

SEAL = "Seal of Hammerdal"


def test_either_ambush_on_the_knights_helps_for_one_round_and_mindblast_never(kai):
    hero = kai(2, disciplines=["Mindblast"], items=["Axe"])
    for section in (7, 270):
        assert hero.do(f"goto {section}").ratio == -11
        assert hero.do("dice 0", "fight").ratio == -13


def test_the_merchant_cannot_wound_for_two_rounds(kai):
    hero = kai(2, combat_skill=1, items=["Axe"]).do("goto 60", "dice 1 1 1", "fight", "fight")
    assert hero.health == 25
    assert hero.do("fight").health == 17


def test_only_the_magic_spear_wounds_a_helghast(kai):
    hero = kai(2, disciplines=["Mindblast"], items=["Axe"]).do("goto 106", "dice 0 0", "fight")
    assert (hero.ratio, hero.foes, hero.health) == (-7, [22], 21)
    assert hero.do("wield Axe", "fight").foes == [22]


@pytest.mark.parametrize(
    ("section", "weapon"), [(332, "Magic Spear"), (30, "Sommerswerd"), (66, "Sommerswerd"), (128, "Sommerswerd")]
)
def test_a_weapon_that_the_story_draws_is_in_hand(kai, section, weapon):
    assert kai(2, items=["Axe", weapon]).do(f"goto {section}").chart["wielded"] == weapon


def test_the_sommerswerd_doubles_losses_only_in_hand(kai):
    hero = kai(2, items=["Axe", "Sommerswerd"]).do("goto 17", "dice 0 1", "fight")
    assert (hero.foes, hero.health) == ([22], 20)
    assert hero.do("wield Sommerswerd", "fight").foes == [14]


def test_the_thugs_can_be_evaded_after_two_rounds(kai):
    hero = kai(2, items=["Axe"]).do("goto 268", "dice 5 5 5", "fight")
    hero.refused("evade")
    assert hero.do("fight", "evade").open == [125]


@pytest.mark.parametrize(("skill", "throw", "way"), [(10, 1, 192), (30, 0, 305)])
def test_arm_wrestling_leaves_endurance_as_it_was(kai, skill, throw, way):
    hero = kai(2, combat_skill=skill, endurance=(8, 25), items=["Axe"]).do("goto 276", f"dice {throw}", "fight")
    assert (hero.status, hero.health, hero.open) == ("playing", 8, [way])


def test_a_discipline_replaces_the_match_and_the_roll(kai):
    hero = kai(2, disciplines=["Mindblast", "Sixth Sense"])
    assert hero.do("goto 276").open == [14]
    hero.refused("fight")
    assert hero.do("goto 122").open == [96]
    hero.refused("roll")


def test_the_voyage_restores_half_of_fight_wounds_or_all_with_healing(kai):
    hero = kai(2, endurance=(20, 25), items=["Axe"]).do("goto 146", "dice 1 0", "fight", "fight", "goto 240")
    assert hero.health == 17
    assert hero.do("learn Healing", "goto 240").health == 25


def test_the_wreck_takes_chainmail_and_the_swim_empties_the_backpack(kai):
    hero = kai(2, gold=7, items=["Chainmail Waistcoat", "Shield", "Axe", "Rope"]).do("goto 141", "turn 337")
    assert (hero.items, hero.gold, hero.score("endurance")) == (["Shield"], 7, (25, 25))
    assert hero.do("turn 228").chart["backpack"] == ["Meal", "Meal"]


def test_the_robbery_takes_everything_and_the_footnote_spares_special_items(kai):
    hero = kai(2, gold=9, items=[SEAL, "Helmet", "Axe", "Meal"]).do("goto 194")
    assert (hero.items, hero.gold) == ([], 0)
    assert (hero.do("choose 1").items, hero.score("endurance")) == (["Helmet"], (27, 27))
    hero.do("goto 262").refused("take Meal")


def test_a_backpack_is_one_of_the_merchants_two_gifts(kai):
    hero = kai(2).do("goto 194", "goto 91")
    hero.refused("take Rope")
    hero.do("take Backpack", "take Rope").refused("take Dagger")
    assert hero.items == ["Rope"]


@pytest.mark.parametrize(("number", "throw", "gold"), [(4, 4, 26), (4, 5, 20), (0, 9, 20), (9, 0, 20), (4, 6, 8)])
def test_cartwheel_pays_for_a_hit_or_a_neighbour(kai, number, throw, gold):
    assert kai(2, gold=10).do("goto 238", "bet 2", f"answer {number}", f"dice {throw}", "roll").gold == gold


def test_cartwheel_stops_at_forty_ahead_over_all_visits(kai):
    hero = kai(2, gold=8).do("goto 238", "bet 8", "answer 3", "dice 3", "roll")
    assert hero.gold == 48
    assert "Needs" not in hero.do("turn 186", "goto 238").refused("bet 1")


def test_the_cartwheel_token_is_given_once_and_is_no_gold(kai):
    hero = kai(2).do("goto 238")
    assert (hero.gold, hero.open, "bet" in hero.can) == (0, [169], False)
    hero.do("choose 2", "answer 3", "dice 3", "roll")
    assert (hero.gold, hero.open) == (8, [186])
    hero.do("goto 238").refused("choose 2")


@pytest.mark.parametrize(
    ("dice", "gold"),
    [("1 2 3 4 5 6", 9), ("1 2 9 9 5 6", 0), ("9 9 9 9 0 0", 9), ("0 0 1 1 9 9", 0), ("5 6 1 1 6 5", 3)],
)
def test_portholes(kai, dice, gold):
    hero = kai(2, gold=3).do("goto 308", f"dice {dice}", "roll")
    assert (hero.gold, "roll" in hero.can, hero.open) == (gold, gold > 0, [197])


def test_at_the_inn_a_last_crown_buys_the_meal_or_the_bed(kai):
    hero = kai(2, disciplines=["Hunting"], gold=1).do("goto 346", "buy Meal", "eat")
    assert (hero.health, hero.open) == (25, [205])
    hero.do("set gold 1", "goto 346", "starve")
    assert (hero.health, hero.open) == (22, [280])


def test_a_room_is_paid_for_once_and_a_refused_supper_is_a_meal(kai):
    hero = kai(2, gold=5).do("goto 168", "turn 314", "turn 178")
    assert (hero.gold, hero.health) == (4, 22)


def test_the_refused_suppers_meal_belongs_to_the_choice(kai):
    hero = kai(2, items=["Meal"])
    assert hero.do("goto 178").open == [200]
    assert hero.do("goto 314", "turn 178").open == []
    assert (hero.do("eat").open, hero.items, hero.health) == ([200], [], 25)


def test_laumspur_is_packed_or_without_a_backpack_eaten_at_once(kai):
    assert kai(2).do("goto 103").items == ["Laumspur"]
    hero = kai(2, endurance=(10, 25)).do("goto 194", "goto 103", "choose 1")
    assert (hero.health, hero.items) == (13, [])
    hero.do("add Backpack").refused("take Laumspur")


@pytest.mark.parametrize(("section", "item"), [(142, "White Pass"), (263, "Red Pass")])
def test_a_pass_is_issued_again(kai, section, item):
    assert kai(2).do(f"goto {section}", f"drop {item}", "turn 246", f"goto {section}").items == [item]


def test_laumspur_comes_before_healing_against_the_poison(kai):
    hero = kai(2, disciplines=["Healing"], items=["Laumspur"]).do("goto 36")
    assert hero.open == [145]
    assert (hero.do("turn 145").health, hero.items) == (20, [])
    assert hero.do("goto 36").open == [210]


def test_the_password_must_be_learnt(kai):
    hero = kai(2)
    assert hero.do("goto 47").open == [307]
    assert hero.do("goto 15", "goto 47").open == [111]


def test_the_papers_cost_what_the_hero_has_and_must_be_shown_without_the_seal(kai):
    hero = kai(2, gold=2)
    assert hero.do("goto 62").open == [318]
    assert hero.do("goto 327", "choose 1", "goto 62").open == [126]
    assert (hero.gold, hero.do(f"add {SEAL}").open) == (0, [126, 263])


def test_a_white_pass_does_not_bar_a_red_one(kai):
    hero = kai(2, gold=10, items=[SEAL]).do("goto 75", "turn 142", "turn 246")
    assert (hero.gold, hero.open) == (0, [170])
    assert hero.do("goto 62", "turn 263", "turn 246").open == [170, 202]


@pytest.mark.parametrize(("section", "way", "kept"), [(299, 118, 0), (299, 102, 1), (338, 349, 0), (338, 269, 1)])
def test_the_magic_spear_goes_only_by_some_ways(kai, section, way, kept):
    assert kai(2, items=["Magic Spear"]).do(f"goto {section}", f"turn {way}").items.count("Magic Spear") == kept


def test_the_pendant_comes_before_tracking(kai):
    hero = kai(2, disciplines=["Tracking"])
    assert hero.do("goto 328").open == [204]
    assert hero.do("add Crystal Star Pendant").open == [113]

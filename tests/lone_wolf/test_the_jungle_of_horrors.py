"""The sections of book 8 that a plain list of effects would get wrong."""

import pytest

ARCHER = ["Bow", "Quiver", "Arrow", "Arrow", "Arrow"]
FIRESEEDS = ["Fireseed"] * 3


@pytest.fixture
def at(kai):
    def start(section, **hero):
        return kai(8, **hero).do(f"goto {section}")

    return start


def test_the_helghast_drains_before_each_round_and_its_losses_are_doubled(at):
    hero = at(30, combat_skill=20, disciplines=["Weaponmastery Broadsword"], items=["Axe", "Sommerswerd"])
    assert hero.ratio == -3
    assert (hero.do("dice 6", "fight").foes, hero.health) == ([36], 20)
    assert (hero.do("learn Psi-screen", "dice 6", "fight").foes, hero.health) == ([24], 17)
    assert hero.do("wield Axe", "dice 0", "fight").foes == [24]


def test_paidos_sword_is_lent_and_does_no_harm_in_round_one(at):
    hero = at(183, combat_skill=31, disciplines=["Weaponmastery Sword", "Psi-screen"], items=["Bronin Warhammer"])
    assert hero.ratio == 0
    assert hero.do("dice 0", "fight").foes == [48]
    assert (hero.do("dice 0", "fight").foes, hero.items) == ([36], ["Bronin Warhammer"])


def test_the_spider_triples_powers_and_doubles_wounds_but_not_their_price(at):
    hero = at(52, disciplines=["Psi-surge"], items=["Axe"])
    assert hero.ratio == 3
    assert hero.do("power psi-surge on").ratio == 9
    assert (hero.do("dice 3", "fight").foes, hero.health) == ([42], 19)


def test_paido_takes_half_of_kezoors_blows(at):
    hero = at(199, combat_skill=22, disciplines=["Psi-surge"], items=["Axe"]).do("power psi-surge on")
    assert (hero.ratio, hero.do("dice 1 2", "fight", "fight").health) == (-4, 20)


@pytest.mark.parametrize(("skill", "ratio"), [(19, -3), (12, -6)])
def test_the_mind_fight_caps_skill_and_counts_no_kit(at, skill, ratio):
    hero = at(74, combat_skill=skill, disciplines=["Psi-surge"], items=["Sommerswerd", "Shield", "Alether"])
    hero.refused("use Alether")
    assert hero.ratio == ratio


def test_the_skyship_is_lost_after_six_rounds(at):
    hero = at(13, items=["Axe"]).do("dice 0 0 0 0 0 0", "fight all")
    assert (hero.foes, hero.open) == ([0, 10], [158])


def test_the_monks_are_fought_bare_handed_for_two_rounds(at):
    hero = at(195, items=["Axe", *ARCHER]).do("turn 323")
    assert (hero.ratio, hero.chart["arrows"]) == (-13, 2)
    assert hero.do("dice 0 0", "fight", "fight").ratio == -9


def test_each_shot_at_kezoor_costs_one_arrow(at):
    hero = at(206, disciplines=["Weaponmastery Bow"], items=ARCHER).do("turn 246", "dice 4", "roll")
    assert hero.open == [4]
    hero.do("turn 4", "turn 310", "dice 6", "roll", "turn 213")
    assert hero.chart["arrows"] == 1


def test_two_arrows_stand_in_for_the_fight_with_the_dogs(at):
    assert at(305, items=["Bow", "Quiver", "Arrow"]).open == []
    assert at(305, items=ARCHER).do("turn 164").chart["arrows"] == 1
    assert at(305, items=ARCHER).do("dice 5", "fight").open == []


def test_the_bowyer_takes_crowns_and_gives_change(at):
    hero = at(168, gold=12)
    hero.refused("buy Arrow")
    hero.do("buy Bow", "buy Quiver", "buy Arrow", "buy Arrow").refused("buy Arrow")
    assert (hero.items, hero.chart["arrows"], hero.gold) == (["Bow", "Quiver"], 2, 0)


def test_a_riddle_may_be_passed_and_allows_one_try(at):
    assert at(126).open == [141]
    assert at(126).do("answer 16").open == [16]
    hero = at(126).do("answer 12")
    hero.refused("answer 16")
    assert hero.open == [141]


def test_prizes_in_lune_go_toward_the_ring(at):
    assert at(316, gold=15).open == [204, 242]
    hero = at(16, gold=15, items=["Shield"]).do("goto 59", "goto 316")
    assert hero.open == [139, 204]
    hero.do("turn 139", "sell Shield").refused("sell Grey Crystal Ring")
    assert (hero.items, hero.gold) == (["Grey Crystal Ring"], 8)


def test_the_ring_is_traded_only_once(at):
    hero = at(242, items=["Lodestone", "Silver Helm"]).do("choose 1")
    assert hero.items == ["Silver Helm", "Grey Crystal Ring"]
    hero.refused("choose 3")


@pytest.mark.parametrize(
    ("items", "left"),
    [
        (["Pass", "Shield", "Quiver", "Lodestone", "Helmet"], ["Pass", "Shield", "Quiver", "Helmet"]),
        ([*FIRESEEDS, "Shield", "Pass"], [*FIRESEEDS, "Shield"]),
        (["Rope", "Pass"], ["Rope"]),
        (["Rope", "Lantern"], ["Lantern"]),
    ],
)
def test_the_toll_is_the_fourth_special_item_or_the_last_or_the_first_in_the_pack(at, items, left):
    assert at(269, items=items).items == left


def test_the_town_map_is_no_special_item(at):
    assert at(306, items=["Pass"]).do("take Map of Tharro", "goto 269").items == ["Map of Tharro"]


def test_the_infection_waits_for_its_cure(at):
    assert at(31).open == [91]
    hero = at(156, items=["Potion of Laumspur"]).do("goto 31")
    assert (hero.health, hero.do("use Potion of Laumspur").open) == (19, [237])
    assert hero.do("goto 42", "take Tincture of Oxydine", "use Tincture of Oxydine", "goto 31").open == [91]


@pytest.mark.parametrize(("section", "cured", "dead"), [(261, 349, 121), (268, 178, 281), (317, 331, 295)])
def test_the_player_picks_the_antidote(at, section, cured, dead):
    assert at(section, items=["Tincture of Oxydine"]).open == [dead]
    hero = at(section, items=["Oede Herb", "Potion of Laumspur", "Rendalim's Elixir"])
    assert hero.open == [cured]
    assert hero.do(f"turn {cured}").open == []
    assert hero.do("drop Oede Herb").items == ["Potion of Laumspur", "Rendalim's Elixir"]
    assert at(cured, items=["Rope", "Potion of Laumspur (8)"]).items == ["Rope"]


def test_supper_in_the_temple_is_settled_once(at):
    assert at(78).open == [174, 336]
    assert at(78).do("turn 174").health == 22
    hero = at(78, items=["Meal", "Meal"]).do("turn 217")
    assert (hero.items, hero.health, hero.open) == (["Meal"], 25, [128])
    assert at(78, disciplines=["Huntmastery"]).do("turn 174").health == 25
    assert at(78, disciplines=["Huntmastery"], items=["Meal"]).do("turn 217").items == ["Meal"]


def test_only_a_blunt_weapon_is_lost_in_the_pool(at):
    assert at(116).open == [177]
    assert at(214, items=["Sommerswerd"]).open == [235]
    hero = at(214, items=["Mace", "Bow"])
    assert (hero.open, hero.do("turn 187").items) == ([187], ["Bow"])
    assert at(214, items=["Bow"]).do("turn 187").items == []


def test_putting_a_weapon_away_does_not_save_it_from_the_pool(at):
    assert at(214, items=["Mace"]).do("wield nothing", "turn 187").items == []


def test_the_fireball_destroys_the_weapon_in_hand(at):
    assert at(248).open == [27]
    hero = at(258, items=["Mace", "Bow"])
    assert (hero.items, hero.health, hero.open) == (["Bow"], 17, [27])
    assert at(258, items=["Mace", "Axe"]).open == [27, 75]


def test_burns_cost_five_in_this_book_and_three_after_it(at):
    hero = at(123, items=FIRESEEDS).do("turn 81", "turn 71")
    assert (hero.health, hero.score("combat_skill"), hero.items) == (13, (10, 12), FIRESEEDS[1:])
    assert hero.do("goto 350", "next").score("combat_skill") == (12, 12)


def test_the_flask_holds_two_draughts(at):
    hero = at(228, endurance=(10, 25)).do("take Flask of Larnuma", "use Flask of Larnuma")
    assert (hero.health, hero.items) == (13, ["Flask of Larnuma"])
    assert (hero.do("use Flask of Larnuma").health, hero.items) == (16, [])


def test_jakos_name_opens_the_ferry_house(at):
    assert at(130).open == [193]
    assert at(262).do("goto 130").open == [329]


def test_a_full_hero_makes_room_for_the_lodestone(at):
    hero = at(202, items=["Shield", *["Quiver"] * 11])
    assert hero.open == []
    assert ("Lodestone" in hero.do("drop Shield").items, hero.open) == (True, [55])


def test_the_mine_may_be_left_with_or_without_a_light(at):
    assert at(194, items=["Lantern"]).open == [152, 283]
    assert at(194, items=["Torch"]).open == [118, 152]

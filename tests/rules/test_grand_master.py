"""What the Grand Master and New Order books ask of the referee, each in a tiny invented section."""

import pytest

from tests.player import Player
from turnto import api

FOE = 'foes = [{ name = "Ogre", skill = 15, health = 30 }]'
PLAIN = ["Animal Mastery", "Assimilance", "Grand Pathsmanship", "Kai-screen", "Grand Nexus", "Telegnosis"]
SUN_LORD = ["Kai-surge", *PLAIN]
SUN_PRINCE = [*SUN_LORD, "Magi-magic", "Kai-alchemy", "Grand Huntmastery", "Deliverance"]
WON = "[sections.1]\nchoices = [{ to = 9 }]\n[sections.9]\nending = 'victory'"


@pytest.fixture
def fight(scene):
    def start(terms="tags = []", rules="grand-master", before="", **hero):
        return scene(f"do = [{before}{{ fight = {{ {FOE}, {terms} }} }}]", rules, **hero)

    return start


def test_kai_blast_opens_the_round_and_a_foe_who_falls_to_it_strikes_no_blow(fight):
    player = fight(disciplines=SUN_LORD).do("power kai-blast on", "dice 0 3 5", "fight")
    assert (player.foes, player.health) == ([30 - 4 - 7], 25 - 4 - 2)
    player.do("dice 1 1 5", "fight", "dice 9 9", "fight")
    assert (player.foes, player.health, player.fight["outcome"]) == ([0], 9, "won")


def test_a_fight_can_halve_a_blast_or_allow_it_one_die(fight):
    halved = fight('modifiers = [{ power = { of = "power", over = 2 } }]', disciplines=SUN_LORD)
    assert halved.do("power kai-blast on", "dice 4 5 5", "fight").foes == [30 - 4 - 7]
    single = fight("modifiers = [{ strike_dice = 1 }]", disciplines=SUN_LORD)
    assert single.do("power kai-blast on", "dice 4 5", "fight").foes == [30 - 4 - 7]


def test_kai_ray_strikes_once_and_then_gives_way_to_mindblast(fight):
    player = fight(disciplines=SUN_PRINCE).do("power kai-ray on")
    assert player.ratio == 0
    assert (player.do("dice 5", "fight").foes, player.health, player.ratio) == ([8], 19, 4)


@pytest.mark.parametrize(("power", "dice"), [("kai-ray", 1), ("kai-blast", 2)])
def test_the_odds_follow_a_strike(fight, power, dice):
    terms = "modifiers = [{ skill = -8, strike_dice = 1 }]"
    player = fight(terms, disciplines=SUN_PRINCE, endurance=(14, 25)).do(f"power {power} on", "save before")
    throws = [f"{face // 10 if dice == 2 else ''} {face % 10}" for face in range(10**dice)]
    now = player.fight["win_chance"]
    after = [player.do("load before", f"dice {faces}", "fight").fight["win_chance"] for faces in throws]
    assert 0 < now < 1
    assert now == pytest.approx(sum(after) / len(after), abs=1e-5)


def test_deliverance_is_the_players_call_and_fighting_on_stops_for_it(fight):
    player = fight(disciplines=["Deliverance"], endurance=(12, 35)).do("dice 1 1 1", "fight all")
    assert (player.health, player.do("use deliverance").health) == (7, 27)


def test_a_kai_weapon_is_picked_and_has_its_higher_bonus_where_the_fight_fits(write_book, fight):
    hero = Player(api.play(write_book(WON, "new-order", name="won"), seed=1)).do(
        *(f"pick {name}" for name in PLAIN[:5])
    )
    assert hero.refused("start") == "Pick your Kai Weapon first."
    assert hero.do("pick alema").refused("pick magnara") == "You have picked enough."
    assert (hero.do("start").chart["wielded"], hero.chart["rank"]) == ("Alema", "Kai Grand Master Senior")
    assert [fight(f'tags = "{tag}"', "new-order", items=["Alema"]).ratio for tag in ("undead", "night")] == [7, 5]


def test_power_strike_is_cast_once_before_the_first_round(fight):
    thane = [*SUN_PRINCE, "Astrology", "Herbmastery"]
    player = fight('modifiers = [{ immune = "Mindblast" }]', "new-order", disciplines=thane).do("use power strike")
    assert (player.health, player.ratio, "use power-strike" in player.can) == (22, 1, False)
    assert player.do("dice 5", "fight").foes == [30 - 8 - 1]


def test_a_new_order_hero_heals_ten_points_in_a_book(scene):
    player = scene("", "new-order", endurance=(5, 25))
    assert player.do(*["turn 8", "turn 1", "turn 2"] * 5).health == 15


def test_an_enchanted_weapon_keeps_its_kind_and_gains_the_modifiers(fight):
    head = 'items = { Gem = { modifiers = [{ against = "undead", foe_loss_times = 2 }] } }'
    hero = {"disciplines": ["Grand Weaponmastery Axe"], "items": ["Axe"], "combat_skill": 10}
    player = fight('tags = "undead"', before='{ enchant = "Gem" }, ', head=head, **hero)
    assert (player.ratio, player.do("dice 5", "fight").foes) == (0, [16])


def test_a_choice_can_ask_which_weapon_was_used(scene):
    ways_on = 'choices = [{ to = 8, if = { fought_with = "Axe" } }, { to = 9, if = { weapon_kind = "Sword" } }]'
    player = scene(f"do = [{{ fight = {{ {FOE} }} }}]\n{ways_on}", "grand-master", items=["Sommerswerd", "Axe"])
    assert player.do("save start", "dice 0", "fight").open == [9]
    assert player.do("load start", "wield Axe", "dice 0 0 0", "fight all").open == [8]


def test_a_forfeited_discipline_does_nothing_but_counts_for_rank(fight):
    player = fight(before="{ suspend = true }, ", disciplines=["Kai-surge", "Telegnosis"]).do("drop kai-surge")
    assert (player.ratio, player.chart["rank"]) == (0, "Kai Grand Master Superior")


def test_a_stake_of_health_leaves_a_point(scene):
    player = scene('do = [{ bet = { min = 0, coin = "endurance" } }]', "new-order", endurance=(6, 25))
    assert player.refused("bet 6") == "The number must be from 0 to 5."
    assert player.do("bet 5").health == 1


def test_a_bag_adds_slots_and_takes_its_contents_with_it(scene):
    player = scene("", "grand-master", head="items = { Bag = { adds_slots = 5 } }", items=["Bag", *["Meal"] * 14])
    assert player.refused("add Rope") == "Your Backpack is full."
    assert player.do("drop Bag").items == ["Meal"] * 10


def test_a_magnakai_veteran_keeps_some_things_and_gains_with_each_later_book(write_book):
    for name, sequel in (("last", ""), ("grand", 'next = "last"')):
        api.play(write_book(WON, "grand-master", sequel, name), autosave=False)
    player = Player(api.play(write_book(WON, "magnakai", 'next = "grand"'), seed=1, quick=True))
    player.become(["Curing", "Nexus", "Psi-surge"], ["Sommerswerd", "Shield", "Rope"]).do("turn 9", "next")
    assert (player.items, player.chart["former_disciplines"]) == (["Rope", "Sommerswerd"], ["Curing", "Psi-surge"])
    assert player.do("save old", "dice 1 2", "roll").score("endurance") == (32, 32)
    player.do("load old", "pick Kai-surge", "random")
    assert [command for command in player.can if command.startswith("power")] == ["power kai-surge on"]
    player.do("turn 9", "next", "random")
    assert (player.score("combat_skill"), player.score("endurance"), len(player.chart["disciplines"])) == (
        (16, 16),
        (27, 27),
        5,
    )


def test_a_strike_is_idle_while_the_foe_cannot_be_hurt(fight):
    player = fight("modifiers = [{ foe_loss_times = 0, rounds = 1 }]", disciplines=SUN_LORD)
    assert (player.do("power kai-blast on", "dice 0", "fight").foes, player.health) == ([30], 25)
    assert player.do("dice 1 1 5", "fight").foes == [30 - 2 - 7]

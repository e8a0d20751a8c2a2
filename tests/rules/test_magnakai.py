"""What the Magnakai books ask of the referee, each in a tiny invented section."""

import pytest

from tests.player import Player
from turnto import api

FOE = 'foes = [{ name = "Ogre", skill = 15, health = 30 }]'


@pytest.fixture
def scene(scene):
    return lambda section, **more: scene(section, "magnakai", **more)


@pytest.fixture
def fight(scene):
    def start(terms, **hero):
        ways_on = 'choices = [{ to = 9 }, { to = 8, after = ["stopped", "lost"] }]'
        return scene(f"do = [{{ fight = {{ {FOE}, {terms} }} }}]\n{ways_on}", **{"items": ["Axe"]} | hero)

    return start


def after_a_five(player):
    """At ratio 0 a 5 costs the foe 7 and the hero 2."""
    player.do("dice 5", "fight")
    return 30 - player.foes[0], 25 - player.health


@pytest.mark.parametrize(
    ("modifier", "losses"),
    [
        ("hero_loss_over = 2, foe_loss_over = 2", (3, 1)),
        ("hero_wound = 2, foe_wound = 1", (8, 4)),
        ("hero_wound = 2, hero_loss_times = 0", (7, 0)),
        ("drain = 3, hero_loss_times = 2", (7, 7)),
        ("drain = 30", (0, 25)),
        ('foe_loss_times = 2, against = "undead"', (7, 2)),
        ('foe_loss_times = 2, against = "night"', (14, 2)),
        ('foe_loss_times = 2, with_power = "Mindblast"', (7, 2)),
    ],
)
def test_changes_to_the_losses(fight, modifier, losses):
    assert after_a_five(fight(f'tags = "night", modifiers = [{{ {modifier} }}]')) == losses


@pytest.mark.parametrize(
    "terms",
    [
        "stop_at_foe_health = 22",
        "stop_at_health = 5",
        "points = 6",
        "modifiers = [{ drain = 1, hero_wound = 1, foe_loss_over = 2 }]",
        "stop_at_health = 3, modifiers = [{ foe_loss_times = 0 }]",
    ],
)
def test_the_odds_are_the_mean_of_those_after_each_throw(fight, terms):
    player = fight(terms, disciplines=["Psi-surge"], endurance=(11, 25)).do("power psi-surge on", "save before")
    now = player.fight
    after = []
    for face in range(10):
        player.do("load before", f"dice {face}", "fight")
        lost = 11 - player.health if "points" not in terms else 6 - player.fight["points"]
        after.append((player.fight["win_chance"], lost + player.fight["expected_loss"]))
    means = [sum(column) / 10 for column in zip(*after, strict=True)]
    assert [now["win_chance"], now["expected_loss"]] == pytest.approx(means, abs=1e-3)


def test_a_fight_stops_at_either_sides_health_but_a_kill_wins(fight):
    assert fight("stop_at_foe_health = 23").do("dice 5", "fight").open == [8]
    assert fight("stop_at_foe_health = 22").do("dice 5", "fight").open == []
    assert fight("stop_at_health = 23").do("dice 5", "fight").open == [8]
    assert fight("stop_at_foe_health = 22", combat_skill=30).do("dice 0", "fight").open == [9]


def test_a_contest_for_points_costs_no_health(fight):
    player = fight("points = 4").do("dice 1", "fight")
    assert (player.health, player.status, player.open) == (25, "playing", [8])


def test_a_foe_may_begin_weakened_or_grown(fight):
    assert fight('foe_health = { of = "foe_health", plus = -5 }').foes == [25]
    assert fight('foe_health = "endurance"', endurance=40).foes == [40]


def test_lasting_losses_lower_the_initial_score(fight):
    assert fight("modifiers = [{ wounds_for_life = true }]").do("dice 5", "fight").score("endurance") == (23, 23)
    cursed = fight("tags = []", items=["Helshezag"]).do("dice 9 9", "fight")
    assert (cursed.score("endurance"), cursed.do("fight").score("endurance")) == ((25, 25), (24, 24))


@pytest.mark.parametrize(
    ("modifier", "ratio"),
    [
        ("skill = 0", 8 + 2 + 2),
        ('barred = "Sommerswerd"', 3 + 2 + 2),
        ('barred = ["special_items", "weapons"]', -4 + 2),
        ('lent = "Mace"', 2 + 2),
        ("no_weapon = true", 2 + 2),
        ('power = { of = "power", times = 3 }', 8 + 2 + 6),
        ('immune = "Mindblast"', 8 + 2),
    ],
)
def test_what_the_hero_may_fight_with(fight, modifier, ratio):
    hero = {"disciplines": ["Weaponmastery Axe", "Psi-surge"], "items": ["Sommerswerd", "Dagger", "Axe", "Shield"]}
    assert fight(f"modifiers = [{{ {modifier} }}]", **hero).ratio == ratio


def test_a_bow_is_never_wielded(fight):
    player = fight("tags = []", items=["Bow"])
    assert (player.ratio, player.chart["weapons"], "wield Bow" in player.can) == (-4, ["Bow"], False)


def test_a_shot_has_the_rule_sets_bonuses(scene):
    player = scene(
        'do = [{ roll = { kind = "bow" } }]', disciplines=["Weaponmastery Bow"], items=["Silver Bow of Duadon"]
    )
    assert "= 7" in player.do("dice 1", "roll").events


def test_a_second_dose_of_adgana_is_weaker_and_riskier(fight):
    player = fight("tags = []", items=["Axe", "Adgana", "Adgana"], combat_skill=30).do("use Adgana")
    assert player.ratio == 15 + 6
    assert player.do("dice 0 3", "fight", "roll").score("endurance") == (25, 25)
    assert player.do("goto 2", "use Adgana").ratio == 15 + 3
    assert player.do("dice 0 3", "fight", "roll").score("endurance") == (21, 21)


def test_an_archmaster_cures_himself_once_in_a_book(fight):
    nine = ["Curing", "Nexus", "Divination", "Invisibility", "Pathsmanship", "Psi-screen", "Huntmastery"]
    player = fight("tags = []", disciplines=[*nine, "Animal Control", "Weaponmastery Bow"], endurance=(7, 30))
    assert "at 6 ENDURANCE or less" in player.refused("use curing")
    assert player.do("set endurance 6", "use curing").health == 26
    assert player.do("set endurance 6").refused("use curing") == "Curing works only once in a book."


def test_a_choice_that_is_open_during_a_fight_costs_nothing(scene):
    player = scene(
        f"do = [{{ fight = {{ {FOE} }} }}]\nchoices = [{{ to = 8, during = true }}, {{ to = 9 }}]", items=["Axe"]
    )
    assert player.do("dice 5", "fight").open == [8]
    assert player.do("save mid", "bonus 20", "dice 0", "fight").open == [9]
    assert player.do("load mid", "turn 8").health == 23


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ("places = [2, 4]", ["Meal", "Meal", "Torch"]),
        ("places = 3", ["Meal", "Rope", "Lantern", "Torch"]),
        ('places = { of = "backpack_items", max = 7 }', ["Meal", "Rope", "Meal", "Lantern"]),
        ("places = 4, count = 5", ["Meal", "Rope", "Meal"]),
        ("places = 6", ["Meal", "Rope", "Meal", "Lantern", "Torch"]),
    ],
)
def test_a_loss_by_place_in_the_list(scene, step, left):
    items = ["Meal", "Rope", "Axe", "Meal", "Lantern", "Torch"]
    assert scene(f'do = [{{ lose = "backpack_items", {step} }}]', items=items).chart["backpack"] == left


def test_a_gift_makes_its_own_room_and_cannot_be_dropped(scene):
    head = 'max_special_items = 2\nitems = { Seal = { kind = "special", bound = true } }'
    player = scene('do = [{ give = "Seal", make_room = true }]', head=head, items=["Shield", "Fireseed", "Fireseed"])
    assert player.open == []
    assert player.do("drop Shield").items == ["Fireseed", "Fireseed", "Seal"]
    assert player.refused("drop Seal")


def test_making_room_among_things_that_stack(scene):
    head = 'max_special_items = 2\nitems = { Seal = { kind = "special" } }'
    player = scene('do = [{ give = "Seal", make_room = true }]', head=head, items=["Shield", "Fireseed", "Fireseed"])
    assert player.do("drop Fireseed").items == ["Shield", "Seal"]


def test_coins_share_the_purse_and_pay_for_each_other_with_change(scene):
    shop = '{ sells = { Rope = 6, Arrow = 1 }, sells_in = { Arrow = 2 }, coin = "lune" }'
    player = scene(f"do = [{{ change = {{ lune = 9 }} }}, {{ shop = {shop} }}]", gold=49, items=["Quiver"])
    assert (player.chart["coins"]["lune"], player.refused("take lune")) == (4, "Your purse is full.")
    assert (player.do("buy Rope").gold, player.chart["coins"]["lune"]) == (48, 2)
    assert player.do("take lune", "buy Arrow").chart["coins"]["lune"] == 6
    assert (player.chart["arrows"], player.do("drop lune 6").chart["coins"]["lune"]) == (2, 0)


def test_a_price_may_name_the_only_coin_that_will_do(scene):
    player = scene('choices = [{ to = 8, pay = 10, coin = "lune", accepts = "lune" }, { to = 9 }]', gold=20)
    assert player.refused("turn 8") == "Needs 10 Lune, and only Lune will do."
    assert (player.do("set lune 10", "turn 8").gold, player.chart["coins"]["lune"]) == (20, 0)


def test_a_stash_comes_back_in_parts(scene):
    steps = (
        '{ lose_all = ["weapons", "backpack_items", "money"], stash = "cell" }, { reclaim = "cell", keep = "weapons" }'
    )
    player = scene(
        f'do = [{steps}, {{ roll = true }}, {{ reclaim = "cell" }}]', items=["Axe", "Rope"], first=["set kika 7"]
    )
    assert (player.items, player.chart["coins"]["kika"]) == (["Rope"], 7)
    assert player.do("roll").items == ["Axe", "Rope"]


def test_a_later_book_asks_where_the_hero_has_been_and_may_give_him_less(write_book):
    first = write_book(
        "[sections.2]\nchoices = [{ to = 9 }]\n[sections.9]\nending = 'victory'",
        "magnakai",
        'number = 6\nnext = "later"',
    )
    asks = '[{ to = 2, if = { visited = "6:2" } }, { to = 3, if = { visited = ["6:3", 2] } }]'
    head = 'number = 7\nhero = { kit = [{ give = "Rope" }], returning = { safekeeping = true, stores_gold = true } }'
    later = write_book(f"[sections.1]\nchoices = {asks}\n[sections.2]\n[sections.3]", "magnakai", head, "later")
    newcomer = Player(api.play(later, quick=True))
    assert (newcomer.open, newcomer.items) == ([], ["Rope"])
    veteran = Player(api.play(first, quick=True)).do("set gold 9", "turn 2", "turn 9", "next", "store gold 7")
    veteran.do("reclaim gold 2", "random")
    assert (veteran.open, veteran.items, veteran.gold, veteran.chart["stored_gold"]) == ([2], [], 4, 5)


def test_a_price_is_paid_at_par_as_far_as_the_purse_goes(scene):
    section = 'do = [{ pay = { price = 6, coin = "lune" } }]\nchoices = [{ to = 9 }]'
    rich, poor = scene(section, gold=3), scene(section, gold=1)
    assert [(hero.gold, hero.chart["coins"]["lune"]) for hero in (rich, poor)] == [(1, 2), (0, 0)]


def test_a_stack_is_given_up_whole(scene):
    section = 'do = [{ give_up = "special_items" }]\nchoices = [{ to = 9 }]'
    assert scene(section, items=["Fireseed"] * 3).items == []
    assert scene(section, items=["Fireseed", "Shield", "Fireseed"]).do("drop Fireseed").items == ["Shield"]


def test_an_amount_of_named_things_is_given_up_by_choice(scene):
    step = '{ give_up = { from = ["Meal", "Laumspur"] }, count = { of = "meals", over = 2 } }'
    hero = scene(f"do = [{step}]\nchoices = [{{ to = 9 }}]", items=["Meal", "Rope", "Meal", "Laumspur", "Meal"])
    assert (hero.do("drop Laumspur").open, hero.do("drop Meal").open) == ([], [9])


def test_a_flasks_last_dose_is_known_in_the_next_book(write_book):
    won = '[sections.1]\ntext = "Home."\n'
    flask = """next = "later"
    [items]
    Flask = { use = [{ change = { endurance = 4 } }, { give = "Flask (half)" }] }
    "Flask (half)" = { use = [{ change = { endurance = 4 } }] }
    """
    api.play(
        write_book(f'{won}choices = [{{ to = 2 }}]\n[sections.2]\ntext = "End."\nending = "victory"', name="later")
    )
    first = write_book(f'{flask}{won}do = [{{ give = "Flask" }}]\nending = "victory"', name="earlier")
    hero = Player(api.play(first, seed=1, quick=True)).do("next", "random", "set endurance 5")
    assert (hero.do("use Flask", "use Flask").health, hero.items) == (13, [])


def test_a_barred_weapon_never_gives_way_to_one_that_drains(fight):
    assert fight('modifiers = [{ barred = "Axe" }]', items=["Axe", "Helshezag", "Dagger"]).ratio == 0


def test_a_discipline_of_the_earlier_books_can_be_learnt_by_hand(fight):
    hero = fight("evade_after = 1").do("learn mindblast")
    assert (hero.chart["former_disciplines"], hero.chart["disciplines"], hero.ratio) == (["Mindblast"], [], 2)

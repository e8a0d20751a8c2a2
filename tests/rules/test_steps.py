import pytest

ROLL_CHOICES = 'choices = [{ to = 8, if = { roll = "4 or less" } }, { to = 9, if = { roll = "5 or more" } }]'


def test_changes_keep_within_limits_and_give_their_cause(scene):
    player = scene('do = [{ change = { endurance = 9, gold = 5 }, why = "a gift" }]', endurance=(20, 25), gold=48)
    assert (player.health, player.gold) == (25, 50)
    assert "a gift" in player.events
    assert player.do("set gold 0", "take gold").gold == 3


def test_a_fatal_wound_ends_the_steps(scene):
    player = scene('do = [{ change = { endurance = -30 } }, { give = "Rope" }]')
    assert (player.status, player.health, player.items) == ("dead", 0, [])


def test_change_initial_set_and_restore(scene):
    steps = '{ change_initial = { combat_skill = -1 } }, { set = { gold = 4 } }, { restore = "endurance" }'
    player = scene(f"do = [{steps}]", endurance=(3, 25), gold=9)
    assert (player.score("combat_skill"), player.gold, player.health) == ((14, 14), 4, 25)


@pytest.mark.parametrize(("ending", "status"), [("victory", "won"), ("death", "dead"), ("failure", "dead")])
def test_end(scene, ending, status):
    player = scene(f'do = [{{ end = "{ending}" }}]')
    assert (player.status, player.open) == (status, [])


@pytest.mark.parametrize(("items", "health", "gold"), [(["Rope"], 25, 1), ([], 22, 0)])
def test_then_and_else(scene, items, health, gold):
    then, otherwise = '[{ lose = "Rope" }, { change = { gold = 1 } }]', "[{ change = { endurance = -3 } }]"
    player = scene(f'do = [{{ if = {{ has = "Rope" }}, then = {then}, else = {otherwise} }}]', items=items)
    assert (player.items, player.health, player.gold) == ([], health, gold)


def test_what_does_not_fit_lies_there_and_can_be_swapped(scene):
    player = scene('do = [{ give = "Sword" }]', items=["Axe", "Mace"])
    assert "2 weapons" in player.refused("take sword")
    player.do("swap Sword for Axe")
    assert (player.items, player.chart["wielded"]) == (["Mace", "Sword"], "Sword")


def test_an_offer_with_a_pick_and_gold(scene):
    player = scene('do = [{ offer = { items = ["Rope", "Torch"], pick = 1, gold = 4 } }]').do("take rope", "take gold")
    player.refused("take torch")
    assert player.do("goto 2").can[:2] == ["turn 8", "turn 9"]
    assert (player.items, player.gold) == (["Rope"], 4)


def test_an_exchange_costs_one_of_the_group_even_if_it_was_dropped_first(scene):
    section = 'do = [{ offer = { items = "Spear", in_exchange_for = "weapons" } }]'
    scene(section).refused("take spear")
    assert scene(section, items=["Axe", "Mace"]).do("take spear", "drop mace").items == ["Axe", "Spear"]
    scene(section, items=["Axe"]).do("drop axe", "take spear").refused("take axe")


def test_no_exchange_is_begun_after_the_victory(scene):
    offer = '{ offer = { items = "Spear", in_exchange_for = "weapons" } }'
    assert "exchange" in scene(f'do = [{offer}, {{ end = "victory" }}]', items=["Axe"]).refused("take spear")


def test_loot_is_there_once_and_wounds_every_time(scene):
    steps = '{ give = "Rope" }, { give = "Meal", again = true }, { change = { gold = 2, endurance = -1 } }'
    player = scene(f"do = [{steps}]").do("goto 2")
    assert (player.items, player.gold, player.health) == (["Rope", "Meal", "Meal"], 2, 23)


def test_gold_given_and_offered_in_one_section_cannot_be_farmed(scene):
    player = scene("do = [{ change = { gold = 1 } }, { offer = { gold = 2 } }, { offer = { gold = 4 } }]")
    player.do("take gold", "goto 2").refused("take gold")
    assert player.gold == 7


def test_a_shop(scene):
    shop = "{ sells = { Sword = 4, Rope = 9 }, buys = { Axe = 2 }, stock = 1 }"
    player = scene(f"do = [{{ shop = {shop} }}]", gold=8, items=["Axe"])
    assert player.refused("buy rope") == "Needs 9 Gold Crowns."
    player.do("buy sword", "sell axe").refused("buy sword")
    assert (player.items, player.gold) == (["Sword"], 6)


def test_lose_takes_one_of_each(scene):
    assert scene('do = [{ lose = ["Meal", "Rope"] }]', items=["Meal", "Meal"]).items == ["Meal"]


def test_a_stash_holds_all_but_what_is_kept_until_it_is_reclaimed(scene):
    section = """do = [{ lose_all = ["weapons", "Backpack", "gold"], keep = "Dagger", stash = "gaol" }]
options = [{ text = "Escape", do = [{ reclaim = "gaol" }] }]"""
    player = scene(section, items=["Axe", "Dagger", "Rope"], gold=7)
    assert (player.items, player.gold) == (["Dagger"], 0)
    assert "no Backpack" in player.refused("add Meal")
    assert (player.do("choose 1").items, player.gold) == (["Dagger", "Axe", "Rope"], 7)


def test_the_player_picks_what_to_give_up(scene):
    step = '{ give_up = { from = "backpack_items", count = 2 }, keep = "Meal" }'
    player = scene(f"do = [{step}]", items=["Meal", "Rope", "Torch", "Healing Potion"])
    assert player.open == []
    player.refused("use healing potion")
    player.refused("drop meal")
    player.do("drop rope", "drop torch").refused("take rope")
    assert (player.items, player.open) == (["Meal", "Healing Potion"], [8, 9])


@pytest.mark.parametrize("loss", ['lose = "Rope"', 'lose_all = "Backpack"', 'give_up = "backpack_items"'])
def test_dropping_a_thing_for_a_moment_does_not_save_it(scene, loss):
    player = scene(f"do = [{{ roll = true }}, {{ {loss} }}]", items=["Rope", "Axe"]).do("drop rope", "drop axe", "roll")
    assert "no ‘rope’ to take" in player.refused("take rope")
    assert player.do("take axe").items == ["Axe"]


def test_wield(scene):
    assert scene('do = [{ wield = "Mace" }, { wield = "Spear" }]', items=["Axe", "Mace"]).chart["wielded"] == "Mace"


def test_a_roll_shuts_the_choices_until_it_is_made(scene):
    player = scene(f"do = [{{ roll = true }}]\n{ROLL_CHOICES}")
    assert player.open == []
    assert player.do("dice 0", "roll").open == [8]
    player.refused("roll")


def test_a_roll_with_all_its_keys(scene):
    bonuses = '[{ add = 2, if = { discipline = "Hunting" } }, { add = 5, if = { has = "Rope" } }]'
    roll = f'{{ dice = 2, zero_is_ten = true, as = "leap", auto = true, bonuses = {bonuses} }}'
    section = f'do = [{{ roll = {roll} }}, {{ change = {{ gold = "leap" }} }}]'
    player = scene(section, first=["dice 0 3"], disciplines=["Hunting"])
    assert player.gold == 15
    assert "+2 Hunting" in player.events


@pytest.mark.parametrize("command", ["roll", "test fate", "test fortune"])
@pytest.mark.parametrize(("dice", "opened"), [("4 5", 8), ("5 5", 9)])
def test_a_test(scene, command, dice, opened):
    choices = "choices = [{ to = 8, if = { lucky = true } }, { to = 9, if = { lucky = false } }]"
    assert scene(f'do = [{{ test = "fate" }}]\n{choices}', "proteus").do(f"dice {dice}", command).open == [opened]


def test_a_bet(scene):
    section = 'do = [{ bet = { min = 2, max = 5 } }, { change = { gold = { of = "bet", times = 3 } } }]'
    player = scene(section, gold=4)
    assert "from 2 to 4" in player.refused("bet 5")
    assert player.do("bet 3").gold == 10
    poor = scene(section, gold=1)
    assert (poor.gold, poor.open) == (1, [8, 9])


def test_a_puzzle_hides_its_answer(scene):
    section = """do = [{ ask = { max = 20 } }]
choices = [{ to = 9, answer = true }, { to = 8, if = { answered = "wrong" } }]"""
    assert "turn 9" not in [action["command"] for action in scene(section).reply["actions"]]
    assert scene(section).do("answer 9").open == [9]
    assert scene(section).do("answer 7").open == [8]
    patient = scene(section.replace("max = 20", "until_right = true"))
    assert (patient.do("answer 7").open, patient.do("answer 9").open) == ([], [9])


def test_a_number_that_feeds_on_itself_stays_in_bounds(scene):
    doublings = ", ".join(['{ change = { n = "n" } }'] * 70)
    player = scene(
        f"do = [{{ set = {{ n = 1 }} }}, {doublings}]\nchoices = [{{ to = 8, if = {{ below = {{ n = {10**9} }} }} }}]"
    )
    assert player.open == [8]


def test_an_amount_of_nothing_but_signs_is_no_crash(scene):
    assert scene(f'do = [{{ change = {{ gold = "{"-" * 2000}" }} }}]', gold=3).gold == 3

import pytest

MEAL = "do = [{ meal = true }]"


def test_a_meal_is_the_players_decision(scene):
    player = scene(MEAL, items=["Laumspur", "Meal"])
    assert player.open == []
    assert (player.do("eat").items, player.health, player.open) == (["Laumspur"], 25, [8, 9])
    assert (player.do("goto 2", "starve").health, player.do("goto 2", "eat").health) == (22, 25)


def test_with_no_food_hunger_comes_at_once(scene):
    assert scene(MEAL).health == 22


def test_hunting_spares_a_meal_unless_it_is_banned(scene):
    assert scene(MEAL, disciplines=["Hunting"], items=["Meal"]).open == [8, 9]
    assert scene("do = [{ meal = { hunting = false, hunger = 2 } }]", disciplines=["Hunting"]).health == 23


@pytest.mark.parametrize(
    ("command", "health", "items"), [("eat", 25, []), ("starve", 22, []), ("take axe", 22, ["Axe"])]
)
def test_food_on_a_limited_pile_never_strands_the_hero(scene, command, health, items):
    offer = '{ offer = { items = ["Meal", "Axe"], pick = 1 } }'
    player = scene(f'do = [{{ lose_all = "Backpack" }}, {offer}, {{ meal = true }}]').do(command)
    assert (player.health, player.items, player.open) == (health, items, [8, 9])
    assert ("take Axe" in player.can) == (command == "starve")


def test_free_food_is_eaten_before_food_that_has_a_price(scene):
    priced = '{ offer = { items = "Meal", in_exchange_for = "weapons" } }, '
    priced += '{ offer = { items = ["Meal", "Rope"], pick = 1 } }'
    player = scene(f'do = [{priced}, {{ offer = "Meal" }}, {{ meal = true }}]', items=["Axe"])
    assert player.do("eat", "take rope", "take meal").items == ["Rope", "Meal"]


def test_a_meal_can_be_bought_with_no_room_for_it(scene):
    section = "do = [{ shop = { sells = { Meal = 1 }, stock = 1 } }, { meal = true }, { meal = true }]"
    player = scene(section, items=["Rope"] * 8, gold=5).do("buy meal", "eat")
    assert (player.health, player.gold, player.open) == (22, 4, [8, 9])


@pytest.mark.parametrize(
    ("items", "commands", "health"), [([], [], 23), (["Meal"], ["starve"], 23), (["Meal"], ["eat"], 25)]
)
def test_a_meal_on_leaving_is_settled_before_healing(scene, items, commands, health):
    player = scene("choices = [{ to = 8, do = [{ meal = true }] }]", disciplines=["Healing"], items=items)
    assert (player.do("turn 8", *commands).health, player.section, player.open) == (health, 8, [1])


def test_healing_does_not_save_a_hero_from_a_fatal_meal_on_leaving(scene):
    section = "choices = [{ to = 8, do = [{ meal = true }] }]"
    player = scene(section, disciplines=["Healing"], items=["Meal"], endurance=(3, 25))
    assert player.do("turn 8", "starve").status == "dead"


@pytest.mark.parametrize(
    ("rules", "score", "after"), [("proteus", "strength", 17), ("fighting-fantasy", "stamina", 16)]
)
def test_a_meal_restores_by_the_rule_set(paper, rules, score, after):
    player = paper(rules, items=["Meal", "Meal"], **{score: (12, 20)})
    assert (player.do("eat").health, player.do("eat").health) == (after, 20)
    player.refused("eat")

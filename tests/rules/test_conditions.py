import pytest

ITEMS = """counters = "days"
[items]
Cord = { counts_as = "Rope" }
Blade = { kind = "special", weapon = "Sword" }
"""
HERO = {
    "endurance": (20, 25),
    "gold": 10,
    "disciplines": ["Hunting", "Weaponskill Axe"],
    "items": ["Axe", "Mace", "Meal", "Meal", "Cord", "Torch (lit)", "Blade"],
}
BEFORE = 'do = [{ flag = ["a", "b"] }, { unflag = "b" }, { set = { n = 7 } }, { change = { days = 2 } }]'


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ('has = ["Meal", "Meal", "Axe"]', 'has = ["Axe", "Axe"]'),
        ('has = ["Rope", "Torch"]', 'has = "Torch (wet)"'),
        ('lacks = "Sword"', 'lacks = ["Sword", "Rope"]'),
        ('wielding = ["Sword", "Axe"]', 'wielding = "Mace"'),
        ('discipline = "Hunting"', 'discipline = ["Hunting", "Healing"]'),
        ('discipline = "Weaponskill (Axe)"', 'discipline = "Weaponskill (Mace)"'),
        ('rank = "Novice"', 'rank = "Doan"'),
        ('flag = "a"', 'flag = ["a", "b"]'),
        ("came_from = [1, 8]", "came_from = 8"),
        ("at_least = { gold = 10 }", "at_least = { gold = 11 }"),
        ("at_most = { weapons = 2 }", "at_most = { weapons = 1 }"),
        ('above = { endurance = "combat_skill" }', "above = { endurance = 20 }"),
        ('below = { endurance = "initial_endurance" }', "below = { endurance = 20 }"),
        ("equal = { meals = 2, backpack_items = 4, free_slots = 4 }", "equal = { meals = 2, free_slots = 0 }"),
        ("equal = { special_items = 1, special_weapons = 1 }", "equal = { special_weapons = 0 }"),
        ("equal = { n = 7, days = 2 }", "at_most = { never_set = 0 }"),
        ('any = [{ has = "Sword" }, { flag = "a" }]', 'any = [{ has = "Sword" }, { flag = "b" }]'),
        ('all = [{ has = "Axe" }, { flag = "a" }]', 'all = [{ has = "Axe" }, { flag = "b" }]'),
        ('not = { has = "Axe", flag = "b" }', 'not = { has = "Axe" }'),
    ],
)
def test_a_condition_opens_its_choice(scene, holds, fails):
    choices = f"choices = [{{ to = 8, if = {{ {holds} }} }}, {{ to = 9, if = {{ {fails} }} }}]"
    assert scene(f"{BEFORE}\n{choices}", head=ITEMS, **HERO).open == [8]


@pytest.mark.parametrize(
    ("amount", "expected"),
    [
        ('"n"', 17),
        ('"-n"', 3),
        ('{ of = "n", times = 3, plus = 1, over = 4 }', 15),
        ('{ of = "-n", over = 2 }', 7),
        ('{ of = "n", times = 9, max = "gold" }', 20),
        ('{ of = "-n", min = -1 }', 9),
    ],
)
def test_an_amount(scene, amount, expected):
    assert scene(f"do = [{{ set = {{ n = 7 }} }}, {{ change = {{ gold = {amount} }} }}]", gold=10).gold == expected


def test_a_condition_is_read_live_and_says_what_it_needs(scene):
    player = scene('do = [{ offer = "Rope" }]\nchoices = [{ to = 8, if = { has = "Rope" } }]')
    assert player.refused("turn 8") == "Needs Rope."
    assert player.do("take rope").open == [8]


def test_a_shut_choice_does_not_name_a_flag(scene):
    assert "butler" not in scene('choices = [{ to = 8, if = { flag = "butler did it" } }]').refused("turn 8")


def test_passages_are_decided_on_arrival(scene):
    section = """text = "It is {light}."
passages.light = { if = { has = "Torch" }, text = "bright", else = "dark" }
do = [{ give = "Torch" }]"""
    player = scene(section)
    assert player.reply["text"] == "It is dark."
    assert player.do("goto 2").reply["text"] == "It is bright."

import pytest

ITEMS = """[items]
Tent = { slots = 3 }
Pin = { slots = 0 }
Bow = { kind = "weapon", skill = -4 }
Club = { kind = "weapon", skill = -1 }
Blade = { kind = "special", weapon = "Sword", skill = 1 }
Rabbit = { kind = "special", each_section = [{ give = "Rabbit", again = true }] }
[items.Fever]
kind = "state"
each_section = [{ change = { endurance = -1 } }]
blocks = ["Shield", "Mace"]
cured_by = "Healing Potion"
"""
FIGHT = 'do = [{ fight = [{ name = "Rat", skill = 15, health = 15 }] }]'


def test_carrying_limits(scene):
    player = scene("", head=ITEMS, items=["Axe", "Mace", "Tent", "Meal", "Meal", "Rope"])
    assert "2 weapons" in player.refused("add Spear")
    assert "3 free slots" in player.refused("add Tent")
    assert "full" in player.do("add Torch", "add Torch", "add Pin", "add Blade", "add Helmet").refused("add Meal")


def test_proteus_has_no_limits(paper):
    player = paper("proteus", gold=400, items=[f"Shell {number}" for number in range(12)])
    assert (player.gold, len(player.items)) == (400, 12)


@pytest.mark.parametrize(
    ("items", "disciplines", "ratio"),
    [
        ([], [], -4),
        (["Axe"], ["Mindblast"], 2),
        (["Sword", "Short Sword"], ["Weaponskill Sword"], 2),
        (["Short Sword", "Sword"], ["Weaponskill Sword"], 0),
        (["Blade"], ["Weaponskill Sword"], 3),
        (["Axe", "Blade"], [], 0),
        (["Sommerswerd"], ["Weaponskill Broadsword"], 10),
        (["Axe", "Shield", "Shield"], [], 2),
        (["Axe", "Silver Helm", "Helmet"], [], 0),
        (["Axe", "Shield", "Fever"], [], 0),
        (["Mace", "Fever"], [], -4),
    ],
)
def test_what_counts_in_a_fight(scene, items, disciplines, ratio):
    player = scene(FIGHT, head=ITEMS, items=items, disciplines=disciplines)
    assert (player.ratio, player.score("combat_skill")) == (ratio, (15, 15))


@pytest.mark.parametrize(
    ("items", "in_hand"),
    [(["Axe", "Mace"], "Axe"), (["Bow"], "Bow"), (["Bow", "Axe"], "Axe"), (["Club", "Axe"], "Club")],
)
def test_a_weapon_gained_is_wielded_only_in_place_of_nothing_better(scene, items, in_hand):
    assert scene("", head=ITEMS, items=items).chart["wielded"] == in_hand


def test_a_real_weapon_takes_the_place_of_one_that_goes(scene):
    assert scene("", head=ITEMS, items=["Axe", "Bow", "Blade"]).do("drop axe").chart["wielded"] == "Blade"
    swapping = scene('do = [{ offer = "Bow" }]', head=ITEMS, items=["Axe", "Mace"])
    assert swapping.do("swap Bow for Axe").chart["wielded"] == "Mace"


def test_armour_raises_health_once(scene):
    player = scene("", endurance=(10, 25), items=["Helmet", "Chainmail Waistcoat", "Helmet"])
    assert player.score("endurance") == (16, 31)
    assert player.do("drop chainmail").score("endurance") == (16, 27)
    assert player.do("take chainmail").score("endurance") == (16, 31)
    assert player.do("set endurance 31", "drop chainmail").score("endurance") == (27, 27)


@pytest.mark.parametrize(("armour", "health"), [("Helmet", 12), ("Chainmail Waistcoat", 14)])
def test_changing_armour_for_its_like_heals_nothing(scene, armour, health):
    player = scene(f'do = [{{ offer = "{armour}" }}]', endurance=(10, 25), items=[armour])
    assert player.do(f"drop {armour}", f"take {armour}").health == health


def test_a_potion_is_one_dose_and_waits_for_the_fights_end(scene):
    player = scene(FIGHT, endurance=(24, 25), items=["Axe", "Healing Potion", "Healing Potion", "Rope"])
    player.refused("use healing potion")
    player.do("dice 1", "fight").refused("drop rope")
    player.do("dice 0", "fight", "drop rope")
    assert (player.do("use healing potion").health, player.do("use healing potion").health) == (23, 25)


def test_a_boost_is_one_dose_before_the_first_round(scene):
    hero = {"items": ["Axe", "Alether", "Alether"]}
    player = scene(FIGHT, **hero).do("use alether")
    assert (player.ratio, player.refused("use alether")) == (2, "One dose is all that works.")
    assert player.do("goto 2").ratio == 0
    player.do("dice 5", "fight").refused("use alether")
    scene("", **hero).refused("use alether")


def test_a_state_acts_in_each_section_until_it_is_cured(scene):
    player = scene('do = [{ give = "Fever" }]', head=ITEMS, items=["Healing Potion"])
    player.refused("drop fever")
    assert player.do("turn 8", "turn 1").health == 23
    assert player.do("use healing potion", "goto 8").health == 25


def test_an_item_that_breeds_does_not_double(scene):
    assert scene("", head=ITEMS, items=["Rabbit"]).do(*["goto 8"] * 4).items == ["Rabbit"] * 6


def test_names_match_loosely_but_never_by_guess(paper):
    player = paper("lone-wolf", items=["Sword", "Short Sword", "Healing Potion", "Potion of Laumspur"])
    assert player.do("WIELD short_sword").chart["wielded"] == "Short Sword"
    assert player.do("wield sword").chart["wielded"] == "Sword"
    assert "could be" in player.refused("drop potion")

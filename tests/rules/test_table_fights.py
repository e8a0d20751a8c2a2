"""Fights by the results table. At ratio 0, a pick of 5 is 7 to the foe and 2 to the hero."""

from itertools import pairwise

import pytest

from turnto.book.loading import load_rules

WAYS = ", ".join(
    f'{{ to = {to}, after = "{after}" }}' for to, after in ((9, "won"), (8, "evaded"), (1, "stopped"), (2, "lost"))
)


@pytest.fixture
def fight(scene):
    def start(keys="", foes=(30,), then="", skill=15, **hero):
        listed = ", ".join(f'{{ name = "Rat", skill = {skill}, health = {health} }}' for health in foes)
        step = f"{{ fight = {{ foes = [{listed}]{', ' * bool(keys)}{keys} }} }}"
        return scene(f"do = [{step}, {then}]\nchoices = [{WAYS}]", **{"items": ["Axe"]} | hero)

    return start


def test_the_table_has_130_cells_that_never_get_worse_with_a_better_ratio_or_pick():
    rules = load_rules("lone-wolf")
    # 0 is the best pick.
    grid = [
        [[99 if loss == "K" else loss for loss in cell] for cell in (*c.losses[1:], c.losses[0])] for c in rules.table
    ]
    assert [len(column) for column in grid] == [10] * 13
    for line in (*grid, *zip(*grid, strict=True)):
        assert all(worse[0] <= better[0] and worse[1] >= better[1] for worse, better in pairwise(line))
    cells = [cell for column in grid for cell in column]
    assert [sum(cell[side] == 99 for cell in cells) for side in (0, 1)] == [6, 3]
    assert [sum(cell[side] % 99 for cell in cells) for side in (0, 1)] == [913, 335]
    columns = [rules.table.index(rules.column(ratio)) for ratio in range(-12, 13)]
    assert columns == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12]


@pytest.mark.parametrize(
    ("ratio", "pick", "dealt", "taken"),
    [(-30, 0, 6, 0), (-30, 2, 0, 25), (-9, 9, 6, 3), (-3, 6, 6, 3), (0, 1, 3, 5), (2, 0, 14, 0), (11, 8, 99, 0)],
)
def test_a_round_is_read_from_the_table(paper, ratio, pick, dealt, taken):
    player = paper("lone-wolf", items=["Axe"]).do(f"enemy {15 - ratio} 99 Ogre", f"dice {pick}", "fight")
    assert (player.ratio, player.foes, player.health, player.fight["round"]) == (ratio, [99 - dealt], 25 - taken, 1)


def test_if_both_fall_the_hero_is_dead(fight):
    player = fight(foes=[3], endurance=(5, 25)).do("dice 1", "fight")
    assert (player.foes, player.status) == ([0], "dead")


def test_foes_come_in_turn_and_later_steps_wait(fight):
    player = fight(foes=[7, 7], then="{ change = { gold = 1 } }").do("dice 5 5", "fight")
    assert (player.foes, player.gold, player.open) == ([0, 7], 0, [])
    assert (player.do("fight").gold, player.open) == (1, [9])


def test_evading_costs_a_round_and_skips_the_spoils(fight):
    player = fight("evade_after = 1", then='{ give = "Rope" }, { give = "Torch", after = "evaded" }')
    player.refused("evade")
    assert player.do("dice 5 5", "fight all").fight["round"] == 1
    assert (player.do("evade").foes, player.health, player.items, player.open) == ([23], 21, ["Axe", "Torch"], [8])


def test_evading_needs_the_books_leave_and_can_kill(fight):
    fight().refused("evade")
    player = fight('evade_if = { has = "Rope" }', endurance=(2, 25))
    assert player.refused("evade") == "Needs Rope."
    assert player.do("add Rope", "dice 5", "evade").status == "dead"


@pytest.mark.parametrize(
    ("keys", "picks", "foe", "health", "opened"),
    [
        ("stop_after = 2", "5 5", 16, 21, [1]),
        ("stop_after = 3", "0 0 0", 0, 25, [9]),
        ("stop_on_wound = true", "0 5", 11, 23, [1]),
        ("stop_on_wound = true", "0 0 5", 0, 23, [1]),
        ("stop_on_pick = 1", "5 1", 23, 23, [1]),
        ("venom = 9", "5 0 0 0", 0, 25, [9]),
        ("venom = 9", "5 9", 23, 0, []),
        ("lethal = false", "1 1 1 1 1", 15, 0, [2]),
    ],
)
def test_how_a_fight_ends(fight, keys, picks, foe, health, opened):
    player = fight(keys).do(f"dice {picks}", "fight all")
    assert (player.foes, player.health, player.open) == ([foe], health, opened)


def test_a_beaten_hero_outlives_a_lasting_loss_of_skill(fight):
    after = '{ after = "lost", then = [{ change_initial = { combat_skill = -1 } }, { restore = "endurance" }] }'
    player = fight("lethal = false", then=after, endurance=(5, 25)).do("dice 1", "fight")
    assert (player.status, player.health) == ("playing", 25)


def test_a_hero_who_is_knocked_out_cannot_drink(fight):
    player = fight("lethal = false", items=["Healing Potion"], endurance=(5, 25)).do("dice 1 1", "fight all")
    assert "senseless" in player.refused("use Healing Potion")


def test_no_time_for_potions(fight):
    assert "no time" in fight("potions = false", items=["Alether"]).refused("use alether")


def test_a_fight_taken_up_again_keeps_its_wounds(fight):
    player = fight("evade_after = 0, continues = 2", foes=[7, 30]).do("dice 5 5 0", "fight", "fight", "evade")
    assert player.do("goto 2").foes == [0, 23]


def test_the_fights_figures_can_be_read_afterwards(fight):
    figures = "{ rounds = 2, wounds = 4, dealt = 14, kills = 2, combat_loss = 4 }"
    player = fight(foes=[7, 7], then=f"{{ if = {{ equal = {figures} }}, change = {{ gold = 1 }} }}")
    assert player.do("dice 5 5", "fight all").gold == 1


@pytest.mark.parametrize(
    ("modifier", "ratios"),
    [
        ('skill = -2, rounds = "1-2"', [0, 0, 2]),
        ('skill = "-round"', [1, 0, -1]),
        ("skill = 3, if = { at_least = { kills = 1 } }", [2, 5, 5]),
        ('skill = 3, if = { has = "Rope" }', [2, 2, 2]),
        ('immune = "Mindblast", foe = 1', [0, 2, 2]),
        ("unarmed = true, rounds = 2", [2, -2, 2]),
    ],
)
def test_a_modifier_to_skill(fight, modifier, ratios):
    player = fight(f"modifiers = [{{ {modifier} }}]", foes=[1, 99], disciplines=["Mindblast"])
    assert [player.ratio, *(player.do("dice 0", "fight").ratio for _ in range(2))] == ratios


@pytest.mark.parametrize(
    ("modifier", "foe", "health"),
    [
        ("hero_loss_times = 0", 23, 25),
        ("foe_loss_times = 2", 16, 23),
        ("hero_loss = 2", 23, 21),
        ("foe_loss = 3", 20, 23),
    ],
)
def test_a_modifier_to_losses(fight, modifier, foe, health):
    player = fight(f'modifiers = [{{ {modifier}, why = "the mist" }}]').do("dice 5", "fight")
    assert (player.foes, player.health) == ([foe], health)
    assert "the mist" in player.events


def test_an_ignored_loss_ignores_a_kill(fight):
    assert fight("modifiers = [{ hero_loss_times = 0 }]", skill=40).do("dice 1", "fight").health == 25


def test_a_fight_that_cannot_end_gives_the_prompt_back(fight):
    player = fight("modifiers = [{ hero_loss_times = 0, foe_loss_times = 0 }]").do("fight all")
    assert (player.status, player.foes, player.fight["win_chance"]) == ("playing", [30], 1)

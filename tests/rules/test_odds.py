from math import sqrt
from statistics import fmean, pstdev

import pytest

from turnto.book.loading import load_book, load_rules
from turnto.rules import Action, apply, finish_hero, new_game
from turnto.rules.combat.odds import fight_odds

FIGHTS = 200
KEYS = [
    *("lethal = true", "stop_after = 3", "stop_on_wound = true", "venom = 1", "lethal = false", "together = true"),
    *("stop_on_pick = 1", "potions = false, evade_after = 1", "win_at_foe_health = 1"),
    "double = true",
    "double = true, together = true, modifiers = [{ drain = 1, rounds = 2 }, { foe_loss_times = 0, rounds = '1-4' }]",
]
MODIFIERS = [
    *('skill = -4, rounds = "1-2"', 'skill = 4, rounds = "3 or more"', "skill = 4, foe = 2", 'skill = "round"'),
    *("skill = 4, if = { at_least = { kills = 1 } }", "skill = 4, if = { above = { round = 2 } }"),
    *('immune = "Charm"', "unarmed = true", 'hero_loss_times = 0, rounds = "1-2"', "hero_loss_times = 2"),
    *("foe_loss_times = 2", "foe_loss_times = 0, rounds = 1", "hero_loss = 1", "foe_loss = 2"),
    *("hero_loss_times = 0, first_wounds = 2", "hero_loss_over = 2, first_wounds = 3, foe = 2"),
]
ITEMS = """hero.kit = [{ give = ["Blade", "Charm"] }]
items = { Blade = { kind = "weapon", skill = 2 }, Charm = { kind = "special", skill = 3 } }"""
# The hero's skill and health, and each foe's, for an even fight.
SIDES = {"lone-wolf": (10, 12, 15, 14), "proteus": (4, 6, 9, 3)}


@pytest.mark.parametrize("rules", SIDES)
@pytest.mark.parametrize("keys", KEYS + [f"modifiers = [{{ {modifier} }}]" for modifier in MODIFIERS])
def test_the_odds_agree_with_fights_fought(write_book, rules, keys):
    skill, health, foe_skill, foe_health = SIDES[rules]
    foe = f'name = "Rat", skill = {foe_skill}, health = {foe_health}'
    fight = f"{{ foes = [{{ {foe} }}, {{ {foe}, damage = 3 }}], {keys} }}"
    book = load_book(write_book(f"[sections.1]\ndo = [{{ fight = {fight} }}]", rules, ITEMS))
    start = new_game(book, load_rules(rules), 1)
    finish_hero(start)
    setup = [f"set {start.rules.skill} {skill} {skill}", f"set {start.rules.health} {health} {health}"]
    for line in setup + [f"forget {name}" for name in start.game.hero.disciplines]:
        apply(start, Action.parse(line))

    results = []
    for seed in range(FIGHTS):
        context = start.copy()
        context.game.dice.seed = seed
        while context.fighting:
            apply(context, Action.parse("fight all"))
        results.append((context.game.status != "dead", context.game.fight.outcome == "won", health - context.health))

    odds = fight_odds(start)
    for exact, seen in zip((odds.survive, odds.win, odds.expected_loss), zip(*results, strict=True), strict=True):
        assert exact == pytest.approx(fmean(seen), abs=3.5 * pstdev(seen) / sqrt(FIGHTS) + 0.008)


@pytest.mark.parametrize(
    ("rules", "hero", "foes", "chance"),
    [
        ("lone-wolf", {"items": ["Axe"]}, ["20 30"], 0.5041),
        ("lone-wolf", {"items": ["Axe"], "endurance": (12, 25)}, ["15 10", "18 15"], 0.4244),
        ("proteus", {"strength": (2, 20)}, ["9 2"], 0.5),
        ("proteus", {}, ["11 12"], 0.1827),
        ("proteus", {"strength": (8, 20)}, ["8 4", "9 6"], 0.2873),
    ],
)
def test_known_chances_of_surviving(paper, rules, hero, foes, chance):
    player = paper(rules, **hero).do(*(f"enemy {foe} Foe" for foe in foes))
    assert player.fight["win_chance"] == pytest.approx(chance, abs=0.0001)


def test_no_odds_are_given_where_they_could_not_be_exact(scene, paper):
    fight = '{ foes = [{ name = "Rat", skill = 9, health = 9 }], modifiers = [{ skill = "-wounds" }] }'
    assert scene(f"do = [{{ fight = {fight} }}]").fight["win_chance"] is None
    assert paper("lone-wolf").do("enemy 9 9999 Hill").fight["win_chance"] is None


@pytest.mark.parametrize(
    ("rules", "step", "condition", "chance"),
    [
        ("lone-wolf", "roll = true", 'roll = "0-2"', 0.3),
        ("lone-wolf", "roll = { zero_is_ten = true }", 'roll = "0-2"', 0.2),
        ("lone-wolf", "roll = { bonuses = [{ add = 2 }] }", 'roll = "0-2"', 0.1),
        ("proteus", "roll = 2", "roll = 7", 6 / 36),
        ("proteus", 'test = "fate"', "lucky = true", 30 / 36),
    ],
)
def test_the_chances_of_a_throw(scene, rules, step, condition, chance):
    choices = f"{{ to = 8, if = {{ {condition} }} }}, {{ to = 9, if = {{ not = {{ {condition} }} }} }}"
    odds = scene(f"do = [{{ {step} }}]\nchoices = [{choices}]", rules).reply["odds"]
    assert {one["opens"][0]: one["chance"] for one in odds} == pytest.approx({8: chance, 9: 1 - chance})


def test_the_chances_of_a_roll_show_a_death_and_do_not_peek_at_later_dice(scene):
    steps = '{ roll = true }, { if = { roll = 0 }, end = "death" }, { roll = { auto = true } }'
    odds = scene(f"do = [{steps}]").reply["odds"]
    assert {one["label"]: one["chance"] for one in odds} == {"death": 0.1, "more dice decide": 0.9}

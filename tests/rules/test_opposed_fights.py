"""Opposed dice: two for the foe being fought, two for the hero, then two for each foe held off."""

import pytest

HIT, HURT = "dice 1 1 6 6", "dice 6 6 1 1"
PAIR = '{ name = "Cook", skill = 7, health = 4 }, { name = "Mate", skill = 8, health = 6, damage = 3 }'


@pytest.mark.parametrize(("dice", "foe", "health"), [("3 3 3 3", 8, 20), ("6 6 1 1", 10, 18), ("4 3 3 3", 10, 20)])
def test_the_greater_power_wounds_and_a_tie_is_a_parry(paper, dice, foe, health):
    player = paper("proteus").do("enemy 8 10 Troll", f"dice {dice}", "fight")
    assert (player.ratio, player.foes, player.health) == (1, [foe], health)


def test_health_stops_at_zero(paper):
    player = paper("proteus", strength=(1, 20)).do("enemy 8 1 Rat", HIT, "fight")
    assert (player.foes, "fight" in player.can) == ([0], False)
    assert (player.do("enemy 8 1 Rat", HURT, "fight").health, player.status) == (0, "dead")
    assert (player.do("undo").health, player.status) == (1, "playing")


def test_a_foe_held_off_wounds_and_is_not_wounded(scene):
    player = scene(f"do = [{{ fight = {{ foes = [{PAIR}], together = true }} }}]", "proteus")
    rounds = [
        ("1 1 3 3 6 6", [2, 6], 17),
        ("6 6 3 3 6 6", [2, 6], 12),
        ("1 1 3 3 4 3", [0, 6], 12),
        ("1 1 3 3", [0, 4], 12),
    ]
    for dice, foes, health in rounds:
        assert (player.do(f"dice {dice}", "fight").foes, player.health) == (foes, health)


def test_a_target_is_chosen_only_among_foes_that_come_together(scene, paper):
    scene(f"do = [{{ fight = [{PAIR}] }}]", "proteus").refused("target 2")
    player = paper("proteus").do("enemy 7 4 Cook", "enemy 8 6 Mate", "target 2", f"{HIT} 1 1", "fight")
    assert player.foes == [4, 4]
    player.refused("target 3")
    player.do("apart").refused("target 1")
    assert "target 1" in player.do("together").can


def test_fighting_on_stops_when_there_is_a_new_target_to_choose(paper):
    player = paper("proteus").do(*["enemy 1 2 Rat"] * 3, f"{HIT} 1 1 1 1", "fight all")
    assert player.foes == [0, 2, 2]


def test_no_meal_in_a_fight(paper):
    paper("proteus", strength=(12, 20), items=["Meal"]).do("enemy 8 10 Troll", HIT, "fight").refused("eat")


@pytest.mark.parametrize(("rules", "health"), [("proteus", 20), ("fighting-fantasy", 18)])
def test_escaping_costs_what_the_rule_set_says(paper, rules, health):
    player = paper(rules).do("enemy 8 10 Troll", "evade")
    assert (player.health, "fight" in player.can) == (health, False)


@pytest.mark.parametrize(
    ("rules", "score", "after"),
    [("proteus", "fate", 9), ("fighting-fantasy", "luck", 7), ("fighting-fantasy", "skill", 9)],
)
def test_only_luck_is_spent_by_testing(paper, rules, score, after):
    assert paper(rules).do("dice 1 1 6 6", f"test {score}", f"test {score}").score(score) == (after, 9)


@pytest.mark.parametrize(
    ("blow", "luck", "foe", "health"),
    [(HIT, "1 1", 8, 20), (HIT, "6 6", 11, 20), (HURT, "1 1", 12, 19), (HURT, "6 6", 12, 17)],
)
def test_luck_changes_the_last_wound_once(paper, blow, luck, foe, health):
    player = paper("fighting-fantasy").do("enemy 8 12 Orc", f"{blow} {luck}", "fight", "test luck")
    assert (player.foes, player.health, player.score("luck")) == ([foe], health, (8, 9))
    assert (player.do("dice 1 1", "test luck").foes, player.health) == ([foe], health)


def test_luck_does_not_change_a_loss_that_comes_every_round(scene):
    fight = '{ foes = [{ name = "Orc", skill = 9, health = 12 }], modifiers = [{ foe_loss = 1, hero_loss = 1 }] }'
    player = scene(f"do = [{{ fight = {fight} }}]", "fighting-fantasy").do("dice 3 3 3 3", "fight")
    assert (player.foes, player.health, "test luck" in player.can) == ([11], 19, False)


def ogre(scene, keys, **hero):
    return scene(
        f'do = [{{ fight = {{ foes = [{{ name = "Ogre", skill = 9, health = 8 }}], {keys} }} }}]', "proteus", **hero
    )


def test_a_double_takes_the_wounds_until_it_falls_and_no_more_of_the_last(scene):
    player = ogre(scene, "double = true", strength=(3, 20)).do(HIT, "fight", HURT, "fight")
    assert (player.fight["double"], player.health, player.foes) == (1, 3, [6])
    assert "your double -2" in player.events
    assert "Your double falls" in player.do(HURT, "fight").events
    assert (player.fight["double"], player.health, player.status) == (0, 3, "playing")
    assert (player.do(HURT, "fight").health, player.foes) == (1, [6])


def test_a_double_that_wins_leaves_the_hero_unhurt(scene):
    player = ogre(scene, "double = true").do(HURT, *[HIT] * 4, "fight all")
    assert (player.fight["outcome"], player.health) == ("won", 20)


def test_first_wounds_are_counted_by_blows_and_not_by_rounds(scene):
    player = ogre(scene, "modifiers = [{ hero_loss_times = 0, first_wounds = 2 }]")
    assert [player.do(dice, "fight").health for dice in (HURT, HIT, "dice 3 3 3 3", HURT, HURT)] == [20, 20, 20, 20, 18]


def test_a_fight_can_be_won_before_the_foe_has_fallen(scene):
    player = ogre(scene, "win_at_foe_health = 4").do(HIT, HIT, "fight all")
    assert (player.fight["outcome"], player.foes) == ("won", [4])


@pytest.mark.parametrize(
    ("keys", "chance"),
    [
        # Each telling round is an even chance, and the foe takes four blows.
        ("lethal = true", 1 / 16),
        ("double = true", 3 / 16),
        ("modifiers = [{ hero_loss_times = 0, first_wounds = 3 }]", 1 / 2),
        ("modifiers = [{ hero_loss_over = 2, first_wounds = 3 }]", 3 / 16),
        ("win_at_foe_health = 4", 1 / 4),
    ],
)
def test_the_odds_know_of_doubles_first_wounds_and_early_wins(scene, keys, chance):
    assert ogre(scene, keys, strength=(2, 20)).fight["win_chance"] == pytest.approx(chance)

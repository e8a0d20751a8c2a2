"""What a printed page may ask of a game on paper."""

import pytest

from tests.player import Player
from turnto import api


def new_hero():
    return Player(api.paper("fighting-fantasy", seed=1))


@pytest.mark.parametrize(
    ("potion", "score", "after"),
    [("Skill", "skill", (9, 9)), ("Strength", "stamina", (9, 9)), ("Fortune", "luck", (10, 10))],
)
def test_a_starting_potion_restores_its_score(potion, score, after):
    hero = new_hero().do(f"pick {potion}", "start", f"set {score} 3 9", "use potion")
    assert hero.score(score) == after and hero.items == []


def test_the_starting_potion_is_one_at_most_and_takes_no_throw():
    picked = new_hero().do("pick skill")
    assert "enough" in picked.refused("pick fortune")
    without = new_hero().do("random", "roll")
    assert without.items == [] and picked.do("start", "roll").events == without.events


def test_a_potion_has_its_effect_for_each_dose_and_survives_a_save(paper):
    hero = paper("proteus", strength=(5, 20), items=["Elixir"])
    assert "effect Elixir" in hero.refused("use elixir")
    hero.do("doses elixir 2", "effect elixir: strength +4, fate -1", "use elixir", "save kept")
    assert hero.health == 9 and hero.score("fate") == (8, 9) and len(hero.items) == 1
    hero = Player(api.resume("kept")).do("use elixir")
    assert hero.health == 13 and hero.items == []


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("effect elixir", "after a colon"),
        ("effect elixir: flying", "no effect"),
        ("effect elixir: strength +0", "from 1 to"),
        ("effect flask: strength +1", "Add it first"),
        ("doses elixir 0", "from 1 to"),
        ("meal soon", "`meal N`"),
        ("ignore hero", "no fight"),
        ("ignore 2", "Say whose"),
        ("drink elixir", "`use ITEM`"),
        ("together", "There is no fight"),
        ("swap elixir for rope", "`remove Elixir` and `add rope`"),
        ("swap rope for elixir", "`remove Elixir` and `add rope`"),
        ("swap queen for rope", "neither"),
    ],
)
def test_a_refusal_gives_the_true_cause(paper, command, reason):
    assert reason in paper("proteus", items=["Elixir"]).refused(command)


def test_together_says_how_the_foes_stand(paper):
    hero = paper("proteus").do("enemy 8 8 Orc")
    assert "only Orc" in hero.refused("together")
    assert "already come together" in hero.do("enemy 8 8 Imp").refused("together")
    assert "always come in turn" in paper("lone-wolf").do("enemy 8 8 Orc", "enemy 8 8 Imp").refused("together")


def test_a_change_stops_at_the_limit(paper):
    hero = paper("lone-wolf", gold=45).do("change gold +10")
    assert hero.gold == 50 and "no higher than 50" in hero.events
    assert hero.do("change gold -60").gold == 0
    assert hero.do("change meals +20").items == ["Meal"] * 8
    assert hero.do("change meals -20").items == []


def test_a_meal_that_is_due_must_be_settled(paper):
    hero = paper("proteus", strength=(10, 20), items=["Meal"]).do("meal 2")
    hero.refused("turn 5")
    assert hero.do("starve").health == 8
    assert hero.do("meal 2", "eat").health == 13
    assert hero.do("meal 2", "turn 5").health == 11


def test_hunting_spares_a_meal_where_it_is_allowed(paper):
    hero = paper("lone-wolf", disciplines=["Hunting"])
    assert hero.do("meal").health == 25
    assert hero.do("meal no hunting").health == 22


def test_losses_are_ignored_for_so_many_rounds(paper):
    lost, won = ("dice 6 6 1 1", "fight"), ("dice 1 1 6 6", "fight")
    hero = paper("proteus").do("enemy 9 10 Orc")
    odds = hero.fight["expected_loss"]
    assert hero.do("ignore hero 2").fight["expected_loss"] < odds
    assert hero.do(*lost, *lost).health == 20
    assert hero.do(*lost).health == 18
    assert hero.do("ignore foe all", *won, *won).foes == [10]
    assert hero.do("ignore none", *won).foes == [8]


def test_a_note_is_shown_on_coming_back(paper):
    hero = paper("proteus").do("turn 7", "note A red door", "turn 8")
    assert hero.reply["notes"] == []
    assert hero.do("turn 7").reply["notes"] == ["A red door"]

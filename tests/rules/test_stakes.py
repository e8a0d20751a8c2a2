"""The odds say all that a roll can cost, and how likely each way out of a timed fight is."""

import pytest

from turnto import session as sessions
from turnto.rules import Action, apply, choices
from turnto.rules.combat.odds import exit_odds
from turnto.storage import saves

RAT = '{ name = "Rat", skill = 15, health = 16 }'
TIMED = {
    "rounds": f"""do = [{{ fight = [{RAT}] }}]
choices = [{{ to = 8, if = {{ at_most = {{ rounds = 2 }} }} }}, {{ to = 9, if = {{ above = {{ rounds = 2 }} }} }}]""",
    "cut short": f"""do = [{{ fight = {{ foes = [{RAT}], stop_after = 2 }} }}]
choices = [{{ to = 8 }}, {{ to = 9, after = "stopped" }}]""",
    "wounds": f"""do = [{{ fight = [{RAT}] }}]
choices = [{{ to = 8, if = {{ at_most = {{ wounds = 3 }} }} }}, {{ to = 9, if = {{ above = {{ wounds = 3 }} }} }}]""",
    "losses compared": f"""do = [{{ fight = {{ foes = [{RAT}], stop_after = 1 }} }}]
choices = [
  {{ to = 8, after = "any", if = {{ above = {{ dealt = "wounds" }} }} }},
  {{ to = 9, after = "any", if = {{ at_most = {{ dealt = "wounds" }} }} }},
]""",
}


@pytest.mark.parametrize(
    ("step", "told"),
    [
        ('lose_all = "Backpack"', "lose Backpack"),
        ('lose = ["Meal", "Meal"]', "lose Meal ×2"),
        ('give = "Rope"', "gain Rope"),
        ('offer = "Rope"', "find Rope"),
        ("change_initial = { endurance = -2 }", "-2 ENDURANCE for life"),
        ('give_up = "backpack_items"', "give up 1 thing"),
        ("meal = true", "a Meal"),
    ],
)
def test_a_rolls_odds_name_what_it_does_to_the_chart(scene, step, told):
    player = scene(f'do = [{{ roll = true }}, {{ if = {{ roll = "0-6" }}, {step} }}]', items=["Meal", "Meal"])
    unlucky, lucky = player.reply["odds"]
    assert (unlucky["label"].split(",")[0], unlucky["chance"], lucky["label"]) == (told, 0.7, "to 8 or 9")


def test_a_loss_that_is_printed_in_the_choice_is_at_stake_too(scene):
    player = scene("""do = [{ roll = true }]
choices = [{ to = 8, if = { roll = "0-4" }, do = [{ change = { endurance = -2 } }] }, { to = 9, if = { roll = "5-9" } }]
""")
    assert [outcome["label"] for outcome in player.reply["odds"]] == ["-2 ENDURANCE, to 8", "to 9"]


def by_fighting_it_out(context):
    """The chance of each exit, from every run of throws."""
    if not context.fighting:
        open_ = [] if context.game.ending else choices.open_targets(context)
        return dict.fromkeys(open_, 1.0)
    chances = {}
    for face in range(10):
        after = context.copy()
        after.game.dice.queue = [face]
        apply(after, Action.parse("fight"))
        for target, chance in by_fighting_it_out(after).items():
            chances[target] = chances.get(target, 0) + chance / 10
    return chances


@pytest.mark.parametrize("section", TIMED.values(), ids=TIMED)
def test_each_exit_of_a_timed_fight_has_its_exact_chance(scene, section):
    scene(section, items=["Axe"], endurance=9)
    context = sessions.resume(saves.latest()).context
    assert len(exit_odds(context)) == 2
    assert exit_odds(context) == pytest.approx(by_fighting_it_out(context))

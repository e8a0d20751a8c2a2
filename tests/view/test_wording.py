from turnto.rules.chance import RollOutcome
from turnto.view.wording import stakes_words


def test_a_rolls_stakes_are_told_one_by_one_unless_many_differ_only_in_their_figures():
    falls = [RollOutcome(f"-{loss} ENDURANCE, lose Rope", chance=0.1) for loss in (2, 10, 4, 6)]
    others = [RollOutcome("+1 gold", chance=0.2), RollOutcome("+5 gold", chance=0.3), RollOutcome("death", chance=0.1)]
    told = "40% -2 to -10 ENDURANCE, lose Rope · 20% +1 gold · 30% +5 gold · 10% death"
    assert stakes_words(falls + others) == told

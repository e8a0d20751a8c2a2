"""docs/rules.md and docs/rule-sets.md agree with the program."""

import re
from pathlib import Path

import pytest

from tests.player import Player
from turnto import api
from turnto.book.loading import rule_set_ids
from turnto.book.progression import Discipline, Power
from turnto.book.ruleset import RuleSet, ScoreRule

DOCS = Path(__file__).parents[1] / "docs"
RULES = (DOCS / "rules.md").read_text(encoding="utf-8")
RULE_SETS = (DOCS / "rule-sets.md").read_text(encoding="utf-8")


def rolled(rules, face):
    """A hero on paper whose every die showed that face."""
    player = Player(api.paper(rules, seed=1))
    return player.do("ways own-dice", f"dice {f'{face} ' * 8}", "roll")


def test_the_example_rule_set_plays_as_the_page_says(tmp_path):
    path = tmp_path / "charm.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", RULE_SETS, re.DOTALL)[1], encoding="utf-8")
    player = rolled(path, 3).do("start")
    assert {name: player.score(name)[0] for name in player.chart["stats"]} == {
        "dexterity": 9,
        "strength": 18,
        "charm": 8,
    }
    assert player.do("test charm").score("charm") == (7, 8)
    assert player.do("use Flask").score("charm") == (8, 8)
    assert player.do("set strength 10", "eat").health == 13
    assert player.items == []


@pytest.mark.parametrize("rules", rule_set_ids())
def test_the_table_gives_each_rule_sets_scores(rules):
    row = next(line for line in RULES.splitlines() if line.startswith("| `") and f"`{rules}`" in line)
    expected = {}
    for cell in row.strip("| ").split(" | ")[1:]:
        if cell != "none":
            name, half, dice, plus = re.match(r"(.+?) (half of )?(?=R|\d)(R|\dd)?(?: \+ )?(\d+)?", cell).groups()
            thrown = 5 * (1 if dice == "R" else int(dice[0]) if dice else 0)
            expected[name.lower().replace(" ", "_")] = ((thrown + 1) // 2 if half else thrown) + int(plus or 0)
    assert {name: score["initial"] for name, score in rolled(rules, 5).chart["stats"].items()} == expected


def test_every_key_of_a_rule_set_is_described():
    keys = [*RuleSet.model_fields, *ScoreRule.model_fields, *Discipline.model_fields, *Power.model_fields]
    assert [key for key in keys if f"`{key}`" not in RULE_SETS] == []

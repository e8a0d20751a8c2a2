import pytest

from turnto import api
from turnto.book.loading import load_book, load_rules, rule_set_ids
from turnto.book.rulefile import SectionRules
from turnto.book.script import Foe

RAT = Foe(name="Rat", skill=5, health=4)


def fight(skill, health):
    return f'[sections.2]\ndo = [{{ fight = [{{ name = "Rat", {skill} = 5, {health} = 4 }}] }}]\nending = "victory"'


@pytest.mark.parametrize("name", rule_set_ids())
def test_a_foe_in_a_rule_sets_own_names(write_book, name):
    rules = load_rules(name)
    assert load_book(write_book(fight(rules.skill, rules.health), name)).sections[2].foes == [RAT]
    foe = {"name": "Rat", rules.skill: 5, rules.health: 4}
    assert SectionRules.model_validate({"do": [{"fight": [foe]}]}).do[0].fight.foes == (RAT,)


def test_the_names_of_an_authors_rule_set_come_first(write_book, tmp_path):
    rules = 'combat = "opposed"\nskill = "strength"\nhealth = "grit"\nscores = { strength = {}, grit = {} }'
    (tmp_path / "own.toml").write_text(rules, encoding="utf-8")
    path = write_book(fight("strength", "grit"), "own.toml")
    assert load_book(path).sections[2].foes == [RAT]
    assert api.play(path, quick=True).reply["section"] == 1


def test_the_schema_has_every_key():
    schema = Foe.model_json_schema()
    assert {"dexterity", "stamina"} <= schema["properties"].keys()
    assert schema["required"] == ["name"]

"""The examples in docs/writing.md are real."""

import re
from pathlib import Path

import pytest

from tests.player import Player
from turnto import api
from turnto.authoring.check import check_file
from turnto.book.model import Item
from turnto.book.script import VERBS, Condition, Encounter, Modifier
from turnto.storage import library

PAGE = (Path(__file__).parents[2] / "docs" / "writing.md").read_text(encoding="utf-8")
FOES = 'foes = [{ name = "Rat", skill = 5, health = 4 }]'
# Section 2, around each table's example.
SETTINGS = {
    "condition": "do = [{ if = EXAMPLE, change = { gold = 1 } }]",
    "step": "do = [EXAMPLE]",
    "key": f"do = [{{ fight = {{ {FOES}, EXAMPLE }} }}]",
    "modifier": f"do = [{{ fight = {{ {FOES}, modifiers = [EXAMPLE] }} }}]",
    "item": 'do = [{ give = "Thing" }]\n[items]\nThing = EXAMPLE',
}


@pytest.fixture
def write_book(write_book, monkeypatch, tmp_path):
    """With no bundled books, which every test's fresh library would otherwise read."""
    monkeypatch.setattr(library, "BUNDLED", tmp_path / "none")
    return write_book


def examples(table):
    page = PAGE[PAGE.index("## Fights") :] if table == "key" else PAGE
    rows = page.split(f"\n| {table} |")[1].split("\n\n")[0]
    return re.findall(r"^\| `([^`]+ = [^`]+)`", rows, re.MULTILINE)


def test_the_five_section_book_is_sound_and_can_be_won_and_lost(tmp_path):
    path = tmp_path / "ferry.toml"
    path.write_text(PAGE.split("```toml")[1].split("```")[0], encoding="utf-8")
    assert check_file(path).faults == []
    player = Player(api.play(path, seed=1, quick=True))
    assert player.open == [2, 3]
    assert (player.do("turn 2", "fight all", "turn 5").status, player.gold) == ("won", 0)
    assert player.do("rewind 1", "turn 3", "set fate 7", "dice 6 6", "roll", "turn 4").status == "dead"


@pytest.mark.parametrize(("table", "example"), [(table, example) for table in SETTINGS for example in examples(table)])
def test_each_example_can_be_played_through(tiny, table, example):
    section = "[sections.2]\nchoices = [{ to = 9, after = 'any' }]\n" + SETTINGS[table].replace("EXAMPLE", example)
    rules = "proteus" if "fate" in example or "together" in example else "lone-wolf"
    player = tiny(section, rules, items=["Axe", "Rope", "Torch", "Chalk", "Meal"], gold=9).do("turn 2")
    for _ in range(5):
        if player.status == "playing":
            action = next(action for action in player.reply["actions"] if action["enabled"] and _leads_on(action))
            player.do(f"{action['command']} {action.get('input', {}).get('min', '')}")
    assert player.status == ("dead" if "death" in example else "won")


def _leads_on(action):
    return action["command"].startswith(("turn", "fight all", "roll", "starve", "bet", "answer")) or (
        action["label"].startswith("Give up")
    )


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        ("step", VERBS),
        ("condition", Condition.model_fields),
        ("modifier", Modifier.model_fields),
        ("item", Item.model_fields),
    ],
)
def test_every_key_has_an_example(table, keys):
    shown = " ".join(examples(table))
    assert [key for key in keys if f"{key.rstrip('_')} = " not in shown] == []


def test_every_fight_key_is_explained():
    assert [key for key in Encounter.model_fields if not re.search(rf"`{key}\b", PAGE)] == []

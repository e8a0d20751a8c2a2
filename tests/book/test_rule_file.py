"""Joining a rule file to a text, and checking that it leaves nothing out."""

import tomllib

import pytest

from tests.player import Player
from turnto import api
from turnto.authoring.check import coverage
from turnto.book.loading import load_rules
from turnto.book.model import Book
from turnto.book.rulefile import RuleFile, referee
from turnto.book.writing import as_toml

TEXT = """id = "tale"
title = "Tale"
rules = "lone-wolf"
by_hand = true
[sections.1]
text = "{words}"
do = [{{ fight = [{{ name = "Rat", skill = 5, health = 1 }}, {{ name = "Bat", skill = 6, health = 2 }}] }}]
choices = [{{ to = 2, text = "Pay." }}, {{ to = 2, text = "Beg." }}, {{ to = 3, text = "Jump." }}]
[sections.2]
ending = "victory"
[sections.3]
"""
FITS = "{ links = [2, 3], foes = [[5, 1], [6, 2]] }"


def parts(section="", expects=FITS, words="A yard."):
    rules = f'book = "tale"\nhero = {{}}\nexpects = {{ 1 = {expects}, 2 = {{}}, 3 = {{}} }}\n[sections.1]\n{section}'
    rule_file = RuleFile.model_validate(tomllib.loads(rules))
    return referee(Book.model_validate(tomllib.loads(TEXT.format(words=words))), rule_file), rule_file


@pytest.fixture
def joined(tmp_path):
    def start(*rules):
        (tmp_path / "tale.toml").write_text(as_toml(parts(*rules)[0]), encoding="utf-8")
        return Player(api.play(tmp_path / "tale.toml", seed=1, quick=True))

    return start


def test_printed_foes_are_fought_after_the_rules_and_a_dead_end_is_a_death(joined):
    player = joined("do = [{ change = { gold = 3 } }]")
    assert (player.reply["refereed"], player.gold, player.foes, player.open) == (True, 3, [1, 2], [])
    assert player.do("dice 0 0", "fight all", "turn 3").status == "dead"


def test_a_fight_may_take_some_of_the_printed_foes(joined):
    assert joined("do = [{ fight = { printed = 2 } }]").foes == [2]


def test_rules_for_one_target_go_with_its_choices_in_order(joined):
    player = joined("choices = [{ to = 2, pay = 5 }, { to = 2, if = { below = { gold = 5 } } }]")
    choices = player.do("dice 0 0", "fight all").reply["actions"][:2]
    assert [(choice["label"], choice["enabled"]) for choice in choices] == [("Pay.", False), ("Beg.", True)]
    assert player.do("set gold 6", "turn 2").gold == 1


@pytest.mark.parametrize(
    ("choices", "expects"),
    [("[]", FITS.replace("[2, 3]", "[2]")), ("[]", FITS.replace("[6, 2]", "[6, 3]")), ("[{ to = 7 }]", FITS)],
)
def test_a_section_that_differs_is_left_to_the_player(joined, choices, expects):
    section = f"do = [{{ change = {{ gold = 3 }} }}]\nchoices = {choices}"
    player = joined(section, expects)
    assert (player.reply["refereed"], player.gold, player.foes) == (False, 0, [1, 2])
    assert "by hand" in player.reply["notice"]
    assert player.do("turn 2").reply["refereed"]
    assert "played by hand" in " ".join(gaps(section, expects))


def gaps(*arguments, **words):
    book, rule_file = parts(*arguments, **words)
    return [fault.message for fault in coverage.faults(book, load_rules("lone-wolf"), rule_file)]


@pytest.mark.parametrize(
    ("topic", "words", "rule"),
    [
        ("scores", "It costs 1 ENDURANCE.", "change = { endurance = -1 }"),
        ("items", "Here lies a Rope.", 'offer = "Rope"'),
        ("gold", "Two Gold Crowns shine.", "change = { gold = 2 }"),
        ("meals", "Time for a Meal.", "meal = true"),
        ("disciplines", "Tracking would help.", 'if = { discipline = "Tracking" }, flag = "seen"'),
        ("ranks", "The rank of Guardian helps.", 'if = { rank = "Guardian" }, flag = "seen"'),
        ("rolls", "A Random Number decides.", "roll = true"),
    ],
)
def test_each_topic_of_the_text_needs_a_rule_or_a_flavour_mark(topic, words, rule):
    [gap] = gaps(words=words)
    assert f"speaks of {topic}" in gap
    assert gaps(f"do = [{{ {rule} }}]", words=words) == gaps(f'flavour = "{topic}"', words=words) == []


def test_a_rule_for_one_discipline_does_not_cover_another():
    [gap] = gaps('do = [{ if = { discipline = "Tracking" }, flag = "seen" }]', words="Tracking or Camouflage helps.")
    assert "Camouflage" in gap

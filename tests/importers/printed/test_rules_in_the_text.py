"""Foes, tests, changes, and which rule set a book is for."""

import shutil

import pytest

from turnto import paths
from turnto.book.script import Step


def foes_of(section):
    return [(foe.name, foe.skill, foe.health) for foe in section.foes]


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("MUD CRAB SKILL 6 STAMINA 7", [("MUD CRAB", 6, 7)]),
        ("Mud Crab: Skill: 6, Stamina: 7", [("Mud Crab", 6, 7)]),
        ("Mud Crab: COMBAT SKILL 16 ENDURANCE 24", [("Mud Crab", 16, 24)]),
        ("MUD CRAB STRENGTH 7 DEXTERITY 6", [("MUD CRAB", 6, 7)]),
        ("MUD CRAB\nSKILL 6\nSTAMINA 7", [("MUD CRAB", 6, 7)]),
        ("MUD CRAB SKlLL l0 STAMlNA 1O", [("MUD CRAB", 10, 10)]),
        ("CRAB OF STRENGTH (hurt) SKILL 6 STAMINA 7", [("CRAB OF STRENGTH (hurt)", 6, 7)]),
        ("Here is a foe: MUD CRAB (STRENGTH: 6, STAMINA: 7). Fight it.", [("MUD CRAB", 6, 7)]),
        ("The Mud Crab has a SKILL of 6 and a STAMINA of 7.", [("Mud Crab", 6, 7)]),
        ("\tSKILL\tSTAMINA\nFirst CRAB\t6\t7\nCRAB 2\t5\t4", [("First CRAB", 6, 7), ("CRAB 2", 5, 4)]),
        ("MUD CRAB\nDexterity Strength\n6 7", [("MUD CRAB", 6, 7)]),
        ("CRAB SKILL 6 STAMINA 7 EEL SKILL 5 STAMINA 4", [("CRAB", 6, 7), ("EEL", 5, 4)]),
        ("MUD CRAB: SKILL: 6 STAMINA:\n2", [("MUD CRAB", 6, 2)]),
        ("MUD CRAB\nSKILL\n6\nSTAMINA\n7", [("MUD CRAB", 6, 7)]),
        ("SKILL\nSTAMINA\nMr. Crab\n9\n7\nEEL\n5\n4", [("Mr. Crab", 9, 7), ("EEL", 5, 4)]),
        ("CRAB OF STRENGTH - SKILL = 6 STAMINA = 7", [("CRAB OF STRENGTH", 6, 7)]),
        ("Lose 1 SKILL, 2 STAMINA and 1 LUCK.", []),
        ("You now have SKILL 6 STAMINA 7.", []),
        ("GHOST SKILL 6 STAMINA 0", []),
    ],
)
def test_foes(section, text, foes):
    assert foes_of(section(f"Something stirs.\n\n{text}\n\nIf you win, turn to 3.")) == foes


@pytest.mark.parametrize(
    "text", ["ECHO SKILL - STAMINA 5", "ECHO: SKILL ? STAMINA 5", "ECHO SKILL STAMINA 5", "SKILL STAMINA\nECHO * 5"]
)
def test_a_skill_that_is_not_printed_is_left_to_the_player(imported, text):
    found = imported(f"1\n\n{text}\n\nIt is as quick as you. Turn to 2.\n\n2\n\nHome.", rules="fighting-fantasy")
    section = found.book.sections[1]
    assert not section.foes
    assert section.notice.startswith("No Skill is printed for ECHO.")
    assert "`enemy N 5 ECHO`" in section.notice
    assert "A foe lacks a score in section 1, so you must add it to the fight by hand." in found.doubts


def test_a_foe_line_is_a_paragraph_even_in_wrapped_text(section):
    text = "Out of the mud at the foot of the\nsteps comes a crab, and it is huge.\n"
    text += "GIANT MUD CRAB SKILL 6 STAMINA 7\nIf you win, turn to 3."
    assert section(text).text.split("\n\n")[1:] == ["GIANT MUD CRAB SKILL 6 STAMINA 7", "If you win, turn to 3."]


@pytest.mark.parametrize(
    ("prose", "together"),
    [("Fight them both at the same time.", True), ("Fight them one at a time.", False), ("They attack.", False)],
)
def test_whether_foes_come_together(section, prose, together):
    found = section(f"{prose}\n\nCRAB SKILL 6 STAMINA 7\nEEL SKILL 5 STAMINA 4")
    assert found.do[0].fight.together is together


@pytest.mark.parametrize(
    ("text", "rules", "score"),
    [
        ("Test your Luck. If you are Lucky, turn to 4. If you are Unlucky, turn to 5.", "fighting-fantasy", "luck"),
        ("Test your SKILL. If you fail, turn to 5; if you succeed, turn to 4.", "fighting-fantasy", "skill"),
        ("Test your Luck. Turn to 4 if you are lucky, or to 5 if you are not.", "fighting-fantasy", "luck"),
        ("Test your Fate. If you are unlucky, turn to 5. Otherwise, turn to 4.", "proteus", "fate"),
        ("Test your Fate. Lucky? Turn to 4. Unlucky? Turn to 5.", "proteus", "fate"),
        (
            "Roll two dice and compare them with your Fate. If lower or the same, turn to 4. If it is more, turn to 5.",
            "proteus",
            "fate",
        ),
        ("Test your Fortune. If you are lucky, turn to 4. Otherwise turn to 5.", "proteus", "fate"),
        (
            "Throw two dice. If the total is equal to or less than your Fate, turn to 4. If not, turn to 5.",
            "proteus",
            "fate",
        ),
    ],
)
def test_a_test_opens_one_of_its_two_outcomes(section, text, rules, score):
    found = section(text, rules)
    assert [(option.do, option.once) for option in found.options] == [((Step(test=score),), True)]
    assert {choice.to: choice.if_.lucky for choice in found.choices} == {4: True, 5: False}


@pytest.mark.parametrize(
    ("text", "once"),
    [
        ("Test your Luck, and then Test your Luck. If you are lucky, turn to 4. If not, turn to 5.", False),
        ("Test your Luck twice. If you are lucky, turn to 4. If not, turn to 5.", False),
        ("Test your Luck. If you are unlucky, you are cut. If you live, turn to 4. If not, turn to 5.", True),
        ("Test your Luck. If lucky, turn to 4. If unlucky, you wait. North, turn to 5. South, turn to 6.", True),
        ("With a rope, turn to 4. Or Test your Luck. If lucky, turn to 4. If unlucky, turn to 5.", True),
    ],
)
def test_no_choice_is_shut_where_the_outcomes_are_not_plain(section, text, once):
    found = section(text)
    assert [option.once for option in found.options] == [once]
    assert not any(choice.if_ for choice in found.choices)


def test_a_score_that_the_rules_cannot_test_gets_no_option(section):
    found = section("Test your Strength. If you succeed, turn to 4. If you fail, turn to 5.", "proteus")
    assert not found.options
    assert not any(choice.if_ for choice in found.choices)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Lose 2 Strength points.", {"Lose 2 Strength": [Step(change={"strength": -2})]}),
        ("Deduct two points from your STRENGTH.", {"Lose 2 Strength": [Step(change={"strength": -2})]}),
        ("Increase your Fortune by 1.", {"Gain 1 Fate": [Step(change={"fate": 1})]}),
        ("Restore your Strength to its initial level.", {"Restore Strength": [Step(restore="strength")]}),
        ("Increase your gold by 5.", {"Gain 5 Gold": [Step(change={"gold": 5})]}),
        ("If you pay him 3 gold coins, he rows.", {"Pay 3 Gold": [Step(change={"gold": -3})]}),
        ("She gives you two meals, and you gain 1 Fate.", {"Gain 1 Fate": [Step(change={"fate": 1})]}),
        ("Cross off one Meal.", {"Lose 1 Meal": [Step(lose="Meal")]}),
        (
            "Lose 1 Dexterity point and 2 Strength points.",
            {"Lose 1 Dexterity and 2 Strength": [Step(change={"dexterity": -1}), Step(change={"strength": -2})]},
        ),
        (
            "Lose either 1 Fate or 2 Strength.",
            {"Lose 1 Fate": [Step(change={"fate": -1})], "Lose 2 Strength": [Step(change={"strength": -2})]},
        ),
        ("The troll loses 2 Strength. Deduct 2 Strength points from its score.", {}),
        ("You do not lose 2 Strength. You find a gold ring.", {}),
        ("Deduct 2 from your Dexterity for this fight.", {}),
    ],
)
def test_changes_are_offered_and_never_applied(section, text, options):
    found = section(text, "proteus")
    assert {option.text: list(option.do) for option in found.options} == options
    assert all(option.once for option in found.options)
    assert all(step.offer for step in found.do)


def test_the_scores_of_a_players_own_rule_set(section, tmp_path):
    rules = tmp_path / "own.toml"
    rules.write_text(
        'extends = "proteus"\nskill = "blade"\nhealth = "grit"\n[scores]\n'
        "blade = { plus = 6 }\ngrit = { plus = 12 }\ncharm = { plus = 6, test_dice = 2 }\n"
    )
    found = section("Test your Charm. Lose 1 Grit.\n\nCRAB GRIT 9 BLADE 4", str(rules))
    assert foes_of(found) == [("CRAB", 4, 9)]
    assert [option.text for option in found.options] == ["Test your Charm", "Lose 1 Grit"]


ROLLS = "Roll one die and add {} for your Dexterity score. Roll two dice and add {} for your Strength score. "


@pytest.mark.parametrize(
    ("intro", "rules", "known"),
    [
        ("Note your SKILL score and your STAMINA score.", "fighting-fantasy", True),
        ("Note your COMBAT SKILL score and your ENDURANCE points.", "lone-wolf", True),
        ("Note your Dexterity score and your Strength score.", "proteus", True),
        (ROLLS.format(6, 12) + "You may have to test your Fortune.", "proteus", True),
        (ROLLS.format(8, 15) + "Note your Courage score.", "proteus-1", True),
        (ROLLS.format(6, 12) + "You have 12 Valour points.", "proteus-10", True),
        (ROLLS.format(6, 12), "proteus-12", True),
        (ROLLS.format(6, 12) + "Note your Wisdom score.", "proteus-14", True),
        (ROLLS.format(6, 12) + "Note your Courage score.", "proteus-1", False),
        (ROLLS.format(6, 12) + "Note your initial Charm. You may have to test your Charm.", "proteus-12", False),
        ("It takes skill and strength to be a baker.", "fighting-fantasy", False),
    ],
)
def test_the_rule_set_is_detected(imported, intro, rules, known):
    book = imported(f"{intro}\n\n1\n\nTurn to 2.\n\n2\n\nTurn to 3.\n\n3\n\nHome.").book
    assert (book.rules, not book.notice) == (rules, known)


def test_named_rules_override_the_books_words(imported):
    book = imported("1\n\nCRAB SKILL 6 STAMINA 7\n\nTurn to 2.\n\n2\n\nHome.", rules="proteus-6").book
    assert (book.rules, book.notice, foes_of(book.sections[1])) == ("proteus-6", "", [("CRAB", 6, 7)])


@pytest.mark.parametrize(
    ("rule_set", "intro"),
    [
        ('extends = "proteus-12"\n[scores]\ncharm = { plus = 6 }', ROLLS.format(6, 12) + "Note your Charm score."),
        (
            'combat = "opposed"\nskill = "blade"\nhealth = "grit"\n[scores]\nblade = {}\ngrit = {}',
            "Note your Blade score and your Grit score.",
        ),
    ],
)
def test_a_new_rule_set_file_is_detected(imported, tmp_path, monkeypatch, rule_set, intro):
    shutil.copytree(paths.CONTENT / "rules", tmp_path / "rules")
    (tmp_path / "rules" / "new.toml").write_text(rule_set)
    monkeypatch.setattr(paths, "CONTENT", tmp_path)
    book = imported(f"{intro}\n\n1\n\nTurn to 2.\n\n2\n\nTurn to 3.\n\n3\n\nHome.").book
    assert (book.rules, book.notice) == ("new", "")

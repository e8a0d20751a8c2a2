"""Rule files for printed books: drafting one, sharing it, and joining it to whatever copy the player has."""

import tomllib

import pytest

from tests.cli.shell import refusal, turnto
from tests.player import Player
from tests.session.toll_road import resumed, write
from turnto import api

MAGAZINE = """\
The Salt Stair

Roll one die and add 6: this is your Dexterity. Roll two dice and add 12: this is your Strength.
Roll one die and add 6: this is your Fate score.

1
A stair goes down into the salt. To descend, turn to 2. To try the shed, turn to 3.

2
A crab bars the landing.

CRAB Dexterity 7 Strength 8

If you win, turn to 4.

3
The shed holds a lamp, and a nail that tears your hand. Turn to 2.

4
The stair forks. To go left, turn to 5. To go right, turn to 6.

5
Brine drips on your neck. Turn to 7.

6
The steps give way, and you are never found.

7
A door stands ajar. To push it, turn to 8. To go back, turn to 4.

8
Wind blows along a gallery. Turn to 9.

9
Daylight. You are out.
"""
RULES = """\
book = "the-salt-stair"
title = "The Salt Stair"
rules = "proteus"
hero = { kit = [{ give = "Sword" }] }
sections.3 = { do = [{ change = { strength = -3 } }] }
sections.9 = { ending = "victory" }

[expects]
1 = { links = [2, 3] }
2 = { links = [4], foes = [[7, 8]] }
3 = { links = [2] }
4 = { links = [5, 6] }
5 = { links = [7] }
6 = {}
7 = { links = [8, 4] }
8 = { links = [9] }
9 = {}
"""


def add(folder, text, name):
    result = turnto("add", write(folder, text, name))
    assert result.status == 0, result.err
    return result.out


def play(folder, text=MAGAZINE):
    add(folder, RULES, "stair.toml")
    return Player(api.play(write(folder, text, "scan0042.txt"), seed=1, quick=True))


def test_a_copy_is_known_by_its_shape_whatever_its_title(tmp_path):
    player = play(tmp_path, MAGAZINE.replace("The Salt Stair", "Downloaded from somewhere"))
    assert player.items == ["Sword"]
    assert player.become().do("3").health == 17
    assert player.do("goto 6").status == "dead"


def test_a_rule_file_that_comes_later_referees_a_game_under_way(tmp_path):
    Player(api.play(write(tmp_path, MAGAZINE, "stair.txt"), quick=True)).become()
    assert "It referees stair." in add(tmp_path, RULES.replace('"proteus"', '"Proteus"'), "stair.toml")
    assert resumed().do("3").health == 17


def test_another_book_of_that_title_is_left_alone(tmp_path):
    other = MAGAZINE.replace("urn to 2", "urn to 8").replace("urn to 4", "urn to 3")
    assert play(tmp_path, other).become().do("3").health == 20


@pytest.mark.parametrize(
    ("printed", "scanned"),
    [
        ("To go right, turn to 6.", "To go right, tu#@ t0"),
        ("To go right, turn to 6.", "To go right, turn to 8."),
        ("To go right, turn to 6.", "To go right, turn to 66."),
    ],
)
def test_a_lost_or_misread_link_is_supplied(tmp_path, printed, scanned):
    player = play(tmp_path, MAGAZINE.replace(printed, scanned)).do("goto 4")
    assert (player.open, player.reply["notice"]) == ([5, 6], None)


@pytest.mark.parametrize("scanned", ["CRAB Dexterity 1 Strength 3", "CRAB D#xt## Str## ."])
def test_a_lost_or_misread_figure_is_supplied(tmp_path, scanned):
    player = play(tmp_path, MAGAZINE.replace("CRAB Dexterity 7 Strength 8", scanned)).become().do("2")
    assert (player.ratio, player.foes) == (2, [8])


def test_a_lost_heading_is_put_back_where_the_links_say(tmp_path):
    player = play(tmp_path, MAGAZINE.replace("\n\n4\n", " ").replace("\n\n3\n", " "))
    assert player.do("3").reply["text"].startswith("The shed")
    assert player.do("goto 4").reply["text"].startswith("The stair forks")


def test_a_section_whose_words_are_lost_is_still_played(tmp_path):
    player = play(tmp_path, MAGAZINE.replace("8\nWind blows along a gallery. Turn to 9.\n\n", "")).do("goto 8")
    assert "lost the words" in player.reply["text"]
    assert player.do("9").status == "won"


def test_a_section_that_truly_differs_is_played_by_hand(tmp_path):
    other_edition = MAGAZINE.replace("tears your hand. Turn to 2.", "a trapdoor. Turn to 9.")
    add(tmp_path, RULES, "stair.toml")
    report = add(tmp_path, other_edition, "scan0042.txt")
    assert "refereed but for 1 section." in report and "rule file: 3." in report
    player = play(tmp_path, other_edition).become().do("3")
    assert (player.health, player.open) == (20, [9]) and "by hand" in player.reply["notice"]


def test_a_draft_holds_no_text_and_referees_the_book_as_it_stands(tmp_path):
    draft = turnto("draft", write(tmp_path, MAGAZINE, "stair.txt")).out
    assert tomllib.loads(draft)["expects"] == tomllib.loads(RULES)["expects"]
    assert not any(word in draft for word in ("crab", "Brine", "shed"))
    assert "No book in the library fits it yet" in add(tmp_path, draft, "mine.toml")
    assert Player(api.play(tmp_path / "stair.txt", quick=True)).do("goto 6").status == "dead"


def test_check_tries_a_rule_file_on_the_librarys_copy(tmp_path):
    faulty = write(tmp_path, RULES.replace("strength = -3", "stamina = -3"), "stair.toml")
    assert "no book in the library fits" in refusal("check", faulty)
    add(tmp_path, MAGAZINE, "stair.txt")
    result = turnto("check", faulty)
    assert result.status == 1 and "stamina" in result.out
    assert turnto("check", write(tmp_path, RULES, "stair.toml")).status == 0


def test_check_warns_of_a_score_in_the_story_but_not_of_one_over_a_foe(tmp_path):
    text = MAGAZINE.replace("CRAB Dexterity 7 Strength 8", "Dexterity Strength\nCRAB 7 8")
    add(tmp_path, text.replace("on your neck.", "on your neck. Lose 1 Strength point."), "stair.txt")
    warnings = turnto("check", write(tmp_path, RULES, "stair.toml"), "--json").json["warnings"]
    assert [warning["section"] for warning in warnings] == [5]


def test_a_newer_rule_file_takes_over_and_the_old_one_is_kept(tmp_path, home):
    play(tmp_path).become()
    add(tmp_path, RULES.replace("strength = -3", "strength = -5"), "stair.toml")
    assert resumed().do("3").health == 15
    assert (home / "rule-files" / "the-salt-stair.previous").read_text() == RULES


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('rules = "proteus"', 'rules = "../mine.toml"', "`rules` must be one of"),
        ("sections.9", "sections.90", "section 90 has rules, but no entry"),
        ('book = "the-salt-stair"', 'book = "../stair"', "stair.toml: book:"),
    ],
)
def test_a_faulty_rule_file_is_refused_with_its_cause(tmp_path, home, old, new, cause):
    message = refusal("add", write(tmp_path, RULES.replace(old, new), "stair.toml"))
    assert "stair.toml" in message and cause in message and not (home / "rule-files").exists()


def test_a_rule_file_cannot_be_played_and_says_what_to_do(tmp_path):
    assert "`turnto add` puts it in the library" in refusal("play", write(tmp_path, RULES, "stair.toml"), "--plain")

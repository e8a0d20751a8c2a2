import json
import re

import pytest

from tests.cli.shell import turnto
from tests.session.toll_road import TOLL_ROAD, begin, resumed, standing, write
from turnto.lines import console


@pytest.fixture
def player(tmp_path):
    write(tmp_path, "a picture", "stone.png")
    return begin(tmp_path)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("chart", "Axe"),
        ("HELP", "rewind N"),
        ("story", "crossroads"),
        ("footnotes", "1. It is very old."),
        ("timeline", "Step 2, section 6 (ENDURANCE"),
        ("map", "1: A milestone leans at the fork. You are here. Not tried: 2, 3."),
        ("journal", "Section 6: sheep everywhere"),
        ("search SHEEP", "Section 6, your note: sheep everywhere Section 6: A sheep track"),
        ("search tollman", "Nothing that you have read"),
        ("recap", "sheep everywhere"),
        ("summary", "1 → 6 → 1"),
        ("odds", "No fight or roll"),
        ("rules", "COMBAT SKILL"),
        ("picture", "stone.png"),
        ("picture map", "no picture"),
        ("settings", "theme dark, text_width 78, odds on, animation on."),
    ],
)
def test_showing_changes_nothing(player, command, words):
    before = standing(player.do("6", "note sheep everywhere", "turn to 1"))
    assert words in player.do(command).events
    assert standing(player) == before


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("udno", "Did you mean `undo`?"),
        ("turn 5", "No choice here leads to 5"),
        ("search", "Say what"),
        ("note", "Say what"),
        ("dice 12", "from 0 to 9"),
        ("pdf", "did not come from a PDF"),
        ("next", "Win this book first"),
        ("settings theme pink", "The settings are"),
        ("split 7 2", "Only an imported book"),
        ("note " + "x" * 3000, "up to 2000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals_say_why(player, command, words):
    assert words in player.refused(command)


def test_odds_are_given_until_they_are_turned_off_for_good(player):
    assert [one["chance"] for one in player.do("3", "odds").reply["data"]["roll"]] == pytest.approx([0.3, 0.7])
    assert player.do("undo", "2", "odds").reply["data"]["fight"]
    assert 0 < player.fight["win_chance"] < 1
    player.do("odds off", "settings text width 60", "settings theme high")
    assert resumed().fight["win_chance"] is None
    assert resumed().do("settings").reply["data"] == {
        "theme": "high-contrast",
        "text_width": 60,
        "odds": False,
        "animation": True,
    }


def test_a_damaged_settings_file_only_warns(player, home):
    write(home, 'theme = "pink"\ntext_width = 50', "settings.toml")
    assert "theme is ignored" in resumed().events
    assert resumed().do("settings").reply["data"]["text_width"] == 50
    write(home, "theme = ", "settings.toml")
    assert "The usual settings are used" in resumed().events


def test_picture_open_hands_over_the_librarys_copy(player, home, monkeypatch):
    opened = []
    monkeypatch.setattr(console, "open_in_viewer", opened.append)
    player.do("picture open")
    assert opened == [(home / "books" / "the-toll-road" / "stone.png").resolve()]


def test_a_picture_that_is_a_program_or_lies_outside_the_books_folder_is_not_opened(tmp_path):
    write(tmp_path, "a picture", "stone.png")
    write(tmp_path / "in", "a script", "stone.sh")
    assert "no picture to" in begin(tmp_path / "in", TOLL_ROAD.replace("stone.p", "../stone.p")).refused("picture open")
    assert "no picture or PDF" in begin(tmp_path / "in", TOLL_ROAD.replace(".png", ".sh")).refused("picture open")


def test_a_recap_opens_a_game_only_after_a_day(player, home):
    player.do("6", "note sheep everywhere")
    assert "The last few sections" not in resumed().events
    save = home / "saves" / "the-toll-road.1.toml"
    save.write_text(re.sub("saved_at = .*", "saved_at = 2020-01-01 12:00:00Z", save.read_text("utf-8")), "utf-8")
    assert re.search("The last few sections.*A sheep track.*sheep everywhere", resumed().events)


def test_plain_plays_a_whole_game(tmp_path):
    status, out, _ = turnto("play", write(tmp_path), "--plain", typed="random\n3\ndice 9\nroll\n5\nquit\nchart\n")
    in_order = "crossroads.*Section 1.*turn 3: Take the ford.*Odds: 30%.*The lamps.*1 → 3 → 5"
    assert status == 0 and re.search(in_order, out, re.DOTALL)
    assert out.count("A milestone") == 1


def test_escape_codes_in_a_book_a_name_or_a_note_never_reach_the_terminal(tmp_path):
    book = TOLL_ROAD
    for words in ("Toll Road", "milestone", "Tollman", "bridge"):
        book = book.replace(words, f"{words}\\u001b[31m\\u009b\\u0007\\u202e")
    typed = (
        "note \x1b]0;x\x07[b]hi\nadd \x1b[2JRope\nsave \x1b[1mx\n\x1b[A\njournal\nmap\n2\nenemy 1 1 \x9bRat\nchart\n"
    )
    out = turnto("play", write(tmp_path, book, "toll\x7f.toml"), "--quick", "--plain", typed=typed).out
    out += turnto("saves").out + turnto("books").out + turnto("play", "\x1b[31mnone").err
    assert "[b]hi" in out and "Tollman[31m" in out
    assert out.replace("\n", "").isprintable()


def test_json_gives_one_reply_for_each_line_however_long(tmp_path):
    typed = f"\ufeff6\r\n{'x' * 200_000}\n\n1"
    replies = map(json.loads, turnto("play", write(tmp_path), "--quick", "--json", typed=typed).out.splitlines())
    assert [(one["ok"], one["section"]) for one in replies] == [(True, 1), (True, 6), (False, 6), (True, 6), (True, 1)]

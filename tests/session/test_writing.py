"""A game of an author's file goes on in each new text that he saves."""

from pathlib import Path

import pytest

from tests.cli.shell import turnto
from tests.player import Player
from turnto import api

FERRY = """title = "Ferry"
rules = "proteus"

[hero]
picks = 1
equipment = [{ items = "Rope" }, { items = "Lamp" }]

[sections.1]
text = "The quay."
do = [{ change = { gold = 3 } }]
choices = [{ to = 2 }, { to = 3 }, { to = 4 }]

[sections.2]
text = "The cellar."
do = [{ fight = [{ name = "Rat", skill = 5, health = 40 }] }]
choices = [{ to = 1 }]

[sections.3]
text = "The river."
ending = "death"

[sections.4]
text = "The steps."
choices = [{ to = 1 }]
"""
OWN_RULES = 'extends = "proteus"\ngold_name = "Pence"\n'


def edit(path, old, new):
    """Saves as many editors do: to another file, which then takes the name."""
    text = path.read_text()
    assert old in text
    path.with_suffix(".new").write_text(text.replace(old, new))
    path.with_suffix(".new").replace(path)


@pytest.fixture
def ferry(tmp_path):
    (tmp_path / "ferry.toml").write_text(FERRY)
    return tmp_path / "ferry.toml"


@pytest.fixture
def copy(home):
    return home / "books" / "ferry.toml"


@pytest.fixture
def author(ferry):
    return Player(api.play(ferry, seed=1, quick=True))


def test_new_words_and_choices_show_and_the_hero_and_his_past_stay(author, ferry, copy):
    chart = author.do("turn 4", "add Oar").chart
    edit(ferry, 'steps."\nchoices = [{ to = 1 }]', 'stairs."\nchoices = [{ to = 3 }]')
    assert (author.do("look").reply["text"], author.open, author.chart) == ("The stairs.", [3], chart)
    assert "new text" in author.events and author.do("look").events == ""
    assert copy.read_text() == ferry.read_text()
    assert author.do("undo", "undo").section == 1


def test_a_resumed_game_takes_up_earlier_saves_and_later_ones(author, ferry):
    edit(ferry, "quay", "wharf")
    resumed = Player(api.resume())
    assert resumed.reply["text"] == "The wharf."
    edit(ferry, "wharf", "jetty")
    assert resumed.do("look").reply["text"] == "The jetty."


def test_a_file_that_is_gone_before_the_game_resumes_is_no_fault(author, ferry):
    ferry.unlink()
    assert Player(api.resume()).do("turn 4").reply["book_fault"] is None


def test_a_game_begun_by_id_follows_only_the_librarys_copy(author, ferry, copy):
    player = Player(api.play("ferry", quick=True))
    edit(ferry, "quay", "wharf")
    assert player.do("look").reply["text"] == "The quay."
    edit(copy, "quay", "jetty")
    assert player.do("look").reply["text"] == "The jetty."


def test_an_edited_copy_is_never_overwritten(author, ferry, copy):
    edit(copy, "quay", "jetty")
    edit(ferry, "quay", "wharf")
    assert "--replace" in author.do("look").reply["book_fault"]
    assert author.reply["text"] == "The jetty." and "jetty" in copy.read_text()
    turnto("add", ferry, "--replace")
    assert (author.do("look").reply["text"], author.reply["book_fault"]) == ("The wharf.", None)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"The quay."', '"The "quay."', "line 9"),
        (FERRY, "", "empty"),
        (FERRY[150:], "", "ferry.toml"),
        ("ending", "endng", "sections.3.endng"),
        ("[sections.4]", "[sections.5]", "section 4 is gone"),
        ('"Ferry"', '"Barge"', 'id = "ferry"'),
        ('"proteus"', '"fighting-fantasy"', 'made under "proteus"'),
    ],
)
def test_a_fault_ends_nothing_and_goes_at_the_next_good_save(author, ferry, copy, old, new, cause):
    author.do("turn 4")
    edit(ferry, old, new)
    assert cause in author.do("add Oar").events and cause in author.do("look").reply["book_fault"]
    assert copy.read_text() == FERRY and cause in api.resume(autosave=False).reply["book_fault"]
    ferry.write_text(FERRY)
    assert (author.do("look").reply["book_fault"], author.section, "Oar" in author.items) == (None, 4, True)


def test_a_file_that_is_missing_for_a_moment(author, ferry):
    ferry.unlink()
    assert "no such file" in author.do("look").reply["book_fault"]
    ferry.write_text(FERRY.replace("quay", "wharf"))
    assert (author.do("look").reply["text"], author.reply["book_fault"]) == ("The wharf.", None)


def test_a_text_without_the_present_section_is_taken_up_once_the_hero_has_left(author, ferry):
    author.do("turn 4")
    ferry.write_text(FERRY.split("[sections.4]")[0].replace(", { to = 4 }", ""))
    assert (author.do("turn 1", "look").open, author.reply["book_fault"]) == ([2, 3], None)
    author.do("timeline", "map", "plan", "recap", "summary", "search steps", "rewind step 1")


def test_a_new_title_under_the_same_id_is_no_fault(author, ferry):
    edit(ferry, 'title = "Ferry"', 'title = "Barge"\nid = "ferry"')
    assert author.do("look").reply["book_fault"] is None and "Barge" in [book["title"] for book in api.books()]


def test_a_book_that_is_filed_under_another_id_is_followed(ferry):
    edit(ferry, '"Ferry"', '"Paper"')
    player = Player(api.play(ferry, quick=True))
    edit(ferry, "quay", "wharf")
    assert (player.do("look").reply["book"], player.reply["text"]) == ("paper-2", "The wharf.")


def test_its_own_rule_set_is_followed(ferry):
    (rules := ferry.with_name("own.toml")).write_text(OWN_RULES)
    edit(ferry, '"proteus"', '"own.toml"')
    player = Player(api.play(ferry, seed=1, quick=True))
    edit(rules, "Pence", "Marks")
    assert "Marks" in player.do("chart").events
    rules.write_text(f"{OWN_RULES}[scores]\nwits = {{ dice = 1 }}")
    assert "hero.scores" in player.do("look").reply["book_fault"]
    rules.write_text("extends = ")
    assert player.do("look").reply["book_fault"].startswith("own.toml: ")


def test_new_steps_happen_in_place_of_the_old_if_the_hero_has_only_just_arrived(author, ferry):
    stats = author.chart["stats"]
    edit(ferry, "gold = 3", "gold = 5")
    assert (author.do("look").gold, author.chart["stats"]) == (5, stats)
    author.do("turn 2")
    edit(ferry, "health = 40", "health = 7")
    assert author.do("look").foes == Player(api.resume(autosave=False)).foes == [7]
    assert (author.do("undo").section, author.gold) == (1, 5)


def test_a_fight_under_way_stands_until_the_author_goes_back(author, ferry):
    foes = author.do("turn 2", "fight").foes
    edit(ferry, "health = 40", "health = 7")
    assert author.do("look").foes == foes and "`rewind 2`" in author.events
    assert author.do("rewind 2").foes == [7]


def test_a_restart_plays_the_first_sections_new_steps(ferry):
    player = Player(api.play(ferry, seed=1)).do("random", "turn 4")
    edit(ferry, "gold = 3", "gold = 5")
    assert (player.do("look").gold, player.do("restart").gold) == (3, 5)


def test_an_ending_can_be_written_away_and_back(author, ferry):
    author.do("turn 3")
    edit(ferry, 'ending = "death"', "choices = [{ to = 4 }]")
    assert (author.do("look").status, author.open) == ("playing", [4])
    edit(ferry, "choices = [{ to = 4 }]", 'ending = "victory"')
    assert author.do("look").status == "won"


def test_a_new_passage_is_decided(author, ferry):
    edit(ferry, '"The quay."', '"The quay{x}"\npassages.x = { if = { lacks = "Oar" }, text = "!", else = "?" }')
    assert author.do("look").reply["text"] == "The quay!"


def test_a_hero_in_the_making_gets_the_new_kit_and_keeps_his_scores_and_picks(ferry):
    player = Player(api.play(ferry, seed=1)).do("pick Lamp")
    stats = player.chart["stats"]
    edit(ferry, 'equipment = [{ items = "Rope" }, ', 'kit = [{ give = "Oar" }]\nequipment = [')
    assert {"Oar", "Lamp"} <= set(player.do("look").items) and player.chart["stats"] == stats
    assert "Lamp" not in player.do("undo").items


def test_plain_lines_tell_the_section_again(ferry):
    class Typist:
        lines = ["", "chart\n", "add Oar\n"]

        def readline(self, _):
            if len(self.lines) == 3:
                edit(ferry, "quay", "wharf")
            return self.lines.pop()

        def isatty(self):
            return False

    assert turnto("play", ferry, "--quick", typed=Typist()).out.count("The wharf.") == 1


def test_a_printed_books_file_is_not_watched(tmp_path):
    text = "".join(f"{n}\n\nA room with a door in it. Turn to {n % 12 + 1}.\n\n" for n in range(1, 13))
    Path(file := tmp_path / "rooms.txt").write_text(text)
    player = Player(api.play(file, quick=True))
    file.unlink()
    assert player.do("look").reply["book_fault"] is None

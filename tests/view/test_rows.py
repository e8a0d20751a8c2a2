"""The rows under a section: their words, their chances, and where the cursor goes."""

import pytest

from turnto import api
from turnto import session as sessions
from turnto.rules import Action
from turnto.storage.settings import Settings
from turnto.view.choice_words import without_number
from turnto.view.game import game_view

DEN = """
[hero]
kit = [{ give = "Axe" }, { change = { gold = 9 } }]
[sections.1]
do = [{ shop = { buys = { Axe = 2 } } }]
options = [
  { text = "Throw", do = [{ roll = true }, { change = { gold = -1 } }] },
  { text = "Stake", do = [{ bet = { min = 1 } }, { ask = { max = 9 } }, { roll = true }] },
  { text = "Bow", once = true, do = [{ flag = "bowed" }] },
]
choices = [{ to = 2 }]
[sections.2]
do = [{ fight = { foes = [{ name = "Ox", skill = 14, health = 14 }], stop_after = 2 } }]
choices = [{ to = 1 }, { to = 3, after = "stopped" }]
[sections.3]
ending = "victory"
"""


def view_after(book, *lines):
    session = sessions.start(sessions.open_book(str(book))[0], sessions.GameOptions(seed=1, quick=True))
    view = game_view(session, Settings())
    for action in map(Action.parse, lines):
        session.do(action)
        view = game_view(session, Settings(), action, view)
    return view


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("If you pet the mule, turn to 12.", "If you pet the mule."),
        ("If it kicks, limp off by turning to 12.", "If it kicks, limp off."),
        ("Pay 12 pence and turn instead to Section 12.¹", "Pay 12 pence.¹"),
        ("The mule bolts. Now turn to 12.", "The mule bolts."),
        ("Will you feed it (turn to page 12)?", "Will you feed it?"),
        ("Feed it (12)", "Feed it"),
        ("Go to 12", "Go on."),
        ("Pay 12 pence.", "Pay 12 pence."),
        ("Count to 120.", "Count to 120."),
        ("If it brays you must turn to 12.", None),
        ("Turn to 12 and try a carrot.", None),
        ("If odd, turn to 12. If even, turn to 13.", None),
    ],
)
def test_a_choice_loses_its_number_only_where_the_words_can_spare_it(words, shown):
    assert without_number(words, 12) == shown


@pytest.mark.parametrize(
    ("lines", "marked"),
    [
        (["roll"], "Throw"),
        (["bet 2"], "Give a number"),
        (["bet 2", "answer 4", "roll"], "Stake"),
        (["choose 3"], "Go on."),
        (["sell Axe"], None),
    ],
)
def test_the_cursor_does_not_jump_to_leaving_after_a_thing_that_is_done_again_and_again(write_book, lines, marked):
    story = view_after(write_book(DEN), *lines).story
    assert (None if story.cursor is None else story.rows[story.cursor].label) == marked


def test_each_way_out_of_a_timed_fight_has_its_chance_on_its_row_and_in_the_json(write_book):
    book = write_book(DEN)
    chances = {row.section: row.chance for row in view_after(book, "turn 2").story.rows if row.section}
    assert 0 < chances[1] < 1 and chances[1] + chances[3] == pytest.approx(1)
    exits = api.play(book, seed=1, quick=True).send("turn 2")["fight"]["exits"]
    assert {way["section"]: way["chance"] for way in exits} == pytest.approx(chances, abs=1e-6)

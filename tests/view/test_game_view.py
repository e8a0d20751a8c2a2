import random

import pytest
from pydantic import BaseModel, ValidationError

from turnto import session as sessions
from turnto.rules import Action
from turnto.storage.settings import Settings
from turnto.view.creation import creation_view
from turnto.view.game import game_view
from turnto.view.models import Fighter

MARKET = """
[hero]
kit = [{ give = "Axe" }, { change = { gold = 9 } }]
[sections.1]
do = [{ shop = { sells = { Rope = 2 } } }]
choices = [{ to = 2, text = "Leave." }]
[sections.2]
do = [{ fight = { foes = [{ name = "Guard", skill = 30, health = 40 }], evade_after = 0 } }]
choices = [{ to = 1 }, { to = 1, text = "Run.", after = "evaded" }]
"""


@pytest.fixture
def view_after(write_book):
    """Does some commands in the market, and gives the view that follows the last."""
    loaded, _ = sessions.open_book(str(write_book(MARKET)))
    session = sessions.start(loaded, sessions.GameOptions(seed=1, quick=True, autosave=False))
    views = [game_view(session, Settings())]

    def do(*lines, odds=True):
        for action in map(Action.parse, lines):
            session.do(action)
            views.append(game_view(session, Settings(odds=odds), action, views[-1]))
        return views[-1]

    return do


def marked(view):
    return str(view.story.rows[view.story.cursor].action)


def test_the_cursor_is_on_something_that_costs_only_if_it_was_just_chosen(view_after):
    assert marked(view_after()) == "turn 2"
    assert marked(view_after("buy Rope")) == "buy Rope"
    assert marked(view_after("turn 2")) == "fight"


def test_a_change_is_marked_until_the_next_action(view_after):
    pack = view_after("buy Rope").pack
    assert pack.gold_change == -2
    assert [thing.name for shelf in pack.shelves for thing in shelf.carried if thing.is_new] == ["Rope"]
    view = view_after("change endurance -3")
    assert view.pack.gold_change == 0 and [score.change for score in view.chart.scores] == [0, -3]


def test_an_action_leaves_equal_the_views_that_it_does_not_touch(view_after):
    before, after = view_after("note one"), view_after("turn 2")
    assert (after.chart, after.pack) == (before.chart, before.pack)
    assert after.story != before.story and after.story.arrived and not before.story.arrived


def test_a_fight_has_its_standing_and_its_odds_unless_those_are_off(view_after):
    view = view_after("turn 2")
    fight = view.log.fighting
    assert fight.foes == (Fighter("Guard", 30, 40, 40),) and fight.ratio < 0 and fight.odds.survive < 0.5
    assert view.story.rows[view.story.cursor].fight_odds == fight.odds
    assert view_after("note two", odds=False).log.fighting.odds is None


def test_a_view_cannot_be_changed(view_after):
    with pytest.raises(ValidationError, match="frozen"):
        view_after().pack.gold = 99


def validated(view):
    fields = {name: validated(value) if isinstance(value, BaseModel) else value for name, value in view}
    return type(view).model_validate(fields)


@pytest.mark.parametrize("book", ["telling-the-bees", "the-widows-silver"])
def test_the_views_are_valid_though_play_does_not_validate_them(book):
    session = sessions.start(sessions.open_book(book)[0], sessions.GameOptions(seed=1, autosave=False))
    assert validated(creation_view(session)) == creation_view(session)
    chance = random.Random(1)
    session.do(Action.parse("random"))
    for _ in range(60):
        view = game_view(session, Settings())
        assert validated(view) == view
        rows = [row for row in view.story.rows if row.action and not row.reason and not row.input]
        if not rows:
            break
        session.do(chance.choice(rows).action)


FORK = """
[sections.1]
text = '''
A fork. Will you go:

{}

West? Turn to 2. *Up?* Turn to 3.'''
do = [{{ change = {{ strength = {} }} }}]
choices = [
  {{ to = 1, text = "East? Turn to 1" }},
  {{ to = 2, text = "West? Turn to 2." }},
  {{ to = 3, text = "Up? Turn to 3." }},
]
[sections.2]
ending = "death"
[sections.3]
ending = "victory"
"""


@pytest.mark.parametrize(
    ("head", "middle", "loss", "paragraphs"),
    [
        ("prints_foes = true", "East? Turn to 1", -1, 1),
        ("prints_foes = true", "It is dark. East? Turn to 1", -1, 2),
        ("prints_foes = true", "East? Turn to 1", -99, 3),
        ("", "East? Turn to 1", -1, 3),
    ],
    ids=["only choices", "more than a choice", "no rows for the dead", "not printed"],
)
def test_a_printed_books_last_paragraphs_are_not_shown_twice(write_book, head, middle, loss, paragraphs):
    loaded, _ = sessions.open_book(str(write_book(FORK.format(middle, loss), "proteus", head)))
    session = sessions.start(loaded, sessions.GameOptions(seed=1, quick=True, autosave=False))
    story = game_view(session, Settings()).story
    whole = story.text.split("\n\n")
    assert (len(whole), story.text_above_rows.split("\n\n")) == (3, whole[:paragraphs])

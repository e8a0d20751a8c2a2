import pytest

from tests.session.toll_road import TOLL_ROAD, begin, edit, resumed, standing

TRACK = 'itself."\nchoices = [{ to = 1 }]'


@pytest.fixture
def correct(home):
    return lambda old, new: edit(home / "books" / "the-toll-road.toml", old, new)


def test_new_words_and_choices_show_and_nothing_else_changes(tmp_path, correct):
    chart = begin(tmp_path).do("turn 6").chart
    correct(TRACK, 'the hill."\ndo = [{ change = { gold = 1 } }]\nchoices = [{ to = 3 }]')
    player = resumed()
    assert (player.chart, player.open, "the hill" in player.reply["text"]) == (chart, [3], True)


def test_a_section_that_has_gained_a_roll_is_arrived_at_afresh(tmp_path, correct):
    begin(tmp_path).do("turn 6", "drop Meal")
    correct(TRACK, 'itself."\ndo = [{ roll = true }]\nchoices = [{ to = 1, if = { roll = "0-9", came_from = 1 } }]')
    assert "The book has changed" in (player := resumed()).events
    assert player.do("undo", "roll").open == [1]


def test_a_section_that_has_become_an_ending_ends_the_game(tmp_path, correct):
    begin(tmp_path).do("turn 6")
    correct(TRACK, 'itself."\nending = "victory"')
    assert resumed().status == resumed().status == "won"


def test_a_fight_under_way_goes_on_as_it_began(tmp_path, correct):
    before = standing(begin(tmp_path).do("turn 2", "fight"))
    correct("skill = 15, health = 30 }", 'skill = 3, health = 2 }, { name = "Dog", skill = 1, health = 1 }')
    assert standing(resumed()) == before


def test_evading_by_a_way_that_is_gone_leaves_no_one_stuck(tmp_path, correct):
    fight = '[{ name = "Tollman", skill = 15, health = 30 }]'
    begin(tmp_path, TOLL_ROAD.replace(fight, f"{{ foes = {fight}, evade_after = 0 }}")).do("turn 2")
    correct(", evade_after = 0", "")
    assert "fight" in resumed().do("evade").can


def test_armour_that_the_book_has_weakened_spoils_no_save(tmp_path, correct):
    full = begin(tmp_path, f'{TOLL_ROAD}[items]\nCap = {{ kind = "special", health = 4 }}').do("add Cap", "6").health
    correct("health = 4", "health = 1")
    assert resumed().health == resumed().do("undo").health == full - 3


def test_a_dead_spot_in_an_unchanged_book_is_resumed_as_it_was(tmp_path):
    shut = 'itself."\ndo = [{ change = { gold = 1 } }]\nchoices = [{ to = 1, if = { has = "Key" } }]'
    assert begin(tmp_path, TOLL_ROAD.replace(TRACK, shut)).do("turn 6").gold == resumed().gold

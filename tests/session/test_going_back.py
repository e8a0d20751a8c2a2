import pytest

from tests.cli.shell import turnto
from tests.session.toll_road import begin, resumed, standing, write
from turnto.storage.history import RECENT


@pytest.fixture
def player(tmp_path):
    return begin(tmp_path)


def drown(player):
    return player.do("turn 3", "dice 1", "roll", "turn 4")


def test_undo_takes_back_each_action_through_death_and_across_a_resume(player):
    before = []
    for command in ("turn 6", "turn 1", "drop Meal", "turn 2", "fight", "set endurance 0"):
        before.append(standing(player))
        player.do(command)
    assert player.status == "dead"
    for expected in reversed(before):
        assert standing(resumed().do("undo")) == expected
    assert "nothing to undo" in resumed().refused("undo")


def test_undo_cannot_change_a_throw_and_returns_the_players_faces(player):
    thrown = player.do("turn 3", "roll").events
    assert player.do("undo", "roll").events == thrown
    assert player.do("undo", "dice 0", "roll", "undo", "roll").open == [4]


def test_retry_goes_to_the_last_real_choice_with_dice_that_stay_fresh(player):
    assert "after a death" in player.refused("retry")
    rounds = {drown(player).do("retry", "turn 2", "fight all").events}
    assert player.reply["record"]["retries"] == 1
    assert resumed().do("undo", "undo", "turn 2", "fight all").events in rounds
    for _ in range(3):
        rounds.add(drown(player.do("rewind 1")).do("retry", "turn 2", "fight all").events)
    assert len(rounds) == 4


def test_rewind_by_section_and_by_step(player):
    player.do("set gold 9", "turn 6", "turn 1", "set gold 2", "turn 2")
    assert "not been to section 3" in player.refused("rewind 3")
    assert "steps 1 to 4" in player.refused("rewind step 5")
    assert resumed().do("rewind 1").gold == 9
    assert resumed().do("rewind step 1").gold == 5


def test_restart_brings_back_the_hero_as_he_began(player):
    start = standing(player)
    drown(player.do("drop Axe"))
    assert standing(resumed().do("restart")) == start


def test_an_old_past_is_thinned_to_arrivals_and_choices(player):
    player.do("set gold 7", "drop Meal", "turn 3", "set gold 8")
    player.do(*(f"set gold {count % 2}" for count in range(RECENT + 5)), "save long", "dice 1", "roll", "turn 4")
    at_the_choice = resumed().do("retry")
    assert (at_the_choice.section, at_the_choice.gold, "Meal" in at_the_choice.items) == (1, 7, False)
    assert resumed().do("undo").gold == 5
    assert resumed("long").do(*["undo"] * RECENT).section == 3


def test_a_retry_keeps_the_past_when_the_game_has_moved_to_a_new_file(player, home):
    player.do("set gold 7", "drop Meal", "turn 3", *(f"set gold {count % 2}" for count in range(RECENT + 5)))
    (home / "saves" / "the-toll-road.1.history").unlink()
    player.do("dice 1", "roll", "turn 4", "retry")
    assert resumed().do("restart").gold == 5


def test_one_life_has_no_way_back_even_after_a_resume(tmp_path):
    turnto("play", write(tmp_path), "--quick", "--one-life", typed="3\ndice 1\nroll\n4\n")
    dead = resumed()
    for command in ("undo", "retry", "rewind 1", "restart", "save a", "load a"):
        assert "one life" in dead.refused(command)
    assert "One life." in dead.do("summary").events


def test_the_ways_of_playing_are_chosen_before_the_hero_begins(tmp_path):
    turnto("play", write(tmp_path), typed="ways own-dice\nways one-life\n")
    player = resumed()
    assert "Throw a die (0 to 9)" in player.refused("roll")
    assert player.do("dice 3 4 5", "roll", "random").score("combat_skill") == (13, 13)
    assert "before a new hero" in player.refused("ways one-life")
    assert "one life" in player.refused("undo")

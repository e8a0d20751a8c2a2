"""`turnto solve`, on small books. Every route that it finds is played."""

import pytest

from tests.cli.shell import refusal, turnto
from turnto.authoring.solve import solve
from turnto.session import open_book

WIN = '\n[sections.9]\nending = "victory"\n'
# The short way to the door passes no key, and the key lies behind one throw in ten and a fight.
LOCKED_DOOR = """[sections.2]
choices = [{ to = 6 }, { to = 3 }]
[sections.3]
do = [{ roll = true }]
choices = [{ to = 4, if = { roll = "3" } }, { to = 7, if = { not = { roll = "3" } } }]
[sections.4]
do = [{ fight = [{ name = "Warden", skill = 24, health = 30 }] }, { offer = "Key" }]
choices = [{ to = 6 }]
[sections.6]
choices = [{ to = 9, if = { has = "Key", discipline = "Tracking" } }, { to = 7 }]
[sections.7]
ending = "death"
[sections.8]
choices = [{ to = 9 }]
"""


def door(test, steps=""):
    """A book that is won by a hero of whom the condition holds, after the steps."""
    return f"[sections.2]\ndo = [{steps}]\nchoices = [{{ to = 9, if = {{ {test} }} }}]{WIN}"


def played(book, *flags, to=None):
    """The last reply of the game that `solve` finds."""
    result = turnto("solve", book, "--json", *flags, *([] if to is None else ["--to", to]))
    assert (result.status, result.json["found"]) == (0, True), result.err
    commands = result.json["commands"]
    game = turnto("play", book, "--seed", result.json["seed"], "--json", *flags, typed="\n".join([*commands, "dice 1"]))
    assert game.out.count('{"ok": true') == len(commands) + 2
    assert game.json["events"] == ["Your dice, waiting to be used: 1."]
    assert game.json["record"]["by_hand"] == 0
    return game.json


def test_it_finds_the_picks_the_detour_and_the_dice_that_win(write_book):
    reply = played(write_book(LOCKED_DOOR + WIN))
    assert reply["status"] == "won"
    assert "Key" in reply["chart"]["backpack"] and "Tracking" in reply["chart"]["disciplines"]


@pytest.mark.parametrize("section", [1, 4, 7])
def test_it_finds_a_way_to_a_section_even_a_death(write_book, section):
    assert played(write_book(LOCKED_DOOR + WIN), to=section)["section"] == section


FOE = 'foes = [{ name = "Ogre", skill = 9, health = 20 }]'
WINNABLE = {
    "a long fight": door("at_least = { rounds = 5 }", f"{{ fight = {{ {FOE} }} }}"),
    "a wound": door("at_least = { wounds = 1 }", f"{{ fight = {{ {FOE} }} }}"),
    "an escape": f"[sections.2]\ndo = [{{ fight = {{ {FOE}, evade_after = 2 }} }}]\n"
    f'choices = [{{ to = 9, after = "evaded" }}, {{ to = 1 }}]{WIN}',
    "a riddle": f"[sections.2]\ndo = [{{ ask = 500 }}]\nchoices = [{{ to = 9, answer = true }}]{WIN}",
    "a purchase": door('has = "Rope"', "{ offer = { gold = 40 } }, { shop = { sells = { Rope = 40 } } }"),
    "a thing dropped": door('lacks = "Rope"', '{ give = "Rope" }'),
    "a spare": door('has = "Rope"', '{ give = ["Rope", "Rope"] }, { lose = "Rope" }'),
    "a thing left lying": door('has = "Rope"', '{ offer = "Rope" }, { lose_all = "backpack_items" }'),
    "a thing returned": door('has = "Rope"', '{ give = "Rope" }, { lose = "Rope", stash = "a" }, { reclaim = "a" }'),
    "a discipline not picked": door('not = { discipline = "Healing" }'),
    "an option": '[sections.2]\noptions = [{ text = "Knock", do = [{ flag = "knocked" }] }]\n'
    f'choices = [{{ to = 9, if = {{ flag = "knocked" }} }}]{WIN}',
}


@pytest.mark.parametrize("needing", WINNABLE)
def test_it_wins_a_book_that_needs(write_book, needing):
    assert played(write_book(WINNABLE[needing]))["status"] == "won"


def test_it_spends_every_pick_on_a_circle_that_the_book_asks_for(write_book):
    reply = played(write_book(door('circle = "Circle of Solaris"'), rules="magnakai"))
    assert (reply["status"], reply["chart"]["circles"]) == ("won", ["Circle of Solaris"])


def test_it_prefers_the_throw_that_hurts_least(write_book):
    body = door("at_least = { endurance = 1 }", '{ roll = true }, { change = { endurance = "-roll" } }')
    assert "dice 0" in turnto("solve", write_book(body), "--json").json["commands"][-3:]


def test_it_throws_two_dice_for_tests_and_opposed_fights(write_book):
    body = door("lucky = false", f'{{ fight = {{ {FOE} }} }}, {{ test = "luck" }}')
    assert played(write_book(body, rules="fighting-fantasy"))["status"] == "won"


BARRED = {
    "no link": f"[sections.2]\nchoices = [{{ to = 1 }}]{WIN}",
    "a thing that is nowhere": door('has = "Key"'),
    "one of a pair": door('has = ["Key", "Key"]', '{ give = "Key" }'),
    "a mark wiped out": door('flag = "friend"', '{ flag = "friend" }, { unflag = "friend" }'),
    "a rank too high": door('rank = "Warmarn"'),
    "a death on the way": door('lacks = "Key"', '{ if = { lacks = "Key" }, end = "death" }'),
    "a key on the other path": '[sections.1]\nchoices = [{ to = 2 }, { to = 3 }]\n[sections.3]\nending = "death"\n'
    'do = [{ give = "Key" }]\n' + door('has = "Key"'),
    "a roll that is never made": "[sections.2]\ndo = [{ roll = true }]\n"
    f"choices = [{{ to = 1, forced = true, instead = true }}, {{ to = 9 }}]{WIN}",
    "a robbery": '[sections.1]\ndo = [{ give = "Key" }]\nchoices = [{ to = 2 }]\n'
    + door('has = "Key"', '{ lose_all = "backpack_items" }'),
}


@pytest.mark.parametrize("reason", BARRED)
def test_it_says_that_there_is_no_way_past(write_book, reason):
    assert (
        refusal("solve", write_book(BARRED[reason]))
        == "turnto: There is no way to a victory for a newcomer. `turnto check` may say what bars it.\n"
    )


def test_with_no_way_the_json_is_empty_and_a_missing_section_is_refused(write_book):
    book = write_book(LOCKED_DOOR + WIN)
    result = turnto("solve", book, "--to", 8, "--json")
    assert (result.status, result.json) == (1, {"found": False, "seed": None, "commands": []})
    assert "There is no way to section 8" in result.err
    assert "Tiny has no section 5." in refusal("solve", book, "--to", 5)


def test_it_gives_up_where_it_has_shown_nothing(write_book):
    book = write_book(door("at_least = { gold = 999 }"), rules="fighting-fantasy")
    assert "gave up before it found a way to a victory for a newcomer" in refusal("solve", book)


def test_it_shows_progress_and_gives_up_when_the_time_is_up(write_book):
    loaded, shown = open_book(str(write_book(LOCKED_DOOR + WIN)))[0], []
    assert solve(loaded.book, loaded.rules, seconds=0).outcome == "gave up"
    assert solve(loaded.book, loaded.rules, progress=lambda *step: shown.append(step), seconds=9999).found
    assert shown[0] == (0, 100)


def test_plain_output_is_the_same_route_as_the_json(write_book):
    book = write_book(LOCKED_DOOR + WIN)
    route, plain = turnto("solve", book, "--json").json, turnto("solve", book)
    heading = f"With --seed {route['seed']}, these commands lead to a victory:"
    assert (plain.status, plain.out.splitlines()) == (0, [heading, *route["commands"]])


def test_a_hero_of_the_roster_goes_by_what_he_has(write_book):
    first = write_book(door('has = "Ring"', '{ give = "Ring" }'), head='next = "second"', name="first")
    second = write_book(door('has = "Ring"', "{ roll = true }") + "[sections.3]\nchoices = [{ to = 9 }]", name="second")
    assert turnto("add", first, second).status == 0
    assert turnto("play", "first", "--quick", "--json", typed="name Ada\nturn 2\nturn 9").json["status"] == "won"

    assert "no way to a victory for a newcomer" in refusal("solve", "second")
    assert "no way to section 3 for Ada" in refusal("solve", "second", "--hero", "Ada", "--to", 3)
    assert "no such hero" in refusal("solve", "second", "--hero", "Bob")
    # First as he left the book before, and then as he entered this one.
    for _ in range(2):
        reply = played("second", "--hero", "Ada")
        assert (reply["status"], reply["chart"]["name"]) == ("won", "Ada")


def test_it_gives_up_several_things_that_the_book_never_asks_for(write_book):
    steps = '{ give = ["Pan", "Cup", "Lid", "Peg"] }, { give_up = { from = "backpack_items", count = 3 } }'
    assert played(write_book(door("at_most = { backpack_items = 1 }", steps)))["status"] == "won"

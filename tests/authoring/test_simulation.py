import os

import pytest

from tests.cli.shell import turnto
from turnto.authoring import simulation
from turnto.authoring.simulation import simulate
from turnto.session import open_book

FORK = """[sections.2]
do = [{ roll = true }]
choices = [{ to = 3, if = { roll = "0-3" } }, { to = 4, if = { roll = "4-8" } }]
[sections.3]
ending = "victory"
[sections.4]
ending = "death"
[sections.5]
ending = "death"
"""
WIN = '\n[sections.9]\nending = "victory"'


@pytest.fixture
def book(write_book):
    return lambda body, **rest: open_book(str(write_book(body, **rest)))[0]


def test_the_report_counts_every_game_and_a_stuck_one_repeats(book):
    ticks = []
    result = simulate(book(FORK), 60, 1, progress=lambda: ticks.append(1))
    report = result.as_json()
    assert report["won"] + report["dead"] + report["stuck"] == report["games"] == len(ticks) == 60
    assert report["deadliest"] == [{"section": 4, "deaths": report["dead"]}]
    assert (report["sections_seen"], report["never_seen"]) == (4, [5])
    seed = report["stuck_games"][0]["seed"]
    assert [line for line in result.lines() if line.startswith("Stuck")] == [
        f"Stuck in section 2, in {report['stuck']} games. Repeat it with --games 1 --seed {seed}"
    ]
    assert simulate(book(FORK), 1, seed).stuck == [(seed, 2)]


def test_the_result_is_the_same_on_one_core_on_two_and_where_no_process_can_start(book, monkeypatch):
    def refuse(*_):
        raise OSError

    copy = book(FORK.replace("4-8", "4-9"), rules="proteus")
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    alone = simulate(copy, 333, 5)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    assert simulate(copy, 333, 5) == alone
    monkeypatch.setattr(simulation, "ProcessPoolExecutor", refuse)
    assert simulate(copy, 333, 5) == alone


@pytest.mark.parametrize(
    "section",
    [
        "choices = [{ to = 1 }]",
        """choices = [{ to = 9 }]
[[sections.2.do]]
fight.foes = [{ name = "Mist", skill = 1, health = 1 }]
fight.modifiers = [{ hero_loss_times = 0, foe_loss_times = 0 }]""",
    ],
)
def test_a_game_that_goes_on_for_ever_is_stuck(book, section):
    assert len(simulate(book(f"[sections.2]\n{section}{WIN}", rules="proteus"), 1, 1).stuck) == 1


def test_a_puzzle_is_no_stuck_game(book):
    puzzle = "[sections.2]\ndo = [{ ask = { until_right = true } }]\nchoices = [{ to = 9, answer = true }]"
    assert simulate(book(puzzle + WIN), 10, 1).won == 10


@pytest.mark.parametrize(
    ("build", "condition"),
    [
        ("weak", 'equal = { combat_skill = 10, endurance = 20 }, not = { flag = "met" }'),
        ("strong", 'equal = { combat_skill = 19 }, rank = "Master", flag = "met", has = "Sommerswerd"'),
    ],
)
def test_weak_and_strong_heroes(book, build, condition):
    gate = f'[sections.1]\ndo = [{{ if = {{ {condition} }}, end = "victory" }}]\nending = "death"'
    assert simulate(book(gate, head='inherits = ["met", "Sommerswerd"]'), 5, 1, build).won == 5


@pytest.mark.parametrize(("price", "status"), [(0, 0), (9, 1)])
def test_the_exit_status_says_whether_a_game_stuck(write_book, price, status):
    book = write_book(f'[sections.2]\nchoices = [{{ to = 9, pay = {price} }}]\n[sections.9]\nending = "victory"')
    assert turnto("simulate", book, "--games", 2).status == status

"""The bundled adventures."""

from collections import Counter
from pathlib import Path

import pytest

from tests.player import Player
from turnto import api
from turnto.authoring.check import check_file
from turnto.authoring.simulation import simulate
from turnto.authoring.solve import solve
from turnto.book.model import conditions_in
from turnto.book.prose import plain
from turnto.session import open_book
from turnto.storage import library

BOOKS = sorted(path.stem for path in library.BUNDLED.glob("*.toml"))
WALKTHROUGHS = {book: sorted((Path(__file__).parent / "walkthroughs").glob(f"{book}-*.txt")) for book in BOOKS}


def test_there_is_one_for_each_system():
    assert sorted(entry["rules"] for entry in api.books() if entry["bundled"]) == ["lone-wolf", "proteus"]


@pytest.mark.parametrize("name", BOOKS)
def test_it_is_sound_and_full_length(name):
    report = check_file(library.find(name))
    sections = report.book.sections.values()
    assert report.faults == []
    assert len(sections) >= 120
    assert sum(len(plain(section.text).split()) for section in sections) >= 12_000
    assert "model-written" in report.book.credit.lower()
    assert len(WALKTHROUGHS[name]) >= 3


def test_each_discipline_matters_in_three_sections():
    copy, _ = open_book("telling-the-bees")
    matters = Counter()
    for section in copy.book.sections.values():
        matters.update({name.partition(" (")[0] for test in conditions_in(section) for name in test.discipline})
    assert [name for name in copy.rules.disciplines if matters[name] < 3] == []


@pytest.mark.parametrize(
    ("name", "path"), [pytest.param(name, path, id=path.stem) for name in BOOKS for path in WALKTHROUGHS[name]]
)
def test_a_walkthrough_wins_with_nothing_done_by_hand(name, path):
    player = Player(api.play(name, seed=1, autosave=False)).do(*path.read_text(encoding="utf-8").splitlines())
    assert (player.status, player.reply["record"]["by_hand"]) == ("won", 0)


@pytest.mark.parametrize("name", BOOKS)
def test_random_play_is_never_stuck_seldom_wins_and_misses_no_section_that_solve_does_not_reach(name):
    loaded = open_book(name)[0]
    result = simulate(loaded, 200, 1)
    assert result.stuck == []
    assert 1 <= result.won <= 60
    missed = result.sections - result.seen
    assert len(missed) <= len(result.sections) / 10
    assert [number for number in missed if not solve(loaded.book, loaded.rules, number, seconds=120).found] == []

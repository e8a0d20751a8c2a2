"""Whatever is typed, in any book: a refusal changes nothing, undo is exact, a save round-trips and limits hold."""

from functools import partial

import pytest
import tomli_w
from hypothesis import Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

from tests.properties.machine import AnyCommands
from tests.properties.random_books import books
from tests.skeleton import REFEREED
from turnto import api
from turnto.book.loading import load_rules

pytestmark = pytest.mark.hypothesis

RULE_SETS = ["lone-wolf", "proteus", "fighting-fantasy"]


@st.composite
def new_games(draw, start):
    options = {"seed": draw(st.integers(1, 999)), "quick": draw(st.sampled_from([True, True, False]))}
    note(str(options))
    return start(**options, autosave=False)


@pytest.fixture
def run(request):
    def run_machine(games, sections, examples):
        # Without a seed of its own, every test would take the same rules in the same order.
        machine = seed(request.node.name)(lambda: AnyCommands(games, sections))
        # Shrinking a failure takes minutes. Add Phase.shrink when the commands that it prints are too many to follow.
        limits = settings(max_examples=examples, stateful_step_count=25, phases=[Phase.generate])
        run_state_machine_as_test(machine, settings=limits)

    return run_machine


def sections_in(book):
    return next(entry["sections"] for entry in api.books() if entry["id"] == book)


@pytest.mark.parametrize("book", ["telling-the-bees", "the-widows-silver"])
def test_in_an_adventure(run, book):
    run(new_games(partial(api.play, book)), sections_in(book), examples=5)


@pytest.mark.parametrize("book", {volume.rules: volume.id for volume in REFEREED}.values())
def test_in_the_last_lone_wolf_skeleton_of_each_rule_set(run, book, skeleton_home, monkeypatch):
    monkeypatch.setenv("TURNTO_HOME", str(skeleton_home))
    run(new_games(partial(api.play, book)), sections_in(book), examples=4)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_on_paper(run, rules):
    run(new_games(partial(api.paper, rules)), sections=400, examples=5)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_in_a_random_book(run, rules, tmp_path):
    def games_of(book):
        path, text = tmp_path / "random.toml", tomli_w.dumps(book)
        path.write_text(text, encoding="utf-8")
        note(text)
        return new_games(partial(api.play, path))

    run(books(load_rules(rules)).flatmap(games_of), sections=4, examples=5)

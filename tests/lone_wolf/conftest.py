"""Every test here runs on the skeletons, and again on the real text where TURNTO_AON names it."""

import os

import pytest

from tests.player import Player
from tests.skeleton import home_with
from turnto import api
from turnto.book import series


@pytest.fixture(scope="session")
def real_home(aon, tmp_path_factory):
    return home_with(aon, tmp_path_factory.mktemp("real-home"))


@pytest.fixture(params=["skeleton", "real"] if os.environ.get("TURNTO_AON") else ["skeleton"])
def edition(request):
    return request.param


@pytest.fixture
def folder(edition, request):
    """The books' XML files."""
    return request.getfixturevalue("aon" if edition == "real" else "skeletons")


@pytest.fixture
def library(home, edition, request, monkeypatch):
    """Moves to the shared home that has the books. Games there must not autosave."""
    monkeypatch.setenv("TURNTO_HOME", str(request.getfixturevalue(f"{edition}_home")))


@pytest.fixture
def kai(library):
    """kai(2, items=["Axe"], endurance=(8, 25)): a Player in that book, otherwise 15 and 25 with nothing."""

    def start(number, **hero):
        return Player(api.play(series.volumes()[number - 1].id, seed=1, quick=True, autosave=False)).become(**hero)

    return start

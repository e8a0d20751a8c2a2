"""Every test here runs on the skeletons, and again on the real text where TURNTO_AON names it."""

import pytest

from tests.player import Player
from turnto import api
from turnto.book import series


@pytest.fixture
def folder(edition, request):
    """The books' XML files."""
    return request.getfixturevalue("aon" if edition == "real" else "skeletons")


@pytest.fixture
def kai(library):
    """kai(2, items=["Axe"], endurance=(8, 25)): a Player in that book, otherwise 15 and 25 with nothing."""

    def start(number, **hero):
        return Player(api.play(series.volumes()[number - 1].id, seed=1, quick=True, autosave=False)).become(**hero)

    return start

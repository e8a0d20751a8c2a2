"""Every test here runs on a skeleton, and again on a real copy where TURNTO_TOWER names one."""

import os
from pathlib import Path

import pytest

from tests.cli.shell import turnto
from tests.skeleton import add_printed_skeleton
from turnto import api
from turnto.storage import library as book_library


@pytest.fixture(scope="session", params=["skeleton", "real"] if os.environ.get("TURNTO_TOWER") else ["skeleton"])
def tower_in_a_home(request, tmp_path_factory):
    """A home whose library has a copy, and that copy's id."""
    home = tmp_path_factory.mktemp("tower-home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TURNTO_HOME", str(home))
        if request.param == "real":
            turnto("add", Path(os.environ["TURNTO_TOWER"]).expanduser())
        else:
            add_printed_skeleton("the-tower-of-terror")
        return home, next(entry["id"] for entry in api.books() if entry["rules"] == "proteus-1")


@pytest.fixture
def tower(home, tower_in_a_home, open_once, monkeypatch):
    """Moves to the shared home, and returns the book's id. Games there must not autosave."""
    shared_home, book = tower_in_a_home
    monkeypatch.setenv("TURNTO_HOME", str(shared_home))
    monkeypatch.setattr(book_library, "open_book", open_once)
    return book

import importlib
import os
import pkgutil
from functools import lru_cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import turnto
from tests.loopback_only import sitecustomize
from tests.player import Player
from tests.skeleton import home_with, write_skeletons
from turnto import api
from turnto.storage import library as book_library

# Every run tries the same examples, and a slow machine fails none.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches a real library."""
    monkeypatch.setenv("TURNTO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """Importing the guard has armed it in this process. A child finds it on its path."""
    monkeypatch.setenv("PYTHONPATH", str(Path(sitecustomize.__file__).parent), prepend=os.pathsep)
    monkeypatch.setenv("TURNTO_MIRROR", "http://127.0.0.1:9")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(autouse=True)
def same_examples_in_any_order(request):
    """Hypothesis also draws on the constants of whatever code is imported, so all of it is imported first."""
    if request.node.get_closest_marker("hypothesis"):
        for module in pkgutil.walk_packages(turnto.__path__, "turnto."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)


@pytest.fixture(scope="session")
def skeletons(tmp_path_factory):
    """A folder like Project Aon's, whose books have links and foes but no text."""
    return write_skeletons(tmp_path_factory.mktemp("skeletons"))


@pytest.fixture(scope="session")
def skeleton_home(skeletons, tmp_path_factory):
    """A home with the skeletons in its library. It is shared, so that no test parses a book again."""
    return home_with(skeletons, tmp_path_factory.mktemp("skeleton-home"))


@pytest.fixture(scope="session")
def aon():
    """The folder of Project Aon's XML files."""
    if not os.environ.get("TURNTO_AON"):
        pytest.skip("TURNTO_AON does not name a folder of Project Aon's XML")
    return Path(os.environ["TURNTO_AON"]).expanduser()


@pytest.fixture(scope="session")
def real_home(aon, tmp_path_factory):
    return home_with(aon, tmp_path_factory.mktemp("real-home"))


@pytest.fixture(params=["skeleton", "real"] if os.environ.get("TURNTO_AON") else ["skeleton"])
def edition(request):
    return request.param


@pytest.fixture(scope="session")
def open_once():
    """Loading a book is most of the time of a short test, and a loaded book never changes."""
    return lru_cache(maxsize=2)(book_library.open_book)


@pytest.fixture
def library(home, edition, open_once, request, monkeypatch):
    """Moves to the shared home that has the books. Games there must not autosave."""
    monkeypatch.setenv("TURNTO_HOME", str(request.getfixturevalue(f"{edition}_home")))
    monkeypatch.setattr(book_library, "open_book", open_once)


@pytest.fixture
def write_book(tmp_path):
    """Writes a book whose first section is an empty start, from the TOML of the rest."""

    def write(body, rules="lone-wolf", head="", name="tiny"):
        start = "" if "[sections.1]" in body else '[sections.1]\ntext = "The start."\nchoices = [{ to = 2 }]\n'
        path = tmp_path / f"{name}.toml"
        path.write_text(f'title = "{name.title()}"\nrules = "{rules}"\n{head}\n{start}{body}', encoding="utf-8")
        return path

    return write


@pytest.fixture
def tiny(write_book):
    """A Player in a tiny book. It is given as for `write_book`, and ends 8 and 9 are added to it."""

    def start(body, rules="lone-wolf", head="", **hero):
        ends = (
            '\n[sections.8]\ntext = "One way."\nchoices = [{ to = 1 }]\n[sections.9]\ntext = "Won."\nending = "victory"'
        )
        return Player(api.play(write_book(body + ends, rules, head), seed=1, quick=True)).become(**hero)

    return start


@pytest.fixture
def paper():
    def start(rules, **hero):
        return Player(api.paper(rules, seed=1, quick=True)).become(**hero)

    return start

import pytest

from turnto.storage import library


@pytest.fixture
def write_book(write_book, monkeypatch, tmp_path):
    """With no bundled books, which every test's fresh library would otherwise read."""
    monkeypatch.setattr(library, "BUNDLED", tmp_path / "none")
    return write_book


@pytest.fixture
def scene(tiny):
    """A Player just arrived in section 2, given as TOML. Unless it says otherwise, it leads to 8 and 9."""

    def start(section, rules="lone-wolf", head="", first=(), **hero):
        ways_on = "" if "choices =" in section.split("[sections.")[0] else "choices = [{ to = 8 }, { to = 9 }]\n"
        return tiny(f"[sections.2]\n{ways_on}{section}\n", rules, head, **hero).do(*first, "goto 2")

    return start

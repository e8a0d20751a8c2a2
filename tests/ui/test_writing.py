"""The full screen takes up a save of the author's file, with no key pressed."""

import pytest

from tests.session.test_writing import edit
from turnto import session as sessions


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr("turnto.ui.screens.playing._SECONDS_BETWEEN_LOOKS", 0.01)


async def test_a_fault_shows_until_the_next_good_save(playing, road):
    async with playing() as ui:
        edit(road, "grey stone", '"grey" stone')
        await ui.type_ahead(until=lambda: "road.toml: " in ui.text)
        assert "grey stone" in ui.pane("story")
        edit(road, '"grey" stone', "red stone")
        await ui.type_ahead(until=lambda: "red stone" in ui.text)
        assert "road.toml" not in ui.text


async def test_hero_creation_shows_the_new_kit(running, road):
    async with running(sessions.start(sessions.open_book(str(road))[0], sessions.GameOptions(seed=1))) as ui:
        edit(road, '"Healing Potion"', '"Lantern"')
        await ui.type_ahead(until=lambda: "Lantern" in ui.text)
        assert ui.screen == "CreationScreen"

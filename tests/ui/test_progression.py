"""An invented rule set's weapons, powers and ammunition, in the full screen."""

import pytest

from tests.rules.test_progression import SECTIONS, WARDENS
from turnto import session as sessions


@pytest.fixture
def book(write_book, tmp_path):
    (tmp_path / "wardens.toml").write_text(WARDENS)
    return write_book(SECTIONS, "wardens.toml")


async def test_a_weapon_to_master_is_picked_at_creation(running, book):
    async with running(sessions.start(sessions.open_book(str(book))[0], sessions.GameOptions(seed=1))) as ui:
        await ui.click_on("Arms")
        assert "Weapons to master: 2 to pick" in ui.text
        await ui.click_on("Spear")
        assert ui.view.chart.disciplines == ("Arms (Spear)",)


async def test_a_key_switches_a_power_and_the_ratio_follows(playing, book):
    async with playing("learn Thunder", "add Axe", "add Case", "set bolts 2", "turn 2", book=book) as ui:
        assert "2/3" in ui.pane("pack")
        await ui.press("r")
        assert (ui.view.log.fight.ratio, "Roar ON" in ui.text) == (4, True)
        await ui.press("r")
        assert (ui.view.log.fight.ratio, "Roar off" in ui.text) == (1, True)

import random
from unittest.mock import AsyncMock

import pytest

from turnto.ui import openers
from turnto.ui.screens import picture

KEYS = [*"abcdefghijklmnoprstuvwxyz12390,?:[]+-", "escape", "backspace", "tab", "home", "end", "left", "pagedown"]
KEYS += ["enter", "enter", "enter", "down", "down", "up", "space", "space", "escape", "escape"] * 3
SIZES = [(80, 24), (120, 40), (44, 12)]


async def mash(ui, chance, presses):
    for _ in range(presses):
        if chance.random() < 0.02:
            await ui.pilot.resize_terminal(*chance.choice(SIZES))
        elif chance.random() < 0.1:
            await ui.pilot.click(offset=(chance.randrange(ui.app.size.width), chance.randrange(ui.app.size.height)))
        else:
            await ui.pilot.press(chance.choice(KEYS))


@pytest.fixture
def nothing_outside(monkeypatch):
    """Stray keys must start no viewer and no download."""
    monkeypatch.setattr(picture, "open_in_viewer", lambda path: None)
    monkeypatch.setattr(openers, "open_in_viewer", lambda path: None)
    monkeypatch.setattr("turnto.ui.screens.acquiring.get_books", AsyncMock(return_value=[]))
    monkeypatch.setattr("turnto.ui.screens.acquiring.add_books", AsyncMock(return_value=[]))


@pytest.mark.parametrize(("seed", "ways"), [(1, {}), (2, {"own_dice": True}), (3, {"book": "fighting-fantasy"})])
async def test_no_run_of_keys_clicks_and_resizes_breaks_it(playing, nothing_outside, seed, ways):
    async with playing(**ways) as ui:
        await mash(ui, random.Random(seed), 80)
        assert ui.app.is_running and ui.app.return_code is None

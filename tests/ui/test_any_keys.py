from unittest.mock import AsyncMock

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from textual.geometry import Offset, Size

from turnto.ui import openers
from turnto.ui.screens import picture

KEYS = ["home", *"abcdefghijklmnoprstuvwxyz12390,?:[]+-", "escape", "backspace", "tab", "end", "left", "pagedown"]
KEYS += ["enter", "enter", "enter", "down", "down", "up", "space", "space", "escape", "escape"] * 3
CLICKS = [Offset(x, y) for x in (3, 30, 70) for y in (1, 10, 21)]
SIZES = [Size(80, 24), Size(120, 40), Size(44, 12)]
RUNS = st.lists(st.sampled_from([*KEYS, *CLICKS, *SIZES]), min_size=80, max_size=80)


async def make(ui, move):
    if isinstance(move, Size):
        await ui.pilot.resize_terminal(*move)
    elif isinstance(move, Offset):
        await ui.pilot.click(offset=move.clamp(*ui.app.size))
    else:
        await ui.press(move)


@pytest.fixture
def nothing_outside(monkeypatch):
    """Stray keys must start no viewer and no download."""
    monkeypatch.setattr(picture, "open_in_viewer", lambda path: None)
    monkeypatch.setattr(openers, "open_in_viewer", lambda path: None)
    monkeypatch.setattr("turnto.ui.screens.acquiring.get_books", AsyncMock(return_value=[]))
    monkeypatch.setattr("turnto.ui.screens.acquiring.add_books", AsyncMock(return_value=[]))


@pytest.mark.parametrize("ways", [{}, {"own_dice": True}, {"book": "fighting-fantasy"}])
# The first example is always the simplest: one key, over and over.
@settings(max_examples=2, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(RUNS)
async def test_no_run_of_keys_clicks_and_resizes_breaks_it(playing, nothing_outside, ways, run):
    async with playing(**ways) as ui:
        for move in run:
            await make(ui, move)
        assert ui.app.is_running and ui.app.return_code is None

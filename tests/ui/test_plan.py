"""The plan and the direction keys in the full screen."""

import pytest

from tests.plan.mazes import CELLARS


@pytest.fixture
def cellars(write_book):
    return write_book(CELLARS, "proteus", name="cellars")


async def test_the_direction_keys_are_on_the_rows_and_take_them(playing, cellars):
    async with playing(book=cellars) as ui:
        assert "2 ⇧↑ Go in." in ui.text and "7 > Lift the trapdoor." in ui.text
        await ui.press("greater_than_sign")
        assert (ui.section, "» The trapdoor is locked." in ui.text) == (1, True)
        await ui.press("shift+up", "ctrl+right")
        assert ui.section == 3


async def test_the_plan_shows_places_passages_and_what_is_at_the_selected_one(playing, cellars):
    walk = ("go north", "note draught", "go west", "undo", "go east", "go east", "go south")
    async with playing(*walk, book=cellars) as ui:
        await ui.press("C")
        drawn = [" ".join(line.split()) for line in ui.pane("sheet").split("\n") if line.strip()]
        assert drawn == ["† 6 ───── * Hall ──── 4", "│ │", "@ Gate ▼? ────╯"]
        assert "You are here" in ui.pane("place")
        await ui.press("up")
        assert "* draught" in ui.pane("place")
        await ui.press("enter")
        assert "A hall." in ui.text
        await ui.press("escape")
        await ui.click_on("† 6")
        assert "1 death" in ui.pane("place")
        await ui.press("L")
        await ui.enter("[b]Lodge")
        assert "@ [b]Lodge" in ui.pane("sheet")
        await ui.press("tab")
        assert ui.screen == "RouteMap"
        await ui.press("tab", "escape")
        assert ui.screen == "GameScreen"


async def test_a_plan_that_is_too_large_opens_at_the_hero_and_scrolls(playing):
    async with playing(*(f"turn {number} north" for number in range(101, 130)), book="proteus") as ui:
        await ui.press("C")
        assert "@ 129" in ui.pane("sheet") and "115" not in ui.pane("sheet")
        await ui.press(*["shift+down"] * 3)
        assert "115" in ui.pane("sheet") and "@ 129" not in ui.pane("sheet")


async def test_on_paper_a_number_and_a_direction_key_draw_the_way_and_a_new_hero_inherits_it(playing):
    async with playing(book="proteus") as ui:
        await ui.press("1", "2", "shift+up", "shift+left")
        await ui.enter("30 south")
        ways = {(1, 12): [("north",)], (12, 30): [("west", "south")]}
        assert (ui.section, ui.session.memory.ways) == (30, ways)
        first = ui.session
        await ui.app.screen.run_action("open('new hero')")
        await ui.pilot.pause()
        assert (ui.session is first, ui.session.memory.ways) == (False, ways)


async def test_a_wide_terminal_has_the_plan_in_its_margin(playing, cellars):
    async with playing("go north", book=cellars, size=(160, 40)) as ui:
        await ui.type_ahead(until=lambda: "north ↑" in ui.text)
        assert "@ Hall" in ui.pane("plan")

"""What holds for every screen that is built from Textual's widgets."""

import json
import subprocess
import sys

import pytest

from turnto import session as sessions
from turnto.storage import saves

MARKUP = "[/b][@click=app.quit]x[/][Map I]"
TEXT = json.dumps(f"{MARKUP}\x1b[31m")
ODD_BOOK = f"""
blurb = {TEXT}
intro = {TEXT}

[sections.1]
text = {TEXT}
pictures = [{{ file = "map.png", caption = {TEXT} }}]
choices = [{{ to = 2, text = {TEXT} }}]

[sections.2]
text = "Home."
ending = "victory"
"""


@pytest.fixture
def odd_book(road, write_book):
    path = write_book(ODD_BOOK, name="odd")
    path.write_text(path.read_text().replace('title = "Odd"', f"title = {TEXT}"))
    return path


@pytest.mark.parametrize(
    ("keys", "screen", "times"),
    [
        (["i", "end"], "Inventory", 2),
        (["i", "end", "enter"], "Question", 2),
        (["w"], "Timeline", 1),
        (["m"], "RouteMap", 1),
        (["j"], "Journal", 1),
        (["j", *"[/b]"], "Journal", 4),
        (["p"], "PictureScreen", 1),
        (["l"], "SavedGames", 1),
        (["h", "down", "down", "down"], "LibraryScreen", 4),
    ],
)
async def test_text_from_outside_is_never_markup_or_an_escape(playing, odd_book, keys, screen, times):
    async with playing(
        f"add {MARKUP} as special", f"note {MARKUP}", "turn 2", "undo", book=odd_book, size=(200, 55)
    ) as ui:
        await ui.press(*keys)
        assert (ui.screen, "\x1b" in ui.text) == (screen, False) and ui.text.count(MARKUP) >= times


async def test_a_file_name_is_never_markup_or_an_escape(playing):
    async with playing("save spare") as ui:
        saves.named_path("spare").rename(saves.named_path("spare").with_name("[b]\x1b[31m.toml"))
        await ui.press("l")
        assert "[b][31m" in ui.text and "\x1b" not in ui.text


@pytest.mark.parametrize(
    ("key", "screen"), [("i", "Inventory"), ("w", "Timeline"), ("m", "RouteMap"), ("p", "PictureScreen")]
)
async def test_the_key_that_opens_a_screen_closes_it_and_so_does_q(playing, key, screen):
    async with playing() as ui:
        for closing in (key, "q"):
            await ui.press(key)
            assert ui.screen == screen
            await ui.press(closing)
            assert ui.screen == "GameScreen"


async def test_a_hint_in_the_footer_takes_a_click(playing):
    async with playing() as ui:
        await ui.press("i")
        await ui.click_on("esc back")
        await ui.pilot.pause()
        assert ui.screen == "GameScreen"


async def test_a_message_lasts_until_the_next_key(playing):
    async with playing() as ui:
        await ui.press("i", "e")
        assert "You cannot do that with Axe" in ui.text
        await ui.press("down")
        assert "You cannot" not in ui.text


@pytest.mark.parametrize(("key", "in_view"), [("w", "Room 59."), ("m", "Room 60.")])
async def test_a_long_route_opens_where_the_hero_is(playing, write_book, key, in_view):
    rooms = (
        f'[sections.{n}]\ntext = "Room {n}."\nchoices = [{{ to = {n % 80 + 1}, text = "Room {n + 1}." }}]'
        for n in range(1, 81)
    )
    async with playing(*(f"turn {n}" for n in range(2, 60)), book=write_book("\n".join(rooms), name="long")) as ui:
        await ui.press(key)
        assert "Room 59." in ui.marked and in_view in ui.text and "Room 1." not in ui.text
        await ui.press("home")
        assert "Room 1." in ui.marked


async def test_one_life_shows_the_way_but_offers_no_rewind(playing):
    async with playing("turn 30", one_life=True) as ui:
        await ui.press("w", "up", "enter")
        assert (ui.screen, ui.section) == ("Timeline", 30) and ui.session.no_going_back in ui.text
        assert "rewind to here" not in ui.text


async def test_the_map_rewinds_and_the_journal_reads_a_section_again(playing):
    async with playing("turn 30") as ui:
        await ui.press("j", *"tray", "enter")
        assert "Section 30, as you read it" in ui.text
        await ui.press("escape", "escape", "m", "home", "enter", "down", "enter")
        assert (ui.screen, ui.section) == ("GameScreen", 1)


def test_resuming_a_game_loads_none_of_these_screens_and_opening_one_loads_no_other(road):
    session = sessions.start(sessions.open_book(str(road))[0], sessions.GameOptions(quick=True))
    session.close()
    script = """
import asyncio, sys
from turnto import session
from turnto.storage import saves
from turnto.ui.app import Turnto

async def resume():
    async with Turnto(session.resume(saves.latest())).run_test() as pilot:
        await pilot.pause()
        print(*sys.modules, file=sys.__stdout__)
        await pilot.press("i")
        print(*sys.modules, file=sys.__stdout__)

asyncio.run(resume())
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    loaded, later = (set(line.split()) for line in printed.splitlines())
    assert {name for name in later - loaded if name.startswith("turnto.ui.screens.")} == {"turnto.ui.screens.inventory"}
    assert "turnto.ui.screens.game" in loaded
    assert not {"turnto.ui.widgets", "turnto.ui.modals", "turnto.view.past", "turnto.view.shelf"} & loaded


async def test_each_screen_lists_its_own_keys(playing):
    screens = [
        ("i", "Inventory", "?", "w Wield it, or put it away"),
        ("w", "Timeline", "?", "enter Rewind to here"),
        ("m", "RouteMap", "?", "esc m Back"),
        ("k", "RulebookScreen", "?", "A page down"),
        ("y", "Reader", "?", "esc q Close"),
        ("p", "PictureScreen", "?", "Zoom in"),
        ("l", "SavedGames", "?", "Delete"),
        (",", "SettingsScreen", "?", "←→ Change"),
        ("j", "Journal", "f1", "enter Read that section"),
        ("n", "Form", "f1", "esc Never mind"),
        (":", "Palette", "f1", "Do the marked one"),
    ]
    async with playing() as ui:
        for key, screen, help_key, listed in screens:
            await ui.press(key)
            assert ui.screen == screen and f"{help_key} keys" in ui.text.lower().replace(":", "")
            await ui.press(help_key)
            assert ui.screen == "KeyHelp" and listed in ui.text
            await ui.press(help_key)
            assert ui.screen == screen
            await ui.press("escape")
        assert ui.screen == "GameScreen"

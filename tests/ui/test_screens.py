import os
import re
from datetime import datetime, timedelta

import pytest

from turnto import session as sessions
from turnto.storage import saves, settings
from turnto.ui import keys, pixels
from turnto.ui.screens import picture


async def test_the_inventory_uses_wields_and_drops(playing):
    async with playing("set endurance 10", "add Sword") as ui:
        await ui.press("i", "down", "w")
        assert ui.game.hero.wielded == "Sword"
        await ui.press("down", "e")
        assert "ENDURANCE 14 of 25" in ui.text and "Healing Potion" not in ui.game.hero.items
        await ui.press("home", "d")
        assert "Axe" not in ui.game.hero.items and "Take Axe" in ui.text
        await ui.click_on("Take Axe")
        await ui.press("escape")
        assert "Axe" in ui.pane("pack") and "14/25" in ui.pane("chart")


async def test_a_potion_at_full_health_asks_first(playing):
    async with playing() as ui:
        await ui.press("i", "down", "e")
        assert "already full" in ui.text
        await ui.press("enter")
        assert "Healing Potion" in ui.game.hero.items
        await ui.press("e", "down", "enter")
        assert "Healing Potion" not in ui.game.hero.items


async def test_the_timeline_rewinds_to_the_arrival_picked(playing):
    async with playing("turn 30", "take Sword", "turn 1", "turn 2") as ui:
        await ui.press("w")
        assert "He wants a fight" in ui.marked and "ENDURANCE 25" in ui.marked
        await ui.press("up", "up", "enter", "down", "enter")
        assert (ui.screen, ui.section) == ("GameScreen", 30) and "Sword" not in ui.game.hero.items


async def test_the_map_shows_deaths_and_untried_choices_and_nothing_unseen(playing):
    async with playing("turn 4", "retry", "turn 30") as ui:
        await ui.press("m")
        assert "@ 30" in ui.marked and re.search(r"† 4 .* 1 death", ui.text) and "? 7 Try her lock" in ui.text
        assert "Three wheels" not in ui.text and "He wants" not in ui.text
        await ui.click_on("long way down")
        assert ui.screen == "Reader" and "It is a long way down" in ui.text


async def test_notes_are_written_read_back_and_searched_with_the_text(playing):
    async with playing("turn 30") as ui:
        await ui.press("n")
        await ui.enter("the stone had a mark")
        await ui.press("j")
        assert "30 the stone had a mark" in ui.text
        await ui.press(*"stone")
        assert "Found in 2 places" in ui.text and "by a grey stone" in ui.text
        await ui.press(*["backspace"] * 5, *"wheels")
        assert "Found in 0 places" in ui.text


async def test_coming_back_after_a_day_recaps(playing, running):
    async with playing("turn 30", "note ask about the lock") as ui:
        path = ui.session.autosave.path
    async with running(sessions.resume(path)) as ui:
        assert ui.screen == "GameScreen"
    earlier = datetime.now().astimezone() - timedelta(days=2)
    path.write_text(re.sub(r"saved_at = .*", f"saved_at = {earlier.isoformat()}", path.read_text()))
    async with running(sessions.resume(path)) as ui:
        assert "Her tray is heaped" in ui.text and "ask about the lock" in ui.text and ui.screen == "Reader"


async def test_footnotes_and_the_story_so_far_are_a_key_away(playing):
    async with playing() as ui:
        assert "hollow" not in ui.text
        await ui.press("x")
        assert "The stone is hollow" in ui.text
        await ui.press("escape", "y")
        assert "the road was cut" in ui.text


async def test_the_results_table_marks_the_column_and_the_last_pick(playing):
    async with playing("goto 2", "dice 4", "fight") as ui:
        await ui.press("k")
        lines = ui.pane("results").split("\n")
        pointer, picked = next(line for line in lines if "▼" in line), next(line for line in lines if "*6/3" in line)
        assert picked.split()[0] == "4" and abs(pointer.index("▼") - picked.index("*")) <= 2


async def test_the_help_lists_every_key(playing):
    async with playing(size=(120, 60)) as ui:
        await ui.press("?")
        assert all(" ".join(key.does.split()[:2]) in ui.text for key in keys.PLAYING + keys.ANY_TIME + keys.BY_HAND)


async def test_settings_take_effect_and_last(playing, running):
    async with playing("goto 2") as ui:
        await ui.press(",", "right", "down", "left", "down", "enter", "escape")
        assert ui.app.theme == "light" and "to survive" not in ui.text
    assert settings.load() == (settings.Settings("light", 74, odds=False), None)
    async with running() as ui:
        assert ui.app.screen.styles.background.hex == "#FBFAF7"


async def test_a_named_save_asks_before_replacing_and_loads(playing):
    async with playing() as ui:
        await ui.press("s")
        await ui.enter("fork")
        await ui.press("enter", "s")
        await ui.enter("fork")
        assert "already" in ui.text
        await ui.press("enter", "l")
        await ui.click_on("fork")
        await ui.press("down", "enter")
        assert (ui.screen, ui.section) == ("GameScreen", 1)
        assert len(saves.all_saves()) == 2


async def test_a_picture_is_drawn_in_its_colours_and_opens_on_the_desktop(playing, monkeypatch):
    opened = []
    monkeypatch.setattr(picture, "open_in_viewer", opened.append)
    async with playing() as ui:
        await ui.press("p")
        cells = [
            segment.style.bgcolor.triplet
            for segment in ui.app.screen.query_one("PictureViewer").render_line(10)
            if segment.text
        ]
        assert "The fork" in ui.text and cells.index((248, 0, 0)) < cells.index((0, 0, 248))
        await ui.press("+", "+", "+", *["right"] * 9)
        assert {
            segment.style.bgcolor.triplet
            for segment in ui.app.screen.query_one("PictureViewer").render_line(10)
            if segment.text
        } == {(0, 0, 248)}
        await ui.press("d", "tab", "o", "t")
        assert "It runs north" in ui.text and [path.name for path in opened] == ["map.png"]


async def test_a_damaged_picture_is_named(playing, home):
    async with playing() as ui:
        (home / "books" / "road" / "map.png").write_bytes(b"\x89PNG nonsense")
        await ui.press("p")
        assert "damaged" in ui.text


@pytest.mark.parametrize(
    ("environment", "start"),
    [
        ({"TERM": "xterm-kitty"}, "\x1b_Ga=T"),
        ({"TERM_PROGRAM": "WezTerm"}, "\x1b]1337;File="),
        ({"TERM": "foot"}, "\x1bP0;1q"),
        ({"TERM": "xterm-256color", "KONSOLE_VERSION": "230805"}, "\x1bP0;1q"),
        ({"TERM": "xterm-256color", "KONSOLE_VERSION": "211203"}, None),
        ({"WT_SESSION": "1"}, "\x1bP0;1q"),
        ({"WT_SESSION": "1", "TERM_PROGRAM": "vscode"}, None),
        ({"TERM": "xterm"}, None),
        ({"TERM": "xterm-kitty", "TMUX": "1"}, None),
    ],
)
def test_real_pixels_are_used_only_where_the_terminal_is_known_to_have_them(road, monkeypatch, environment, start):
    monkeypatch.setattr(os, "environ", environment)
    how = pixels.protocol()
    assert (how and pixels.as_pixels(pixels.load(road.with_name("map.png")), 20, 5, how)[: len(start)]) == start


async def test_changing_a_setting_keeps_the_place_in_the_text(playing, write_book):
    long = write_book(f'[sections.1]\ntext = "First. {"On and on. " * 200}"\nchoices = [{{ to = 1 }}]', name="long")
    async with playing("turn 1", book=long) as ui:
        await ui.press("pagedown", ",", "right", "escape")
        assert "On and on" in ui.pane("story") and "First." not in ui.pane("story")

"""The fight's scene, the dice, the flash, and what the chart and the log keep to."""

import pytest

from turnto import api
from turnto import session as sessions
from turnto.rules import Action
from turnto.storage.settings import Settings
from turnto.ui.panes import flashing
from turnto.view.game import game_view

RATS = ", ".join(f'{{ name = "Rat {number}", skill = 7, health = 4 }}' for number in range(1, 21))
DOCK = f"""
counters = ["days_left", "secret"]
hidden_counters = ["secret"]
[hero]
kit = [{{ give = "Lantern" }}]
[sections.1]
do = [{{ change = {{ days_left = 3 }} }}]
choices = [{{ to = 2 }}, {{ to = 3 }}]
[sections.2]
choices = [{{ to = 1 }}, {{ to = 1, after = "evaded" }}]
[[sections.2.do]]
[sections.2.do.fight]
together = true
evade_after = 0
foes = [{{ name = "Wrecker", skill = 8, health = 6 }}, {{ name = "Dog", skill = 7, health = 4 }}]
modifiers = [{{ skill = -1, why = "slick deck" }}]
[sections.3]
do = [{{ fight = {{ together = true, foes = [{RATS}] }} }}]
choices = [{{ to = 1 }}]
"""
HERO = ("set skill 10 10", "set stamina 20 20", "set luck 9 9")


@pytest.fixture
def dock(write_book):
    return write_book(DOCK, "fighting-fantasy", name="dock")


def log_of(ui):
    return " ".join(ui.pane("log").split())


async def do(ui, *commands):
    for command in commands:
        ui.app.screen.controller.do(Action.parse(command))
    await ui.pilot.pause()


async def test_the_scene_says_who_struck_whom_through_luck_an_undo_and_an_escape(playing, dock):
    async with playing(*HERO, "turn 2", "dice 1 2 3 4 6 6", "fight", book=dock) as ui:
        struck = log_of(ui)
        assert "16 ━━► 11" in struck and "[6][6] 19 hits you -2" in struck and "Wrecker -2" in struck
        assert struck.startswith(ui.session.save.hero_name)
        assert "18/20" in struck and struck.count("●") == 1 + 2 + 3 + 4
        assert "Skill 10 -1 slick deck against 8: edge +1" in struck
        assert "10 -1" in ui.pane("chart") and "Days left 3" in ui.text and "Secret" not in ui.text

        await do(ui, "dice 1 1", "test luck")
        assert "Wrecker -4" in log_of(ui) and "lucky" in log_of(ui) and log_of(ui).count("●") == 2
        await do(ui, "undo")
        assert "16 ━━► 11" in log_of(ui) and "Wrecker -2" in log_of(ui)
        await do(ui, "evade")
        assert "ESCAPED after 1 round" in log_of(ui) and "━━►" not in log_of(ui) and "16/20" in log_of(ui)


@pytest.mark.parametrize(("size", "rest"), [((60, 18), "19 more, none down: 19 hit"), ((200, 55), "13 hit you -26")])
async def test_twenty_foes_leave_the_story_half_the_screen(playing, dock, size, rest):
    faces = "6 6 1 1" + " 6 6" * 19
    async with playing(*HERO, "set stamina 60 60", "turn 3", f"dice {faces}", "fight", book=dock, size=size) as ui:
        assert rest in log_of(ui) and "20/60" in log_of(ui)
        assert ui.app.screen.query_one("#log").region.height <= size[1] // 2


async def test_the_log_begins_without_the_kit_and_shows_a_roll_and_where_older_lines_happened(playing):
    async with playing("goto 30", "take Sword", "goto 6") as ui:
        assert ui.view.log.events[0].kind == "arrival"
        assert "Log · section 6" in ui.text and "At 30: You take Sword" in log_of(ui)
        await do(ui, "dice 7", "roll")
        assert "│ 7 │" in log_of(ui)


async def test_a_flash_changes_no_text_ends_at_a_key_and_can_be_turned_off(playing, monkeypatch):
    monkeypatch.setattr(flashing, "_BEAT_SECONDS", 3600)
    async with playing("goto 2", "dice 1 1") as ui:
        await ui.press("space")
        words, picture = ui.pane("log"), ui.app.export_screenshot()
        await ui.press("f12")
        assert ui.pane("log") == words and "│ 1 │" in words and ui.app.export_screenshot() != picture

        ui.app.change_setting("animation", "off")
        await ui.press("space")
        picture = ui.app.export_screenshot()
        await ui.press("f12")
        assert ui.game.fight.round == 2 and ui.app.export_screenshot() == picture


@pytest.mark.parametrize(
    ("commands", "flash"),
    [
        (["goto 6"], None),
        (["goto 6", "roll"], "throw"),
        (["goto 2", "dice 1", "fight"], "wound"),
        (["goto 2", "dice 1", "fight", "undo"], None),
        (["goto 2", "dice 0 0", "fight", "fight"], "win"),
        (["goto 4"], "death"),
    ],
)
def test_what_is_worth_a_flash(road, commands, flash):
    session = sessions.start(sessions.open_book(str(road))[0], sessions.GameOptions(seed=1, quick=True))
    for command in ("set combat_skill 15 15", *commands):
        session.do(Action.parse(command))
    assert game_view(session, Settings()).log.flash == flash


def test_the_line_modes_show_the_books_counters(dock):
    reply = api.play(str(dock), seed=1, quick=True).send("chart")
    assert reply["chart"]["counters"] == {"days_left": 3} and "Days left: 3." in reply["events"]

from turnto import session as sessions
from turnto.lines.as_text import Narrator
from turnto.lines.console import Console
from turnto.storage import library


async def test_the_rows_turn_and_eat_and_a_note_waits_in_its_section(playing):
    async with playing("set strength 10 20", "set meals 2", "note A red door", book="proteus") as ui:
        assert "Turn to a section" in ui.marked
        await ui.enter("", "12")
        assert ui.section == 12 and "A red door" not in ui.pane("story")
        await ui.click_on("Eat a Meal (2 left)")
        assert "15/20" in ui.pane("chart")
        await ui.enter("1")
        assert "Your note: A red door" in ui.pane("story")


async def test_a_potion_is_given_its_effect_from_the_inventory(playing):
    async with playing("set strength 10 20", "add Tonic of the Hills", book="proteus") as ui:
        await ui.press("i", "e")
        await ui.enter("", "strength +4", "2")
        assert "Hills (2 doses)" in ui.text
        await ui.press("e", "escape")
        assert "14/20" in ui.pane("chart") and "(1 dose)" in " ".join(ui.pane("pack").split())


async def test_a_meal_is_called_for_and_losses_are_ignored_by_key(playing):
    async with playing("set meals 1", book="lone-wolf") as ui:
        await ui.press("M", "enter")
        await ui.click_on("Go hungry")
        assert "22/25" in ui.pane("chart")
        await ui.press("b")
        await ui.enter("Orc", "15", "30")
        await ui.press("B")
        await ui.enter("", "2")
        assert "Your losses are ignored for 2 rounds" in ui.pane("log")
        await ui.press("space")
        assert "22/25" in ui.pane("chart") and "ignored for 1 round" in ui.pane("log")


def test_plain_lines_say_how_to_turn_and_eat_and_what_was_noted():
    console = Console(sessions.start(library.paper("proteus"), sessions.GameOptions(seed=1, quick=True)))
    narrator = Narrator(console)
    *_, away, back = (narrator.tell(console.send(line)) for line in ("note A red door", "turn 2", "turn 1"))
    assert "turn N:" in away and "eat:" in away and "A red door" not in away
    assert "Your note: A red door" in back

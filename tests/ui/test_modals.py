from threading import Event

import pytest

from turnto.errors import Refused
from turnto.ui.modals import Field, Form, Progress, Question, Reader, confirm

MARKUP = "[/b][@click=app.quit]x[/] [Illustration I] $accent"
ESCAPE = "\x1b[31m"


async def show(ui, modal):
    """Opens it, and gives the list that its result will be put in."""
    results = []
    await ui.app.push_screen(modal, results.append)
    await ui.pilot.pause()
    return results


@pytest.mark.parametrize(
    ("keys", "answer"), [(["enter"], 1), (["down", "enter"], 2), (["tab", "enter"], 2), (["escape"], None)]
)
async def test_a_question_gives_the_value_of_the_answer(running, keys, answer):
    async with running() as ui:
        results = await show(ui, Question("Doors", "Which?", [("Left", 1), ("Right", 2)]))
        assert "Left" in ui.marked
        await ui.press(*keys)
        assert results == [answer]


async def test_a_long_answer_wraps_under_one_pointer_and_takes_a_click(running):
    async with running() as ui:
        results = await show(ui, Question("Doors", "Which?", [("far " * 30 + "end", 1), ("Right", 2)]))
        assert ui.text.count("▶") == 1 and ui.text.count("far") == 30
        await ui.click_on("Right")
        assert results == [2]


async def test_a_stray_enter_confirms_nothing(running):
    async with running() as ui:
        results = await show(ui, confirm("It will be lost.", "Burn it"))
        await ui.press("enter")
        assert results == [False]


async def test_a_form_stays_open_until_its_answers_are_accepted(running):
    def submit(name, count):
        return None if count.isdecimal() else f"{count} is no number."

    async with running() as ui:
        results = await show(ui, Form("Pack", [Field("Name", suggestions=["Rope"]), Field("Count")], submit))
        await ui.press("r", "right", "enter")
        await ui.enter("x")
        assert "x is no number" in ui.text and not results
        await ui.press("backspace", "2", "enter")
        assert results == [["Rope", "2"]]


async def test_progress_is_shown_and_escape_stops_the_job(running):
    reported, go_on = Event(), Event()

    def job(report):
        report(1, 4)
        reported.set()
        go_on.wait(10)
        report(2, 4)

    async with running() as ui:
        results = await show(ui, Progress("Copying", job))
        reported.wait(10)
        await ui.press("escape")
        shown = ui.text
        go_on.set()
        await ui.work()
        assert "25%" in shown and "Stopped" in str(results[0])


async def test_a_job_that_ends_under_the_list_of_keys_is_not_lost(running):
    go_on = Event()
    async with running() as ui:
        results = await show(ui, Progress("Copying", lambda report: go_on.wait(10)))
        await ui.press("?")
        go_on.set()
        await ui.work()
        assert "esc Stop" in ui.text
        await ui.press("escape")
        assert results == [True]


async def test_progress_gives_the_result_or_the_error(running):
    error = Refused("No.")

    def fail(report):
        raise error

    async with running() as ui:
        for job, outcome in ((lambda report: 7, 7), (fail, error)):
            results = await show(ui, Progress("Copying", job))
            await ui.work()
            assert results == [outcome]


async def test_a_reader_scrolls_and_its_text_can_be_selected(running):
    async with running() as ui:
        await show(ui, Reader("Tale", "\n\n".join(f"Line {number}." for number in range(40)), "begin"))
        await ui.pilot.mouse_down(offset=(2, 1))
        await ui.pilot.hover(offset=(5, 1))
        await ui.pilot.mouse_up(offset=(5, 1))
        assert ui.app.screen.get_selected_text() == "Line" and "begin" in ui.text
        await ui.press("space")
        assert "Line 0." not in ui.text and "Line 15." in ui.text
        await ui.press("end")
        assert "Line 39." in ui.text
        await ui.press("enter")
        assert ui.screen == "LibraryScreen"


@pytest.mark.parametrize(
    ("modal", "times"),
    [
        (lambda text: Question(text, text, [(text, 1)]), 3),
        (lambda text: Form(text, [Field(text, text)], lambda answer: None, text), 4),
        (lambda text: Reader(text, text), 2),
    ],
)
async def test_text_is_never_markup_or_an_escape(running, modal, times):
    async with running() as ui:
        await show(ui, modal(MARKUP + ESCAPE))
        assert ui.text.count(MARKUP) == times and "\x1b" not in ui.text

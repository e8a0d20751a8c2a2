"""Each pane draws from its one view, and the game screen hands those down."""

import importlib
import pkgutil

import pytest
from textual.dom import DOMNode

import turnto.ui
from turnto import session as sessions
from turnto.view.models import Row


async def test_each_pane_shows_whatever_view_the_screen_is_given(playing):
    async with playing() as ui:
        screen, view = ui.app.screen, ui.view
        screen.story_view = view.story.model_copy(update={"text_above_rows": "Not in a book.", "rows": (Row("Wave"),)})
        screen.chart_view = view.chart.model_copy(update={"disciplines": ("Juggling",)})
        screen.pack_view = view.pack.model_copy(update={"gold": 44, "gold_change": 4})
        screen.log_view = view.log.model_copy(update={"events": ()})
        await ui.pilot.pause()
        assert ui.pane("story").startswith("Not in a book.") and ui.marked.strip() == "▶ Wave"
        assert "Juggling" in ui.pane("chart") and "(+4) 44/50" in ui.pane("pack") and not ui.pane("log").strip()


async def test_a_section_that_leads_to_itself_is_read_from_the_top_each_time(playing, write_book):
    text = " ".join(f"word{number}" for number in range(300))
    async with playing(book=write_book(f'[sections.1]\ntext = "{text}"\nchoices = [{{ to = 1 }}]', name="loop")) as ui:
        for _ in range(2):
            await ui.press("pagedown")
            assert "word0 " not in ui.text
            await ui.press("1", "enter")
            assert "word0 " in ui.text


async def test_of_two_choices_to_one_section_the_open_one_is_marked_and_the_shut_one_refuses(playing, write_book):
    twins = """
    [sections.1]
    choices = [{ to = 2, text = "Track him.", if = { discipline = "Tracking" } }, { to = 2, text = "Guess." }]
    [sections.2]
    ending = "victory"
    """
    async with playing(book=write_book(twins, name="twins")) as ui:
        assert "Guess." in ui.marked
        await ui.press("up", "enter")
        assert ui.section == 1 and "» Needs Tracking" in ui.text


def subclasses(base):
    for subclass in base.__subclasses__():
        yield subclass
        yield from subclasses(subclass)


def test_no_private_method_of_textual_is_overridden():
    for module in pkgutil.walk_packages(turnto.ui.__path__, "turnto.ui."):
        importlib.import_module(module.name)
    ours = {one for one in subclasses(DOMNode) if one.__module__.startswith("turnto.")}
    overridden = [
        f"{one.__name__}.{name}"
        for one in ours
        for name, value in vars(one).items()
        if callable(value) and name.startswith("_") and not name.endswith("__")
        if any(name in vars(base) for base in one.__mro__ if base.__module__.startswith("textual."))
    ]
    assert len(ours) > 10 and overridden == []


NASTY = "[/b] [@click=app.quit]x[/] [Illustration I]"


@pytest.fixture
def nasty_book(write_book):
    body = f"""
    intro = "{NASTY} \\u001b[31m"
    notice = "{NASTY}"
    [hero]
    kit = [{{ give = "[/i]Orb" }}]
    [sections.1]
    text = "Here.\\n\\n{NASTY}"
    options = [{{ text = "{NASTY}", do = [{{ ask = {{ max = 9 }} }}] }}]
    choices = [{{ to = 2 }}]
    """
    book = write_book(body, "proteus", "by_hand = true", name="nasty")
    book.write_text(book.read_text().replace('"Nasty"', '"[/i] [red]Nasty"'))
    return book


async def test_markup_and_escapes_stay_text_at_creation(running, nasty_book):
    loaded, _ = sessions.open_book(str(nasty_book))
    async with running(sessions.start(loaded, sessions.GameOptions(seed=1)), size=(120, 40)) as ui:
        assert ui.text.count(NASTY) == 2 and "[/i] [red]Nasty" in ui.text and "[/i]Orb" in ui.pane("hero")
        assert "\x1b" not in ui.text


async def test_markup_and_escapes_stay_text_in_the_palette_the_forms_and_the_key_bar(playing, nasty_book):
    async with playing("note [/u] \x1b]0;title", book=nasty_book, size=(120, 40)) as ui:
        await ui.press("n")
        assert "[/u] ]0;title" in ui.text
        await ui.press("escape", "g")
        await ui.enter("[/b]")
        assert "not ‘[/b]’" in ui.text
        await ui.press("escape", ":", *"illus")
        assert NASTY in ui.text
        await ui.press("escape", ":", *"drop [/b]")
        assert "Do: drop [/b]" in ui.text
        await ui.press("enter")
        assert "no ‘[/b]’" in ui.text
        await ui.enter("2")
        assert ui.screen == "Question" and NASTY in ui.text

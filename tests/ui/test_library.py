import os
import re
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Event, Thread

import pytest

from turnto import session as sessions
from turnto.storage import adding, library, saves

VOLUME = """<gamebook><meta><title>The Kingdoms of Terror</title></meta>
<section id="gamerulz"><meta><title>Rules</title></meta><data><p>Choose three arts.</p></data></section>
<section id="sect1"><data><p>A gate.</p><choice idref="sect2">Go in.</choice></data></section>
<section id="sect2"><data><p>A yard.</p></data></section></gamebook>"""


async def test_a_newcomer_is_reading_within_three_keys(running):
    async with running() as ui:
        await ui.press("enter", "r", "enter")
        assert (ui.screen, ui.game.status, ui.section) == ("GameScreen", "playing", 1)


async def test_continuing_takes_one_key_and_the_library_shows_progress(playing, home):
    async with playing("turn 4", "undo", "turn 30", size=(120, 40)) as ui:
        await ui.press("h")
        assert "Continue Road section 30" in " ".join(ui.marked.split())
        assert str(home / "saves") in "".join(ui.pane("details").split())
        await ui.press("down", "down", "down")
        assert "3 of 8 sections seen; 1 ending found" in ui.text
        await ui.press("c")
        assert ui.section == 30


async def test_saves_are_deleted_only_on_a_second_thought(playing):
    async with playing("save spare") as ui:
        await ui.press("h", "s", "d", "enter")
        assert len(saves.all_saves()) == 2
        await ui.press("d", "down", "enter", "d", "down", "enter", "escape")
        assert saves.all_saves() == [] and "Continue" not in ui.text


async def test_a_damaged_autosave_offers_its_last_good_state(playing, running):
    async with playing("turn 30") as ui:
        path = ui.session.autosave.path
    path.write_text("format = ")
    async with running() as ui:
        await ui.press("enter")
        assert "last good state, in section 30" in ui.text
        await ui.press("enter")
        assert ui.section == 30 and path.read_text() == "format = "


async def test_paper_starts_from_the_library(running):
    async with running() as ui:
        await ui.press("p")
        await ui.click_on("Fighting Fantasy")
        assert ui.screen == "CreationScreen" and "Stamina" in ui.text


@pytest.mark.skipif(os.name == "nt", reason="a Windows terminal gives a dragged file in quotes")
@pytest.mark.parametrize("as_dragged", [lambda path: re.sub("([ '])", r"\\\1", str(path)), Path.as_uri])
async def test_a_dragged_file_is_added(running, road, tmp_path, as_dragged):
    (tmp_path / "my books").mkdir()
    path = road.rename(tmp_path / "my books" / "tom's road.toml")
    async with running() as ui:
        await ui.press("a")
        ui.app.focused.value = f"{as_dragged(path)} "
        await ui.enter("", "")
        await ui.work()
        assert "was added" in ui.text


async def test_a_book_is_found_by_browsing(running, road, tmp_path):
    (tmp_path / "shelf").mkdir()
    road.rename(tmp_path / "shelf" / "[b]road.toml")
    (tmp_path / "shelf" / "song.mp3").touch()
    async with running() as ui:
        await ui.press("a")
        ui.app.focused.value = str(tmp_path / "shelf" / "ro")
        await ui.type_ahead("ctrl+o", until=lambda: "[b]road.toml" in ui.text)
        assert "song" not in ui.text
        await ui.type_ahead("down", "enter", until=lambda: ui.screen == "AddForm")
        await ui.enter("", "")
        await ui.work()
        assert "Road (road) was added" in ui.text


async def test_a_book_is_added_and_a_bad_one_is_named(running, road):
    async with running() as ui:
        await ui.press("a")
        await ui.enter("nothing.pdf", "")
        await ui.work()
        assert "nothing.pdf" in ui.text
        await ui.press("enter", "a")
        ui.app.focused.value = f"'{road}'"
        await ui.enter("", "")
        await ui.work()
        assert "was added" in ui.text
        await ui.press("enter")
        assert "Road" in ui.marked


@pytest.fixture
def mirror(tmp_path):
    folder = tmp_path / "mirror" / "en" / "xml"
    folder.mkdir(parents=True)
    (folder / "06tkot.xml").write_text(VOLUME)
    (folder / "license.inc").write_text("<section><data><p>Keep it to yourself.</p></data></section>")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(("answer", "downloaded"), [("y", True), ("n", False)])
async def test_a_download_waits_for_the_licence_to_be_accepted(running, mirror, answer, downloaded):
    async with running() as ui:
        await ui.press("g")
        numbers, root = ui.app.screen.query("Input")
        numbers.value, root.value = "6", mirror
        await ui.enter("", "")
        await ui.work()
        await ui.press("enter")
        assert "Keep it to yourself" in ui.text
        await ui.press(answer)
        await ui.work()
        assert bool(library.locate("the-kingdoms-of-terror")) == downloaded


async def test_creation_explains_each_discipline_on_one_screen(running, road):
    session = sessions.start(sessions.open_book(str(road))[0], sessions.GameOptions(seed=1))
    async with running(session) as ui:
        assert all(f"{name} {rule.about}" in ui.text for name, rule in session.context.rules.disciplines.items())
        await ui.press("b")
        assert "Pick 5 more" in ui.text
        await ui.press("enter", "space", "space", *["down", "enter"] * 4)
        assert ui.game.hero.disciplines == ["Camouflage", "Hunting", "Sixth Sense", "Tracking", "Healing"]
        assert "Shield" in ui.marked
        await ui.press("enter", "enter")
        assert "the road was cut" in ui.text
        await ui.press("enter")
        assert ui.screen == "GameScreen" and "Shield" in ui.pane("pack")


async def test_the_ways_to_play_are_chosen_at_creation(running):
    async with running(sessions.start(library.paper("proteus"), sessions.GameOptions(seed=1))) as ui:
        await ui.click_on("One life")
        await ui.click_on("Own dice")
        await ui.click_on("Roll your hero")
        await ui.enter("6", "12", "3")
        assert "Dexterity 12 Strength 15 Fate 9" in ui.text and ui.game.one_life


async def test_a_win_leads_on_to_the_next_book_with_its_safekeeping(playing, write_book):
    adding.add(write_book('[hero]\nsafekeeping = true\n[sections.1]\nending = "victory"', name="sequel"))
    async with playing("learn Tracking", "note Mind the ditch", "turn 5", "turn 9") as ui:
        await ui.press("enter")
        assert "You have won" in ui.text and "Mark a row first" in ui.text
        await ui.press("down", "enter")
        assert ui.screen == "CreationScreen" and "1 to pick" in ui.text
        await ui.press("i", "s")
        assert ui.game.hero.safekeeping == ["Axe"]
        await ui.press("escape", "j")
        assert "earlier books" in ui.text and "Mind the ditch road 1" in ui.text
        await ui.press("escape", "u", "u")
        assert (ui.screen, ui.game.book) == ("GameScreen", "road")


async def test_a_book_with_no_rule_file_shows_its_own_rules_and_takes_any_discipline(running, tmp_path):
    (path := tmp_path / "other.xml").write_text(VOLUME.replace("The Kingdoms of Terror", "A Road of Our Own"))
    async with running(sessions.start(sessions.open_book(str(path))[0], sessions.GameOptions(seed=1))) as ui:
        assert "not refereed" in ui.text and "Choose three arts" in ui.text
        await ui.click_on("Enter a discipline")
        await ui.enter("Star-reading")
        await ui.press("b")
        assert "Star-reading" in ui.pane("chart")


async def test_many_books_with_no_cache_are_listed_behind_a_progress_bar(running, home, road, monkeypatch):
    (home / "books").mkdir(parents=True)
    for name in "abcdef":
        (home / "books" / f"{name}.toml").write_text(f'id = "{name}"\n{road.read_text()}')
    go_on, entries = Event(), library.entries
    monkeypatch.setattr(library, "entries", lambda progress: go_on.wait(30) and entries(progress))
    async with running() as ui:
        assert "Reading the library" in ui.text
        go_on.set()
        await ui.work()
        assert ui.pane("shelf").count("Road") == 6 and "Telling the Bees" in ui.marked

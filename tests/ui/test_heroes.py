from turnto import session as sessions
from turnto.storage import adding, library, saves
from turnto.storage.memory import Memory


async def test_the_roster_shows_renames_takes_on_and_deletes_a_hero(playing, write_book):
    adding.add(write_book('[sections.1]\nending = "victory"', name="sequel"))
    async with playing("name [/b]Ash", "learn Tracking", "turn 5", "turn 9") as ui:
        await ui.press("h", "h")
        assert all(words in ui.text for words in ("[/b]Ash", "Road: won", "Weapons: Axe", "★ Road"))
        await ui.press("n")
        await ui.enter("Io")
        await ui.press("enter")
        assert "Enter Road again" in ui.text
        await ui.click_on("Go on to Sequel")
        assert (ui.screen, ui.game.book, ui.view.chart.name) == ("CreationScreen", "sequel", "Io")
        await ui.press("h", "h", "d", "down", "enter")
        assert "no heroes yet" in ui.text and saves.all_saves() == []


async def test_a_hero_is_named_at_creation_and_his_book_offers_to_continue(running, road, home):
    async with running(sessions.start(sessions.open_book(str(road))[0], sessions.GameOptions(seed=1))) as ui:
        assert ui.view.chart.name in ui.text
        await ui.press("N")
        await ui.enter("Io")
        await ui.press("P")
        assert "ready to print" in ui.text and "<h1>Io</h1>" in next((home / "charts").iterdir()).read_text("utf-8")
        await ui.press("enter", "h", "down", "down", "down", "enter")
        assert "Continue Io" in ui.marked
        await ui.press("enter")
        assert ui.view.chart.name == "Io" and len(saves.all_saves()) == 1


async def test_the_library_groups_the_series_and_shows_the_next_book(running, skeletons):
    adding.add(next(skeletons.rglob("05sots.xml")))
    async with running(size=(100, 30)) as ui:
        assert "Lone Wolf: Kai 5. Shadow on the Sand play next" in ui.text
        memory = Memory(library.find("shadow").stem)
        memory.reach_ending(400, "victory")
        memory.write()
        await ui.press("s", "escape")
        assert "Lone Wolf: Magnakai 6. The Kingdoms of Terror next: download it" in ui.text
        await ui.click_on("6. The Kingdoms")
        assert ui.app.focused.value == "6"

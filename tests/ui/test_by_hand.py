from turnto import session as sessions
from turnto.storage import library

PRINTED = """Your STAMINA, SKILL and LUCK are rolled as usual. You wake in a cellar.

1
The door is ajar. Lose 2 STAMINA points. To go out, turn to 2. To wait, turn to 3. To dig, turn to 5.

2
A guard turns on you.

GUARD SKILL 6 STAMINA 4

If you win, turn to 4.

3
Nobody comes, and so you try the door after all. Turn to 2.

4
You climb into the daylight, and the bells are ringing.

The earth is soft here, and soon you are through. Turn to 4.

6
A spare room. Turn to 4.
"""


async def test_paper_takes_a_foe_an_item_and_a_wound_with_a_key_and_a_form(playing):
    async with playing("set strength 20 20", book="proteus") as ui:
        await ui.press("a")
        await ui.enter("Conch")
        await ui.press("d")
        await ui.enter("3", "")
        assert "Conch" in ui.pane("pack") and "17/20" in ui.pane("chart")
        for name in ("Troll", "Imp"):
            await ui.press("b")
            await ui.enter(name, "8", "10")
        await ui.press("t")
        assert "Imp" in ui.pane("log") and "10/10" in ui.pane("log")
        await ui.click_on("come in turn")
        assert not ui.game.fight.encounter.together


async def test_a_form_that_is_refused_stays_open_and_says_why(playing):
    async with playing(book="lone-wolf") as ui:
        await ui.press("b")
        await ui.enter("Troll", "strong", "10")
        assert ui.screen == "Form" and "must be a whole number" in ui.text
        await ui.press("escape")
        assert ui.screen == "GameScreen" and ui.game.fight is None


async def test_on_paper_any_number_is_a_section(playing):
    async with playing("learn Healing", "set endurance 20", book="lone-wolf") as ui:
        await ui.enter("142")
        assert ui.section == 142 and "21/25" in ui.pane("chart")


async def test_the_palette_has_offers_by_hand_forms_and_line_commands(playing):
    async with playing() as ui:
        await ui.press("ctrl+p")
        await ui.enter("learn a", "Tracking")
        await ui.press(":")
        await ui.enter("set gold 7")
        assert ui.game.hero.disciplines == ["Tracking"] and ui.game.hero.gold == 7
        await ui.press("ctrl+p")
        await ui.enter("prints")
        assert ui.section == 5


async def test_an_imported_book_from_its_introduction_to_its_ending(running, tmp_path):
    (tmp_path / "cellar.txt").write_text(PRINTED)
    copy, doubts = sessions.open_book(str(tmp_path / "cellar.txt"))
    async with running(sessions.start(copy, sessions.GameOptions(seed=1)), notices=doubts) as ui:
        assert "Before you begin" in ui.text and "Fighting Fantasy rules, not refereed" in ui.text
        await ui.press("enter")
        assert "not refereed" in ui.text and "You wake in a cellar" in ui.text
        await ui.click_on("Enter the meals")
        await ui.enter("2", "5", "Lamp, Rope")
        await ui.click_on("Potion of Skill")
        await ui.press("b")
        assert (
            sorted(ui.game.hero.items) == ["Lamp", "Meal", "Meal", "Potion of Skill", "Rope"] and ui.game.hero.gold == 5
        )
        stamina = ui.game.hero.scores["stamina"]
        assert stamina.current == stamina.initial
        await ui.press("c")
        assert ui.game.hero.scores["stamina"].current == stamina.initial - 2
        await ui.enter("6", "")
        assert ui.section == 6
        await ui.enter("4")
        assert ui.section == 4


async def test_a_link_to_nowhere_offers_a_split_and_a_dead_end_asks_what_it_is(playing, write_book):
    body = '[sections.1]\ntext = "Out."\nchoices = [{ to = 3 }]\n[sections.2]\ntext = "Dark.\\n\\nDaylight at last."'
    async with playing(book=write_book(body, "proteus", "by_hand = true")) as ui:
        await ui.enter("3")
        await ui.click_on("Daylight at last")
        await ui.enter("3")
        assert ui.section == 3 and "This is a death" in ui.text and "A link was missed" in ui.text
        await ui.click_on("This is the victory")
        assert ui.game.status == "won"


async def test_a_line_typed_ahead_into_the_palette_is_done_and_not_an_earlier_result(playing):
    async with playing() as ui:
        await ui.type_ahead("ctrl+p", *"set gold 7", "enter", until=lambda: ui.view.pack.gold == 7)
        assert (ui.screen, ui.section) == ("GameScreen", 1)


async def test_a_form_that_is_put_right_does_not_repeat_what_worked(running):
    async with running(sessions.start(library.paper("proteus"), sessions.GameOptions(seed=1))) as ui:
        await ui.press("enter")
        await ui.enter("", "", f"Lamp, {'x' * 61}")
        assert ui.screen == "Form" and "up to 60 characters" in ui.text
        await ui.press("backspace", "enter")
        assert ui.game.hero.items == ["Lamp", "x" * 60] and "Begin" in ui.marked


async def test_the_kit_that_was_read_is_shown_and_can_be_typed_over(running, tmp_path):
    kit = "You start with a sword, a lamp, 4 Provisions and 9 Gold Pieces. Your TIME score starts at 0.\n\n"
    (tmp_path / "cellar.txt").write_text(kit + PRINTED)
    copy, _ = sessions.open_book(str(tmp_path / "cellar.txt"))
    async with running(sessions.start(copy, sessions.GameOptions(seed=1))) as ui:
        assert "Sword, Lamp and Meal ×4" in ui.text and "Time 0" in ui.text
        await ui.click_on("Correct the kit")
        await ui.press("end", "ctrl+u", "2", "enter", "enter", "end", "ctrl+u")
        await ui.enter("Sword, Rope")
        assert (sorted(ui.game.hero.items), ui.game.hero.gold) == (["Meal", "Meal", "Rope", "Sword"], 9)

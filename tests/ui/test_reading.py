"""Reading a section: turning its pages, copying from it, and what stands beside it."""

import re

SENTENCE = "The grey mule stood by the ford and would not cross for any word of mine. "
# Five paragraphs and 450 words, over a fight and two long choices.
TEXT = "\n\n".join([SENTENCE, "No Mules Beyond Here", SENTENCE * 5, SENTENCE * 12, f"{SENTENCE * 10}Finis."])
LONG = f"""
[sections.1]
text = '''{TEXT}'''
tip = "Mind the mule."
do = [{{ fight = {{ foes = [{{ name = "Mule", skill = 1, health = 1 }}] }} }}]
choices = [{{ to = 2 }}]
[sections.2]
text = '''{TEXT}'''
choices = [
  {{ to = 3, text = "If you would sooner wade across and leave the beast to its own thoughts, turn to 3." }},
  {{ to = 1, text = "Turn to 1 and try a carrot." }},
]
[sections.3]
text = "Wet through."
choices = [{{ to = 2 }}]
"""


async def test_unread_text_is_paged_through_before_any_choice(playing, write_book, clock):
    async with playing("goto 2", book=write_book(LONG, name="long")) as ui:
        assert len(re.findall(r"[A-Za-z]+", ui.pane("story").rpartition("\n")[0])) >= 100
        assert "more lines: Space" in ui.text and "space read on" in ui.text and not ui.marked
        while not ui.marked:
            await ui.press("enter")
        assert "Finis." in ui.text and ui.section == 2 and "read on" not in ui.text
        assert "▶ 3 If you would sooner" in ui.text and "own thoughts. · Turn to 1 and try" in ui.text
        for clock.step in (0.5, 0.03, 0.03):
            await ui.press("enter")
        assert ui.section == 2, "a held key stops at the last page"
        clock.step = 5
        await ui.press("enter", "enter")
        assert ui.section == 2 and ui.view.story.read_before and "▶ 3✓" in ui.marked and "Finis." not in ui.text
        narrow = ui.pane("story").count("mule")
        await ui.press("z")
        assert ui.pane("story").count("mule") > narrow and "COMBAT SKILL" not in ui.text


async def test_no_key_fights_over_unread_text_but_a_number_or_an_arrow_skips_it(playing, write_book, clock):
    async with playing(book=write_book(LONG, name="long")) as ui:
        await ui.press("space", "f")
        assert ui.game.fight.round == 0 and not ui.marked
        await ui.press("down")
        assert "Fight a round" in ui.marked
        await ui.press(*["pagedown"] * 6)
        assert "Mind the mule." in ui.text
        await ui.press("f", "2", "enter")
        assert ui.section == 2 and not ui.marked
        await ui.enter("3")
        assert ui.section == 3


async def test_text_is_selected_and_copied_without_choosing_or_quitting(playing):
    async with playing() as ui:

        async def drag(widget, start, end):
            await ui.pilot.mouse_down(widget, start)
            await ui.pilot.hover(widget, end)
            await ui.pilot.mouse_up(widget, end)
            await ui.press("ctrl+c")

        await drag("#story", (4, 1), (19, 1))
        assert ui.app.clipboard.startswith("fork in the roa") and "Copied." in ui.text and ui.section == 1
        await ui.press("y")
        await drag("Prose", (1, 0), (14, 0))
        assert ui.app.clipboard.startswith("Long ago the") and ui.screen == "Reader"
        await ui.press("ctrl+c")
        assert ui.app.return_code == 0


async def test_tab_opens_the_whole_chart(playing):
    async with playing("learn Healing", "learn Mindblast", "set gold 7") as ui:
        await ui.press("tab")
        about = ui.session.context.rules.disciplines["Healing"].about
        assert about[:25] in ui.text and "Healing Potion" in ui.text and "7/50" in ui.text and "+2" in ui.text
        await ui.press("tab")
        assert ui.screen == "GameScreen"


async def test_a_click_on_an_item_asks_what_to_do_with_it(playing):
    async with playing("add Rope", size=(60, 18)) as ui:
        await ui.click_on("+Rope")
        assert "Keep it" in ui.marked
        await ui.click_on("Drop")
        assert "Rope" not in ui.game.hero.items and "Healing Potion" in ui.game.hero.items


async def test_a_wide_terminal_has_the_picture_or_the_map_and_the_notes_beside_the_story(playing):
    async with playing("note Hollow stone", size=(200, 55)) as ui:
        await ui.type_ahead(until=lambda: "p enlarges" in ui.text)
        assert "The fork" in ui.text and "#f80000" in ui.app.export_screenshot()
        await ui.type_ahead("3", "0", "enter", until=lambda: "Map of the road" in ui.text)
        assert "@ 30  Her tray" in ui.pane("route") and "Hollow stone" in ui.pane("route")
        await ui.pilot.resize_terminal(120, 40)
        await ui.type_ahead(until=lambda: "Your way" not in ui.text)


async def test_c_in_a_fight_on_paper_says_when_luck_can_be_tested(playing):
    async with playing("enemy 5 9 Imp", book="fighting-fantasy") as ui:
        await ui.press("c")
        assert "only straight after a wound" in ui.text

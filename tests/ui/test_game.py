import pytest

from turnto import session as sessions
from turnto.storage import saves


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 60)])
async def test_four_panes_are_whole_and_lines_stay_short(playing, size):
    async with playing("goto 2", size=size) as ui:
        regions = [ui.app.screen.query_one(f"#{name}").region for name in ("story", "chart", "pack", "log")]
        assert all(region.area and ui.app.screen.region.contains_region(region) for region in regions)
        assert not any(one.overlaps(other) for one in regions for other in regions if one is not other)
        assert "Toll-man" in ui.pane("story") and "25/25" in ui.pane("chart")
        assert "Axe (in hand)" in ui.pane("pack") and "ratio 0" in ui.pane("log")
        assert max(len(line.strip()) for line in ui.pane("story").split("\n")) <= 78


async def test_it_survives_a_resize_down_to_nothing_and_back(playing):
    async with playing("goto 2") as ui:
        before = ui.text
        for size in ((120, 40), (30, 8), (5, 3), (80, 24)):
            await ui.pilot.resize_terminal(*size)
            await ui.press("down", "up")
        assert ui.text == before


async def test_arrows_and_enter_take_a_choice_and_u_takes_it_back(playing):
    async with playing() as ui:
        await ui.press("down", "enter")
        assert ui.section == 30
        await ui.press("u")
        assert ui.section == 1 and "30✓" in ui.pane("story")


async def test_digits_are_a_section_number(playing):
    async with playing() as ui:
        await ui.press("3")
        assert "Visit the pedlar" in ui.marked and ui.section == 1
        await ui.press("1", "enter")
        assert ui.section == 1 and "No choice here leads to 31" in ui.text and "toll-man" in ui.marked
        await ui.press("3", "1", "backspace", "0", "enter")
        assert ui.section == 30


async def test_a_shut_choice_shows_its_reason_and_stays_shut(playing):
    async with playing() as ui:
        assert "Needs Tracking" in ui.pane("story")
        await ui.enter("5")
        assert ui.section == 1


async def test_a_round_changes_the_chart_and_the_log_at_once(playing):
    async with playing("goto 2", "dice 1") as ui:
        await ui.press("space")
        assert "(-5) 20/25" in ui.pane("chart")
        assert "17/20" in ui.pane("log") and "picked 1: Toll-man -3, you -5" in ui.pane("log")
        assert "to survive" in ui.marked


@pytest.mark.parametrize("key", ["space", "enter", "f"])
async def test_holding_the_fighting_key_never_takes_a_choice(playing, key, clock):
    async with playing("goto 2", "dice 0 0") as ui:
        clock.step = 0.03
        await ui.press(*[key] * 6)
        assert (ui.section, ui.game.fight.outcome) == (2, "won")
        clock.step = 5
        await ui.press("enter")
        assert ui.section == 9


async def test_loot_is_marked_until_it_is_taken_but_what_was_dropped_is_not(playing):
    async with playing("goto 30") as ui:
        await ui.press("i", "d", "escape")
        assert "Take Axe" in ui.pane("story") and "Take Sword" in ui.marked


async def test_evading_opens_its_own_choice(playing):
    async with playing("goto 2", "dice 0 0") as ui:
        await ui.press("v")
        assert "After round 1" in ui.text
        await ui.press("space", "v", "enter")
        assert ui.section == 1


async def test_a_roll_shows_each_chance_and_space_makes_it(playing):
    async with playing("goto 6", "dice 7") as ui:
        assert "30% death" not in ui.text and "Short. 30%" in ui.text and "Over. 70%" in ui.text
        await ui.press("space", "enter")
        assert ui.game.status == "won" and "You have won" in ui.text


async def test_a_full_hand_asks_what_to_leave(playing):
    async with playing("goto 30") as ui:
        await ui.press("enter")
        await ui.click_on("Take Mace")
        assert ui.screen == "Question" and "only 2 weapons" in ui.text
        await ui.click_on("Leave Axe")
        assert {"Sword", "Mace"} < set(ui.game.hero.items) and ui.game.hero.wielded == "Mace"
        assert "Take Axe" in ui.pane("story")


async def test_a_shop_is_among_the_choices_but_never_under_the_cursor(playing):
    async with playing("set gold 5", "goto 30", "take Sword", "drop Axe", "take Mace") as ui:
        assert "Buy" not in ui.marked
        await ui.click_on("Buy Rope")
        assert "(-2) 3/50" in ui.pane("pack") and "+Rope" in ui.pane("pack")


async def test_buying_with_a_full_pack_asks_what_to_leave(playing):
    async with playing("set gold 5", *["add Stone"] * 7, "goto 30") as ui:
        await ui.click_on("Buy Rope")
        await ui.click_on("Leave Stone, buy Rope")
        assert (ui.game.hero.gold, ui.game.hero.items.count("Stone")) == (3, 6) and "Rope" in ui.game.hero.items


async def test_an_exchange_says_what_it_will_cost_first(playing, write_book):
    trade = '[sections.1]\ndo = [{ offer = { items = "Spear", in_exchange_for = "weapons" } }]\nchoices = [{ to = 1 }]'
    async with playing("add Axe", book=write_book(trade, name="trade")) as ui:
        await ui.click_on("Take Spear")
        assert "You must leave Axe for it." in ui.text and "Spear" not in ui.game.hero.items


async def test_neither_enter_nor_space_pays_for_anything_unasked(playing, write_book):
    booth = """
    [hero]
    kit = [{ change = { gold = 5 } }]
    [sections.1]
    do = [{ shop = { sells = { Rope = 2 } } }]
    options = [{ text = "Spin the wheel", do = [{ roll = true }, { change = { gold = -1 } }] }]
    choices = [{ to = 2, if = { has = "Rope" } }]
    [sections.2]
    ending = "victory"
    """
    async with playing(book=write_book(booth, name="booth")) as ui:
        before = ui.game
        await ui.press("enter", "space")
        assert ui.game == before and not ui.marked


async def test_keys_typed_ahead_go_to_the_screen_that_they_open(playing):
    async with playing() as ui:
        await ui.type_ahead(*"nquid", "enter", until=lambda: ui.session.notes)
        assert [note.text for note in ui.session.notes] == ["quid"]


async def test_a_puzzle_asks_for_its_number(playing):
    async with playing("goto 7") as ui:
        await ui.press("enter")
        await ui.enter("100")
        assert ui.screen == "Form" and "from 1 to 99" in ui.text
        await ui.press(*["backspace"] * 3)
        await ui.enter("9", "")
        assert ui.section == 9


async def test_death_offers_another_try_first(playing):
    async with playing("turn 4") as ui:
        rows = ["Try your last choice again", "Undo", "The same hero", "A new hero"]
        assert sorted(rows, key=ui.pane("story").index) == rows
        await ui.press("enter")
        assert (ui.section, ui.game.status, ui.session.save.record.retries) == (1, "playing", 1)


async def test_a_new_hero_leaves_the_old_game_in_its_file(playing):
    async with playing("turn 4") as ui:
        await ui.click_on("A new hero")
        assert ui.screen == "CreationScreen"
        assert sorted(save.status for save in saves.all_saves()) == ["creating", "dead"]


async def test_one_life_offers_no_way_back(playing):
    async with playing("turn 4", one_life=True) as ui:
        assert "Try your last" not in ui.text
        await ui.press("u")
        assert ui.game.status == "dead" and "one life" in ui.text
        await ui.click_on("See how it went")
        assert "One life." in ui.text and "1 → 4" in ui.text


async def test_own_dice_are_asked_for(playing):
    async with playing("goto 2", own_dice=True) as ui:
        await ui.press("space")
        assert "Throw a die" in ui.text
        await ui.enter("1")
        assert ui.screen == "GameScreen" and ui.game.fight.health == [17]


async def test_quitting_in_a_fight_resumes_in_it(playing, running):
    async with playing("goto 2", "dice 1") as ui:
        await ui.press("space", "q")
    async with running(sessions.resume(saves.latest())) as ui:
        assert "17/20" in ui.pane("log") and "picked 1" in ui.pane("log")


async def test_the_log_scrolls_back(playing):
    async with playing("add Rope", "set gold 3", "set gold 4", "set gold 5", "set gold 6") as ui:
        assert "Rope" not in ui.pane("log")
        await ui.press("[", "[", "[")
        assert "You take Rope" in ui.pane("log")


async def test_a_full_chart_still_shows_the_gold(playing):
    specials = [f"add Charm number {number} as special" for number in range(30)]
    async with playing(*specials, *(f"add Thing {number}" for number in range(7)), "set gold 12") as ui:
        assert "12/50" in ui.pane("pack") and "i shows all" in ui.text


async def test_markup_and_escapes_stay_text_in_every_pane(playing, write_book):
    nasty = "[/b] [@click=app.quit]x[/] [Illustration I]"
    body = f'[sections.1]\ntext = "{nasty} \\u001b[31m"\nchoices = [{{ to = 1, text = "{nasty}" }}]'
    book = write_book(body, name="nasty")
    book.write_text(book.read_text().replace('"Nasty"', '"[/i] [red]Nasty"'))
    async with playing(
        "add [/b]Orb", "note [/u] \x1b]0;title", "save [b]one", "enemy 1 9 [/x]Imp", book=book, size=(120, 40)
    ) as ui:
        assert ui.pane("story").count(nasty) == 2 and "[/b]Orb" in ui.pane("pack") and "[/x]Imp" in ui.pane("log")
        assert "[red]Nasty" in ui.app.export_screenshot()
        for key, shown in (
            ("i", "[/b]Orb"),
            ("j", "[/u]"),
            ("m", nasty),
            ("w", nasty),
            ("l", "[b]one"),
            ("ctrl+p", nasty),
        ):
            await ui.press(key)
            assert shown in ui.text and "\x1b" not in ui.text
            await ui.press("escape")


async def test_a_save_that_fails_is_warned_of_until_it_works(playing, home):
    async with playing() as ui:
        (home / "saves").rename(home / "aside")
        (home / "saves").write_text("in the way")
        await ui.press("enter")
        assert ui.section == 2 and "not being saved" in ui.text
        (home / "saves").unlink()
        await ui.press("u", "enter")
        assert "not being saved" not in ui.text and saves.all_saves()[0].section == 2


async def test_the_key_bar_can_be_clicked(playing):
    async with playing() as ui:
        await ui.click_on("items")
        assert ui.screen == "Inventory"


@pytest.mark.parametrize(
    ("cost", "question"),
    [("pay = 3", "That way costs 3 gold."), ('do = [{ lose = "Rope" }]', "That way costs your Rope.")],
)
async def test_a_direction_key_asks_before_it_spends(playing, write_book, cost, question):
    gate = f'[sections.1]\nchoices = [{{ to = 2, way = "north", {cost} }}]\n[sections.2]\nending = "victory"'
    async with playing("set gold 5", "add Rope", book=write_book(gate, "proteus", name="gate")) as ui:
        await ui.press("shift+up")
        assert (ui.section, question in ui.text) == (1, True)
        await ui.press("down", "enter")
        assert ui.section == 2

"""Swapping, putting away and dropping, wherever the screens offer them."""

from turnto import session as sessions
from turnto.ui.openers import open_item


async def test_a_swap_offers_once_each_thing_that_makes_room_and_no_other(playing, write_book):
    shop = "do = [{ offer = ['Mace'] }, { shop = { sells = { Mace = 1, Rope = 1 } } }]"
    book = write_book(f'[sections.2]\ntext = "A stall."\n{shop}\nchoices = [{{ to = 1 }}]')
    async with playing("add Axe", "add Sword", "set meals 8", "set gold 5", "goto 2", book=book) as ui:
        await ui.press("i")
        assert "Meal ×8 food" in ui.text
        await ui.press("end", "enter")
        assert "Make room for Rope" in ui.text and "Leave Meal, buy Rope Nothing" in ui.text
        assert ui.text.count("Leave ") == 1
        await ui.press("escape", "up", "enter")
        assert "Leave Axe, take Mace Leave Sword, take Mace Nothing" in ui.text and ui.text.count("Leave ") == 2


async def test_a_third_weapon_at_creation_offers_a_swap(running, write_book):
    book = write_book(
        '[hero]\nkit = [{ give = ["Axe", "Sword"] }]\npicks = 1\n'
        'equipment = [{ items = "Mace" }, { items = "Shield" }]\n'
        '[sections.2]\ntext = "Won."\nending = "victory"'
    )
    session = sessions.start(sessions.open_book(str(book))[0], sessions.GameOptions(seed=1))
    async with running(session, size=(100, 40)) as ui:
        await ui.press("enter")
        await ui.click_on("] Mace")
        await ui.click_on("Leave Axe, pick Mace")
        assert {"Axe", "Sword", "Mace"} & set(ui.game.hero.items) == {"Sword", "Mace"} and "[x] Mace" in ui.text


async def test_the_inventory_and_the_palette_put_a_weapon_away_and_leave_money(playing):
    async with playing("set gold 9") as ui:
        await ui.press("i", "w")
        assert ui.game.hero.wielded is None
        await ui.press("w", "end", "d")
        assert "Leave some Gold Crowns" in ui.text and "from 1 to 9" in ui.text
        await ui.enter("4")
        assert "Gold Crowns ×5" in ui.text and "Take 4 Gold Crowns" in ui.text and ui.game.hero.wielded == "Axe"
        await ui.press("escape", ":")
        await ui.enter("bare-handed")
        await ui.press(":")
        await ui.enter("leave some", "2")
        assert (ui.game.hero.wielded, ui.game.hero.gold) == (None, 3)


async def test_one_things_actions_open_over_the_game(playing):
    async with playing("set endurance 10") as ui:
        open_item(ui.app.screen.controller, "Healing Potion")
        await ui.pilot.pause()
        assert "+4 ENDURANCE" in ui.text and "Drop Healing Potion" in ui.text
        await ui.click_on("Use Healing Potion")
        assert ui.screen == "GameScreen" and ui.game.hero.scores["endurance"].current == 14


async def test_the_outfit_form_adds_meals_and_leaves_their_bound_to_the_rules(playing):
    async with playing("set meals 2", book="fighting-fantasy") as ui:
        await ui.app.screen.run_action("open('outfit')")
        await ui.pilot.pause()
        await ui.enter("300", "", "")
        assert "number of Meals" in ui.text
        await ui.press("up", "up", "end", "ctrl+u")
        await ui.enter("3", "", "")
        assert ui.screen == "GameScreen" and ui.game.hero.items.count("Meal") == 5

"""What the Grand Master and New Order rules add to hero creation."""

from turnto import session as sessions
from turnto.storage import library

WIN = '[sections.1]\ntext = "Done."\nending = "victory"\n'


async def test_a_veteran_is_told_what_stays_behind_and_what_he_could_roll(playing, write_book):
    sessions.open_book(str(write_book(WIN, "grand-master", name="second")))
    first = write_book(WIN, "magnakai", name="first", head='next = "second"')
    async with playing("next", book=first) as ui:
        assert "stay behind, with any bonus." in ui.text
        assert "Roll new scores: COMBAT SKILL 25 to 34, ENDURANCE 30 to 39" in ui.text
        await ui.press("home", "enter", "down", "enter")
        assert "Roll new scores" not in ui.text and ui.game.hero.scores["endurance"].initial >= 30


async def test_a_new_hero_picks_his_kai_weapon_before_the_weapon_to_master(running):
    async with running(sessions.start(library.paper("new-order"), sessions.GameOptions(seed=1))) as ui:
        assert "Innate: Curing." in ui.text and "earlier books" not in ui.text
        await ui.press("enter", *["down", "enter"] * 4)
        assert "An Axe: +5, or +6 against reptiles." in ui.marked
        await ui.press("enter")
        assert "▶ [ ] Dagger" in ui.text and "Weapons to master: 1 to pick" in ui.text

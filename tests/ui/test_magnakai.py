"""What the Magnakai rules add to the screen."""

from turnto import session as sessions
from turnto.storage import library

CONTEST = """
[sections.1]
text = "Shoot."
do = [{ fight = { foes = [{ name = "Archer", skill = 15, health = 50 }], points = 40 } }]
choices = [{ to = 2, after = "any" }]
[sections.2]
text = "Well shot."
ending = "victory"
"""


async def test_a_pick_shows_the_circle_that_it_would_close(running):
    async with running(sessions.start(library.paper("magnakai"), sessions.GameOptions(seed=1)), (120, 50)) as ui:
        assert "Closes" not in ui.text
        await ui.click_on("Curing")
        assert "from the saddle. Closes the Circle of Light: +3 ENDURANCE." in ui.text
        await ui.click_on("Animal Control")
        assert "Closes" not in ui.text and "Circles: Circle of Light." in ui.text


async def test_a_fight_shows_a_powers_price_and_the_odds_with_it(playing):
    async with playing("learn Psi-surge", "set lune 6", "enemy 22 20 Ogre", book="magnakai", size=(120, 40)) as ui:
        without = ui.view.log.fight.odds
        switch = next(row for row in ui.view.story.rows if "Psi-surge" in row.label)
        assert "+4 COMBAT SKILL for 2 ENDURANCE a round" in ui.text and "Lune 6" in ui.text
        await ui.press("r")
        assert ui.view.log.fight.odds == switch.fight_odds != without


async def test_a_contest_shows_points_in_place_of_health(playing, write_book):
    async with playing("dice 1", "fight", book=write_book(CONTEST, "magnakai", name="contest")) as ui:
        assert f"{ui.game.fight.points}/40" in ui.pane("log") and ui.game.fight.points < 40

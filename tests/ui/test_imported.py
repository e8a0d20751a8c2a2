"""What the importer has guessed, as the full screen shows it."""

from turnto import session as sessions
from turnto.rules import Action

PRINTED = """Your STAMINA, SKILL and LUCK are rolled as usual.

1
Roll one die. If you roll 1 or 2, turn to 2. Otherwise, turn to 3.

2
If you have a Brass Key, turn to 4. If not, turn to 3.

3
The floor gives way. Your adventure ends here.

4
You have won.
"""


async def test_a_throw_a_hint_and_a_way_out_of_an_ending(running, tmp_path):
    (tmp_path / "weir.txt").write_text(PRINTED)
    copy, _ = sessions.open_book(str(tmp_path / "weir.txt"))
    session = sessions.start(copy, sessions.GameOptions(seed=1, quick=True))
    session.do(Action.parse("dice 2"))
    async with running(session) as ui:
        assert "33%" in ui.pane("story")
        await ui.press("space", "enter")
        assert "Brass Key: not on your chart" in ui.pane("story")
        await ui.press("a")
        await ui.enter("brass key")
        assert "Brass Key: you have it" in ui.pane("story")
        await ui.press("3", "enter")
        assert ui.game.status == "dead"
        await ui.click_on("This is no ending")
        await ui.enter("2")
        assert (ui.game.status, ui.game.visit.section) == ("playing", 2)

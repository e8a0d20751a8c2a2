"""The command palette: every action by name, and any line command as typed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from turnto.rules.action import VERB_WORDS
from turnto.ui import keys
from turnto.ui.menu import Row
from turnto.ui.screens.playing import PlayingScreen
from turnto.ui.screens.reader import Chooser

_UNKEYED = {
    "By hand: set a score or your gold": "open('set')",
    "By hand: remove an item": "open('remove')",
    "By hand: learn a discipline": "open('learn')",
    "By hand: forget a discipline": "open('forget')",
    "By hand: a bonus for this fight": "open('bonus')",
    "Test a score": "open('test')",
    "Queue throws of your own dice": "open('dice')",
    "Retry: after a death, go back to the last choice": "command('retry')",
    "Restart the book with the same hero": "open('restart')",
    "Start the book with a new hero": "open('new hero')",
    "Recap: the last few sections and notes": "open('recap')",
    "Summary of this game": "open('summary')",
}


class Palette(Chooser):
    def __init__(self, game: PlayingScreen) -> None:
        super().__init__(
            "Commands", [("↑↓", "move"), ("enter", "do it")], prompt="Type to find an action, or type a line command"
        )
        self.game = game

    def rows(self) -> list[Row]:
        game, playing = self.game, not self.game.session.game.creation
        entries: list[tuple[str, str, Callable[[], object], bool]]
        entries = [(one.label, one.command, partial(game.take_up, one), not one.enabled) for one in game.offers]
        named = [(key.does, key.shown, key.action) for key in (*keys.PLAYING * playing, *keys.ANY_TIME)]
        named += [(f"By hand: {key.does[0].lower()}{key.does[1:]}", key.shown, key.action) for key in keys.BY_HAND]
        named += [(label, "", action) for label, action in _UNKEYED.items()]
        entries += [(label, shown, partial(game.run_action, action), False) for label, shown, action in named]
        words = self.typed.casefold().split()
        rows = [
            Row(label, partial(self.close_and, run), note=[(shown, "dim")], shut=shut)
            for label, shown, run, shut in entries
            if all(word in f"{label} {shown}".casefold() for word in words)
        ]
        if words and words[0] in VERB_WORDS and (words[1:] or not rows):
            typed = Row(
                [("Do: ", "dim"), (self.typed, "bold")],
                partial(self.close_and, partial(game.action_command, self.typed)),
            )
            rows.insert(0 if any(character.isdigit() for character in self.typed) else len(rows), typed)
        return rows

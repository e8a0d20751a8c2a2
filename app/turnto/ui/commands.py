"""The command palette: every action by name, and any line command as typed."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, Protocol, cast

from textual.binding import Binding
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from turnto.errors import Refused
from turnto.rules import Action
from turnto.rules.action import VERB_WORDS
from turnto.ui import keys
from turnto.ui.controller import Controller
from turnto.ui.typeset import spread
from turnto.ui.widgets.text import styled
from turnto.view.models import Row
from turnto.words import one_line

_WIDEST = 100
_FRAME_WIDTH = 5
"""The border, the padding and the scrollbar."""
_UNKEYED = {
    "By hand: set a score or your gold": "open('set')",
    "By hand: remove an item": "open('remove')",
    "By hand: learn a discipline": "open('learn')",
    "By hand: forget a discipline": "open('forget')",
    "By hand: a bonus for this fight": "open('bonus')",
    "Test a score": "open('test')",
    "Queue throws of your own dice": "open('dice')",
    "Retry: after a death, go back to the last choice": "retry",
    "Restart the book with the same hero": "open('restart')",
    "Start the book with a new hero": "open('new hero')",
    "Recap: the last few sections and notes": "open('recap')",
    "Summary of this game": "open('summary')",
}


class _GameScreen(Protocol):
    """What the palette needs of the screen that it was opened from."""

    controller: Controller

    def choose(self, row: Row) -> None: ...


class _Command(NamedTuple):
    label: str
    shortcut: str
    """Its key, or its line command."""
    run: Callable[[], object]
    shut: bool = False

    def shown(self, width: int) -> Content:
        """The label, with the shortcut at the right edge."""
        return styled(*spread([(self.label, "dim" if self.shut else "")], [(self.shortcut, "dim")], width))


class GameCommands(Provider):
    """Finds the commands that have all the typed words in them."""

    @property
    def _game_screen(self) -> _GameScreen:
        return cast("_GameScreen", self.screen)

    @property
    def _controller(self) -> Controller:
        return self._game_screen.controller

    @property
    def _width(self) -> int:
        return min(self.app.size.width, _WIDEST) - _FRAME_WIDTH

    async def discover(self) -> Hits:
        for command in self._commands():
            yield DiscoveryHit(command.shown(self._width), command.run)

    async def search(self, query: str) -> Hits:
        line = one_line(query)
        words = line.casefold().split()
        found = [
            command
            for command in self._commands()
            if all(word in f"{command.label} {command.shortcut}".casefold() for word in words)
        ]
        hits = [Hit(1, command.shown(self._width), command.run) for command in found]
        if words and words[0] in VERB_WORDS and (words[1:] or not found):
            # A line with a figure in it is more likely meant as it is typed.
            place = 0 if any(character.isdigit() for character in line) else len(hits)
            hits.insert(place, Hit(1, styled(("Do: ", "dim"), (line, "bold")), partial(self._do_line, line)))
        for hit in hits:
            yield hit

    def _commands(self) -> Iterator[_Command]:
        controller, run = self._controller, self.screen.run_action
        for row in controller.view.offers:
            yield _Command(row.label, str(row.action), partial(self._game_screen.choose, row), shut=bool(row.reason))
        for key in keys.ANY_TIME if controller.session.game.creation else keys.PLAYING + keys.GOING + keys.ANY_TIME:
            yield _Command(key.does, key.shown, partial(run, key.action))
        for key in keys.BY_HAND:
            yield _Command(f"By hand: {key.does[0].lower()}{key.does[1:]}", key.shown, partial(run, key.action))
        for label, action in _UNKEYED.items():
            yield _Command(label, "", partial(run, action))

    def _do_line(self, line: str) -> None:
        try:
            self._controller.do(Action.parse(line))
        except Refused as refusal:
            self._controller.tell(str(refusal))


class Palette(CommandPalette):
    """Textual's command palette, in the look of the panes."""

    DEFAULT_CSS = """
    Palette {
        & > Vertical, & > Vertical:dark { width: 100%; max-width: 100; margin-top: 1; background: $background; }
        #--input, #--input.--list-visible { border: round $accent; }
        SearchIcon { display: none; }
        CommandInput, CommandInput:focus { margin: 0; background: $background; }
        CommandList {
            max-height: 80vh;
            border: round $rule;
            background: $background;
            scrollbar-size-vertical: 1;
            & > .option-list--option { padding: 0 1; text-style: none; }
            & > .option-list--option-highlighted { color: $foreground; background: $surface; text-style: bold; }
        }
    }
    """
    BINDINGS = [Binding("f1", "keys")]

    def __init__(self) -> None:
        super().__init__([GameCommands], placeholder="Type to find an action, or type a line command (F1: keys)")

    def action_keys(self) -> None:
        from turnto.ui.screens.key_help import KeyHelp

        self.app.push_screen(KeyHelp([("In the palette", keys.IN_PALETTE)]))

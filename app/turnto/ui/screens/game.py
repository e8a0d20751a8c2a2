"""The game: four live panes, and the keys."""

from __future__ import annotations

import time
from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from turnto.rules import Offered
from turnto.session import Session
from turnto.ui import keys
from turnto.ui.panes.chart import ChartPane
from turnto.ui.panes.keybar import Hint
from turnto.ui.panes.log import LogPane
from turnto.ui.panes.pack import PackPane
from turnto.ui.rows import first_option, likely_rows, section_rows
from turnto.ui.screens.playing import PlayingScreen
from turnto.ui.typeset import Line, paragraph, prose
from turnto.view import past, story
from turnto.words import counted

_BANNERS = {
    "death": ("†  Your adventure ends here  †", "bad bold"),
    "failure": ("†  You have failed  †", "bad bold"),
    "victory": ("★  You have won  ★", "good bold"),
}
_KEY_REPEAT_SECONDS = 0.15


class GameScreen(PlayingScreen):
    BINDINGS = [*keys.MOVES, *keys.bindings(keys.PLAYING, keys.ANY_TIME, keys.BY_HAND), Binding("escape", "never_mind")]

    def __init__(self, session: Session, notices: Sequence[str], *, show_intro: bool = False) -> None:
        super().__init__(session, notices)
        self.chart, self.pack = ChartPane(session, "chart"), PackPane(session, "pack")
        self.combat_log = LogPane(session, "log")
        self.side = Widget(self.chart, self.pack, id="side")
        self.table = Widget(Widget(self.story, self.combat_log, id="main"), self.side, id="table")
        self._show_intro = show_intro and bool(session.context.book.intro)
        self._typed = ""
        self._place: tuple[str, int] | None = None
        self._entering = False
        self._thrown_at = 0.0

    def compose(self) -> ComposeResult:
        self.show_game()
        yield self.table
        yield self.bar

    def on_mount(self) -> None:
        if self._show_intro:
            self.action_open("intro")
        elif past.after_a_break(self.session):
            self.action_open("recap")
        if self.notices:
            self.action_open("notices")

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """Textual lays the screen out again only for a size that has changed."""
        width, height = self.app.size
        side = 28 if width < 100 else 34
        whole = min(width, self.turnto.settings.text_width + side + 10)
        self.side.styles.width, self.table.styles.max_width = side, whole
        self.combat_log.styles.height = self.combat_log.wanted_height(whole - side - 4, height)

    def show_game(self, command: str = "") -> None:
        session, pane = self.session, self.story
        game, verb = session.game, command.partition(" ")[0]
        place = game.book, game.visit.section
        arrived = place != self._place or (bool(command) and any(event.kind == "arrival" for event in session.events))
        self._place, self._typed, self.offers = place, "", session.actions()
        pane.title, pane.subtitle = f"{session.context.book.title} · {game.visit.section}", ""
        pane.text_width = self.turnto.settings.text_width
        pane.show(self._page, from_the_top=arrived)
        pane.rows.offer(section_rows(self), *likely_rows(self, command, arrived=arrived))
        if self._entering and verb == "fight" and (row := pane.rows.current) and row.key != command:
            # Enter has just ended the fight. If it is being held down, it must not go on to choose.
            pane.rows.cursor = None
        if game.ending and not arrived:
            pane.window.top = 10**6
        self.set_class(bool(session.context.fighting), "fighting")
        self._fit()
        pane.redraw()
        self.chart.game = self.pack.game = self.combat_log.game = game
        self.bar.warning = session.warning or ""
        self.bar.show(self._hints(), "That changes nothing." * (verb == "choose" and not session.events))

    def _page(self, width: int) -> list[Line]:
        context = self.session.context
        section, lines = context.section, prose(story.section_text(context), width)
        # Project Aon's captions stand in the text, where their pictures do.
        captions = [] if context.book.prints_foes else [f"Picture (p): {one.caption}" for one in section.pictures]
        asides = [section.notice, *captions]
        if section.footnotes:
            asides.append(f"{counted(len(section.footnotes), 'footnote')} (x), which may give something away.")
        if context.game.visit.came_from is None:
            asides.append(story.book_notice(context.book))
        for aside in filter(None, asides):
            lines += [[], *paragraph(aside, width, "info", "› ")]
        if context.game.ending:
            banner, roles = _BANNERS[context.game.ending]
            lines += [[], [(banner.center(width), roles)]]
        return lines

    def _hints(self) -> list[Hint]:
        context, section = self.session.context, self.session.context.section
        open_ = {offered.action.verb for offered in self.offers if offered.enabled}
        due = {offered.action.verb for offered in self.offers if offered.enabled and offered.place != "item"}
        by_hand = context.by_hand and not context.game.ending
        hints = [
            ("space", "fight", "fight" in open_),
            ("f", "fight on", "fight" in open_),
            ("c", "test", "test" in due),
            ("v", "evade", "evade" in open_),
            ("t", "other foe", "target" in open_),
            ("space", "roll", "fight" not in open_ and bool(self._throw())),
            ("e", "eat", "eat" in due),
            ("c", "apply", by_hand and "choose" in open_ and "test" not in due),
            *((key, label, by_hand) for key, label in (("a", "item"), ("d", "wound"), ("b", "foe"))),
            ("p", "picture", bool(section.pictures)),
            ("i", "items", True),
            ("u", "undo", not self.session.no_going_back),
            ("o", f"PDF p.{section.page}", bool(section.page)),
            ("m", "map", True),
            ("n", "note", True),
            ("j", "journal", True),
            ("w", "rewind", not self.session.no_going_back),
            ("k", "rules", True),
            ("^p", "commands", True),
            ("?", "keys", True),
            ("q", "quit", True),
        ]
        return [(key, label) for key, label, shown in hints if shown]

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace" or (event.key.isdigit() and event.key.isascii()):
            self._type((self._typed[:-1] if event.key == "backspace" else self._typed + event.key)[-6:])
        elif event.key != "enter" and self._typed:
            self._type("")

    def _type(self, digits: str) -> None:
        """Digits are a section's number, and mark the choice that leads there."""
        rows = self.story.rows
        self._typed, self.story.subtitle = digits, f"turn to {digits}_" * bool(digits)
        fitting = [
            (row.key != f"turn {digits}", row.shut, place)
            for place, row in enumerate(rows.rows)
            if row.key.startswith(f"turn {digits}")
        ]
        if digits:
            rows.cursor = min(fitting)[2] if fitting else None
        self.story.redraw()

    def action_choose(self) -> None:
        if self._typed:
            number = int(self._typed)
            self._type("")
            self._turn_to(number)
        else:
            self._entering = True
            try:
                super().action_choose()
            finally:
                self._entering = False

    def _turn_to(self, number: int) -> None:
        commands, context = {offered.command for offered in self.offers}, self.session.context
        if f"turn {number}" in commands or context.on_paper:
            self.action_offered(f"turn {number}")
        elif "answer" in commands or (context.by_hand and number in context.book.sections):
            from turnto.ui.screens.forms import turn_to_unprinted

            turn_to_unprinted(self, number, as_answer="answer" in commands)
        else:
            self.action_command(f"turn {number}")

    def _throw(self) -> Offered | None:
        """What Space does. A game of chance that a refereed book only offers costs gold, so that takes Enter."""
        throws = [one for one in self.offers if one.enabled and one.command in ("fight", "roll")]
        return next((one for one in throws if one.place == "prompt" or self.session.context.by_hand), None)

    def action_throw(self) -> None:
        """Space never takes a choice, so holding it down cannot skip a section."""
        throw, now = self._throw(), time.monotonic()
        held, self._thrown_at = now - self._thrown_at < _KEY_REPEAT_SECONDS, now
        if throw is None:
            self.story.page(1)
        elif not (held and throw.command == "roll" and self.session.context.by_hand):
            self.action_command(throw.command)

    def action_next_foe(self) -> None:
        fight = self.session.context.fighting
        targets = [offered for offered in self.offers if offered.action.verb == "target"]
        if fight and targets:
            later = [offered for offered in targets if offered.action.number > fight.target + 1]
            self.take_up((later or targets)[0])
        else:
            self.tell("There is no other foe to turn on.")

    def action_first_option(self) -> None:
        if option := first_option(self.offers):
            self.take_up(option)
        else:
            self.tell("This section has no option left to take.")

    def action_zoom(self) -> None:
        self.toggle_class("zoomed")
        self.story.redraw()

    def action_never_mind(self) -> None:
        self.remove_class("zoomed")

    def action_log(self, lines: int) -> None:
        self.combat_log.move(lines)

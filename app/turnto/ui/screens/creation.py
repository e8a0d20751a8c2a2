"""Hero creation: one screen with the scores, the kit, and each discipline explained."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from turnto.rules import Offered, pack
from turnto.rules.creation import outfit
from turnto.session import Session
from turnto.ui import keys
from turnto.ui.menu import Row
from turnto.ui.panes.bound import BoundPane
from turnto.ui.screens.playing import PlayingScreen
from turnto.ui.typeset import Line, paragraph, prose, wrap
from turnto.view import chart, story


class HeroPane(BoundPane):
    def draw(self, width: int, height: int) -> list[Line]:
        play = self.session.play
        scores = [
            span
            for score in chart.scores(play)
            for span in ((f"{score.name} ", "dim"), (f"{score.current or '?'}   ", "bold"))
        ]
        gold = [(f"{play.rules.gold_name} ", "dim"), (str(play.game.hero.gold), "accent bold")]
        shelves = [(f"{shelf.title} {shelf.fill}".strip(), pack.tally(shelf.items)) for shelf in chart.shelves(play)]
        shelves += [("Disciplines", ", ".join(chart.disciplines(play)))] * play.book.own_rules
        kit = [span for title, items in shelves if items for span in ((f"{title}: ", "dim"), (f"{items}.  ", ""))]
        lines = wrap([*scores, *gold], width) + (wrap(kit, width)[:4] if kit else [])
        self.caption("Your hero", chart.rank(play) or "")
        if len(lines) != height:
            self.styles.height = len(lines) + 2
        return lines


class CreationScreen(PlayingScreen):
    BINDINGS = [
        *keys.MOVES,
        *keys.bindings(keys.ANY_TIME, keys.BY_HAND[:2]),
        Binding("space", "tick"),
        Binding("r", "command('random')"),
        Binding("b", "offered('start')"),
        Binding("u", "command('undo')"),
        Binding("escape", "library"),
    ]

    def __init__(self, session: Session, notices: Sequence[str]) -> None:
        super().__init__(session, notices)
        self.hero = HeroPane(session, "hero")
        play, creation = session.play, session.game.creation
        picking = outfit(play).picks or (creation and creation.allowed > creation.known)
        # With things to pick there is no room for the story so far, which then comes as the book begins.
        self.shows_intro = play.book.by_hand or not picking

    def compose(self) -> ComposeResult:
        self.show_game()
        yield Widget(self.hero, self.story, id="column")
        yield self.bar

    def on_mount(self) -> None:
        if self.notices:
            self.action_open("notices")

    def show_game(self, command: str = "") -> None:
        session, pane = self.session, self.story
        self.offers = session.actions()
        pane.title, pane.text_width = (
            session.play.book.title,
            self.turnto.settings.text_width if self.shows_intro else 200,
        )
        pane.show(self._page, from_the_top=not command)
        rows = list(self._rows())
        stay = pane.rows.current.key if pane.rows.current else ""
        firsts = [f"pick {one.subject}" for one in self.offers if one.action.verb == "pick" and one.enabled]
        all_picked = not firsts
        done = ["start"] * (all_picked and command.startswith("pick") and not session.play.book.by_hand)
        full = firsts[:1] * (command.startswith("pick") and self._group_is_full(command))
        done += ["start"] * (stay == "hand" and command.startswith(("add", "set")))
        pane.rows.fill(rows, *done, *full, stay, "roll", *firsts, "hand" * session.play.book.by_hand, "start")
        pane.redraw()
        self.hero.game = session.game
        self.bar.warning = session.warning or ""
        begin = [("r", "pick at random and begin"), ("b", "begin")][all_picked:]
        self.bar.show(
            [("enter", "choose"), *begin, ("y", "story"), ("i", "items"), ("k", "rules"), ("?", "keys"), ("q", "quit")]
        )

    def _group_is_full(self, command: str) -> bool:
        """Whether that pick was the last discipline, so that the cursor should move on to the equipment."""
        play = self.session.play
        return bool(play.game.creation) and command[5:] in play.rules.disciplines and not self._disciplines_left

    @property
    def _disciplines_left(self) -> int:
        game = self.session.game
        return max(0, game.creation.allowed - len(game.hero.disciplines)) if game.creation else 0

    def _page(self, width: int) -> list[Line]:
        play = self.session.play
        notice = story.book_notice(play.book)
        lines = [*paragraph(notice, width, "info", "› "), []] if notice else []
        if self.shows_intro:
            return lines + prose(story.ON_PAPER if play.on_paper else story.front_matter(play.book), width)
        return lines + paragraph(play.book.blurb, width, "italic") * (self.app.size.height > 34)

    def _rows(self) -> Iterator[Row]:
        play, game = self.session.play, self.session.game
        assert game.creation is not None
        picks = [offered for offered in self.offers if offered.action.verb in ("pick", "unpick")]
        disciplines = [offered for offered in picks if offered.subject in play.rules.disciplines]
        equipment = [offered for offered in picks if offered not in disciplines]
        if disciplines:
            yield Row(f"Disciplines: {_to_pick(self._disciplines_left)}")
        for offered in disciplines:
            rule, known = play.rules.disciplines[offered.subject], offered.subject in game.hero.disciplines
            about = f"{rule.skill:+} with the {game.hero.skilled_weapon}." if known and rule.weapons else rule.about
            yield self._tick_row(offered, about, ticked=known)
        if equipment:
            yield Row(f"Equipment: {_to_pick(outfit(play).picks - len(game.creation.picked))}")
        for offered in equipment:
            item = play.item(offered.subject)
            about = chart.effects(play, item) or item.about or "a weapon" * item.wieldable
            yield self._tick_row(offered, about, ticked=offered.action.verb == "unpick")
        yield from self._last_rows(spaced=bool(picks))

    def _tick_row(self, offered: Offered, about: str, *, ticked: bool) -> Row:
        shut = not offered.enabled and not ticked
        lead = f"[{'x' if ticked else ' '}] {offered.label:<17}".ljust(len(offered.label) + 5)
        key = f"pick {offered.subject}"
        return Row(
            [(about, "dim")], partial(self.take_up, offered), key, (lead, "good bold" if ticked else ""), shut=shut
        )

    def _last_rows(self, *, spaced: bool) -> Iterator[Row]:
        session, game = self.session, self.session.game
        if spaced:
            yield Row("")
        if session.play.book.by_hand and game.creation and game.creation.rolled:
            yield Row(
                "Enter the meals, gold and kit that the book gives you", partial(self.action_open, "outfit"), "hand"
            )
        if session.play.book.own_rules:
            yield Row("Enter a discipline", partial(self.action_open, "learn"), "learn")
        if any(offered.place == "loot" or offered.action.verb == "store" for offered in self.offers):
            yield Row(
                "Sort your kit: take, drop, or leave in safekeeping", partial(self.action_open, "inventory"), "kit"
            )
        for offered in self.offers:
            if offered.command in ("roll", "start"):
                note = [(offered.reason or "", "dim italic")]
                label = offered.label if offered.reason else [(offered.label, "accent bold")]
                yield Row(label, partial(self.take_up, offered), offered.command, note=note, shut=not offered.enabled)
        ways = (
            ("own-dice", game.dice.own, "Own dice: every throw is asked for"),
            ("one-life", game.one_life, "One life: no undo, retry, rewind or reload"),
        )
        for way, ticked, words in ways if session.is_new else ():
            lead = (f"[{'x' if ticked else ' '}] ", "good bold" if ticked else "dim")
            yield Row(
                [(words, "" if ticked else "dim")], partial(self.action_command, f"ways {way}"), f"ways {way}", lead
            )

    def action_tick(self) -> None:
        row = self.story.rows.current
        if row and row.key.startswith(("pick", "ways", "roll")):
            self.action_choose()
        else:
            self.story.page(1)


def _to_pick(left: int) -> str:
    return f"{left} to pick" if left > 0 else "all picked"

"""Hero creation: one screen with the scores, the kit, and each discipline explained."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from turnto.rules import Offered, pack
from turnto.rules.picks import outfit, picks_left
from turnto.session import Session
from turnto.ui import keys
from turnto.ui.menu import Row
from turnto.ui.panes.bound import BoundPane
from turnto.ui.screens.playing import PlayingScreen
from turnto.ui.typeset import Line, paragraph, prose, wrap
from turnto.view import chart, story


class HeroPane(BoundPane):
    def draw(self, width: int, height: int) -> list[Line]:
        context = self.session.context
        scores = [
            span
            for score in chart.scores(context)
            for span in ((f"{score.name} ", "dim"), (f"{score.current or '?'}   ", "bold"))
        ]
        gold = [(f"{context.rules.gold_name} ", "dim"), (str(context.game.hero.gold), "accent bold")]
        shelves = [(f"{shelf.title} {shelf.fill}".strip(), pack.tally(shelf.items)) for shelf in chart.shelves(context)]
        shelves += [("Disciplines", ", ".join(chart.disciplines(context)))] * context.book.own_rules
        kit = [span for title, items in shelves if items for span in ((f"{title}: ", "dim"), (f"{items}.  ", ""))]
        listed, most = wrap(kit, width) if kit else [], self.app.size.height // 6
        lines = wrap([*scores, *gold], width) + listed[:most]
        self.caption("Your hero", "… i shows all" if listed[most:] else chart.rank(context) or "")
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
    ]

    def __init__(self, session: Session, notices: Sequence[str]) -> None:
        super().__init__(session, notices)
        self.hero = HeroPane(session, "hero")
        context, creation = session.context, session.game.creation
        picking = outfit(context).picks or (creation and creation.allowed > creation.known)
        # With things to pick there is no room for the story so far, which then comes as the book begins.
        self.shows_intro = context.book.by_hand or not picking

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
        pane.title = session.context.book.title
        pane.text_width = self.turnto.settings.text_width if self.shows_intro else 200
        pane.show(self._page, from_the_top=not command)
        picks = [one.command for one in self.offers if one.action.verb == "pick" and one.enabled]
        pane.rows.fill(list(self._rows()), *self._likely_rows(command, picks))
        pane.redraw()
        self.hero.game = session.game
        self.bar.warning = session.warning or ""
        hints = [("enter", "choose"), *[("r", "pick at random and begin")] * bool(picks), ("b", "begin")]
        hints += [("y", "story"), ("i", "items"), ("h", "library"), ("?", "keys"), ("q", "quit")]
        thrown = [event.text for event in session.events if command == "roll" and session.context.book.own_rules]
        self.bar.show(hints, " ".join(thrown))

    def _likely_rows(self, command: str, picks: list[str]) -> list[str]:
        """The cursor stays where it is until that part is done, and then goes on to the next."""
        context, marked = self.session.context, self.story.rows.current
        stay = marked.key if marked else ""
        if context.game.creation and not context.game.creation.rolled:
            return ["roll"]
        last_discipline = command.removeprefix("pick ") in context.rules.disciplines and not picks_left(context)[0]
        if (command.startswith("pick") and (last_discipline or not picks)) or (command and stay == "outfit"):
            return [*picks, "start"]
        return [stay, *picks, "pages", "outfit", "start"]

    def _page(self, width: int) -> list[Line]:
        context = self.session.context
        notice = story.book_notice(context.book)
        lines = [*paragraph(notice, width, "info", "› "), []] if notice else []
        if self.shows_intro:
            return lines + prose(story.ON_PAPER if context.on_paper else story.front_matter(context.book), width)
        return lines + paragraph(context.book.blurb, width, "italic") * (self.app.size.height > 34)

    def _rows(self) -> Iterator[Row]:
        context, game = self.session.context, self.session.game
        if any(offered.place == "loot" or offered.action.verb == "store" for offered in self.offers):
            sorting = "Sort your kit: take, drop, or leave in safekeeping"
            yield Row(sorting, partial(self.action_open, "inventory"), "kit", note=[("i", "accent bold")])
        picks = [offered for offered in self.offers if offered.action.verb in ("pick", "unpick")]
        disciplines = [offered for offered in picks if offered.subject in context.rules.disciplines]
        equipment = [offered for offered in picks if offered not in disciplines]
        if disciplines:
            yield Row(f"Disciplines: {_to_pick(picks_left(context)[0])}")
        for offered in disciplines:
            rule, known = context.rules.disciplines[offered.subject], offered.subject in game.hero.disciplines
            about = f"{rule.skill:+} with the {game.hero.skilled_weapon}." if known and rule.weapons else rule.about
            yield self._tick_row(offered, about, disciplines, ticked=known)
        if equipment:
            yield Row(f"Equipment: {_to_pick(picks_left(context)[1])}")
        for offered in equipment:
            item = context.item(offered.subject)
            about = chart.effects(context, item) or item.about or "a weapon" * item.wieldable
            yield self._tick_row(offered, about, equipment, ticked=offered.action.verb == "unpick")
        yield from self._last_rows(spaced=bool(picks))

    def _tick_row(self, offered: Offered, about: str, among: list[Offered], *, ticked: bool) -> Row:
        shut = not offered.enabled and not ticked
        lead = f"[{'x' if ticked else ' '}] {offered.label:<{max(len(one.label) for one in among)}} "
        key = f"pick {offered.subject}"
        return Row(
            [(about, "dim")], partial(self.take_up, offered), key, (lead, "good bold" if ticked else ""), shut=shut
        )

    def _last_rows(self, *, spaced: bool) -> Iterator[Row]:
        session, game = self.session, self.session.game
        yield from [Row("")] * spaced
        book, rolled = session.context.book, bool(game.creation and game.creation.rolled)
        forms = [
            ("Read the book's own rules", "pages", book.own_rules and bool(story.rules_pages(book))),
            ("Enter the meals, gold and kit that the book gives you", "outfit", book.by_hand and rolled),
            ("Enter a discipline", "learn", book.own_rules and rolled),
        ]
        yield from (Row(label, partial(self.action_open, form), form) for label, form, shown in forms if shown)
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

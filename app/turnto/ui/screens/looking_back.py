"""The timeline, the map and the journal."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from turnto.rules import Action, Verb
from turnto.ui.controller import Controller
from turnto.ui.menu import Row
from turnto.ui.screens.dialogs import Question, confirm
from turnto.ui.screens.reader import Chooser, Reader
from turnto.ui.typeset import Line, paragraph
from turnto.view import past, route, story
from turnto.words import counted

_MARK_ROLES = {"@": "accent bold", "★": "good bold", "†": "bad bold", "●": "accent", "○": "dim"}


def read_again(game: Controller, number: int | None) -> None:
    book, memory = game.session.context.book, game.session.memory
    if number is None:
        game.screen.app.push_screen(Reader("The story so far", book.intro))
    elif number in book.sections and number in memory.seen:
        game.screen.app.push_screen(
            Reader(f"Section {number}, as you read it", story.worded(book.sections[number], min(memory.seen[number])))
        )


class Timeline(Chooser):
    BINDINGS = [Binding("w", "close")]

    def __init__(self, game: Controller) -> None:
        if game.session.no_going_back:
            super().__init__("The way that you have come", [("↑↓", "move")], about=True)
        else:
            hints = [("↑↓", "move"), ("enter", "rewind to here")]
            super().__init__("Rewind: pick a moment, and play on from it", hints, about=True)
        self.game = game
        self.add_class("timeline")

    def rows(self) -> list[Row]:
        self._arrivals = past.timeline(self.game.session)
        return [
            Row(
                one.words,
                partial(self._rewind, one),
                str(one.step),
                (f"{one.section:>4}  ", "accent bold"),
                [(one.hero, "info")],
            )
            for one in self._arrivals
        ]

    def compose(self) -> ComposeResult:
        yield from super().compose()
        self.menu.rows.cursor = len(self._arrivals) - 1 if self._arrivals else None

    def about(self, width: int) -> list[Line]:
        row = self.menu.rows.current
        return paragraph(" ".join(past.chart_at(self.game.session, int(row.key))), width) if row else []

    def _rewind(self, arrival: past.Arrival) -> None:
        if refusal := self.game.session.no_going_back:
            self.tell(refusal)
            return
        rewind = partial(self.game.do, Action(Verb.REWIND_STEP, numbers=(arrival.step,)), self.action_close)
        later = counted(len(self._arrivals) - arrival.step, "section")
        text = f"What happened since, over {later}, is taken back. Your map and notes are kept."
        confirm(self, text, f"Rewind to section {arrival.section}", rewind)


class RouteMap(Chooser):
    BINDINGS = [Binding("m", "close")]

    def __init__(self, game: Controller) -> None:
        session = game.session
        seen = (
            f"{len(session.memory.seen)} of {len(session.context.book.sections)}"
            if session.context.book.sections
            else len(session.memory.seen)
        )
        super().__init__(
            f"Map · {seen} sections seen", [("↑↓", "move"), ("enter", "read it again, or rewind")], about=True
        )
        self.game = game
        self.add_class("legend")
        self._stops = {str(stop.section): stop for stop in route.stops(session)}

    def rows(self) -> list[Row]:
        return [row for stop in self._stops.values() for row in (self._stop_row(stop), *self._loose_ends(stop))]

    def _stop_row(self, stop: route.Stop) -> Row:
        roles = "" if stop.on_route else "dim"
        label = [
            (stop.rails, "dim"),
            (f"{stop.mark} ", _MARK_ROLES[stop.mark]),
            (f"{stop.section:<4}", f"bold {roles}"),
        ]
        deaths = [(counted(stop.deaths, "death"), "bad")] * bool(stop.deaths)
        return Row([*label, (stop.words, roles)], partial(self._open, stop), str(stop.section), note=deaths)

    def _loose_ends(self, stop: route.Stop) -> Iterator[Row]:
        """The choices not yet tried, and those that join the route elsewhere."""
        section = self.game.session.context.book.sections.get(stop.section)
        words = {choice.to: choice.text for choice in section.choices if not choice.hidden} if section else {}
        ends = [[(f"? {target:<4}", "info bold"), (words[target], "info")] for target in stop.untried]
        ends += [[(f"→ {target}", "dim")] for target in stop.joins]
        for place, end in enumerate(ends, 1):
            rails = "│ " * stop.depth + ("├─" if stop.leads_on or place < len(ends) else "└─")
            yield Row([(rails, "dim"), *end], partial(self._open, stop), f"{stop.section} {place}")

    def compose(self) -> ComposeResult:
        yield from super().compose()
        self.menu.rows.fill(self.menu.rows.rows, str(self.game.session.game.visit.section))
        # The hero is put in mid-screen, so that the choices before the hero are in view too.
        self.menu.rows.top = max(0, (self.menu.rows.cursor or 0) - self.app.size.height // 2)

    def about(self, width: int) -> list[Line]:
        return paragraph(route.LEGEND, width, "dim")

    def _open(self, stop: route.Stop) -> None:
        read = partial(read_again, self.game, stop.section)
        if stop.on_route and not self.game.session.no_going_back:
            rewind = partial(self.game.do, Action(Verb.REWIND, numbers=(stop.section,)), self.action_close)
            answers = [("Read it again", read), ("Rewind to it, and play on from there", rewind)]
            self.app.push_screen(Question(f"Section {stop.section}", stop.words, answers))
        else:
            read()


class Journal(Chooser):
    def __init__(self, game: Controller) -> None:
        prompt = "Type to search all that you have read"
        super().__init__("Journal", [("↑↓", "move"), ("enter", "read that section")], wraps=True, prompt=prompt)
        self.game = game

    def rows(self) -> list[Row]:
        session = self.game.session
        if not self.typed:
            notes = [self._row([(note.text, "")], note.section) for note in reversed(session.notes)]
            rows = [Row("Your notes, latest first" if notes else "No notes yet. In the game, n writes one."), *notes]
            earlier = [
                Row(note.text, lambda: None, note=[(f"{note.book} {note.section}", "dim")])
                for note in reversed(session.earlier_notes)
            ]
            return rows + [Row("From this hero's earlier books"), *earlier] * bool(earlier)
        hits = past.search(session, self.typed)
        found = [
            self._row(
                [
                    ("Your note: " * hit.is_note, "info"),
                    (hit.before, ""),
                    (hit.found, "accent bold reverse"),
                    (hit.after, ""),
                ],
                hit.section,
            )
            for hit in hits
        ]
        return [Row(f"Found in {counted(len(hits), 'place')}"), *found]

    def _row(self, label: Line, section: int | None) -> Row:
        lead = f"{'—' if section is None else section:>4}  "
        return Row(label, partial(read_again, self.game, section), lead=(lead, "accent bold"))

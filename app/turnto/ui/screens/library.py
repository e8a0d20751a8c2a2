"""The library: continue, start a book, or find more."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from textual.app import ComposeResult
from textual.widget import Widget

from turnto import paths
from turnto import session as sessions
from turnto.book.loading import load_rules, rule_set_ids
from turnto.errors import TurntoError
from turnto.session import Damaged, Session
from turnto.storage import library, saves
from turnto.ui import keys
from turnto.ui.canvas import Canvas, Sheet
from turnto.ui.menu import Menu, Row
from turnto.ui.panes.keybar import KeyBar
from turnto.ui.screens.base import BaseScreen
from turnto.ui.screens.dialogs import Question
from turnto.ui.screens.saved import SavedGames, standing
from turnto.ui.typeset import Line, gauge, paragraph
from turnto.view.shelf import Explored, explored
from turnto.words import counted

_LOGO = ("▄█▄ ▄  ▄ ▄▄▄ ▄▄▄   ▄█▄  ▄▄ ", " █  █  █ █   █  █   █  █  █", " ▀▀  ▀▀▀ ▀   ▀  ▀   ▀▀  ▀▀ ")
_KEYS = [
    keys.Key("c", "c", "resume", "Continue the last game"),
    keys.Key("n", "n", "first_book", "Mark the first book, for a new game"),
    keys.Key("r", "r", "quick", "Start the marked book with a rolled hero"),
    keys.Key("s", "s,l", "saved", "Saved games: open or delete"),
    keys.Key("a", "a", "add", "Add books from a file or a folder"),
    keys.Key("g", "g", "get", "Get Lone Wolf books from Project Aon"),
    keys.Key("p", "p", "paper", "Play a printed copy"),
    keys.Key(",", "comma", "settings", "Settings"),
    keys.Key("?", "question_mark,f1", "keys", "All the keys"),
    keys.Key("q", "q", "app.quit", "Quit"),
]
_HINTS = [("enter", "play"), ("r", "rolled hero"), ("s", "saves"), ("a", "add"), ("g", "get"), ("p", "paper")]
_HINTS += [(",", "settings"), ("?", "keys"), ("q", "quit")]
_MORE = {
    "saved": ("Saved games", "s", "Every game saves itself after each action. Open or delete any of them."),
    "get": (
        "Get Lone Wolf books",
        "g",
        "Download them from Project Aon, free for your own use. Books 1 to 5 are refereed.",
    ),
    "add": (
        "Add a book",
        "a",
        "A PDF, text, Markdown or HTML gamebook, Project Aon's XML, a turnto book, or a folder of them.",
    ),
    "paper": (
        "Play a printed copy",
        "p",
        "You read from the page, and turnto keeps the chart, the dice and the fights.",
    ),
    "settings": ("Settings", ",", "Theme, text width and odds."),
}


def _get_ready() -> None:
    """Loads what a game needs while the player is still choosing one."""
    import_module("turnto.ui.screens.game")
    sessions.warm_up()
    saves.all_saves()


class Masthead(Canvas):
    def draw(self, width: int, height: int) -> list[Line]:
        logo = [[(line.center(width), "accent")] for line in _LOGO]
        return [[]] * (height - 4) + [*logo, [("You read and choose. It keeps the rules.".center(width), "dim italic")]]


class LibraryScreen(BaseScreen):
    BINDINGS = [*keys.MOVES, *keys.bindings(_KEYS)]

    def __init__(self, damaged: Damaged | None = None, notices: Sequence[str] = ()) -> None:
        super().__init__(KeyBar(_HINTS, kept=2))
        self.menu, self.details = Menu("Library", wraps=False, id="shelf"), Sheet(self._about, id="details")
        self.menu.moved = self.details.reset
        self._damaged, self._notices = damaged, list(notices)
        self._books: dict[str, tuple[library.Entry, Explored]] = {}
        self._latest: saves.Listed | None = None

    def compose(self) -> ComposeResult:
        self.refill()
        yield Widget(Masthead(id="masthead"), Widget(self.menu, self.details, id="table"), id="column")
        yield self.bar

    def on_mount(self) -> None:
        if self._damaged:
            self._offer_recovery(self._damaged)
        # A call after the refresh would still come before the first paint reaches the terminal.
        self.set_timer(0.06, _get_ready)

    def refill(self, *wanted: str) -> None:
        entries, problems = library.entries()
        self._books = {f"book {entry.id}": (entry, explored(entry)) for entry in entries}
        self._latest = saves.describe(path) if (path := saves.latest()) else None
        rows = []
        if latest := self._latest:
            label = [("Continue  ", "accent bold"), (latest.title or latest.name, "")]
            rows += [Row(label, self.action_resume, "resume", note=[(standing(latest), "info")]), Row("")]
        rows.append(Row("New game"))
        for key, (entry, seen) in self._books.items():
            share = (
                f"{max(1, 100 * seen.seen // entry.sections)}% seen"
                if seen.seen
                else ""
                if entry.refereed
                else "by hand"
            )
            note = [("★ " * bool(seen.victories_found), "good"), (share, "dim")]
            rows.append(
                Row(
                    [(f"{entry.number}. " * bool(entry.number), "dim"), (entry.title, "")],
                    partial(self._start, entry.id),
                    key,
                    note=note,
                )
            )
        rows += [Row(""), Row("More")]
        rows += [
            Row(label, getattr(self, f"action_{name}"), name, note=[(key, "accent bold")])
            for name, (label, key, _) in _MORE.items()
        ]
        self.menu.fill(rows, *wanted)
        self.bar.message = " ".join([*self._notices, *problems[:2]])

    def _about(self, width: int) -> list[Line]:
        row, latest = self.menu.rows.current, self._latest
        key = row.key if row else ""
        folder = [[], [("Saves are in", "dim")], *paragraph(str(paths.saves()), width, "dim")]
        if key == "resume" and latest:
            when = f"{standing(latest).capitalize()}, saved {latest.saved_at:%d %b %Y at %H:%M}."
            return [*paragraph(latest.title or latest.name, width, "accent bold"), [], *paragraph(when, width), *folder]
        if key not in self._books:
            return [*paragraph(_MORE[key][2] if key else "", width), *folder]
        entry, seen = self._books[key]
        how = "refereed" if entry.refereed else "not refereed: you apply its effects by hand"
        lines = [*paragraph(entry.title, width, "accent bold"), *paragraph(f"{entry.rules}, {how}", width, "info")]
        found = f"{seen.seen} of {entry.sections} sections seen; {counted(seen.endings_found, 'ending')} found"
        found += f" of {entry.endings}" * (entry.endings >= max(1, seen.endings_found))
        lines += (
            [gauge(seen.seen, entry.sections, width, "accent"), *paragraph(found, width, "dim")] if seen.seen else []
        )
        lines += [[], *paragraph(entry.blurb, width)] * bool(entry.blurb)
        return [*lines, [], *paragraph(f"{counted(entry.sections, 'section')}. {entry.credit}", width, "dim")]

    def _open(self, opening: Callable[[], Session], *, show_intro: bool = False) -> None:
        try:
            self.turnto.play(opening(), show_intro=show_intro)
        except Damaged as damaged:
            self._offer_recovery(damaged)
        except TurntoError as error:
            self.app.push_screen(Question("It cannot be opened", str(error), [("OK", None)]))

    def _offer_recovery(self, damaged: Damaged) -> None:
        recover = partial(self._open, partial(sessions.recover, Path(damaged.path)))
        answers = [(f"Go on from the last good state, in section {damaged.section}", recover), ("Not now", None)]
        self.app.push_screen(Question("A damaged save", f"{damaged.fault} The file is kept as it is.", answers))

    def _start(self, book_id: str, *, quick: bool = False) -> None:
        self._open(
            lambda: sessions.start(library.open_book(library.find(book_id)), sessions.GameOptions(quick=quick)),
            show_intro=quick,
        )

    def action_resume(self) -> None:
        if self._latest:
            self._open(partial(sessions.resume, self._latest.path))
        else:
            self.tell("There is no game to continue yet.")

    def action_first_book(self) -> None:
        self.menu.fill(self.menu.rows.rows, *self._books)

    def action_quick(self) -> None:
        row = self.menu.rows.current
        latest = f"book {self._latest.book}" if self._latest else ""
        if key := next((key for key in (row.key if row else "", latest, *self._books) if key in self._books), None):
            self._start(self._books[key][0].id, quick=True)

    def action_saved(self) -> None:
        self.app.push_screen(
            SavedGames(lambda path: self._open(partial(sessions.resume, path))), lambda _: self.refill()
        )

    def action_paper(self) -> None:
        def start(rules: str) -> None:
            self._open(lambda: sessions.start(library.paper(rules), sessions.GameOptions()))

        names = sorted(rule_set_ids(), key=lambda name: name[-1].isdigit())
        answers = [(load_rules(name).title, partial(start, name)) for name in names]
        self.app.push_screen(Question("Play a printed copy", "Which rules does it use?", answers))

    def action_add(self) -> None:
        from turnto.ui.screens.acquiring import add_books

        add_books(self, self.refill)

    def action_get(self) -> None:
        from turnto.ui.screens.acquiring import get_books

        get_books(self, self.refill)

    def action_settings(self) -> None:
        from turnto.ui.screens.settings import SettingsScreen

        self.app.push_screen(SettingsScreen())

    def action_keys(self) -> None:
        from turnto.ui.screens.reference import keys_page

        playing = [("In a game", keys.READING + keys.PLAYING + keys.ANY_TIME), ("By hand, in a game", keys.BY_HAND)]
        self.app.push_screen(keys_page([("In the library", _KEYS), *playing]))

    def action_move(self, by: int) -> None:
        self.menu.move(by)

    def action_page(self, direction: int) -> None:
        window = self.details.window
        if window.below if direction > 0 else window.top:
            self.details.move(pages=direction)
        else:
            self.menu.move(direction * 10)

    def action_choose(self) -> None:
        self.menu.rows.choose()

"""The library: continue, start a book, or find more."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from turnto import session as sessions
from turnto.book.loading import load_rules, rule_set_ids
from turnto.errors import TurntoError
from turnto.session import Damaged, Session
from turnto.storage import library, saves
from turnto.ui import keys
from turnto.ui.host import host
from turnto.ui.modals import Progress, Question, alert
from turnto.ui.screens.saved import SavedGames
from turnto.ui.screens.settings import SettingsScreen
from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.shelf import Details, Extra, Masthead, Shelf
from turnto.view.shelf import BookToGet, ShelvedBook, games_under_way, hero_name, shelf_view, standing

_KEYS = [
    keys.Key("c", "c", "resume", "Continue the last game"),
    keys.Key("n", "n", "first_book", "Mark the first book, for a new game"),
    keys.Key("r", "r", "quick", "Start the marked book with a rolled hero"),
    keys.Key("h", "h", "heroes", "Heroes: find one, and take him into a book"),
    keys.Key("s", "s,l", "saved", "Saved games: open or delete"),
    keys.Key("a", "a", "add", "Add books from a file or a folder"),
    keys.Key("g", "g", "get", "Get Lone Wolf books from Project Aon"),
    keys.Key("p", "p", "paper", "Play a printed copy"),
    keys.Key("e", "e", "export", "Export the marked book as a web page, an e-book or a graph"),
    keys.Key(",", "comma", "settings", "Settings"),
    keys.Key("?", "question_mark,f1", "keys", "All the keys"),
    keys.Key("q", "q", "app.quit", "Quit"),
]
_FOOTER_WORDS = {"quick": "quick start", "heroes": "heroes", "saved": "saves", "add": "add", "get": "get"}
_FOOTER_WORDS |= {"keys": "keys", "app.quit": "quit"}
_MOST_OFFERED = 5
_MOST_READ_UNSEEN = 5
"""More books than this, with no cache, are read behind a progress bar."""
_FIRST_PAINT_SECONDS = 0.06


def _preload_game(latest: saves.Listed | None) -> None:
    """Loads what a game needs while the player is still choosing one."""
    import_module("turnto.ui.screens.game")
    saves.all_saves()
    if latest:
        sessions.preload(latest)


class LibraryScreen(WidgetScreen[None]):
    """The first screen. `damaged` is a save that would not resume."""

    DEFAULT_CSS = """
    LibraryScreen {
        Shelf { width: 3fr; }
        Details { width: 2fr; }
    }
    """
    BINDINGS = [
        Binding("enter", "choose", "play", key_display="enter", priority=True),
        Binding("pageup,left", "page(-1)", show=False, priority=True),
        Binding("pagedown,right", "page(1)", show=False, priority=True),
        *(Binding(key.keys, key.action, _FOOTER_WORDS.get(key.action, "")) for key in _KEYS),
    ]

    def __init__(self, damaged: Damaged | None = None, notices: Sequence[str] = ()) -> None:
        super().__init__()
        self._damaged, self._notices = damaged, notices
        self._is_slow_to_list = library.count_unlisted() > _MOST_READ_UNSEEN
        self._view = shelf_view([], []) if self._is_slow_to_list else shelf_view(*library.entries())
        self._shelf, self._details = Shelf(id="shelf", classes="pane"), Details()

    def compose_body(self) -> ComposeResult:
        yield Vertical(Masthead(), Horizontal(self._shelf, self._details), classes="column")

    def on_mount(self) -> None:
        self._show_shelf()
        if self._is_slow_to_list:
            self._list_with_progress()
        elif self._damaged:
            self._offer_recovery(self._damaged)
        # A call after the refresh would still come before the first paint reaches the terminal.
        self.set_timer(_FIRST_PAINT_SECONDS, partial(_preload_game, self._view.latest))

    @work
    async def _list_with_progress(self) -> None:
        listed = await self.app.push_screen_wait(Progress("Reading the library", library.entries))
        self._view = shelf_view(*listed) if isinstance(listed, tuple) else shelf_view([], [str(listed)])
        self._show_shelf()
        self._shelf.mark()
        if self._damaged:
            self._offer_recovery(self._damaged)

    def _show_shelf(self) -> None:
        self._shelf.show(self._view)
        self.tell(" ".join([*self._notices, *self._view.problems[:2]]))

    def _reload(self, new_books: Sequence[str] = ()) -> None:
        """Reads the library again, and marks the first of the books just added."""
        self._view = shelf_view(*library.entries())
        self._show_shelf()
        if new_books:
            self._shelf.mark_book(new_books[0])

    def on_option_list_option_highlighted(self) -> None:
        if item := self._shelf.value:
            self._details.show(item)

    async def on_option_list_option_selected(self) -> None:
        await self.action_choose()

    async def action_choose(self) -> None:
        self.tell("")
        match self._shelf.value:
            case ShelvedBook(entry):
                self._continue_or_start(entry)
            case BookToGet(volume):
                self.action_get(str(volume.number))
            case Extra(action):
                await self.run_action(action)
            case saves.Listed():
                self.action_resume()

    def _continue_or_start(self, entry: library.Entry) -> None:
        """Starts a book with a new hero, unless there is a game of it to go on with or a hero to bring to it."""
        ways: list[tuple[str, Callable[[], object]]] = [
            (f"Continue {hero_name(save)}: {standing(save)}", partial(self._open, partial(sessions.resume, save.path)))
            for save in games_under_way(entry.id)[:_MOST_OFFERED]
        ]
        if any(book.entry.next == entry.id and book.explored.victories_found for book in self._view.books):
            ways.append(("Bring a hero from the roster", self.action_heroes))
        if ways:
            ways.append(("Start a new game with a new hero", partial(self._start, entry.id)))
            question = Question(entry.title, "Your other games are kept, whichever you choose.", ways)
            self.app.push_screen(question, lambda way: self.call_next(way) if way else None)
        else:
            self._start(entry.id)

    async def action_page(self, direction: int) -> None:
        """Pages through the details while there is more of them, and then through the shelf."""
        details = self._details
        if 0 <= details.scroll_y + direction <= details.max_scroll_y:
            details.action_pages(direction)
        else:
            await self._shelf.run_action("page_down" if direction > 0 else "page_up")

    def action_resume(self) -> None:
        if latest := self._view.latest:
            self._open(partial(sessions.resume, latest.path))
        else:
            self.tell("There is no game to continue yet.")

    def action_first_book(self) -> None:
        if books := self._view.books:
            self._shelf.mark_book(books[0].entry.id)

    def action_quick(self) -> None:
        """Starts the marked book with a rolled hero. If none is marked, it is the last one played, or the first."""
        marked, latest = self._shelf.value, self._view.latest
        ids = [book.entry.id for book in self._view.books]
        if isinstance(marked, ShelvedBook):
            self._start(marked.entry.id, quick=True)
        elif latest and latest.book and latest.book in ids:
            self._start(latest.book, quick=True)
        elif ids:
            self._start(ids[0], quick=True)

    @work
    async def action_saved(self) -> None:
        path = await self.app.push_screen_wait(SavedGames())
        self._reload()
        if path:
            self._open(partial(sessions.resume, path))

    @work
    async def action_heroes(self) -> None:
        from turnto.ui.screens.roster import Roster

        opening = await self.app.push_screen_wait(Roster())
        self._reload()
        if opening:
            self._open(opening)

    @work
    async def action_paper(self) -> None:
        ids = sorted(rule_set_ids(), key=lambda rules: rules[-1].isdigit())
        answers = [(load_rules(rules).title, rules) for rules in ids]
        if rules := await self.app.push_screen_wait(
            Question("Play a printed copy", "Which rules does it use?", answers)
        ):
            self._open(lambda: sessions.start(library.paper(rules), sessions.GameOptions()))

    @work
    async def action_add(self) -> None:
        from turnto.ui.screens.acquiring import add_books

        self._reload(await add_books(self.app))

    @work
    async def action_get(self, numbers: str = "1-5") -> None:
        from turnto.ui.screens.acquiring import get_books

        self._reload(await get_books(self.app, numbers))

    @work
    async def action_export(self) -> None:
        from turnto.ui.screens.publishing import export_book

        if isinstance(marked := self._shelf.value, ShelvedBook):
            await export_book(self.app, marked.entry)
        else:
            self.tell("Mark the book to export first.")

    def action_settings(self) -> None:
        self.app.push_screen(SettingsScreen())

    def action_keys(self) -> None:
        from turnto.ui.screens.key_help import KeyHelp

        playing = [("In a game", keys.READING + keys.PLAYING + keys.ANY_TIME), ("By hand, in a game", keys.BY_HAND)]
        self.app.push_screen(KeyHelp([("In the library", _KEYS), *playing]))

    def _start(self, book_id: str, *, quick: bool = False) -> None:
        options = sessions.GameOptions(quick=quick)
        self._open(lambda: sessions.start(library.open_book(library.find(book_id)), options), show_intro=quick)

    def _open(self, opening: Callable[[], Session], *, show_intro: bool = False) -> None:
        """Hands the game to the app, or says why it cannot be opened."""
        try:
            host(self).play(opening(), show_intro=show_intro)
        except Damaged as damaged:
            self._offer_recovery(damaged)
        except TurntoError as error:
            self.app.push_screen(alert("It cannot be opened", str(error)))

    @work
    async def _offer_recovery(self, damaged: Damaged) -> None:
        answers = [(f"Go on from the last good state, in section {damaged.section}", True), ("Not now", False)]
        question = Question("A damaged save", f"{damaged.fault} The file is kept as it is.", answers)
        if await self.app.push_screen_wait(question):
            self._open(partial(sessions.recover, Path(damaged.path)))

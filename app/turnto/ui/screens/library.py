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
from turnto.ui.modals import Question, alert
from turnto.ui.screens.saved import SavedGames
from turnto.ui.screens.settings import SettingsScreen
from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.shelf import Details, Extra, Masthead, Shelf
from turnto.view.shelf import ShelvedBook, shelf_view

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
_FOOTER_WORDS = {"quick": "rolled hero", "saved": "saves", "add": "add", "get": "get", "paper": "paper"}
_FOOTER_WORDS |= {"keys": "keys", "app.quit": "quit"}
_FIRST_PAINT_SECONDS = 0.06


def _preload_game() -> None:
    """Loads what a game needs while the player is still choosing one."""
    import_module("turnto.ui.screens.game")
    sessions.warm_up()
    saves.all_saves()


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
        self._view = shelf_view()
        self._shelf, self._details = Shelf(id="shelf", classes="pane"), Details()

    def compose_body(self) -> ComposeResult:
        yield Vertical(Masthead(), Horizontal(self._shelf, self._details), classes="column")

    def on_mount(self) -> None:
        self._show_shelf()
        if self._damaged:
            self._offer_recovery(self._damaged)
        # A call after the refresh would still come before the first paint reaches the terminal.
        self.set_timer(_FIRST_PAINT_SECONDS, _preload_game)

    def _show_shelf(self) -> None:
        self._shelf.show(self._view)
        self.tell(" ".join([*self._notices, *self._view.problems[:2]]))

    def _reload(self, new_books: Sequence[str] = ()) -> None:
        """Reads the library again, and marks the first of the books just added."""
        self._view = shelf_view()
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
                self._start(entry.id)
            case Extra(action):
                await self.run_action(action)
            case saves.Listed():
                self.action_resume()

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
    async def action_get(self) -> None:
        from turnto.ui.screens.acquiring import get_books

        self._reload(await get_books(self.app))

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

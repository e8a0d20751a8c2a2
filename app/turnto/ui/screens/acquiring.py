"""Adding and downloading books from the library screen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.binding import Binding

from turnto.book.prose import escape
from turnto.book.series import Volume
from turnto.errors import TurntoError
from turnto.storage import adding, downloads
from turnto.storage.adding import Batch
from turnto.ui.screens.base import BaseScreen
from turnto.ui.screens.dialogs import Field, Form, Progress, confirm
from turnto.ui.screens.reader import Reader

Refill = Callable[..., None]


def _report(screen: BaseScreen, refill: Refill, batch: Batch, then: Callable[[], None] | None = None) -> None:
    refill(*(f"book {one.loaded.book.id}" for one in batch.added))
    lines = [line.strip() for one in batch.added for line in one.report()] + batch.problems
    screen.app.push_screen(Reader("The library", "\n\n".join(map(escape, lines))), lambda _: then() if then else None)


def add_books(screen: BaseScreen, refill: Refill) -> None:
    def run(path: Path, rules: str, *, replace: bool = False) -> None:
        def done(batch: Batch) -> None:
            text = "You have edited the library's copy, and adding it again would undo that."
            ask = partial(confirm, screen, text, "Replace my copy", partial(run, path, rules, replace=True))
            _report(screen, refill, batch, ask if any(one.edited for one in batch.added) else None)

        job = partial(adding.add_all, [path], rules or None, replace=replace)
        screen.app.push_screen(Progress(f"Adding {path.name}", lambda progress: job(progress=progress), done))

    def submit(name: str, rules: str) -> str | None:
        if not name:
            return "Give the path of a file or a folder."
        # A file dragged onto a terminal arrives in quotes.
        screen.app.call_next(run, Path(name.strip("'\"")), rules)
        return None

    fields = [Field("A file or a folder"), Field("Its rules, unless turnto should work them out")]
    screen.app.push_screen(Form("Add books", fields, submit))


class Licence(Reader):
    BINDINGS = [Binding("y", "accept"), Binding("n", "close")]

    def __init__(self, text: str, accepted: Callable[[], None]) -> None:
        super().__init__("Project Aon's licence", text)
        self.bar.hints = [("y", "I accept: download"), ("n", "I do not"), ("↑↓", "scroll"), ("pgdn", "page")]
        self._accepted = accepted

    def action_choose(self) -> None:
        self.tell("y accepts the licence, and n does not.")

    def action_accept(self) -> None:
        self.action_close()
        self.app.call_next(self._accepted)


def get_books(screen: BaseScreen, refill: Refill) -> None:
    def download(volumes: list[Volume], root: str) -> None:
        job = partial(downloads.download_all, volumes, root)
        screen.app.push_screen(Progress("Downloading", job, partial(_report, screen, refill)))

    def submit(numbers: str, root: str) -> str | None:
        try:
            accepted = partial(download, downloads.volumes_named([numbers]), root)
        except TurntoError as error:
            return str(error)
        fetching = Progress(
            "Fetching the licence",
            lambda _: downloads.licence(root),
            lambda text: screen.app.push_screen(Licence(text, accepted)),
        )
        screen.app.call_next(screen.app.push_screen, fetching)
        return None

    fields = [Field("Which books: a number, or a span", "1-5"), Field("From", downloads.default_root())]
    screen.app.push_screen(Form("Get Lone Wolf books", fields, submit))

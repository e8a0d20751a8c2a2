"""Adding and downloading books. Each is a run of modals, so it must be awaited in a worker."""

from collections.abc import Callable
from typing import Any, TypeVar

from textual import work
from textual.app import App
from textual.binding import Binding
from textual.widgets import Input

from turnto import paths
from turnto.book.prose import escape
from turnto.errors import TurntoError
from turnto.storage import adding, downloads
from turnto.storage.adding import Batch
from turnto.ui.modals import Field, Form, Progress, Reader, alert, confirm
from turnto.ui.modals.progress import Report
from turnto.ui.screens.file_browser import FileBrowser
from turnto.words import one_line

ResultT = TypeVar("ResultT")


class Licence(Reader):
    """Is dismissed with True only if the player accepts."""

    BINDINGS = [
        Binding("y", "accept", "I accept: download"),
        Binding("n", "close", "I do not"),
        Binding("enter", "remind", show=False),
    ]

    def action_remind(self) -> None:
        self.tell("y accepts the licence, and n does not.")

    def action_accept(self) -> None:
        self.close(True)


class AddForm(Form):
    """A form whose first field is a path, which the player may browse for."""

    BINDINGS = [Binding("ctrl+o", "browse", "browse", tooltip="Look for the file in your folders")]

    @work
    async def action_browse(self) -> None:
        field = self.query(Input).first()
        typed = paths.dragged(one_line(field.value))
        if chosen := await self.app.push_screen_wait(FileBrowser(typed)):
            field.value = str(chosen)
            field.action_end()


async def add_books(app: App[Any]) -> list[str]:
    """Asks for a file or a folder, and adds its books to the library. Returns their ids."""
    fields = [Field("A file or a folder"), Field("Its rules, unless turnto should work them out")]
    answers = await app.push_screen_wait(AddForm("Add books", fields, _check_path))
    if not answers:
        return []
    path, rules = paths.dragged(answers[0]), answers[1] or None

    async def add(*, replace: bool) -> Batch:
        def job(report: Report) -> Batch:
            return adding.add_all([path], rules, replace=replace, progress=report)

        return await _run_batch(app, f"Adding {path.name}", job)

    batch = await add(replace=False)
    if batch.met_edits:
        warning = "You have edited the library's copy, and adding it again would undo that."
        if await app.push_screen_wait(confirm(warning, "Replace my copy")):
            batch = await add(replace=True)
    return [one.loaded.book.id for one in batch.added]


async def get_books(app: App[Any], numbers: str) -> list[str]:
    """Asks which Lone Wolf books, and downloads them once the licence is accepted. Returns their ids."""
    fields = [Field("Which books: a number, or a span", numbers), Field("From", downloads.default_root())]
    answers = await app.push_screen_wait(Form("Get Lone Wolf books", fields, _check_numbers))
    if not answers:
        return []
    volumes, root = downloads.volumes_named([answers[0]]), answers[1]
    licence = await _run(app, "Fetching the licence", lambda _: downloads.licence(root))
    if licence is None:
        return []
    if not await app.push_screen_wait(Licence("Project Aon's licence", licence)):
        return []
    batch = await _run_batch(app, "Downloading", lambda report: downloads.download_all(volumes, root, report))
    return [one.loaded.book.id for one in batch.added]


def _check_path(path: str, rules: str) -> str | None:
    return None if path else "Give the path of a file or a folder, or press Ctrl+O to browse."


def _check_numbers(numbers: str, root: str) -> str | None:
    try:
        downloads.volumes_named([numbers])
    except TurntoError as error:
        return str(error)
    return None


async def _run(app: App[Any], title: str, job: Callable[[Report], ResultT]) -> ResultT | None:
    """Runs a job behind a progress bar. If it fails, says why and returns None."""
    outcome = await app.push_screen_wait(Progress(title, job))
    if isinstance(outcome, TurntoError):
        await app.push_screen_wait(alert(title, str(outcome)))
        return None
    return outcome


async def _run_batch(app: App[Any], title: str, job: Callable[[Report], Batch]) -> Batch:
    """Runs a job that adds books, and shows its report."""
    batch = await _run(app, title, job)
    if batch is None:
        return Batch()
    lines = [line.strip() for line in batch.report()] + batch.problems
    await app.push_screen_wait(Reader("The library", "\n\n".join(map(escape, lines))))
    return batch

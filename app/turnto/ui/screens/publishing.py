"""Exporting a book of the library. It is a run of modals, so it must be awaited in a worker."""

from functools import partial
from typing import Any

from textual.app import App

from turnto import paths
from turnto.authoring.export import check_target, export
from turnto.errors import TurntoError
from turnto.storage import library
from turnto.ui.modals import Field, Form, Progress, alert, confirm

_FORMS = "The file's ending says what to write: .html is a page to read or print, .epub an e-book, and .dot a graph."


async def export_book(app: App[Any], entry: library.Entry) -> None:
    """Asks for a file and a seed, writes the book there, and says how it went."""
    fields = [Field("The file", f"{entry.id}.html"), Field("A number to shuffle the sections by, if you wish")]
    answers = await app.push_screen_wait(Form(f"Export {entry.title}", fields, partial(_refusal, entry), _FORMS))
    if not answers:
        return
    target, seed = paths.dragged(answers[0]).absolute(), int(answers[1]) if answers[1] else None
    if target.exists() and not await app.push_screen_wait(confirm(f"{target} is there already.", "Replace it")):
        return
    report = await app.push_screen_wait(
        Progress("Exporting", lambda progress: export(library.find(entry.id), target, seed, progress))
    )
    if isinstance(report, list):
        await app.push_screen_wait(alert("Exported", "\n\n".join(report)))
    else:
        await app.push_screen_wait(alert("It cannot be exported", str(report)))


def _refusal(entry: library.Entry, file: str, seed: str) -> str | None:
    if not file:
        return "Give the name of a file."
    if seed and not seed.removeprefix("-").isdecimal():
        return "To shuffle, give a whole number."
    try:
        check_target(library.find(entry.id), paths.dragged(file))
    except TurntoError as error:
        return str(error)
    return None

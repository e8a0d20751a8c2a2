"""A slow job, with a bar that shows how far it has come."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widgets import ProgressBar, Static

from turnto.errors import Stopped, TurntoError
from turnto.ui.modals.dialog import Dialog

ResultT = TypeVar("ResultT")
Report = Callable[[int, int], None]
"""Takes how much is done, and how much there is."""


class Progress(Dialog[ResultT | TurntoError]):
    """Runs `job` in a thread, and is dismissed with its result or with the error that stopped it.

    Escape stops the job the next time that it reports.
    """

    DEFAULT_CSS = """
    Progress {
        ProgressBar { width: 100%; padding: 0 1; }
        Bar { width: 1fr; }
        Bar > .bar--bar, Bar > .bar--indeterminate, Bar > .bar--complete { color: $accent; background: $rule; }
    }
    """
    BINDINGS = [Binding("escape", "stop", "stop")]

    class Advanced(Message):
        def __init__(self, done: int, total: int) -> None:
            super().__init__()
            self.done, self.total = done, total

    def __init__(self, title: str, job: Callable[[Report], ResultT]) -> None:
        super().__init__(title)
        self._job = job
        self._stopping = False
        self._finish: Callable[[], None] | None = None

    def compose_box(self) -> ComposeResult:
        yield Static("Working…")
        yield ProgressBar(show_eta=False)

    def on_mount(self) -> None:
        self._run_job()

    def on_unmount(self) -> None:
        self._stopping = True

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # The job may have ended while the list of keys covered this screen.
        if self._finish:
            self._finish()

    def action_stop(self) -> None:
        self._stopping = True

    def on_progress_advanced(self, message: Advanced) -> None:
        self.query_one(ProgressBar).update(progress=message.done, total=message.total)

    @work(thread=True, group="progress")
    def _run_job(self) -> None:
        outcome: ResultT | TurntoError
        try:
            outcome = self._job(self._report)
        except TurntoError as error:
            outcome = error
        self._finish = partial(self.close, outcome)
        self.call_later(self._finish)

    def _report(self, done: int, total: int) -> None:
        if self._stopping:
            raise Stopped
        self.post_message(self.Advanced(done, total))

"""Ctrl+C in the shell."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from turnto.errors import Stopped

INTERRUPTED = 130
"""The exit status after Ctrl+C."""


@contextmanager
def _handled_by(handler: Callable[[], None]) -> Iterator[None]:
    before = None
    # Only the main thread is sent signals, or may handle them.
    with suppress(ValueError):
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            before = signal.signal(signal.SIGINT, lambda *_: handler())
    try:
        yield
    finally:
        if before is not None:
            signal.signal(signal.SIGINT, before)


@contextmanager
def unwrapping_ctrl_c() -> Iterator[None]:
    """Makes any error after Ctrl+C a KeyboardInterrupt again. ctypes and pydantic wrap it in errors of their own."""
    pressed = False

    def interrupt() -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    try:
        with _handled_by(interrupt):
            yield
    except Exception as error:
        if pressed:
            raise KeyboardInterrupt from error
        raise


@contextmanager
def stopping_at_ctrl_c(progress: Callable[[int, int], None]) -> Iterator[Callable[[int, int], None]]:
    """Gives a progress callback that stops the job after Ctrl+C, where nothing is half done. A second stops at once."""
    pressed = False

    def ask_to_stop() -> None:
        nonlocal pressed
        if pressed:
            raise KeyboardInterrupt
        pressed = True

    def report(done: int, total: int) -> None:
        if pressed:
            raise Stopped
        progress(done, total)

    with _handled_by(ask_to_stop):
        yield report

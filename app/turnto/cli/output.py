"""Printing for the shell: results, complaints and progress."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from turnto.words import clean


def say(lines: Iterable[str]) -> None:
    for line in lines:
        print(clean(line))


def say_json(data: object) -> None:
    print(json.dumps(data))


def complain(message: str) -> None:
    with suppress(OSError):
        print(f"turnto: {clean(message)}", file=sys.stderr)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes (done, total). The bar appears at its first call, and only on a terminal."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda done, total: None
        return
    drawn = ""

    def draw(done: int, total: int) -> None:
        nonlocal drawn
        filled = 30 * done // max(1, total)
        bar = f"{clean(title)[:36]} {'█' * filled}{'░' * (30 - filled)} {done / max(1, total):4.0%}"
        if bar != drawn:
            drawn = bar
            print(f"\r{bar}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if drawn:
            print(f"\r{' ' * len(drawn)}\r", end="", file=sys.stderr, flush=True)

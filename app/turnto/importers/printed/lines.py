"""What every reader makes of a file: its lines in reading order, with what their layout tells."""

import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

MAX_LINES = 400_000
HEADING_SIZE = 1.25
UNREAD_MARK = "\u2bd1"
"""Stands for a mark on a scan that has the size and place of a number, but could not be read."""
_CLOSERS = "\"'’”)]»」』） "


class Unreadable(Exception):
    """Why a file is no gamebook that can be imported, as a clause."""


class Gap(IntEnum):
    """The white space before a line."""

    NONE = 0
    INDENT = 1
    BLANK = 2
    WIDE = 3


class Spot(NamedTuple):
    page: int
    x: float
    y: float
    """Down the page."""


class Hyperlink(NamedTuple):
    """From one spot of a PDF to another."""

    label: str
    source: Spot
    target: Spot


@dataclass(slots=True)
class Line:
    text: str
    gap: Gap = Gap.NONE
    fill: float = 0.0
    """The share of the column that the line would take with the next word on it. Near 1, it only wrapped."""
    size: float = 1.0
    """The size of its type, where the body's is 1."""
    page: int | None = None
    place: tuple[float, float, float] | None = None
    """On a PDF's page: its left, its right, and how far down it is."""
    part: str = ""
    """What it heads in a page that `turnto export` wrote: a `section`, the `start` section, or the `back` matter."""

    def __post_init__(self) -> None:
        # An accent may come as a character of its own, which no pattern would match.
        self.text = unicodedata.normalize("NFC", self.text)

    @property
    def is_heading(self) -> bool:
        return self.size >= HEADING_SIZE and len(self.text) <= 80


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith((".", "!", "?", ":", "…", "。", "！", "？", "："))


def check_line_count(count: int) -> None:
    if count > MAX_LINES:
        raise Unreadable(f"it has more than the limit of {MAX_LINES:,} lines")

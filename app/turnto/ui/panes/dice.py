"""Dice as faces, in three sizes: pips for six-sided dice, and a number in a frame for any other."""

from collections.abc import Sequence
from typing import Literal

from turnto.ui.typeset import Line, width_of

Size = Literal["small", "medium", "large"]
ROWS: dict[Size, int] = {"small": 1, "medium": 3, "large": 5}

_PIPS = {
    None: ("     ", "  ?  ", "     "),
    1: ("     ", "  ●  ", "     "),
    2: ("    ●", "     ", "●    "),
    3: ("    ●", "  ●  ", "●    "),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_TALL_DIGITS = (
    ("┏━┓", "╺┓ ", "╺━┓", "╺━┓", "╻ ╻", "┏━╸", "┏━╸", "╺━┓", "┏━┓", "┏━┓"),
    ("┃ ┃", " ┃ ", "┏━┛", " ━┫", "┗━┫", "┗━┓", "┣━┓", "  ┃", "┣━┫", "┗━┫"),
    ("┗━┛", "╺┻╸", "┗━╸", "╺━┛", "  ╹", "╺━┛", "┗━┛", "  ╹", "┗━┛", "╺━┛"),
)


def dice(faces: Sequence[int | None], size: Size, *, pips: bool, lit: bool = False) -> list[Line]:
    """The dice side by side. None is a die that has yet to be thrown, and `lit` ones have just been."""
    drawn = [_die(face, size, pips, "rule" if face is None else "accent" if lit else "") for face in faces]
    return side_by_side(drawn, gap=0 if size == "small" else 1)


def side_by_side(blocks: Sequence[list[Line]], gap: int) -> list[Line]:
    """Joins blocks of lines from left to right, each padded to its own width."""
    lines: list[Line] = [[] for _ in range(max(map(len, blocks), default=0))]
    for place, block in enumerate(blocks):
        width = max(map(width_of, block), default=0) + (gap if place < len(blocks) - 1 else 0)
        for y, line in enumerate(lines):
            part = block[y] if y < len(block) else []
            line += [*part, (" " * (width - width_of(part)), "")]
    return lines


def _die(face: int | None, size: Size, pips: bool, colour: str) -> list[Line]:
    number = "?" if face is None else str(face)
    if size == "small":
        return [[(f"[{number}]", f"{colour} bold")]]
    if pips and face in _PIPS:
        return _solid(_PIPS[face], size, colour)
    if size == "medium":
        return _framed([f" {number} "], colour)
    if face is None:
        return _framed([" " * 9, number.center(9), " " * 9], colour)
    return _framed(["".join(row[int(digit)] for digit in number).center(9) for row in _TALL_DIGITS], colour)


def _solid(rows: Sequence[str], size: Size, colour: str) -> list[Line]:
    if size == "medium":
        return [[(f" {row} ", f"{colour} reverse")] for row in rows]
    body: list[Line] = [[(f"  {row}  ", f"{colour} reverse")] for row in rows]
    return [[("▄" * 9, colour)], *body, [("▀" * 9, colour)]]


def _framed(rows: Sequence[str], colour: str) -> list[Line]:
    edge = "─" * len(rows[0])
    body: list[Line] = [[("│", colour), (row, f"{colour or 'accent'} bold"), ("│", colour)] for row in rows]
    return [[(f"╭{edge}╮", colour)], *body, [(f"╰{edge}╯", colour)]]

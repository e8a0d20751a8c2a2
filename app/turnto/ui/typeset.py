"""Setting text in lines. Text is only ever paired with a role, never parsed, so it cannot turn into markup."""

import re
from collections.abc import Iterable

from rich.cells import cell_len, chop_cells, set_cell_size

from turnto.book.prose import Run, blocks

Span = tuple[str, str]
"""Text, and its roles."""
Line = list[Span]
# A figure stays with the word before it: ENDURANCE 22, you -2.
_GLUE = re.compile(r"(?<=[A-Z]{2}) (?=\d)| (?=-\d)")
_WORDS = rf"(?:[^ ]|{_GLUE.pattern})+ *| +"
# Chinese and Japanese break between any two characters, but not before punctuation.
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
# This takes milliseconds to compile, so it is used only on text that needs it.
_WORDS_AND_IDEOGRAPHS = rf"[{_IDEOGRAPHS}][，。、！？；：”’）》…]* *|(?:[^ {_IDEOGRAPHS}]|{_GLUE.pattern})+ *| +"


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in line)


def wrap(spans: Iterable[Span], width: int, first: Span = ("", ""), rest: Span | None = None) -> list[Line]:
    """Breaks text into lines. `first` leads the first line, and `rest` (by default a blank as wide) the others."""
    rest = rest or (" " * cell_len(first[0]), "")
    room = max(2, width - cell_len(first[0]))
    spans = list(spans)
    if len(spans) == 1 and (quick := _wrap_simply(spans[0][0], room)):
        return [[rest if place else first, (text, spans[0][1])] for place, text in enumerate(quick)]
    lines: list[Line] = [[first]]
    used = 0
    for word in _words(spans):
        size = width_of(word) - (len(word[-1][0]) - len(word[-1][0].rstrip(" ")))
        if used and used + size > room:
            lines.append([rest])
            used = 0
        for text, roles in word:
            for piece in chop_cells(text, room) if size > room else [text]:
                if size > room and used and used + cell_len(piece.rstrip(" ")) > room:
                    lines.append([rest])
                    used = 0
                line = lines[-1]
                if len(line) > 1 and line[-1][1] == roles:
                    line[-1] = (line[-1][0] + piece, roles)
                else:
                    line.append((piece, roles))
                used += cell_len(piece)
    for line in lines:
        line[-1] = (line[-1][0].rstrip(" "), line[-1][1]) if len(line) > 1 else line[-1]
    return lines


def _wrap_simply(text: str, room: int) -> list[str] | None:
    """A quick way to wrap text with one cell to a character and no word too long. Returns None for any other."""
    if cell_len(text) != len(text) or not text.isprintable():
        return None
    lines, start = [], 0
    while len(text) - start > room:
        cut = text.rfind(" ", start + 1, start + room + 1)
        if cut < 0 or text[cut + 1 : cut + 2] in (" ", "") or _GLUE.match(text, cut):
            return None
        lines.append(text[start:cut].rstrip(" "))
        start = cut + 1
    return [*lines, text[start:].rstrip(" ")]


def _words(spans: Iterable[Span]) -> Iterable[Line]:
    """Splits text into words. Each is a list of spans, as its role may change midway."""
    word: Line = []
    for text, roles in spans:
        pattern = _WORDS_AND_IDEOGRAPHS if max(text, default="") >= _IDEOGRAPHS[0] else _WORDS
        for piece in re.findall(pattern, text.replace("\n", " ").replace("\t", " ")):
            word.append((piece, roles))
            if piece[-1] == " " or piece[0] >= _IDEOGRAPHS[0]:
                yield word
                word = []
    if word:
        yield word


def paragraph(text: str, width: int, roles: str = "", lead: str = "") -> list[Line]:
    return wrap([(text, roles)], width, (lead, roles))


def prose(text: str, width: int) -> list[Line]:
    """Sets text that is in the book's markup."""
    lines: list[Line] = []
    previous = None
    for block in blocks(text):
        if lines and not (block.kind == previous and block.kind in ("item", "quote")):
            lines.append([])
        base = "accent bold" if block.kind == "heading" else ""
        spans = [(run.text, _roles(run, base)) for run in block.runs]
        if block.kind == "quote":
            lines += wrap(spans, width, ("│ ", "rule"), ("│ ", "rule"))
        else:
            lines += wrap(spans, width, (" • ", "accent") if block.kind == "item" else ("", ""))
        previous = block.kind
    return lines


def _roles(run: Run, base: str) -> str:
    roles = f"{base} italic" if run.emphasis else base
    return f"{roles} bold" if run.strong else roles


def clip(line: Iterable[Span], width: int) -> Line:
    """The line, ending in an ellipsis if it is too long."""
    line = list(line)
    if width_of(line) <= width:
        return line
    clipped: Line = []
    room = max(0, width - 1)
    for text, roles in line:
        if cell_len(text) >= room:
            return [*clipped, (set_cell_size(text, room) + "…", roles)]
        clipped.append((text, roles))
        room -= cell_len(text)
    return clipped


def spread(left: Iterable[Span], right: Iterable[Span], width: int) -> Line:
    """One line with `right` at its right edge."""
    right = list(right)
    taken = width_of(right)
    left = clip(left, width - taken - 1 if taken else width)
    return [*left, (" " * (width - width_of(left) - width_of(right)), ""), *right]


def gauge(current: int, most: int, width: int, roles: str | None = None) -> Line:
    """A bar that is full only at `most`, and empty only at nothing."""
    share = min(1, current / max(1, most))
    filled = round(share * width)
    if current < most:
        filled = min(filled, width - 1)
    if current:
        filled = max(filled, 1)
    roles = roles or ("good" if share > 0.5 else "accent" if share > 0.25 else "bad")
    return [("▆" * filled, roles), ("▁" * (width - filled), "rule")]


def ruled(title: str, width: int, note: str = "") -> Line:
    """A heading, with a rule from it to the note at the right edge."""
    ends = [(f"{title} ", "accent bold"), (f" {note}" if note else "", "dim")]
    return clip([ends[0], ("─" * (width - width_of(ends)), "rule"), ends[1]], width)

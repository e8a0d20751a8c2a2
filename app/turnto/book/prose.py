"""The little markup of a book's text: paragraphs, lists, signs, headings and emphasis."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

BlockKind = Literal["paragraph", "item", "quote", "heading"]
_MARKS: dict[str, BlockKind] = {"- ": "item", "> ": "quote", "# ": "heading"}
_INLINE = re.compile(r"\\([\\*>#-])|(\*{1,3})(?=[^\s*])((?:\\.|[^*\\])+)(?<!\s)\2")
_ESCAPED = re.compile(r"\\([\\*>#-])")


class Run(NamedTuple):
    text: str
    emphasis: bool = False
    strong: bool = False


class Block(NamedTuple):
    kind: BlockKind
    runs: list[Run]

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def escape(text: str) -> str:
    """Escapes one paragraph of plain words, so that none of it reads as markup."""
    text = text.replace("\\", "\\\\").replace("*", "\\*")
    return f"\\{text}" if text[:2] in _MARKS else text


def blocks(text: str) -> Iterator[Block]:
    """Splits a text into blocks. A paragraph's lines are joined, and each line with a mark starts a new block."""
    kind: BlockKind = "paragraph"
    lines: list[str] = []
    for line in [*(line.strip() for line in text.split("\n")), ""]:
        mark = _MARKS.get(f"{line} "[:2]) if len(line) > 2 else None
        if lines and (mark or not line or kind == "heading"):
            yield Block(kind, runs(" ".join(lines)))
            kind, lines = "paragraph", []
        if mark:
            kind, line = mark, line[2:]
        if line:
            lines.append(line.replace("\t", " "))


def runs(text: str) -> list[Run]:
    """Splits a block's text into runs of plain, emphasised and strong words."""
    found, done = [], 0
    for match in _INLINE.finditer(text):
        found.append(Run(text[done : match.start()]))
        stars = len(match[2] or "")
        found.append(Run(match[1] or _ESCAPED.sub(r"\1", match[3]), stars % 2 == 1, stars > 1))
        done = match.end()
    return [run for run in (*found, Run(text[done:])) if run.text]


def plain(text: str) -> str:
    """The words alone, with a blank line between paragraphs."""
    parts, previous = [], None
    for block in blocks(text):
        close = block.kind == previous and block.kind in ("item", "quote")
        parts += ["\n" if close else "\n\n", f"- {block.text}" if block.kind == "item" else block.text]
        previous = block.kind
    return "".join(parts[1:])

"""A book's text as paragraphs of spans, with its links found and both sides of each passage shown."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from turnto.authoring.export.references import references
from turnto.authoring.export.words.conditions import clause
from turnto.book.model import Book, Section
from turnto.book.prose import BlockKind, Run, blocks, escape
from turnto.rules import Context
from turnto.words import clean

_SLOT = re.compile(r"\{(\w+)\}")
# It stands on both sides of our own words within the book's, which are cleaned of it.
_CUE = "\x01"


class Span(NamedTuple):
    text: str
    emphasis: bool = False
    strong: bool = False
    is_cue: bool = False
    to: int | None = None


class Paragraph(NamedTuple):
    kind: BlockKind
    spans: list[Span]


def fit_for_xml(text: str) -> str:
    """The text without the characters that an EPUB, or the SVG of a graph, may not hold."""
    return re.sub("[\ufffe\uffff]", "", clean(text))


def paragraphs(book: Book, markup: str, targets: Collection[int] = ()) -> list[Paragraph]:
    """`targets` are the sections to link to, where the text names them."""
    return [Paragraph(block.kind, linked(book, [*_with_cues(block.runs)], targets)) for block in blocks(markup)]


def _with_cues(runs: list[Run]) -> Iterator[Span]:
    is_cue = False
    for run in runs:
        for place, words in enumerate(run.text.split(_CUE)):
            is_cue = is_cue != (place > 0)
            if words:
                yield Span(words, run.emphasis, run.strong, is_cue)


def linked(book: Book, spans: list[Span], targets: Collection[int]) -> list[Span]:
    """The spans, with each number that sends the reader to one of the targets cut out as a link."""
    links = references(book, "".join(span.text for span in spans), targets)
    cut, start = [], 0
    for span in spans:
        done, end = 0, start + len(span.text)
        for link in (link for link in links if start <= link.start() and link.end() <= end and not span.is_cue):
            cut += [span._replace(text=span.text[done : link.start() - start]), Span(link[0], to=int(link[0]))]
            done = link.end() - start
        cut.append(span._replace(text=span.text[done:]))
        start = end
    return [span for span in cut if span.text]


def with_passages(context: Context, section: Section) -> str:
    """The section's markup, with each passage in brackets behind its condition."""

    def bracketed(slot: re.Match[str]) -> str:
        passage = section.passages.get(slot[1])
        if passage is None:
            return slot[0]
        text, otherwise = clean(passage.text), clean(passage.else_)
        sides = [(f"If {clause(context, passage.if_)}:", text), ("Otherwise:", otherwise)]
        if not text.strip():
            sides = [(f"Unless {clause(context, passage.if_)}:", otherwise)]
        told = [(cue, words) for cue, words in sides if words.strip()]
        if not told:
            return ""
        inside = " ".join(_side(f"{'' if place else '['}{cue}", words) for place, (cue, words) in enumerate(told))
        last = told[-1][1]
        before = "" if slot.start() == 0 or slot.string[slot.start() - 1].isspace() else " "
        return f"{before}{inside}{_CUE}]{_CUE}{last[len(last.rstrip()) :]}"

    text = clean(section.text)
    if section.passages:
        # Passages that make up a whole paragraph are easier to pick from when each has its own.
        text = re.sub(r"(?m)^(?:\{\w+\})+$", lambda line: line[0].replace("}{", "}\n\n{"), text)
    return _SLOT.sub(bracketed, text)


def _side(cue: str, words: str) -> str:
    gap = "\n" if words.lstrip().startswith(("- ", "> ", "# ")) else " "
    return f"{_CUE}{escape(clean(cue))}{_CUE}{gap}{words.strip()}"

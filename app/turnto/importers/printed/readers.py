"""Choosing the reader for a file, by its content first and its name second."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from turnto.book.reading import decode, read_bytes
from turnto.importers.printed.lines import Line, Unreadable
from turnto.importers.printed.pdf import has_text, read_pdf
from turnto.importers.printed.picture_pages import with_scans
from turnto.importers.printed.plain_text import read_text
from turnto.importers.printed.webpage import looks_like_html, read_html

MAX_PDF_BYTES = 2**30
_JUNK = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_MARKDOWN_SIGNS = re.compile(r"^#{1,6} \S|^\*\*§?[0-9]+\.?\*\*|\]\(#", re.M)
_OTHER_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")


class Reading(NamedTuple):
    lines: list[Line]
    title: str = ""
    pictures: Sequence[int] = ()
    """The numbers of the pages that are only pictures."""
    doubts: Sequence[str] = ()


def readings_of(path: Path, progress: Callable[[int, int], None] | None) -> Iterator[Reading]:
    """The ways to read a file as lines, the likeliest first.

    A file with pages has a second: where each section has a page, what looked like page numbers are headings.
    """
    if _is_pdf(path):
        yield from pdf_readings(path, progress)
        return
    text, suffix = _text_of(path), path.suffix.lower()
    if looks_like_html(text) or (suffix in (".html", ".htm", ".xhtml") and re.search(r"(?i)</\w+>|<(?:p|br)\b", text)):
        yield Reading(*read_html(text))
    elif suffix in (".md", ".markdown") or len(_MARKDOWN_SIGNS.findall(text[:200_000])) >= 3:
        from turnto.importers.printed.markdown import read_markdown

        yield Reading(read_markdown(text))
    else:
        yield Reading(read_text(text))
        if "\f" in text:
            yield Reading(read_text(text, numbers_are_headings=True))


def pdf_readings(
    path: Path, progress: Callable[[int, int], None] | None, scanned: Sequence[int] = ()
) -> Iterator[Reading]:
    """The ways to read a PDF, with the pages numbered in `scanned` read by OCR."""
    from turnto.importers.printed.pdf_words import pages_of_words

    raw, doubts = read_bytes(path, MAX_PDF_BYTES), list[str]()
    pages, pictures = pages_of_words(raw, None if scanned else progress)
    if scanned:
        from turnto.importers.printed.scans import read_scans

        scans, doubts = read_scans(raw, scanned, progress)
        pages = with_scans(pages, scans)
    if has_text(pages):
        yield Reading(read_pdf(pages), pictures=pictures, doubts=doubts)
        yield Reading(read_pdf(pages, numbers_are_headings=True), pictures=pictures, doubts=doubts)
    elif pictures and not scanned:
        yield Reading([], pictures=pictures)
    else:
        raise Unreadable("this PDF has no text layer, and no words were found in its pictures")


def _is_pdf(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return bool(re.search(rb"%PDF-[0-9]", file.read(1024)))
    except OSError:
        # Reading it as text reports the cause.
        return False


def _text_of(path: Path) -> str:
    raw = read_bytes(path)
    if raw.startswith(_OTHER_DOCUMENTS):
        raise Unreadable("this is a word processor's file, an e-book or an archive. Save the book as PDF, text or HTML")
    text = _COLOUR_CODE.sub("", decode(raw)).replace("\xa0", " ")
    if not text.strip():
        raise Unreadable("the file is empty")
    sample = text[:100_000]
    if len(_JUNK.findall(sample)) > max(8, len(sample) / 30):
        raise Unreadable(
            "this PDF is damaged" if path.suffix.lower() == ".pdf" else "this is not a PDF, text, Markdown or HTML"
        )
    return text

"""Choosing the reader for a file, by its content first and its name second."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from turnto.book.reading import read_bytes
from turnto.importers.members import MAX_UNPACKED_BYTES, is_zip
from turnto.importers.printed.anchors import read_linked_html
from turnto.importers.printed.lines import Hyperlink, Line, Unreadable
from turnto.importers.printed.pdf import has_text, read_pdf
from turnto.importers.printed.pdf_links import numbered_by_hyperlinks
from turnto.importers.printed.picture_pages import with_scans
from turnto.importers.printed.plain_text import read_text
from turnto.importers.printed.rtf import is_rtf, read_rtf
from turnto.importers.printed.text_formats import as_text, is_html, is_markdown

MAX_PDF_BYTES = 2**30
_NUMBERED_HERE = (
    "The sections have no numbers, so they were numbered in the order of the places that hyperlinks lead to."
)
_JUNK = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
# A DOCX with a password is wrapped in the old format, as a stream of this name.
_LOCKED_DOCX = "EncryptedPackage".encode("utf-16-le")


class Reading(NamedTuple):
    lines: list[Line]
    title: str = ""
    starts: Mapping[int, int] = {}
    """The line that heads each section, where that need not be worked out."""
    pictures: Sequence[int] = ()
    """The numbers of the pages that are only pictures."""
    doubts: Sequence[str] = ()
    hyperlinks: Sequence[Hyperlink] = ()
    start: int | None = None
    """The first section, where the numbers do not show it."""
    notice: str = ""


def readings_of(path: Path, progress: Callable[[int, int], None] | None) -> Iterator[Reading]:
    """The ways to read a file as lines, the likeliest first.

    A file with pages has a second: where each section has a page, what looked like page numbers are headings.
    """
    if os.path.isdir(path) or is_zip(path):  # noqa: PTH112 (Path.is_dir can raise)
        from turnto.importers.printed.holders import read_holder

        yield Reading(*read_holder(path))
        return
    head = _head_of(path)
    if is_rtf(head):
        yield Reading(read_rtf(read_bytes(path, MAX_UNPACKED_BYTES)))
        return
    if head.startswith(_OLD_OFFICE_FILE):
        if _LOCKED_DOCX in read_bytes(path, MAX_UNPACKED_BYTES):
            raise Unreadable("it is locked with a password. Save a copy without one, and add that")
        raise Unreadable("this is an old Word file. Open it in Word or LibreOffice, save it as DOCX, and add that")
    if re.search(rb"%PDF-[0-9]", head):
        yield from pdf_readings(path, progress)
        return
    text, suffix = _text_of(path), path.suffix.lower()
    if is_html(text, suffix):
        yield Reading(*read_linked_html(text))
    elif is_markdown(text, suffix):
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
    pages, pictures, hyperlinks = pages_of_words(raw, None if scanned else progress)
    if scanned:
        from turnto.importers.printed.scans import read_scans

        scans, doubts = read_scans(raw, scanned, progress)
        pages = with_scans(pages, scans)
    if has_text(pages):
        first = Reading(read_pdf(pages), pictures=pictures, doubts=doubts, hyperlinks=hyperlinks)
        yield first
        yield first._replace(lines=read_pdf(pages, numbers_are_headings=True))
        if numbered := numbered_by_hyperlinks(first.lines, hyperlinks):
            yield Reading(numbered[0], starts=numbered[1], doubts=[*doubts, _NUMBERED_HERE])
    elif pictures and not scanned:
        yield Reading([], pictures=pictures)
    else:
        raise Unreadable("this PDF has no text layer, and no words were found in its pictures")


def _head_of(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(1024)
    except OSError:
        # Reading it as text reports the cause.
        return b""


def _text_of(path: Path) -> str:
    raw = read_bytes(path)
    text = as_text(raw)
    if not text.strip():
        raise Unreadable("the file is empty")
    sample = text[:100_000]
    if len(_JUNK.findall(sample)) > max(8, len(sample) / 30):
        if path.suffix.lower() in (".pdf", ".epub", ".docx", ".rtf", ".zip"):
            raise Unreadable(f"this {path.suffix[1:].upper()} is damaged")
        raise Unreadable("this is not a PDF, EPUB, DOCX, RTF, text, Markdown or HTML")
    return text

"""Taking the words of a PDF's pages, and where each stands, from PDFium."""

import ctypes
import math
import re
from collections.abc import Callable

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from turnto.book.reading import MAX_TEXT_BYTES
from turnto.importers.printed.columns import Word
from turnto.importers.printed.lines import Unreadable
from turnto.words import clean

MAX_PDF_PAGES = 3_000
MAX_PAGE_CHARACTERS = 200_000
# PDFium puts one of the two marks in place of a hyphen at the end of a line, and of the line break.
_WORD = re.compile(r"[^\s\x00\x02\ufffe]+[\x02\ufffe]?|\n")
_SPELLING = str.maketrans({"\x02": "-", "\ufffe": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_Box = tuple[float, float, float, float]


def pages_of_words(raw: bytes, progress: Callable[[int, int], None] | None) -> list[list[Word]]:
    """Each page's words in the order in which they are drawn."""
    try:
        with pdfium.PdfDocument(raw) as document:
            return _read(document, progress)
    except pdfium.PdfiumError as error:
        locked = getattr(error, "err_code", None) in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY)
        raise Unreadable("this PDF is locked with a password" if locked else "this PDF is damaged") from None


def _read(document: pdfium.PdfDocument, progress: Callable[[int, int], None] | None) -> list[list[Word]]:
    count, characters, pages = len(document), 0, []
    if count > MAX_PDF_PAGES:
        raise Unreadable(f"it has more than the limit of {MAX_PDF_PAGES:,} pages")
    for index in range(count):
        page = document[index]
        text_page = page.get_textpage()
        characters += (on_page := text_page.count_chars())
        if on_page > MAX_PAGE_CHARACTERS or characters > MAX_TEXT_BYTES:
            raise Unreadable(
                f"its text is over the limit of {MAX_TEXT_BYTES // 2**20} MiB, or {MAX_PAGE_CHARACTERS:,} letters a page"
            )
        pages.append(_words(text_page))
        page.close()
        if progress:
            progress(index + 1, count)
    return pages


def _text(text_page: pdfium.PdfTextPage) -> str:
    """One character for each of PDFium's, so that their indexes agree."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range(errors="replace") if count > 0 else ""
    if len(text) == count:
        return text
    codes = (pdfium_c.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(chr(code) if code < 0x110000 else " " for code in codes)


def _words(text_page: pdfium.PdfTextPage) -> list[Word]:
    rect, handle, measure = pdfium_c.FS_RECTF(), text_page.raw, pdfium_c.FPDFText_GetLooseCharBox
    pointer = ctypes.byref(rect)

    def box(index: int) -> _Box:
        measure(handle, index, pointer)
        return rect.left, rect.right, rect.bottom, rect.top

    found: list[tuple[str, _Box, _Box, int]] = []
    row = 0
    for match in _WORD.finditer(_text(text_page)):
        text = match[0]
        if text == "\n":
            row += 1
            continue
        spelled = text if text.isascii() and text.isprintable() else clean(text.translate(_SPELLING))
        if spelled:
            first, last = box(match.start()), box(match.end() - 1)
            if math.isfinite(sum(first) + sum(last)):
                found.append((spelled, first, last, row))
        row += text[-1] in "\x02\ufffe"
    return _upright(found)


def _upright(found: list[tuple[str, _Box, _Box, int]]) -> list[Word]:
    """The words of a page that may be scanned askew or on its side, as if it were straight."""
    starts = {row: first for _, first, _, row in reversed(found)}
    ends = {row: last for _, _, last, row in found}
    slopes = [
        (end[0] - start[0], (end[2] + end[3] - start[2] - start[3]) / 2)
        for start, end in ((starts[row], ends[row]) for row in ends)
    ]
    angles = [math.atan2(rise, run + 1e-6) for run, rise in slopes if math.hypot(run, rise) > 60]
    angle = sorted(angles)[len(angles) // 2] if angles else 0.0
    cos, sin = math.cos(angle), math.sin(angle)
    on_side = abs(sin) > abs(cos)
    words = []
    for text, (left, right, bottom, top), (end_left, end_right, end_bottom, end_top), row in found:
        x, y, end_x, end_y = (
            (left + right) / 2,
            (bottom + top) / 2,
            (end_left + end_right) / 2,
            (end_bottom + end_top) / 2,
        )
        if on_side:
            width, end_width, height = top - bottom, end_top - end_bottom, end_right - end_left
        else:
            width, end_width, height = right - left, end_right - end_left, end_top - end_bottom
        start, end = x * cos + y * sin - width / 2, end_x * cos + end_y * sin + end_width / 2
        words.append(Word(end_x * sin - end_y * cos, start, max(start, end), max(height, 1.0), text, row))
    return words

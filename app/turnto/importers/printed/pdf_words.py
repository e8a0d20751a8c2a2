"""Taking the words of a PDF's pages, and where each stands, from PDFium."""

import ctypes
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from turnto.book.reading import MAX_TEXT_BYTES
from turnto.importers.printed.columns import Word
from turnto.importers.printed.lines import Hyperlink, Spot, Unreadable
from turnto.words import one_line

MAX_PDF_PAGES = 3_000
MAX_PAGE_CHARACTERS = 200_000
# PDFium puts one of the two marks in place of a hyphen at the end of a line, and of the line break.
_ROW = re.compile(r"[^\s\x00\x02\ufffe](?:[^\r\n\x02\ufffe]*[^\s\x02\ufffe])?[\x02\ufffe]?")
_WORD = re.compile(r"[^\s\x00]+")
_SPELLING = str.maketrans(
    {"\x00": " ", "\x02": "-", "\ufffe": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_LONGEST_STAMP = 500
"""In letters: the most text that a scanner or a download site is taken to put on a picture."""
_MOST_HYPERLINKS_ON_A_PAGE = 200
_HALF_A_LINE = 6
_ROWS_PER_SAMPLE = 6
_LETTERS_IN_TWO_COLUMNS = 38
_Box = tuple[float, float, float, float]
_Span = tuple[int, int]


class PdfText(NamedTuple):
    pages: list[list[Word]]
    """Each page's words in the order in which they are drawn."""
    pictures: list[int]
    """The numbers of the pages that are only pictures."""
    hyperlinks: list[Hyperlink]


def pages_of_words(raw: bytes, progress: Callable[[int, int], None] | None) -> PdfText:
    try:
        with pdfium.PdfDocument(raw) as document:
            return _read(document, progress)
    except pdfium.PdfiumError as error:
        locked = getattr(error, "err_code", None) in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY)
        raise Unreadable("this PDF is locked with a password" if locked else "this PDF is damaged") from None


def _read(document: pdfium.PdfDocument, progress: Callable[[int, int], None] | None) -> PdfText:
    count, characters, pages, pictures = len(document), 0, [], []
    hyperlinks: list[Hyperlink] = []
    if count > MAX_PDF_PAGES:
        raise Unreadable(f"it has more than the limit of {MAX_PDF_PAGES:,} pages")
    for index in range(count):
        page = document[index]
        text_page = page.get_textpage()
        characters += (on_page := text_page.count_chars())
        if on_page > MAX_PAGE_CHARACTERS or characters > MAX_TEXT_BYTES:
            raise Unreadable(
                f"its text is over the limit of {MAX_TEXT_BYTES // 2**20} MiB, "
                f"or {MAX_PAGE_CHARACTERS:,} letters a page"
            )
        pages.append(_words(text_page))
        hyperlinks += islice(_hyperlinks(document, page, text_page, index + 1), _MOST_HYPERLINKS_ON_A_PAGE)
        if on_page < _LONGEST_STAMP and _has_picture(page):
            pictures.append(index + 1)
        page.close()
        if progress:
            progress(index + 1, count)
    return PdfText(pages, pictures, hyperlinks)


def _hyperlinks(
    document: pdfium.PdfDocument, page: pdfium.PdfPage, text_page: pdfium.PdfTextPage, number: int
) -> Iterator[Hyperlink]:
    """A page's hyperlinks to spots in the same file."""
    position, link, box = ctypes.c_int(0), pdfium_c.FPDF_LINK(), pdfium_c.FS_RECTF()
    has_x, has_y, has_zoom = (pdfium_c.FPDF_BOOL() for _ in range(3))
    x, y, zoom = (ctypes.c_float() for _ in range(3))
    while pdfium_c.FPDFLink_Enumerate(page.raw, position, link):
        target = pdfium_c.FPDFLink_GetDest(document.raw, link)
        is_placed = target and pdfium_c.FPDFDest_GetLocationInPage(target, has_x, has_y, has_zoom, x, y, zoom)
        if not (is_placed and has_y and pdfium_c.FPDFLink_GetAnnotRect(link, box)):
            continue
        middle = (box.top + box.bottom) / 2
        yield Hyperlink(
            one_line(text_page.get_text_bounded(box.left + 1, middle - 1, box.right - 1, middle + 1)),
            Spot(number, (box.left + box.right) / 2, -middle),
            Spot(
                pdfium_c.FPDFDest_GetDestPageIndex(document.raw, target) + 1,
                x.value if has_x else 0,
                _HALF_A_LINE - y.value,
            ),
        )


def _has_picture(page: pdfium.PdfPage) -> bool:
    """Whether a page has an image, or so many shapes that they may be the outlines of letters."""
    kinds = [part.type for part in islice(page.get_objects(), 1000)]
    return pdfium_c.FPDF_PAGEOBJ_IMAGE in kinds or kinds.count(pdfium_c.FPDF_PAGEOBJ_PATH) > 50


def _text(text_page: pdfium.PdfTextPage) -> str:
    """A page's text, with one character for each of PDFium's so that their indexes agree."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range(errors="replace") if count > 0 else ""
    if len(text) == count:
        return text
    codes = (pdfium_c.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(chr(code) if code < 0x110000 else " " for code in codes)


def _words(text_page: pdfium.PdfTextPage) -> list[Word]:
    text, box = _text(text_page), _box_reader(text_page)
    rows = [row.span() for row in _ROW.finditer(text)]
    if abs(angle := _slant([(box(start), box(end - 1)) for start, end in rows[:: 1 + len(rows) // 20]])) > 0.001:
        box = _straightened(box, angle)

    def words_at(row: int, spans: Iterable[_Span]) -> list[Word]:
        words = []
        for first, after in spans:
            left, (_, right, bottom, top) = box(first)[0], box(after - 1)
            if (spelled := _spelled(text[first:after])) and math.isfinite(left + right + bottom + top):
                words.append(Word((bottom + top) / -2, left, right, top - bottom or 1.0, spelled, row))
        return words

    def each_word(row: int) -> list[Word]:
        return words_at(row, (match.span() for match in _WORD.finditer(text, *rows[row])))

    # To measure every word is most of an import's work, and is needed only where rows are drawn across columns.
    longest = sorted(range(len(rows)), key=lambda row: rows[row][1] - rows[row][0])[-1:]
    if any(_may_cross_a_gutter(text, rows[row], box) for row in (*longest, *range(0, len(rows), _ROWS_PER_SAMPLE))):
        return [word for row in range(len(rows)) for word in each_word(row)]
    return [word for row, span in enumerate(rows) for word in words_at(row, _ends_and_middle(text, span))]


def _may_cross_a_gutter(text: str, row: _Span, box: Callable[[int], _Box]) -> bool:
    """Whether a long row has a gap that is wide, and wider than its others."""
    spans = [match.span() for match in _WORD.finditer(text, *row)]
    if len(spans) < 2 or sum(end - start + 1 for start, end in spans) <= _LETTERS_IN_TWO_COLUMNS:
        return False
    gaps = [abs(box(start)[0] - box(end - 1)[1]) for (_, end), (start, _) in pairwise(spans)]
    _, _, bottom, top = box(spans[0][1] - 1)
    height = top - bottom or 1.0
    return max(gaps) > max(0.5 * height, 1.2 * min(gaps))


def _ends_and_middle(text: str, row: _Span) -> list[_Span]:
    """A row's first word, its last, and all between as one."""
    start, end = row
    first, last = text.find(" ", start, end), text.rfind(" ", start, end)
    if last - first < 2 or "  " in text[start:end]:
        return [match.span() for match in _WORD.finditer(text, start, end)]
    return [(start, first), (first + 1, last), (last + 1, end)]


def _spelled(text: str) -> str:
    return text if text.isascii() and text.isprintable() else one_line(text.translate(_SPELLING))


# With no types declared for its arguments, ctypes does not check them at each call, which halves the cost.
_measure = type(pdfium_c.FPDFText_GetLooseCharBox)(
    ctypes.cast(pdfium_c.FPDFText_GetLooseCharBox, ctypes.c_void_p).value
)


def _box_reader(text_page: pdfium.PdfTextPage) -> Callable[[int], _Box]:
    """A function that gives a character's box. It calls PDFium directly, as it may run twice for every word."""
    rect, handle = pdfium_c.FS_RECTF(), text_page.raw
    pointer = ctypes.byref(rect)

    def box(index: int) -> _Box:
        _measure(handle, index, pointer)
        return rect.left, rect.right, rect.bottom, rect.top

    return box


def _slant(row_ends: list[tuple[_Box, _Box]]) -> float:
    """The angle at which a page was scanned, be it askew or on its side."""
    slopes = [(end[0] - start[0], (end[2] + end[3] - start[2] - start[3]) / 2) for start, end in row_ends]
    angles = sorted(math.atan2(rise, run) for run, rise in slopes if 60 < math.hypot(run, rise) < math.inf)
    return angles[len(angles) // 2] if angles else 0.0


def _straightened(box: Callable[[int], _Box], angle: float) -> Callable[[int], _Box]:
    cos, sin = math.cos(angle), math.sin(angle)

    def straight(index: int) -> _Box:
        left, right, bottom, top = box(index)
        x, y, across, up = (left + right) / 2, (bottom + top) / 2, (right - left) / 2, (top - bottom) / 2
        if abs(sin) > abs(cos):
            across, up = up, across
        x, y = x * cos + y * sin, y * cos - x * sin
        return x - across, x + across, y - up, y + up

    return straight

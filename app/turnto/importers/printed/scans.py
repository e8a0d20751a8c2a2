"""Reading the pages of a PDF that are only pictures: by Tesseract, on every core, and each page only once."""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image
from pydantic import TypeAdapter

from turnto import paths
from turnto.importers.printed.columns import Word, text_of
from turnto.importers.printed.language import Language, language_of, load_language
from turnto.importers.printed.lines import Unreadable
from turnto.importers.printed.scanned_page import LONG_SIDE, words_on
from turnto.importers.printed.tesseract import HOW_TO_INSTALL, Tesseract, is_installed
from turnto.words import counted

_CACHE_VERSION = 2
"""Raise it when the same picture would give other words."""
_SECONDS_BETWEEN_REPORTS = 0.2
_WORDS_TO_TELL_A_LANGUAGE = 60
_STORED_WORDS = TypeAdapter(list[Word])


def read_scans(
    raw: bytes, pages: Sequence[int], progress: Callable[[int, int], None] | None
) -> tuple[dict[int, list[Word]], list[str]]:
    """The words on those pages, which count from 1, and any doubts. If `progress` raises, every process is ended."""
    if not is_installed():
        raise Unreadable(
            f"this PDF has {counted(len(pages), 'page')} with a picture and no text layer. {HOW_TO_INSTALL}"
        )
    try:
        with pdfium.PdfDocument(raw) as document:
            folder = paths.home() / "cache" / "scans" / f"{hashlib.sha256(raw).hexdigest()[:24]}-{_CACHE_VERSION}"
            return _Scanner(document, folder, pages, progress).read()
    except pdfium.PdfiumError:
        raise Unreadable("this PDF is damaged") from None


class _Scanner:
    def __init__(
        self,
        document: pdfium.PdfDocument,
        cache: Path,
        pages: Sequence[int],
        progress: Callable[[int, int], None] | None,
    ) -> None:
        self._document, self._cache, self._pages, self._progress = document, cache, pages, progress
        self._tesseract, self._cores = Tesseract(), os.cpu_count() or 1
        self._done: set[int] = set()

    def read(self) -> tuple[dict[int, list[Word]], list[str]]:
        try:
            return self._read_in_its_language()
        except Unreadable:
            # Ctrl+C kills Tesseract too. That is no failure, and the callback will say so.
            self._report({})
            raise

    def _read_in_its_language(self) -> tuple[dict[int, list[Word]], list[str]]:
        installed, usual = self._tesseract.languages(), load_language().tesseract
        if not installed:
            raise Unreadable(f"Tesseract has no language data. Install its `{usual}` data")
        first_try = usual if usual in installed else installed[0]
        language = self._language(first_try)
        if language.tesseract in installed:
            return self._read(self._pages, language.tesseract), []
        advice = (
            f"The book seems to be in {language.name}, for which Tesseract has no data, so expect misread words. "
            f"Install its `{language.tesseract}` data, then add the book again with `--replace`."
        )
        return self._read(self._pages, first_try), [advice] if language.tesseract else []

    def _language(self, first_try: str) -> Language:
        """The book's language, from a few pages in its middle."""
        middle, words = len(self._pages) // 2, list[Word]()
        pages = [*self._pages[middle:], *self._pages[:middle]]
        while pages and len(words) < _WORDS_TO_TELL_A_LANGUAGE:
            words += [word for page in self._read(pages[:2], first_try).values() for word in page]
            del pages[:2]
        return language_of(text_of(words))

    def _read(self, pages: Sequence[int], language: str) -> dict[int, list[Word]]:
        files = {page: self._cache / f"{language}-{page}.json" for page in pages}
        found = {page: words for page, file in files.items() if (words := _cached(file)) is not None}
        waiting = [page for page in reversed(pages) if page not in found]
        running: dict[Future[list[Word]], int] = {}
        with ThreadPoolExecutor(self._cores) as pool:
            try:
                while waiting or running:
                    self._report(found)
                    # PDFium may be used by one thread only. One page is drawn ahead, so that no core waits.
                    if waiting and len(running) <= self._cores:
                        page = waiting.pop()
                        running[pool.submit(self._read_page, self._picture(page), language, files[page])] = page
                        continue
                    for job in wait(running, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done:
                        found[running.pop(job)] = job.result()
            except BaseException:
                self._tesseract.stop()
                raise
        self._report(found)
        return dict(sorted(found.items()))

    def _report(self, found: dict[int, list[Word]]) -> None:
        self._done.update(found)
        if self._progress:
            self._progress(len(self._done), len(self._pages))

    def _picture(self, number: int) -> Image.Image:
        """The page without its text, which is a stamp or a watermark that would hide the words under it."""
        page = self._document[number - 1]
        for text in page.get_objects([pdfium_c.FPDF_PAGEOBJ_TEXT]):
            pdfium_c.FPDFTextObj_SetTextRenderMode(text.raw, pdfium_c.FPDF_TEXTRENDERMODE_INVISIBLE)
        bitmap = page.render(scale=LONG_SIDE / max(page.get_size()), grayscale=True, draw_annots=False)
        picture: Image.Image = bitmap.to_pil().copy()
        bitmap.close()
        page.close()
        return picture

    def _read_page(self, picture: Image.Image, language: str, file: Path) -> list[Word]:
        words = words_on(picture, self._tesseract, language)
        # A file that is cut short is no JSON, and so is read again.
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(_STORED_WORDS.dump_json(words))
        return words


def _cached(file: Path) -> list[Word] | None:
    try:
        return _STORED_WORDS.validate_json(file.read_bytes())
    except (OSError, ValueError):
        return None

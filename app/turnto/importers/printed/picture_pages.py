"""Deciding which of a PDF's picture pages are scanned text, and putting their words among those of the text layer."""

from collections.abc import Sequence
from itertools import pairwise

from turnto.importers.printed.columns import Word, body_height, text_of
from turnto.importers.printed.headings import Outline
from turnto.importers.printed.lines import Line

_WORDS_TO_MEASURE = 100


def pages_to_scan(pictures: Sequence[int], lines: Sequence[Line], outline: Outline) -> list[int]:
    """The picture pages that lie where the run of sections has a gap. Any other is a cover or an illustration."""
    places = [(heading.number, lines[heading.line].page or 0) for heading in outline.headings]
    if not pictures or len(pictures) > 2 * len({page for _, page in places}):
        return list(pictures)
    last = max(number for number, _ in places)
    beyond = last + (2 if outline.linked.intersection(range(last + 1, last + 10)) else 1)
    # The opening may have no number.
    run = [(0 if 1 in outline.linked else 1, 0), *places, (beyond, max(pictures))]
    gaps = [(start, end) for (low, start), (high, end) in pairwise(run) if high - low > 1]
    return [page for page in pictures if any(start < page <= end for start, end in gaps)]


def with_scans(pages: list[list[Word]], scans: dict[int, list[Word]]) -> list[list[Word]]:
    """The pages, with the scanned words wherever those hold most of the text, at the size of the text layer's type."""
    scans = {page: words for page, words in scans.items() if len(text_of(words)) > len(text_of(pages[page - 1]))}
    layer = [word for page, words in enumerate(pages, 1) if page not in scans for word in words]
    scale = body_height(layer) / body_height([word for words in scans.values() for word in words])
    if len(layer) < _WORDS_TO_MEASURE:
        scale = 1

    def scaled(word: Word) -> Word:
        return Word(word.y * scale, word.left * scale, word.right * scale, word.height * scale, *word[4:])

    return [list(map(scaled, scans[page])) if page in scans else words for page, words in enumerate(pages, 1)]

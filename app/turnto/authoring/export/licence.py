"""Knowing Project Aon's books in any form, as their licence forbids passing them on."""

import re

from turnto.authoring.export.references import is_as_printed
from turnto.book import series
from turnto.book.model import Book

_IMPRINT = re.compile(r"(?i)\b(?:project|proyecto|projet|progetto|projekt) ?aon\b|\bjoe\s+dever\b")


def is_project_aons(book: Book) -> bool:
    """By how it was read, by its links and foes or, for an imported copy, by its title or its imprint."""
    # Only the importer of their XML and their editions gives a book rules of its own.
    if series.volume(book.rule_file or "") or (book.own_rules and book.prints_foes):
        return True
    if is_as_printed(book):
        is_named = any(series.volume(name) or series.other_series(name) for name in (book.title, book.id))
        texts = [book.title, book.credit, book.intro, *(page.text for page in book.pages)]
        texts += [section.text for section in book.sections.values()]
        if is_named or any(map(_IMPRINT.search, texts)):
            return True
    return series.recognise(book) is not None

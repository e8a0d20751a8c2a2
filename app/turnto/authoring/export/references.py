"""Finding the numbers in a book's words that send the reader to a section."""

import re
from collections.abc import Collection

from turnto.book.model import Book, Section
from turnto.importers.printed.language import language_codes, load_language
from turnto.importers.printed.links import LinkStyle, find_links

NUMBER = re.compile(r"(?<![0-9])[0-9]{1,6}(?![0-9])")
_NAMED = re.compile(r"(?i)(?:\b(?:section|paragraph) |§ ?|\((?=[0-9]+\)))([0-9]+)")


def references(book: Book, words: str, targets: Collection[int]) -> list[re.Match[str]]:
    """Each place where the words name one of those sections, as in "turn to 12" and not in "pay 12"."""
    numbers = [number for number in NUMBER.finditer(words) if int(number[0]) in targets]
    if not numbers:
        return []
    style = LinkStyle(load_language(book.language)) if book.language in language_codes() else LinkStyle()
    ends = {link.end for link in find_links(words, style)} | {named.end() for named in _NAMED.finditer(words)}
    return [number for number in numbers if number.end() in ends]


def is_as_printed(book: Book) -> bool:
    """Whether the book was imported, so that its text has all its choices and rules in it already."""
    return book.prints_foes and (book.by_hand or book.rule_file is not None)


def open_links(section: Section) -> set[int]:
    """The sections that it leads to, but for the answers to its puzzle."""
    return {choice.to for choice in section.choices if not choice.answer}

"""Reading a zip or a folder that is one book: an EPUB, a DOCX, or a file for each section."""

import re
from pathlib import Path

from turnto.importers.members import Member, members_of
from turnto.importers.printed.epub import CONTAINER, read_epub
from turnto.importers.printed.lines import Line, Unreadable
from turnto.importers.printed.packages import Package
from turnto.importers.printed.section_files import SectionFiles, books_of_sections
from turnto.importers.printed.section_text import read_sections

_WORD_DOCUMENT = re.compile(r"word/document[0-9]*\.xml", re.I)
_DOCUMENT_SUFFIXES = (".epub", ".docx", ".odt")


def is_one_book(path: Path, members: dict[str, Member]) -> bool:
    """Whether a zip or a folder is to be read as a whole, and not as the books that it holds."""
    is_document = path.suffix.lower() in _DOCUMENT_SUFFIXES or "mimetype" in members
    return is_document or CONTAINER in Package(path, members) or bool(_word_document(members) or _sections(members))


def read_holder(path: Path) -> tuple[list[Line], str, dict[int, int]]:
    """The book's lines, its title, and the line that heads each section where its files tell that."""
    members = members_of(path)
    package = Package(path, members)
    if CONTAINER in package:
        return *read_epub(package), {}
    if document := _word_document(members):
        from turnto.importers.printed.docx import read_docx

        return *read_docx(package, document), {}
    if book := _sections(members):
        lines, starts = read_sections(book.sections, book.front)
        return lines, "", starts
    if "content.xml" in package:
        raise Unreadable("this is an OpenDocument file. Save it as DOCX, and add that")
    if part := {".epub": CONTAINER, ".docx": "word/document.xml"}.get(path.suffix.lower()):
        raise package.damaged(part, "is missing")
    raise Unreadable("it is not an EPUB or a DOCX, and has no file for each section, such as 1.txt and 2.txt")


def _word_document(members: dict[str, Member]) -> str | None:
    return next(filter(_WORD_DOCUMENT.fullmatch, members), None)


def _sections(members: dict[str, Member]) -> SectionFiles | None:
    return next((book for book in books_of_sections(members.values()) if not book.root), None)

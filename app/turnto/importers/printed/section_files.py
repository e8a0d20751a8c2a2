"""Knowing a book that has a file for each section from a collection of books."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote

from turnto.errors import FileError
from turnto.importers.members import Member
from turnto.importers.printed.foes import FoeFinder
from turnto.importers.printed.headings import find_outline
from turnto.importers.printed.lines import Unreadable
from turnto.importers.printed.links import link_style_of
from turnto.importers.printed.section_text import lines_in, text_in

PAGE_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".rtf")
_BOOK_SUFFIXES = (*PAGE_SUFFIXES, ".toml", ".xml", ".pdf", ".epub", ".docx", ".doc", ".zip")
# The number that a name begins with, or else its last.
_NUMBERED = re.compile(r"()0*([0-9]{1,5})(?![0-9]).*|(.*[^0-9])0*([0-9]{1,5})[^0-9]*")
_SAMPLE = 7
_LARGEST_SECTION = 200_000


@dataclass(frozen=True)
class SectionFiles:
    root: str
    """The folder that is the book. It is empty where that is the whole zip or folder."""
    sections: list[tuple[int, Member]]
    front: list[Member]
    """The introduction, the rules and the like."""
    names: list[str]
    """The names of all its files, with any copies of its sections in another format."""


def books_of_sections(members: Iterable[Member]) -> list[SectionFiles]:
    """Each folder among the members whose numbered files are the sections of one book."""
    folders = defaultdict(list)
    for member in members:
        if _is_page(member) or _suffix(member) in _BOOK_SUFFIXES:
            folders[posixpath.dirname(member.name)].append(member)
    books = []
    for folder, files in folders.items():
        if sections := _sections_among(files):
            numbered = {_numbered(member) for _, member in sections}
            front = [one for one in files if _numbered(one) not in numbered and is_loose_page(one)]
            root, around = _root_of(folder, folders)
            own = [*around, *front, *(one for one in files if _is_page(one) and _numbered(one) in numbered)]
            books.append(SectionFiles(root, sections, [*around, *front], [one.name for one in own]))
    return books


def is_loose_page(member: Member) -> bool:
    """Whether a file is text, but no gamebook in itself."""
    if not _is_page(member) or member.size > _LARGEST_SECTION:
        return False
    with suppress(FileError, Unreadable):
        lines = lines_in(member, text_in(member))
        link_style = link_style_of(" ".join(line.text for line in lines))
        outline = find_outline(lines, link_style, FoeFinder(link_style.language, None))
        arrivals = sum(1 for heading in outline.headings[1:] if heading.number in outline.linked)
        return arrivals == 0 or arrivals < len(outline.headings) / 3
    return False


def _suffix(member: Member) -> str:
    return PurePosixPath(member.name).suffix.lower()


def _is_page(member: Member) -> bool:
    return _suffix(member) in PAGE_SUFFIXES or (not _suffix(member).strip(".0123456789") and bool(_numbered(member)))


def _numbered(member: Member) -> tuple[str, int] | None:
    """The letters before the number in a file's name, and the number."""
    match = _NUMBERED.fullmatch(posixpath.basename(member.name).lower())
    return (re.sub(r"[\W_]", "", match[3] or ""), int(match[2] or match[4])) if match else None


def _sections_among(files: list[Member]) -> list[tuple[int, Member]]:
    """The longest run of files that are named alike, if they lead to each other and are not whole books."""
    runs = defaultdict(list)
    for member in filter(_is_page, files):
        # A file numbered 0 is an introduction, and becomes a section only if it offers choices.
        if (name := _numbered(member)) and name[1]:
            runs[name[0]].append((name[1], member))
    run = max(runs.values(), key=len, default=[])
    run.sort(key=lambda section: section[0])
    # A book may be there in two formats.
    usual = Counter(_suffix(member) for _, member in run).most_common(1)
    in_usual = {number for number, member in run if _suffix(member) == usual[0][0]}
    run = [(number, member) for number, member in run if _suffix(member) == usual[0][0] or number not in in_usual]
    numbers = {number for number, _ in run}
    if len(numbers) < 2:
        return []
    sample = run[:: max(1, len(run) // _SAMPLE)]
    pages = [(number, member) for number, member in sample if is_loose_page(member)]
    lead_on = any(numbers & _numbers_in(member) - {own} for own, member in pages)
    return run if lead_on and len(pages) > len(sample) / 2 else []


def _numbers_in(member: Member) -> set[int]:
    return set(map(int, re.findall("[0-9]{1,5}", unquote(text_in(member)))))


def _root_of(folder: str, folders: dict[str, list[Member]]) -> tuple[str, list[Member]]:
    """The outermost folder that holds no other book, and the loose pages on the way out to it."""
    around: list[Member] = []
    while folder:
        parent = posixpath.dirname(folder)
        beside = (name for name in folders if name != parent and not PurePosixPath(name).is_relative_to(folder))
        if any(PurePosixPath(name).is_relative_to(parent) for name in beside):
            break
        if not all(map(is_loose_page, folders.get(parent, ()))):
            break
        folder, around = parent, [*folders.get(parent, ()), *around]
    return folder, around

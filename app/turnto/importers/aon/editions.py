"""Knowing Project Aon's HTML editions: one page or many, in a folder, a zip or an EPUB."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from turnto.book.reading import MAX_TEXT_BYTES, read_bytes
from turnto.errors import FileError
from turnto.importers.members import is_zip, members_of

_PAGE_SUFFIXES = (".htm", ".html", ".xhtml")
_FIRST_PAGES = [f"sect1{suffix}" for suffix in _PAGE_SUFFIXES]
_PUBLISHER = re.compile(rb"Pro[jy]ecto? Aon|projectaon\.org")
_PART_OF_A_BOOK = re.compile(rb"""class=["']?(?:numbered|frontmatter|backmatter|illustration|img-responsive)\b""")
_FIRST_SECTION = re.compile(rb"""<h3[^<>]{0,99}>\s{0,99}<a [^<>]{0,99}\b(?:name|id)=["']?sect1["' >]""", re.I)
_CHOICE = re.compile(rb"""class=["']?choice\b""")
Files = dict[str, Callable[[], bytes]]
"""What reads each file of one folder, by the file's name in small letters."""


@dataclass(frozen=True)
class Edition:
    source: Path
    """The zip, the folder of many pages, or the one page."""
    pages: list[str]
    files: Files

    def pictures(self, names: Iterable[str]) -> dict[str, bytes]:
        """The content of those of the book's pictures that came with it."""
        found = {name: _content(self.files, file) for name in names if (file := Path(name).name.lower()) in self.files}
        return {name: content for name, content in found.items() if content}


def edition_at(path: Path) -> Edition | None:
    """The edition that a file or a folder is or holds, or of which a file is one page."""
    if is_zip(path):
        found = list(_in_zip(path))
    elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
        found = list(_in_tree(path))
    else:
        return _with_page(path)
    if len(found) > 1:
        raise FileError(path, f"it holds {len(found)} of Project Aon's books. `turnto add` takes them all.")
    return found[0] if found else None


def one_page_a_book(files: list[Path]) -> list[Path]:
    """The files of one folder. If it is an edition of many pages, one page stands for them all."""
    if not (files and _has_many_pages(_readers(files[0].parent, (file.name for file in files)))):
        return files
    return [file for file in files if file.suffix.lower() not in _PAGE_SUFFIXES or file.name.lower() in _FIRST_PAGES]


def _with_page(path: Path) -> Edition | None:
    if path.suffix.lower() not in _PAGE_SUFFIXES or not _is_aon_page(raw := read_bytes(path)):
        return None
    _, _, names = next(os.walk(path.parent), ("", [], [path.name]))
    files = _readers(path.parent, names)
    if _is_whole_book(raw):
        return Edition(path, [path.name.lower()], files | _readers(path.parent, [path.name]))
    if _has_many_pages(files):
        return Edition(path.parent, _pages_among(files), files)
    if re.fullmatch(r"sect\d+|title|toc", path.stem.lower()):
        raise FileError(path, "this is one page of a Project Aon book, and the others are not beside it.")
    return None


def _in_tree(top: Path) -> Iterator[Edition]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if name[0] != ".")
        files = _readers(Path(folder), names)
        if _has_many_pages(files):
            yield Edition(Path(folder), _pages_among(files), files)
        elif page := _only_page(files):
            yield Edition(Path(folder, next(name for name in names if name.lower() == page)), [page], files)


def _in_zip(path: Path) -> Iterator[Edition]:
    folders: dict[PurePosixPath, Files] = {}
    for name, member in members_of(path).items():
        inner = PurePosixPath(name.lower())
        folders.setdefault(inner.parent, {})[inner.name] = member.read
    for files in folders.values():
        pages = _pages_among(files)
        if _has_many_pages(files):
            yield Edition(path, pages, files)
        else:
            yield from (Edition(path, [page], files) for page in pages if _is_whole_book(_content(files, page)))


def _readers(folder: Path, names: Iterable[str]) -> Files:
    return {name.lower(): partial(read_bytes, folder / name, MAX_TEXT_BYTES) for name in names if name[0] != "."}


def _pages_among(files: Files) -> list[str]:
    return sorted(name for name in files if name.endswith(_PAGE_SUFFIXES))


def _only_page(files: Files) -> str | None:
    """The folder's one page, if it has no other and that one is a whole book."""
    pages = _pages_among(files)
    return pages[0] if len(pages) == 1 and _is_whole_book(_content(files, pages[0])) else None


def _has_many_pages(files: Files) -> bool:
    return any(_is_aon_page(_content(files, name)) for name in _FIRST_PAGES if name in files)


def _content(files: Files, name: str) -> bytes:
    """Nothing for a file that cannot be read: whichever reader takes it up will say why."""
    with suppress(FileError):
        return files[name]()
    return b""


def _is_aon_page(raw: bytes) -> bool:
    return bool(_PUBLISHER.search(raw) and _PART_OF_A_BOOK.search(raw))


def _is_whole_book(raw: bytes) -> bool:
    return _is_aon_page(raw) and bool(_FIRST_SECTION.search(raw) and _CHOICE.search(raw))

"""The files in which a book is being written, and reading them again once they have been saved."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from turnto import paths
from turnto.book.loading import bundled_rules, load_book, require_playable
from turnto.book.reading import read_bytes
from turnto.errors import FileError, reason_of
from turnto.storage import library
from turnto.storage.files import Stamp, checksum, stamp
from turnto.storage.library import LoadedBook

Check = Callable[[LoadedBook, Path], object]
"""Is given a new text and its file, and raises `FileError` if the game cannot go on in it."""


class Manuscript:
    """The library's TOML copy of a book and, if the game was begun from it, the author's own file."""

    def __init__(self, loaded: LoadedBook) -> None:
        self.loaded = loaded
        self._copy_files = _with_rule_set(_editable_copy(loaded), loaded)
        self._copy_stamps = _stamps(self._copy_files)
        # The author's file may have been saved while no game was open. If it is gone by now, that is no fault.
        self._source_was_there = False
        self._source_stamps: list[Stamp | None] = []
        self._source_fault: str | None = None
        self._copy_fault: str | None = None

    @cached_property
    def source(self) -> Path | None:
        return _source_of(self.loaded)

    @cached_property
    def _source_files(self) -> list[Path]:
        return _with_rule_set(self.source, self.loaded)

    @property
    def is_editable(self) -> bool:
        return bool(self._copy_files)

    @property
    def fault(self) -> str | None:
        """Why the latest save could not be taken up."""
        return self._copy_fault or self._source_fault

    def was_saved(self) -> bool:
        """Costs one `stat` for each file."""
        return (_stamps(self._copy_files), _stamps(self._source_files)) != (self._copy_stamps, self._source_stamps)

    def read_again(self, check: Check) -> None:
        """Makes the newest text that passes `check` the `loaded` one, or else notes the `fault`."""
        self._source_stamps, self._source_fault = _stamps(self._source_files), None
        if self.source and (self._source_was_there or self._source_stamps[0]):
            self._source_was_there = True
            try:
                self._update_copy(self.source, check)
            except FileError as error:
                self._source_fault = _briefly(error)
        stamps = _stamps(self._copy_files)
        if stamps != self._copy_stamps or self._copy_fault:
            self._copy_stamps, self._copy_fault = stamps, None
            try:
                self._open_copy(check)
            except FileError as error:
                self._copy_fault = str(error)

    def _open_copy(self, check: Check) -> None:
        copy = self._copy_files[0]
        loaded = replace(library.open_book(copy), follows_source=self.loaded.follows_source)
        check(loaded, copy)
        self.loaded = loaded

    def _update_copy(self, source: Path, check: Check) -> None:
        """Does what `add` would, but leaves the library as it is unless the game can go on in the new text."""
        from turnto.storage import library_files

        copy = self._copy_files[0]
        origin, content = library_files.origin_of(copy), read_bytes(source)
        rules_sums = [checksum(read_bytes(path)) for path in self._source_files[1:]]
        if checksum(content) == origin.source_sum and rules_sums in ([], [origin.rules_sum]):
            return
        from turnto.storage import input_files, rule_files

        book = load_book(source)
        # A book whose own id was taken is filed with a number after it.
        if re.fullmatch(rf"{book.id}-\d+", self.loaded.book.id):
            book = book.model_copy(update={"id": self.loaded.book.id})
        loaded = library.with_rules(rule_files.refereed(book, library.assets_of(source)), source)
        require_playable(loaded.book, loaded.rules, source)
        check(loaded, source)
        if _stamps(self._source_files) != self._source_stamps:
            # The editor is still writing, so what was checked may not be what was read. The next look will tell.
            return
        origin = origin._replace(source=str(source), source_sum=checksum(content))
        try:
            extras = dict(input_files.assets(book, source, "toml"))
            outcome = library_files.store(copy, content, origin, extras, replace=False)
        except OSError as error:
            raise FileError(source, f"it could not be put in the library: {reason_of(error)}.") from None
        if outcome is None:
            mend = "`turnto add --replace` replaces it."
            raise FileError(source, f"you have also edited the library's copy, {copy}, so that is kept. {mend}")
        library.open_book(copy, book)


def _editable_copy(loaded: LoadedBook) -> Path | None:
    """The book's file, unless it is Project Aon's, or a bundled one that was not given as a file."""
    path = loaded.path
    is_toml = path is not None and path.suffix.lower() == ".toml"
    return path if path and is_toml and (loaded.follows_source or path.parent != library.BUNDLED) else None


def _source_of(loaded: LoadedBook) -> Path | None:
    """The TOML file that the library's copy was made from, if the game follows it."""
    if not (loaded.follows_source and loaded.path and loaded.path.parent == paths.books()):
        return None
    from turnto.storage import library_files

    source = Path(library_files.origin_of(loaded.path).source)
    return source if source.suffix.lower() == ".toml" else None


def _with_rule_set(path: Path | None, loaded: LoadedBook) -> list[Path]:
    """A book's file, and then its own rule set's if it has one."""
    if path is None:
        return []
    name = loaded.book.rules
    return [path] if bundled_rules(name) else [path, library.assets_of(path) / name.replace("\\", "/")]


def _stamps(files: list[Path]) -> list[Stamp | None]:
    return [stamp(path) for path in files]


def _briefly(error: FileError) -> str:
    """The fault without the file's folder: the author has just saved it, and the notice has little room."""
    return f"{Path(error.path).name}: {error.cause}"

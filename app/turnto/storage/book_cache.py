"""The library's books in a form that loads fast: for each, a key, a line for lists of books, and the book itself.

The book and its rule set are pickled, which spares a resume from building their validators and running them.
"""

import json
import pickle
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import pydantic

from turnto import paths
from turnto.book.base import Fixed
from turnto.book.model import Book, Section
from turnto.book.ruleset import RuleSet
from turnto.storage.files import Stamp, checksum, listing, stamp, write_atomically

Cached = tuple[Book, RuleSet | None]
"""A book, and its rule set if that is a bundled one."""


class _ModelsOnly(pickle.Unpickler):
    """Makes content models and plain data, so no cache file can run code."""

    def find_class(self, module: str, name: str) -> type:
        found = vars(sys.modules[module]).get(name) if module in sys.modules else None
        if found is range or (isinstance(found, type) and issubclass(found, Fixed)):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no content model")


def _unpickled(pickled: bytes) -> Any:
    return _ModelsOnly(BytesIO(pickled)).load()


class _Sections(Mapping[int, Section]):
    """A cached book's sections. Each is unpickled when it is first turned to."""

    def __init__(self, pickled: dict[int, bytes]) -> None:
        self._sections: dict[int, Section | bytes] = {**pickled}

    def __getitem__(self, number: int) -> Section:
        section = self._sections[number]
        if isinstance(section, bytes):
            self._sections[number] = _unpickled(section)
            return self[number]
        return section

    def __iter__(self) -> Iterator[int]:
        return iter(self._sections)

    def __len__(self) -> int:
        return len(self._sections)


@cache
def _code_stamp() -> str:
    """A checksum that changes with the code and the content that go into a cached book."""
    code = Path(__file__).parents[1]
    files = [*listing(code / "book", ".py"), *listing(code / "importers" / "aon", ".py")]
    files += [Path(__file__), code / "storage" / "library.py", code / "importers" / "printed" / "fitting.py"]
    files += [file for name in ("lone-wolf", "printed", "rules") for file in listing(paths.CONTENT / name, ".toml")]
    return checksum(repr([pydantic.VERSION, *map(stamp, files)]).encode())


def _is_bundled(path: Path) -> bool:
    return path.parent.parent == paths.CONTENT


def key(path: Path) -> bytes:
    """The first line of a book's cache file, for as long as that is fresh."""
    # Only a book that the player has added as TOML can be a copy that one of his own rule files fits.
    own_rule_files = [] if _is_bundled(path) or path.suffix == ".xml" else listing(paths.rule_files(), ".toml")
    return f"{_code_stamp()} {' '.join(str(stamp(file)) for file in (path, *own_rule_files))}\n".encode()


def _file(path: Path) -> Path:
    return paths.home() / "cache" / f"{'bundled-' if _is_bundled(path) else ''}{path.name}.book"


def entry(path: Path) -> dict[str, Any] | None:
    """What a list shows of the book. None where the cache is missing, stale or damaged."""
    with suppress(OSError, ValueError, TypeError), _file(path).open("rb") as file:
        if file.readline() == key(path):
            return dict(json.loads(file.readline()))
    return None


def book(path: Path) -> Cached | None:
    """None where the cache is missing, stale or damaged, or has only the entry."""
    return _read(_file(path), stamp(_file(path)), key(path))


@lru_cache(maxsize=1)
def _read(file: Path, _as_of: Stamp | None, fresh_key: bytes) -> Cached | None:
    with suppress(OSError, pickle.UnpicklingError), file.open("rb") as stream:
        stored_key, _entry, stored_sum, pickled = stream.readline(), stream.readline(), stream.readline(), stream.read()
        if pickled and (stored_key, stored_sum) == (fresh_key, f"{checksum(pickled)}\n".encode()):
            covers, rules, sections = _unpickled(pickled)
            return covers.model_copy(update={"sections": _Sections(sections)}), rules
    return None


def write(path: Path, listed: dict[str, Any], cached: Cached | None) -> None:
    pickled = b""
    if cached:
        whole, rules = cached
        sections = {number: pickle.dumps(section) for number, section in whole.sections.items()}
        pickled = pickle.dumps((whole.model_copy(update={"sections": {}}), rules, sections))
    with suppress(OSError):
        head = key(path) + f"{json.dumps(listed)}\n{checksum(pickled)}\n".encode()
        write_atomically(_file(path), head + pickled, durable=False)

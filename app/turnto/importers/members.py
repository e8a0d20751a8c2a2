"""The files in a zip or a folder, alike, and within limits. An EPUB and a DOCX are zips too."""

import io
import os
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from turnto.book.reading import MAX_TEXT_BYTES, decode, read_bytes
from turnto.errors import FileError, reason_of
from turnto.words import one_line

MAX_FILES = 10_000
MAX_UNPACKED_BYTES = 256 * 2**20
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED_FLAG = 1
_JUNK = {"__macosx", "thumbs.db", "desktop.ini"}
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


@dataclass(frozen=True)
class Member:
    holder: Path
    name: str
    """Its path within the holder, with `/` between the parts. It never leads out of the holder."""
    size: int
    _load: Callable[[], bytes]

    def read(self, limit: int = MAX_TEXT_BYTES) -> bytes:
        if self.size > limit:
            raise FileError(self.holder, f"{one_line(self.name)} in it is over the limit of {limit // 2**20} MiB.")
        return self._load()

    def text(self) -> str:
        return decode(self.read())


def is_zip(path: Path) -> bool:
    """Whether the file starts as a zip does, whatever its name."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) in _ZIP_STARTS
    except OSError:
        return False


def members_of(path: Path) -> dict[str, Member]:
    """The files of a zip or a folder at any depth, by name and in its order, without hidden files and system junk.

    Raises FileError for one that is past a limit, damaged or locked. Nothing is unpacked until a member is read.
    """
    members, size = {}, 0
    for count, member in enumerate(_in_folder(path) if os.path.isdir(path) else _in_zip(path), 1):  # noqa: PTH112
        size += member.size
        _check_limits(path, count, size)
        if member.name and not is_junk(member.name):
            members[member.name] = member
    return dict(sorted(members.items()))


def is_junk(name: str) -> bool:
    """Whether a member is hidden, or was left by a system. Word names its lock files with `~$`."""
    return any(part.startswith((".", "~$")) or part.lower() in _JUNK for part in name.split("/"))


def member_of(folder: Path, file: Path) -> Member:
    try:
        size = file.stat().st_size
    except OSError as error:
        raise FileError(file, f"{reason_of(error)}.") from None
    return Member(folder, file.relative_to(folder).as_posix(), size, partial(read_bytes, file, MAX_UNPACKED_BYTES))


def _check_limits(path: Path, count: int, size: int) -> None:
    if count > MAX_FILES:
        raise FileError(path, f"it holds more than the limit of {MAX_FILES:,} files.")
    if size > MAX_UNPACKED_BYTES:
        raise FileError(path, f"it holds more than the limit of {MAX_UNPACKED_BYTES // 2**20} MiB, unpacked.")


def _in_folder(folder: Path) -> Iterator[Member]:
    for inner, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_junk(name)]
        files = (Path(inner, name) for name in names)
        yield from (member_of(folder, file) for file in files if os.path.isfile(file))  # noqa: PTH113 (is_file can raise)


def _in_zip(path: Path) -> Iterator[Member]:
    raw = read_bytes(path, MAX_UNPACKED_BYTES)
    # A zip's own count may be false, and listing a million entries takes seconds.
    _check_limits(path, raw.count(_DIRECTORY_ENTRY), 0)
    try:
        archive = ZipFile(io.BytesIO(raw))
    except _DAMAGE:
        raise damaged(path) from None
    for entry in archive.infolist():
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise FileError(path, "it is locked with a password. Unpack it, and add what it holds.")
        # zipfile puts no bound on what bzip2 and LZMA unpack to.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise FileError(path, "it is packed in a way that turnto does not read. Unpack it, and add what it holds.")
        if not entry.filename.endswith(("/", "\\")):
            parts = entry.filename.replace("\\", "/").split("/")
            name = "/".join(part.replace(":", "_") for part in parts if part.strip(". "))
            yield Member(path, name, entry.file_size, partial(_unpacked, path, archive, entry))


def _unpacked(path: Path, archive: ZipFile, entry: ZipInfo) -> bytes:
    try:
        with archive.open(entry) as file:
            # With a size, no more is unpacked than the header owned up to. If there is more, the checksum fails.
            return file.read(entry.file_size + 1)
    except _DAMAGE:
        raise damaged(path) from None


def damaged(path: Path) -> FileError:
    return FileError(path, "the file is damaged or cut short. Copy or download it again.")

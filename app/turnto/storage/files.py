"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path

from turnto.errors import reason_of

Stamp = tuple[int, int, int]
SCRATCH_NAME = re.compile(r"\..+\.\d+\.tmp")
RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_SECONDS_BETWEEN_TRIES = (0.005, 0.02, 0.05, 0.1, 0.2)


def write_atomically(path: Path, content: str | bytes, *, durable: bool = True) -> Stamp | None:
    """Replaces the file in one step, and returns its new stamp.

    `durable` also waits for the disk, so that the file survives a power cut.
    """
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        written = stamp(scratch)
        _replace(scratch, path)
    except BaseException:
        with suppress(OSError):
            scratch.unlink()
        raise
    return written


def _replace(scratch: Path, path: Path) -> None:
    """Windows refuses for a moment while a virus scanner or an indexer has either file open."""
    for seconds in _SECONDS_BETWEEN_TRIES:
        try:
            scratch.replace(path)
            return
        except PermissionError:
            time.sleep(seconds)
    scratch.replace(path)


def stamp(path: Path) -> Stamp | None:
    """The file's inode, time and size, which change whenever it is written. None if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}{len(content):x}"


def listing(folder: Path, *suffixes: str) -> list[Path]:
    """The folder's files with those endings, in any letter case. A missing or unreadable folder is an empty one."""
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (names sort many times faster than paths)
    except OSError:
        return []
    return [folder / name for name in names if name.lower().endswith(suffixes) and name[0] != "."]


def why_unlisted(folder: Path) -> str | None:
    """A message for a folder that is there but cannot be read, which must not pass for an empty one."""
    try:
        os.listdir(folder)  # noqa: PTH208
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        return f"{folder}: this folder cannot be read: {reason_of(error)}."
    return None

"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

Stamp = tuple[int, int, int]
SCRATCH_NAME = re.compile(r"\..+\.\d+\.tmp")
RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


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
        scratch.replace(path)
    except BaseException:
        with suppress(OSError):
            scratch.unlink()
        raise
    return written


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
    """The folder's files with those endings, in any letter case. A missing folder is an empty one."""
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (names sort many times faster than paths)
    except OSError:
        return []
    return [folder / name for name in names if name.lower().endswith(suffixes) and name[0] != "."]

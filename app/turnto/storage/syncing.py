"""Getting files onto the disk itself, where a power cut cannot take them, without holding up a key."""

import os
from contextlib import suppress
from pathlib import Path
from threading import Timer

SECONDS_TO_SYNC = 2.0


class Syncer:
    """Syncs files on a thread of its own, a moment after they were written."""

    def __init__(self) -> None:
        self._files: tuple[Path, ...] = ()
        self._timer: Timer | None = None

    def soon(self, *files: Path) -> None:
        self._files = files
        if self._timer is None:
            self._timer = timer = Timer(SECONDS_TO_SYNC, self.now)
            timer.daemon = True
            timer.start()

    def now(self) -> None:
        """Syncs the files, if they have been written since the last time."""
        # A write from here on starts another timer, so none is missed.
        timer, self._timer = self._timer, None
        if timer:
            timer.cancel()
            for file in self._files:
                _sync(file, os.O_RDWR)
            # The folder holds the new file's name. Windows cannot open one, and has no need to.
            _sync(self._files[0].parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    # A fault of the disk is reported by the next write.
    with suppress(OSError):
        descriptor = os.open(path, mode)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

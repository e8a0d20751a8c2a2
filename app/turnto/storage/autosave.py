"""Saving a game after every action."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from turnto import paths
from turnto.errors import FileError, reason_of
from turnto.storage import history_file, savefile
from turnto.storage.files import listing, stamp, write_atomically
from turnto.storage.savefile import Save
from turnto.storage.syncing import Syncer
from turnto.words import clean


class Autosave:
    """One game's own file, rewritten after every action, and its history file, which only grows."""

    def __init__(self, path: Path | None = None, read_at: object = None) -> None:
        self.path = path
        self._last_stamp = read_at
        self._failed = self._has_written = False
        self._syncer = Syncer()

    def overtaken(self) -> bool:
        """Whether someone else has written the file since this game last did."""
        return self.path is not None and stamp(self.path) not in (None, self._last_stamp)

    def has_lost(self, save: Save) -> bool:
        """Whether the file now holds a game that did not grow out of this one."""
        if self.path is None or not self._has_written or not self.overtaken():
            return False
        with suppress(FileError):
            return save.history.latest[-1].id not in (moment.id for moment in savefile.read(self.path).history.moments)
        return True

    def write(self, save: Save, title: str) -> str | None:
        """Writes the save and its new history. Returns a message for the player, if there is one."""
        message = None
        try:
            if self.overtaken() or self.path is None:
                taken, self.path = self.path, _new_autosave_path(save.game.book)
                save.history.unwritten = save.history.lines()
                if taken:
                    message = f"{taken.name} was changed by another turnto, so this game goes on in {self.path.name}."
            self._append(self.path, save)
            text = savefile.as_toml(save, clean(self.path.stem), title, autosave=True)
            self._last_stamp = write_atomically(self.path, text, durable=False)
        except OSError as error:
            self._failed = True
            last = "" if self._last_stamp is None else " The last good save is whole."
            return f"This game is not being saved to {paths.saves()}: {reason_of(error)}.{last}"
        self._has_written = True
        self._syncer.soon(self.path.with_suffix(history_file.SUFFIX), self.path)
        if self._failed:
            self._failed, message = False, message or "Saving works again."
        return message

    def close(self) -> None:
        """Waits until all that has been written is on the disk."""
        self._syncer.now()

    @staticmethod
    def _append(path: Path, save: Save) -> None:
        log = path.with_suffix(history_file.SUFFIX)
        lines = save.history.unwritten if log.exists() else save.history.lines()
        path.parent.mkdir(parents=True, exist_ok=True)
        with log.open("ab") as file:
            # The break comes first, so that a line which a crash cut short cannot spoil the next.
            file.write("".join(f"\n{line}" for line in lines).encode())
        save.history.unwritten = []


def _new_autosave_path(book_id: str) -> Path:
    """Reserves a file name that no other game has. It holds a dot, which no named save's does."""
    folder = paths.saves()
    folder.mkdir(parents=True, exist_ok=True)
    taken = {path.stem for path in listing(folder, ".toml", history_file.SUFFIX)}
    for number in count(1):
        if (stem := f"{book_id}.{number}") not in taken:
            with suppress(FileExistsError):
                (folder / f"{stem}{history_file.SUFFIX}").touch(exist_ok=False)
                break
    return folder / f"{stem}.toml"

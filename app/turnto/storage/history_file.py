"""Reading a history back from its lines: the end of a long one first, and all that is whole of a damaged one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path

from turnto.storage.history import History, Moment

SUFFIX = ".history"
MAX_BYTES = 256 * 2**20
READ_AT_ONCE = 50
"""How many of the latest moments are read when a game is opened."""
_TAIL_BYTES = 2**18


def read(save: Path, head: str) -> History:
    """The past of an autosave, up to the moment `head`."""
    with suppress(OSError):
        start = save.with_suffix(SUFFIX).stat().st_size - _TAIL_BYTES
        if start > 0:
            # The first line is likely to be the end of one.
            tail = _Lines(islice(lines_of(save, start), 1, None))
            latest = tail.chain(head, over_gaps=False)[-READ_AT_ONCE:]
            if len(latest) == READ_AT_ONCE and latest[0].parent:
                return History(latest, lambda: _before(save, latest[0]))
    return from_lines(lines_of(save), head)


def _before(save: Path, moment: Moment) -> History:
    lines = _Lines(lines_of(save))
    return lines.history(moment.parent, otherwise=lines.written_before.get(moment.id, ""))


def from_lines(lines: Iterable[str], head: str | None) -> History:
    """Follows the lines back from `head`, or else from where they leave off."""
    found = _Lines(lines)
    return found.history(found.last if head is None else head, otherwise=found.last)


def lines_of(save: Path, start: int = 0) -> Iterator[str]:
    """The lines of an autosave's history file, from that byte on. None, if it cannot be read."""
    path = save.with_suffix(SUFFIX)
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_BYTES:
            with path.open("rb", buffering=2**16) as file:
                file.seek(start)
                yield from (line.decode(errors="replace").rstrip("\r\n") for line in file)


class _Lines:
    """The whole lines of a history file."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._by_id: dict[str, Moment] = {}
        self.written_before: dict[str, str] = {}
        """For a moment whose parent is lost, the last whole one before it."""
        self.last = ""
        for line in lines:
            if moment := Moment.of_line(line):
                if moment.parent and moment.parent not in self._by_id:
                    self.written_before.setdefault(moment.id, self.last)
                self._by_id[moment.id], self.last = moment, moment.id
            elif line[1:] in self._by_id:
                self.last = line[1:]

    def chain(self, head: str, *, over_gaps: bool) -> list[Moment]:
        """The moments that led up to `head`, the oldest first."""
        chain, left, wanted = [], dict(self._by_id), head
        while moment := left.pop(wanted, None):
            chain.append(moment)
            wanted = moment.parent
            if over_gaps and wanted and wanted not in left:
                wanted = self.written_before.get(moment.id, "")
        return chain[::-1]

    def history(self, head: str, otherwise: str) -> History:
        """The past up to `head`. If that moment is lost, it is the past up to `otherwise`."""
        is_lost = bool(head) and head not in self._by_id
        chain = self.chain(otherwise if is_lost else head, over_gaps=True)
        history = History(chain)
        history.has_lost_its_end = is_lost
        history.gaps = [(before, after) for before, after in pairwise(chain) if after.parent != before.id]
        return history

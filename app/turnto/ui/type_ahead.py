"""Keys that come in a burst are let in one at a time, so that each goes to the screen that the last one opened."""

import asyncio
from collections import deque
from typing import Any

from textual.app import App
from textual.events import Key

_PAUSE_SECONDS = 0.001
_MOST_PAUSES = 500


class TypeAhead:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._waiting: deque[Key] = deque()
        self._next: Key | None = None
        self._settling: asyncio.Task[None] | None = None

    def admits(self, key: Key) -> bool:
        """Whether the key may be handled now. If not, it is kept, and posted again when its turn comes."""
        if key is not self._next and (self._settling or self._next):
            self._waiting.append(key)
            return False
        self._next, self._settling = None, asyncio.create_task(self._settle())
        return True

    async def _settle(self) -> None:
        """Waits until the last key has had all its effects, and then lets the next one in."""
        quiet = 0
        for _ in range(_MOST_PAUSES):
            await asyncio.sleep(_PAUSE_SECONDS)
            quiet = 0 if self._busy() else quiet + 1
            if quiet >= (2 if self._waiting else 1):
                break
        self._settling = None
        if self._waiting:
            self._next = self._waiting.popleft()
            self._app.post_message(self._next)

    def _busy(self) -> bool:
        if not self._app.screen_stack:
            return False
        screen = self._app.screen
        if not screen.is_mounted or any(
            node and node.message_queue_size for node in (self._app, screen, screen.focused)
        ):
            return True
        # Until the palette's search is done, Enter would take a result of the search before.
        return any(job.node is screen and not job.is_finished and job.group != "progress" for job in self._app.workers)

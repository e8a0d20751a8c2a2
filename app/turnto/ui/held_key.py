"""Telling a key that is held down from one pressed afresh. A terminal reports both alike, so it goes by the clock."""

from time import monotonic

_FIRST_REPEAT_SECONDS = 0.6
REPEAT_SECONDS = 0.15


class HeldKey:
    """Watches the key that turned a page or ended a fight, so that holding it does not go on to take a choice."""

    def __init__(self) -> None:
        self._key = ""
        self._pressed_at = 0.0
        self._watch_until = 0.0
        self._is_repeating = False
        self.is_held = False
        """The latest key is the watched one, and seems not to have been let go."""

    def press(self, key: str) -> None:
        now = monotonic()
        self._is_repeating = key == self._key and now - self._pressed_at < REPEAT_SECONDS
        self.is_held = key == self._key and now < self._watch_until
        self._key, self._pressed_at = key, now
        self._watch_until = now + REPEAT_SECONDS if self.is_held else 0

    def watch(self) -> None:
        """Watches the latest key until it is let go. A keyboard waits a while before its first repeat."""
        self._watch_until = self._pressed_at + (REPEAT_SECONDS if self._is_repeating else _FIRST_REPEAT_SECONDS)

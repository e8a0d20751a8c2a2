"""The Python interface that programs may rely on. Everything else in the package may change."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from turnto import session as sessions
from turnto.errors import TurntoError
from turnto.lines.as_json import as_json
from turnto.lines.console import Console
from turnto.storage import library, saves

__all__ = ["Game", "TurntoError", "books", "paper", "play", "resume"]


class Game:
    """One game. Replies are those of `--json`."""

    def __init__(self, session: sessions.Session, notices: list[str]) -> None:
        self._console = Console(session)
        self.reply: dict[str, Any] = as_json(self._console, self._console.opening(notices))

    def send(self, command: str) -> dict[str, Any]:
        """Carries out one line command. A refused one gives a reply whose `ok` is false."""
        self.reply = as_json(self._console, self._console.send(command))
        return self.reply


def play(
    book: str | Path, *, seed: int | None = None, quick: bool = False, autosave: bool = True, hero: str | None = None
) -> Game:
    loaded, doubts = sessions.open_book(str(book))
    return Game(sessions.start_named(loaded, sessions.GameOptions(seed, quick, autosave=autosave), hero), doubts)


def paper(rules: str | Path, *, seed: int | None = None, quick: bool = False, autosave: bool = True) -> Game:
    return Game(sessions.start(library.paper(str(rules)), sessions.GameOptions(seed, quick, autosave=autosave)), [])


def resume(save: str | Path | None = None, *, autosave: bool = True) -> Game:
    return Game(sessions.resume(saves.find_to_resume(str(save) if save else None), autosave=autosave), [])


def books() -> list[dict[str, Any]]:
    return [entry._asdict() for entry in library.entries()[0]]

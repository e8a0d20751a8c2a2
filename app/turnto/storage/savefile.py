"""The save format: what a save holds, as TOML and back."""

from __future__ import annotations

import json
import os
import zlib
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import AwareDatetime, Field

from turnto.book.reading import decode, parse_toml, read_bytes, require_format, validate
from turnto.errors import FileError, NewerFormat
from turnto.state import Game, State
from turnto.storage import heroes, history_file
from turnto.storage.history import History
from turnto.words import one_line, slug

FORMAT = 2
MAX_SAVE_BYTES = 64 * 2**20
MAX_SAVE_LINES = 200_000


class Note(State):
    book: str = ""
    """Empty for the book in play."""
    section: int
    text: str


class Record(State):
    """How often the player went back, and by what means. Going back does not reset these counts."""

    undos: int = 0
    retries: int = 0
    rewinds: int = 0
    restarts: int = 0
    reloads: int = 0


class _StoredHistory(State):
    moments: list[str]


class _SaveFile(State):
    format: int
    name: str
    autosave: bool = False
    title: str = ""
    status: str = ""
    saved_at: AwareDatetime
    game_id: str
    hero_id: str = ""
    hero_name: str = ""
    edition: str = ""
    follows_source: bool = False
    moment: str = ""
    notes: list[Note] = []
    record: Record = Field(default_factory=Record)
    game: Game
    history: _StoredHistory | None = None


@dataclass
class Save:
    game: Game
    history: History = field(default_factory=History)
    notes: list[Note] = field(default_factory=list)
    record: Record = field(default_factory=Record)
    game_id: str = field(default_factory=lambda: os.urandom(6).hex())
    saved_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    autosave: bool = False
    edition: str = ""
    hero_id: str = ""
    """The `game_id` of the hero's first game."""
    hero_name: str = ""
    follows_source: bool = False

    def __post_init__(self) -> None:
        self.hero_id, self.hero_name = hero_of(self.game_id, self.hero_id, self.hero_name)


def hero_of(game_id: str, hero_id: str, hero_name: str) -> tuple[str, str]:
    """A save's hero: an id that is safe as a folder's name, and a name. A save of format 1 gives neither."""
    hero_id = slug(hero_id or game_id) or "unknown"
    return hero_id, one_line(hero_name)[: heroes.MAX_NAME] or heroes.suggested_name(zlib.crc32(hero_id.encode()))


def as_toml(save: Save, name: str, title: str, *, autosave: bool) -> str:
    """The text of a save file. A named save holds its history, and an autosave points into its history file."""
    game = save.game.model_dump(mode="json", exclude_defaults=True)
    head: dict[str, Any] = {
        "format": FORMAT,
        "name": name,
        "autosave": autosave,
        "title": title,
        "book": game.pop("book"),
        "section": game["visit"].pop("section"),
        "status": save.game.status,
        "saved_at": datetime.now().astimezone().replace(microsecond=0),
        "game_id": save.game_id,
        "hero_id": save.hero_id,
        "hero_name": save.hero_name,
        "edition": save.edition,
        "moment": save.history.latest[-1].id,
    }
    game["hero"] = {"gold": save.game.hero.gold} | game["hero"]
    # The seed comes last and is required, so a file that was cut short never passes for a whole one.
    game["dice"]["seed"] = game["dice"].pop("seed")
    rest = {
        "follows_source": save.follows_source,
        "record": save.record.model_dump(exclude_defaults=True),
        "notes": [note.model_dump() for note in save.notes],
    }
    # This list grows long. As JSON it is TOML too, on one line and many times quicker to write.
    looted = f"looted = {json.dumps(game.pop('looted'), ensure_ascii=False)}\n" if "looted" in game else ""
    text = tomli_w.dumps(head | {key: value for key, value in rest.items() if value})
    text += "\n" + tomli_w.dumps({"game": game}).replace("[game]\n", f"[game]\n{looted}", 1)
    return text if autosave else text + "\n" + tomli_w.dumps({"history": {"moments": save.history.lines()}})


def read(path: Path) -> Save:
    text = decode(read_bytes(path, MAX_SAVE_BYTES))
    if text.count("\n") > MAX_SAVE_LINES:
        raise FileError(path, f"a save has at most {MAX_SAVE_LINES:,} lines.")
    data = parse_toml(text, path)
    try:
        require_format(data, FORMAT, path)
    except FileError as error:
        raise NewerFormat(path, error.cause) from None
    if not isinstance(data.get("game"), dict):
        raise FileError(
            path, "this is a book, not a save." if "sections" in data else "this is not a whole turnto save."
        )
    visit = data["game"].setdefault("visit", {})
    for key, holder in (("book", data["game"]), ("section", visit)):
        if key in data and isinstance(holder, dict):
            holder[key] = data.pop(key)
    found = validate(_SaveFile, data, path)
    own, head = found.history, found.moment
    history = history_file.from_lines(own.moments, head) if own else history_file.read(path, head)
    notes = [note.model_copy(update={"book": note.book or found.game.book}) for note in found.notes]
    return Save(
        found.game,
        history,
        notes,
        found.record,
        found.game_id,
        found.saved_at,
        found.autosave,
        found.edition,
        found.hero_id,
        found.hero_name,
        found.follows_source,
    )

"""A hero's checkpoints on disk: the game as he entered each book, and as he left each that he won."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple, cast

from turnto.book.reading import validate
from turnto.errors import FileError, reason_of
from turnto.state import Game, State
from turnto.storage import heroes
from turnto.storage.files import listing

Kind = Literal["entered", "won"]
_FILE_NAME = re.compile(r"(\d{1,4})\.([\w-]+)\.(entered|won)\.toml")


class Checkpoint(NamedTuple):
    """A checkpoint as its file's name tells it."""

    place: int
    """Which of the hero's books this is, counting from 1."""
    book: str
    kind: Kind
    path: Path
    game: Game | None = None
    """The game, if it has no file of its own and was taken from the save at `path`."""


class _CheckpointFile(State):
    format: int
    game: Game


def of_hero(hero_id: str) -> list[Checkpoint]:
    """A hero's checkpoints in the order of his story. No file is opened."""
    named = ((_FILE_NAME.fullmatch(path.name), path) for path in listing(heroes.folder(hero_id), ".toml"))
    return in_order(Checkpoint(int(found[1]), found[2], cast("Kind", found[3]), path) for found, path in named if found)


def in_order(found: Iterable[Checkpoint]) -> list[Checkpoint]:
    return sorted(found, key=lambda one: (one.place, one.book, one.kind))


def place_of(book: str, among: Iterable[Checkpoint]) -> int:
    """The place that a book has among a hero's checkpoints, or else the next one."""
    places = {one.book: one.place for one in among}
    return places.get(book, max(places.values(), default=0) + 1)


def read(checkpoint: Checkpoint) -> Game:
    if checkpoint.game:
        return checkpoint.game.deep_copy()
    game = validate(_CheckpointFile, heroes.read_file(checkpoint.path), checkpoint.path).game
    if game.book != checkpoint.book:
        raise FileError(checkpoint.path, f"game.book: this should be {checkpoint.book}, as in the file's name.")
    if checkpoint.kind == "won" and game.status != "won":
        raise FileError(checkpoint.path, "game.ending: this should be victory, as the file's name says `won`.")
    return game


def write(hero_id: str, kind: Kind, game: Game, *, durable: bool = True) -> None:
    """Stores a checkpoint, in place of any of that kind for that book."""
    place = place_of(game.book, of_hero(hero_id))
    path = heroes.folder(hero_id) / f"{place:02}.{game.book}.{kind}.toml"
    heroes.write_file(path, {"game": game.model_dump(mode="json", exclude_defaults=True)}, durable=durable)


def delete_all(hero_id: str) -> None:
    """Deletes a hero's folder."""
    folder = heroes.folder(hero_id)
    try:
        if folder.exists():
            shutil.rmtree(folder)
    except OSError as error:
        raise FileError(folder, f"it could not be deleted: {reason_of(error)}.") from None

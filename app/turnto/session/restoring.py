"""Bringing a stored game back: reading it, and finding its book."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from turnto import paths
from turnto.book.loading import bundled_rules
from turnto.book.reading import cleaned
from turnto.errors import FileError, Refused, TurntoError
from turnto.rules import Context, repair, upgrade
from turnto.state import VERSION, Game
from turnto.storage import heroes, library, savefile
from turnto.storage.autosave import Autosave
from turnto.storage.files import stamp
from turnto.storage.history import ARRIVAL, BOOK_START, Moment
from turnto.storage.library import LoadedBook
from turnto.storage.savefile import Save


class OpenedSave(NamedTuple):
    save: Save
    context: Context
    loaded: LoadedBook
    own_file: Autosave | None
    """Where the game goes on being saved, if it was read from one of this machine's autosaves."""


def load(path: Path) -> OpenedSave:
    as_read = stamp(path)
    save = savefile.read(path)
    # The hero may have been renamed in another of his games. The roster reports a name file that is at fault.
    with suppress(FileError):
        save.hero_name = heroes.read_name(save.hero_id)
    is_own = save.autosave and "." in path.stem and stamp(paths.saves() / path.name) == as_read
    unedited = _is_unedited(save)
    game = with_visits(save.game, save.history.moments) if save.game.version < VERSION else save.game
    context, loaded = restored(game, path, unedited=unedited)
    loaded = replace(loaded, follows_source=save.follows_source)
    return OpenedSave(save, context, loaded, Autosave(paths.saves() / path.name, as_read) if is_own else None)


def _is_unedited(save: Save) -> bool:
    """Whether the hero is as the history last saw him."""
    with suppress(Refused, IndexError):
        last = save.history.latest[-1]
        return last.snapshot == save.game.snapshot() or game_at(last).hero == save.game.hero
    return False


def how_to_get(book_id: str) -> str:
    from turnto.book import series

    volume = series.volume(book_id)
    return f"`turnto get {volume.number}` downloads it, or add" if volume else "Add"


def book_for(game: Game) -> LoadedBook:
    if game.book == library.PAPER:
        if not (bundled_rules(game.rules) or library.kept_rules(game.rules) or Path(game.rules).is_absolute()):
            raise Refused(f"its rule set, {game.rules}, is not here. Run `turnto paper FILE` once with that file.")
        return library.paper(game.rules)
    path = library.locate(game.book)
    if path is None:
        raise Refused(
            f"its book, {game.book}, is not in the library. {how_to_get(game.book)} it with `turnto add FILE`."
        )
    return library.open_book(path)


def restored(game: Game, path: Path, *, unedited: bool = False) -> tuple[Context, LoadedBook]:
    try:
        loaded = book_for(game)
        return repair.restored(game, loaded.book, loaded.rules, unedited=unedited), loaded
    except FileError:
        raise
    except TurntoError as error:
        raise FileError(path, str(error)) from None


def with_visits(game: Game, moments: Sequence[Moment]) -> Game:
    """A game of format 1, given the places that its hero has been to by the history that led up to it."""
    if game.version >= VERSION or game.hero.visited:
        return game
    numbers = {book_id: _number_in_series(book_id) for book_id in {game.book, *(moment.book for moment in moments)}}
    arrivals = [(numbers.get(moment.book), int(moment.section)) for moment in moments if ARRIVAL in moment.marks]
    if not game.creation:
        arrivals.append((numbers.get(game.book), game.visit.section))
    first = game
    with suppress(Refused, IndexError):
        first = game_at(moments[0])
    is_whole = not first.creation.known if first.creation else bool(moments) and BOOK_START in moments[0].marks
    upgrade.recall_visits(game, arrivals, 0 if is_whole else numbers.get(first.book) or 0)
    return game


def _number_in_series(book_id: str) -> int | None:
    from turnto.book import series

    if volume := series.volume(book_id):
        return volume.number
    with suppress(TurntoError):
        if (path := library.locate(book_id)) and path.suffix == ".xml":
            return library.open_book(path).book.number
    return None


def game_at(moment: Moment) -> Game:
    try:
        return Game.model_validate(cleaned(json.loads(moment.snapshot)))
    except (ValueError, RecursionError):
        raise Refused("That part of this game's history is damaged.") from None

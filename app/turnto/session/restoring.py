"""Bringing a stored game back: finding its book, and making sure that it keeps the rules."""

import json
from pathlib import Path

from turnto.book.reading import cleaned
from turnto.errors import FileError, Refused, TurntoError
from turnto.rules import Play, steps
from turnto.rules.validity import breaches
from turnto.state import Game
from turnto.storage import library
from turnto.storage.history import Moment
from turnto.storage.library import Copy


def how_to_get(book_id: str) -> str:
    from turnto.book import series

    volume = series.volume(book_id)
    return f"`turnto get {volume.number}` downloads it, or add" if volume else "Add"


def copy_for(game: Game) -> Copy:
    if game.book == library.PAPER:
        return library.paper(game.rules)
    path = library.locate(game.book)
    if path is None:
        raise Refused(
            f"its book, {game.book}, is not in the library. {how_to_get(game.book)} it with `turnto add FILE`."
        )
    return library.open_book(path)


def play_of(game: Game, copy: Copy) -> Play:
    play = Play(copy.book, copy.rules, game)
    if not play.on_paper and game.visit.section not in copy.book.sections:
        mend = "Add the edition that you played, or change `section` in the save to one that it has."
        raise Refused(f"{copy.book.title} has no section {game.visit.section} now. {mend}")
    if breach := next(breaches(play), None):
        raise Refused(f"game.{breach}")
    steps.proceed(play)
    return play


def restored(game: Game, path: Path) -> tuple[Play, Copy]:
    try:
        copy = copy_for(game)
        return play_of(game, copy), copy
    except FileError:
        raise
    except TurntoError as error:
        raise FileError(path, str(error)) from None


def game_at(moment: Moment) -> Game:
    try:
        return Game.model_validate(cleaned(json.loads(moment.snapshot)))
    except (ValueError, RecursionError):
        raise Refused("That part of this game's history is damaged.") from None

"""Bringing a stored game back: finding its book, and making sure that it keeps the rules."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from turnto import paths
from turnto.book.loading import bundled_rules
from turnto.book.reading import cleaned
from turnto.errors import FileError, Refused, TurntoError
from turnto.rules import Context, actions, apply, chart, choices, steps
from turnto.rules.validity import breaches
from turnto.state import Game
from turnto.storage import library, savefile
from turnto.storage.files import stamp
from turnto.storage.history import Moment
from turnto.storage.library import LoadedBook
from turnto.storage.savefile import Save
from turnto.storage.saves import Autosave


class Loaded(NamedTuple):
    save: Save
    context: Context
    loaded: LoadedBook
    own_file: Autosave | None
    """Where the game goes on being saved, if it was read from one of this machine's autosaves."""


def load(path: Path) -> Loaded:
    as_read = stamp(path)
    save = savefile.read(path)
    is_own = save.autosave and "." in path.stem and stamp(paths.saves() / path.name) == as_read
    context, loaded = restored(save.game, path, unedited=_is_unedited(save))
    return Loaded(save, context, loaded, Autosave(paths.saves() / path.name, as_read) if is_own else None)


def _is_unedited(save: Save) -> bool:
    with suppress(Refused, IndexError):
        last = save.history.moments[-1]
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


def context_of(game: Game, loaded: LoadedBook, *, unedited: bool = False) -> Context:
    """In a game that is `unedited`, a score can be too high only because the book has changed an item."""
    context = Context(loaded.book, loaded.rules, game)
    if not context.on_paper and game.visit.section not in loaded.book.sections:
        mend = "Add the edition that you played, or change `section` in the save to one that it has."
        raise Refused(f"{loaded.book.title} has no section {game.visit.section} now. {mend}")
    if unedited and game.hero.scores.keys() == loaded.rules.scores.keys():
        for name, score in game.hero.scores.items():
            score.current = min(score.current, chart.ceiling(context, name))
    if breach := next(breaches(context), None):
        raise Refused(f"game.{breach}")
    steps.proceed(context)
    return context


def unstick(context: Context) -> bool:
    """Arrives again where a corrected section leaves no way on, as when it has gained a roll or an ending."""
    if context.by_hand or _has_way_on(context):
        return False
    for offered in actions(context, with_kit=False):
        with suppress(Refused):
            apply(trial := context.copy(), offered.action)
            if _has_way_on(trial):
                return False
    visit = context.game.visit
    section, trial = visit.section, context.copy()
    trial.game.visit.section = section if visit.came_from is None else visit.came_from
    trial.game.dice.own = False
    choices.arrive(trial, section)
    trial.game.dice.own = context.game.dice.own
    context.say("info", f"The book has changed and left you no way on, so you arrive at section {section} afresh")
    context.game, context.events[:] = trial.game, [*context.events, *trial.events]
    return True


def _has_way_on(context: Context) -> bool:
    if context.game.status != "playing" or context.waiting or context.fighting:
        return True
    return any(one.enabled and one.place in ("choice", "prompt", "option") for one in actions(context, with_kit=False))


def restored(game: Game, path: Path, *, unedited: bool = False) -> tuple[Context, LoadedBook]:
    try:
        loaded = book_for(game)
        return context_of(game, loaded, unedited=unedited), loaded
    except FileError:
        raise
    except TurntoError as error:
        raise FileError(path, str(error)) from None


def game_at(moment: Moment) -> Game:
    try:
        return Game.model_validate(cleaned(json.loads(moment.snapshot)))
    except (ValueError, RecursionError):
        raise Refused("That part of this game's history is damaged.") from None

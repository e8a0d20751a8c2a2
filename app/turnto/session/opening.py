"""Starting a new game, and resuming a saved one."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from turnto import paths
from turnto.book.model import Item
from turnto.book.script import Encounter, Step
from turnto.errors import FileError, NewerFormat, TurntoError, WrongCall
from turnto.rules import Context, creation
from turnto.session.restoring import game_at, load, restored, with_visits
from turnto.session.session import Session
from turnto.state import Game, Hero
from turnto.storage import book_cache, heroes, history_file, library, saves
from turnto.storage.autosave import Autosave
from turnto.storage.history import History
from turnto.storage.library import LoadedBook, Progress
from turnto.storage.savefile import Save
from turnto.words import matches

if TYPE_CHECKING:
    from turnto.session.roster import ListedHero


class GameOptions(NamedTuple):
    """How a game is played. All of it is chosen at the start."""

    seed: int | None = None
    quick: bool = False
    own_dice: bool = False
    one_life: bool = False
    autosave: bool = True


class Damaged(FileError):
    """An autosave that cannot be read, but whose history has a good state."""

    def __init__(self, error: FileError, section: int) -> None:
        path = Path(error.path)
        name = path.stem if path.parent == paths.saves() and os.path.lexists(path) else str(path)
        name = f'"{name}"' if " " in name else name
        offer = f"`turnto resume {name} --recover` goes on from its last good state, in section {section}."
        super().__init__(path, f"{error.cause} The file is kept as it is. {offer}")
        self.fault, self.section = str(error), section


def warm_up() -> None:
    """Builds the schemas that play will need from the inside out, so that each part is built once and then shared."""
    for model in (Hero, Game, Encounter, Step, Item):
        model.model_rebuild()


def preload(save: saves.Listed) -> None:
    """Reads ahead what resuming that game will need, unless its book would have to be parsed."""
    with suppress(TurntoError):
        if save.book and (path := library.locate(save.book)) and book_cache.book(path):
            load(save.path)


def is_file(name: str) -> bool:
    """Whether a book's name is meant as a path. A folder that shares a book's id does not hide the book."""
    path = paths.given(name)
    try:
        if path.is_dir() and not matches(name, [entry.id for entry in library.entries()[0]]):
            return True
        return path.is_file() or len(path.parts) > 1 or path.suffix.lower() in library.SUFFIXES
    except OSError:
        return len(path.parts) > 1


def open_book(name: str, rules: str | None = None, progress: Progress | None = None) -> tuple[LoadedBook, list[str]]:
    """The book with that id, or in that file, which joins the library. With it, what to tell the player of the file."""
    warm_up()
    if not is_file(name):
        return library.open_book(library.find(name)), []
    from turnto.storage import adding, input_files, library_files

    added = adding.add(Path(name), rules, progress=progress)
    guessed = added.outcome != library_files.ALREADY_THERE and input_files.kind_of(paths.given(name)) == "printed"
    is_news = guessed or added.outcome == library_files.UPDATED
    loaded = replace(added.loaded, follows_source=paths.given(name).suffix.lower() == ".toml")
    return loaded, [added.found, *added.doubts] if is_news else added.doubts


def start(loaded: LoadedBook, options: GameOptions) -> Session:
    """A new game with a new hero."""
    seed = _seed(options)
    begin = creation.quick_game if options.quick else creation.new_game
    context = begin(loaded.book, loaded.rules, seed, own_dice=options.own_dice, one_life=options.one_life)
    name = heroes.suggested_name(seed, loaded.rules.id)
    return _begin(Save(context.game, hero_name=name), context, loaded, options)


def start_hero(hero: "ListedHero", loaded: LoadedBook, options: GameOptions) -> Session:
    """A new game with a hero of the roster. His other games stay as they are."""
    from turnto.session import roster

    if options.one_life:
        raise WrongCall("One life is chosen for a new hero, and not for one of the roster.")
    context = roster.starting_context(hero, loaded, _seed(options), quick=options.quick, own_dice=options.own_dice)
    return _begin(Save(context.game, hero_id=hero.id, hero_name=hero.name), context, loaded, options)


def start_named(loaded: LoadedBook, options: GameOptions, hero_name: str | None) -> Session:
    """A new game with the hero of that name, or with a new one if no name is given."""
    if hero_name is None:
        return start(loaded, options)
    from turnto.session import roster

    return start_hero(roster.find(hero_name, writing=options.autosave), loaded, options)


def _seed(options: GameOptions) -> int:
    return int.from_bytes(os.urandom(6)) if options.seed is None else options.seed


def _begin(save: Save, context: Context, loaded: LoadedBook, options: GameOptions) -> Session:
    session = _autosaved(Session(save, context, loaded, Autosave() if options.autosave else None))
    if not context.game.creation:
        from turnto.session import milestones

        milestones.keep_past(session)
    return session


def _autosaved(session: Session) -> Session:
    session.write()
    return session


def resume(path: Path, *, autosave: bool = True) -> Session:
    for model in (Hero, Game):
        model.model_rebuild()
    try:
        save, context, loaded, own_file = load(path)
    except NewerFormat:
        raise
    except FileError as error:
        if error.path == path and (good := _last_good(path)):
            raise Damaged(error, good.game.visit.section) from None
        raise
    if own_file is None:
        save.record.reloads += 1
    session = Session(save, context, loaded, (own_file or Autosave()) if autosave else None)
    return session if own_file and not save.history.unwritten else _autosaved(session)


def recover(path: Path, *, autosave: bool = True) -> Session:
    """Goes on, in a new file, from the last good state in a damaged autosave's history."""
    save = _last_good(path)
    if save is None:
        raise FileError(path, "it has no history with a good state to go back to.")
    return _autosaved(Session(save, *restored(save.game, path), Autosave() if autosave else None))


def _last_good(path: Path) -> Save | None:
    moments = history_file.from_lines(history_file.lines_of(path), None).moments
    for index in reversed(range(len(moments))[-20:]):
        with suppress(TurntoError):
            game = game_at(moments[index])
            restored(with_visits(game, moments[: index + 1]), path)
            head = saves.describe(path)
            return Save(game, History(moments[: index + 1]), hero_id=head.hero_id, hero_name=head.hero_name)
    return None

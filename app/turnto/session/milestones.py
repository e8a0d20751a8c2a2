"""What a game adds to its hero's lasting files: his name, and a checkpoint for each book entered or won."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import groupby

from turnto.errors import FileError, Refused
from turnto.session import restoring
from turnto.session.playthrough import Playthrough
from turnto.state import Game
from turnto.storage import checkpoints, heroes, library
from turnto.storage.checkpoints import Checkpoint, Kind
from turnto.storage.history import BOOK_START, Moment
from turnto.storage.savefile import Save


def keep_name(session: Playthrough) -> None:
    if session.autosave:
        with _telling_failure(session):
            adopt(session.save)
            heroes.write_name(session.save.hero_id, session.save.hero_name)


def keep_checkpoint(session: Playthrough, kind: Kind) -> None:
    """Makes the present game the hero's checkpoint of that kind for this book."""
    if session.autosave and not session.context.on_paper and session.game.status != "dead":
        with _telling_failure(session):
            adopt(session.save)
            checkpoints.write(session.save.hero_id, kind, session.game)


def keep_past(session: Playthrough) -> None:
    """Makes the checkpoints that are only in this game's history."""
    if session.autosave:
        with _telling_failure(session):
            adopt(session.save)


@contextmanager
def _telling_failure(session: Playthrough) -> Iterator[None]:
    """Play goes on if a hero's file cannot be written. If the autosave is failing too, its warning is enough."""
    try:
        yield
    except FileError as error:
        if not session.warning:
            session.say(str(error))


def adopt(save: Save) -> None:
    """Writes what a save knows of its hero and his folder lacks, as for a save of format 1 or from another machine."""
    for kind, game in missing(save, checkpoints.of_hero(save.hero_id)):
        checkpoints.write(save.hero_id, kind, game, durable=False)
    if not heroes.is_enrolled(save.hero_id):
        heroes.write_name(save.hero_id, save.hero_name, durable=False)


def missing(save: Save, had: Iterable[Checkpoint]) -> list[tuple[Kind, Game]]:
    """The checkpoints in a save's history that are not among those had."""
    known, moments = {(one.book, one.kind) for one in had}, save.history.moments
    found = []
    for kind, index in _milestones(moments):
        if (moments[index].book, kind) not in known:
            with suppress(Refused):
                game = restoring.with_visits(restoring.game_at(moments[index]), moments[: index + 1])
                if game.status == "won" or (kind == "entered" and game.status == "playing"):
                    found.append((kind, game))
    return found


def _milestones(moments: list[Moment]) -> Iterator[tuple[Kind, int]]:
    """The index of the moment at which each book began, and of its last, which may be a win."""
    for book, run in groupby(range(len(moments)), key=lambda index: moments[index].book):
        indexes = list(run)
        if book != library.PAPER:
            yield from (("entered", index) for index in indexes if BOOK_START in moments[index].marks)
            yield "won", indexes[-1]

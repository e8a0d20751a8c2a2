"""The commands that open a game or the library."""

from argparse import Namespace
from pathlib import Path

from turnto import session as sessions
from turnto.cli.output import complain, has_screen, progress_bar, say
from turnto.rules import Action, Verb
from turnto.session import Damaged, GameOptions, Session
from turnto.storage import saves
from turnto.storage.library import paper as paper_book


def library(options: Namespace) -> int:
    if has_screen() and not options.plain_library:
        return _full_screen(None, [])
    from turnto.cli.library_commands import books

    books(Namespace(json=False))
    say(["", "`turnto play BOOK` starts a game, and `turnto resume` goes on with the last."])
    return 0


def play(options: Namespace) -> int:
    with progress_bar(f"Reading {Path(options.book).name}") as progress:
        loaded, doubts = sessions.open_book(options.book, options.rules, progress)
    return _run(sessions.start_named(loaded, _game_options(options), options.hero), doubts, options)


def paper(options: Namespace) -> int:
    return _run(sessions.start(paper_book(options.rules), _game_options(options)), [], options)


def resume(options: Namespace) -> int:
    path = saves.find_to_resume(options.save)
    try:
        session = (sessions.recover if options.recover else sessions.resume)(path, autosave=not options.no_save)
    except Damaged as damaged:
        if _wants_screen(options):
            return _full_screen(None, [], damaged)
        raise
    if options.quick and session.game.creation:
        session.do(Action(Verb.RANDOM))
    return _run(session, [], options)


def _game_options(options: Namespace) -> GameOptions:
    return GameOptions(options.seed, options.quick, options.own_dice, options.one_life, autosave=not options.no_save)


def _wants_screen(options: Namespace) -> bool:
    return has_screen() and not (options.plain or options.plain_library or options.json)


def _run(session: Session, notices: list[str], options: Namespace) -> int:
    if _wants_screen(options):
        return _full_screen(session, notices)
    from turnto.lines.loop import run

    if warning := run(session, notices, as_objects=options.json):
        complain(warning)
    return 0


def _full_screen(session: Session | None, notices: list[str], damaged: Damaged | None = None) -> int:
    from turnto.ui.app import run

    last = run(session, notices, damaged)
    if last and last.warning:
        complain(last.warning)
    elif last and last.autosave:
        say(["Your game is saved. `turnto resume` goes on with it."])
    return 0

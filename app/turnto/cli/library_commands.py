"""The commands that fill and list the library and the saves."""

import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from turnto import paths
from turnto.book.prose import plain
from turnto.cli.interrupts import INTERRUPTED, stopping_at_ctrl_c
from turnto.cli.output import columns, complain, progress_bar, say, say_json
from turnto.errors import TurntoError
from turnto.storage import adding, library
from turnto.storage.adding import Batch


def books(options: Namespace) -> int:
    from turnto.view.shelf import explored

    with progress_bar("Reading the library") as progress:
        entries, problems = library.entries(progress)
    if options.json:
        say_json([entry._asdict() | asdict(explored(entry)) for entry in entries])
    else:
        rows = [
            (entry.id, entry.title, entry.rules, "refereed" if entry.refereed else "not refereed", str(explored(entry)))
            for entry in entries
        ]
        say(columns(rows))
    for problem in problems:
        complain(problem)
    return 0


def saves(options: Namespace) -> int:
    from turnto.storage.saves import all_saves
    from turnto.storage.saves import problem as saves_problem

    if problem := saves_problem():
        raise TurntoError(problem)
    found = all_saves()
    if options.json:
        say_json([save._asdict() | {"path": str(save.path), "saved_at": save.saved_at.isoformat()} for save in found])
    else:
        rows = [
            (
                save.name,
                save.title,
                f"section {save.section}" if save.book else "",
                save.status,
                f"{save.saved_at:%Y-%m-%d %H:%M}",
            )
            for save in found
        ]
        say([*columns(rows), f"Saves are in {paths.saves()}" if found else f"There are no saves in {paths.saves()}"])
    return 0


def add(options: Namespace) -> int:
    with progress_bar("Reading") as bar, stopping_at_ctrl_c(bar) as progress:
        batch = adding.add_all([*map(Path, options.paths)], options.rules, replace=options.replace, progress=progress)
    return _report(batch, options)


def _report(batch: Batch, options: Namespace) -> int:
    if options.json:
        added = [(one.loaded.book.id, one.outcome, one.doubts) for one in batch.added]
        added += [(one.book_id, "has a rule file", one.notes) for one in batch.rule_files]
        say_json([{"id": book_id, "outcome": outcome, "doubts": doubts} for book_id, outcome, doubts in added])
    else:
        say(batch.report())
    for problem in batch.problems:
        complain(problem)
    return INTERRUPTED if batch.stopped else 1 if batch.failed else 0


def get(options: Namespace) -> int:
    from turnto.storage import downloads

    volumes, root = downloads.volumes_named(options.books), options.root or downloads.default_root()
    if options.accept_licence:
        if not options.json:
            say([f"You have accepted Project Aon's licence. {downloads.LICENCE_IN_BRIEF}"])
    elif not sys.stdin.isatty():
        raise TurntoError(
            f"Read Project Aon's licence at {downloads.LICENCE_PAGE}, and give --accept-licence to accept it."
        )
    else:
        question = f"{plain(downloads.licence(root))}\n\nDo you accept this licence? [y/N] "
        print(question, end="", flush=True, file=sys.stderr if options.json else sys.stdout)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise TurntoError("The licence was not accepted, so nothing was downloaded.")
    with progress_bar("Downloading") as bar, stopping_at_ctrl_c(bar) as progress:
        batch = downloads.download_all(volumes, root, progress)
    return _report(batch, options)

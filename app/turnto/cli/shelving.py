"""The commands that fill and list the library and the saves."""

import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from turnto import paths
from turnto.book.loading import load_rules
from turnto.book.prose import plain
from turnto.cli.output import columns, complain, progress_bar, say, say_json
from turnto.errors import FileError, TurntoError
from turnto.storage import adding, library
from turnto.storage.adding import Added
from turnto.storage.saves import all_saves
from turnto.view.shelf import explored


def books(options: Namespace) -> int:
    entries, problems = library.entries()
    if options.json:
        say_json([asdict(entry) | asdict(explored(entry)) for entry in entries])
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
    found = all_saves()
    if options.json:
        say_json([asdict(save) | {"path": str(save.path), "saved_at": save.saved_at.isoformat()} for save in found])
    else:
        rows = [
            (
                save.name,
                save.title,
                f"section {save.section}" * bool(save.book),
                save.status,
                f"{save.saved_at:%Y-%m-%d %H:%M}",
            )
            for save in found
        ]
        say([*columns(rows), f"Saves are in {paths.saves()}" if found else f"There are no saves in {paths.saves()}"])
    return 0


def add(options: Namespace) -> int:
    if options.rules:
        load_rules(options.rules)
    added: list[Added] = []
    failed = False
    for given in (Path(name).expanduser() for name in options.paths):
        in_folder, before = given.is_dir(), len(added)
        for path in adding.files_in(given) if in_folder else [given]:
            try:
                with progress_bar(f"Reading {path.name}") as progress:
                    added.append(adding.add(path, options.rules, replace=options.replace, progress=progress))
                say([] if options.json else added[-1].report())
                failed = failed or not added[-1].shelved
            except FileError as error:
                complain(f"skipped {error}" if in_folder else str(error))
                failed = failed or not in_folder
        if in_folder and len(added) == before:
            complain(f"{given}: this folder has no book that turnto can read.")
            failed = True
    _report_json(added, options)
    return int(failed)


def _report_json(added: list[Added], options: Namespace) -> None:
    if options.json:
        say_json([{"id": one.copy.book.id, "outcome": one.outcome, "doubts": one.doubts} for one in added])


def get(options: Namespace) -> int:
    from turnto.storage import downloads

    volumes = downloads.volumes_named(options.books)
    if not options.accept_licence and not sys.stdin.isatty():
        raise TurntoError(
            f"Read Project Aon's licence at {downloads.LICENCE_PAGE}, and give --accept-licence to accept it."
        )
    added: list[Added] = []
    with downloads.Mirror(options.root) as mirror:
        if not options.accept_licence:
            print(f"{plain(mirror.licence())}\n\nDo you accept this licence? [y/N] ", end="", flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise TurntoError("The licence was not accepted, so nothing was downloaded.")
        elif not options.json:
            say([f"You have accepted Project Aon's licence. {downloads.LICENCE_IN_BRIEF}"])
        for volume in volumes:
            try:
                with progress_bar(volume.title) as progress:
                    added.append(mirror.download(volume, progress))
                say([] if options.json else added[-1].report())
            except TurntoError as error:
                complain(str(error))
                if isinstance(error, downloads.Unreachable):
                    break
    _report_json(added, options)
    return int(len(added) < len(volumes))

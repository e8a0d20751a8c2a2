"""The commands for authors."""

import json
from argparse import Namespace
from itertools import count
from pathlib import Path

from turnto import paths
from turnto.authoring import drafting
from turnto.authoring.check import Fault, Report, check_file
from turnto.authoring.schema import book_schema
from turnto.authoring.simulation import simulate as play_at_random
from turnto.authoring.solve import Solution
from turnto.authoring.solve import solve as find_route
from turnto.book import printed_rules
from turnto.book.loading import require_playable
from turnto.book.model import Book
from turnto.cli.output import complain, progress_bar, say, say_json
from turnto.errors import Refused, TurntoError
from turnto.session import roster
from turnto.session.opening import is_file
from turnto.storage import bundles, input_files, library, rule_files

_SEE_CHECK = "`turnto check` may say what bars it."


def _file_of(book: str) -> Path:
    return paths.given(book) if is_file(book) else library.find(book)


def _read(path: Path, rules: str | None = None) -> Book:
    with progress_bar("Reading") as progress:
        return input_files.read_any(path, rules, progress)[0]


def check(options: Namespace) -> int:
    try:
        with progress_bar("Reading") as progress:
            report = check_file(_file_of(options.book), progress)
    except TurntoError as error:
        if options.json:
            say_json(Report(None, [Fault(None, str(error))]).as_json())
        raise
    if options.json:
        say_json(report.as_json())
    else:
        say(report.lines())
    return 1 if report.errors else 0


def draft(options: Namespace) -> int:
    with bundles.the_book_in(_file_of(options.book)) as found:
        copy = _read(found.path, options.rules and library.rules_named(options.rules))
    if not printed_rules.is_copy(copy):
        raise Refused(f"{copy.title} is not a printed book, so it needs no rule file.")
    say(drafting.draft(copy).splitlines())
    return 0


def schema(_: Namespace) -> int:
    say(json.dumps(book_schema(), indent=2).splitlines())
    return 0


def export(options: Namespace) -> int:
    from turnto.authoring.export import export as publish

    with progress_bar("Reading") as progress:
        report = publish(_file_of(options.book), paths.given(options.file), options.shuffle, progress)
    say(report)
    return 0


def _playable(book: str) -> library.LoadedBook:
    with bundles.the_book_in(_file_of(book)) as found:
        path = found.path
        loaded = library.with_rules(rule_files.refereed(_read(path), library.assets_of(path)), path)
        require_playable(loaded.book, loaded.rules, path)
    return loaded


def simulate(options: Namespace) -> int:
    loaded, played = _playable(options.book), count(1)
    with progress_bar(loaded.book.title) as progress:
        result = play_at_random(
            loaded, options.games, options.seed, options.hero, lambda: progress(next(played), options.games)
        )
    if options.json:
        say_json(result.as_json())
    else:
        say(result.lines())
    return 1 if result.stuck else 0


def solve(options: Namespace) -> int:
    loaded = _playable(options.book)
    book, rules = loaded.book, loaded.rules
    if options.to is not None and options.to not in book.sections:
        raise Refused(f"{book.title} has no section {options.to}.")
    hero = roster.starting_context(roster.find(options.hero, writing=False), loaded, seed=1) if options.hero else None
    with progress_bar(book.title) as progress:
        solution = find_route(book, rules, options.to, hero, progress)
    if options.json:
        say_json({"found": solution.found, "seed": solution.seed, "commands": solution.commands})
    elif solution.found:
        say([f"With --seed {solution.seed}, these commands lead {_goal(options)}:", *solution.commands])
    if not solution.found:
        complain(_why_not(solution, options, refereed=book.refereed))
    return 0 if solution.found else 1


def _goal(options: Namespace) -> str:
    return "to a victory" if options.to is None else f"to section {options.to}"


def _why_not(solution: Solution, options: Namespace, *, refereed: bool) -> str:
    way = f"{_goal(options)} for {options.hero or 'a newcomer'}"
    if solution.outcome == "gave up":
        return f"The search gave up before it found a way {way}. There may be one. {_SEE_CHECK}"
    return f"There is no way {way}. {_SEE_CHECK}" if refereed else f"There is no way {way} without a by-hand command."

"""The commands for authors."""

from argparse import Namespace
from itertools import count
from pathlib import Path

from turnto import paths
from turnto.authoring.check import check_file
from turnto.authoring.simulation import simulate as play_at_random
from turnto.book import series
from turnto.book.loading import require_playable
from turnto.cli.output import progress_bar, say, say_json
from turnto.session.opening import is_file
from turnto.storage import input_files, library


def _file_of(book: str) -> Path:
    return paths.given(book) if is_file(book) else library.find(book)


def check(options: Namespace) -> int:
    report = check_file(_file_of(options.book))
    if options.json:
        say_json(report.as_json())
    else:
        say(report.lines())
    return 1 if report.errors else 0


def simulate(options: Namespace) -> int:
    path = _file_of(options.book)
    loaded, played = library.with_rules(series.refereed(input_files.read_any(path)[0]), path), count(1)
    require_playable(loaded.book, loaded.rules, path)
    with progress_bar(loaded.book.title) as progress:
        result = play_at_random(
            loaded, options.games, options.seed, options.hero, lambda: progress(next(played), options.games)
        )
    if options.json:
        say_json(result.as_json())
    else:
        say(result.lines())
    return 0

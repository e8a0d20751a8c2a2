"""Winning routes that `solve` found: one for each refereed book, and one for a single hero through each series.

The first line of a route is `# seed N`, and each of the others is a command.
"""

from pathlib import Path

from tests.skeleton import PRINTED, REFEREED
from turnto import session
from turnto.lines.console import Console
from turnto.storage import library

FOLDER = Path(__file__).parent
ADVENTURES = sorted(path.stem for path in library.BUNDLED.glob("*.toml"))


def _runs_of_sequels():
    runs = []
    for volume in REFEREED:
        if runs and runs[-1][-1].sequel == volume.id:
            runs[-1].append(volume)
        else:
            runs.append([volume])
    return [[volume.id for volume in run] for run in runs if len(run) > 1]


BOOKS_OF_ROUTE = {book: [book] for book in (*ADVENTURES, *PRINTED, *(volume.id for volume in REFEREED))}
BOOKS_OF_ROUTE |= {f"series-from-{books[0]}": books for books in _runs_of_sequels()}


def read(name):
    heading, *commands = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return int(heading.removeprefix("# seed ")), commands


def write(name, seed, commands):
    (FOLDER / f"{name}.txt").write_text("\n".join([f"# seed {seed}", *commands, ""]), encoding="utf-8")


def begin(book, seed):
    """A console, as `turnto play` has. It is quicker than `turnto.api`, which works out the odds for every reply."""
    return Console(session.start(session.open_book(book)[0], session.GameOptions(seed, autosave=False)))


def follow(console, commands):
    for command in commands:
        error = console.send(command).error
        game = console.session.game
        assert not error, f"{game.book} {game.visit.section}, `{command}`: {error} `python -m tests.routes` mends it."

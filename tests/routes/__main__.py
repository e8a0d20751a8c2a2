"""`python -m tests.routes [BOOK...]`: writes afresh the routes through those books, given by number or id, or all."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.routes import BOOKS_OF_ROUTE, begin, follow, write
from tests.skeleton import home_with, write_skeletons
from turnto import session
from turnto.authoring.solve import solve
from turnto.book import series

# More than `turnto solve` allows, so that a busy machine writes the same routes.
SECONDS = 120


def solved(loaded, hero=None):
    solution = solve(loaded.book, loaded.rules, hero=hero, seconds=SECONDS)
    if not solution.found:
        sys.exit(f"{loaded.book.id}, for {'the hero of the book before' if hero else 'a newcomer'}: {solution.outcome}")
    return solution


def route_through(books):
    """The seed and the commands with which a newcomer to the first book wins them all."""
    first = solved(session.open_book(books[0])[0])
    console, commands = begin(books[0], first.seed), list(first.commands)
    follow(console, commands)
    for _ in books[1:]:
        follow(console, ["next"])
        more = solved(console.session.loaded, console.session.context).commands
        follow(console, more)
        commands += ["next", *more]
    return first.seed, commands


if __name__ == "__main__":
    ids = {str(volume.number): volume.id for volume in series.volumes()}
    chosen = {ids.get(book, book) for book in sys.argv[1:]}
    if unknown := chosen - BOOKS_OF_ROUTE.keys():
        sys.exit(f"Not a refereed book: {', '.join(sorted(unknown))}")
    with TemporaryDirectory() as scratch:
        os.environ["TURNTO_HOME"] = str(home_with(write_skeletons(Path(scratch)), Path(scratch) / "home"))
        for name, books in BOOKS_OF_ROUTE.items():
            if not chosen or chosen & {name, *books}:
                seed, commands = route_through(books)
                write(name, seed, commands)
                print(f"{name}: {len(commands)} commands", flush=True)

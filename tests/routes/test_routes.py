import pytest

from tests.routes import BOOKS_OF_ROUTE, FOLDER, begin, follow, read
from turnto.lines.as_json import as_json


def test_every_refereed_book_and_series_has_a_route_and_nothing_else_has():
    assert {path.stem for path in FOLDER.glob("*.txt")} == BOOKS_OF_ROUTE.keys(), "Run `python -m tests.routes`."


@pytest.mark.parametrize("name", BOOKS_OF_ROUTE)
def test_the_route_wins_with_nothing_done_by_hand(library, name):
    books, (seed, commands) = BOOKS_OF_ROUTE[name], read(name)
    console = begin(books[0], seed)
    follow(console, commands)
    reply = as_json(console, console.send("look"))
    assert (reply["book"], reply["status"], reply["record"]["by_hand"]) == (books[-1], "won", 0)
    assert console.session.game.dice.queue == []

import json

import pytest

from tests.cli.shell import turnto
from tests.session.toll_road import write
from turnto import api


def test_the_names_that_programs_may_rely_on():
    assert api.__all__ == ["Game", "TurntoError", "books", "paper", "play", "resume"]


def test_replies_are_those_of_the_json_mode(tmp_path):
    book = write(tmp_path)
    game = api.play(book, seed=3, quick=True, autosave=False)
    replies = [game.reply, *map(game.send, ("turn 2", "fight", "fly"))]
    printed = turnto("play", book, "--seed", 3, "--quick", "--json", typed="turn 2\nfight\nfly\n").out
    assert replies == [json.loads(line) for line in printed.splitlines()]
    assert game.reply == replies[-1] and not game.reply["ok"]
    assert {"ok", "error", "book", "section", "status", "text", "events", "actions", "chart", "fight"} < set(game.reply)


def test_play_paper_resume_and_books(tmp_path):
    assert api.play(write(tmp_path)).reply["status"] == "creating"
    assert "the-toll-road" in [book["id"] for book in api.books()]
    api.paper("proteus", quick=True).send("turn 12")
    assert api.resume("paper").reply["section"] == 12
    assert api.resume("toll", autosave=False).reply["status"] == "creating"


@pytest.mark.parametrize("opening", [api.play, api.paper, api.resume])
@pytest.mark.parametrize("name", ["nothing-of-that-name", "a\0b", ""])
def test_what_cannot_be_opened_raises_the_one_error(opening, name):
    with pytest.raises(api.TurntoError):
        opening(name)

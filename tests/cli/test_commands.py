import pytest

from tests.cli.shell import refusal, turnto
from tests.session.toll_road import TOLL_ROAD, write
from turnto import __version__


@pytest.fixture
def book(tmp_path):
    return write(tmp_path)


def test_with_no_terminal_the_library_is_listed():
    status, out, _ = turnto()
    assert status == 0 and "telling-the-bees" in out and "turnto play BOOK" in out
    assert turnto("--version")[:2] == (0, f"turnto {__version__}\n")


def test_add_books_play_saves_resume(book, home):
    assert turnto("add", book, "--json").json == [{"id": "the-toll-road", "outcome": "was added", "doubts": []}]
    assert turnto("add", book)[::2] == (0, "")
    listed = {"id": "the-toll-road", "title": "The Toll Road", "rules": "lone-wolf", "sections": 6}
    assert turnto("books", "--json").json[-1].items() >= (listed | {"bundled": False, "refereed": True}).items()
    assert turnto("saves", "--json").json == []
    assert turnto("play", "TOLL", "--quick", "--json", typed="6\nsave Up Hill\n1\n").status == 0
    saves = {save["name"]: save for save in turnto("saves", "--json").json}
    assert {name: (save["book"], save["section"], save["status"]) for name, save in saves.items()} == {
        "Up Hill": ("the-toll-road", 6, "playing"),
        "the-toll-road.1": ("the-toll-road", 1, "playing"),
    }
    assert f"Saves are in {home / 'saves'}" in turnto("saves").out
    assert turnto("resume", "--json").json["section"] == 1
    for name in ("up hill", "up-hill.TOML", saves["Up Hill"]["path"]):
        assert turnto("resume", name, "--json").json["section"] == 6


def test_the_same_seed_gives_the_same_game(book):
    games = [turnto("play", book, "--quick", "--seed", seed, typed="2\nfight all\n").out for seed in (4, 4, 5)]
    assert games[0] == games[1].replace(" (Tried before.)", "") != games[2].replace(" (Tried before.)", "")


def test_paper():
    reply = turnto("paper", "proteus", "--quick", "--json", typed="enemy 8 10 Troll\n").json
    assert (reply["book"], reply["fight"]["enemies"]) == ("paper", [{"name": "Troll", "skill": 8, "health": 10}])


def test_check_reports_and_fails_only_on_an_error(book, tmp_path):
    result = turnto("check", book, "--json")
    assert (result.status, result.json["errors"], result.json["links"]["3"]) == (0, [], [4, 5])
    assert result.json["enemies"] == {"2": [{"name": "Tollman", "skill": 15, "health": 30}]}
    result = turnto("check", write(tmp_path, TOLL_ROAD.replace("to = 6", "to = 60")), "--json")
    assert (result.status, result.json["errors"][0]["section"]) == (1, 1)


def test_simulate(book):
    result = turnto("simulate", book, "--games", 20, "--json")
    report = result.json
    assert (result.status, report["games"], report["won"] + report["dead"], report["stuck"]) == (0, 20, 20, 0)
    assert {"sections_seen", "deadliest"} <= report.keys()


@pytest.mark.parametrize(
    "call", ["fly", "play", "play x --seed y", "simulate x --games 0", "get 0 --from x", "get 5-1 --from x", "books x"]
)
def test_a_wrong_call_exits_with_2(call):
    status, out, err = turnto(*call.split())
    assert (status, out) == (2, "") and err


def test_what_is_missing_is_named():
    assert "no saved game" in refusal("resume")
    assert "no such save" in refusal("resume", "ghost")
    assert "Did you mean `telling-the-bees`?" in refusal("play", "teling-the-bees")
    assert "could be" in refusal("play", "the")
    assert "ghost.toml: no such file" in refusal("play", "ghost.toml")
    assert "Did you mean `proteus`?" in refusal("paper", "protues")


def test_the_wrong_kind_of_file_is_named(book, tmp_path, home):
    turnto("play", book, "--quick", typed="save one\n")
    assert "a save, not a book" in refusal("play", home / "saves" / "one.toml")
    assert "a book, not a save" in refusal("resume", book)
    assert "a book, not a rule set" in refusal("paper", book)
    assert "this folder holds" in refusal("play", tmp_path)


@pytest.mark.parametrize("command", ["play", "resume", "paper", "add", "check", "simulate", "play BOOK --rules"])
@pytest.mark.parametrize(
    "name",
    [
        "x" * 5000,
        "x" * 300 + ".toml",
        "a/" * 3000 + "b",
        "~nobody-at-all/b.xml",
        "~nobody-at-all",
        "a\0.toml",
        "\udcff",
    ],
    ids=["long", "long-file", "deep", "tilde-file", "tilde", "nul", "undecodable"],
)
def test_impossible_paths_get_one_message(book, command, name):
    assert refusal(*(book if word == "BOOK" else word for word in command.split()), name)


def test_a_home_that_cannot_be_written_still_plays(book, home):
    home.write_text("A file stands where the folder should be.")
    for call in (("play", book), ("play", "bees"), ("paper", "proteus")):
        result = turnto(*call, "--quick", "--json", typed="note hm\nsettings theme light\nsave a\n")
        assert result.status == 0 and "not being saved" in result.json["warning"]
        assert "could not be written" in result.json["error"] and "last good save" not in result.out
    assert turnto("add", book).status == 1

"""Files as editors save them, files past the limits, and files mangled at random."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cli.shell import refusal, turnto
from tests.importers.aon.tiny_xml import combat, gamebook, picture
from tests.session.toll_road import TOLL_ROAD, begin, write
from turnto import paths

RULES = (paths.CONTENT / "rules" / "fighting-fantasy.toml").read_text(encoding="utf-8")
XML = gamebook(f"<p>The café <em>floats</em>.</p>{picture()}{combat()}").decode("latin-1")
PLAYING = "fight\nchart\n2\nfight all\nundo\ntimeline\nmap\nsummary\nrules\nenemy 5 5 Rat\nfight\nrestart\nsave z\n"
VALUES = ["-1", "0", "9" * 30, "1.5", '""', '"x"', "true", "[]", "[[]]", "{}", "1979-05-27", "nan", '"\\u0000"']


@pytest.fixture(params=["book", "xml", "rules", "save"])
def sample(request, tmp_path, home):
    """The command that opens one kind of file, its ending, and a good file of that kind."""
    if request.param == "save":
        begin(tmp_path).do("note café", "turn 2", "fight", "dice 3", "save good")
        return "resume", ".toml", (home / "saves" / "good.toml").read_text(encoding="utf-8")
    kinds = {"book": ("play", ".toml", TOLL_ROAD), "xml": ("play", ".xml", XML), "rules": ("paper", ".toml", RULES)}
    return kinds[request.param]


def test_files_as_editors_save_them_read_like_clean_ones(sample, tmp_path):
    command, suffix, text = sample
    forms = [text.encode(), text.encode("utf-8-sig"), text.replace("\n", "\r\n").encode(), text.encode("utf-16")]
    forms += [text.encode("utf-16-be"), text.encode("cp1252", errors="replace")]
    seen = []
    for place, raw in enumerate(forms):
        path = tmp_path / f"Mes Livres {place}" / f"Été à l’eau{suffix.upper() if place else suffix}"
        path.parent.mkdir()
        path.write_bytes(raw)
        seen.append(turnto(command, path, "--seed", 1, "--quick", "--json", typed="story\n").json)
        assert turnto("resume", "--json").json["chart"] == seen[0]["chart"]
    assert all(reply == seen[0] for reply in seen)


def mangled(text):
    """The text cut short, or with a stray character, a line lost or repeated, or one value changed."""

    def edits(spans, news):
        return st.builds(lambda span, new: text[: span[0]] + new + text[span[1] :], spans, st.sampled_from(news))

    def spans_of(pattern):
        return st.sampled_from([found.span() for found in re.finditer(pattern, text)])

    places = st.integers(0, len(text) - 1)
    return st.one_of(
        edits(spans_of(r'"[^"\n]*"|\b\d+\b'), VALUES),
        edits(spans_of(r".*\n"), [""]),
        edits(spans_of(r"(?m)^"), text.splitlines(keepends=True)),
        edits(st.builds(lambda at, lost: (at, at + lost), places, st.integers(0, 2)), '\0\x1b"[]{}<>&=.\\é'),
        places.map(lambda at: text[:at]),
    )


@pytest.mark.hypothesis
def test_a_mangled_file_plays_or_gets_one_message_and_is_left_alone(sample, tmp_path):
    command, suffix, text = sample
    statuses = set()

    @settings(max_examples=120)
    @given(mangled(text))
    def play(broken):
        path = write(tmp_path, broken, f"mangled{suffix}")
        status, _, err = turnto(command, path, "--seed", 1, "--quick", "--no-save", typed=PLAYING)
        assert "met a bug" not in err and path.read_bytes() == broken.encode()
        assert (status, err) == (0, "") or (status == 1 and err.count("\n") == 1 and "mangled" in err)
        statuses.add(status)

    play()
    assert statuses == {0, 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("\0" * 999, "empty|not valid TOML|not a"),
        ("a = " + "[" * 5000 + "]" * 5000, "nest more than 40"),
        ("a" + ".a" * 5000 + " = 1", "nest more than 40"),
        ("[a.b.c.d.e.f.g.h.i]\n" * 90_000, "more than 750,000 keys"),
        ("a = [" + "{}," * 400_000 + "]", "more than 750,000 keys"),
        (f'a = \'{"," * 800_000}\'\nb = """\n{"." * 800_000}""" # {"=" * 800_000}', "not a|unknown key|missing"),
        ("format = 99", "Upgrade turnto"),
    ],
    ids=["empty", "nul", "lists", "keys", "headings", "entries", "long text", "newer"],
)
@pytest.mark.parametrize("command", ["play", "paper", "resume"])
def test_hopeless_files(tmp_path, command, text, cause):
    assert re.search(cause, refusal(command, write(tmp_path, text)))


@pytest.mark.parametrize(
    ("command", "name", "mib"),
    [("play", "a.toml", 16), ("play", "a.xml", 16), ("paper", "a.toml", 16), ("resume", "a.toml", 64)],
)
def test_a_file_over_its_limit_is_refused_unread(tmp_path, command, name, mib):
    with (tmp_path / name).open("wb") as file:
        file.truncate(mib * 2**20 + 1)
    assert f"limit of {mib} MiB" in refusal(command, tmp_path / name)


def test_too_many_sections_or_lines(tmp_path):
    assert "200,000 lines" in refusal("resume", write(tmp_path, "\n" * 200_001))
    sections = "".join(f"[sections.{number}]\n" for number in range(20_001))
    assert "20,000 sections" in refusal("play", write(tmp_path, f'title = "Big"\nrules = "proteus"\n{sections}'))


def test_a_bad_file_in_the_library_or_the_saves_hides_no_other(tmp_path, home):
    begin(tmp_path)
    for folder in ("books", "saves"):
        write(home / folder, "[[[", "broken.toml")
    for cached in (home / "cache").iterdir():
        cached.write_bytes(cached.read_bytes()[:-50])
    books = turnto("books")
    assert books.status == 0 and "the-toll-road" in books.out and "broken.toml" in books.err
    assert {save["status"] for save in turnto("saves", "--json").json} == {"damaged", "playing"}
    assert turnto("resume", "--json").json["section"] == 1

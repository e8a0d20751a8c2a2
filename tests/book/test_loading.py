import pytest

from turnto import api
from turnto.book.loading import load_book, load_rules
from turnto.book.prose import blocks, escape, plain
from turnto.book.writing import as_toml
from turnto.storage import library

BOOK = 'title = "Café"\nrules = "proteus"\n[sections.1]\ntext = "Déjà vu."\nending = "victory"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_book_reads_alike_however_an_editor_saved_it(tmp_path, encoding):
    path = tmp_path / "my book.TOML"
    path.write_bytes(BOOK.replace("\n", "\r\n").encode(encoding))
    reply = api.play(path, quick=True).reply
    assert (reply["book"], reply["text"]) == ("café", "Déjà vu.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("title = ", "not valid TOML"),
        ('title = "A"', "no [sections]"),
        ("[section.1]", "in place of `section`"),
        (f"format = 99\n{BOOK}", "Upgrade turnto"),
        (f"start = 5\n{BOOK}", "starts at section 5"),
        (BOOK.replace("proteus", "protues"), "Did you mean `proteus`?"),
        (f"{BOOK}choises = []", "Did you mean `choices`?"),
        (f"{BOOK}x = {'[' * 100}{']' * 100}", "nest"),
        (BOOK + 'do = [{ why = "none" }]', "does nothing"),
        (BOOK + 'do = [{ give = "A", lose = "B" }]', "does one thing"),
        (BOOK + 'do = [{ test = "luck" }]', "no `luck`"),
        (BOOK + 'do = [{ test = "" }]', "no ``"),
        (BOOK + "do = [{ ask = { min = 9, max = 1 } }]", "no number is from 9 to 1"),
        (BOOK + 'choices = [{ to = 1, if = { roll = "5-2" } }]', "backwards"),
        (BOOK + "choices = [{ to = 1, after = [] }]", "after"),
    ],
)
def test_a_bad_book_is_refused_with_its_file_and_the_cause(tmp_path, text, cause):
    path = tmp_path / "bad.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(api.TurntoError) as refusal:
        api.play(path)
    assert "bad.toml" in str(refusal.value)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('extends = "chess"', "must be one of"),
        ('extends = "proteus"\nscores.strength = false', "not among the scores"),
        ('extends = "proteus"\nitems.Tonic = { use = [{ restore = "luck" }] }', "`items` names luck"),
        ('extends = "proteus"\nhero.kit = [{ restore = "luck" }]', "`hero` names luck"),
        ('extends = "proteus"\ndie = "1 or more"', "2 to 20 faces"),
        ('extends = "proteus"\ncombat = "table"', "needs columns"),
        ('extends = "proteus"\ndie = "1-2"\ntable = [{ ratio = 0, losses = [[-1, 0], [1, 0]] }]', "losses"),
    ],
)
def test_a_rule_set_that_does_not_hang_together_is_refused(tmp_path, text, cause):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(api.TurntoError, match=cause):
        api.paper(tmp_path / "own.toml")


def test_a_book_may_name_a_rule_set_only_in_its_own_folder(tmp_path):
    (tmp_path / "own.toml").write_text('extends = "proteus"\nwound = 3')
    (tmp_path / "inner").mkdir()
    assert load_rules("own.toml", tmp_path).wound == 3
    with pytest.raises(api.TurntoError):
        load_rules("../own.toml", tmp_path / "inner")


def test_a_written_book_reads_back_the_same(tmp_path):
    book = load_book(library.find("telling-the-bees"))
    (tmp_path / "copy.toml").write_text(as_toml(book), encoding="utf-8")
    assert load_book(tmp_path / "copy.toml").model_dump() == book.model_dump()


def test_the_markup():
    found = list(blocks("# Gate\nA *tall*\n**door**.\n\n- one\n> KEEP OUT"))
    assert [(block.kind, block.text) for block in found] == [
        *(("heading", "Gate"), ("paragraph", "A tall door."), ("item", "one"), ("quote", "KEEP OUT")),
    ]
    assert [run for run in found[1].runs if run.emphasis or run.strong] == [
        ("tall", True, False),
        ("door", False, True),
    ]


@pytest.mark.parametrize("words", ["2 * 3 *is* 6", "- no list", "# no heading", "back\\slash"])
def test_escaped_words_stay_words(words):
    assert plain(escape(words)) == words

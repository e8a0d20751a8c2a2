"""Every fault of a file is reported, with its line."""

import tomllib

import pytest
from hypothesis import given, settings

from tests.cli.shell import refusal, turnto
from tests.cli.test_bad_files import mangled
from tests.session.toll_road import TOLL_ROAD, write
from turnto import paths
from turnto.authoring.check import check_file, traps, winning
from turnto.book.toml_text import entries

BOOK = """title = "Ford"
rules = "proteus"

[sections.1]
text = '''
A ford.
'''
choices = [
  { to = 2, text = "Wade." },
  { to = 3, text = "Wait." },
]

[sections.2]
text = "An eel."
do = [{ give = ["Rope", "Net"] }, { fight = [
  { name = "Eel", skill = 5, health = 4 },
  { name = "Pike", skill = 6, health = 5 },
] }]
choices = [{ to = 3 }]

[sections.3]
text = '''
Dry land.
'''
ending = "victory"
"""


def changed(*pairs):
    text = BOOK
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def found(tmp_path, text):
    result = turnto("check", write(tmp_path, text), "--json")
    assert result.status == 1
    return [(fault["line"], fault["message"]) for fault in result.json["errors"] + result.json["warnings"]]


def assert_found(faults, *expected):
    assert [line for line, _ in faults] == [line for line, _ in expected], faults
    for (_, message), (_, words) in zip(faults, expected, strict=True):
        assert words in message


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('"An eel."', '"An eel says "boo" to you."', 14, "quotation mark inside"),
        ('"An eel."', '""Boo," says an eel."', 14, "quotation mark inside"),
        ('"Wade."', '"Say "no", and wade."', 9, "quotation mark inside"),
        ('"An eel."', "'An eel's nest.'", 14, "apostrophe"),
        ('"An eel."', '"An eel.', 14, "not closed"),
        ('"An eel."', "'An eel.", 14, "not closed"),
        ('"An eel."', '"An eel\nswims by."', 14, "several lines"),
        ('"Wade."', '"Wade.', 9, "not closed"),
        ('"Wade."', '"Wade., way = "up"', 9, "not closed"),
        ("A ford.\n'''", "A ford.\n", 5, "never closed. End it with '''"),
        ("Dry land.\n'''", "Dry land.\n", 22, "never closed. End it with '''"),
        ('"An eel."', r'"An \*eel."', 14, "backslash"),
        ("'''\nA ford.\n'''", '"""\nA \\ford \\*.\nx = 1\n"""', 6, "backslash"),
        ('"Wade." },', '"Wade." }', 9, "comma is missing"),
        ("to = 2,", "to = 2", 9, "comma is missing"),
        ('"Rope",', '"Rope"', 15, "comma is missing"),
        ('"Eel",', '"Eel"', 16, "comma is missing"),
        ('"Wade." }', '"Wade.", }', 9, "comma too many"),
        ('"An eel."', "“An eel.”", 14, "curly"),
        ('"Wade."', '"Wade.”', 9, "curly"),
        ("to = 2, ", "to = 2,\n    ", 9, "one line"),
        ('"Wait." },\n]', '"Wait." },\n', 8, "list that begins here"),
        ("[{ to = 3 }]", "[{ to = 3 }", 19, "list that begins here"),
        ("[{ to = 3 }]", "[{ to = 3 ]", 19, "closed by ]"),
        ('"victory"\n', '"victory"\n[sections.2]\ntext = "Again."\n', 26, "heading is given twice"),
        ('"An eel."', '"An eel."\ntext = "Again."', 15, "given twice"),
        ('"victory"', "victory", 25, 'Write "victory"'),
        ('"Rope"', "Long Rope", 15, 'Write "Long Rope"'),
        ('"Wade."', '"Wade.", hidden = True', 9, "lower case"),
        ("[sections.3]", "[sections 3]", 21, "[sections.12]"),
        ('title = "Ford"', 'title: "Ford"', 1, "colon"),
        ('title = "Ford"', 'title =\u00a0"Ford"', 1, "not a plain one"),
    ],
)
def test_a_slip_is_shown_with_its_mend_and_brings_no_other_fault(tmp_path, old, new, line, words):
    text = changed((old, new))
    [(at, message)] = found(tmp_path, text)
    assert (at, words in message) == (line, True), message
    assert message.endswith(text.split("\n")[line - 1].strip())


@pytest.mark.parametrize("command", ["play", "add"])
def test_other_commands_show_a_slip_too(tmp_path, command):
    message = refusal(command, write(tmp_path, changed(('"victory"', "victory"))))
    assert 'line 25 is not valid TOML. Words need quotation marks. Write "victory".' in message


def test_slips_hide_no_other_fault(tmp_path):
    text = changed(
        ('"Wade."', "“Wade.”"), ('"An eel."', "Eel"), ("[{ to = 3 }]", "[{ to = 7 }]"), ("health = 5", "hp = 5")
    )
    assert_found(found(tmp_path, text), (9, "curly"), (14, "quotation"), (17, "`health`?"), (19, "leads to 7"))


def test_two_foes_with_wrong_keys(tmp_path):
    text = changed(("skill = 5, health = 4", "dex = 5, strenth = 4"), ("skill = 6, health = 5", 'skill = "high"'))
    expected = (16, "`dexterity`?"), (16, "`strength`?"), (17, "whole number"), (17, "health: this key is missing")
    assert_found(found(tmp_path, text), *expected)


def test_a_fault_inside_a_misspelt_key(tmp_path):
    text = changed(("choices = [\n", "chioces = [\n"), ('"Wait."', '"Wait.", pay = "much"'))
    assert_found(found(tmp_path, text), (8, "`choices`?"), (10, "whole number"))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('title = "Ford"', "title = 5", 1, "a text"),
        ('title = "Ford"', "", 2, "title: this key is missing"),
        ('rules = "proteus"', "", 1, "rules: this key is missing"),
        ('"proteus"', '"protues"', 2, "`proteus`?"),
        ('"proteus"', '"own.toml"', 2, "no rule set"),
        ("skill = 6", "skill = 6, dexterity = 6", 17, "says the same as `skill`"),
        ("skill = 6", "skill = 6, zzz = 6", 17, "one of: name, skill"),
        ("{ to = 2,", "{ target = 2,", 9, "`to`?"),
        ("{ to = 2,", '{ to = "two",', 9, "whole number"),
        ('"Wait."', '"Wait.", if = { has = "Key" }', 10, "never given"),
        ('"Net"] }', '"Net"], why = 5 }', 15, "a text"),
        ("choices = [{ to = 3 }]", "", 13, "no way on"),
        ("choices = [{ to = 3 }]", "[[sections.2.choices]]\nto = 3\n[[sections.2.choices]]\nto = 8", 22, "leads to 8"),
        ('"victory"', '"win"', 25, "'victory'"),
    ],
)
def test_a_fault_gives_its_line(tmp_path, old, new, line, words):
    errors = check_file(write(tmp_path, changed((old, new)))).errors
    assert_found([(fault.line, fault.message) for fault in errors], (line, words))
    assert f": line {line}: " in str(errors[0])


def test_every_fault_of_a_rule_set_and_of_its_book(tmp_path):
    write(tmp_path, 'extends = "proteus"\nwuond = 3\nhunger = "some"', "own.toml")
    book = write(tmp_path, changed(('"proteus"', '"own.toml"'), ("[{ to = 3 }]", "[{ to = 7 }]")))
    errors = turnto("check", book, "--json").json["errors"]
    assert [(fault["file"], fault["line"]) for fault in errors] == [("own.toml", 2), ("own.toml", 3), (None, 19)]


@pytest.mark.parametrize("text", ["", "[[[", 'title = "A"', "format = 99", "sections = 5", "expects = 1"])
def test_json_is_given_for_what_is_no_book(tmp_path, text):
    assert found(tmp_path, text)


@pytest.mark.hypothesis
def test_a_mangled_book_always_gets_a_report(tmp_path, monkeypatch):
    monkeypatch.setattr(winning, "MOST_STEPS", 30)
    monkeypatch.setattr(traps, "MOST_STEPS", 30)

    @settings(max_examples=25)
    @given(mangled(TOLL_ROAD))
    def check(text):
        result = turnto("check", write(tmp_path, text), "--json")
        assert result.status == (1 if result.json["errors"] else 0)

    check()


def test_the_entries_of_a_text_are_those_that_tomllib_reads():
    odd = '"a.b" = 1.5\nc . \'d\' = 1979-05-27 07:32:00 # [\n[[e]]\n[[e.f]]\n[[e]]\n[[e.f]]\n"\\u0067" = [[], [1,],]'
    for text in (odd, (paths.CONTENT / "rules" / "magnakai.toml").read_text(encoding="utf-8")):
        assert {entry.place for entry in entries(text)} >= set(leaves(tomllib.loads(text), ()))


def leaves(value, place):
    if not isinstance(value, dict | list):
        return [place]
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return [leaf for key, inner in parts for leaf in leaves(inner, (*place, key))]

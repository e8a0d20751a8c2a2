"""`turnto schema` accepts what the loader does, and refuses slips."""

import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from pydantic import ValidationError

from tests.book.test_authors_page import PAGE, SETTINGS, examples
from tests.cli.shell import turnto
from turnto.book.model import Book
from turnto.storage import library

SAMPLES = Path(__file__).parents[1] / "samples"
BOOKS = [
    *library.BUNDLED.glob("*.toml"),
    *(path for path in sorted(SAMPLES.rglob("*.toml")) if "[sections." in path.read_text(encoding="utf-8")),
]


@pytest.fixture(scope="module")
def editor():
    schema = json.loads(turnto("schema").out)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def book(section, rules="proteus"):
    return tomllib.loads(f'title = "T"\nrules = "{rules}"\n[sections.1]\n{section}')


def faults(editor, data):
    return [f"{error.json_path}: {error.message[:200]}" for error in editor.iter_errors(data)]


@pytest.mark.parametrize("path", BOOKS, ids=lambda path: path.stem)
def test_the_adventures_and_samples_pass(editor, path):
    assert faults(editor, tomllib.loads(path.read_text(encoding="utf-8"))) == []


def test_the_manuals_examples_pass(editor):
    ferry, places = (tomllib.loads(block.split("```")[0]) for block in PAGE.split("```toml")[1:3])
    shown = [book(SETTINGS[table].replace("EXAMPLE", one)) for table in SETTINGS for one in examples(table)]
    assert len(shown) > 100
    assert [fault for data in (ferry, book("") | places, *shown) for fault in faults(editor, data)] == []


@pytest.mark.parametrize(
    ("step", "is_sound"),
    [
        ('give = "Rope"', True),
        ('offer = "Rope"', True),
        ("offer = true", True),
        ('pay = "roll"', True),
        ("pay = 3", True),
        ('give_up = ["weapons", "food"]', True),
        ("meal = 2", True),
        ('bet = "gold"', True),
        ("ask = 50", True),
        ('lose = "food", places = { of = "roll" }, after = "any"', True),
        ('roll = 2, if = { not = { roll = "7 or more", visited = "4:84" } }, else = [{ roll = true }]', True),
        ('fight = [{ name = "Rat", dexterity = 5, strength = 4 }]', True),
        ('fight = { foes = [{ name = "Rat", skill = 5, stamina = 4, damage = 1 }] }', True),
        ('giv = "Rope"', False),
        ('why = "nothing"', False),
        ('give = "Rope", lose = "Axe"', False),
        ("give = 3", False),
        ("roll = 7", False),
        ("pay = true", False),
        ('pay = { of = "roll" }', False),
        ('end = "dead"', False),
        ('roll = true, if = { roll = "high" }', False),
        ('roll = true, if = { hass = "Rope" }', False),
        ('fight = [{ name = "Rat", skill = 5 }]', False),
        ('then = [{ fight = [{ name = "Rat", skil = 5, health = 4 }] }]', False),
    ],
)
def test_it_agrees_with_the_loader_on_a_step(editor, step, is_sound):
    data = book(f"do = [{{ {step} }}]")
    assert editor.is_valid(data) == loads(data) == is_sound


@pytest.mark.parametrize(
    ("more", "is_sound"),
    [
        ({"id": "el-río-2"}, True),
        ({"id": "The Ferry"}, False),
        ({"titel": "T"}, False),
        ({"sections": {"one": {}}}, False),
        ({"sections": {"1": {"choices": [{"text": "Go."}]}}}, False),
        ({"places": {"Great Hall": "Hall"}}, False),
    ],
)
def test_it_agrees_with_the_loader_on_a_book(editor, more, is_sound):
    data = book("") | more
    assert editor.is_valid(data) == loads(data) == is_sound


def loads(data):
    try:
        return bool(Book.model_validate({"id": "t"} | data))
    except ValidationError:
        return False


def test_a_rule_set_file_may_name_a_foes_two_figures(editor):
    fight = 'do = [{ fight = [{ name = "Rat", wits = 5, grit = 4 }] }]'
    assert editor.is_valid(book(fight, "own.toml")) and not editor.is_valid(book(fight))
    assert not editor.is_valid(book(fight.replace("grit = 4", "grit = 4, damge = 1"), "own.toml"))


def test_every_key_is_described(editor):
    tables = {"Book": editor.schema, **editor.schema["definitions"]}
    del tables["BundledStep"]
    keys = [(name, key, about) for name, table in tables.items() for key, about in table["properties"].items()]
    assert [f"{name}.{key}" for name, key, about in keys if not about.get("description")] == []

"""What holds for every book that has a rule file. A new rule file joins these tests by being there."""

from collections import defaultdict

import pytest

from tests.cli.shell import turnto
from tests.skeleton import REFEREED
from turnto import api
from turnto.book import series
from turnto.book.loading import load_rules

GAMES = 5

every_book = pytest.mark.parametrize("book", [volume.id for volume in REFEREED])


def test_no_rule_file_is_left_out():
    files = {path.stem for path in series.FOLDER.glob("*.toml")} - {"series"}
    assert {volume.id for volume in REFEREED} == files >= {"flight-from-the-dark"}


@every_book
def test_it_knows_every_section_and_the_last_is_the_victory(book):
    rules = series.rule_file(book)
    last = max(rules.expects)
    assert (rules.book, sorted(rules.expects)) == (book, list(range(1, last + 1)))
    assert rules.sections[last].ending == "victory"


@every_book
def test_check_finds_no_fault(library, book):
    result = turnto("check", book, "--json")
    assert (result.status, result.json["errors"], result.json["warnings"]) == (0, [], [])


@every_book
@pytest.mark.parametrize("hero", ["weak", "strong"])
def test_random_play_never_sticks(library, book, hero):
    result = turnto("simulate", book, "--hero", hero, "--games", GAMES, "--seed", 1, "--json").json
    assert (result["stuck_games"], result["won"] + result["dead"]) == ([], GAMES)


@pytest.mark.parametrize("edition", ["skeleton"])
def test_an_item_is_the_same_wherever_it_is_defined(library):
    """A book's own definition wins, so one that differed would change an item as the hero carried it in."""
    rule_sets = {entry["rules"] for entry in api.books() if entry["number"]}
    tables = [series.rule_file(volume.id).items for volume in REFEREED] + [load_rules(name).items for name in rule_sets]
    definitions = defaultdict(list)
    for table in tables:
        for name, item in table.items():
            definitions[name].append(item)
    assert any(len(items) > 1 for items in definitions.values())
    assert [name for name, items in definitions.items() if any(item != items[0] for item in items)] == []

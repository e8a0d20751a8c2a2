"""The Lone Wolf rule files, as far as they can be checked without the books."""

from itertools import combinations

import pytest

from turnto.book import series
from turnto.book.loading import load_rules

KAI_BOOKS = [volume.id for volume in series.volumes()[:5]]


@pytest.mark.parametrize(("book", "last"), list(zip(KAI_BOOKS, [350, 350, 350, 350, 400], strict=True)))
def test_a_rule_file_loads_and_knows_every_section(book, last):
    rules = series.rule_file(book)
    assert (rules.book, sorted(rules.expects)) == (book, list(range(1, last + 1)))
    assert rules.sections[last].ending == "victory"


def test_an_item_is_the_same_wherever_it_is_defined():
    """A book's own definition wins, so one that differed would change an item as the hero carried it in."""
    tables = {book: series.rule_file(book).items for book in KAI_BOOKS} | {"rules": load_rules("lone-wolf").items}
    shared = [
        (name, one, other) for one, other in combinations(tables, 2) for name in tables[one].keys() & tables[other]
    ]
    assert shared
    assert [(name, one, other) for name, one, other in shared if tables[one][name] != tables[other][name]] == []

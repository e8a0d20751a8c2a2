from pathlib import Path

import pytest

from tests.session.toll_road import begin, resumed
from turnto.storage import book_cache, library


class Intruder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("name", ["telling-the-bees", "the-widows-silver"])
def test_a_cached_book_is_the_book(name):
    parsed = library.open_book(library.find(name))
    book, rules = book_cache.book(parsed.path)
    assert book is not parsed.book
    assert (book.model_dump(), rules.model_dump()) == (parsed.book.model_dump(), parsed.rules.model_dump())


def test_a_cache_file_can_make_nothing_but_a_book(tmp_path):
    begin(tmp_path)
    path = library.find("the-toll-road")
    book_cache.write(path, book_cache.entry(path), (library.open_book(path).book, Intruder(tmp_path / "touched")))
    assert "milestone" in resumed().reply["text"]
    assert not (tmp_path / "touched").exists()

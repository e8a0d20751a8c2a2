"""Project Aon's HTML and EPUB editions play as their XML does."""

import os
import re
from pathlib import Path

import pytest

from turnto.book import series
from turnto.importers.aon import import_aon
from turnto.storage import bundles, input_files

FOLDER = os.environ.get("TURNTO_AON_EDITIONS")
EDITIONS = bundles.books_in(Path(FOLDER).expanduser()) if FOLDER else []


def rules_of(section):
    """All but the words, whose dashes and quotation marks differ between editions."""
    dumped = section.model_dump(exclude={"text", "footnotes", "pictures"})
    return re.findall(r"[^\W_]+", str(dumped))


@pytest.mark.skipif(not FOLDER, reason="TURNTO_AON_EDITIONS does not name a folder of Project Aon's editions")
@pytest.mark.parametrize("path", EDITIONS, ids=str)
def test_an_edition_is_refereed_as_its_xml_is(aon, path):
    book = series.refereed(input_files.read_any(path)[0])
    xml = series.refereed(import_aon(aon / f"{series.volume(book.id).code}.xml"))
    assert book.sections.keys() == xml.sections.keys()
    for number, section in book.sections.items():
        assert rules_of(section) == rules_of(xml.sections[number]), number
        # One page has the footnotes only where the book has a chapter that lists them.
        if any(other.footnotes for other in book.sections.values()):
            assert len(section.footnotes) == len(xml.sections[number].footnotes), number

"""Bytes become the text that was saved, whatever the editor's encoding and line ends."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnto.book.reading import decode, read_head

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
WESTERN = [
    'title = "Café"\n',
    'title = "CAFÉ"\n',
    "It’s shut.\n",
    'name = "½ price: 5€"\n',
    "1\n\n“Go,” she says. Turn to 2.\n\n2\n\nHome.\n",
    '<?xml version="1.0" encoding="ISO-8859-1"?>\n<p>Señor</p>\n',
    "A long and plain beginning.\n" * 500 + "Voilà\n",
    "# 1\n\n**Go**: [2](#2) or [3](#3)!\n",
]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("text", WESTERN, ids=lambda text: text[:16])
def test_western_text(text, encoding):
    # An even number of bytes might also be UTF-16, so both lengths are tried.
    for saved in (text, text + " "):
        assert decode(saved.encode(encoding)) == saved


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["龍の巣", "Дверь закрыта", "🐉🐉🐉🐉", "★★★ → 141 ✓"])
def test_other_scripts(name, encoding):
    text = f'format = 1\nname = "{name}"\n'
    assert decode(text.encode(encoding)) == text


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=["C"]), max_size=60))
def test_a_save_is_read_as_utf_8_whatever_its_name(name):
    text = f'format = 1\nname = "{name}"\nautosave = false\n'
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_line_ends_are_made_alike(encoding):
    assert decode("One\r\ncafé\rthree\nfour".encode(encoding)) == "One\ncafé\nthree\nfour"


def test_a_byte_that_windows_1252_lacks_does_not_keep_a_file_shut():
    assert decode(b"The caf\xe9 is shut.\x81\n").startswith("The café is shut.")


def test_what_is_not_text_is_not_taken_for_an_empty_file():
    assert decode(b"") == ""
    assert set(decode(b"\0" * 200 + b"\xff")) == {"\ufffd"}


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_head_cut_in_mid_character(tmp_path, encoding):
    first = 'name = "Zoë’s game"\ntitle = "The '
    text, path = f"{first}{'🐉é’' * 9}", tmp_path / "save.toml"
    path.write_bytes(text.encode(encoding))
    for size in range(len(first.encode(encoding)), path.stat().st_size):
        head = read_head(path, size)
        assert text.startswith(head) and head.startswith(first.strip())


@pytest.mark.parametrize("code", ["21votm", "24rw"])
def test_project_aons_latin_1_books(aon, code):
    raw = (aon / f"{code}.xml").read_bytes()
    assert not raw.isascii()
    assert decode(raw) == raw.decode("cp1252").replace("\r\n", "\n")


def test_a_utf_8_mark_before_windows_1252_text_is_dropped():
    assert decode(b"\xef\xbb\xbf" + 'title = "Café"'.encode("cp1252")) == 'title = "Café"'

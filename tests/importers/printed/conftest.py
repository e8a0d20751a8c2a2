import pytest

from turnto.importers.printed import import_printed


@pytest.fixture
def imported(tmp_path):
    """Imports a file with the given text or bytes."""

    def run(content, name="tale.txt", rules=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_printed(path, rules)

    return run


@pytest.fixture
def section(imported):
    """Imports the text as the second section of a tiny book."""

    def run(text, rules="fighting-fantasy"):
        book = f"1\n\nYou set out. Turn to 2.\n\n2\n\n{text}\n\n3\n\nYou are home.\n"
        return imported(book, rules=rules).book.sections[2]

    return run

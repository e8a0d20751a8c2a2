"""Writing a book as a file that a person can edit."""

from typing import Any

import tomli_w

from turnto.book.base import FORMAT
from turnto.book.model import Book


def as_toml(book: Book) -> str:
    data: dict[str, Any] = {"format": FORMAT} | book.model_dump(mode="json", exclude_defaults=True)
    return tomli_w.dumps(data, multiline_strings=True)

"""Decoding a text file, and telling HTML, Markdown and plain text apart."""

import re

from turnto.book.reading import decode
from turnto.importers.printed.webpage import looks_like_html

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_MARKDOWN_SIGNS = re.compile(r"^#{1,6} \S|^\*\*§?[0-9]+\.?\*\*|\]\(#", re.M)
# Many programs save HTML under Word's ending.
_HTML_SUFFIXES = (".html", ".htm", ".xhtml", ".doc")


def as_text(raw: bytes) -> str:
    return _COLOUR_CODE.sub("", decode(raw)).replace("\xa0", " ")


def is_html(text: str, suffix: str) -> bool:
    return looks_like_html(text) or (suffix in _HTML_SUFFIXES and bool(re.search(r"(?i)</\w+>|<(?:p|br)\b", text)))


def is_markdown(text: str, suffix: str) -> bool:
    return suffix in (".md", ".markdown") or len(_MARKDOWN_SIGNS.findall(text[:200_000])) >= 3

"""Hyperlinks between sections, as the Markdown and HTML readers meet them."""

import re

from turnto.importers.printed.language import language_codes, load_language
from turnto.importers.printed.links import LinkStyle, find_links

_SECTION_ADDRESS = re.compile(
    r"(?:#|^)(?:sect(?:ion)?|para(?:graph)?|page|ref|[spn§])?[-_]?([0-9]{1,5})(?:\.x?html?)?$", re.I
)


def heading_size(level: int) -> float:
    return 2 - level / 10


def linked_section(address: str) -> int | None:
    """The section that a hyperlink within the book names."""
    match = _SECTION_ADDRESS.search(address[-40:]) if "//" not in address else None
    return int(match[1]) if match else None


def _links_to(words: str, number: int) -> bool:
    """Whether the words are a link in any language. They are too few to tell the book's own."""
    styles = (LinkStyle(load_language(code)) for code in language_codes())
    return any(link.to == number for style in styles for link in find_links(words, style))


def with_link_spelled_out(before: str, label: str, number: int | None) -> str:
    """A hyperlink's label, with "turn to" added where its words alone would not show it to be a link."""
    if number is None or not label.strip():
        return label
    words = " ".join(f"{before[-60:]}{label[-200:]}".split())
    if not re.search(r"[^\W\d]", words) or _links_to(words, number):
        return label
    if label.strip(" §#*") != str(number):
        return label if str(number) in label else f"{label} (turn to {number})"
    return f"turn to {label}" if before.rstrip().endswith((":", "?", "(", "-", "–", "—", "…", ".", ",")) else label

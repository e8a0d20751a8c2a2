"""Cutting HTML into tags and words. The standard library's parser takes quadratic time over broken tags."""

import html
import re
from collections.abc import Iterator

_TAG = re.compile(r"<!--|<(/?)([a-zA-Z!?][\w:-]*+)([^<>]*+)>")
_UNSEEN = {"script", "style", "nav", "select", "svg", "template", "textarea"}


def tokens(text: str) -> Iterator[tuple[str, bool, str, str]]:
    """Each tag as the words before it, whether it closes, its name and its attributes."""
    place = 0
    while match := _TAG.search(text, place):
        words, place, tag = text[place : match.start()], match.end(), (match[2] or "").lower()
        if not tag or (tag in _UNSEEN and not match[1] and not match[3].endswith("/")):
            end = re.compile(f"</{tag}[^<>]*+>" if tag else "-->", re.I).search(text, place)
            place = end.end() if end else len(text)
        yield words, bool(match[1]), tag, match[3] or ""
    yield text[place:], False, "", ""


def unescape(text: str) -> str:
    return html.unescape(re.sub(r"&#[0-9]{9,}", "", text)) if "&" in text else text

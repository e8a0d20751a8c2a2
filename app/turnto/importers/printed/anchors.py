"""Following hyperlinks to their anchors, whose names, such as `filepos8812` or `_Ref41`, seldom give the section."""

import html
import posixpath
import re
from collections.abc import Mapping
from functools import partial
from urllib.parse import unquote

from turnto.importers.printed.headings import leading_number
from turnto.importers.printed.lines import Line
from turnto.importers.printed.webpage import read_html

_ANCHOR = re.compile(r"""<[a-z][^<>]{0,500}?\s(?:id|name) ?= ?["']?([^"'<>\s]{1,200})[^<>]*+>""", re.I)
_LINK = re.compile(r"""(<a\s[^<>]{0,500}?)\bhref ?= ?("[^"<>]*+"|'[^'<>]*+'|[^\s<>]++)""", re.I)
_NOTE_MARK = re.compile(r"<a\s[^<>]{0,500}?(?:noteref|backlink|footnote-back)[^<>]*+>.{0,60}?</a>", re.I | re.S)
_BODY = re.compile(r"<body\b[^<>]*+>", re.I)
_BLOCK_END = re.compile(r"<(?:/?(?:p|h[1-6]|div|li|td|section|body)|br|hr)\b[^<>]*+>|\n\s*+\n", re.I)
# A tag may be cut in two at either end of the stretch that is looked at.
_TAG = re.compile(r"<[^<>]*+>?|\A[^<>]*+>")
_REACH = 1000
_LONGEST_HEADING = 16


def with_links_numbered(pages: Mapping[str, str], sections: Mapping[str, int] | None = None) -> dict[str, str]:
    """The HTML pages, by name, with each link to a section's heading rewritten as `#12`.

    `sections` has the number of each page that is known to be one section.
    """
    texts = {name.lower(): page for name, page in pages.items()}
    anchors = {name: _anchors_of(page) for name, page in texts.items()}
    known = {name.lower(): number for name, number in (sections or {}).items()}

    def rewritten(name: str, link: re.Match[str]) -> str:
        file, _, anchor = unquote(html.unescape(link[2].strip("\"'"))).partition("#")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), file.lower())) if file else name
        if target in known and target != name:
            return f'{link[1]}href="#{known[target]}"'
        if anchor not in anchors.get(target, ()):
            return link[0]
        number = _number_at(texts[target], anchors[target][anchor])
        return link[1] if number is None else f'{link[1]}href="#{number}"'

    return {name: _LINK.sub(partial(rewritten, name.lower()), _NOTE_MARK.sub("", page)) for name, page in pages.items()}


def read_linked_html(page: str) -> tuple[list[Line], str]:
    """The lines and the title of a book that is one HTML page."""
    return read_html(with_links_numbered({"": page})[""])


def _anchors_of(page: str) -> dict[str, int]:
    """Where each anchor is. The page's top has the empty name."""
    body = _BODY.search(page)
    starts = {html.unescape(anchor[1]): anchor.end() for anchor in _ANCHOR.finditer(page)}
    return starts | {"": body.end() if body else 0}


def _number_at(page: str, start: int) -> int | None:
    """The number that heads the words at an anchor, which may stand just after the number itself."""
    before = _words_of(_BLOCK_END.split(page[max(0, start - _REACH) : start])[-1])
    if len(before) <= _LONGEST_HEADING and (number := leading_number(before)):
        return number
    blocks = map(_words_of, _BLOCK_END.split(page[start : start + _REACH]))
    rest = next(blocks)
    # In the middle of a paragraph, a number is no heading.
    return None if before and rest else leading_number(rest or next(filter(None, blocks), ""))


def _words_of(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", re.sub("&#[0-9]{9,}", "", markup))).split())

"""Reading HTML as lines."""

import re

from turnto.importers.html_tokens import tokens, unescape
from turnto.importers.printed.hyperlinks import heading_size, linked_section, with_link_spelled_out
from turnto.importers.printed.lines import Gap, Line, check_line_count
from turnto.importers.printed.plain_text import lines_of
from turnto.words import clean, one_line

_SIGNS = re.compile(r"<(?:!doctype html|html|body)\b", re.I)
_HREF = re.compile(r"""\bhref ?= ?["']?([^"' ]{1,200})""", re.I)
_PART = re.compile(r'\bdata-turnto="(section|start|back)"')
_FIRST_WORD = re.compile("[A-Z“‘\"']")
_HEADINGS = {f"h{level}": heading_size(level) for level in range(1, 7)}
_BLOCKS = {*_HEADINGS, "p", "div", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "center", "hr", "pre", "title"}
_BLOCKS |= {"table", "tr", "td", "th", "caption", "section", "article", "header", "footer", "figure", "body"}
_LONGEST_TABLE_ROW = 200


def looks_like_html(text: str) -> bool:
    head = text[:4000].lstrip()
    return head.startswith("<") and bool(
        _SIGNS.search(head) or len(re.findall(r"</(?:p|div|h\d)>|<br", head, re.I)) >= 3
    )


def read_html(text: str) -> tuple[list[Line], str]:
    """The page's lines, and its title."""
    page = _Page()
    for words, closing, tag, attributes in tokens(text):
        page.add_words(words)
        if closing:
            page.close(tag)
        else:
            page.open(tag, attributes)
    page.end_block()
    return page.lines, page.title


class _Page:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.title = ""
        self._words: list[str] = []
        self._size = 1.0
        self._part = ""
        self._preformatted = False
        self._row_start = 0
        self._list_counts: list[int | None] = []
        self._item_number = ""
        self._anchor: tuple[int, int | None] | None = None
        self._raised_from: int | None = None

    def add_words(self, words: str) -> None:
        if words:
            words = clean(unescape(words).replace("\f", "\n"))
            # A style sheet may be all that parts a section's number from its first word.
            if len(self._words) <= 3 and _FIRST_WORD.match(words) and "".join(self._words).strip().isdigit():
                words = f" {words}"
            self._words.append(words if self._preformatted else words.replace("\n", " "))

    def open(self, tag: str, attributes: str) -> None:
        if tag in _BLOCKS:
            self.end_block()
            self._size = _HEADINGS.get(tag, 1.0)
            self._part = part[1] if (part := _PART.search(attributes)) else ""
        if tag == "br":
            self._words.append("\n")
        elif tag == "pre":
            self._preformatted = True
        elif tag == "tr":
            self._row_start = len(self.lines)
        elif tag in ("ol", "ul"):
            self._list_counts.append(0 if tag == "ol" else None)
        elif tag == "li" and self._list_counts and (count := self._list_counts[-1]) is not None:
            self._list_counts[-1], self._item_number = count + 1, f"{count + 1}. "
        elif tag == "a" and (address := _HREF.search(attributes)):
            self._anchor = len(self._words), linked_section(address[1])
        elif tag == "sup":
            self._raised_from = len(self._words)

    def close(self, tag: str) -> None:
        if tag == "title":
            self.title, self._words = one_line("".join(self._words)), []
        elif tag in _BLOCKS:
            self.end_block()
            self._size, self._part = 1.0, ""
        if tag == "pre":
            self._preformatted = False
        elif tag == "tr":
            self._join_cells()
        elif tag in ("ol", "ul"):
            self._list_counts[-1:] = []
        elif tag == "a" and self._anchor:
            (start, number), self._anchor = self._anchor, None
            before, label = "".join(self._words[max(0, start - 4) : start]), "".join(self._words[start:])
            if self._size == 1 and self._raised_from is None:
                self._words[start:] = [with_link_spelled_out(before, label, number)]
        elif tag == "sup" and self._raised_from is not None:
            if "".join(self._words[self._raised_from :]).strip("[] ").isdigit():
                del self._words[self._raised_from :]
            self._raised_from = None

    def end_block(self) -> None:
        text = "".join(self._words)
        self._words, self._anchor, self._raised_from = [], None, None
        if not text.strip():
            return
        check_line_count(len(self.lines) + text.count("\n") // 3)
        lines = lines_of((self._item_number + text).split("\n"))
        for line in lines:
            line.size, line.part = self._size, self._part
        self.lines += lines
        self._item_number = ""

    def _join_cells(self) -> None:
        """Makes one line of a short row, as of a foe's scores. A long one only lays out the page."""
        cells = self.lines[self._row_start :]
        text = " ".join(cell.text for cell in cells)
        if len(cells) > 1 and len(text) <= _LONGEST_TABLE_ROW and not cells[0].text.rstrip(".").isdigit():
            self.lines[self._row_start :] = [Line(text, Gap.BLANK)]
        self._row_start = len(self.lines)

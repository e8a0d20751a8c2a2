"""Reading Markdown. markdown-it-py parses it, and its words are put back on the rows that they came from."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from turnto.importers.printed.hyperlinks import heading_size, linked_section, with_link_spelled_out
from turnto.importers.printed.lines import Gap, Line, check_line_count
from turnto.importers.printed.plain_text import has_words, lines_of
from turnto.words import clean

_FRONT_MATTER = re.compile(r"\A---\n((?:[\w-]{1,30}:.{0,300}\n){1,30})---\n")
_WIKI_LINK = re.compile(r"\[\[#?([0-9]{1,5})\]\]")
_ANCHOR = re.compile(r"\{#[\w-]{1,40}\}")
_UNSPACED_HEADING = re.compile(r"^( {0,3}#{1,6})(?=[0-9§])", re.M)
_HTML_TAG = re.compile(r"<!--|</?(?:a|b|i|p|u|br|hr|em|div|img|span|strong|center|h[1-6])\b", re.I)
_SHORT_ROW = re.compile(".{1,60}")


def read_markdown(text: str) -> list[Line]:
    check_line_count(text.count("\n") // 3)
    # In a story, indented text is no code, and Markdown goes on inside a <div>. Escapes stay tokens of their own.
    parser = MarkdownIt().enable("table").disable(["code", "html_block", "text_join"])
    tokens, page = parser.parse(_as_commonmark(clean(text))), _Page()
    for token, following in pairwise([*tokens, Token("end", "", 0)]):
        if token.map:
            page.add(token, token.map[0], following)
    return page.lines()


def _as_commonmark(text: str) -> str:
    """Rewrites what other dialects add: front matter, `[[12]]`, `{#anchor}` and `#12` with no space."""
    if front := _FRONT_MATTER.match(text):
        title = re.search(r"^title: *[\"']?([^\"\n]+)", front[1], re.M)
        text = (f"# {title[1].rstrip(chr(39))}\n" if title else "") + text[front.end() :]
    return _UNSPACED_HEADING.sub(r"\1 ", _WIKI_LINK.sub(r"[\1](#\1)", _ANCHOR.sub("", text)))


class _Page:
    """The file as plain text. Rows keep their places, as wrapping and white space show where paragraphs break."""

    def __init__(self) -> None:
        self._rows: defaultdict[int, list[str]] = defaultdict(list)
        self._extra_blanks_before: Counter[int] = Counter()
        self._heading_levels: dict[int, int] = {}

    def add(self, token: Token, row: int, following: Token) -> None:
        match token.type:
            case "inline":
                self._add_words(token, row)
            case "fence":
                for place, words in enumerate(token.content.split("\n"), row + 1):
                    self._rows[place].append(words)
            case "list_item_open" if token.info:
                # A numbered item may be a section, so it keeps its number.
                self._rows[row].append(f"{token.info}{token.markup} ")
            case "list_item_open":
                self._extra_blanks_before[row] += 1
            case "tr_open":
                self._extra_blanks_before.update([row, row + 1])
            case "heading_open" if token.markup.startswith("#"):
                self._heading_levels[row] = int(token.tag[1])
                self._extra_blanks_before.update([row, row + 1])
            # Under a whole paragraph, a row of dashes is meant as a rule.
            case "heading_open" if _SHORT_ROW.fullmatch(following.content):
                self._heading_levels[row] = int(token.tag[1])

    def _add_words(self, inline: Token, row: int) -> None:
        words, label_start, address = self._rows[row], 0, ""
        for token in inline.children or ():
            match token.type:
                case "softbreak" | "hardbreak":
                    row += 1
                    words, label_start = self._rows[row], 0
                    if token.type == "hardbreak":
                        self._extra_blanks_before[row] += 1
                case "link_open":
                    label_start, address = len(words), unquote(str(token.attrs["href"]))
                case "link_close":
                    before, label = "".join(words[max(0, label_start - 8) : label_start]), "".join(words[label_start:])
                    words[label_start:] = [with_link_spelled_out(before, label, linked_section(address))]
                case "text":
                    # CommonMark leaves the stars of `**12.**Text` in place.
                    words.append(token.content.replace("**", ""))
                case "text_special" | "code_inline":
                    words.append(token.content)
                case "html_inline" if not _HTML_TAG.match(token.content):
                    words.append(token.content)
        words.append(" ")

    def lines(self) -> list[Line]:
        rows, levels = [], []
        for row in range(max(self._rows, default=0) + 1):
            text = clean("".join(self._rows.get(row, ()))).lstrip()
            rows += [*[""] * self._extra_blanks_before[row], text]
            if has_words(text):
                levels.append(self._heading_levels.get(row))
        lines = lines_of(rows)
        for line, level in zip(lines, levels, strict=True):
            if level:
                line.size, line.gap, line.fill = heading_size(level), Gap.BLANK, 0
        return lines

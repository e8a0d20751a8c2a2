"""Reading RTF. striprtf gives its words, and marks that are set among them bring its hyperlinks through."""

import codecs
import html
import re
from functools import partial

from striprtf.striprtf import rtf_to_text

from turnto.book.reading import MAX_TEXT_BYTES
from turnto.importers.printed.anchors import read_linked_html
from turnto.importers.printed.lines import Line, Unreadable, check_line_count


def _group_contents(depth: int) -> str:
    """A pattern for what a group holds, with groups inside it to that depth."""
    inner = rf"|\{{{_group_contents(depth - 1)}\}}" if depth else ""
    return rf"(?:[^\\{{}}]++|\\[\s\S]{inner})*+"


_PICTURE_DATA = re.compile(rb"(?<![0-9a-fA-F\r\n])[0-9a-fA-F\r\n]{500,}")
_FIELD = re.compile(rf"\{{\\field\b({_group_contents(4)})\}}")
_ADDRESS = re.compile(r'HYPERLINK\s+(\\\\l\s+)?"([^"\\{}]{1,200})"')
_BOOKMARK = re.compile(r"\{\\\*\\bkmkstart(?:\\\w+)* ([^\\{}]{1,200})\}")
_MARK = re.compile("\ufdd0([^\ufdd0-\ufdd2]*)\ufdd1")
# striprtf drops WordPad's list numbers, parts cells with bars, and keeps what a tracked change has deleted.
_CONTROL_WORDS = {"pntext": r"\listtext", "cell": r"\tab", "nestcell": r"\tab", "deleted": r"\*\deleted"}
_CONTROL_WORD = re.compile(rf"\\\\|\\({'|'.join(_CONTROL_WORDS)})\b|\\(?:par|line)\s*(?=\}}*\\cell\b)")


def is_rtf(head: bytes) -> bool:
    return head.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{\\rtf")


def read_rtf(raw: bytes) -> list[Line]:
    return read_linked_html(rtf_as_html(raw))[0]


def rtf_as_html(raw: bytes) -> str:
    raw = _PICTURE_DATA.sub(b"\n", raw) if b"\\bin" not in raw else raw
    if len(raw) > MAX_TEXT_BYTES:
        raise Unreadable(f"its text is over the limit of {MAX_TEXT_BYTES // 2**20} MiB")
    source = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    if _is_cut_short(source):
        raise Unreadable("this RTF file is cut short")
    source = _FIELD.sub(partial(_marked_link, set(_BOOKMARK.findall(source))), source)
    source = _BOOKMARK.sub(lambda mark: _marked(f"a id={mark[1]}") + _marked("/a"), source)
    source = _CONTROL_WORD.sub(lambda word: _CONTROL_WORDS.get(word[1], word[0] if word[0] == "\\\\" else ""), source)
    try:
        # striprtf's own search for hyperlinks takes quadratic time, and prints their addresses.
        text: str = rtf_to_text(source.replace("\\fldinst", "\\fldtype"), errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, OverflowError, TypeError, ValueError):
        raise Unreadable("this RTF file is damaged") from None
    check_line_count(text.count("\n") // 3)
    # A character beyond the first 65,536 comes as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\xa0", " ")
    return _MARK.sub(r"<\1>", html.escape(text)).replace("\n", "<br>")


def _is_cut_short(source: str) -> bool:
    braces = re.sub(r"\\[\\{}]", "", source)
    return "\\bin" not in source and braces.count("{") > braces.count("}")


def _marked(tag: str) -> str:
    return f"\ufdd0{tag}\ufdd1"


def _marked_link(bookmarks: set[str], field: re.Match[str]) -> str:
    address = _ADDRESS.search(field[1])
    target = f"{'#' if address[1] else ''}{address[2]}" if address else ""
    # pandoc writes links to bookmarks that it leaves out, and their names count headings, not sections.
    if not target or (target[0] == "#" and target[1:] not in bookmarks):
        return field[0]
    return _marked(f"a href={target}") + field[0] + _marked("/a")

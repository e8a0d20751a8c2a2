"""Reading Markdown."""

import re

from turnto.importers.printed.hyperlinks import heading_size, linked_section, unescape, with_link_spelled_out
from turnto.importers.printed.lines import Gap, Line, check_line_count
from turnto.importers.printed.plain_text import lines_of
from turnto.words import clean

_FRONT_MATTER = re.compile(r"\A---\n((?:[\w-]{1,30}:.{0,300}\n){1,30})---\n")
_HEADING = re.compile(r" {0,3}(#{1,6})(?: |(?=[0-9§]))")
_UNDERLINE = re.compile(r"={2,}|-{2,}")
_BULLET = re.compile(r" {0,8}[-*+] ")
_HYPERLINK = re.compile(r"(!?)\[([^\[\]]{0,300})\](?:\(([^()]{0,300})\)|\[([^\[\]]{0,60})\])")
_WIKI_LINK = re.compile(r"\[\[#?([0-9]{1,5})\]\]")
_ADDRESS_LINE = re.compile(r" {0,3}\[[^\[\]]{1,60}\]: ?(?:#|https?:)\S*")
_TAG = re.compile(
    r"</?(?:a|b|i|p|u|br|hr|em|div|img|span|strong|center|h[1-6])\b[^<>]{0,300}>|<!--[^<>]{0,500}-->|\{#[\w-]{1,40}\}",
    re.I,
)
_EMPHASIS = re.compile(
    r"\\([!-/:-@\[-`{-~])|(?<![\s*])\*{1,3}|\*{1,3}(?![\s*])|(?<!\w)_{1,3}(?=[^\s_])|(?<=[^\s_])_{1,3}(?!\w)|`"
)
_TABLE_RULE = re.compile(r"[-|: ]+")
_SIGNS = re.compile(r"^#{1,6} \S|^\*\*§?[0-9]+\.?\*\*|\]\(#", re.M)
# Marks a heading's level on its way through the plain text reader. Such characters are not assigned.
_LEVEL_MARKS = "\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5\ufdd6"


def looks_like_markdown(text: str) -> bool:
    return len(_SIGNS.findall(text[:200_000])) >= 3


def read_markdown(text: str) -> list[Line]:
    check_line_count(text.count("\n") // 3)
    text = re.sub(f"[{_LEVEL_MARKS}]", "", clean(text))
    if front := _FRONT_MATTER.match(text):
        title = re.search(r"^title: *[\"']?([^\"\n]+)", front[1], re.M)
        text = (f"# {title[1].rstrip(chr(39))}\n" if title else "") + text[front.end() :]
    rows: list[str] = []
    for row in text.split("\n"):
        if heading := _HEADING.match(row):
            rows += ["", _LEVEL_MARKS[len(heading[1]) - 1] + _plain(row[heading.end() :].rstrip("# ")), ""]
        elif rows and 0 < len(rows[-1]) <= 60 and rows[-2:-1] in ([], [""]) and _UNDERLINE.fullmatch(row.strip()):
            rows[-1:] = [_LEVEL_MARKS["-" in row] + rows[-1], ""]
        elif bullet := _BULLET.match(row):
            rows += ["", _plain(row[bullet.end() :])]
        elif "|" in row and (row.startswith("|") or " | " in row):
            rows += [] if _TABLE_RULE.fullmatch(row) else ["", _plain(row.replace("|", " ")), ""]
        elif not row.startswith("```") and not _ADDRESS_LINE.fullmatch(row):
            rows += [_plain(row.lstrip("> ")), *([""] if row.endswith("  ") else [])]
    lines = lines_of(rows)
    for line in lines:
        if level := _LEVEL_MARKS.find(line.text[0]) + 1:
            line.text, line.size, line.gap, line.fill = line.text[1:].strip(), heading_size(level), Gap.BLANK, 0
    return [line for line in lines if line.text]


def _plain(row: str) -> str:
    def label(match: re.Match[str]) -> str:
        before = match.string[max(0, match.start() - 60) : match.start()]
        return "" if match[1] else with_link_spelled_out(before, match[2], linked_section(match[3] or match[4] or ""))

    row = _EMPHASIS.sub(
        lambda match: match[1] or "", _HYPERLINK.sub(label, _TAG.sub("", _WIKI_LINK.sub(r"[\1](#\1)", row)))
    )
    return clean(unescape(row))

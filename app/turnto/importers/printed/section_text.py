"""Reading the files of a book that has one for each section, as one run of lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from turnto.errors import FileError
from turnto.importers.members import Member
from turnto.importers.printed.anchors import with_links_numbered
from turnto.importers.printed.lines import Gap, Line, check_line_count
from turnto.importers.printed.packages import check_text_size
from turnto.importers.printed.plain_text import read_text
from turnto.importers.printed.rtf import is_rtf, rtf_as_html
from turnto.importers.printed.text_formats import as_text, is_html, is_markdown
from turnto.importers.printed.webpage import read_html
from turnto.words import one_line

_NUMBER_ALONE = re.compile(r"\W{0,8}(?:[^\W\d]{1,12}\.? ?)?0*([0-9]{1,5})\W{0,8}")
_NUMBER_RUN_IN = re.compile(r"\W{0,3}0*([0-9]{1,5}) ?[-–—:.)\]]{1,2} (?=\S)")
_MARKDOWN_ADDRESS = re.compile(r"\]\((?:\./)?([^()#\s]{1,200})[^()]{0,200}\)")
_HYPERLINK = re.compile(r'<a\s[^<>]{0,500}?href="#([0-9]+)"[^<>]*+>(.{0,200}?)</a>', re.I | re.S)
_LOOSE_HYPERLINK = re.compile(r'<a\s(?![^<>]{0,500}href="#)[^<>]*+>(.{0,200}?)</a>', re.I | re.S)
_NUMBER_IN_PROSE = re.compile(r"[a-z] [0-9]+[.,)]")
_FEWEST_TO_RECUR = 5
_MARGIN = 4


def text_in(member: Member) -> str:
    raw = member.read()
    return f"<html>{rtf_as_html(raw)}" if is_rtf(raw) else as_text(raw)


def lines_in(member: Member, text: str) -> list[Line]:
    suffix = PurePosixPath(member.name).suffix.lower()
    if is_html(text, suffix):
        return read_html(text)[0]
    if is_markdown(text, suffix):
        from turnto.importers.printed.markdown import read_markdown

        return read_markdown(text)
    return read_text(text)


def read_sections(sections: Sequence[tuple[int, Member]], front: Sequence[Member]) -> tuple[list[Line], dict[int, int]]:
    """The book's lines, and the line that heads each section."""
    members = [*front, *(member for _, member in sections)]
    check_text_size(members[0].holder, members)
    files = _one_for_each(sections)
    numbers = {member.name: number for number, member in files.items()}
    texts = with_links_numbered({member.name: text_in(member) for member in members}, numbers)
    texts = _with_markdown_links_numbered(_without_page_turning(texts, numbers), numbers)
    bodies = {number: lines_in(member, texts[member.name]) for number, member in files.items()}
    margins = _recurring_margins(list(bodies.values()))
    pages = [page for member in front if not _is_index(page := lines_in(member, texts[member.name]))]
    lines = [line for page in pages for line in page]
    starts: dict[int, int] = {}
    for number, body in bodies.items():
        above, body = _split_at_number(number, [line for line in body if line.text not in margins], first=not starts)
        lines += above
        starts[number] = len(lines)
        lines += [Line(str(number), Gap.BLANK), *body]
        check_line_count(len(lines))
    return lines, starts


def _one_for_each(sections: Sequence[tuple[int, Member]]) -> dict[int, Member]:
    files: dict[int, Member] = {}
    for number, member in sections:
        if (other := files.setdefault(number, member)) is not member:
            both = one_line(f"{other.name} and {member.name}")
            raise FileError(member.holder, f"{both} are both section {number}. Take one of them out.")
    return files


def _with_markdown_links_numbered(texts: dict[str, str], numbers: dict[str, int]) -> dict[str, str]:
    by_name = {PurePosixPath(name).name.lower(): number for name, number in numbers.items()}

    def rewrite(link: re.Match[str]) -> str:
        number = by_name.get(PurePosixPath(link[1].replace("%20", " ")).name.lower())
        return f"](#{number})" if number else link[0]

    return {name: _MARKDOWN_ADDRESS.sub(rewrite, text) for name, text in texts.items()}


def _without_page_turning(texts: dict[str, str], numbers: dict[str, int]) -> dict[str, str]:
    """Drops links such as "Next" and "Start again", which on most pages lead the same way, and are no choices."""

    def ways(link: re.Match[str], name: str) -> set[tuple[str, str, int]]:
        return {(link[2], "by", int(link[1]) - numbers[name]), (link[2], "to", int(link[1]))}

    uses: Counter[tuple[str, str, int]] = Counter()
    for name in numbers:
        uses.update({way for link in _HYPERLINK.finditer(texts[name]) for way in ways(link, name)})
    turning = {way for way, count in uses.items() if count >= max(_FEWEST_TO_RECUR, 0.8 * len(numbers))}
    labels = {label for label, _, _ in turning}

    def without(name: str) -> str:
        text = _HYPERLINK.sub(lambda link: "" if ways(link, name) & turning else link[0], texts[name])
        # On the first page and the last, they lead to files that are not there.
        return _LOOSE_HYPERLINK.sub(lambda link: "" if link[1] in labels else link[0], text)

    kept = {name: without(name) for name in numbers}
    # In a book with few choices, "Go on" is the only way out of most sections.
    ways_out = (_HYPERLINK.search(text) or _NUMBER_IN_PROSE.search(text) for text in kept.values())
    return texts | kept if sum(map(bool, ways_out)) >= len(kept) / 2 else texts


def _recurring_margins(bodies: list[list[Line]]) -> set[str]:
    """The header and footer that nearly every file has."""
    uses = Counter(text for body in bodies for text in {line.text for line in (*body[:_MARGIN], *body[-_MARGIN:])})
    return {text for text, count in uses.items() if count >= max(_FEWEST_TO_RECUR, 0.95 * len(bodies))}


def _is_index(page: list[Line]) -> bool:
    return sum(1 for line in page if _NUMBER_ALONE.fullmatch(line.text)) > len(page) / 2


def _split_at_number(number: int, body: list[Line], *, first: bool) -> tuple[list[Line], list[Line]]:
    """The lines that belong to the introduction, and the section's own, without its number if the file repeats it."""
    for place, line in enumerate(body if first else body[:_MARGIN]):
        if (alone := _NUMBER_ALONE.fullmatch(line.text)) and int(alone[1]) == number:
            return (body[:place], body[place + 1 :]) if first else ([], [*body[:place], *body[place + 1 :]])
    if body and (run_in := _NUMBER_RUN_IN.match(body[0].text)) and int(run_in[1]) == number:
        return [], [replace(body[0], text=body[0].text[run_in.end() :]), *body[1:]]
    return [], body

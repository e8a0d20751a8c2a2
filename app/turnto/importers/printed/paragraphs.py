"""Joining wrapped lines into paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from turnto.book.prose import escape
from turnto.importers.printed.foes import FoeFinder
from turnto.importers.printed.language import Language
from turnto.importers.printed.lines import Gap, Line, ends_sentence
from turnto.importers.printed.links import LinkStyle, awaits_number, correct_links, find_links, starts_with_unit
from turnto.importers.printed.phrases import unaccented
from turnto.importers.printed.spelling import Spelling

_SPACE_BEFORE_STOP = re.compile(r" (?:(?=[,;:!?)]|\.(?! ?\.)(?: |$|[’”\"']))(?<=[\w)’”] )|(?<=\( ))")
_LIST_ITEM = re.compile(r"[•·▪●◦\uf0b7]|[-*] |(?:[0-9]{1,2}|[a-z])[.)] [A-Z]")
_DASH_AFTER_WORD = re.compile(r"\w[—–]")
_UNSPACED_SCRIPT = re.compile("[\u3000-\u9fff\uff00-\uffef][^a-z]")
_NUMBER_AS_CHOICE = re.compile(r"\d+\? ")
_BRACKETED_NUMBER = re.compile(r"\([0-9]{1,4}\)[,.?]")


class Paragraph(NamedTuple):
    text: str
    first: Line

    @property
    def is_heading(self) -> bool:
        return self.first.is_heading and len(self.text) <= 80 and not self.text.endswith(".")


def markup(paragraphs: Sequence[Paragraph]) -> str:
    """The paragraphs in the book format's markup."""
    return "\n\n".join(f"# {escape(part.text)}" if part.is_heading else escape(part.text) for part in paragraphs)


def opens_choice(text: str, language: Language) -> bool:
    return bool(re.match(rf"[-•(]? ?{language.layout.choice_opener}\b", unaccented(text[:40])))


class ParagraphJoiner:
    def __init__(self, lines: Sequence[Line], link_style: LinkStyle, foes: FoeFinder) -> None:
        self.spelling = Spelling([line.text for line in lines])
        self._link_style, self._language, self._foes = link_style, link_style.language, foes

    def paragraphs(self, lines: Sequence[Line]) -> list[Paragraph]:
        groups: list[list[Line]] = []
        lines = self._with_cells_joined(lines)
        for index, line in enumerate(lines):
            ahead = " ".join(later.text[:110] for later in lines[index : index + 3])
            if not groups or self._breaks(groups[-1], line, ahead):
                groups.append([])
            groups[-1].append(line)
        return [Paragraph(text, group[0]) for group in groups if (text := self._joined(group).strip())]

    def _with_cells_joined(self, lines: Sequence[Line]) -> list[Line]:
        """Puts a table of foes that comes a cell to a line back into rows."""
        rows: list[Line] = []
        in_table = False
        for line in lines:
            is_label = self._foes.is_label(line.text)
            is_cell = in_table and (is_label or (len(line.text) <= 2 and line.text.isdigit()))
            if is_cell and not self._foes.ends_foe_line(rows[-1].text):
                rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {line.text}")
            else:
                rows.append(line)
            in_table = is_label or (in_table and len(line.text) <= 40 and not ends_sentence(line.text))
        return rows

    def _breaks(self, group: list[Line], line: Line, ahead: str) -> bool:
        """Whether the line starts a new paragraph."""
        last = group[-1]
        behind = " ".join(earlier.text[-70:] for earlier in group[-3:])
        stopped = ends_sentence(last.text)
        if len(behind) == 1 and behind.isupper():
            return False
        if last.is_heading != line.is_heading and (line.gap or last.fill < 0.9 or max(last.size, line.size) > 1.6):
            return True
        if line.is_heading and abs(line.size - last.size) > 0.2 * line.size:
            return True
        if line.text[0].islower():
            if self._ends_on_link(behind) and (stopped or (last.fill < 0.7 and last.text[-1].isdigit())):
                return bool(stopped or line.gap or line.page)
            return stopped and line.gap >= Gap.BLANK and last.fill < 0.9
        if not stopped and (_is_broken_word(last.text) or awaits_number(behind, self._link_style)):
            return False
        if not stopped and _BRACKETED_NUMBER.match(line.text):
            return False
        if (last.text[-1] == ":" or not stopped) and self._foes.spans(behind, line.text):
            return False
        if self._foes.ends_foe_line(behind) or _LIST_ITEM.match(line.text):
            return True
        if not stopped:
            if (
                re.search(rf"(?:[,;]|\b{self._language.layout.unfinished})$", unaccented(last.text[-8:]))
                and last.fill > 0.6
            ):
                return False
            if self._ends_on_link(behind):
                has_capital = line.text.lstrip("\"'‘“")[:1].isupper() and not starts_with_unit(
                    line.text, self._language
                )
                return has_capital or bool(_NUMBER_AS_CHOICE.match(line.text))
            return (
                last.fill < (0.9 if len(group) == 1 and last.text.isupper() and not line.text.isupper() else 0.6)
                or (line.gap >= Gap.BLANK and last.fill < 0.95)
                or (line.gap >= Gap.BLANK and self._foes.opens_foe_line(ahead))
            )
        if line.gap or last.fill < 0.93 or self._foes.opens_foe_line(ahead):
            return True
        return self._ends_on_link(behind) and not opens_choice(line.text, self._language)

    def _ends_on_link(self, text: str) -> bool:
        if not any(map(str.isdigit, text[-6:])):
            return False
        return any(len(text) - link.end <= 3 for link in find_links(text, self._link_style))

    def _joined(self, group: list[Line]) -> str:
        parts = [group[0].text]
        for line in group[1:]:
            last = parts[-1]
            if _is_broken_word(last):
                kept = last[-1] in "-‐" and self.spelling.keeps_hyphen(last[:-1], line.text)
                parts[-1] = last if kept else last[:-1]
            elif not _UNSPACED_SCRIPT.match(last[-1] + line.text[0]) and not _DASH_AFTER_WORD.fullmatch(last[-2:]):
                parts.append(" ")
            parts.append(line.text)
        text = _SPACE_BEFORE_STOP.sub("", "".join(parts).replace("\xad", ""))
        return correct_links(self.spelling.with_loose_capital_joined(text), self._language)


def _is_broken_word(text: str) -> bool:
    return text[-1] in "-‐\xad¬" and text[-2:-1].isalnum()

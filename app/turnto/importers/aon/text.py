"""Turning the XML's elements into the book format's prose."""

import re
from collections.abc import Iterator
from html.entities import html5
from itertools import groupby
from xml.etree.ElementTree import Element

from turnto.book.prose import Run, escape
from turnto.words import clean

_CHARACTERS = {
    "apos": "’",
    "ampersand": "&",
    "blankline": "______",
    "ellips": "…",
    "lellips": "…",
    "emdash": "—",
    "endash": "–",
    "lsquot": "‘",
    "rsquot": "’",
    "ldquot": "“",
    "rdquot": "”",
    "lte": "≤",
    "gte": "≥",
    "percent": "%",
    "shy": "",
    "thinspace": "",
}
_EMPHASIS = {"em", "cite", "foreign", "onomatopoeia", "thought", "spell"}
_SKIPPED = {"meta", "when", "footnotes", "illustration"}
_SPACED = {"p", "line", "li", "br", "td", "th", "tr", "signpost", "dd", "dt"}
_CONTAINERS = {"data", "dl", "dd", "instance", "footnote", "description", "rights", "tbody", "thead"}
_QUOTED = {"signpost", "blockquote", "poetry"}
_BLOCKS = {"p", "ul", "ol", "table", "line", "dt", "section", "illustration", "hr", "choice", "combat"}
_BLOCKS |= _CONTAINERS | _QUOTED
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def character(name: str) -> str | None:
    """What `<ch.NAME/>` or `&NAME;` stands for."""
    if name in _CHARACTERS:
        return _CHARACTERS[name]
    fraction = re.fullmatch(r"frac(\d)(\d+)", name)
    return html5.get(f"{name};") or (fraction and f"{fraction[1]}/{fraction[2]}")


class ProseWriter:
    """Writes the elements of one section. `marks` numbers its footnotes by their ids."""

    def __init__(self, marks: dict[str, int] | None = None) -> None:
        self.marks = marks or {}

    def words(self, element: Element | None) -> str:
        """The element's text with no markup."""
        runs = self._runs(element, Run(""), 0) if element is not None else ()
        return " ".join(clean("".join(run.text for run in runs)).split())

    def line(self, element: Element) -> str:
        """The element's text as one paragraph, with its emphasis."""
        parts = []
        for (emphasis, strong), runs in groupby(self._runs(element, Run(""), 0), key=lambda run: run[1:]):
            text = clean("".join(run.text for run in runs))
            stars, core = ("*" if emphasis else "") + ("**" if strong else ""), text.strip()
            parts.append(text.replace(core, f"{stars}{escape(core)}{stars}", 1) if core else text)
        return " ".join("".join(parts).split())

    def _runs(self, element: Element, style: Run, quotes: int) -> Iterator[Run]:
        tag = element.tag
        style = Run("", style.emphasis or tag in _EMPHASIS, style.strong or tag == "strong")
        before = after = " " if tag in _SPACED else ""
        if tag.startswith("ch."):
            known = character(tag[3:])
            before = f"[{tag[3:]}]" if known is None else known
        elif tag == "footref":
            before = str(self.marks.get(element.get("idref", ""), "")).translate(_SUPERSCRIPTS)
        elif tag == "quote":
            before, after = ("“", "”") if quotes % 2 else ("‘", "’")
            quotes += 1
        yield style._replace(text=before + (element.text or ""))
        for child in element:
            if child.tag not in _SKIPPED:
                yield from self._runs(child, style, quotes)
            if child.tail:
                yield style._replace(text=child.tail)
        if after:
            yield style._replace(text=after)

    def blocks(self, element: Element) -> list[str]:
        return [block for block in self._blocks(element) if block]

    def _blocks(self, element: Element) -> Iterator[str]:
        tag = element.tag
        if tag == "illustration":
            caption = self.words(element.find("meta/description"))
            yield caption and f"> *Picture: {escape(caption)}*"
            for instance in element.iterfind("instance[@class='text']"):
                yield from self._inside(instance)
        elif tag == "section":
            title = self.words(element.find("meta/title"))
            yield title and f"# {escape(title)}"
            for data in element.iterfind("data"):
                yield from self._inside(data)
        elif tag in ("ul", "ol"):
            items = enumerate((self.line(item) for item in element.iterfind("li")), 1)
            yield "\n".join(f"- {place}. {item}" if tag == "ol" else f"- {item}" for place, item in items if item)
        elif tag == "table":
            rows = ([self.line(cell) for cell in row] for row in element.iter("tr"))
            yield "\n".join(f"> {'  ·  '.join(filter(None, cells))}" for cells in rows if any(cells))
        elif tag in _QUOTED:
            lines = (line for block in self._inside(element) for line in block.split("\n") if line)
            yield "\n".join(f"> {line.removeprefix('> ')}" for line in lines)
        elif tag in _CONTAINERS or tag == "p":
            yield from self._inside(element)
        elif tag not in _SKIPPED:
            yield self.line(element)

    def _inside(self, element: Element) -> Iterator[str]:
        """The children as blocks, with the loose text between them as paragraphs."""
        loose = Element("p")
        loose.text = element.text
        for child in element:
            if child.tag in _BLOCKS:
                yield self.line(loose)
                yield from self._blocks(child)
                loose = Element("p")
                loose.text = child.tail
            else:
                loose.append(child)
        yield self.line(loose)

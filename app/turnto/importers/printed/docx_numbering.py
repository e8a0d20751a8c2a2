"""Word's automatic numbers, which a DOCX does not store and mammoth does not count."""

import re
from collections import defaultdict
from string import ascii_lowercase
from xml.etree.ElementTree import Element

_LEVELS = range(9)
_LONGEST_CHAIN = 20
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def attribute(element: Element, name: str) -> str:
    """An attribute in the element's own namespace, which differs between Word's strict and usual formats."""
    return element.get(element.tag[: element.tag.find("}") + 1] + name, "")


def setting(element: Element | None, *path: str) -> str:
    """The `val` of the element at that path, or nothing."""
    found = None if element is None else element.find("/".join(f"{{*}}{name}" for name in path))
    return "" if found is None else attribute(found, "val")


def _whole(text: str, default: int) -> int:
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else default


def _by(parent: Element, tag: str, key: str) -> dict[str, Element]:
    return {attribute(child, key): child for child in parent.iterfind(f"{{*}}{tag}")}


class Numbering:
    """Counts the paragraphs of a document, which it must be given in their order."""

    def __init__(self, numbering: Element, styles: Element) -> None:
        self._styles = _by(styles, "style", "styleId")
        self._lists = _by(numbering, "num", "numId")
        self._schemes = _by(numbering, "abstractNum", "abstractNumId")
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self._restarted: set[tuple[str, int]] = set()

    def label_of(self, paragraph: Element) -> str:
        """What Word shows before the paragraph, such as `12.`, unless that is a bullet or nothing."""
        list_id = self._inherited(paragraph, "numId")
        if list_id not in self._lists:
            return ""
        depth = min(_whole(self._inherited(paragraph, "ilvl"), 0), _LEVELS[-1])
        scheme_id = self._scheme_of(list_id)
        overrides = _by(self._lists[list_id], "lvlOverride", "ilvl")
        levels = _by(self._schemes.get(scheme_id, Element("")), "lvl", "ilvl")
        levels |= {key: own for key, override in overrides.items() for own in override.iterfind("{*}lvl")}

        def start(level: int) -> int:
            usual = _whole(setting(levels.get(str(level)), "start"), 1)
            return _whole(setting(overrides.get(str(level)), "startOverride"), usual)

        # Lists of one scheme count on from each other, but for a restart at a list's first use.
        counts = self._counts[scheme_id]
        if setting(overrides.get(str(depth)), "startOverride") and (list_id, depth) not in self._restarted:
            self._restarted.add((list_id, depth))
            counts.pop(depth, None)
        counts[depth] = counts[depth] + 1 if depth in counts else start(depth)
        for deeper in _LEVELS[depth + 1 :]:
            if setting(levels.get(str(deeper)), "lvlRestart") != "0":
                counts.pop(deeper, None)

        def shown(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            return _spelled(counts.get(level, start(level)), setting(levels.get(str(level)), "numFmt"))

        if setting(levels.get(str(depth)), "numFmt") in ("bullet", "none"):
            return ""
        return re.sub("%([1-9])", shown, setting(levels.get(str(depth)), "lvlText")[:100])

    def _inherited(self, paragraph: Element, name: str) -> str:
        """A setting of the paragraph's numbering: its own, or else that of its style or the styles behind that."""
        holder, style_id = paragraph, setting(paragraph, "pPr", "pStyle")
        for _ in range(_LONGEST_CHAIN):
            if (value := setting(holder, "pPr", "numPr", name)) or style_id not in self._styles:
                return value
            holder = self._styles[style_id]
            style_id = setting(holder, "basedOn")
        return ""

    def _scheme_of(self, list_id: str) -> str:
        scheme_id = setting(self._lists[list_id], "abstractNumId")
        style = self._styles.get(setting(self._schemes.get(scheme_id), "numStyleLink"))
        return setting(self._lists.get(setting(style, "pPr", "numPr", "numId")), "abstractNumId") or scheme_id


def _spelled(count: int, form: str) -> str:
    if form.endswith("Letter"):
        letters = ascii_lowercase[(count - 1) % len(ascii_lowercase)]
    elif form.endswith("Roman"):
        letters = "x" * (count % 100 // 10) + _ROMAN_UNITS[count % 10]
    else:
        return str(count)
    return letters.upper() if form.startswith("upper") else letters

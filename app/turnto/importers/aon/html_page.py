"""One page of an HTML edition, as the elements of the XML that it was made from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from turnto.book.reading import MAX_NESTING
from turnto.importers.html_tokens import tokens, unescape
from turnto.words import clean

LOOSE = "loose"
"""The class of a paragraph whose words stood in no element of their own."""
_ATTRIBUTE = re.compile(r"""\b(class|id|name|href|src|lang)\s?=\s?(?:"([^"]*+)"|'([^']*+)'|([^\s"']++))""", re.I)
_VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta"}
# The book's own elements go round these, and the whole must stay within what the XML's parser takes.
_DEEPEST = MAX_NESTING - 12
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_WRAPPERS = {"html", "body", "div", "article", "section"}
_INLINE = {"#text", "a", "b", "br", "cite", "em", "i", "small", "span", "strong", "sup"}
_FURNITURE = {"head", "header", "footer", "map", "div#title", "div.navigation", "p.copyright", "p#page-navigation"}
_NOTES = {"div#footnotes", "section#footnotes", "div.footnote"}
_FRAME = "brdr"
_KEPT = {"p", "ul", "ol", "li", "dl", "dt", "dd", "table", "thead", "tbody", "tr", "th", "td", "blockquote", "br", "hr"}
_KEPT |= {"em", "strong", "cite"}
_RENAMED = {"i": "em", "b": "strong"}
_CLASSES = {"choice", "puzzle", "deadend", "signpost", "poetry", "foreign", "onomatopoeia", "thought", "spell"}
_FOE = re.compile(r"(.{1,200}):\D{1,40}(\d{1,9})\D{1,60}?(?:\((\w+) points\) ?)?(\d{1,9})")
_NOTE_START = re.compile(r"\[(\d{1,6})\]")
# Thin spaces and soft hyphens, which a terminal shows at full width, and what XML may not hold.
_UNSET = re.compile("[\u2009\u200a\u00ad\ufffe\uffff]")
_PLAIN_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")


@dataclass
class Heading:
    level: int
    id: str
    title: str


@dataclass
class Note:
    number: str
    id: str
    owner: str
    """The id of the section that it belongs to. It is empty where the note stands on that section's own page."""
    element: Element


class Page:
    def __init__(self, text: str) -> None:
        self._root = _tree(text)
        self.title = _words(self._root.find(".//title"))
        self.language = next((html.get("lang", "") for html in self._root.iter("html")), "")
        self.notes: list[Note] = []
        self.blocks = list(self._blocks(self._root))

    @property
    def links(self) -> list[str]:
        """The ids of the pages and sections that it links to."""
        return [_target(link) for link in self._root.iter("a")]

    @property
    def caption(self) -> str:
        """What a picture's own page says of it."""
        return next((_words(one) for one in self._root.iter() if _names(one) & {"figcaption", "p.caption"}), "")

    def _blocks(self, holder: Element) -> Iterator[Element | Heading]:
        for child in _in_paragraphs(holder):
            if _names(child) & _FURNITURE:
                continue
            if _names(child) & _NOTES:
                self._read_notes(child, in_a_list=child.get("class") == "footnote")
            elif child.tag in _HEADINGS:
                ids = (one.get("name") or one.get("id") for one in child.iter())
                yield Heading(int(child.tag[1]), next(filter(None, ids), ""), _words(child))
            elif child.tag in _WRAPPERS and not _is_picture(child) and "div.signpost" not in _names(child):
                yield from self._blocks(child)
            else:
                yield _as_xml(child)

    def _read_notes(self, holder: Element, *, in_a_list: bool) -> None:
        """A note starts with its number in brackets and, in the list of them all, a link to its section."""
        note = None
        for child in holder:
            block = _as_xml(child)
            if start := _NOTE_START.match(_words(child)):
                links = child.findall("a")
                id_ = links[0].get("name", "") if links else ""
                owner = _target(links[1]) if in_a_list and links[1:] else ""
                _drop_start(block, r"\s*\[\d+\]\s*" + (r"(?:\([^()]*\)\s*)?" if owner else ""))
                note = Note(start[1], id_, owner, Element("footnote"))
                self.notes.append(note)
            if note:
                note.element.append(block)


def _in_paragraphs(holder: Element) -> Iterator[Element]:
    """The children, with the loose words between them as paragraphs. One edition sets puzzles and deaths so."""
    for is_inline, children in groupby(holder, key=lambda child: child.tag in _INLINE):
        if not is_inline:
            yield from children
            continue
        paragraph = Element("p", {"class": LOOSE})
        paragraph.extend(list(children))
        if _words(paragraph):
            yield paragraph


def _tree(text: str) -> Element:
    open_ = [Element("body")]
    for words, closing, tag, attributes in tokens(text):
        if words:
            # Each run of words is an element, as adding to one long string would take quadratic time.
            SubElement(open_[-1], "#text").text = _typeset(words)
        if not closing and tag in ("p", "li") and open_[-1].tag == tag:
            open_.pop()
        if closing:
            depth = next((depth for depth in range(len(open_) - 1, 0, -1) if open_[depth].tag == tag), len(open_))
            del open_[depth:]
        elif tag[:1].isalpha():
            found = {name.lower(): "".join(value) for name, *value in _ATTRIBUTE.findall(attributes)}
            element = SubElement(open_[-1], tag, found)
            if tag not in _VOID and not attributes.endswith("/") and len(open_) < _DEEPEST:
                open_.append(element)
    return open_[0]


def _typeset(words: str) -> str:
    return _PLAIN_APOSTROPHE.sub("’", _UNSET.sub("", clean(unescape(words))))


def _names(element: Element) -> set[str]:
    """The CSS selectors that name an element."""
    return {element.tag, f"{element.tag}#{element.get('id')}", f"{element.tag}.{element.get('class')}"}


def _words(element: Element | None) -> str:
    return " ".join("".join(element.itertext()).split()) if element is not None else ""


def _target(link: Element) -> str:
    """`sect7.htm`, `sect7.htm#note` and `#sect7` all lead to `sect7`."""
    page, _, fragment = link.get("href", "").partition("#")
    return fragment if not page or re.fullmatch(r"sect\d+", fragment) else page.rpartition(".")[0].lower()


def _is_picture(element: Element) -> bool:
    is_centred = element.tag == "div" and not element.attrib and element.find("img") is not None
    return is_centred or bool(_names(element) & {"figure", "div.illustration"})


def _as_xml(html: Element) -> Element:
    kind = html.get("class", "")
    if _is_picture(html):
        return _illustration(html)
    if kind == "combat" and (foe := _FOE.match(_words(html))):
        return _combat(*foe.groups())
    if html.tag == "sup" and _words(html).isdecimal():
        link = html.find("a")
        return Element("footref", number=_words(html), idref=_target(link) if link is not None else "")
    xml = Element(kind if kind in _CLASSES else html.tag if html.tag in _KEPT else _RENAMED.get(html.tag, "span"))
    if kind == LOOSE:
        xml.set("class", LOOSE)
    if kind == "choice":
        targets = (_target(link) for link in html.iterfind("a"))
        # A choice's own link comes after any that its words have to other sections.
        xml.set("idref", ["", *(target for target in targets if re.fullmatch(r"sect\d+", target))][-1])
    xml.text = html.text
    xml.extend([_as_xml(child) for child in html])
    return _in_lines(xml) if kind == "poetry" else xml


def _in_lines(poetry: Element) -> Element:
    lined = Element("poetry")
    line = SubElement(lined, "line")
    for child in poetry:
        for part in child if child.tag == "p" else [child]:
            if part.tag == "br":
                line = SubElement(lined, "line")
            else:
                line.append(part)
    return lined


def _illustration(html: Element) -> Element:
    """A picture's caption is beside it, or on the page that it links to, which `page` names."""
    picture = Element("illustration")
    sources = (image.get("src", "").rpartition("/")[2] for image in html.iter("img"))
    if source := next((source for source in sources if not source.startswith(_FRAME)), ""):
        SubElement(picture, "instance", {"class": "html", "src": source})
    SubElement(SubElement(picture, "meta"), "description").text = _words(html).partition("—")[2]
    if (link := html.find(".//a")) is not None:
        picture.set("page", _target(link))
    return picture


def _combat(name: str, skill: str, label: str | None, health: str) -> Element:
    combat = Element("combat")
    SubElement(combat, "enemy").text = name
    SubElement(combat, "enemy-attribute", {"class": "combatskill"}).text = skill
    SubElement(combat, "enemy-attribute", {"class": (label or "endurance").lower()}).text = health
    return combat


def _drop_start(block: Element, pattern: str) -> None:
    start = re.match(pattern, "".join(block.itertext()))
    left = start.end() if start else 0
    for element in block.iter():
        text = element.text or ""
        element.text, left = text[left:], max(0, left - len(text))

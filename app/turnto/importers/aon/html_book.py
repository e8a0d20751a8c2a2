"""Putting the pages of an HTML edition together again as Project Aon's XML, which the library then keeps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement, tostring

from turnto.book import series
from turnto.book.reading import MAX_TEXT_BYTES, decode
from turnto.errors import FileError
from turnto.importers.aon.book import CHAPTERS
from turnto.importers.aon.editions import Edition
from turnto.importers.aon.html_page import LOOSE, Heading, Note, Page
from turnto.importers.html_tokens import unescape
from turnto.words import clean, counted, listed, one_line

MAX_TAGS = 250_000
_OPENING_TAG = '<gamebook made-from="html"'
_NUMBERED = re.compile(r"sect(\d{1,6})")
_RIGHTS = re.compile(r"""(?:<!--|id="license">\s*<p>|class="copyright">)([^<>]{0,99}(?:©|&copy;|&#169;)[^<>]{1,400})""")
_PUBLISHED_BY = re.compile(r"(?:Published by|Publicado por) .*")
_MOST_NAMED = 8


@dataclass
class _Part:
    """A numbered section or a chapter."""

    heading: Heading
    blocks: list[Element | Heading] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def as_xml(edition: Edition) -> bytes:
    texts = dict(_texts(edition))
    pages = {id_: Page(text) for id_, text in texts.items()}
    parts = _parts(pages)
    _check_whole(parts, edition)
    opening = "sect1" if len(pages) > 1 else next(iter(pages))
    page = pages[opening]
    # The stylesheets call every edition English.
    language = "es-ES" if "Proyecto Aon" in texts[opening] else page.language
    root = Element("gamebook", {"made-from": "html", "xml:lang": clean(language)})
    title = page.title.rpartition(":")[0] if len(pages) > 1 else page.title
    root.append(_meta(title, texts[opening], pages))
    _answer_puzzles(parts, title)
    root.extend([_section(part) for id_, part in parts.items() if id_ in CHAPTERS or _NUMBERED.fullmatch(id_)])
    for picture in root.iter("illustration"):
        if own_page := pages.get(picture.attrib.pop("page", "")):
            next(picture.iter("description")).text = own_page.caption
    return tostring(root, encoding="unicode").encode()


def is_made_from_html(xml: str) -> bool:
    """Whether XML that starts so came from `as_xml`, and is not Project Aon's own."""
    return xml.startswith(_OPENING_TAG)


def _texts(edition: Edition) -> Iterator[tuple[str, str]]:
    size = tags = 0
    for name in edition.pages:
        raw = edition.files[name]()
        size, tags = size + len(raw), tags + raw.count(b"<")
        if tags > MAX_TAGS:
            raise FileError(edition.source, f"its pages have more than the limit of {MAX_TAGS:,} tags.")
        if size > MAX_TEXT_BYTES:
            raise FileError(edition.source, f"its pages are over the limit of {MAX_TEXT_BYTES // 2**20} MiB.")
        yield name.rpartition(".")[0], decode(raw)


def _parts(pages: dict[str, Page]) -> dict[str, _Part]:
    parts: dict[str, _Part] = {}
    part = _Part(Heading(0, "", ""))
    for id_ in _in_order(pages):
        page = pages[id_]
        if len(pages) > 1 and page.blocks and isinstance(page.blocks[0], Heading):
            page.blocks[0].id = id_
        elif len(pages) > 1:
            continue
        for block in page.blocks:
            if isinstance(block, Heading) and (block.level <= 2 or _NUMBERED.fullmatch(block.id)):
                part = parts[block.id] = _Part(block)
            else:
                part.blocks.append(block)
        part.notes += [note for note in page.notes if not note.owner]
    _share_out([note for page in pages.values() for note in page.notes if note.owner], parts)
    return parts


def _in_order(pages: dict[str, Page]) -> list[str]:
    """A chapter's pages follow it in the table of contents. Any page that is not there stands alone."""
    contents = [id_ for id_ in dict.fromkeys(pages["toc"].links) if id_ in pages] if "toc" in pages else []
    alone = (id_ for id_ in pages if len(pages) == 1 or id_ in CHAPTERS or _NUMBERED.fullmatch(id_))
    return list(dict.fromkeys([*contents, *alone]))


def _share_out(listed_notes: list[Note], parts: dict[str, _Part]) -> None:
    """Gives each note in the list of all footnotes to its section, or else to the chapter that has its mark."""
    marked = {mark.get("number"): part for part in parts.values() for mark in _marks(part)}
    held = {note.number for part in parts.values() for note in part.notes}
    for note in listed_notes:
        if note.number not in held and (part := parts.get(note.owner) or marked.get(note.number)):
            part.notes.append(note)


def _marks(part: _Part) -> Iterator[Element]:
    return (mark for block in part.blocks if isinstance(block, Element) for mark in block.iter("footref"))


def _check_whole(parts: dict[str, _Part], edition: Edition) -> None:
    choices = (block for part in parts.values() for block in part.blocks if isinstance(block, Element))
    wanted = {"sect1", *(choice.get("idref", "") for choice in choices)} - parts.keys()
    if lost := sorted(int(found[1]) for id_ in wanted if (found := _NUMBERED.fullmatch(id_))):
        named = listed([*lost[:_MOST_NAMED], "more"] if len(lost) > _MOST_NAMED else lost)
        raise FileError(edition.source, f"this copy lacks {counted(len(lost), 'section')}: {named}. Download it again.")


def _answer_puzzles(parts: dict[str, _Part], title: str) -> None:
    """A page does not say where its puzzle leads, but the book's rule file does."""
    volume = series.volume(title)
    rule_file = series.rule_file(volume.id if volume else None)
    for number, rules in rule_file.sections.items() if rule_file else ():
        blocks = part.blocks if (part := parts.get(f"sect{number}")) else []
        elements = (block for block in blocks if isinstance(block, Element))
        puzzle = next((one for one in elements if one.tag == "puzzle" or one.get("class") == LOOSE), None)
        answers = " ".join(f"sect{choice.to}" for choice in rules.choices if choice.answer)
        if puzzle is not None and answers:
            puzzle.tag, puzzle.attrib = "puzzle", {"idrefs": answers}


def _meta(title: str, text: str, pages: dict[str, Page]) -> Element:
    meta = Element("meta")
    SubElement(meta, "title").text = title
    if rights := _RIGHTS.search(text):
        SubElement(meta, "rights", {"class": "copyrights"}).text = _PUBLISHED_BY.sub("", one_line(unescape(rights[1])))
    if len(pages) > 1 and "title" in pages:
        paragraphs = [block for block in pages["title"].blocks if isinstance(block, Element) and block.tag == "p"]
        SubElement(meta, "description", {"class": "blurb"}).extend(paragraphs[:1])
    return meta


def _section(part: _Part) -> Element:
    section = _titled(part.heading.title)
    section.set("id", part.heading.id)
    notes = sorted(part.notes, key=lambda note: int(note.number))
    for note in notes:
        note.element.set("id", f"{part.heading.id}-note-{note.number}")
    SubElement(section, "footnotes").extend([note.element for note in notes])
    by_id_or_number = {key: note for note in notes for key in (note.id, note.number) if key}
    for mark in _marks(part):
        own = by_id_or_number.get(mark.get("idref", "")) or by_id_or_number.get(mark.get("number", ""))
        mark.attrib = {"idref": own.element.get("id", "") if own else ""}
    SubElement(section, "data").extend([_titled(one.title) if isinstance(one, Heading) else one for one in part.blocks])
    section.tail = "\n"
    return section


def _titled(title: str) -> Element:
    section = Element("section")
    SubElement(SubElement(section, "meta"), "title").text = title
    return section

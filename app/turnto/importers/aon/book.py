"""Building a Book from Project Aon's XML. It is played by hand until a rule file is joined to it."""

import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from turnto.book import series
from turnto.book.base import MAX_SECTIONS
from turnto.book.model import Book
from turnto.book.prose import escape
from turnto.book.reading import read_bytes, validate
from turnto.errors import FileError
from turnto.importers.aon.parsing import parse
from turnto.importers.aon.text import ProseWriter
from turnto.words import one_line, slug

BY_HAND = (
    "This book is not refereed. Fill in your chart from its own rules pages, "
    "and apply what each section says with the by-hand commands."
)
_RULES_PAGES = ("gamerulz", "kaiwisdm")
CHAPTERS = ("tssf", *_RULES_PAGES, "map")
"""The ids of what is read besides the numbered sections."""
_NUMBERED = re.compile(r"sect(\d{1,6})")
Data = dict[str, Any]


def import_aon(path: Path, raw: bytes | None = None) -> Book:
    root = parse(read_bytes(path) if raw is None else raw, path)
    writer = ProseWriter()
    title = writer.words(root.find("meta/title")) or one_line(path.stem)
    if root.tag != "gamebook":
        raise FileError(path, f"this XML is a <{root.tag[:40]}>, not one of Project Aon's <gamebook> files.")
    if other := series.other_series(title):
        raise FileError(path, f"{title} is a {other} book. Its rules are not Lone Wolf's, and turnto lacks them.")
    by_id = {element.get("id", ""): element for element in root.iter("section")}
    numbered = {int(found[1]): element for id_, element in by_id.items() if (found := _NUMBERED.fullmatch(id_))}
    if not numbered:
        raise FileError(path, f"{title} has no numbered sections, so it is no gamebook.")
    if len(numbered) > MAX_SECTIONS:
        raise FileError(path, f"it has more than {MAX_SECTIONS:,} sections.")
    sections = {number: _section(element, path, number) for number, element in sorted(numbered.items())}
    last = sections[max(sections)]
    if not last["choices"]:
        last["ending"] = last["ending"] or "victory"
    story = by_id.get("tssf")
    data = {
        "id": slug(title) or "book",
        "title": title,
        "rules": series.RULES,
        "credit": writer.words(root.find("meta/rights[@class='copyrights']")),
        "blurb": writer.words(root.find("meta/description[@class='blurb']/p")),
        "intro": "\n\n".join(writer.blocks(story)[1:]) if story is not None else "",
        "start": min(sections),
        "by_hand": True,
        "own_rules": True,
        "prints_foes": True,
        "notice": BY_HAND,
        "pages": _pages(by_id),
        "sections": sections,
    }
    book = validate(Book, data, path)
    if volume := series.volume(title):
        return volume.claim(book).model_copy(update={"id": volume.id})
    if volume := series.recognise(book):
        return volume.claim(book).model_copy(update={"translation": one_line(root.get("xml:lang", "")) or "unknown"})
    return book


def licence_text(raw: bytes, source: Path) -> str:
    return "\n\n".join(ProseWriter().blocks(parse(raw, source)))


def _pages(by_id: dict[str, Element]) -> list[Data]:
    writer, pages = ProseWriter(), []
    for id_ in (*_RULES_PAGES, "map"):
        if (element := by_id.get(id_)) is not None:
            title, is_map = writer.words(element.find("meta/title")), id_ == "map"
            blocks = writer.blocks(element)
            text = blocks[1:] if title else blocks
            notes = [f"> {writer.line(note)}" for note in element.iter("footnote")]
            pages.append(
                {
                    "title": f"Map: {title}" if is_map and "Map" not in title else title,
                    "text": "\n\n".join(text + notes),
                    "pictures": _pictures(element) if is_map else [],
                    "at_start": not is_map,
                }
            )
    return pages


def _pictures(element: Element) -> list[Data]:
    writer, found = ProseWriter(), []
    for picture in element.iter("illustration"):
        artist, instance = writer.words(picture.find("meta/creator")), picture.find("instance[@class='html']")
        source = instance.get("src", "") if instance is not None else ""
        if re.fullmatch(r"\w[\w.-]{0,80}\.(png|gif|jpe?g)", source, re.ASCII) and series.is_published(artist):
            folder = slug(" ".join(name.split()[-1] for name in artist.split("/") if name.split())) or "pictures"
            found.append({"file": f"{folder}/{source}", "caption": writer.words(picture.find("meta/description"))})
    return found


def _targets(element: Element) -> list[int]:
    ids = f"{element.get('idref', '')} {element.get('idrefs', '')}".split()
    return [int(found[1]) for id_ in ids if (found := _NUMBERED.fullmatch(id_))]


def _section(element: Element, path: Path, number: int) -> Data:
    notes = element.findall("footnotes/footnote")
    writer = ProseWriter({note.get("id", ""): place for place, note in enumerate(notes, 1)})
    blocks: list[str] = []
    choices: list[Data] = []
    foes: list[Data] = []
    # A choice that more prose follows is printed in its place too, or that prose would not read right.
    pending_choices: list[str] = []
    for child in element.iterfind("data/*"):
        if child.tag == "choice" and _targets(child):
            choices.append({"to": _targets(child)[0], "text": writer.words(child)})
            pending_choices.append(writer.line(child))
            continue
        if child.tag == "puzzle":
            choices += [{"to": target, "answer": True} for target in _targets(child)]
        if child.tag == "combat":
            foe, printed = _foe(child, writer, path, number)
            foes.append(foe)
        new = [printed] if child.tag == "combat" else writer.blocks(child)
        if new and child.tag != "illustration":
            blocks += pending_choices
            pending_choices = []
        blocks += new
    puzzle = {"text": "Answer the puzzle", "do": [{"ask": True}]}
    return {
        "text": "\n\n".join(filter(None, blocks)),
        "choices": choices,
        "do": [{"fight": foes}] if foes else [],
        "options": [puzzle] if any(choice.get("answer") for choice in choices) else [],
        "ending": "death" if element.find("data/deadend") is not None else None,
        "footnotes": ["\n\n".join(writer.blocks(note)) for note in notes],
        "pictures": _pictures(element),
    }


def _foe(combat: Element, writer: ProseWriter, path: Path, number: int) -> tuple[Data, str]:
    """The foe's figures, and its line as the book prints it."""
    name = writer.words(combat.find("enemy")) or "Foe"
    scores = {score.get("class", ""): writer.words(score) for score in combat.iterfind("enemy-attribute")}
    # Some translations have put the classes into their own language too. The skill is printed first.
    skill = scores.pop("combatskill" if "combatskill" in scores else next(iter(scores), ""), "")
    label, health = next(iter(scores.items()), ("", ""))
    if not all(re.fullmatch(r"\d{1,4}", figure) for figure in (skill, health)):
        raise FileError(path, f"section {number}: {name} lacks a COMBAT SKILL or an ENDURANCE that is a whole number.")
    printed = f"**{escape(name)}**: COMBAT SKILL {skill}   {escape(one_line(label).upper())} {health}"
    return {"name": name, "skill": int(skill), "health": int(health)}, printed

"""Parsing the XML without its DTD, and without expanding or loading any entity."""

import re
from pathlib import Path
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from turnto.book.reading import MAX_NESTING, decode
from turnto.errors import FileError
from turnto.importers.aon.text import character
from turnto.words import clean

MAX_ELEMENTS = 1_000_000
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z_][\w.:-]{0,200};")


def parse(raw: bytes, path: Path) -> Element:
    builder, parser = TreeBuilder(), expat.ParserCreate()
    depth = elements = 0

    def refuse(cause: str) -> NoReturn:
        raise FileError(path, f"line {parser.CurrentLineNumber}: {cause}.")

    def opened(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        if depth > MAX_NESTING:
            refuse(f"its elements nest more than {MAX_NESTING} deep")
        if elements > MAX_ELEMENTS:
            refuse(f"it has more than {MAX_ELEMENTS:,} elements")
        builder.start(tag, attributes)

    def closed(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = opened, closed, builder.data
    parser.StartDoctypeDeclHandler = lambda *_: refuse("it has a DOCTYPE that is damaged or out of place")
    try:
        parser.Parse(_ENTITY.sub(_entity_as_characters, _without_prologue(clean(decode(raw)))), True)
    except expat.ExpatError as error:
        cause = f"line {error.lineno}: this is not valid XML ({expat.ErrorString(error.code)}). It may be cut off."
        raise FileError(path, cause) from None
    return builder.close()


def _entity_as_characters(entity: re.Match[str]) -> str:
    """An entity that names a character becomes that character. Any other is dropped."""
    return "".join(f"&#{ord(letter)};" for letter in character(entity[0][1:-1].removeprefix("ch.")) or "")


def _without_prologue(text: str) -> str:
    """Drops the declaration and the DOCTYPE, and keeps their line breaks so that line numbers stay true."""
    declaration = re.match(r"\s*<\?xml[^>]*>", text)
    cuts = [declaration.span()] if declaration else []
    if doctype := re.search(r"<!DOCTYPE[^\[>]{0,2000}([\[>])", text):
        end = doctype if doctype[1] == ">" else re.compile(r"\]\s{0,99}>").search(text, doctype.end())
        cuts += [(doctype.start(), end.end())] if end else []
    for start, stop in reversed(cuts):
        text = text[:start] + "\n" * text.count("\n", start, stop) + text[stop:]
    return text

"""Giving a book's sections new numbers."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from turnto.authoring.export.references import NUMBER, is_as_printed, open_links, references
from turnto.book.model import Book, Choice, Section
from turnto.book.script import Condition, Encounter
from turnto.rules.dice import mix

_OTHER_PROSE = ("else_", "intro", "blurb", "about", "caption", "footnotes", "why", "title", "gives", "items")
"""An item's name counts, as a number on a key may be a clue."""
_SECTION_LISTS: dict[type, tuple[str, ...]] = {Condition: ("came_from", "visited", "looted"), Encounter: ("continues",)}


def new_numbers(book: Book, seed: int) -> dict[int, int]:
    """The new number of each section that is free to move. None of them keeps its own, unless it is the only one."""
    free = sorted(book.sections.keys() - _fixed_numbers(book), key=lambda number: mix(seed, number))
    return dict(zip(free, [*free[1:], *free[:1]], strict=True)) if len(free) > 1 else {}


def _fixed_numbers(book: Book) -> set[int]:
    fixed = {book.start, min(book.sections)}
    for part in parts_of(book):
        if isinstance(part, Choice) and part.answer:
            fixed.add(part.to)
        if isinstance(part, Condition):
            fixed |= {other for _, name, other in part.comparisons if name == "answer" and isinstance(other, int)}
        text = getattr(part, "text", "")
        links = {link.start() for link in references(book, text, _links_in_words(book, part))}
        fixed |= {int(number[0]) for number in NUMBER.finditer(text) if number.start() not in links}
        fixed |= {int(number) for words in _other_prose(part) for number in NUMBER.findall(words)}
    return fixed


def parts_of(part: object) -> Iterator[BaseModel]:
    """Every model within a part of a book, however deep."""
    if isinstance(part, BaseModel):
        yield part
        part = tuple(getattr(part, key) for key in part.model_fields_set)
    for inner in part.values() if isinstance(part, dict) else part if isinstance(part, tuple) else ():
        yield from parts_of(inner)


def _other_prose(part: BaseModel) -> Iterator[str]:
    for value in (getattr(part, key, "") for key in _OTHER_PROSE):
        yield from (words for words in (value if isinstance(value, tuple) else [value]) if isinstance(words, str))


def _links_in_words(book: Book, part: BaseModel) -> Collection[int]:
    """The sections whose numbers can be changed where the part's text names them."""
    if isinstance(part, Choice):
        return book.sections.keys()
    return open_links(part) if isinstance(part, Section) and is_as_printed(book) else ()


def renumbered(book: Book, numbers: Mapping[int, int]) -> Book:
    moved: Book = _moved(book, book, numbers)
    sections = {numbers.get(number, number): section for number, section in moved.sections.items()}
    return moved.model_copy(update={"sections": dict(sorted(sections.items()))})


def _moved(book: Book, part: Any, numbers: Mapping[int, int]) -> Any:
    """A part of the book, with each section that it names under its new number."""
    if isinstance(part, tuple):
        return tuple(_moved(book, inner, numbers) for inner in part)
    if isinstance(part, dict):
        return {key: _moved(book, inner, numbers) for key, inner in part.items()}
    if not isinstance(part, BaseModel):
        return part
    fields = {key: _moved(book, getattr(part, key), numbers) for key in part.model_fields_set}
    for key in _SECTION_LISTS.get(type(part), ()):
        fields[key] = tuple(_moved_place(book, place, numbers) for place in getattr(part, key))
    if isinstance(part, Choice):
        fields["to"] = numbers.get(part.to, part.to)
    if isinstance(part, Choice | Section):
        text = part.text
        for link in reversed(references(book, text, _links_in_words(book, part))):
            text = f"{text[: link.start()]}{numbers.get(int(link[0]), link[0])}{text[link.end() :]}"
        fields["text"] = text
    return part.model_copy(update=fields)


def _moved_place(book: Book, place: int | str, numbers: Mapping[int, int]) -> int | str:
    if isinstance(place, int):
        return numbers.get(place, place)
    volume, number = map(int, place.split(":"))
    return numbers.get(number, number) if volume == book.number else place

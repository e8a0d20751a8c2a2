"""Which of the sections seen are one place. Where the book does not say, the ways taken do."""

from collections.abc import Iterator
from typing import NamedTuple

from turnto.book.compass import OPPOSITE, Way, reverse, says_back, way_of
from turnto.book.model import Book
from turnto.storage.memory import Memory
from turnto.words import fold


class Move(NamedTuple):
    """A choice that has been taken."""

    start: int
    target: int
    way: Way


def moves(book: Book, memory: Memory) -> Iterator[Move]:
    """Each choice taken, in order. The book's word on its way is the latest, unless the player's replaced it."""
    for start, target in memory.tried:
        if start not in memory.seen or target not in memory.seen:
            continue
        section, gone = book.sections.get(start), memory.ways.get((start, target), [])
        if section is None or (gone and (book.by_hand or section.by_hand)):
            ways = gone[-1:]
        else:
            written = [way_of(book, section, choice) for choice in section.choices if choice.to == target]
            ways = [way for way in gone if way in written] or written[:1]
        yield from (Move(start, target, _onward(way)) for way in ways or [()])


def _onward(way: Way) -> Way:
    """A way from where it last turns back. What went before was a dead end, which leads to no place."""
    turns = [place for place in range(1, len(way)) if way[place] == OPPOSITE[way[place - 1]]]
    return way[turns[-1] :] if turns else way


def exits(book: Book, memory: Memory, number: int) -> list[Move]:
    """The choices of a section that the player has been shown, and that lead some way."""
    if not (section := book.sections.get(number)):
        return []
    shown = memory.choices_seen(book, number)
    return [Move(number, choice.to, _onward(way)) for choice in shown if (way := way_of(book, section, choice))]


def label_of(memory: Memory, sections: list[int]) -> str:
    """The latest label that was given in any of those sections."""
    return next((text for number, text in reversed(memory.labels.items()) if number in sections), "")


def guessed(book: Book, memory: Memory, taken: list[Move]) -> dict[int, int]:
    """For each section seen, one section that stands for its place.

    A way leads to a new place, and a choice with no way stays in the old one. Places with one label are one.
    """
    groups = {number: [number] for number in memory.seen}
    left_by_a_way = {move.start for move in taken if move.way}
    forks = {number for number in groups if len({move.way[0] for move in exits(book, memory, number)}) > 1}
    entered_by: dict[int, Move] = {}

    def join(one: int, other: int) -> None:
        kept, added = groups[one], groups[other]
        if kept is not added:
            kept += added
            groups.update(dict.fromkeys(added, kept))

    for move in taken:
        start, target, way = move
        is_new = target not in entered_by and target != taken[0].start
        entered_by.setdefault(target, move)
        here, there = groups[start], groups[target]
        if way:
            entry = entered_by.get(here[0])
            if is_new and entry and entry.way == reverse(way) and _goes_back(book, move):
                join(entry.start, target)
        elif is_new:
            # Two forks cannot be one place: the text between them has moved the hero.
            if forks.isdisjoint(here) or forks.isdisjoint(there):
                join(start, target)
        elif left_by_a_way.isdisjoint(here) and forks.isdisjoint(here) and target not in memory.endings:
            join(target, start)
    labelled: dict[str, int] = {}
    for number, label in [(number, label_of(memory, groups[number])) for number in memory.labels if number in groups]:
        if label:
            join(labelled.setdefault(fold(label) or label, number), number)
    return {number: group[0] for number, group in groups.items()}


def _goes_back(book: Book, move: Move) -> bool:
    choices = book.sections[move.start].choices if move.start in book.sections else ()
    return any(choice.to == move.target and says_back(choice.text, book.language) for choice in choices)

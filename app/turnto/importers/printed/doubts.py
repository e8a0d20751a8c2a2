"""Listing what is uncertain in an imported book, for the player to check."""

from collections.abc import Sequence
from itertools import pairwise

from turnto.book.model import Book
from turnto.importers.printed.hidden_links import HOW_TO_GO_ON
from turnto.words import listed

_MOST_NAMED = 12


def doubts_about(book: Book, worked_out: Sequence[int]) -> list[str]:
    numbers = sorted(book.sections)
    gaps = [(low + 1, high - 1) for low, high in pairwise([0, *numbers]) if high - low > 1]
    missing = [
        name for low, high in gaps for name in ([f"{low} to {high}"] if high - low > 1 else range(low, high + 1))
    ]
    nowhere = [
        f"{number} to {to}" for number in numbers for to in book.sections[number].links if to not in book.sections
    ]
    hiding = [number for number in numbers if HOW_TO_GO_ON in book.sections[number].notice]
    leading_on = {number for number, section in book.sections.items() if section.choices or section.ending}
    stops = sorted(set(numbers) - leading_on - set(hiding))
    doubts = []
    # A book that hides its links in sums may use only a few of its numbers.
    if missing and (numbers[-1] < 2 * len(numbers) + _MOST_NAMED or nowhere):
        doubts.append(f"No section was found with the number {_some(missing, 'or')}.")
    if nowhere:
        subject = "A link leads" if len(nowhere) == 1 else f"{len(nowhere)} links lead"
        doubts.append(f"{subject} nowhere: from {_some(nowhere)}.")
    if worked_out:
        doubts.append(f"The number of {_sections(worked_out)} was lost, so the break was worked out from the text.")
    if unscored := [number for number in numbers if book.sections[number].notice not in ("", HOW_TO_GO_ON)]:
        doubts.append(f"A foe lacks a score in {_sections(unscored)}, so you must add it to the fight by hand.")
    if hiding:
        doubts.append(f"The reader must work out a number in {_sections(hiding)}, and then type it.")
    if stops:
        doubts.append(f"There is no way on from {_sections(stops)}, which may mean an ending or a missed link.")
    return doubts


def _sections(numbers: Sequence[int]) -> str:
    noun = "sections" if len(numbers) > 1 else "section"
    return f"{noun} {_some(sorted(numbers))}"


def _some(names: Sequence[object], joiner: str = "and") -> str:
    rest = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{rest} more"] if rest > 1 else names, joiner)

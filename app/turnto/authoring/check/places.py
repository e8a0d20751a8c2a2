"""Faults in a book's places and ways, which would spoil its plan."""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches

from turnto.authoring.check.fault import Fault
from turnto.authoring.check.overlap import ambiguous_ways
from turnto.book.model import Book
from turnto.words import did_you_mean

_NEAR = 0.85
"""How alike two ids are if one has a slip in it. `hall` and `hall-door` are less so."""


def faults(book: Book) -> Iterator[Fault]:
    uses = Counter(section.place for section in book.sections.values() if section.place)
    # A section that is played by hand has lost its place, through no fault of the author's.
    is_whole = not any(section.by_hand for section in book.sections.values())
    for place in book.places:
        if place not in uses and is_whole:
            hint = did_you_mean(place, uses.keys() - book.places.keys())
            yield Fault(
                None, f"`places` names ‘{place}’, but no section has that `place`.{hint}", False, ("places", place)
            )
    for number, section in book.sections.items():
        place = section.place or ""
        # A place needs no name, so only one that looks like a slip is reported.
        if uses[place] == 1 and place not in book.places and (near := get_close_matches(place, book.places, 1, _NEAR)):
            lone = f"The place ‘{place}’ is in no other section, and not in `places`."
            yield Fault(number, f"{lone} Did you mean `{near[0]}`?", False, ("place",))
        for first, second in ambiguous_ways(section):
            way = first.direction
            clash = f"The choices to {first.to} and {second.to} both lead {way}, so `go {way}` cannot tell which."
            mend = "Give the way to one, or give them conditions that cannot both hold."
            yield Fault(number, f"{clash} {mend}", False, ("to", str(second.to)))

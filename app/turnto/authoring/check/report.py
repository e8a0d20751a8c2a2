"""Running all the checks on a book, and the report of what they found."""

from collections.abc import Mapping
from typing import Any

from turnto.authoring.check import coverage, places, playing, routes, wording
from turnto.authoring.check.fault import Fault
from turnto.authoring.check.names import Names
from turnto.book import series
from turnto.book.model import Book
from turnto.book.rulefile import RuleFile
from turnto.storage import input_files
from turnto.storage.library import LoadedBook
from turnto.words import counted


class Report:
    def __init__(self, book: Book | None, faults: list[Fault]) -> None:
        """There is no book where too little of the file could be read."""
        self.book = book
        self.faults = sorted(
            faults, key=lambda fault: (-1 if fault.section is None else fault.section, fault.line or 0)
        )
        self.errors = [fault for fault in self.faults if fault.is_error]
        self.warnings = [fault for fault in self.faults if not fault.is_error]

    def lines(self) -> list[str]:
        totals = f"{counted(len(self.errors), 'error')}, {counted(len(self.warnings), 'warning')}."
        if self.book is None:
            return [*map(str, self.faults), f"{totals} Mend them, and check again for the rest."]
        summary = f"{self.book.title}: {counted(len(self.book.sections), 'section')}, {totals}"
        again = " Check again when the errors are mended, as one can hide another." if self.errors else ""
        return [*map(str, self.faults), summary + again]

    def as_json(self) -> dict[str, Any]:
        sections = self.book.sections if self.book else {}
        return {
            "id": self.book.id if self.book else None,
            "sections": len(sections),
            "errors": [fault.as_json() for fault in self.errors],
            "warnings": [fault.as_json() for fault in self.warnings],
            "links": {str(number): section.links for number, section in sections.items()},
            "enemies": {
                str(number): [{"name": foe.name, "skill": foe.skill, "health": foe.health} for foe in section.foes]
                for number, section in sections.items()
                if section.foes
            },
        }


def check_book(
    loaded: LoadedBook, rule_file: RuleFile | None = None, unread: Mapping[int | None, str] | None = None
) -> Report:
    """`unread` is the text that had to be left out of each section."""
    book, rules = loaded.book, loaded.rules
    rule_file = rule_file or series.rule_file(book.rule_file)
    unreachable = [number for number, ruled in rule_file.sections.items() if ruled.unreachable] if rule_file else []
    faults = [*routes.faults(book, rules, unreachable), *Names(book, rules).faults(), *places.faults(book)]
    # The rule files of the series ship with routes that win them, and nobody can have changed them since.
    if rule_file is None or rule_file is not series.rule_file(book.rule_file):
        faults += playing.faults(book, rules, [fault for fault in faults if fault.is_error], unread or {})
    if rule_file:
        faults += coverage.faults(book, rules, rule_file)
    elif not book.by_hand:
        faults += wording.faults(book, rules)
        missing = [name for name in input_files.picture_files(book) if not loaded.asset(name)]
        numbers = {picture.file: number for number, section in book.sections.items() for picture in section.pictures}
        faults += [
            Fault(numbers.get(name), f"The picture {name} is not in the book's folder. Put it there.", False, (name,))
            for name in missing
        ]
    return Report(book, faults)

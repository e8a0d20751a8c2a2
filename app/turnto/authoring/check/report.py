"""Running all the checks, even on a file that does not wholly fit the format."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from turnto.authoring.check import coverage, places, routes
from turnto.authoring.check.fault import Fault
from turnto.authoring.check.names import Names
from turnto.book import printed_rules, series
from turnto.book.loading import book_data
from turnto.book.model import Book
from turnto.book.reading import Mistake, mistakes, validate
from turnto.book.rulefile import RuleFile
from turnto.errors import FileError
from turnto.storage import bundles, input_files, library, rule_files
from turnto.storage.library import LoadedBook
from turnto.words import counted

_MAX_CORRECTION_PASSES = 8


@dataclass(frozen=True)
class Report:
    book: Book
    faults: list[Fault]

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.is_error]

    @property
    def warnings(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.is_error]

    def lines(self) -> list[str]:
        totals = f"{counted(len(self.errors), 'error')}, {counted(len(self.warnings), 'warning')}"
        return [*map(str, self.faults), f"{self.book.title}: {counted(len(self.book.sections), 'section')}, {totals}."]

    def as_json(self) -> dict[str, Any]:
        sections = self.book.sections
        return {
            "id": self.book.id,
            "sections": len(sections),
            "errors": [{"section": fault.section, "message": fault.message} for fault in self.errors],
            "warnings": [{"section": fault.section, "message": fault.message} for fault in self.warnings],
            "links": {str(number): section.links for number, section in sections.items()},
            "enemies": {
                str(number): [{"name": foe.name, "skill": foe.skill, "health": foe.health} for foe in section.foes]
                for number, section in sections.items()
                if section.foes
            },
        }


def check_book(loaded: LoadedBook, rule_file: RuleFile | None = None) -> Report:
    book, rules = loaded.book, loaded.rules
    rule_file = rule_file or series.rule_file(book.rule_file)
    unreachable = [number for number, ruled in rule_file.sections.items() if ruled.unreachable] if rule_file else []
    faults = [*routes.faults(book, rules, unreachable), *Names(book, rules).faults(), *places.faults(book)]
    if rule_file:
        faults += coverage.faults(book, rules, rule_file)
    elif not book.by_hand:
        missing = [name for name in input_files.picture_files(book) if not loaded.asset(name)]
        faults += [
            Fault(None, f"The picture {name} is not in the book's folder. Put it there.", False) for name in missing
        ]
    return Report(book, _in_order(faults))


def check_file(path: Path, progress: library.Progress | None = None) -> Report:
    with bundles.the_book_in(path) as found:
        return _check_file(found.path, progress)


def _check_file(path: Path, progress: library.Progress | None) -> Report:
    if rule_files.is_rule_file(path):
        return _check_rule_file(path)
    is_toml = path.suffix.lower() == ".toml"
    book, misfits = _read_leniently(path) if is_toml else (input_files.read_any(path, progress=progress)[0], [])
    report = check_book(
        library.with_rules(rule_files.refereed(book, library.assets_of(path)), path), rule_files.rule_file_of(book)
    )
    return Report(report.book, _in_order([*map(_as_fault, misfits), *report.faults]))


def _check_rule_file(path: Path) -> Report:
    """Checks a rule file as joined to the library's copy of its book."""
    rule_file = printed_rules.load_rule_file(path)
    for copy, file in library.copies_that_fit(rule_file):
        loaded = library.with_rules(copy.model_copy(update={"rules": rule_file.rules or copy.rules}), file)
        return check_book(replace(loaded, book=rule_files.joined(loaded.book, rule_file, loaded.rules)), rule_file)
    raise FileError(path, "no book in the library fits this rule file. `turnto add` your copy, and check it again.")


def _in_order(faults: list[Fault]) -> list[Fault]:
    return sorted(faults, key=lambda fault: -1 if fault.section is None else fault.section)


def _read_leniently(path: Path) -> tuple[Book, list[Mistake]]:
    """The book with its misspelt keys put right and its other misfits left out, so that checking can go on."""
    data = book_data(path)
    found: list[Mistake] = []
    for _ in range(_MAX_CORRECTION_PASSES):
        try:
            return Book.model_validate(data), found
        except ValidationError as error:
            misfits = mistakes(Book, data, error)
        found = found or misfits
        # From the back, so that taking an entry out of a list does not move those still to come.
        for mistake in sorted(misfits, key=lambda mistake: [f"{part:09}" for part in mistake.place], reverse=True):
            _correct(data, mistake)
    return validate(Book, book_data(path), path), found


def _correct(data: Any, mistake: Mistake) -> None:
    """Renames the key at fault to the one that was meant, or else removes it."""
    trail = []
    for part in mistake.place:
        if not (part in data if isinstance(data, dict) else isinstance(data, list) and part in range(len(data))):
            break
        trail.append((data, part))
        data = data[part]
    if trail:
        holder, key = trail[-1]
        value = holder.pop(key)
        if mistake.meant and mistake.meant not in holder:
            holder[mistake.meant] = value


def _as_fault(mistake: Mistake) -> Fault:
    if mistake.place[:1] == ("sections",) and mistake.place[1:] and str(mistake.place[1]).isdecimal():
        return Fault(int(mistake.place[1]), str(Mistake(mistake.place[2:], mistake.cause)))
    return Fault(None, str(mistake))

"""Checking a file of any kind, however little of it can be read."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from turnto import paths
from turnto.authoring.check import routes
from turnto.authoring.check.fault import Fault
from turnto.authoring.check.misfits import LenientReading
from turnto.authoring.check.report import Report, check_book
from turnto.authoring.check.source import Source
from turnto.book import printed_rules
from turnto.book.base import FORMAT
from turnto.book.loading import as_book_data, as_rule_data, bundled_rules, rename_foe_scores, rule_set_ids
from turnto.book.model import Book, Choice, Section
from turnto.book.reading import require_format
from turnto.book.rulefile import RuleFile
from turnto.book.ruleset import RuleSet
from turnto.errors import FileError
from turnto.storage import bundles, input_files, library, rule_files
from turnto.words import nearest

Unread = dict[int | None, str]
"""What could not be read of each section."""


def check_file(path: Path, progress: library.Progress | None = None) -> Report:
    with bundles.the_book_in(path) as found:
        if found.path.suffix.lower() == ".toml":
            return _check_toml(found.path)
        book = input_files.read_any(found.path, progress=progress)[0]
        return check_book(_loaded(book, found.path), rule_files.rule_file_of(book))


def _loaded(book: Book, path: Path) -> library.LoadedBook:
    return library.with_rules(rule_files.refereed(book, library.assets_of(path)), path)


def _check_toml(path: Path) -> Report:
    source, report = Source(path), Report(None, [])
    try:
        if source.data is not None:
            report = (_check_rule_file if "expects" in source.data else _check_book_file)(source.data, source, path)
    except FileError:
        if not source.slips:
            raise
    # What was passed over for a slip is not missing.
    faults = [fault for fault in report.faults if not _is_in(fault, source.unread)]
    return Report(report.book, [*source.slips, *map(source.located, faults)])


def _is_in(fault: Fault, unread: Unread) -> bool:
    key = str(fault.at[-1]) if fault.at else ""
    return "key is missing" in fault.message and key in unread.get(fault.section, "")


def _check_book_file(data: dict[str, Any], source: Source, path: Path) -> Report:
    data = as_book_data(data, path)
    rename_foe_scores(data, library.assets_of(path))
    reading = LenientReading(Book, data, {"id": "book", "title": path.stem, "rules": "", "sections": {}})
    misfits, unread = list(reading.faults()), _joined(source.unread, reading.left_out)
    if reading.result is None or not reading.result.sections:
        return Report(None, misfits)
    book = _with_lost_links(reading.result, unread)
    try:
        loaded = _loaded(book, path)
    except FileError as error:
        misfits += _rule_set_faults(book, path, error) if book.rules or "rules" not in _keys_of(misfits) else []
        if not (meant := nearest(book.rules, rule_set_ids(), cutoff=0.75)):
            return Report(book, [*misfits, *_sound(list(routes.faults(book, None)), unread)])
        loaded = _loaded(book.model_copy(update={"rules": meant}), path)
    report = check_book(loaded, rule_files.rule_file_of(book), unread)
    return Report(report.book, [*misfits, *_sound(report.faults, unread)])


def _keys_of(faults: list[Fault]) -> set[str | int]:
    return {fault.at[0] for fault in faults if fault.section is None and fault.at}


def _joined(one: Unread, other: Unread) -> Unread:
    return {section: one.get(section, "") + other.get(section, "") for section in one | other}


def _with_lost_links(book: Book, unread: Unread) -> Book:
    """The book with the links and endings that can be made out in what was not read, so that none is missed."""
    sections = dict(book.sections)
    for number, text in unread.items():
        if number is not None:
            section = sections.get(number, Section())
            links = [Choice(to=int(to)) for to in re.findall(r"\bto\W{1,5}(\d{1,6})\b", text)]
            ending = section.ending or ("victory" if re.search(r"\bend(ing)?\W+(vic|w[io]n)", text, re.I) else None)
            sections[number] = section.model_copy(update={"choices": (*section.choices, *links), "ending": ending})
    return book.model_copy(update={"sections": sections})


def _sound(faults: list[Fault], unread: Unread) -> list[Fault]:
    """Without the faults that may only come of what was not read."""
    text = " ".join(unread.values())

    def is_sound(fault: Fault) -> bool:
        if fault.name:
            return fault.name not in text
        return fault.section is None or fault.section not in unread or fault.at[:1] == ("to",)

    return list(filter(is_sound, faults))


def _rule_set_faults(book: Book, path: Path, error: FileError) -> list[Fault]:
    """Every fault of the book's own rule set, or else why that cannot be found."""
    own = None if bundled_rules(book.rules) else paths.inside(library.assets_of(path), book.rules)
    if own is None or Path(error.path) == path:
        return [Fault(None, error.cause, at=("rules",))]
    try:
        source = Source(own)
        faults = source.slips
        if not faults and source.data is not None:
            reading = LenientReading(RuleSet, as_rule_data(source.data, own), {})
            faults = [source.located(fault) for fault in reading.faults()]
    except FileError:
        return [Fault(None, f"rules: {own.name}: {error.cause}", at=("rules",))]
    return [fault._replace(section=None, file=book.rules) for fault in faults]


def _check_rule_file(data: dict[str, Any], source: Source, path: Path) -> Report:
    """Checks a rule file as joined to the library's copy of its book."""
    require_format(data, FORMAT, path)
    reading = LenientReading(RuleFile, data, {"book": "book", "expects": {}})
    misfits, unread = list(reading.faults()), _joined(source.unread, reading.left_out)
    if reading.result is None:
        return Report(None, misfits)
    try:
        rule_file = printed_rules.usable(reading.result, path)
        for copy, file in library.copies_that_fit(rule_file):
            loaded = library.with_rules(copy.model_copy(update={"rules": rule_file.rules or copy.rules}), file)
            loaded = replace(loaded, book=rule_files.joined(loaded.book, rule_file, loaded.rules))
            report = check_book(loaded, rule_file, unread)
            return Report(report.book, [*misfits, *_sound(report.faults, unread)])
        raise FileError(path, "no book in the library fits this rule file. `turnto add` your copy, and check it again.")
    except FileError as error:
        if not misfits:
            raise
        return Report(None, [*misfits, Fault(None, error.cause)])

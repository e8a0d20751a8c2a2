"""The library's rule files, and joining a book to the one that fits it."""

from pathlib import Path

from turnto import paths
from turnto.book import printed_rules, series
from turnto.book.loading import load_rules
from turnto.book.model import Book
from turnto.book.reading import decode, read_bytes, read_toml
from turnto.book.rulefile import RuleFile, referee
from turnto.book.ruleset import RuleSet
from turnto.errors import FileError, reason_of
from turnto.storage.files import listing, write_atomically


def _files() -> list[Path]:
    return [*listing(printed_rules.BUNDLED, ".toml"), *listing(paths.rule_files(), ".toml")]


def is_rule_file(path: Path) -> bool:
    # Looking for the word first spares parsing every book twice.
    return path.suffix.lower() == ".toml" and "expects" in decode(read_bytes(path)) and "expects" in read_toml(path)


def problems() -> list[str]:
    """A message for each of the player's rule files that cannot be read."""
    found = []
    for path in listing(paths.rule_files(), ".toml"):
        try:
            printed_rules.load_rule_file(path)
        except FileError as error:
            found.append(str(error))
    return found


def fitting(book: Book) -> RuleFile | None:
    """The rule file of which a printed book has the shape, whatever its rule set."""
    return printed_rules.rule_file_for(book, _files()) if printed_rules.is_copy(book) else None


def rule_file_of(book: Book) -> RuleFile | None:
    """The rule file that referees a book. A copy that was added under other rules is left to be played by hand."""
    if book.rule_file:
        return series.rule_file(book.rule_file)
    rule_file = fitting(book)
    return rule_file if rule_file and rule_file.rules in ("", book.rules) else None


def refereed(book: Book, folder: Path | None) -> Book:
    """The book joined to its rule file, if it has one. `folder` is where its own rule set lies."""
    if book.rule_file:
        return series.refereed(book)
    rule_file = rule_file_of(book)
    return joined(book, rule_file, load_rules(book.rules, folder)) if rule_file else book


def joined(copy: Book, rule_file: RuleFile, rules: RuleSet) -> Book:
    """A printed book, mended by the shape that the rule file expects, and refereed by it."""
    from turnto.importers.printed import fitted

    book = referee(fitted(copy, rule_file.expects, rules), rule_file)
    known = {"title": rule_file.title or copy.title, "rule_file": rule_file.book, "start": min(rule_file.expects)}
    return book.model_copy(update=known)


def store(path: Path) -> RuleFile:
    """Puts a rule file in the library, in place of any earlier one for that book, which is kept beside it."""
    rule_file, content = printed_rules.load_rule_file(path), read_bytes(path)
    target = paths.rule_files() / f"{rule_file.book}.toml"
    try:
        old = target.read_bytes() if target.exists() else None
        if old not in (None, content):
            write_atomically(target.with_suffix(".previous"), old or b"")
        if old != content:
            write_atomically(target, content)
    except OSError as error:
        raise FileError(path, f"it could not be put in the library at {target.parent}: {reason_of(error)}.") from None
    return rule_file

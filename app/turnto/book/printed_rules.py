"""Rule files for printed books, the bundled ones and the player's own, and knowing a copy by its shape."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from turnto import paths
from turnto.book.base import FORMAT
from turnto.book.loading import bundled_rules, rule_set_ids
from turnto.book.model import Book
from turnto.book.reading import decode, parse_toml, read_bytes, require_format, validate
from turnto.book.rulefile import RuleFile
from turnto.errors import FileError

BUNDLED = paths.CONTENT / "printed"


def load_rule_file(path: Path) -> RuleFile:
    return _rule_file_in(read_bytes(path), path)


@lru_cache(maxsize=16)
def _rule_file_in(content: bytes, path: Path) -> RuleFile:
    """Adding a book looks through the rule files twice."""
    data = parse_toml(decode(content), path)
    require_format(data, FORMAT, path)
    return usable(validate(RuleFile, data, path), path)


def usable(rule_file: RuleFile, path: Path) -> RuleFile:
    """Refuses a rule file that no copy could be joined to."""
    bundled = bundled_rules(rule_file.rules)
    if rule_file.rules and not bundled:
        mend = "Leave it out for a rule set of your own, and give that to `turnto add --rules`."
        raise FileError(path, f"`rules` must be one of: {', '.join(rule_set_ids())}. {mend}")
    if not any(shape.links for shape in rule_file.expects.values()):
        raise FileError(path, "[expects] has no links, so no copy can be known by it. `turnto draft` writes them.")
    for number in sorted(rule_file.sections.keys() - rule_file.expects.keys()):
        raise FileError(path, f"section {number} has rules, but no entry in [expects].")
    return rule_file.model_copy(update={"rules": bundled.stem}) if bundled else rule_file


def is_copy(book: Book) -> bool:
    """Whether it is a printed book as the importer made it, and so may have a rule file."""
    return book.by_hand and book.prints_foes and not book.number


def fits(rule_file: RuleFile, copy: Book) -> bool:
    return _share_that_fits(rule_file, copy) > 0.5


def _share_that_fits(rule_file: RuleFile, copy: Book) -> float:
    """Of the sections that have links, the share that has exactly the expected ones in this copy."""
    linked = {number: set(shape.links) for number, shape in rule_file.expects.items() if shape.links}
    fitting = sum(number in copy.sections and set(copy.sections[number].links) == linked[number] for number in linked)
    return fitting / len(linked)


def rule_file_for(copy: Book, files: list[Path]) -> RuleFile | None:
    """The rule file that fits most of the copy. Of two that fit as well, the later."""
    found = []
    for path in files:
        # The library's list names a file that cannot be read.
        with suppress(FileError):
            found.append(load_rule_file(path))
    fitting = [rule_file for rule_file in reversed(found) if fits(rule_file, copy)]
    return max(fitting, key=lambda rule_file: _share_that_fits(rule_file, copy), default=None)

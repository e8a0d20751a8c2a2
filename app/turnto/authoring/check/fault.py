"""An error or a warning that `turnto check` reports."""

from typing import Any, NamedTuple

from turnto.book.toml_text import Place


class Fault(NamedTuple):
    section: int | None
    message: str
    is_error: bool = True
    at: Place = ()
    """Some of the keys and indexes that lead to it within the section, and perhaps then its value as text."""
    name: str = ""
    """The item, flag or the like that is not known, if that is the fault."""
    line: int | None = None
    file: str | None = None
    """The file of which that is a line, unless it is the one being checked."""

    def __str__(self) -> str:
        where = [self.file or ("book" if self.section is None else f"section {self.section}")]
        where += [f"line {self.line}"] if self.line else []
        return f"{'error' if self.is_error else 'warning'}: {': '.join(where)}: {self.message}"

    def as_json(self) -> dict[str, Any]:
        return {"section": self.section, "message": self.message, "line": self.line, "file": self.file}

"""An error or a warning that `turnto check` reports."""

from typing import NamedTuple


class Fault(NamedTuple):
    section: int | None
    message: str
    is_error: bool = True

    def __str__(self) -> str:
        where = "book" if self.section is None else f"section {self.section}"
        return f"{'error' if self.is_error else 'warning'}: {where}: {self.message}"

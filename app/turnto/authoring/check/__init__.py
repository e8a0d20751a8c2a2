"""`turnto check`: every fault of a book at once, each with its section and a way to mend it."""

from turnto.authoring.check.fault import Fault
from turnto.authoring.check.report import Report, check_book, check_file

__all__ = ["Fault", "Report", "check_book", "check_file"]

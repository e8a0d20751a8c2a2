"""`turnto check`: every fault of a book at once, each with its section, its line and a way to mend it."""

from turnto.authoring.check.fault import Fault
from turnto.authoring.check.files import check_file
from turnto.authoring.check.report import Report, check_book

__all__ = ["Fault", "Report", "check_book", "check_file"]

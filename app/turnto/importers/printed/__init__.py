"""Turning a printed gamebook (PDF, EPUB, DOCX, RTF, text, Markdown or HTML) into a book that is played by hand."""

from turnto.importers.printed.fitting import fitted
from turnto.importers.printed.importing import Imported, import_printed
from turnto.importers.printed.sections import split_section

__all__ = ["Imported", "fitted", "import_printed", "split_section"]

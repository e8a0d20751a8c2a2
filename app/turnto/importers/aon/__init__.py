"""Project Aon's XML, given one file alone."""

from turnto.importers.aon.book import import_aon, licence_text

__all__ = ["import_aon", "licence_text"]

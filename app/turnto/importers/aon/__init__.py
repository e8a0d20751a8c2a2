"""Importing a Lone Wolf book from its Project Aon XML file."""

from turnto.importers.aon.book import import_aon, licence_text

__all__ = ["import_aon", "licence_text"]

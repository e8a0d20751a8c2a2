"""Publishing a book as an HTML page, an EPUB or a Graphviz graph."""

from turnto.authoring.export.exporting import check_target, export

__all__ = ["check_target", "export"]

"""Looking through folders for a book to add."""

import os
from collections.abc import Iterable
from pathlib import Path

from rich.text import Text, TextType
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import DirectoryTree

from turnto.storage.library import SUFFIXES
from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.text import styled
from turnto.words import one_line


class BookTree(DirectoryTree):
    """Shows folders, and the files that may be books."""

    ICON_NODE, ICON_NODE_EXPANDED, ICON_FILE = "▸ ", "▾ ", "  "

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        shown = (path for path in paths if not path.name.startswith("."))
        return [path for path in shown if path.suffix.lower() in SUFFIXES or os.path.isdir(path)]  # noqa: PTH112

    def process_label(self, label: TextType) -> Text:
        return Text(one_line(str(label)))


class FileBrowser(WidgetScreen[Path]):
    """Is dismissed with a file or a folder. It starts in the nearest folder to `near`."""

    DEFAULT_CSS = """
    BookTree {
        background: $background;
        scrollbar-size: 1 1;
        &:focus { background-tint: transparent; }
    }
    """
    BINDINGS = [
        Binding("enter", "open", "open or choose", key_display="enter", priority=True),
        Binding("a", "choose", "whole folder"),
        Binding("backspace,left", "parent", "up", tooltip="The folder above"),
        Binding("escape", "close", "never mind"),
    ]

    def __init__(self, near: Path) -> None:
        super().__init__()
        near = near.absolute()
        start = next((folder for folder in (near, *near.parents) if os.path.isdir(folder)), Path.home())  # noqa: PTH112
        self._tree = BookTree(start, classes="pane")

    def compose_body(self) -> ComposeResult:
        self._tree.border_title = styled("Choose a book")
        yield self._tree

    def action_open(self) -> None:
        self._tree.action_select_cursor()

    def on_directory_tree_file_selected(self, event: DirectoryTree.FileSelected) -> None:
        self.close(event.path)

    def action_choose(self) -> None:
        if (node := self._tree.cursor_node) and node.data:
            self.close(node.data.path)

    def action_parent(self) -> None:
        self._tree.path = Path(self._tree.path).parent

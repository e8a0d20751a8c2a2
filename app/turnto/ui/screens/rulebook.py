"""The rules at hand, under the Combat Results Table if they have one."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import DataTable, Static

from turnto.ui.host import host
from turnto.ui.modals import Reader
from turnto.ui.widgets.text import Prose, styled
from turnto.view.rulebook import ResultsTable, RulebookView

_CELL_WIDTH = 5


class _ResultsGrid(DataTable[Text], can_focus=False):
    """A pointer marks the present column and a star the last pick, so that neither rests on colour."""

    DEFAULT_CSS = """
    _ResultsGrid {
        max-height: 1000;
        margin-bottom: 1;
        background: $background;
        scrollbar-size-horizontal: 1;
        & > .datatable--header, & > .datatable--header-hover {
            background: $background;
            color: $info;
            text-style: none;
        }
        & > .datatable--cursor, & > .datatable--header-cursor {
            background: $surface;
            color: $foreground;
            text-style: bold;
        }
    }
    """

    def __init__(self, table: ResultsTable) -> None:
        in_fight = table.column is not None
        super().__init__(
            header_height=3 if in_fight else 2,
            id="results",
            cell_padding=0,
            cursor_type="column" if in_fight else "none",
            cursor_foreground_priority="renderable",
        )
        self._table = table

    def on_mount(self) -> None:
        table, colours = self._table, self.app.theme_variables
        accent, ground = colours["accent"], colours["background"]
        for column, heading in enumerate(table.headings):
            lines = heading.split("/")
            if table.column is not None:
                lines.insert(0, "▼" if column == table.column else "")
            self.add_column(Text("\n".join(lines), justify="center"), width=_CELL_WIDTH)
        for pick, results in table.rows.items():
            cells = [Text(result, justify="center") for result in results]
            if pick == table.last_pick and table.last_column is not None:
                cells[table.last_column] = Text(
                    f"*{results[table.last_column]}", f"bold {ground} on {accent}", justify="center"
                )
            self.add_row(*cells, label=Text(f"{pick:>2} ", f"{accent} bold"))
        self.move_cursor(column=table.column)

    def on_resize(self) -> None:
        has_room = self.size.width >= (len(self._table.headings) + 1) * (_CELL_WIDTH + 2)
        self.cell_padding = 1 if has_room else 0


class RulebookScreen(Reader):
    def __init__(self, view: RulebookView) -> None:
        super().__init__(view.title, view.text)
        self._view = view
        self.full_width = view.table is not None

    def compose_text(self) -> ComposeResult:
        if table := self._view.table:
            legend = "Across: the Combat Ratio. Down: the pick. Each entry is the foe's loss / yours; K kills."
            if table.column is not None:
                legend += " ▼ is your column now, and * the last pick."
            yield Static(styled(("Combat Results Table", "accent bold")))
            yield _ResultsGrid(table)
            yield Static(styled((f"{legend}\n", "dim")))
        prose = Prose(self._view.text)
        prose.styles.max_width = host(self).settings.text_width + 2
        yield prose

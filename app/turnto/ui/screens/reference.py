"""Pages to look things up in: the keys and the rules."""

from __future__ import annotations

from collections.abc import Sequence

from turnto.rules import Context
from turnto.ui.keys import Key
from turnto.ui.screens.reader import Reader
from turnto.ui.typeset import Line, paragraph, prose, width_of, wrap
from turnto.view import rulebook


def keys_page(groups: Sequence[tuple[str, Sequence[Key]]]) -> Reader:
    def lines(width: int) -> list[Line]:
        column = width // 2 - 1 if width >= 110 else width
        found: list[Line] = []
        for title, keys in groups:
            found += [[(title, "accent bold")]]
            found += [
                line for key in keys for line in wrap([(key.does, "")], column, (f"{key.shown:>10}  ", "info bold"))
            ]
            found += [[]]
        if column == width:
            return found[:-1]
        half = min(
            (place + 1 for place, line in enumerate(found) if not line), key=lambda place: abs(place - len(found) / 2)
        )
        left, right = found[:half] + [[]] * (len(found) - 2 * half), found[half:] + [[]] * half
        return [
            [*one, (" " * (column + 2 - width_of(one)), ""), *other] for one, other in zip(left, right, strict=False)
        ]

    return Reader("Keys", lines)


def rules_page(context: Context, text_width: int) -> Reader:
    table = rulebook.results_table(context)

    def lines(width: int) -> list[Line]:
        words = prose(rulebook.rules_text(context.rules), min(width, text_width))
        return [*_table_lines(table, width), [], *words] if table else words

    return Reader(f"The {context.rules.title} rules", lines)


def _table_lines(table: rulebook.ResultsTable, width: int) -> list[Line]:
    """A pointer marks the present column and a star the last pick, so neither rests on colour."""
    cell = max(5, min(8, (width - 4) // len(table.headings)))

    def row(lead: str, cells: list[str], pick: int | None = None) -> Line:
        line = [(f"{lead:>3} ", "accent bold")]
        for place, text in enumerate(cells):
            if pick is not None and pick == table.last_pick and place == table.last_column:
                line.append((f"*{text}".center(cell), "accent bold reverse"))
            else:
                line.append((text.center(cell), "bold cursor" if place == table.column else "info" * (pick is None)))
        return line

    lows, highs = zip(*(heading.partition("/")[::2] for heading in table.headings), strict=True)
    pointer = ["▼" * (place == table.column) for place in range(len(lows))]
    key = "Across: the Combat Ratio. Down: the pick. Each entry is the foe's loss / yours; K kills."
    key += " ▼ is your column now, and * the last pick." * (table.column is not None)
    head = [
        [("Combat Results Table", "accent bold")],
        *[row("", pointer)] * any(pointer),
        row("", list(lows)),
        row("", list(highs)),
    ]
    return [
        *head,
        *(row(str(pick), cells, pick) for pick, cells in table.rows.items()),
        [],
        *paragraph(key, width, "dim"),
    ]

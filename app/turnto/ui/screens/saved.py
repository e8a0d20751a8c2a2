"""The saved games: open one, or delete it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.binding import Binding

from turnto import paths
from turnto.errors import TurntoError
from turnto.storage import saves
from turnto.ui.menu import Row
from turnto.ui.screens.dialogs import confirm
from turnto.ui.screens.reader import Chooser
from turnto.ui.typeset import Line, paragraph

_ROLES = {"won": "good", "dead": "bad", "damaged": "bad bold"}


def standing(save: saves.Listed) -> str:
    return f"section {save.section}" if save.status == "playing" else save.status.replace("creating", "new hero")


class SavedGames(Chooser):
    BINDINGS = [Binding("d,delete", "delete")]

    def __init__(self, open_save: Callable[[Path], None], in_play: Path | None = None) -> None:
        super().__init__("Saved games", [("↑↓", "move"), ("enter", "play"), ("d", "delete")], about=True)
        self._open_save, self._in_play = open_save, in_play

    def rows(self) -> list[Row]:
        rows = []
        for save in saves.all_saves():
            name = [("autosave", "dim")] if save.autosave else [(save.name, "accent bold")]
            note = [(standing(save), _ROLES.get(save.status, "info")), (f"  {save.saved_at:%d %b %H:%M}", "dim")]
            rows.append(
                Row(
                    [(f"{save.title}  " * bool(save.title), ""), *name],
                    partial(self._open_save, save.path),
                    str(save.path),
                    note=note,
                )
            )
        return rows or [Row("There are no saved games yet.")]

    def about(self, width: int) -> list[Line]:
        row = self.menu.rows.current
        name = paragraph(Path(row.key).name, width) if row else []
        return name + paragraph(f"in {paths.saves()}", width, "dim")

    def action_delete(self) -> None:
        if (row := self.menu.rows.current) and Path(row.key) == self._in_play:
            self.tell("That is the game that you are playing.")
        elif row:
            confirm(
                self, f"{Path(row.key).name} cannot be brought back.", "Delete it", partial(self._delete, Path(row.key))
            )

    def _delete(self, path: Path) -> None:
        try:
            saves.delete(path)
        except TurntoError as error:
            self.tell(str(error))
        self.refill()

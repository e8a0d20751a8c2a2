"""The saved games: open one, or delete it."""

from pathlib import Path

from textual import work
from textual.binding import Binding
from textual.content import Content

from turnto import paths
from turnto.errors import TurntoError
from turnto.storage import saves
from turnto.ui.modals import confirm
from turnto.ui.widgets.list_screen import ListScreen
from turnto.ui.widgets.menu import MenuRow, heading
from turnto.ui.widgets.text import styled
from turnto.view.shelf import hero_name, standing

_STATUS_ROLES = {"won": "good", "dead": "bad", "damaged": "bad bold"}


def _row(save: saves.Listed) -> MenuRow[Path]:
    title = f"{save.title}  " if save.title else ""
    name = ("autosave", "dim") if save.autosave else (save.name, "accent bold")
    note = styled((standing(save), _STATUS_ROLES.get(save.status, "info")), (f"  {save.saved_at:%d %b %H:%M}", "dim"))
    return MenuRow(save.path, styled(title, name), note=note, id=str(save.path))


class SavedGames(ListScreen[Path, Path]):
    """Is dismissed with the path of the save to play. The save `in_play` cannot be deleted."""

    BINDINGS = [
        Binding("enter", "choose", "play", key_display="enter", priority=True),
        Binding("d,delete", "delete", "delete"),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, in_play: Path | None = None) -> None:
        super().__init__("Saved games")
        self._in_play = in_play

    def on_mount(self) -> None:
        self._list_saves()

    def _list_saves(self) -> None:
        rows = [_row(save) for save in saves.all_saves()]
        self.menu.refill(rows or [heading(saves.problem() or "There are no saved games yet.")])
        self.show_about()

    def about(self, path: Path) -> Content:
        save = saves.describe(path)
        hero = f"{hero_name(save)}  " if save.hero_id else ""
        return styled((hero, "bold"), f"{path.name}\n", self._folder)

    def about_nothing(self) -> Content:
        return styled(self._folder)

    @property
    def _folder(self) -> tuple[str, str]:
        return f"in {paths.saves()}", "dim"

    def choose(self, path: Path) -> None:
        self.close(path)

    @work
    async def action_delete(self) -> None:
        if (path := self.menu.value) is None:
            return
        if path == self._in_play:
            self.tell("That is the game that you are playing.")
        elif await self.app.push_screen_wait(confirm(f"{path.name} cannot be brought back.", "Delete it")):
            try:
                saves.delete(path)
            except TurntoError as error:
                self.tell(str(error))
            self._list_saves()

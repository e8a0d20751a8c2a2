"""The journal: the player's notes, and a search of all that has been read."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Input
from textual.widgets.option_list import Option

from turnto.ui.controller import Controller
from turnto.ui.modals import Reader
from turnto.ui.widgets.menu import Menu, MenuRow, heading
from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.text import styled
from turnto.view.journal import Hit, JournalView, NoteView, journal_view, search
from turnto.view.past import as_read
from turnto.words import counted, one_line

_LONGEST_SEARCH = 200


def _lead(section: int | None) -> Content:
    return styled((f"{'—' if section is None else section:>4}  ", "accent bold"))


def _note_rows(view: JournalView) -> Iterator[Option]:
    yield heading("Your notes, latest first" if view.notes else "No notes yet. In the game, n writes one.")
    for note in view.notes:
        yield MenuRow(note, styled(note.text), lead=_lead(note.section), wraps=True)
    if view.earlier_notes:
        yield heading("From this hero's earlier books")
    for note in view.earlier_notes:
        yield MenuRow(None, styled(note.text), note=styled((f"{note.book} {note.section}", "dim")), wraps=True)


def _hit_rows(hits: list[Hit]) -> Iterator[Option]:
    yield heading(f"Found in {counted(len(hits), 'place')}")
    for hit in hits:
        source = "Your note: " if hit.is_note else ""
        label = styled((source, "info"), hit.before, (hit.found, "accent bold reverse"), hit.after)
        yield MenuRow(hit, label, lead=_lead(hit.section), wraps=True)


class Journal(WidgetScreen[None]):
    """The search box keeps the focus, and the screen passes the list its keys."""

    DEFAULT_CSS = "Journal #search { max-height: 3; }"
    BINDINGS = [
        Binding("down", "in_list('cursor_down')", "move", key_display="↑↓", priority=True),
        Binding("up", "in_list('cursor_up')", show=False),
        Binding("pagedown", "in_list('page_down')", show=False),
        Binding("pageup", "in_list('page_up')", show=False),
        Binding("enter", "read", "read that section", key_display="enter", priority=True),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, game: Controller) -> None:
        super().__init__()
        self._session = game.session
        self._menu = Menu[NoteView | Hit | None](classes="pane")
        self._menu.border_title = "Journal"
        self._menu.can_focus = False

    def compose_body(self) -> ComposeResult:
        entry = Input(placeholder="Type to search all that you have read", max_length=_LONGEST_SEARCH)
        yield Vertical(Container(entry, id="search", classes="pane"), self._menu, classes="column")

    def on_mount(self) -> None:
        self._list("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._list(one_line(event.value))

    def _list(self, words: str) -> None:
        self._menu.set_options(
            _hit_rows(search(self._session, words)) if words else _note_rows(journal_view(self._session))
        )
        self._menu.action_first()

    async def action_in_list(self, action: str) -> None:
        await self._menu.run_action(action)

    def action_read(self) -> None:
        if (found := self._menu.value) and (reading := as_read(self._session, found.section)):
            self.app.push_screen(Reader(reading.title, reading.text))

    def on_option_list_option_selected(self) -> None:
        self.action_read()

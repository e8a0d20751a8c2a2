"""The library's widgets: its masthead, its list, and the details of the marked row."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import ProgressBar, Static
from textual.widgets.option_list import Option

from turnto import paths
from turnto.storage.saves import Listed
from turnto.ui.widgets.menu import Menu, MenuRow, heading
from turnto.ui.widgets.text import TextScroll, styled
from turnto.view.shelf import BookToGet, ShelfView, ShelvedBook, hero_name, standing
from turnto.words import counted

_LOGO = "▄█▄ ▄  ▄ ▄▄▄ ▄▄▄   ▄█▄  ▄▄ \n █  █  █ █   █  █   █  █  █\n ▀▀  ▀▀▀ ▀   ▀  ▀   ▀▀  ▀▀ "


class Extra(NamedTuple):
    """A row under More. `action` is the library screen's."""

    action: str
    label: str
    key: str
    about: str


ShelfItem = Listed | ShelvedBook | BookToGet | Extra
_EXTRAS = [
    Extra(
        "heroes", "Heroes", "h", "Each of your heroes: go on with him, or take him into any book that he has reached."
    ),
    Extra("saved", "Saved games", "s", "Every game saves itself after each action. Open or delete any of them."),
    Extra(
        "get",
        "Get Lone Wolf books",
        "g",
        "Download them from Project Aon, free for your own use. All are refereed.",
    ),
    Extra(
        "add",
        "Add a book",
        "a",
        "A PDF, EPUB, DOCX, RTF, text, Markdown or HTML gamebook, a Project Aon or turnto book, or a folder or zip.",
    ),
    Extra(
        "paper",
        "Play a printed copy",
        "p",
        "You read from the page, and turnto keeps the chart, the dice and the fights.",
    ),
    Extra("settings", "Settings", ",", "Theme, text width and odds."),
]


class Masthead(Vertical):
    DEFAULT_CSS = """
    Masthead {
        height: 5;
        padding-top: 1;
        Static { width: 100%; content-align-horizontal: center; }
        #logo { color: $accent; }
        #motto { color: $dim; text-style: italic; }
    }
    """

    def compose(self) -> ComposeResult:
        yield Static(_LOGO, id="logo")
        yield Static("You read and choose. It keeps the rules.", id="motto")


class Shelf(Menu[ShelfItem]):
    """The game to continue, the books, and what else the library can do."""

    BORDER_TITLE = "Library"
    # The library's footer has no room for the arrows.
    BINDINGS = [Binding("down", "cursor_down", show=False)]

    def show(self, view: ShelfView) -> None:
        rows: list[Option] = []
        if latest := view.latest:
            label = styled(("Continue  ", "accent bold"), latest.title or latest.name)
            rows += [MenuRow(latest, label, note=styled((standing(latest), "info")), id="resume"), heading()]
        for title, books in view.groups:
            rows.append(heading(title))
            rows += [
                _book_row(book, view.next_book) if isinstance(book, ShelvedBook) else _to_get_row(book)
                for book in books
            ]
        rows += [heading(), heading("More")]
        rows += [
            MenuRow(one, styled(one.label), note=styled((one.key, "accent bold")), id=one.action) for one in _EXTRAS
        ]
        self.refill(rows)

    def mark_book(self, book_id: str) -> None:
        self.mark(f"book {book_id}")


def _to_get_row(book: BookToGet) -> MenuRow[ShelfItem]:
    label = styled((f"{book.volume.number}. {book.volume.title}", "dim"))
    return MenuRow(book, label, note=styled(("next: download it", "info")), id=f"book {book.volume.id}")


def _book_row(book: ShelvedBook, next_book: str | None) -> MenuRow[ShelfItem]:
    entry, explored = book
    if explored.seen:
        note = f"{max(1, 100 * explored.seen // entry.sections)}% seen"
    else:
        note = "" if entry.refereed else "by hand"
    star = "★ " if explored.victories_found else ""
    turn = ""
    if entry.id == next_book:
        turn = "next · " if note else "play next"
    number = f"{entry.number}. " if entry.number else ""
    label = styled((number, "dim"), entry.title)
    return MenuRow(book, label, note=styled((star, "good"), (turn, "info"), (note, "dim")), id=f"book {entry.id}")


class Details(TextScroll):
    """All about the shelf's marked row."""

    DEFAULT_CSS = """
    Details {
        ProgressBar { display: none; width: 100%; }
        Bar { width: 1fr; }
        Bar > .bar--bar, Bar > .bar--complete { color: $accent; background: $rule; }
    }
    """

    def __init__(self) -> None:
        super().__init__(id="details", classes="pane")
        self._head, self._body = Static(), Static()
        self._seen = ProgressBar(total=1, show_eta=False, show_percentage=False)

    def compose(self) -> ComposeResult:
        yield from (self._head, self._seen, self._body)

    def show(self, item: ShelfItem) -> None:
        head, body = _describe(item)
        self._head.update(head)
        self._body.update(body)
        self._seen.display = isinstance(item, ShelvedBook) and item.explored.seen > 0
        if isinstance(item, ShelvedBook):
            self._seen.update(total=item.entry.sections, progress=item.explored.seen)
        self.scroll_y = 0


def _describe(item: ShelfItem) -> tuple[Content, Content]:
    """The text above the bar of sections seen, and the text below it."""
    if isinstance(item, ShelvedBook):
        return _describe_book(item)
    if isinstance(item, BookToGet):
        volume = item.volume
        head = styled((f"{volume.title}\n", "accent bold"), (f"Lone Wolf, book {volume.number}", "info"))
        return head, styled(
            "\nIt is not in your library yet. Enter downloads it from Project Aon, free for your own use."
        )
    folder = (f"\nSaves are in\n{paths.saves()}", "dim")
    if isinstance(item, Extra):
        return styled(item.about), styled(folder)
    when = f"\n{standing(item).capitalize()}, saved {item.saved_at:%d %b %Y at %H:%M}.\n"
    return styled((f"{item.title or item.name}\n", "accent bold"), (hero_name(item), "info")), styled(when, folder)


def _describe_book(book: ShelvedBook) -> tuple[Content, Content]:
    entry, explored = book
    how = "refereed" if entry.refereed else "not refereed: you apply its effects by hand"
    found = f"{explored.seen} of {entry.sections} sections seen; {counted(explored.endings_found, 'ending')} found"
    if entry.endings >= max(1, explored.endings_found):
        found += f" of {entry.endings}"
    body = styled(
        (f"{found}\n" if explored.seen else "", "dim"),
        f"\n{entry.blurb}\n" if entry.blurb else "",
        (f"\n{counted(entry.sections, 'section')}. {entry.credit}", "dim"),
    )
    return styled((f"{entry.title}\n", "accent bold"), (f"{entry.rules}, {how}", "info")), body

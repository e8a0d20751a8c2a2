"""The roster: find a hero, and go on with him, take him into a book, rename him or delete him."""

from collections.abc import Callable, Iterator
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from turnto import session as sessions
from turnto.errors import TurntoError
from turnto.rules.pack import tally
from turnto.session import Session, roster
from turnto.session.roster import ListedHero
from turnto.storage import heroes, library
from turnto.ui.modals import Field, Form, Question, confirm
from turnto.ui.typeset import Span
from turnto.ui.widgets.menu import Menu, MenuRow, heading
from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.text import TextScroll, styled
from turnto.view.models import ChartView, PackView
from turnto.view.roster import HeroView, book_titles, hero_view, whereabouts
from turnto.words import counted

Opening = Callable[[], Session]
_STATUS_ROLES = {"won": "good", "dead": "bad"}


class Roster(WidgetScreen[Opening]):
    """Is dismissed with a function that opens the game that the player chose."""

    DEFAULT_CSS = """
    Roster {
        #heroes { width: 2fr; height: 100%; }
        #hero-page { width: 3fr; }
    }
    """
    AUTO_FOCUS = "Menu"
    BINDINGS = [
        Binding("enter", "choose", "play", key_display="enter", priority=True),
        Binding("n", "rename", "name"),
        Binding("d,delete", "delete", "delete"),
        Binding("pageup,left", "page(-1)", show=False, priority=True),
        Binding("pagedown,right", "page(1)", "page", priority=True),
        Binding("escape", "close", "back"),
        Binding("q", "close", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._titles = book_titles()
        self._menu, self._about = Menu[ListedHero](id="heroes", classes="pane"), Static()
        self._page = TextScroll(self._about, id="hero-page", classes="pane", can_focus=False)

    def compose_body(self) -> ComposeResult:
        self._menu.border_title = "Heroes"
        yield Horizontal(self._menu, self._page, classes="column")

    def on_mount(self) -> None:
        self._list_heroes()

    def _list_heroes(self) -> None:
        found, problems = roster.all_heroes()
        self._menu.refill([self._row(hero) for hero in found] or [heading("There are no heroes yet.")])
        self._show_marked()
        self.tell(" ".join(problems[:2]))

    def _row(self, hero: ListedHero) -> MenuRow[ListedHero]:
        wins, (title, _) = len(hero.books("won")), whereabouts(hero, self._titles)
        note = styled(("dead " if hero.status == "dead" else "", "bad"), (f"★ {wins}" if wins else "", "good"))
        return MenuRow(hero, styled((f"{hero.name}\n", "bold"), (title, "dim")), note=note, wraps=True, id=hero.id)

    def on_option_list_option_highlighted(self) -> None:
        self._show_marked()

    def _show_marked(self) -> None:
        hero = self._menu.value
        self._page.border_title = styled(hero.name if hero else "")
        self._about.update(self._describe(hero, hero_view(hero)) if hero else "Start a book to make one.")
        self._page.scroll_y = 0

    def _describe(self, hero: ListedHero, view: HeroView) -> Content:
        title, standing = whereabouts(hero, self._titles)
        spans: list[Span] = [(f"{view.chart.rank}\n", "accent bold")] if view.chart and view.chart.rank else []
        spans += [(f"{title}: ", ""), (standing, _STATUS_ROLES.get(hero.status, "info"))]
        spans.append((", with one life\n\n" if view.one_life else "\n\n", "dim"))
        spans += _chart(view.chart, view.pack) if view.chart and view.pack else [(f"{view.problem}\n", "bad")]
        won = hero.books("won")
        if books := list(dict.fromkeys(one.book for one in hero.checkpoints)):
            spans.append((f"\nBooks: {len(won)} won", "accent bold"))
        for book in books:
            spans += [("\n★ ", "good") if book in won else ("\n· ", "dim"), (self._titles.get(book, book), "")]
        return styled(*spans)

    def action_page(self, direction: int) -> None:
        self._page.action_pages(direction)

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    @work
    async def action_choose(self) -> None:
        if (hero := self._menu.value) is None:
            return
        one_life = hero_view(hero).one_life
        continuing, entering = self._continuing(hero), () if one_life else self._entering(hero)
        answers = [*continuing, *entering] if hero.status in ("playing", "creating") else [*entering, *continuing]
        text = "With one life, a game can only be continued." if one_life else "No game is lost, whichever you choose."
        if not answers:
            self.tell(f"{hero.name} has no game to continue, and no book to enter.")
        elif opening := await self.app.push_screen_wait(Question(hero.name, text, answers)):
            self.close(opening)

    def _continuing(self, hero: ListedHero) -> Iterator[tuple[str, Opening]]:
        if hero.latest:
            title, standing = whereabouts(hero, self._titles)
            yield f"Continue {title}: {standing}", partial(sessions.resume, hero.latest.path)

    def _entering(self, hero: ListedHero) -> Iterator[tuple[str, Opening]]:
        """The books that he can enter, the latest first."""
        for book, checkpoint in reversed(roster.ways_in(hero).items()):
            title = self._titles.get(book, book)
            label = f"Go on to {title}" if checkpoint.kind == "won" else f"Enter {title} again"
            yield label if library.locate(book) else f"{label} (not in the library yet)", partial(_enter, hero, book)

    @work
    async def action_rename(self) -> None:
        if (hero := self._menu.value) is None:
            return

        def submit(name: str) -> str | None:
            try:
                heroes.write_name(hero.id, heroes.checked_name(name))
            except TurntoError as error:
                return str(error)
            return None

        if await self.app.push_screen_wait(Form("Name your hero", [Field("Name", hero.name)], submit)):
            self._list_heroes()

    @work
    async def action_delete(self) -> None:
        if (hero := self._menu.value) is None:
            return
        loss = f"{hero.name}, his checkpoints and his {counted(len(hero.saves), 'save')} cannot be brought back."
        if await self.app.push_screen_wait(confirm(loss, "Delete him")):
            try:
                roster.delete(hero)
            except TurntoError as error:
                self.tell(str(error))
            else:
                self._list_heroes()


def _enter(hero: ListedHero, book_id: str) -> Session:
    return sessions.start_hero(hero, roster.open_book(book_id), sessions.GameOptions())


def _chart(chart: ChartView, pack: PackView) -> Iterator[Span]:
    for score in chart.scores:
        yield from (
            (f"{score.name} ", "dim"),
            (f"{score.current}   " if score.uncapped else f"{score.current}/{score.initial}   ", "bold"),
        )
    yield from ((f"\n{pack.gold_name} ", "dim"), (f"{pack.gold}\n\n", "bold"))
    lists = [("Disciplines", ", ".join(chart.disciplines)), ("Circles", ", ".join(chart.circles))]
    lists += [(shelf.title, tally(shelf.items)) for shelf in pack.shelves]
    for title, names in lists:
        if names:
            yield from ((f"{title}: ", "dim"), (f"{names}\n", ""))

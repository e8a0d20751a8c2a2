"""Hero creation: one screen with the scores, the kit, and each discipline explained."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from turnto.rules import Action, Verb
from turnto.rules.pack import tally
from turnto.session import Session
from turnto.ui import keys
from turnto.ui.screens.playing import PlayingScreen
from turnto.ui.widgets import menu
from turnto.ui.widgets.footer import KeyFooter, StatusLine
from turnto.ui.widgets.text import Prose, TextScroll, styled
from turnto.view.creation import creation_view
from turnto.view.models import GameView, Row
from turnto.view.rows import ROLL

_START = Action(Verb.START)
_TALL_SCREEN = 35
_PAGE_KEYS = {"inventory": "i", "name": "N"}


class CreationScreen(PlayingScreen):
    DEFAULT_CSS = """
    CreationScreen {
        #sheet { width: 100%; max-width: 120; height: 1fr; }
        #story { align-horizontal: center; }
        #page { height: 1fr; margin-bottom: 1; }
        #notice { color: $info; margin-bottom: 1; }
        #blurb { text-style: italic; }
        Menu { height: auto; max-height: 100%; }
        #warning { color: $bad; text-style: bold; padding: 0 1; }
    }
    """
    AUTO_FOCUS = "Menu"
    BINDINGS = [
        Binding("enter", "choose", "choose", key_display="enter", priority=True),
        Binding("r", "random", "random"),
        Binding("b", "begin", "begin"),
        Binding("N", "open('name')", "name"),
        Binding("y", "open('story')", "story"),
        Binding("i", "open('inventory')", show=False),
        Binding("question_mark", "open('keys')", "keys"),
        Binding("q", "app.quit", "quit"),
        Binding("space", "tick", show=False),
        Binding("u", "undo", show=False),
        Binding("pageup,left", "page(-1)", show=False, priority=True),
        Binding("pagedown,right", "page(1)", show=False, priority=True),
        *keys.bindings(keys.ANY_TIME, keys.BY_HAND_AT_CREATION),
    ]

    def __init__(self, session: Session, notices: Sequence[str]) -> None:
        super().__init__(session, notices)
        self._view = creation_view(session)
        self.controller.intro_was_shown = self._view.intro is not None
        self._hero, self._warning = Static(id="hero", classes="pane"), Static(id="warning")
        self._page, self._menu = TextScroll(id="page", can_focus=False), menu.Menu[Row]()
        self._status = StatusLine()

    def compose(self) -> ComposeResult:
        view = self._view
        with Vertical(id="sheet"):
            yield self._hero
            with Vertical(id="story", classes="pane") as story:
                story.border_title = styled(self.controller.view.story.title)
                with self._page:
                    if view.notice:
                        yield Static(styled(f"› {view.notice}"), id="notice")
                    if view.intro is not None:
                        yield Prose(view.intro)
                    elif view.blurb and self.app.size.height >= _TALL_SCREEN:
                        yield Static(styled(view.blurb), id="blurb")
                yield self._menu
            yield self._warning
        yield KeyFooter()
        yield self._status

    def on_mount(self) -> None:
        self.show_view(self.controller.view, None)

    def on_resize(self) -> None:
        self.call_after_refresh(self._size_parts)

    def _size_parts(self) -> None:
        """Keeps the text to the player's width with the rows right below it, and says if the kit is cut short."""
        page = self._page
        page.display = bool(page.children)
        if self._view.intro is not None:
            page.styles.max_width = self._menu.styles.max_width = self.controller.view.story.text_width
            self._menu.styles.max_height = "70%" if self._view.parts else "45%"
        page.styles.max_height = sum(part.virtual_region_with_margin.height for part in page.children)
        hero, rank = self._hero, self.controller.view.chart.rank
        is_cut_short = hero.get_content_height(hero.size, self.size, hero.size.width) > hero.size.height
        hero.border_subtitle = "… i shows all" if is_cut_short else styled(rank or "")
        # A pick can add a line to the hero's pane, which would push the cursor's row out of sight.
        self._menu.scroll_to_highlight()

    def show_view(self, view: GameView, after: Action | None) -> None:
        marked = self._menu.highlighted_option
        self._view = creation_view(self.controller.session)
        self._menu.refill(self._options())
        self._menu.mark(*self._likely_ids(marked.id if marked else None, after))
        self._hero.border_title = styled(view.chart.name)
        self._hero.update(self._hero_text(view))
        self.call_after_refresh(self._size_parts)
        self._warning.update(styled(f"! {view.alert}"))
        self._warning.display = bool(view.alert)
        if after == ROLL and self._view.lists_disciplines:
            self.tell(" ".join(event.text for event in view.log.events[-view.log.latest :]))

    def tell(self, message: str) -> None:
        self._status.show(message)

    def on_key(self) -> None:
        self.tell("")

    def _hero_text(self, view: GameView) -> Content:
        is_rolled = any(score.current for score in view.chart.scores)
        figures = [
            span
            for score in view.chart.scores
            for span in ((f"{score.name} ", "dim"), (f"{score.current if is_rolled else '?'}   ", "bold"))
        ]
        gold = [(f"{view.pack.gold_name} ", "dim"), (str(view.pack.gold), "accent bold")]
        shelves = [(f"{shelf.title} {shelf.fill}".strip(), tally(shelf.items)) for shelf in view.pack.shelves]
        if self._view.lists_disciplines:
            shelves.append(("Disciplines", ", ".join(view.chart.disciplines)))
        shelves.append(("Circles", ", ".join(view.chart.circles)))
        shelves.append((view.chart.former_title, ", ".join(view.chart.former_disciplines)))
        kit = [span for title, items in shelves if items for span in ((f"{title}: ", "dim"), (f"{items}.  ", ""))]
        return styled(*figures, *gold, "\n" if kit else "", *kit)

    def _options(self) -> Iterator[Option]:
        view = self._view
        yield from map(_plain_option, view.first_rows)
        for title, left, rows in view.parts:
            yield menu.heading(f"{title}: {left} to pick" if left else f"{title}: all picked")
            label_width = max(len(row.label) for row in rows)
            yield from (_pick_option(row, label_width, f"{title} {place}") for place, row in enumerate(rows))
        if view.parts:
            yield menu.heading()
        yield from map(_plain_option, view.last_rows)

    def _likely_ids(self, marked: str | None, after: Action | None) -> list[str]:
        """Where the cursor should go, best first. It stays until that part is done, and then goes on to the next."""
        view = self._view
        if not view.rolled:
            return [str(ROLL)]
        picks = [
            option.id
            for option in self._menu.options
            if isinstance(option, menu.MenuRow) and option.id and _can_be_picked(option.value)
        ]
        part_done = marked == "outfit" and after is not None
        if after and after.verb is Verb.PICK:
            put_back = Action(Verb.UNPICK, after.name)
            filled = (part for part in view.parts if not part.left)
            part_done = not picks or any(row.action == put_back for part in filled for row in part.rows)
        if part_done:
            return [*picks, str(_START)]
        return [marked or "", *picks, "pages", "outfit", str(_START)]

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        self.tell("")
        if row := self._menu.value:
            self.choose(row)

    def action_tick(self) -> None:
        """Ticks a box or rolls, or else turns the page."""
        row = self._menu.value
        if row and (row.ticked is not None or row.action == ROLL):
            self.choose(row)
        else:
            self.action_page(1)

    def action_page(self, direction: int) -> None:
        self._page.action_pages(direction)

    def action_random(self) -> None:
        self.controller.do(Action(Verb.RANDOM))

    def action_begin(self) -> None:
        self.controller.request(_START)


def _can_be_picked(row: Row) -> bool:
    return row.action is not None and row.action.verb is Verb.PICK and not row.reason


def _box(row: Row) -> str:
    return "[x]" if row.ticked else "[ ]"


def _pick_option(row: Row, label_width: int, id: str) -> Option:
    roles = "good bold" if row.ticked else "dim" if row.reason else ""
    lead = styled((f"{_box(row)} {row.label:<{label_width}} ", roles))
    about = styled((row.about or "", "dim"), (f" {row.effects}" if row.effects else "", "good"))
    return menu.MenuRow(row, about, lead=lead, wraps=True, id=id)


def _plain_option(row: Row) -> Option:
    id = row.opens or str(row.action)
    if row.ticked is not None:
        lead = styled((f"{_box(row)} ", "good bold" if row.ticked else "dim"))
        return menu.MenuRow(row, styled((row.label, "" if row.ticked else "dim")), lead=lead, wraps=True, id=id)
    roles = "dim" if row.reason else "accent bold" if row.action else ""
    note = (_PAGE_KEYS[row.opens], "accent bold") if row.opens in _PAGE_KEYS else (row.reason or "", "dim italic")
    return menu.MenuRow(row, styled((row.label, roles)), note=styled(note), wraps=True, id=id)

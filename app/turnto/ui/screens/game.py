"""The game: four panes, each bound to its part of the view, and the keys."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import var
from textual.widget import Widget

from turnto.rules import Action, Verb
from turnto.session import Session
from turnto.ui import keys
from turnto.ui.held_key import REPEAT_SECONDS, HeldKey
from turnto.ui.hints import hints, throw_row
from turnto.ui.messages import ItemClicked, RowChosen
from turnto.ui.panes.chart import ChartPane
from turnto.ui.panes.keybar import KeyBar
from turnto.ui.panes.log import LogPane
from turnto.ui.panes.pack import PackPane
from turnto.ui.panes.story import StoryPane
from turnto.ui.screens.playing import PlayingScreen
from turnto.view.game import after_a_break
from turnto.view.models import ChartView, GameView, LogView, PackView, Row, StoryView
from turnto.view.rows import FIGHT_ON, ROLL

if TYPE_CHECKING:
    from turnto.ui.widgets.margin import Margin

_MOST_DIGITS = 6
_STORY_HEIGHT = 34
"""Enough for most sections, with their choices."""
_THREE_COLUMNS_FROM = 150
_MARGIN_WIDTHS = range(30, 90)


class GameScreen(PlayingScreen):
    AUTO_FOCUS = ""
    BINDINGS = [
        *keys.MOVES,
        *keys.bindings(keys.PLAYING, keys.GOING, keys.ANY_TIME, keys.BY_HAND),
        Binding("escape", "unzoom"),
    ]

    story_view: var[StoryView | None] = var(None)
    chart_view: var[ChartView | None] = var(None)
    pack_view: var[PackView | None] = var(None)
    log_view: var[LogView | None] = var(None)

    def __init__(self, session: Session, notices: Sequence[str], *, show_intro: bool = False) -> None:
        super().__init__(session, notices)
        view = self.controller.view
        self._story, self._log = StoryPane(view.story, id="story"), LogPane(view.log, id="log")
        self._chart, self._pack = ChartPane(view.chart, id="chart"), PackPane(view.pack, id="pack")
        self._side = Widget(self._chart, self._pack, id="side")
        self._main = Widget(self._story, self._log, id="main")
        self._table = Widget(self._main, self._side, id="table")
        self._margin: Margin | None = None
        self._bar = KeyBar()
        self._show_intro = show_intro and bool(session.context.book.intro)
        self._thrown_at = 0.0
        self._held_key = HeldKey()

    def compose(self) -> ComposeResult:
        self._story.data_bind(view=GameScreen.story_view)
        self._chart.data_bind(view=GameScreen.chart_view)
        self._pack.data_bind(view=GameScreen.pack_view)
        self._log.data_bind(view=GameScreen.log_view)
        self.show_view(self.controller.view, None)
        yield self._table
        yield self._bar

    def on_mount(self) -> None:
        self.watch(self._story, "waiting", self._show_hints, init=False)
        if self._show_intro:
            self.action_open("intro")
        elif after_a_break(self.controller.session):
            self.action_open("recap")

    def show_view(self, view: GameView, after: Action | None) -> None:
        if after and view.log.flash and self.controller.host.settings.animation:
            self._log.flash()
            if view.chart.changed:
                self._chart.flash()
        self.story_view, self.chart_view, self.pack_view, self.log_view = view.story, view.chart, view.pack, view.log
        self.set_class(view.log.fighting is not None, "fighting")
        self._size_panes()
        if self._margin:
            self._margin.catch_up()
        did_nothing = after and after.verb is Verb.CHOOSE and not view.log.latest
        self._bar.warning = view.alert
        self._bar.show(hints(view, reading=self._story.waiting), "That changes nothing." if did_nothing else "")

    def _show_hints(self) -> None:
        self._bar.show(hints(self.controller.view, reading=self._story.waiting), self._bar.message)

    def tell(self, message: str) -> None:
        # The referee names line commands, which here are typed in the palette.
        self._bar.show(message=f"{message} To type a command, press :" if "`" in message else message)

    def on_resize(self) -> None:
        if not self._margin and self.app.size.width >= _THREE_COLUMNS_FROM:
            self.call_after_refresh(self._add_margin)
        self._size_panes()

    def _add_margin(self) -> None:
        """Mounts the third column. Its room is kept for it, so the story need not wait for its imports."""
        from turnto.ui.widgets.margin import Margin

        if not self._margin:
            self._margin = Margin(self.controller.session)
            self._table.mount(self._margin, before=self._main)
            self._size_panes()

    def _size_panes(self) -> None:
        """Sizes the panes for the terminal and the fight. Setting a size that has not changed costs no layout."""
        width, height = self.app.size
        side = 24 if width < 100 else 34
        main = min(width - side, self.controller.view.story.text_width + 8)
        margin = min(width - side - main, _MARGIN_WIDTHS[-1])
        if width < _THREE_COLUMNS_FROM or margin not in _MARGIN_WIDTHS or self.has_class("zoomed"):
            margin = 0
        if self._margin:
            self._margin.display, self._margin.styles.width = bool(margin), margin
        self._table.styles.padding = (0, 0, 0, 0 if self._margin else margin)
        self._side.styles.width, self._table.styles.max_width = side, margin + main + side
        if not self._chart.size:
            # The chart sets its own height as it draws. Doing that now spares the first paint a second layout.
            self._chart.draw(side - 4, 0)
        # On a tall terminal the story has room to spare, so the log keeps more in sight.
        self._log.styles.height = max(self._log.wanted_height(main - 4), (height - _STORY_HEIGHT) * 2 // 3)

    def on_key(self, event: events.Key) -> None:
        """Any key takes a message away. Digits are a section's number, until some other key is pressed."""
        self._log.end_flash()
        self._chart.end_flash()
        self._held_key.press(event.key)
        if self._bar.message:
            self._bar.show()
        typed = self._story.typed
        if event.key == "backspace":
            self._story.show_typed(typed[:-1])
        elif event.key.isdigit() and event.key.isascii():
            self._story.show_typed((typed + event.key)[-_MOST_DIGITS:])
        elif typed and event.key != "enter" and event.key not in keys.GOING_KEYS:
            self._story.show_typed("")

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._chart:
            self.action_open("chart")

    def on_item_clicked(self, message: ItemClicked) -> None:
        from turnto.ui.openers import open_item

        open_item(self.controller, message.name)

    def on_row_chosen(self, message: RowChosen) -> None:
        self.choose(message.row)

    def _reads_on(self) -> bool:
        """Turns the page if the rows are waiting. Returns whether the key did that, or is still held from it."""
        if self._story.waiting:
            self._story.page(1)
            self._held_key.watch()
            return True
        return self._held_key.is_held

    def action_choose(self) -> None:
        if self._reads_on():
            return
        if typed := self._story.typed:
            self._turn_to(int(typed))
            if self._story.typed:
                self._story.show_typed("")
        elif row := self._story.marked:
            self.choose(row)
            self._guard_against_held_enter(row)
        else:
            self.tell("Mark a row first, with ↑ or ↓.")

    def _guard_against_held_enter(self, chosen: Row) -> None:
        """If Enter has just ended a fight and is being held down, it must not go on to take a choice."""
        marked = self._story.marked
        if chosen.action and chosen.action.verb is Verb.FIGHT and marked and marked.action != chosen.action:
            self._held_key.watch()

    def _turn_to(self, number: int) -> None:
        rows = [row for row in self.controller.view.offers if row.section == number]
        if rows:
            self.choose(min(rows, key=lambda row: bool(row.reason)))
        else:
            from turnto.ui.forms import turn_to_unlisted

            turn_to_unlisted(self.controller, number)

    def action_go(self, direction: str) -> None:
        """Goes that way. After a section's number, it turns to that section by that way."""
        if typed := self._story.typed:
            self._story.show_typed("")
            self.controller.do(Action(Verb.TURN, direction, (int(typed),)))
        elif self.controller.session.context.on_paper:
            from turnto.ui.forms import turn_by_way

            turn_by_way(self.controller, direction)
        elif not self._reads_on():
            self.controller.go(direction)

    def action_move(self, by: int) -> None:
        self._story.move(by)

    def action_page(self, direction: int) -> None:
        self._story.page(direction)

    def action_throw(self) -> None:
        """Fights a round or rolls, or else turns the page. It never takes a choice, so holding it skips nothing."""
        if self._reads_on():
            return
        view, now = self.controller.view, time.monotonic()
        held, self._thrown_at = now - self._thrown_at < REPEAT_SECONDS, now
        row = throw_row(view)
        if not row or not row.action:
            self._story.page(1)
        elif not (held and row.action == ROLL and view.by_hand):
            self.controller.do(row.action)

    def action_fight_on(self) -> None:
        if not self._reads_on():
            self.controller.do(FIGHT_ON)

    def action_evade(self) -> None:
        self.controller.do(Action(Verb.EVADE))

    def action_eat(self) -> None:
        self.controller.request(Action(Verb.EAT))

    def action_next_foe(self) -> None:
        view = self.controller.view
        targets = [row.action for row in view.offers if row.action and row.action.verb is Verb.TARGET]
        if (fight := view.log.fighting) and targets:
            later = [target for target in targets if target.number > fight.target + 1]
            self.controller.request((later or targets)[0])
        else:
            self.tell("There is no other foe to turn on.")

    def action_next_power(self) -> None:
        """Switches on the next of the hero's powers, and after the last switches it off."""
        powers = self.controller.view.chart.powers
        following = powers[next((place + 1 for place, power in enumerate(powers) if power.on), 0) :]
        if following:
            self.controller.do(Action(Verb.POWER, following[0].key, other="on"))
        elif powers:
            self.controller.do(Action(Verb.POWER, powers[-1].key, other="off"))
        else:
            self.tell("You have no power that has a price.")

    def action_first_option(self) -> None:
        if self._reads_on():
            return
        view, rules = self.controller.view, self.controller.session.context.rules
        if row := next((row for row in view.offers if row.is_first_option), None):
            self.choose(row)
        elif view.log.fighting and rules.luck:
            self.tell(f"You can test your {rules.name_of(rules.luck.score)} only straight after a wound.")
        elif view.log.fighting:
            self.tell("There is nothing to test in this fight. Space fights a round.")
        else:
            self.tell("This section has no option left to take.")

    def action_zoom(self) -> None:
        self.toggle_class("zoomed")
        self._size_panes()

    def action_unzoom(self) -> None:
        self.remove_class("zoomed")
        self._size_panes()

    def action_log(self, lines: int) -> None:
        self._log.move(lines)

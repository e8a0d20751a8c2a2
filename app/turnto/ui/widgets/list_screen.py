"""The base of the screens that are one list to choose from."""

from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from turnto.ui.widgets.menu import Menu
from turnto.ui.widgets.screen import WidgetScreen
from turnto.ui.widgets.text import TextScroll, styled

ValueT = TypeVar("ValueT")
ResultT = TypeVar("ResultT")


class ListScreen(WidgetScreen[ResultT], Generic[ValueT, ResultT]):
    """A menu, and under it a box about the marked row. Each subclass binds Enter to `choose`, in its own words."""

    DEFAULT_CSS = "ListScreen #about-row { max-height: 5; }"
    BINDINGS = [Binding("q", "close", show=False)]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.menu = Menu[ValueT](classes="pane")
        self.menu.border_title = styled(title)
        self._about = Static()

    def about(self, value: ValueT) -> Content:
        """What the box says while that row is marked."""
        raise NotImplementedError

    def choose(self, value: ValueT) -> None:
        """Acts on Enter or a click."""
        raise NotImplementedError

    def about_nothing(self) -> Content:
        """What the box says while there is no row to mark."""
        return Content()

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="column"):
            yield self.menu
            yield TextScroll(self._about, id="about-row", classes="pane", can_focus=False)

    def show_about(self) -> None:
        value = self.menu.value
        self._about.update(self.about_nothing() if value is None else self.about(value))

    def action_choose(self) -> None:
        self.tell("")
        if (value := self.menu.value) is not None:
            self.choose(value)

    def on_option_list_option_highlighted(self) -> None:
        self.show_about()

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

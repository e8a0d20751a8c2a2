"""What the four panes share."""

from typing import Generic, TypeVar

from textual.reactive import reactive

from turnto.ui.canvas import Canvas
from turnto.ui.typeset import Span
from turnto.view.models import View

ViewT = TypeVar("ViewT", bound=View)


class Pane(Canvas, Generic[ViewT]):
    """A framed canvas that is redrawn when its view changes."""

    DEFAULT_CLASSES = "pane"

    # `redraw` repaints the lines that have changed, where Textual would repaint them all.
    view: reactive[ViewT] = reactive(None, repaint=False, init=False)  # type: ignore[arg-type]

    def __init__(self, view: ViewT, *, id: str) -> None:
        super().__init__(id=id)
        self.set_reactive(type(self).view, view)

    def watch_view(self) -> None:
        self.redraw()


def change_mark(by: int) -> Span:
    """The mark beside a figure that the latest action changed."""
    return (f" ({by:+})" if by else "", "good bold" if by > 0 else "bad bold")

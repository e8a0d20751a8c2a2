"""Styled text for Textual's widgets, and the widgets that show it."""

from functools import cache

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.content import Span as StyleSpan
from textual.geometry import Size
from textual.widget import Widget

from turnto.ui.typeset import Line, Span, prose
from turnto.words import clean

_TEXT_STYLES = ("bold", "italic", "reverse")


@cache
def _style(roles: str) -> str:
    """`accent bold` becomes `$accent bold`: each colour role is a variable of the theme."""
    return " ".join(role if role in _TEXT_STYLES else f"${role}" for role in roles.split())


def styled(*parts: str | Span) -> Content:
    """Joins plain strings and (text, roles) pairs. None of it is read as markup, and control characters are dropped."""
    text, spans = "", []
    for part in parts:
        words, roles = (part, "") if isinstance(part, str) else part
        start, text = len(text), text + clean(words)
        if roles:
            spans.append(StyleSpan(start, len(text), _style(roles)))
    return Content(text, spans, strip_control_codes=False)


class Typeset(Widget):
    """Selectable text that `lines` sets for a width. Unlike a Static's, its wrapped lines can be indented."""

    DEFAULT_CSS = "Typeset { height: auto; }"

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def render(self) -> Content:
        return Content("\n").join(styled(*line) for line in self.lines(self.size.width))


class Prose(Typeset):
    """Text in the book's markup, set as the story pane sets it."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def lines(self, width: int) -> list[Line]:
        return prose(self._text, width)


class TextScroll(VerticalScroll):
    """A box that scrolls at once, without Textual's animation, and pages with the story pane's keys."""

    DEFAULT_CSS = """
    TextScroll {
        scrollbar-size-vertical: 1;
        & > Widget { padding: 0 1; }
    }
    """
    BINDINGS = [
        Binding("up", "lines(-1)", show=False),
        Binding("down", "lines(1)", "scroll", key_display="↑↓"),
        Binding("pageup,left", "pages(-1)", show=False, tooltip="A page up"),
        Binding("pagedown", "pages(1)", "page", tooltip="A page down"),
        Binding("right,space", "pages(1)", show=False, tooltip="A page down"),
    ]

    def action_lines(self, by: int) -> None:
        self.scroll_relative(y=by, animate=False, immediate=True)

    def action_pages(self, by: int) -> None:
        self.action_lines(by * max(1, self.size.height - 1))

    def action_scroll_home(self) -> None:
        self.scroll_home(animate=False, immediate=True)

    def action_scroll_end(self) -> None:
        self.scroll_end(animate=False, immediate=True)

"""A pane that is bound to the game's state."""

from textual.reactive import var

from turnto.session import Session
from turnto.state import Game
from turnto.ui.canvas import Canvas


class BoundPane(Canvas):
    """The rules change a copy of the state and the screen assigns it here, which redraws the pane."""

    game: var[Game | None] = var(None, always_update=True, init=False)

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(id=id, classes="pane")
        self.session = session

    def watch_game(self) -> None:
        self.redraw()

    @property
    def before(self) -> Game:
        """The game before the latest action, to mark what that changed."""
        previous, game = self.session.previous, self.session.game
        return previous if previous and previous.book == game.book else game


def change_mark(by: int) -> tuple[str, str]:
    return (f" ({by:+})" if by else "", "good bold" if by > 0 else "bad bold")

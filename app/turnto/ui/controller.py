"""The one way from the screens to the session: an action goes in, and a new view comes out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar, runtime_checkable

from textual.screen import Screen

from turnto.errors import DiceNeeded, Refused
from turnto.rules import Action, Offered, Verb
from turnto.rules.action import whole_number
from turnto.session import Session
from turnto.ui.host import host
from turnto.view.game import game_view
from turnto.view.models import GameView, Row
from turnto.view.rows import swaps_for

AnswerT = TypeVar("AnswerT")
Then = Callable[[], object] | None
"""What to do once an action has been carried out. It is not called if the action is refused or given up."""
_SAVED_AFTER_PAINT = (Verb.TURN, Verb.GO, Verb.FIGHT, Verb.ROLL)


@runtime_checkable
class Teller(Protocol):
    """A screen that can show a passing message."""

    def tell(self, message: str) -> None: ...


class Controller:
    """Carries out the player's actions for one screen, and for all that is opened over it.

    After each action it gives `show` the new view, and the action. It imports its dialogs when it first asks one.
    """

    def __init__(
        self, session: Session, screen: Screen[Any], show: Callable[[GameView, Action | None], object]
    ) -> None:
        self.session, self.screen, self._show = session, screen, show
        self.host = host(screen)
        self.view = game_view(session, self.host.settings)
        self.intro_was_shown = False
        self._phase = _phase(session)

    @property
    def offers(self) -> list[Offered]:
        return self.session.actions()

    def refresh(self, after: Action | None = None) -> None:
        """Makes the view afresh and shows it: after an action, or a change of settings."""
        self.view = game_view(self.session, self.host.settings, after, self.view)
        self._show(self.view, after)

    def follow_book(self) -> None:
        """Shows what has come of a save of the book's file, if there has been one."""
        events = self.session.follow_book()
        if events and self.session.game.creation:
            # That screen sets the book's title and introduction only once.
            self.host.play(self.session)
        elif events is not None:
            self.refresh()
        if events:
            self.screen.app.call_after_refresh(self.tell, events[-1].text)

    def attempt(self, action: Action, then: Then = None) -> str | None:
        """Carries out an action, asking for the player's dice if need be. Returns why, if it is refused."""
        # Saving is a fifth of a page turn. Any other action may be followed by another screen, so it is saved first.
        saves_after_paint = action.verb in _SAVED_AFTER_PAINT and self.screen.is_active and not then
        try:
            self.session.do(action, write=not saves_after_paint)
        except DiceNeeded as needed:
            self.screen.app.call_next(self._ask_for_dice, needed, partial(self.do, action, then))
            return None
        except Refused as refusal:
            return str(refusal)
        if _phase(self.session) != self._phase:
            begun = action.verb in (Verb.START, Verb.RANDOM)
            self.host.play(self.session, show_intro=begun and not self.intro_was_shown)
            return None
        self.refresh(action)
        if saves_after_paint:
            self.screen.call_after_refresh(self._write)
        if then:
            then()
        return None

    def _write(self) -> None:
        """Autosaves, and shows it if that has begun or ceased to fail."""
        warning = self.session.warning
        if self.session.is_unwritten:
            self.session.write()
        if self.session.warning != warning:
            self.refresh()

    def do(self, action: Action, then: Then = None) -> None:
        """Carries out an action, and shows why if it is refused."""
        if refusal := self.attempt(action, then):
            self.tell(refusal)

    def choose(self, row: Row, then: Then = None) -> None:
        """Takes up the action of one of the view's rows."""
        assert row.action
        if row.reason or row.input or row.warning:
            offered = next((one for one in self.offers if (one.action, one.reason) == (row.action, row.reason)), None)
            if offered:
                self.take_up(offered, then)
                return
        self.do(row.action, then)

    def request(self, action: Action) -> None:
        """Takes up an action that a key stands for. If it is not on offer, the referee says why."""
        rows = sorted((row for row in self.view.offers if row.action == action), key=lambda row: bool(row.reason))
        self.choose(rows[0] if rows else Row("", action))

    def go(self, direction: str) -> None:
        """Takes the choice that leads that way, with any second thought that its row would ask for."""
        action = Action(Verb.GO, direction)
        rows = [row for row in self.view.offers if row.direction == direction and not row.reason]
        if len(rows) == 1 and (row := rows[0]).action and (question := row.spends or row.warning):
            self.confirm(question, row.label, partial(self.do, row.action if row.spends else action))
        else:
            self.do(action)

    def take_up(self, offered: Offered, then: Then = None) -> None:
        """Does what is offered, after asking for what it needs: room, a number, or a second thought."""
        if offered.enabled and not offered.input and not offered.warning:
            self.do(offered.action, then)
        elif swaps := swaps_for(self.offers, offered):
            self._ask_what_to_leave(offered, swaps, then)
        elif offered.reason:
            self.tell(offered.reason)
        elif offered.input:
            self._ask_for_number(offered, offered.input, then)
        else:
            self.confirm(offered.warning, offered.label, partial(self.do, offered.action, then))

    def tell(self, message: str) -> None:
        """Shows a message on the topmost screen that can show one."""
        screens = reversed(self.screen.app.screen_stack)
        if teller := next((screen for screen in screens if isinstance(screen, Teller)), None):
            teller.tell(message)

    def show(self, screen: Screen[AnswerT | None], then: Callable[[AnswerT], object] | None = None) -> None:
        """Opens a screen over this one. `then` is given its result, unless the player backs out."""

        def closed(result: AnswerT | None) -> None:
            if then and result:
                then(result)

        self.screen.app.push_screen(screen, closed)

    def ask(self, title: str, text: str, answers: Sequence[tuple[str, Then]], otherwise: str = "") -> None:
        """Asks a question, and calls the answer. `otherwise` labels a last answer that does nothing."""
        from turnto.ui.modals import Question

        last = [(otherwise, None)] if otherwise else []
        question = Question[Then](title, text, [*answers, *last])
        self.screen.app.push_screen(question, lambda answer: answer() if answer else None)

    def confirm(self, text: str, yes: str, then: Callable[[], object]) -> None:
        from turnto.ui.modals import confirm

        self.show(confirm(text, yes), lambda _: then())

    def _ask_what_to_leave(self, wanted: Offered, swaps: Sequence[Offered], then: Then) -> None:
        answers: dict[Action, tuple[str, Then]] = {}
        for swap in swaps:
            # A thing that lies here and is also for sale has two swaps. The referee does the first, which is free.
            answers.setdefault(swap.action, (swap.label, partial(self.do, swap.action, then)))
        text = f"{wanted.reason} What will you leave?"
        self.ask(f"Make room for {wanted.subject}", text, list(answers.values()), otherwise="Nothing")

    def _ask_for_number(self, offered: Offered, bounds: tuple[int, int], then: Then) -> None:
        """The offer's own label is the title, and names the coin or score that the number counts."""
        from turnto.ui.modals import Field, Form

        def submit(text: str) -> str | None:
            try:
                number = whole_number(text, "The number")
            except Refused as refusal:
                return str(refusal)
            return self.attempt(offered.action.with_number(number))

        field = Field(f"A number, from {bounds[0]} to {bounds[1]}")
        self.show(Form(offered.label, [field], submit), lambda _: then() if then else None)

    def _ask_for_dice(self, needed: DiceNeeded, then: Callable[[], object]) -> None:
        from turnto.ui.modals import Field, Form

        def submit(text: str) -> str | None:
            # Two dice may be typed as `35`.
            faces = " ".join(text) if text.isdecimal() and len(text) == needed.count else text
            try:
                return self.attempt(Action.parse(f"{Verb.DICE} {faces}"))
            except Refused as refusal:
                return str(refusal)

        field = Field("The faces" if needed.count > 1 else "The face")
        self.show(Form("Your dice", [field], submit, needed.request), lambda _: then())


def _phase(session: Session) -> tuple[str, ...]:
    """What decides which screen the game is shown on. Each book's hero creation has one of its own."""
    return ("creating", session.game.book) if session.game.creation else ("playing",)

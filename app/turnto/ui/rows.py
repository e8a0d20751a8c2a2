"""The rows under a section's text: what the referee offers, and the ways on from an ending."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from turnto.rules import Offered, prompts
from turnto.rules.odds import RollOutcome, fight_odds, roll_odds
from turnto.ui.menu import Row
from turnto.ui.typeset import Line
from turnto.view.chart import percent

if TYPE_CHECKING:
    from turnto.ui.screens.game import GameScreen

_ORDER = {"prompt": 0, "loot": 1, "option": 2, "choice": 3}


def section_rows(screen: GameScreen) -> list[Row]:
    session, show_odds = screen.session, screen.turnto.settings.odds
    if session.game.status == "dead":
        return list(_after_death(screen))
    fight = session.play.fighting
    # `f` fights on, and the present foe needs no turning on.
    keyed = ("fight all", f"target {fight.target + 1}") if fight else ()
    shown = [one for one in screen.offers if one.place in _ORDER and one.command not in keyed]
    outcomes = roll_odds(session.play) if show_odds else []
    digits = max((len(one.action.argument) for one in shown if one.place == "choice"), default=0)
    rows = []
    for offered in sorted(shown, key=lambda one: (_ORDER[one.place], one.action.verb == "starve")):
        row = Row(offered.label, partial(screen.take_up, offered), offered.command, shut=not offered.enabled)
        if offered.place == "choice":
            _dress_choice(screen, row, offered, digits, outcomes)
        elif offered.reason:
            row.note = [(offered.reason.removesuffix("."), "dim italic")]
        else:
            row.label = [(offered.label, "accent bold" if offered.place == "prompt" else "info")]
            row.note = _odds_note(screen, offered, outcomes) if show_odds else []
        rows.append(row)
    if session.game.status == "won":
        rows += [_summary(screen), Row("Back to the library", screen.action_library, "library")]
    elif session.play.on_paper:
        rows += _paper_rows(screen)
    elif session.play.by_hand and not any(one.place == "choice" and one.enabled for one in shown) and not fight:
        rows.append(Row("A link was missed: go to a section", partial(screen.action_open, "goto"), "goto"))
    return rows


def _dress_choice(screen: GameScreen, row: Row, offered: Offered, digits: int, outcomes: list[RollOutcome]) -> None:
    session, target = screen.session, int(offered.action.argument)
    row.lead = (f"{target:>{digits}}  ", "accent bold")
    chance = sum(outcome.chance for outcome in outcomes if target in outcome.opens)
    if chance and offered.reason:
        row.note = [(percent(chance), "info")]
    elif offered.reason:
        row.note = [(offered.reason.removesuffix("."), "dim italic")]
        row.note_matters = offered.reason != prompts.waiting_for(session.play)
    if (session.game.visit.section, target) in session.memory.tried:
        row.lead = (f"{target:>{digits}}✓ ", "accent bold")
        row.note = row.note or [("tried", "dim italic")]
        row.note_matters = row.note_matters and not offered.enabled


def _odds_note(screen: GameScreen, offered: Offered, outcomes: list[RollOutcome]) -> Line:
    if offered.command == "fight" and (odds := fight_odds(screen.session.play)):
        roles = "good" if odds.survive > 0.85 else "accent" if odds.survive > 0.5 else "bad"
        win = f", {percent(odds.win)} to win" * (percent(odds.win) != percent(odds.survive))
        return [(f"{percent(odds.survive)} to survive{win}", roles), (f" · loss ~{odds.expected_loss:.0f}", "dim")]
    if offered.command == "roll":
        # Where a roll only picks among the choices, each of those shows its own chance.
        telling = [outcome for outcome in outcomes if not outcome.label.startswith("to ")]
        return [(", ".join(f"{percent(one.chance)} {one.label.partition(', to ')[0]}" for one in telling[:10]), "info")]
    return []


def _summary(screen: GameScreen) -> Row:
    return Row("See how it went", partial(screen.action_open, "summary"), "summary")


def _after_death(screen: GameScreen) -> Iterator[Row]:
    if not screen.session.game.one_life:
        again = "Try your last choice again, with fresh dice"
        for label, command in (
            (again, "retry"),
            ("Undo the last action", "undo"),
            ("The same hero, from the start", "restart"),
        ):
            yield Row(
                label,
                partial(screen.action_open, "restart")
                if command == "restart"
                else partial(screen.action_command, command),
                command,
            )
    yield Row("A new hero", partial(screen.action_open, "new hero"), "new hero")
    yield _summary(screen)


def _paper_rows(screen: GameScreen) -> Iterator[Row]:
    for label, key, form in (
        ("Add a foe", "b", "enemy"),
        ("Add an item", "a", "add"),
        ("Take a wound, or gain", "d", "change"),
    ):
        yield Row(label, partial(screen.action_open, form), form, note=[(key, "accent bold")])

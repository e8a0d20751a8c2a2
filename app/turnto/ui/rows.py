"""The rows under a section's text: what the referee offers, and the ways on from an ending."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from turnto.rules import Offered, prompts
from turnto.rules.chance import RollOutcome, roll_odds
from turnto.rules.combat.odds import fight_odds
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
    fight = session.context.fighting
    # `f` fights on, and the present foe needs no turning on.
    keyed = ("fight all", f"target {fight.target + 1}") if fight else ()
    shown = [one for one in screen.offers if one.place in _ORDER and one.command not in keyed]
    outcomes = roll_odds(session.context) if show_odds else []
    digits = max((len(str(one.action.number)) for one in shown if one.place == "choice"), default=0)
    rows = []
    for offered in sorted(shown, key=lambda one: (_ORDER[one.place], one.action.verb == "starve")):
        row = Row(offered.label, partial(screen.take_up, offered), offered.command, shut=not offered.enabled)
        if offered.place == "choice":
            _dress_choice(screen, row, offered, digits, outcomes)
        elif swaps_for(screen.offers, offered):
            row.label, row.note = [(offered.label, "info")], [("no room: swap", "dim italic")]
        elif offered.reason:
            row.note = [(offered.reason.removesuffix("."), "dim italic")]
        else:
            row.label = [(offered.label, "accent bold" if offered.place == "prompt" else "info")]
            row.note = _odds_note(screen, offered, outcomes) if show_odds else []
            row.note += [("c", "accent bold")] * (offered is first_option(screen.offers))
        rows.append(row)
    if session.game.status == "won":
        rows += [_summary(screen), Row("Back to the library", screen.action_library, "library")]
    elif session.context.on_paper:
        rows += _paper_rows(screen)
    elif any(one.action.verb == "end" for one in shown):
        rows.append(Row("A link was missed: go to a section", partial(screen.action_open, "goto"), "goto"))
    return rows


def likely_rows(screen: GameScreen, command: str, *, arrived: bool) -> list[str]:
    """Where the cursor may start, best first. It is never on something that costs, unless it was there already."""
    session = screen.session
    if session.game.ending:
        return ["retry", "new hero"] * (session.game.status == "dead") + ["next"] * (not arrived)
    safe = [one for one in screen.offers if one.enabled and not one.warning]
    stay = [command] * (not arrived and command.startswith(("buy", "sell", "fight")))
    due = [one for one in safe if one.place == "prompt" and one.action.verb not in ("starve", "evade", "drop")]
    if session.context.by_hand:
        due += [one for one in safe if one.place == "option" and one.action.verb in ("roll", "answer")]
    taking = [one for one in safe if one.action.verb == "take"] * (arrived or command.startswith("take"))
    # The hero's own things, which have come back to hands that are full.
    own = {name for pile in session.game.visit.piles if pile.used and arrived for name in pile.items}
    taking += [one for one in screen.offers if one.action.verb == "take" and one.subject in own]
    choices = [one for one in safe if one.place == "choice"]
    if session.context.by_hand and session.game.fight and len(choices) > 1:
        # Only the text says which way is for a win.
        choices = []
    return [*stay, *(one.command for one in (*due, *taking, *choices))]


def first_option(offers: list[Offered]) -> Offered | None:
    optional = (("choose", "option"), ("test", "prompt"))
    return next((one for one in offers if one.enabled and (one.action.verb, one.place) in optional), None)


def swaps_for(offers: list[Offered], wanted: Offered) -> list[Offered]:
    """The ways to make room for something that does not fit."""
    swaps = [one for one in offers if one.place == "swap" and one.subject == wanted.subject]
    return swaps * (wanted.action.verb in ("take", "buy"))


def _dress_choice(screen: GameScreen, row: Row, offered: Offered, digits: int, outcomes: list[RollOutcome]) -> None:
    session, target = screen.session, offered.action.number
    row.lead = (f"{target:>{digits}}  ", "accent bold")
    if offered.label.casefold().rstrip(".") == f"turn to {target}":
        row.label = "Go on."
    chance = sum(outcome.chance for outcome in outcomes if target in outcome.opens)
    if chance and offered.reason:
        row.note = [(percent(chance), "info")]
    elif offered.reason:
        row.note = [(offered.reason.removesuffix("."), "dim italic")]
        row.note_matters = offered.reason != prompts.waiting_for(session.context)
    if (session.game.visit.section, target) in session.memory.tried:
        row.lead = (f"{target:>{digits}}✓ ", "accent bold")
        row.note = row.note or [("tried", "dim italic")]
        row.note_matters = row.note_matters and not offered.enabled


def _odds_note(screen: GameScreen, offered: Offered, outcomes: list[RollOutcome]) -> Line:
    if offered.command == "fight" and (odds := fight_odds(screen.session.context)):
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
    if not screen.session.no_going_back:
        yield Row("Try your last choice again, with fresh dice", partial(screen.action_command, "retry"), "retry")
        yield Row("Undo the last action", partial(screen.action_command, "undo"), "undo")
        yield Row("The same hero, from the start", partial(screen.action_open, "restart"), "restart")
    yield Row("A new hero", partial(screen.action_open, "new hero"), "new hero")
    yield _summary(screen)


def _paper_rows(screen: GameScreen) -> Iterator[Row]:
    for label, key, form in (
        ("Add a foe", "b", "enemy"),
        ("Add an item", "a", "add"),
        ("Take a wound, or gain", "d", "change"),
    ):
        yield Row(label, partial(screen.action_open, form), form, note=[(key, "accent bold")])

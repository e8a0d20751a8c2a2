"""The exact odds of a fight: of living through it, and of each way out of a timed one."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from turnto.book.script import Amount, names_in
from turnto.rules import choices
from turnto.rules.combat.forecast import End, forecast
from turnto.rules.combat.terms import health_at_stake
from turnto.rules.conditions import amount
from turnto.rules.context import Context


class FightOdds(NamedTuple):
    survive: float
    win: float
    expected_loss: float


def fight_odds(context: Context) -> FightOdds | None:
    """For the fight as it stands, fought to its end with no potion, luck or evasion."""
    fight = context.game.fight
    if fight is None:
        return None
    if fight.outcome or context.game.ending:
        return FightOdds(0.0 if context.game.status == "dead" else 1.0, 1.0 if fight.outcome == "won" else 0.0, 0)
    ends = forecast(context, fight)
    if ends is None:
        return None
    losses = (
        (health_at_stake(context, fight) - left) * chance
        for chances in ends.values()
        for left, chance in enumerate(chances)
    )
    survive = min(1.0, max(0.0, 1 - sum(ends.get(End("dead"), ()))))
    return FightOdds(survive, sum(ends.get(End("won"), ())), sum(losses))


def exit_odds(context: Context) -> dict[int, float]:
    """The chance that each section is open after the fight. Empty unless that depends on how the fight goes."""
    fight, health = context.fighting, context.rules.health
    if fight is None or context.by_hand or fight.by_hand or any(step.roll for step in context.visit.todo):
        return {}
    comparisons = list(_comparisons_in_choices(context))
    reads = {read for name, other in comparisons for read in (name, *names_in(other))}
    cut_short = any({"stopped", "lost"} & set(choice.after) for choice in context.section.choices)
    if not (cut_short or reads & {"rounds", "wounds", "dealt", health}):
        return {}
    rounds_told = max((amount(context, other) for name, other in comparisons if name == "rounds"), default=0)
    ends = forecast(context, fight, rounds_told=rounds_told, tell_dealt="dealt" in reads) or {}
    over = context.copy()
    assert over.game.fight is not None
    over.visit.todo, over.visit.begun = [], True
    exits: dict[int, float] = defaultdict(float)
    for end, chances in ends.items():
        if end.outcome == "dead":
            continue
        over.visit.outcome = over.game.fight.outcome = end.outcome
        by_health = (
            dict(enumerate(chances)) if reads & {"wounds", health} else {health_at_stake(context, fight): sum(chances)}
        )
        for left, chance in by_health.items():
            wounds = fight.wounds + health_at_stake(context, fight) - left
            over.assumed = {"rounds": end.rounds, "dealt": end.dealt, "wounds": wounds, health: left}
            for target in choices.open_targets(over) if chance else ():
                exits[target] += chance
    return dict(exits)


def _comparisons_in_choices(context: Context) -> Iterator[tuple[str, Amount]]:
    for choice in context.section.choices:
        for part in choice.if_.parts() if choice.if_ else ():
            yield from ((name, other) for _, name, other in part.comparisons)

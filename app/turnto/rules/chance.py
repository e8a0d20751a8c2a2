"""The exact chances of a roll or a test, found by making it with every total on a copy of the game."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from turnto.book.script import Step
from turnto.errors import DiceNeeded
from turnto.rules import choices, pack, referee
from turnto.rules.action import Action, Verb
from turnto.rules.context import Context
from turnto.rules.throws import counted_faces, dice_to_test
from turnto.words import counted, listed

_MOST_THROWS = 1300
_ROLL = Action(Verb.ROLL)


class RollOutcome(NamedTuple):
    effects: str
    """What happens to the hero, or what he meets next. Empty where the roll only picks his way."""
    opens: tuple[int, ...] = ()
    chance: float = 0

    @property
    def label(self) -> str:
        way = f"to {listed(self.opens, 'or')}" if self.opens else ""
        return ", ".join(filter(None, [self.effects, way]))


def roll_odds(context: Context) -> list[RollOutcome]:
    """Each thing that the roll or test on offer can lead to."""
    step, faces = _next_throw(context), context.rules.faces
    if step is None:
        return []
    count = step.roll.dice if step.roll else dice_to_test(context, step.test or "")
    if len(faces) ** count > _MOST_THROWS:
        return []
    by_total: dict[tuple[int, bool], list[tuple[int, ...]]] = defaultdict(list)
    for thrown in product(faces, repeat=count):
        is_double = bool(step.roll and step.roll.double_as) and len(set(thrown)) == 1
        by_total[sum(counted_faces(step.roll, thrown) if step.roll else thrown), is_double].append(thrown)
    ways: Counter[RollOutcome] = Counter()
    for _, alike in sorted(by_total.items()):
        ways[_outcome_of(context, alike[0], is_test=step.test is not None)] += len(alike)
    if len(ways) == 1 and not any(outcome.opens for outcome in ways):
        return []
    return [outcome._replace(chance=share / ways.total()) for outcome, share in ways.items()]


def _next_throw(context: Context) -> Step | None:
    """The step that `roll` would make now."""
    if context.game.status != "playing":
        return None
    taken = context.visit.options_taken
    untaken = (option.do[0] for place, option in enumerate(context.section.options) if place not in taken)
    throws = (first for first in untaken if first.test or (first.roll and context.by_hand))
    step = context.waiting or next(throws, None)
    if step is None or not (step.roll or step.test):
        return None
    offered = referee.actions(context, with_kit=False)
    return step if any(one.action == _ROLL and one.enabled and one.place != "item" for one in offered) else None


def _outcome_of(context: Context, faces: tuple[int, ...], *, is_test: bool) -> RollOutcome:
    after = context.copy()
    # As the player's own dice, so that looking ahead can never draw on the generator.
    after.game.dice.queue, after.game.dice.own = list(faces), True
    try:
        referee.apply(after, _ROLL)
    except DiceNeeded:
        return RollOutcome("more dice decide")
    if after.game.ending:
        return RollOutcome(after.game.ending)
    effects = list(_changes(context, after))
    if is_test:
        effects.insert(0, "lucky" if after.visit.lucky else "unlucky")
    opens = choices.open_targets(after)
    if len(opens) == 1:
        effects += _on_leaving(after, opens[0])
    if opens:
        return RollOutcome(", ".join(effects), opens)
    if _next_throw(after):
        effects.append("another roll")
    elif after.fighting:
        effects.append("a fight")
    return RollOutcome(", ".join(effects) or "no change")


def _changes(before: Context, after: Context) -> Iterator[str]:
    """All that the throw has done to the chart, and what it has left the player to give up."""
    for name, score in after.hero.scores.items():
        was, shown = before.hero.scores[name], before.rules.name_of(name)
        for_life = score.initial - was.initial
        if for_life:
            yield f"{for_life:+} {shown} for life"
        if moved := score.current - was.current - for_life:
            yield f"{moved:+} {shown}"
    if moved := after.hero.gold - before.hero.gold:
        yield f"{moved:+} gold"
    had, has = Counter(before.hero.items), Counter(after.hero.items)
    if lost := had - has:
        packs = [name for name in lost if before.item(name).kind == "pack"]
        # A Backpack's contents go with it, and need not be listed.
        named = [name for name in lost.elements() if not (packs and before.item(name).kind == "backpack")]
        yield f"lose {pack.tally(named)}"
    if gained := has - had:
        yield f"gain {pack.tally(gained.elements())}"
    if found := _lying(after) - _lying(before):
        yield f"find {pack.tally(found.elements())}"
    if step := after.waiting:
        if step.give_up:
            yield f"give up {counted(step.give_up.count, 'thing')}"
        elif step.meal:
            yield "a Meal"


def _lying(context: Context) -> Counter[str]:
    return Counter(name for pile in context.visit.piles for name in pile.items)


def _on_leaving(context: Context, target: int) -> Iterator[str]:
    """What the one way on costs, where a book prints that in the choice."""
    choice = choices.open_choice_to(context, target)
    if choice and (choice.pay or choice.do):
        left = context.copy()
        with suppress(DiceNeeded):
            choices.pay_for(left, choice)
            yield from [left.game.ending] if left.game.ending else _changes(context, left)

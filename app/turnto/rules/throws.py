"""Rolls and tests outside a fight."""

from collections.abc import Sequence

from turnto.book.script import Roll
from turnto.rules import chart
from turnto.rules.conditions import amount, describe, holds
from turnto.rules.context import Context
from turnto.rules.dice import spelt, throw


def counted_faces(wanted: Roll, faces: Sequence[int]) -> list[int]:
    """What each face is worth in this roll."""
    return [10 if face == 0 and wanted.zero_is_ten else face for face in faces]


def roll(context: Context, wanted: Roll, why: str = "") -> None:
    context.visit.last_roll = faces = throw(context, wanted.dice, f"for {why}" if why else "for the roll")
    counted = counted_faces(wanted, faces)
    bonuses = [
        (amount(context, bonus.add), bonus.why or (describe(context, bonus.if_) if bonus.if_ else ""))
        for bonus in (*context.rules.roll_bonuses.get(wanted.kind or "", ()), *wanted.bonuses)
        if holds(context, bonus.if_)
    ]
    total = sum(counted) + sum(bonus for bonus, _ in bonuses)
    context.visit.values |= {"roll": total, wanted.as_ or "roll": total}
    if wanted.double_as:
        context.visit.values[wanted.double_as] = 1 if len(set(faces)) == 1 else 0
    told = spelt(faces) if counted == faces else f"{spelt(faces)} (0 counts as 10)"
    told += "".join(f" {bonus:+} {cause}".rstrip() for bonus, cause in bonuses)
    context.say("roll", f"You roll {told}" if told == str(total) else f"You roll {told} = {total}", why)


def test_score(context: Context, score: str) -> bool:
    """Tests a score, pays what that costs, and says whether the hero was lucky."""
    name, current = context.rules.name_of(score), context.hero.scores[score].current
    context.visit.last_roll = faces = throw(context, dice_to_test(context, score), f"to test your {name}")
    lucky = sum(faces) <= current
    result = "lucky" if lucky else "unlucky"
    context.say("roll", f"You test your {name}: {spelt(faces)} = {sum(faces)} against {current}, {result}")
    chart.change_score(context, score, -context.rules.scores[score].test_cost, "the test")
    return lucky


def dice_to_test(context: Context, score: str) -> int:
    """How many dice test a score. One with no test of its own takes two."""
    return context.rules.scores[score].test_dice or 2

"""Rolls and tests outside a fight."""

from turnto.book.script import Roll
from turnto.errors import Refused
from turnto.rules import chart
from turnto.rules.conditions import amount, describe, holds
from turnto.rules.context import Context
from turnto.rules.dice import spelt, throw
from turnto.words import listed, matches


def roll(context: Context, wanted: Roll, why: str = "") -> None:
    faces = throw(context, wanted.dice, f"for {why}" if why else "for the roll")
    counted = [face or 10 for face in faces] if wanted.zero_is_ten else faces
    bonuses = [
        (amount(context, bonus.add), bonus.why or (describe(context, bonus.if_) if bonus.if_ else ""))
        for bonus in wanted.bonuses
        if holds(context, bonus.if_)
    ]
    total = sum(counted) + sum(bonus for bonus, _ in bonuses)
    context.game.visit.values |= {"roll": total, wanted.as_ or "roll": total}
    told = spelt(faces) + " (0 counts as 10)" * (counted != faces)
    told += "".join(f" {bonus:+} {cause}".rstrip() for bonus, cause in bonuses)
    context.say("roll", f"You roll {told}" if told == str(total) else f"You roll {told} = {total}", why)


def test_score(context: Context, score: str) -> bool:
    rule, name = context.rules.scores[score], context.rules.name_of(score)
    faces, current = (
        throw(context, dice_to_test(context, score), f"to test your {name}"),
        context.game.hero.scores[score].current,
    )
    lucky = sum(faces) <= current
    context.say(
        "roll", f"You test your {name}: {spelt(faces)} = {sum(faces)} against {current}, {'un' * (not lucky)}lucky"
    )
    chart.change_score(context, score, -rule.test_cost, "the test")
    return lucky


def dice_to_test(context: Context, score: str) -> int:
    """A score with no test of its own is tested on two dice, at no cost."""
    return context.rules.scores[score].test_dice or 2


def score_named(context: Context, name: str) -> str:
    rules = context.rules
    names = {alias: key for key, rule in rules.scores.items() for alias in (key, rules.name_of(key), *rule.aliases)}
    found = {names[alias] for alias in matches(name, names)}
    if len(found) != 1:
        raise Refused(f"Name one of the scores: {listed(map(rules.name_of, rules.scores), 'or')}.")
    return found.pop()

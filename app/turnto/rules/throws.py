"""Rolls and tests outside a fight."""

from turnto.book.script import Roll
from turnto.errors import Refused
from turnto.rules import chart
from turnto.rules.conditions import amount, describe, holds
from turnto.rules.dice import spelt, throw
from turnto.rules.play import Play
from turnto.words import listed, matches


def roll(play: Play, wanted: Roll, why: str = "") -> None:
    faces = throw(play, wanted.dice, f"for {why}" if why else "for the roll")
    counted = [face or 10 for face in faces] if wanted.zero_is_ten else faces
    bonuses = [
        (amount(play, bonus.add), bonus.why or (describe(play, bonus.if_) if bonus.if_ else ""))
        for bonus in wanted.bonuses
        if holds(play, bonus.if_)
    ]
    total = sum(counted) + sum(bonus for bonus, _ in bonuses)
    play.game.visit.values |= {"roll": total, wanted.as_ or "roll": total}
    told = spelt(faces) + " (0 counts as 10)" * (counted != faces)
    told += "".join(f" {bonus:+} {cause}".rstrip() for bonus, cause in bonuses)
    play.say("roll", f"You roll {told}" if told == str(total) else f"You roll {told} = {total}", why)


def test_score(play: Play, score: str) -> bool:
    rule, name = play.rules.scores[score], play.rules.name_of(score)
    faces, current = (
        throw(play, dice_to_test(play, score), f"to test your {name}"),
        play.game.hero.scores[score].current,
    )
    lucky = sum(faces) <= current
    play.say(
        "roll", f"You test your {name}: {spelt(faces)} = {sum(faces)} against {current}, {'un' * (not lucky)}lucky"
    )
    chart.change_score(play, score, -rule.test_cost, "the test")
    return lucky


def dice_to_test(play: Play, score: str) -> int:
    """A score with no test of its own is tested on two dice, at no cost."""
    return play.rules.scores[score].test_dice or 2


def score_named(play: Play, name: str) -> str:
    rules = play.rules
    names = {alias: key for key, rule in rules.scores.items() for alias in (key, rules.name_of(key), *rule.aliases)}
    found = {names[alias] for alias in matches(name, names)}
    if len(found) != 1:
        raise Refused(f"Name one of the scores: {listed(map(rules.name_of, rules.scores), 'or')}.")
    return found.pop()

"""The heroes with whom a search begins: the seed that rolls each, and the commands that make his picks."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from turnto.authoring.solve.facts import Facts
from turnto.authoring.solve.moves import attempts
from turnto.book.model import Book
from turnto.book.ruleset import RuleSet
from turnto.rules import Action, Context, Offered, Verb, actions, new_game, picks

_SEEDS_TRIED = 150
_SEEDS_KEPT = 8


class Start(NamedTuple):
    seed: int
    commands: tuple[str, ...]
    context: Context


def newcomers(book: Book, rules: RuleSet) -> Iterator[Start]:
    """New heroes without end: the best rolled of many seeds, each time with other picks."""
    rolled = [new_game(book, rules, seed) for seed in range(1, _SEEDS_TRIED + 1)]
    rolled.sort(key=lambda hero: -_strength(hero))
    for heroes in zip(*map(beginnings, rolled[:_SEEDS_KEPT]), strict=False):
        yield from heroes


def _strength(context: Context) -> int:
    scores = context.hero.scores
    return (
        sum(score.current for score in scores.values()) + scores[context.rules.skill].current + context.hero.gold // 2
    )


def beginnings(context: Context) -> Iterator[Start]:
    """The hero at the book's first section: as he is if he has begun, or else again and again with other picks."""
    seed, ready = context.game.dice.seed, context.copy()
    # Faces are queued for every throw, so the game is the same whether or not it asks for them.
    ready.game.dice.own, ready.game.dice.queue = True, []
    if not ready.game.creation:
        yield Start(seed, (), ready)
        return
    facts = Facts(context.book)
    for attempt in count():
        yield _with_picks(Start(seed, (), ready), facts, random.Random(f"{seed} {attempt}"))


def _with_picks(start: Start, facts: Facts, chance: random.Random) -> Start:
    while start.context.game.creation:
        context = start.context
        offers = [offered for offered in actions(context, with_kit=False) if offered.enabled]
        worth = [offered for offered in offers if offered.action.verb is Verb.PICK and _is_worth(context, offered)]
        if worth:
            action = max(worth, key=lambda offered: chance.random() + _liking(context, offered, facts)).action
        else:
            verbs = {offered.action.verb for offered in offers}
            rolled = context.game.creation and context.game.creation.rolled
            action = Action(Verb.START if Verb.START in verbs else Verb.RANDOM if rolled else Verb.ROLL)
        commands, after = next(attempts(context, action))
        start = Start(start.seed, start.commands + commands, after)
    return start


def _is_worth(context: Context, offered: Offered) -> bool:
    return (
        offered.part != "equipment"
        or context.item(offered.subject).kind == "backpack"
        or not context.carried(offered.subject)
    )


def _liking(context: Context, offered: Offered, facts: Facts) -> float:
    """What tips a random pick: things that the book asks for, a first weapon, and disciplines that heal or feed."""
    if offered.part == "discipline":
        rule = context.rules.disciplines[offered.subject]
        return 0.15 if rule.heals or rule.feeds else 0
    if offered.part == "mastery":
        return 0
    is_first_weapon = context.item(offered.subject).wieldable and not context.weapon
    bundle = (
        name for entry in picks.outfit(context).equipment if offered.subject in entry.items for name in entry.items
    )
    return 0.6 if is_first_weapon or any(facts.is_asked_for(context, name) for name in bundle) else 0

"""The heroes with whom a search begins: the seed that rolls each, and the commands that make his picks."""

import random
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from turnto.authoring.solve.attempts import attempts
from turnto.authoring.solve.facts import Facts
from turnto.book.model import Book
from turnto.book.ruleset import RuleSet
from turnto.rules import Action, Context, Offered, Verb, actions, new_game, picks

_SEEDS_TRIED = 150
_SEEDS_KEPT = 8
_MOST_PICKINGS = 40


class Start(NamedTuple):
    seed: int
    commands: tuple[str, ...]
    context: Context


def newcomers(book: Book, rules: RuleSet, facts: Facts) -> Iterator[Start]:
    """New heroes: the best rolled of many seeds and then the worst, again and again with other picks."""
    rolled = [new_game(book, rules, seed) for seed in range(1, _SEEDS_TRIED + 1)]
    rolled.sort(key=lambda hero: -_strength(hero))
    kept = (*rolled[:_SEEDS_KEPT], rolled[-1])
    for heroes in zip_longest(*(beginnings(hero, facts) for hero in kept)):
        yield from filter(None, heroes)


def _strength(context: Context) -> int:
    scores = context.hero.scores
    return (
        sum(score.current for score in scores.values()) + scores[context.rules.skill].current + context.hero.gold // 2
    )


def beginnings(context: Context, facts: Facts) -> Iterator[Start]:
    """The hero at the book's first section: as he is if he has begun, or else again and again with other picks."""
    seed, ready = context.game.dice.seed, context.copy()
    # Faces are queued for every throw, so the game is the same whether or not it asks for them.
    ready.game.dice.own, ready.game.dice.queue = True, []
    if ready.game.ending or not ready.game.creation:
        yield Start(seed, (), ready)
        return
    tried = set()
    for attempt in range(_MOST_PICKINGS):
        start = _with_picks(Start(seed, (), ready), facts, random.Random(f"{seed} {attempt}"))
        if (picked := frozenset(start.commands)) not in tried:
            tried.add(picked)
            yield start


def _with_picks(start: Start, facts: Facts, chance: random.Random) -> Start:
    favourites = _favourites(start.context, facts, chance)
    # Some ways are open only to a hero who lacks a discipline, even one that most would pick.
    shunned = chance.choice([None, *start.context.rules.disciplines])

    def score(offered: Offered) -> float:
        if offered.subject == shunned:
            return -2
        return chance.random() + (2 if offered.subject in favourites else _liking(start.context, offered, facts))

    while start.context.game.creation:
        context = start.context
        offers = [offered for offered in actions(context, with_kit=False) if offered.enabled]
        worth = [offered for offered in offers if offered.action.verb is Verb.PICK and _is_worth(context, offered)]
        if worth:
            action = max(worth, key=score).action
        else:
            verbs = {offered.action.verb for offered in offers}
            rolled = context.game.creation and context.game.creation.rolled
            action = Action(Verb.START if Verb.START in verbs else Verb.RANDOM if rolled else Verb.ROLL)
        commands, after = chance.choice(list(islice(attempts(context, action), len(context.rules.faces))))
        start = Start(start.seed, start.commands + commands, after)
    return start


def _favourites(context: Context, facts: Facts, chance: random.Random) -> set[str]:
    """For one hero in three, disciplines that the book asks for together, as random picks seldom bring them."""
    if not facts.combinations or chance.randrange(3):
        return set()
    test = chance.choice(facts.combinations)
    circles = (circle for name, circle in context.rules.circles.items() if name in test.circle)
    return {*test.discipline, *(name for circle in circles for name in circle.needs)}


def _is_worth(context: Context, offered: Offered) -> bool:
    return (
        offered.part != "equipment"
        or context.item(offered.subject).kind == "backpack"
        or not context.carried(offered.subject)
    )


def _liking(context: Context, offered: Offered, facts: Facts) -> float:
    """What tips a random pick: things that the book asks for, and whatever wins fights."""
    if offered.part == "discipline":
        powers = (power for power in context.rules.powers.values() if power.discipline == offered.subject)
        return 0.3 if context.rules.disciplines[offered.subject].skill or any(one.skill for one in powers) else 0
    if offered.part == "mastery":
        # Below all others, so that the weapon in hand is known by then.
        kinds = context.weapon_kinds(context.weapon) if context.weapon else ()
        return -1 if any(offered.subject.endswith(f" {kind}") for kind in kinds) else -1.7
    item = context.item(offered.subject)
    if (item.wieldable and not context.weapon) or item.skill > 0:
        return 1
    bundles = (entry.items for entry in picks.outfit(context).equipment if offered.subject in entry.items)
    return 0.6 if any(facts.is_asked_for(context, name) for names in bundles for name in names) else 0

"""The newcomers with whom a book is tried: few, and each unlike the others in something that the book asks about."""

from collections.abc import Hashable, Iterator
from itertools import chain, islice, zip_longest

from turnto.authoring.solve.facts import Facts
from turnto.authoring.solve.starts import Start, beginnings
from turnto.book.model import Book, conditions_in
from turnto.book.ruleset import RuleSet
from turnto.rules import Context, new_game
from turnto.rules.conditions import holds
from turnto.rules.creation import roll_hero

_THROWS = 200
_SEEDS = 20
_PICKINGS = 8


def varied_heroes(book: Book, rules: RuleSet, facts: Facts) -> Iterator[Start]:
    """The best and the worst that can be rolled, with several picks, and then others."""
    tests = [test for section in book.sections.values() for test in conditions_in(section)]
    extremes = (islice(beginnings(_throwing(book, rules, face), facts), _PICKINGS) for face in _extremes(rules))
    rolled = chain(
        (_throwing(book, rules, face) for face in rules.faces[1:-1]),
        (new_game(book, rules, seed) for seed in range(1, _SEEDS + 1)),
    )
    seen: set[Hashable] = set()
    starts = chain(filter(None, chain(*zip_longest(*extremes))), (next(beginnings(hero, facts)) for hero in rolled))
    for place, start in enumerate(starts):
        hero = start.context
        traits = {*facts.of(hero), *enumerate(holds(hero, test) for test in tests)}
        # The first two are always tried, as a fight or a fare further on may tell them apart.
        if place < 2 or not traits <= seen:
            seen |= traits
            yield start


def _extremes(rules: RuleSet) -> tuple[int, int]:
    return rules.faces[-1], rules.faces[0]


def _throwing(book: Book, rules: RuleSet, face: int) -> Context:
    """A hero whose every die fell so."""
    context = new_game(book, rules, face, own_dice=True)
    context.game.dice.queue = [face] * _THROWS
    roll_hero(context)
    return context


def with_every_pick(book: Book, rules: RuleSet, facts: Facts) -> Start:
    """The best hero, with all the disciplines and equipment, of which a real one has only some."""
    context = _throwing(book, rules, rules.faces[-1])
    context.hero.items += [name for bundle in book.hero.equipment for name in bundle.items]
    start = next(beginnings(context, facts))
    start.context.hero.disciplines = list(rules.disciplines)
    return start

"""Places that a hero can enter and never leave.

Wherever a hero is trapped, one of the sections left to him is the nearest to an ending, and there every choice that
leads nearer is shut. So only sections where that can happen are suspects, and the referee is played to see if it does.
"""

from collections.abc import Hashable, Iterator
from itertools import chain, islice

from turnto.authoring.check.cover import one_is_always_open
from turnto.authoring.check.fault import Fault
from turnto.authoring.check.heroes import varied_heroes
from turnto.authoring.check.links import Links, endings
from turnto.authoring.check.routes import totals_of
from turnto.authoring.check.shut_choices import in_sections, needs_of
from turnto.authoring.solve.attempts import Move
from turnto.authoring.solve.facts import Facts
from turnto.authoring.solve.moves import likely_moves, other_moves
from turnto.authoring.solve.search import Search, details_of, stage_of
from turnto.authoring.solve.starts import Start
from turnto.book.model import Book, Section
from turnto.book.ruleset import RuleSet
from turnto.rules import Context, Verb, choices

MOST_STEPS = 1_500
_MOST_HEROES = 4
_TURN = 100
_MOST_POSITIONS_IN_A_TRAP = 100
_SHOWN_OF_A_ROUTE = 8


def faults(book: Book, rules: RuleSet, links: Links, facts: Facts) -> Iterator[Fault]:
    to_an_end = links.before(number for number, section in book.sections.items() if endings(section))
    reached = links.after([book.start])
    suspects = _suspects(book, rules, links, to_an_end) & reached.keys()
    if not suspects:
        return
    finder = _Finder(facts, to_an_end)
    heroes = islice(varied_heroes(book, rules, facts), _MOST_HEROES)
    surveys = [_Survey(start, facts, links.before(suspects)) for start in heroes]
    while suspects and finder.steps < MOST_STEPS and (surveys := [one for one in surveys if not one.is_over]):
        for survey in surveys:
            for _ in range(_TURN):
                if survey.is_over or finder.steps >= MOST_STEPS:
                    break
                finder.steps += 1
                hero = survey.step()
                if hero.visit.section in suspects and (trap := finder.trap_around(hero)):
                    numbers = {one.visit.section for one in trap}
                    if numbers.isdisjoint(finder.reported):
                        yield _fault(trap, survey.sections_to_last_step(), hero.visit.section)
                    finder.reported |= numbers
                    suspects -= numbers


def _suspects(book: Book, rules: RuleSet, links: Links, to_an_end: dict[int, int]) -> set[int]:
    def surely_leaves(section: Section, targets: set[int]) -> bool:
        leading = [choice for choice in section.choices if choice.to in targets]
        if any(not (choice.if_ or choice.pay) and "won" in choice.after for choice in leading):
            return True
        return bool(leading) and one_is_always_open(leading, totals_of(section, rules))

    safe = {number for number, section in book.sections.items() if _surely_ends(section)}
    waiting = list(safe)
    while waiting:
        for number in links.back[waiting.pop()]:
            if number not in safe and surely_leaves(book.sections[number], safe):
                safe.add(number)
                waiting.append(number)
    nearer = {at: {to for to in links.onward[at] if to_an_end.get(to, far) < far} for at, far in to_an_end.items()}
    return {number for number in nearer.keys() - safe if not surely_leaves(book.sections[number], nearer[number])}


def _surely_ends(section: Section) -> bool:
    return bool(section.ending) or any(step.end and not step.if_ for step in section.do)


class _Survey(Search):
    """A search that makes for the suspects by every way, hopeless or not, and never throws anything away."""

    def __init__(self, start: Start, facts: Facts, to_a_suspect: dict[int, int]) -> None:
        self._to_a_suspect = to_a_suspect
        super().__init__(start, -1, facts)

    def distance(self, context: Context, targets: tuple[int, ...]) -> int | None:
        return self._to_a_suspect.get(context.visit.section)

    def other_moves(self, context: Context) -> Iterator[Move]:
        return (move for move in super().other_moves(context) if not move.commands[-1].startswith(Verb.DROP))


class _Finder:
    def __init__(self, facts: Facts, to_an_end: dict[int, int]) -> None:
        self._facts, self._to_an_end = facts, to_an_end
        self._tried: set[Hashable] = set()
        self.reported: set[int] = set()
        self.steps = 0

    def _key(self, hero: Context) -> Hashable:
        facts = self._facts
        return facts.of(hero), facts.scores_of(hero), stage_of(hero), details_of(hero), choices.open_targets(hero)

    def trap_around(self, hero: Context) -> list[Context] | None:
        """The positions among which this hero ends up for good, if he does."""
        # While a roll or a fight is to come, each of its outcomes is judged by itself.
        if hero.waiting or hero.fighting or (key := self._key(hero)) in self._tried:
            return None
        self._tried.add(key)
        far = self._to_an_end[hero.visit.section]
        trap = self._all_open_to(hero, far)
        # The last position found lies deepest, and what is open from there may be less.
        while trap and (inner := self._all_open_to(trap[-1], far)) and len(inner) < len(trap):
            trap = inner
        return trap

    def _all_open_to(self, hero: Context, far: int) -> list[Context] | None:
        """Every position that the hero can come to. None if one is an ending or nearer to one, or they are many."""
        positions, keys = [hero], {self._key(hero)}
        for position in positions:
            self.steps += 1
            lives = dies = False
            for _, after in chain(likely_moves(position, self._facts), other_moves(position, self._facts)):
                if self._to_an_end.get(after.visit.section, -1) < far or (after.game.ending and after.health):
                    return None
                if after.game.ending:
                    dies = True
                    continue
                lives = True
                if (key := self._key(after)) not in keys:
                    keys.add(key)
                    positions.append(after)
            if (dies and not lives) or len(positions) > _MOST_POSITIONS_IN_A_TRAP:
                return None
        return positions


def _fault(trap: list[Context], route: list[int], found_at: int) -> Fault:
    book, numbers = trap[0].book, sorted({hero.visit.section for hero in trap})
    exits = [(at, choice) for at in numbers for choice in book.sections[at].choices if choice.to not in numbers]
    number = exits[0][0] if exits else numbers[0]
    shut = "; ".join(f"the choice to {choice.to} needs {needs_of(trap[0], choice)}" for _, choice in exits[:4])
    before = route[:-1] if found_at in numbers else route
    shown = [*(["…"] if len(before) > _SHOWN_OF_A_ROUTE else []), *before[-_SHOWN_OF_A_ROUTE:]]
    who = f"A hero who comes by {', '.join(map(str, shown))}" if shown else "A hero"
    what = f"can only go round {in_sections(numbers)}" if numbers[1:] else "can be left with no way out"
    message = f"{who} {what}{f': {shut}' if shut else ''}. Add a way out for him, or keep him from coming in."
    return Fault(number, message, at=("choices",))

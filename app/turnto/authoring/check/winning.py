"""Whether any route wins, and if none does, the choice that bars the way."""

from collections.abc import Iterator
from itertools import islice

from turnto.authoring.check.fault import Fault
from turnto.authoring.check.heroes import varied_heroes, with_every_pick
from turnto.authoring.check.limits import Limits, asked_for
from turnto.authoring.check.links import Links
from turnto.authoring.check.shut_choices import at_choice, why_shut
from turnto.authoring.solve.facts import Facts
from turnto.authoring.solve.search import Search
from turnto.authoring.solve.solving import by_turns, is_barred
from turnto.authoring.solve.starts import Start
from turnto.book.model import Book, Choice
from turnto.book.ruleset import RuleSet
from turnto.rules import Context, new_game
from turnto.rules.conditions import value
from turnto.state import Game

MOST_STEPS = 3_000
"""Steps and not seconds, so that the verdict is the same on any machine."""


def faults(book: Book, rules: RuleSet, links: Links, facts: Facts) -> Iterator[Fault]:
    hero = new_game(book, rules, 0, own_dice=True)
    if is_barred(hero, None):
        yield _first_barred(hero, book, links, {})
        return
    # Most books are won at once, and are spared working out the limits.
    outcome, searches = _search(varied_heroes(book, rules, facts), facts, MOST_STEPS // 10)
    if outcome == "won":
        return
    beyond = _beyond_limits(book, rules, links)
    if beyond and is_barred(hero := new_game(_without(book, beyond), rules, 0, own_dice=True), None):
        yield _first_barred(hero, book, links, beyond)
        return
    if outcome == "gave up":
        outcome, searches = _search(varied_heroes(book, rules, facts), facts, MOST_STEPS)
    if outcome == "none" and (rules.discipline_picks or book.hero.picks):
        # Picks that were not tried together might still win.
        other = _search(iter([with_every_pick(book, rules, facts)]), facts, MOST_STEPS)[0]
        outcome = "none" if other == "none" else "gave up"
    if outcome != "won":
        yield _furthest(searches, book, rules, links, gave_up=outcome == "gave up")


def _search(starts: Iterator[Start], facts: Facts, steps: int) -> tuple[str, list[Search]]:
    turns, searches = by_turns(starts, None, facts), {}
    for search in islice(turns, steps):
        searches[id(search)] = search
        if search.route is not None:
            return "won", []
    return "gave up" if next(turns, None) else "none", list(searches.values())


def _beyond_limits(book: Book, rules: RuleSet, links: Links) -> dict[tuple[int, int], dict[str, int]]:
    """By section and index, each choice that asks for more than can be had, with the most that can."""
    limits, found = Limits(book, rules, links), {}
    for number, section in book.sections.items():
        for index, choice in enumerate(section.choices):
            asked = ((name, least, limits.most(name, number)) for name, least in asked_for(choice))
            if short := {name: most for name, least, most in asked if most < least}:
                found[number, index] = short
    return found


def _without(book: Book, choices: dict[tuple[int, int], dict[str, int]]) -> Book:
    sections = dict(book.sections)
    for number in {number for number, _ in choices}:
        kept = (choice for index, choice in enumerate(book.sections[number].choices) if (number, index) not in choices)
        sections[number] = sections[number].model_copy(update={"choices": tuple(kept)})
    return book.model_copy(update={"sections": sections})


def _first_barred(hero: Context, book: Book, links: Links, beyond: dict[tuple[int, int], dict[str, int]]) -> Fault:
    """Follows the shortest line of links to a victory, as far as a section that no hero can reach."""
    left = links.to_victory()
    line = [book.start]
    while left[line[-1]]:
        line.append(min(links.onward[line[-1]], key=lambda target: left.get(target, len(left))))
    low, high = 0, len(line) - 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_barred(hero, line[middle]) else (middle, high)
    number, section = line[low], book.sections[line[low]]
    for index, choice in enumerate(section.choices):
        if choice.to == line[high]:
            why = why_shut(hero, book, links, number, choice, beyond.get((number, index), {}))
            return Fault(number, _never_opens(choice, why), at=at_choice(section, index))
    return Fault(number, "No route wins, as no hero can begin the book.")


def _never_opens(choice: Choice, why: str) -> str:
    return f"No route wins: the choice to {choice.to} can never open. {why}"


def _furthest(searches: list[Search], book: Book, rules: RuleSet, links: Links, *, gave_up: bool) -> Fault:
    """The choice nearest a victory at which the search was held up."""
    left, arrived = links.to_victory(), {number for search in searches for number in search.arrived}
    stood = {number for search in searches for number in search.stood} & left.keys()
    untaken = [
        (not (choice.if_ or choice.pay), left[choice.to], number, index)
        for number in stood
        for index, choice in enumerate(book.sections[number].choices)
        if choice.to in left and choice.to not in arrived
    ]
    give_up = "The search for a winning route gave up, and there may be none."
    if not untaken:
        number = min(arrived & left.keys(), key=lambda number: (left[number], number), default=book.start)
        message = "No hero that it tried got further than this." if gave_up else "No hero who comes here lives to win."
        return Fault(number, f"{give_up if gave_up else 'No route wins.'} {message}", not gave_up)
    *_, number, index = min(untaken)
    section = book.sections[number]
    choice, at = section.choices[index], at_choice(section, index)
    heroes = [
        Context(book, rules, Game.model_validate_json(snapshot))
        for search in searches
        for snapshot in search.stood.get(number, ())
    ]
    most = {name: max(value(hero, name) or 0 for hero in heroes) for name, _ in asked_for(choice)}
    short = {name: most[name] for name, least in asked_for(choice) if most[name] < least}
    if gave_up:
        held_up = f"The choice to {choice.to} never opened for it. Play that part, or try `turnto solve`."
        return Fault(number, f"{give_up} {held_up}", False, at)
    return Fault(number, _never_opens(choice, why_shut(heroes[0], book, links, number, choice, short)), at=at)

"""`python -m tests.lone_wolf.reach [N...]`: the sections of those books that no hero is found to reach.

It takes too long for the suite. A section that none can reach says why in its rule file, under `unreachable`.
"""

import os
import random
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.skeleton import REFEREED, skeleton_xml
from turnto import session
from turnto.authoring.simulation import places_in_earlier_books
from turnto.authoring.solve.attempts import attempts
from turnto.authoring.solve.facts import Facts
from turnto.authoring.solve.moves import likely_moves
from turnto.authoring.solve.search import stage_of
from turnto.authoring.solve.solving import by_turns
from turnto.authoring.solve.starts import beginnings, newcomers
from turnto.book import series
from turnto.book.loading import load_rules
from turnto.book.model import conditions_in
from turnto.rules import Verb, actions, chart, choices, new_game, pack, purse, visits
from turnto.rules.creation import score_total

NEWCOMERS, VETERANS = 27, 100
# A hard section is often passed on the way to an easy one, so all are tried briefly first.
BRIEF_SEARCH, LONG_SEARCH = 250, 3000
# By book, sections that a game has been played to, but by a way that the search does not try.
BEYOND_THE_SEARCH = {
    14: {264},  # A weak hero with no Kai-surge draws out the fight at 286.
    15: {282},  # Drop every Meal at 187.
    20: {199, 276, 281, 345},  # Drop Daggers and Arrows at 65; barely win at 254; keep only a Mace at 85.
    21: {8, 37, 208, 272, 346},  # The Crowns of 184 make up the toll at 152.
    23: {236},  # Change Crowns into Torqs at 74.
    28: {56},  # A Sun Thane with Kai-alchemy, and neither Grand Weaponmastery nor Telegnosis.
}


def veteran(loaded, seed):
    """A hero as the dice and any earlier books could have left him: weak or strong, with any rank and past."""
    book, rules, chance = loaded.book, loaded.rules, random.Random(seed)
    earlier = books_before(series.volume(book.id))
    context = new_game(book, rules, seed)
    hero, share = context.hero, chance.choice([0.2, 0.5, 1.0])
    books_won = sum(1 for volume in earlier if volume.rules == book.rules)
    books_won = chance.choice([books_won, chance.randint(0, books_won)])
    creation = context.game.creation
    creation.allowed = min(creation.allowed + books_won * rules.discipline_gain, len(rules.disciplines))
    for name, rule in rules.scores.items():
        face = chance.choice([rules.faces[0], rules.faces[-1], rules.faces[-1]])
        rolled = score_total(rule, [face] * rule.dice, book.hero.plus.get(name, rule.plus))
        hero.scores[name].initial = rolled + rules.gain_per_book.get(name, 0) * books_won
    if chance.random() < share:
        hero.former_disciplines = list(rules.former_disciplines)
        older_rules = dict.fromkeys(volume.rules for volume in earlier if volume.rules != book.rules)
        hero.former_ranks = [rank for name in older_rules for rank in load_rules(name).ranks]
    for name in chance.sample(book.inherits, len(book.inherits)):
        if chance.random() < share:
            if name in flags_asked_for(book):
                hero.flags.append(name)
            else:
                pack.receive(context, [name], "")
    for place in places_in_earlier_books(book):
        if chance.random() < share:
            visits.record(hero, *place)
    for name, score in hero.scores.items():
        score.current = chart.ceiling(context, name)
    if earlier:
        hero.gold = chance.choice([hero.gold, rules.max_gold])
    for coin in rules.coins if books_won else ():
        purse.change(context, chance.choice([0, 40]), "", coin)
    return with_any_disciplines(context, chance) if seed % 2 else context


def with_any_disciplines(context, chance):
    """Picks them evenly, and the weapons to master too: `solve` favours those that win fights."""
    while offers := [one for one in actions(context) if one.enabled and is_a_discipline_to_pick(one)]:
        context = next(attempts(context, chance.choice(offers).action)).after
    return context


def is_a_discipline_to_pick(offered):
    return offered.action.verb is Verb.PICK and offered.part in ("discipline", "mastery")


def books_before(volume):
    """Those through which a hero can come to this one."""
    before = [other for other in series.volumes() if other.sequel == volume.id]
    return [*books_before(before[0]), *before] if before else []


def flags_asked_for(book):
    return {flag for section in book.sections.values() for test in conditions_in(section) for flag in test.flag}


def all_kinds_of_hero(loaded, facts):
    heroes = list(islice(newcomers(loaded.book, loaded.rules, facts), NEWCOMERS))
    return heroes + [next(beginnings(veteran(loaded, seed), facts)) for seed in range(VETERANS)]


def explore(context, facts, reached):
    """Adds to `reached` all that a hero comes to from here by likely moves, through sections that are not yet in it."""
    waiting, seen = [context], set()
    reached.add(context.visit.section)
    while waiting:
        context = waiting.pop()
        for _, after in () if context.game.ending else likely_moves(context, facts):
            section, stage = after.visit.section, (stage_of(after), choices.open_targets(after))
            if stage not in seen and (section == context.visit.section or section not in reached):
                seen.add(stage)
                reached.add(section)
                waiting.append(after)


def reached_sections(loaded, wanted):
    """Searches for each wanted section that is still to be reached, and explores what lies beyond it."""
    facts, reached, chance = Facts(loaded.book), set(), random.Random(0)
    heroes = all_kinds_of_hero(loaded, facts)
    for steps, healthiest_first in ((BRIEF_SEARCH, False), (LONG_SEARCH, False), (LONG_SEARCH, True)):
        for number in wanted:
            if number not in reached:
                chance.shuffle(heroes)
                if healthiest_first:
                    heroes.sort(key=lambda start: -start.context.health)
                searches = islice(by_turns(heroes, number, facts), steps)
                if found := next((search for search in searches if search.route is not None), None):
                    explore(found.end, facts, reached)
    return reached


def report(volume, folder):
    """Prints how the book stands, and returns whether all is well."""
    (path := folder / f"{volume.code}.xml").write_text(skeleton_xml(volume), encoding="utf-8")
    loaded = session.open_book(str(path))[0]
    excused = {number for number, rules in series.rule_file(volume.id).sections.items() if rules.unreachable}
    known = BEYOND_THE_SEARCH.get(volume.number, set())
    wanted = sorted(loaded.book.sections.keys() - excused - known)
    reached = reached_sections(loaded, wanted)
    missed, wrongly_excused = [number for number in wanted if number not in reached], sorted(excused & reached)
    print(f"Book {volume.number}: {len(reached)} of {len(loaded.book.sections)} sections reached.", flush=True)
    for numbers, words in (
        (sorted(excused - reached), "Said to be unreachable"),
        (sorted(known - reached), "Known to be reachable, but not searched for"),
        (missed, "Not reached"),
        (wrongly_excused, "Reached, though said to be unreachable"),
    ):
        if numbers:
            print(f"  {words}: {', '.join(map(str, numbers))}", flush=True)
    return not (missed or wrongly_excused)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["TURNTO_HOME"] = scratch
        chosen = [volume for volume in REFEREED if str(volume.number) in sys.argv[1:] or not sys.argv[1:]]
        results = [report(volume, Path(scratch)) for volume in chosen]
    sys.exit(0 if all(results) else 1)

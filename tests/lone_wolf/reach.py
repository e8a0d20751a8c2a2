"""`python -m tests.lone_wolf.reach 6 7`: the sections of those books that no hero is found to reach.

It takes too long for the suite. A section that none can reach says why in its rule file, under `unreachable`.
"""

import os
import random
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.skeleton import skeleton_xml
from turnto import session
from turnto.authoring.simulation import places_in_earlier_books
from turnto.authoring.solve import Search, beginnings, newcomers
from turnto.book import series
from turnto.rules import new_game, pack, visits

SECONDS_FOR_A_SECTION = 4


def veterans(loaded):
    """Heroes as earlier books could have left them: of any rank up to the highest, with any part of the past."""
    book, rules, volume = loaded.book, loaded.rules, series.volume(loaded.book.id)
    earlier = [other for other in series.volumes()[: volume.number - 1] if other.rules == volume.rules]
    for seed in count(1):
        chance, context = random.Random(seed), new_game(book, rules, seed)
        hero, share = context.hero, chance.choice([0.0, 0.5, 1.0])
        context.game.creation.allowed += max(chance.randint(0, len(earlier)), chance.choice([0, len(earlier)]))
        for score in hero.scores.values():
            score.current = score.initial = score.initial + len(earlier)
        for name in book.inherits:
            if chance.random() < share and (name in rules.items or name in book.items):
                pack.receive(context, [name], "")
            elif chance.random() < share:
                hero.flags.append(name)
        for place in places_in_earlier_books(book):
            if chance.random() < share:
                visits.record(hero, *place)
        hero.gold = chance.choice([0, hero.gold, 50])
        yield next(beginnings(context))


def all_kinds_of_hero(loaded):
    for pair in zip(veterans(loaded), newcomers(loaded.book, loaded.rules), strict=True):
        yield from pair


def unreached(loaded):
    book = loaded.book
    excused = {number for number, rules in series.rule_file(book.id).sections.items() if rules.unreachable}
    reached, missed = set(), []
    for number in book.sections:
        if number not in reached and number not in excused:
            search = Search(book, loaded.rules, number)
            search.run(all_kinds_of_hero(loaded), SECONDS_FOR_A_SECTION)
            reached |= search.reached
            missed.append(number)
    return [number for number in missed if number not in reached], sorted(excused & reached)


if __name__ == "__main__":
    faults = 0
    with TemporaryDirectory() as scratch:
        os.environ["TURNTO_HOME"] = scratch
        for volume in (series.volumes()[int(number) - 1] for number in sys.argv[1:]):
            (path := Path(scratch) / f"{volume.code}.xml").write_text(skeleton_xml(volume), encoding="utf-8")
            missed, wrongly_excused = unreached(session.open_book(str(path))[0])
            print(f"{volume.number}: not reached: {missed}; reached, though said to be unreachable: {wrongly_excused}")
            faults += len(missed) + len(wrongly_excused)
    sys.exit(1 if faults else 0)

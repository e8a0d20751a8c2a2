"""The command that lists the heroes, or deletes one."""

from argparse import Namespace

from turnto.cli.output import columns, complain, say, say_json
from turnto.session import roster
from turnto.session.roster import ListedHero
from turnto.view.roster import book_titles, whereabouts
from turnto.words import counted, listed


def heroes(options: Namespace) -> int:
    if options.delete is not None:
        return _delete(options)
    found, problems = roster.all_heroes()
    if options.json:
        say_json([_as_json(hero) for hero in found])
    elif found:
        titles = book_titles()
        say(columns([(hero.name, *whereabouts(hero, titles), _wins(hero, titles)) for hero in found]))
        say(["`turnto play BOOK --hero NAME` takes a hero into a book that he has entered, or on to the next."])
    else:
        say(["There are no heroes yet. `turnto play BOOK` makes one."])
    for problem in problems:
        complain(problem)
    return 0


def _delete(options: Namespace) -> int:
    hero = roster.delete_by_name(options.delete)
    if options.json:
        say_json([_as_json(hero)])
    else:
        say([f"Deleted {hero.name} and {counted(len(hero.saves), 'save')}."])
    return 0


def _wins(hero: ListedHero, titles: dict[str, str]) -> str:
    won = [titles.get(book, book) for book in hero.books("won")]
    if len(won) > 2:
        return f"has won {len(won)} books"
    return f"has won {listed(won)}" if won else ""


def _as_json(hero: ListedHero) -> dict[str, object]:
    return {
        "name": hero.name,
        "book": hero.book,
        "status": hero.status,
        "checkpoints": hero.books("entered"),
        "won": hero.books("won"),
    }

"""Bringing a game that was saved in format 1 up to date."""

import re
from collections.abc import Iterable

from turnto.rules import pack, visits
from turnto.rules.context import Context
from turnto.state import VERSION, Game
from turnto.words import fold


def recall_visits(game: Game, arrivals: Iterable[tuple[int | None, int]], lost_until: int) -> None:
    """Gives a hero the visits that format 1 did not keep: each as the book's number in its series, and the section.

    If they do not reach back to his making, `lost_until` is the number of the book in which they begin.
    """
    for book_number, section in arrivals:
        visits.record(game.hero, book_number, section)
    game.hero.forgotten_until = lost_until


def upgrade(context: Context) -> None:
    """Format 1 left translations, magazines and the books that now have their own rule sets to be played by hand."""
    game = context.game
    game.version = VERSION
    book = context.book
    if book.translation or (book.rule_file and (game.rules != book.rules or not book.number)):
        game.rules, game.hero.made_by_hand = context.book.rules, True
        _adopt_disciplines(context)
        game.hero.former_disciplines += [name for name in context.rules.innate if not context.knows(name)]
        _adopt_items(context)
        if game.creation:
            game.creation.known = len(game.hero.disciplines)
            game.creation.allowed = max(game.creation.known, context.rules.discipline_picks)


def _adopt_disciplines(context: Context) -> None:
    """A typed discipline becomes the real one that it begins with. Any other is kept, and counts for no rank."""
    hero, rules = context.hero, context.rules
    typed_names, hero.disciplines = hero.disciplines, []
    for typed in typed_names:
        fitting = [name for name in rules.all_disciplines if fold(typed).startswith(fold(name))]
        name = max(fitting, key=len, default=typed)
        listing = hero.disciplines if name in rules.disciplines else hero.former_disciplines
        if name not in listing:
            listing.append(name)
        if fitting and (weapons := _named_in(fold(typed), rules.all_disciplines[name].masters)):
            hero.mastered[name] = list(dict.fromkeys([*hero.mastered.get(name, []), *weapons]))


def _named_in(folded: str, names: Iterable[str]) -> list[str]:
    """The names that stand in a folded text. A Short Sword there is no Sword."""
    by_fold = {fold(name): name for name in sorted(names, key=len, reverse=True)}
    return [by_fold[found] for found in re.findall("|".join(map(re.escape, by_fold)), folded)] if by_fold else []


def _adopt_items(context: Context) -> None:
    hero = context.hero
    real = {fold(name): name for name in (*context.rules.items, *context.book.items)}

    def adopted(typed: str) -> list[str]:
        # Ammunition may have been typed with its count, as in "6 Arrows".
        counted = re.fullmatch(r"(\d{0,2})(\D+?)s?x?(\d{0,2})", fold(typed))
        if counted and real.get(counted[2]) in context.rules.ammunition.values():
            return [real[counted[2]]] * int(counted[1] or counted[3] or 1)
        return [real.get(fold(typed), typed)]

    hero.items = [name for typed in hero.items for name in adopted(typed)]
    hero.safekeeping = [name for typed in hero.safekeeping for name in adopted(typed)]
    context.forget_definitions([typed for typed in hero.lore if fold(typed) in real])
    in_hand = real.get(fold(hero.wielded), hero.wielded) if hero.wielded else None
    weapons = [name for name in (in_hand, *hero.items) if name in hero.items and pack.is_armed_by(context, name)]
    hero.wielded = weapons[0] if weapons else None

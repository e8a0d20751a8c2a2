"""Taking the hero of a finished book on into the next."""

from collections.abc import Iterator

from turnto.book.model import Book
from turnto.book.ruleset import RuleSet
from turnto.book.script import every_step
from turnto.errors import Refused
from turnto.rules import chart, creation, pack, progression
from turnto.rules.action import Action, Offered, Verb
from turnto.rules.context import Context
from turnto.state import VERSION, Creation, Game, Visit
from turnto.words import base_name


def offers(context: Context) -> Iterator[Offered]:
    """The session carries `next` out, as it alone can open the next book."""
    if context.book.next:
        yield Offered(Action(Verb.NEXT), "Go on to the next book", "prompt", lambda: None)


def next_book_id(context: Context) -> str:
    """The book to which the hero may go on now."""
    if context.game.status != "won":
        raise Refused("Win this book first.")
    if not context.book.next:
        raise Refused("This book has no sequel.")
    return context.book.next


def carry_over(won: Context, book: Book, rules: RuleSet) -> Context:
    """The hero of a finished book, rested, at the start of the next."""
    if rules.scores.keys() != won.rules.scores.keys():
        raise Refused(f"{book.title} has other rules, so this hero cannot go on to it.")
    old = won.copy()
    _leave_book(old, rules)
    game = Game(
        book=book.id,
        rules=book.rules,
        version=VERSION,
        one_life=old.game.one_life,
        by_hand=old.game.by_hand,
        hero=old.hero,
        visit=Visit(section=book.start),
        dice=old.game.dice,
    )
    context = Context(book, rules, game)
    is_promotion = rules.former_disciplines and rules.disciplines.keys() != old.rules.disciplines.keys()
    game.creation = _promote(context, old.rules) if is_promotion else _advance(context)
    game.creation.returning = True
    for name, score in game.hero.scores.items():
        score.current = chart.ceiling(context, name)
    if not game.dice.own:
        creation.roll_hero(context)
    return context


def _leave_book(old: Context, next_rules: RuleSet) -> None:
    """Ends all that belongs to one book, and notes what the hero's items are for a book that does not know them."""
    hero = old.hero
    hero.safekeeping = [name for name in hero.safekeeping if not old.item(name).expires]
    for name in [name for name in hero.items if old.item(name).expires]:
        if name in hero.items:
            _expire(old, name)
    known = _with_remains(old, [*hero.items, *hero.safekeeping])
    hero.lore = {name: old.item(name) for name in known if name not in next_rules.items}
    hero.counters, hero.stashes, hero.spent, hero.suspended = {}, {}, [], []
    hero.combat_loss = hero.healed = 0


def _with_remains(old: Context, names: list[str]) -> list[str]:
    """The items, and all that using them can leave, such as a flask with one dose less."""
    found = list(dict.fromkeys(names))
    for name in found:
        found += sorted({left for step in every_step(old.item(name).use) for left in step.gives}.difference(found))
    return found


def _expire(old: Context, name: str) -> None:
    """A variant turns back into the plain item, and anything else goes."""
    hero, plain = old.hero, base_name(name)
    in_hand = name == hero.wielded
    pack.remove(old, name)
    if plain != name and plain in old.book.items:
        hero.items.append(plain)
        if in_hand:
            hero.wielded = plain


def _advance(context: Context) -> Creation:
    """Gives what a book won under the same disciplines is worth, and returns the picks that it earns."""
    hero, rules = context.hero, context.rules
    for score, gain in rules.gain_per_book.items():
        chart.change_initial(context, score, gain, "a book won")
    known = len(hero.disciplines)
    allowed = min(known + rules.discipline_gain, max(known, len(rules.disciplines)))
    mastered = {name: len(weapons) for name, weapons in hero.mastered.items()}
    return Creation(known=known, allowed=allowed, mastered=mastered)


def _promote(context: Context, old_rules: RuleSet) -> Creation:
    """Starts the hero on a new set of disciplines. Of the old ones he keeps those that the new rules name."""
    hero, rules = context.hero, context.rules
    # The last book earns a discipline like any other, which leaves nothing to pick where it completes the set.
    completed = len(hero.disciplines) + old_rules.discipline_gain >= len(old_rules.disciplines)
    learnt = list(old_rules.disciplines) if completed else hero.disciplines
    hero.former_ranks += old_rules.ranks[: max(0, len(learnt) - old_rules.rank_offset)]
    had = (*hero.former_disciplines, *learnt)
    hero.former_disciplines = [name for name in rules.former_disciplines if name in had]
    hero.mastered = {name: weapons for name, weapons in hero.mastered.items() if name in hero.former_disciplines}
    hero.disciplines, hero.power = [], None
    progression.drop_unused_lot(context)
    if (kept := rules.keeps_special_items) is not None:
        hero.safekeeping = [name for name in hero.safekeeping if not _is_left_behind(context, name, kept)]
        pack.forfeit(context, [name for name in hero.items if _is_left_behind(context, name, kept)], "of the past")
    return Creation(allowed=rules.discipline_picks, may_roll_afresh=rules.may_roll_afresh)


def _is_left_behind(context: Context, name: str, kept: tuple[str, ...]) -> bool:
    return context.item(name).kind == "special" and base_name(name) not in kept

"""Making a hero, and taking one on into the next book."""

import random
from collections.abc import Iterator
from functools import partial

from turnto.book.base import MAX_FIGURE
from turnto.book.model import Book, Outfit
from turnto.book.ruleset import RuleSet
from turnto.book.script import Roll
from turnto.rules import chart, choices, pack, steps, throws
from turnto.rules.action import Action, Offered
from turnto.rules.context import Context
from turnto.rules.dice import mix, spelt, throw
from turnto.state import Creation, Dice, Game, Hero, Score, Visit
from turnto.words import base_name, counted


def new_game(book: Book, rules: RuleSet, seed: int, *, own_dice: bool = False, one_life: bool = False) -> Context:
    """A game at hero creation. The hero is rolled at once, unless the player throws the dice."""
    game = Game(
        book=book.id,
        rules=book.rules,
        one_life=one_life,
        hero=Hero(scores={score: Score(current=0, initial=0) for score in rules.scores}),
        visit=Visit(section=book.start),
        creation=Creation(allowed=0 if book.own_rules else rules.discipline_picks),
        dice=Dice(seed=seed % 2**63, own=own_dice),
    )
    context = Context(book, rules, game)
    if not own_dice:
        _roll_hero(context)
    return context


def carry_over(won: Context, book: Book, rules: RuleSet) -> Context:
    """The hero of a finished book, rested, at the start of the next."""
    old = won.copy()
    hero = old.game.hero
    hero.safekeeping = [name for name in hero.safekeeping if not old.item(name).expires]
    for name in [name for name in hero.items if old.item(name).expires]:
        if name not in hero.items:
            continue
        in_hand = name == hero.wielded
        pack.remove(old, name)
        if base_name(name) != name and base_name(name) in old.book.items:
            hero.items.append(base_name(name))
            hero.wielded = base_name(name) if in_hand else hero.wielded
    hero.lore = {name: old.item(name) for name in (*hero.items, *hero.safekeeping) if name not in rules.items}
    hero.counters, hero.stashes, hero.combat_loss = {}, {}, 0
    known = len(hero.disciplines)
    allowed = known if book.own_rules else min(known + 1, len(rules.disciplines))
    fresh: dict[str, object] = {
        "ending": None,
        "looted": [],
        "fight": None,
        "aftermath": None,
        "visit": Visit(section=book.start),
    }
    creation = Creation(known=known, allowed=allowed)
    context = Context(
        book, rules, old.game.model_copy(update={**fresh, "book": book.id, "rules": book.rules, "creation": creation})
    )
    _rest(context)
    if not context.game.dice.own:
        _roll_hero(context)
    return context


def outfit(context: Context) -> Outfit:
    return context.rules.hero if context.on_paper else context.book.hero


def _rest(context: Context) -> None:
    for name, score in context.game.hero.scores.items():
        score.current = chart.ceiling(context, name)


def _roll_hero(context: Context) -> None:
    game, hero = context.game, context.game.hero
    assert game.creation is not None
    if not context.health:
        for key, rule in context.rules.scores.items():
            faces = throw(context, rule.dice, f"for your {context.rules.name_of(key)}")
            plus = outfit(context).plus.get(key, rule.plus)
            total = min(MAX_FIGURE, plus + ((sum(faces) + 1) // 2 if rule.halved else sum(faces)))
            hero.scores[key] = Score(current=total, initial=total)
            how = f"{'half of ' * rule.halved}{spelt(faces)}{f' + {plus}' * bool(plus)}" if faces else ""
            context.say("roll", f"Your {context.rules.name_of(key)} is {total}", how)
    if not pack.has_backpack(context):
        hero.items += [name for name, item in context.rules.items.items() if item.kind == "pack"][:1]
    game.creation.rolled = True
    game.visit.todo = list(outfit(context).kit)
    steps.proceed(context)
    # Nothing can be asked of the player yet, so a kit ends at a step that would.
    game.visit.todo, game.fight = [], None


def inherit(context: Context) -> None:
    """Gives a new hero what the book says that one may bring from earlier books: every flag and Special Item."""
    inherited = context.book.inherits
    context.game.hero.flags += inherited
    pack.receive(context, [name for name in inherited if context.item(name).kind == "special"], "from an earlier book")


def offers(context: Context) -> Iterator[Offered]:
    creation = context.game.creation
    assert creation is not None
    at_random = Offered(Action("random"), "Pick the rest at random and begin", "setup", partial(finish_hero, context))
    if not creation.rolled:
        yield Offered(Action("roll"), "Roll your hero", "setup", partial(_roll_hero, context))
        yield at_random
        return
    short, unpicked = picks_left(context)
    yield from _disciplines(context, creation)
    yield from _equipment(context, creation)
    if outfit(context).safekeeping or context.book.own_rules:
        yield from _safekeeping(context)
    if context.book.own_rules:
        yield Offered(Action("roll"), "Pick a number", "setup", partial(throws.roll, context, Roll()))
    yield Offered(
        Action("start"),
        "Begin",
        "setup",
        partial(_start, context),
        reason=f"Pick {counted(short, 'more discipline')} first." if short > 0 else None,
        warning=f"You may still pick {counted(unpicked, 'thing')} to carry." * (unpicked > 0),
    )
    yield at_random


def picks_left(context: Context) -> tuple[int, int]:
    """How many disciplines must still be picked, and how many pieces of equipment may be."""
    creation, listing = context.game.creation or Creation(), outfit(context)
    equipment = min(listing.picks, len(listing.equipment)) - len(creation.picked)
    return max(0, creation.allowed - len(context.game.hero.disciplines)), max(0, equipment)


def _disciplines(context: Context, creation: Creation) -> Iterator[Offered]:
    learnt = context.game.hero.disciplines
    enough = "You have picked enough." if len(learnt) >= creation.allowed else None
    for name in context.rules.disciplines if creation.allowed > creation.known else ():
        if name in learnt[creation.known :]:
            yield Offered(Action("unpick", name), name, "setup", partial(learnt.remove, name), subject=name)
        else:
            reason = "You have it." if name in learnt else enough
            yield Offered(Action("pick", name), name, "setup", partial(learn, context, name), reason, name)


def learn(context: Context, name: str) -> None:
    """A weapon once drawn by lot stays, so that picking again cannot change it."""
    hero = context.game.hero
    rule = context.rules.disciplines.get(name)
    if rule and rule.weapons and hero.skilled_weapon is None:
        [face] = throw(context, 1, f"for the weapon of your {name}")
        hero.skilled_weapon = rule.weapons[face - context.rules.faces[0]]
    hero.disciplines.append(name)
    context.say("gain", f"You learn {context.full_name(name)}")


def _equipment(context: Context, creation: Creation) -> Iterator[Offered]:
    listing = outfit(context)
    at_hand = [*context.game.hero.items, *(name for pile in context.game.visit.piles for name in pile.items)]
    for place, bundle in enumerate(listing.equipment):
        name, label = base_name(bundle.items[0]), pack.tally(bundle.items)
        if place in creation.picked:
            whole = all(at_hand.count(item) >= bundle.items.count(item) for item in bundle.items)
            reason = None if whole else "You no longer have it."
            yield Offered(
                Action("unpick", name), label, "setup", partial(_put_back, context, creation, place), reason, name
            )
        else:
            reason = "You have picked enough." if len(creation.picked) >= listing.picks else None
            reason = reason or pack.no_room(context, bundle.items[0])
            yield Offered(Action("pick", name), label, "setup", partial(_pick, context, creation, place), reason, name)


def _pick(context: Context, creation: Creation, place: int) -> None:
    creation.picked.append(place)
    pack.receive(context, outfit(context).equipment[place].items, "")


def _put_back(context: Context, creation: Creation, place: int) -> None:
    creation.picked.remove(place)
    for name in outfit(context).equipment[place].items:
        if pile := next((pile for pile in context.game.visit.piles if name in pile.items), None):
            pile.items.remove(name)
        elif name in context.game.hero.items and context.item(name).kind != "pack":
            pack.remove(context, name)


def _safekeeping(context: Context) -> Iterator[Offered]:
    hero = context.game.hero

    def store(name: str) -> None:
        hero.safekeeping += pack.remove(context, name)
        context.say("info", f"You leave {name} in safekeeping")

    def reclaim(name: str) -> None:
        hero.safekeeping.remove(name)
        pack.receive(context, [name], "from safekeeping")

    for name in dict.fromkeys(hero.items):
        if context.item(name).kind not in ("pack", "state"):
            yield Offered(
                Action("store", name), f"Leave {name} in safekeeping", "item", partial(store, name), None, name
            )
    for name in dict.fromkeys(hero.safekeeping):
        label = f"Take {name} from safekeeping"
        yield Offered(Action("reclaim", name), label, "loot", partial(reclaim, name), pack.no_room(context, name), name)


def _start(context: Context) -> None:
    if not any(rule.weapons for rule in context.disciplines.values()):
        context.game.hero.skilled_weapon = None
    choices.arrive(context, context.book.start)


def _is_spare(context: Context, name: str) -> bool:
    """A second Shield does nothing, where a second potion does."""
    return context.item(name).kind != "backpack" and bool(context.carried(name))


def finish_hero(context: Context) -> None:
    """Makes the picks that are left at random, a weapon first if the hero has none, and begins."""
    game = context.game
    assert game.creation is not None
    if not game.creation.rolled:
        _roll_hero(context)
    chance = random.Random(mix(game.dice.seed, -1 - game.dice.thrown))
    creation = game.creation
    while picks := [
        offered
        for offered in (*_disciplines(context, creation), *_equipment(context, creation))
        if offered.action.verb == "pick" and offered.enabled and not _is_spare(context, offered.subject)
    ]:
        weapons = [offered for offered in picks if context.item(offered.subject).wieldable]
        others = [offered for offered in picks if not context.item(offered.subject).wieldable]
        pool = (others if game.hero.wielded else weapons) or picks
        pool[int(chance.random() * len(pool))].run()
    _start(context)

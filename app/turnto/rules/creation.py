"""Making a hero: rolling the scores, the kit, and beginning the book."""

import random
from collections.abc import Iterator
from functools import partial

from turnto.book.base import MAX_FIGURE
from turnto.book.model import Book, ScoreRule
from turnto.book.ruleset import RuleSet
from turnto.book.script import Roll
from turnto.errors import Refused
from turnto.rules import chart, choices, pack, picks, progression, steps, throws
from turnto.rules.action import Action, Offered, Verb
from turnto.rules.context import Context
from turnto.rules.dice import fresh, mix, spelt, throw
from turnto.state import VERSION, Creation, Game, Hero, Score, Visit
from turnto.words import counted, matches


def new_game(book: Book, rules: RuleSet, seed: int, *, own_dice: bool = False, one_life: bool = False) -> Context:
    """A game at hero creation. The hero is rolled at once, unless the player throws the dice."""
    game = Game(
        book=book.id,
        rules=book.rules,
        version=VERSION,
        one_life=one_life,
        hero=Hero(scores={score: Score(current=0, initial=0) for score in rules.scores}),
        visit=Visit(section=book.start),
        dice=fresh(seed, own=own_dice),
    )
    context = Context(book, rules, game)
    game.hero.former_disciplines = list(rules.innate)
    game.creation = Creation(allowed=context.rules.discipline_picks)
    if not own_dice:
        roll_hero(context)
    return context


def quick_game(book: Book, rules: RuleSet, seed: int, *, own_dice: bool = False, one_life: bool = False) -> Context:
    """A game at its first section. The generator makes the hero, even for a player who throws the dice from then on."""
    context = new_game(book, rules, seed, one_life=one_life)
    finish_hero(context)
    context.game.dice.own = own_dice
    return context


def with_way_switched(context: Context, way: str, *, hero_is_new: bool) -> Context:
    """The game with `own-dice` or `one-life` turned on or off. With other dice the hero is rolled afresh."""
    game, which = context.game, matches(way, ("own-dice", "one-life"))
    if len(which) != 1:
        raise Refused("Say: ways own-dice, or ways one-life")
    if not hero_is_new:
        raise Refused("The ways of playing are chosen before a new hero begins.")
    if which == ["own-dice"]:
        return new_game(context.book, context.rules, game.dice.seed, own_dice=not game.dice.own, one_life=game.one_life)
    switched = context.copy()
    switched.game.one_life = not game.one_life
    return switched


def score_total(rule: ScoreRule, faces: list[int], plus: int) -> int:
    """What a score comes to when its dice fall so."""
    return min(MAX_FIGURE, plus + ((sum(faces) + 1) // 2 if rule.halved else sum(faces)))


def new_score(rule: ScoreRule, total: int) -> Score:
    """A new hero's score, when its dice come to that total."""
    return Score(current=0 if rule.from_zero else total, initial=max(total, rule.most))


def roll_hero(context: Context) -> None:
    """Makes all the throws that come before the picks, and gives the book's kit."""
    game, hero = context.game, context.hero
    assert game.creation is not None
    if not context.health:
        for key, rule in context.rules.scores.items():
            _roll_score(context, key, rule)
    for name in hero.former_disciplines:
        progression.draw_lot(context, name)
    if not pack.has_backpack(context):
        hero.items += [name for name, item in context.rules.items.items() if item.kind == "pack"][:1]
    game.creation.rolled = True
    game.visit.todo = list(picks.outfit(context).kit)
    steps.proceed(context)
    # Nothing can be asked of the player yet, so a kit ends at a step that would.
    game.visit.todo, game.fight = [], None


def _roll_afresh(context: Context, creation: Creation) -> None:
    creation.may_roll_afresh = False
    for key, rule in context.rules.scores.items():
        _roll_score(context, key, rule)
        context.hero.scores[key].current = chart.ceiling(context, key)


def _score_ranges(context: Context) -> str:
    """What each score can be rolled at, so that a veteran can weigh that against his own."""
    rules, ranges = context.rules, []
    for key, rule in rules.scores.items():
        plus = picks.outfit(context).plus.get(key, rule.plus)
        low, high = (score_total(rule, [face] * rule.dice, plus) for face in (rules.faces[0], rules.faces[-1]))
        ranges.append(f"{rules.name_of(key)} {low} to {high}")
    return ", ".join(ranges)


def _roll_score(context: Context, key: str, rule: ScoreRule) -> None:
    name, plus = context.rules.name_of(key), picks.outfit(context).plus.get(key, rule.plus)
    faces = throw(context, rule.dice, f"for your {name}")
    total = score_total(rule, faces, plus)
    context.hero.scores[key] = new_score(rule, total)
    how = f"half of {spelt(faces)}" if rule.halved else spelt(faces)
    if plus:
        how += f" + {plus}"
    context.say("roll", f"Your {name} {'can reach' if rule.from_zero else 'is'} {total}", how if faces else "")


def offers(context: Context) -> Iterator[Offered]:
    creation, by_hand = context.game.creation, not context.rules.enforced
    assert creation is not None
    if creation.rolled:
        yield from picks.offers(context, creation)
        if picks.outfit(context).safekeeping or by_hand:
            yield from picks.safekeeping(context)
        if by_hand:
            yield Offered(Action(Verb.ROLL), "Pick a number", "setup", partial(throws.roll, context, Roll()))
        if creation.may_roll_afresh:
            label, afresh = f"Roll new scores: {_score_ranges(context)}", partial(_roll_afresh, context, creation)
            yield Offered(
                Action(Verb.ROLL), label, "setup", afresh, warning="Your old scores will be gone.", costly=True
            )
        yield _beginning(context)
    else:
        yield Offered(Action(Verb.ROLL), "Roll your hero", "setup", partial(roll_hero, context))
    yield Offered(Action(Verb.RANDOM), "Pick the rest at random and begin", "setup", partial(finish_hero, context))


def _beginning(context: Context) -> Offered:
    left = picks.picks_left(context)
    offered = Offered(Action(Verb.START), "Begin", "setup", partial(_start, context))
    if left.disciplines:
        offered.reason = f"Pick {counted(left.disciplines, 'more discipline')} first."
    elif left.weapons:
        offered.reason = f"Pick {counted(left.weapons, 'more weapon')} to master first."
    elif left.birthright:
        offered.reason = f"Pick your {left.birthright[0]} first."
    elif surplus := _surplus(context):
        offered.reason = f"Leave {counted(len(surplus), 'Special Item')} behind or in safekeeping first."
    if left.equipment:
        offered.warning = f"You may still pick {counted(left.equipment, 'thing')} to carry."
    elif left.optional:
        offered.warning = f"You have not picked your {left.optional[0]}."
    return offered


def _surplus(context: Context) -> list[str]:
    """The Special Items beyond this book's limit, as a hero may bring from one with none: the least useful."""
    limit = pack.special_item_limit(context)
    if limit is None or not context.rules.enforced:
        return []
    names = pack.parted_with_freely(context, pack.entries(context, pack.of_kind(context, "special")))
    counting = sorted((name for name in names if context.item(name).slots), key=lambda name: _is_of_use(context, name))
    return counting[: max(0, pack.slots_used(context, "special") - limit)]


def _is_of_use(context: Context, name: str) -> bool:
    item = context.item(name)
    return bool(item.skill or item.health or item.weapon or item.holds or name in context.book.inherits)


def _start(context: Context) -> None:
    progression.drop_unused_lot(context)
    choices.arrive(context, context.book.start)


def finish_hero(context: Context) -> None:
    """Makes the picks that are left at random, a weapon first if the hero has none, and begins."""
    game, creation = context.game, context.game.creation
    assert creation is not None
    if not creation.rolled:
        roll_hero(context)
    chance = random.Random(mix(game.dice.seed, -1 - game.dice.thrown))
    while worthwhile := [offered for offered in picks.offers(context, creation) if _is_worth_picking(context, offered)]:
        # What a hero must have comes first, so that he is armed by it.
        worthwhile = [offered for offered in worthwhile if offered.part == "birthright"] or worthwhile
        weapons = [offered for offered in worthwhile if context.item(offered.subject).wieldable]
        others = [offered for offered in worthwhile if not context.item(offered.subject).wieldable]
        pool = (others if game.hero.wielded else weapons) or worthwhile
        pool[int(chance.random() * len(pool))].run()
    while surplus := _surplus(context):
        picks.store(context, surplus[0])
    _start(context)


def _is_worth_picking(context: Context, offered: Offered) -> bool:
    """A second Shield does nothing, where a second potion does."""
    is_spare = context.item(offered.subject).kind != "backpack" and context.carried(offered.subject)
    return offered.action.verb is Verb.PICK and offered.enabled and not is_spare and offered.part != "optional"

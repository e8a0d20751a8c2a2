"""Whether a game that comes from a file could have been reached by the rules."""

from collections.abc import Iterator

from turnto.book.script import every_step
from turnto.rules import chart, pack, purse
from turnto.rules.context import Context
from turnto.words import listed


def breaches(context: Context) -> Iterator[str]:
    """Each as the field's name and what is wrong with it."""
    hero, rules = context.hero, context.rules
    if hero.scores.keys() != rules.scores.keys():
        yield f"hero.scores: the {rules.title} rules have {listed(rules.scores)}."
        return
    for name, score in hero.scores.items():
        if score.current > chart.limit(context, name):
            yield f"hero.scores.{name}.current: {score.current} is above its initial {chart.ceiling(context, name)}."
    if unknown := hero.coins.keys() - rules.coins.keys():
        yield f"hero.coins: the {rules.title} rules have no {min(unknown)}."
    elif purse.worth(context) > purse.limit(context) and not hero.made_by_hand:
        yield f"hero.gold: {hero.gold} is over the limit of {purse.money(context, purse.limit(context))}."
    if hero.wielded is not None and hero.wielded not in hero.items:
        yield f"hero.wielded: {hero.wielded} is not among the items."
    if any(face not in rules.faces for face in context.game.dice.queue):
        yield f"dice.queue: a die has the faces {rules.faces[0]} to {rules.faces[-1]}."
    if rules.enforced and not hero.made_by_hand:
        yield from _over_limits(context)
    yield from _inconsistencies(context)


def _over_limits(context: Context) -> Iterator[str]:
    hero, rules = context.hero, context.rules
    for name in hero.disciplines:
        if name not in rules.disciplines or hero.disciplines.count(name) > 1:
            yield f"hero.disciplines: {name} is unknown, or listed twice."
    for name in hero.former_disciplines:
        if name not in rules.former_disciplines:
            yield f"hero.former_disciplines: the {rules.title} rules keep no {name}."
    for name, weapons in hero.mastered.items():
        allowed = rules.all_disciplines[name].masters if name in rules.all_disciplines else ()
        if not context.knows(name) or not set(weapons) <= set(allowed):
            yield f"hero.mastered: {name} is not known, or does not master those weapons."
    # A hero may come with more from a book that had no limit, and must leave them before he begins.
    limit = None if context.game.creation else pack.special_item_limit(context)
    if limit is not None and pack.slots_used(context, "special") > limit:
        yield f"hero.items: more than {limit} of them are Special Items."
    for name in rules.ammunition.values():
        if hero.items.count(name) > pack.capacity_for(context, name):
            yield f"hero.items: there is no room for that many of {name}."
    if rules.max_weapons is not None and len(pack.of_kind(context, "weapon")) > rules.max_weapons:
        yield f"hero.items: more than {rules.max_weapons} of them are weapons."
    # Items and not slots are counted, so that a book which corrects an item's size spoils no save.
    packed = len(
        [name for name in pack.entries(context, pack.of_kind(context, "backpack")) if context.item(name).slots]
    )
    if (size := pack.backpack_size(context)) is not None and packed > size:
        yield f"hero.items: more than {size} of them are in the backpack."


def _inconsistencies(context: Context) -> Iterator[str]:
    game = context.game
    fight = game.fight
    if fight and not fight.target < len(fight.health) == len(fight.encounter.foes):
        yield "fight.health: it needs one figure for each foe, and `target` must be one of them."
    elif fight and fight.outcome is None and not fight.health[fight.target]:
        yield "fight.target: that foe has already fallen."
    if game.status == "playing" and not context.health and game.visit.outcome != "lost":
        yield f"hero.scores.{context.rules.health}.current: it is 0, but the game has no ending."
    for step in every_step([*game.visit.todo, *game.visit.aside]):
        if unknown := [score for score in step.scores if score not in context.rules.scores]:
            yield f"visit.todo: these rules have no {unknown[0]}."
    for name, item in game.hero.lore.items():
        if unknown := [score for step in item.steps() for score in step.scores if score not in context.rules.scores]:
            yield f"hero.lore.{name}: these rules have no {unknown[0]}."

"""Whether a game that comes from a file could have been reached by the rules."""

from collections.abc import Iterator

from turnto.book.script import every_step
from turnto.rules import chart, pack
from turnto.rules.play import Play
from turnto.words import listed


def breaches(play: Play) -> Iterator[str]:
    """Each as the field's name and what is wrong with it."""
    hero, rules = play.game.hero, play.rules
    if hero.scores.keys() != rules.scores.keys():
        yield f"hero.scores: the {rules.title} rules have {listed(rules.scores)}."
        return
    for name, score in hero.scores.items():
        if score.current > chart.ceiling(play, name):
            yield f"hero.scores.{name}.current: {score.current} is above its initial {chart.ceiling(play, name)}."
    if hero.gold > chart.purse_limit(play):
        yield f"hero.gold: {hero.gold} is over the limit of {chart.money(play, chart.purse_limit(play))}."
    if hero.wielded is not None and hero.wielded not in hero.items:
        yield f"hero.wielded: {hero.wielded} is not among the items."
    if any(face not in rules.faces for face in play.game.dice.queue):
        yield f"dice.queue: a die has the faces {rules.faces[0]} to {rules.faces[-1]}."
    if not play.book.own_rules:
        yield from _over_limits(play)
    yield from _inconsistencies(play)


def _over_limits(play: Play) -> Iterator[str]:
    hero, rules = play.game.hero, play.rules
    for name in hero.disciplines:
        if name not in rules.disciplines or hero.disciplines.count(name) > 1:
            yield f"hero.disciplines: {name} is unknown, or listed twice."
    if rules.max_weapons is not None and len(pack.of_kind(play, "weapon")) > rules.max_weapons:
        yield f"hero.items: more than {rules.max_weapons} of them are weapons."
    # Items and not slots are counted, so that a book which corrects an item's size spoils no save.
    packed = sum(play.item(name).slots > 0 for name in pack.of_kind(play, "backpack"))
    if rules.backpack_slots is not None and packed > rules.backpack_slots:
        yield f"hero.items: more than {rules.backpack_slots} of them are in the backpack."


def _inconsistencies(play: Play) -> Iterator[str]:
    game = play.game
    fight = game.fight
    if fight and not fight.target < len(fight.health) == len(fight.encounter.foes):
        yield "fight.health: it needs one figure for each foe, and `target` must be one of them."
    elif fight and fight.outcome is None and not fight.health[fight.target]:
        yield "fight.target: that foe has already fallen."
    if game.status == "playing" and not play.health and game.visit.outcome != "lost":
        yield f"hero.scores.{play.rules.health}.current: it is 0, but the game has no ending."
    for step in every_step([*game.visit.todo, *game.visit.aside]):
        if unknown := [score for score in step.scores if score not in play.rules.scores]:
            yield f"visit.todo: these rules have no {unknown[0]}."
    for name, item in game.hero.lore.items():
        if unknown := [score for step in item.steps() for score in step.scores if score not in play.rules.scores]:
            yield f"hero.lore.{name}: these rules have no {unknown[0]}."

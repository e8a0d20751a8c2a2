"""The action chart and the fight, as figures and as lines."""

from dataclasses import dataclass
from typing import Any

from turnto.book.model import Item
from turnto.rules import Context, chart, pack
from turnto.rules.chance import RollOutcome
from turnto.rules.combat.odds import FightOdds
from turnto.rules.combat.terms import terms_now
from turnto.words import base_name


@dataclass(frozen=True)
class ScoreView:
    key: str
    name: str
    current: int
    initial: int


@dataclass(frozen=True)
class Shelf:
    """One kind of thing carried."""

    key: str
    title: str
    items: list[str]
    fill: str = ""


def scores(context: Context) -> list[ScoreView]:
    held = context.game.hero.scores
    return [
        ScoreView(key, context.rules.name_of(key), held[key].current, chart.ceiling(context, key))
        for key in context.rules.scores
    ]


def disciplines(context: Context) -> list[str]:
    return [context.full_name(name) for name in context.game.hero.disciplines]


def rank(context: Context) -> str | None:
    return context.rank


def shelves(context: Context) -> list[Shelf]:
    """Those that the rules have, or that hold something."""
    rules = context.rules
    weapons, slots = pack.of_kind(context, "weapon"), rules.backpack_slots
    room = "" if slots is None else f"{pack.slots_used(context)}/{slots}" if pack.of_kind(context, "pack") else "lost"
    found = [
        Shelf(
            "weapons", "Weapons", weapons, "" if rules.max_weapons is None else f"{len(weapons)}/{rules.max_weapons}"
        ),
        Shelf("backpack", "Backpack", pack.of_kind(context, "backpack"), room),
        Shelf("special", "Special Items", pack.of_kind(context, "special")),
        Shelf("states", "Lasting effects", pack.of_kind(context, "state")),
        Shelf("safekeeping", "In safekeeping", context.game.hero.safekeeping),
    ]
    return [shelf for shelf in found if shelf.items or shelf.fill or shelf.key == "backpack"]


def purse(context: Context) -> str:
    limit = context.rules.max_gold
    return str(context.game.hero.gold) if limit is None else f"{context.game.hero.gold}/{limit}"


def effects(context: Context, item: Item) -> str:
    """What an item does, from its figures."""
    rules = context.rules
    skill, health = rules.name_of(rules.skill), rules.name_of(rules.health)
    told = [f"{item.skill:+} {skill}{' in hand' * item.wieldable}"] * bool(item.skill)
    told += [f"+{item.health} {health} while worn"] * bool(item.health)
    told += [f"{item.boost:+} {skill} for one fight"] * bool(item.boost)
    for steps, when in ((item.use, ""), (item.each_section, " each section")):
        changes = [change for step in steps for change in (step.change or {}).items() if change[0] in rules.scores]
        told += [f"{by:+} {rules.name_of(score)}{when}" for score, by in changes if isinstance(by, int)]
    told += [f"+{rules.meal_restores} {health}" if rules.meal_restores else "one Meal"] * item.food
    told += [f"{item.slots} slots"] * (item.slots != 1 and item.kind == "backpack")
    return ", ".join(told)


def chart_lines(context: Context) -> list[str]:
    hero = context.game.hero
    lines = [", ".join(f"{score.name} {score.current} of {score.initial}" for score in scores(context)) + "."]
    if hero.disciplines:
        lines.append(
            f"Disciplines: {', '.join(disciplines(context))}." + f" Rank: {rank(context)}." * bool(rank(context))
        )
    for shelf in shelves(context):
        fill = f" ({shelf.fill.replace('/', ' of ')})" * bool(shelf.fill)
        lines.append(f"{shelf.title}{fill}: {pack.tally(shelf.items) or 'nothing'}.")
    lines += [f"In hand: {hero.wielded}."] * bool(hero.wielded)
    return [*lines, f"{context.rules.gold_name}: {hero.gold}."]


def chart_json(context: Context) -> dict[str, Any]:
    hero = context.game.hero
    kinds = {"weapons": "weapon", "backpack": "backpack", "special": "special", "states": "state"}
    return {
        "stats": {score.key: {"current": score.current, "initial": score.initial} for score in scores(context)},
        "disciplines": disciplines(context),
        "rank": rank(context),
        **{key: [_listed_name(context, name) for name in pack.of_kind(context, kind)] for key, kind in kinds.items()},
        "wielded": hero.wielded and _listed_name(context, hero.wielded),
        "has_backpack": context.rules.backpack_slots is None or bool(pack.of_kind(context, "pack")),
        "safekeeping": [_listed_name(context, name) for name in hero.safekeeping],
        "gold": hero.gold,
    }


def _listed_name(context: Context, name: str) -> str:
    """A variant goes by the book's own name for it. What the player typed stays as typed."""
    return base_name(name) if name in context.book.items or name in context.game.hero.lore else name


def percent(chance: float) -> str:
    """Never rounds a risk away, nor a hope."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return f"{chance:.0%}"
    return "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


def odds_words(odds: FightOdds) -> str:
    win = f", {percent(odds.win)} to win" * (percent(odds.win) != percent(odds.survive))
    return f"{percent(odds.survive)} to survive{win}, expect to lose {odds.expected_loss:.1f}"


def fight_lines(context: Context, odds: FightOdds | None) -> list[str]:
    fight = context.fighting
    if not fight:
        return []
    terms = terms_now(context, fight)
    lines = [f"Next round: {context.rules.name_of(context.rules.skill)} {terms}."] * (terms.ratio != fight.last_ratio)
    for place, (foe, health) in enumerate(zip(fight.encounter.foes, fight.health, strict=True)):
        fought = ", fighting you" * (place == fight.target and len(fight.health) > 1)
        # Those who wait their turn are named once, before the first round.
        if place == fight.target or (health and (fight.encounter.together or not fight.round)):
            lines.append(f"{foe.name}: {health} of {foe.health}{fought}.")
    return lines + ([f"Odds: {odds_words(odds)}."] if odds else [])


def outcome_json(outcome: RollOutcome) -> dict[str, Any]:
    return {"label": outcome.label, "chance": outcome.chance, "opens": outcome.opens}


def fight_json(context: Context, odds: FightOdds | None) -> dict[str, Any] | None:
    fight = context.game.fight
    if not fight:
        return None
    foes = zip(fight.encounter.foes, fight.health, strict=True)
    return {
        "round": fight.round,
        "ratio": terms_now(context, fight).ratio,
        "win_chance": odds and round(odds.survive, 6),
        "expected_loss": odds and round(odds.expected_loss, 4),
        "target": fight.target + 1,
        "outcome": fight.outcome,
        "enemies": [{"name": foe.name, "skill": foe.skill, "health": health} for foe, health in foes],
    }

"""Scores and gold: their limits, and every change to them reported with its cause."""

from turnto.book.base import MAX_FIGURE
from turnto.book.script import Ending
from turnto.rules.context import Context
from turnto.words import base_name

_LAST_WORDS = {"victory": "You have won", "death": "You are dead", "failure": "You have failed"}


def in_use(context: Context) -> list[str]:
    """The carried items whose bonus counts: the latest of each sort, unless something blocks it."""
    items = ((name, context.item(name)) for name in context.hero.items)
    latest = {item.worn or base_name(name): name for name, item in items if item.skill or item.health}
    return [name for name in latest.values() if not blocked_by(context, name)]


def blocked_by(context: Context, name: str) -> str | None:
    """The state or item that makes this item useless, if the hero has one."""
    for held in context.hero.items:
        for wanted in context.item(held).blocks:
            if context.is_a(name, wanted):
                return held
    return None


def ceiling(context: Context, score: str) -> int:
    """The most that a score can be restored to."""
    hero = context.hero
    if score != context.rules.health or not any(context.item(name).health for name in hero.items):
        return hero.scores[score].initial
    return hero.scores[score].initial + sum(context.item(name).health for name in in_use(context))


def limit(context: Context, score: str) -> int:
    """The most that a score can be."""
    return MAX_FIGURE if context.rules.scores[score].uncapped else ceiling(context, score)


def move_score(context: Context, score: str, by: int) -> int:
    """Changes a score within its limits, without a word, and returns the change."""
    hero = context.hero
    held = hero.scores[score]
    moved = min(by, limit(context, score) - held.current) if by > 0 else max(by, -held.current)
    held.current += moved
    if score == context.rules.health and moved > 0:
        hero.combat_loss = max(0, hero.combat_loss - moved)
    return moved


def change_score(context: Context, score: str, by: int, why: str) -> None:
    moved, name = move_score(context, score, by), context.rules.name_of(score)
    if moved:
        rule = context.rules.scores[score]
        rises = "gain" if rule.uncapped or rule.from_zero or rule.most else "regain"
        context.say("gain" if moved > 0 else "loss", f"You {rises if moved > 0 else 'lose'} {abs(moved)} {name}", why)
    elif by > 0:
        context.say("info", f"Your {name} is already full", why)
    if by < 0 and score == context.rules.health and not context.health:
        end(context, "death")


def change_initial(context: Context, score: str, by: int, why: str) -> None:
    held = context.hero.scores[score]
    held.initial = max(0, min(MAX_FIGURE, held.initial + by))
    held.current = max(0, min(held.current + by, limit(context, score)))
    context.say("gain" if by > 0 else "loss", f"{context.rules.name_of(score)} {by:+} for life", why)
    if score == context.rules.health and not context.health:
        end(context, "death")


def shift_bonus(context: Context, score: str, by: int, why: str) -> None:
    """Adds a standing bonus to a score and its initial value, or takes one away. That never kills."""
    held, least = context.hero.scores[score], 1 if score == context.rules.health else 0
    held.initial = max(least, min(MAX_FIGURE, held.initial + by))
    held.current = max(min(least, held.current), min(held.current + by, limit(context, score)))
    context.say("gain" if by > 0 else "loss", f"{context.rules.name_of(score)} {by:+}", why)


def end(context: Context, ending: Ending) -> None:
    game = context.game
    if not game.ending:
        game.ending = ending
        game.visit.todo, game.visit.aside = [], []
        context.say("end", _LAST_WORDS[ending])

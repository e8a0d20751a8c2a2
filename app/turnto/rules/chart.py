"""Scores and gold: their limits, and every change to them reported with its cause."""

from turnto.book.base import MAX_FIGURE
from turnto.book.script import Ending
from turnto.rules.play import Play
from turnto.words import base_name

MAX_PURSE = 999_999_999
_LAST_WORDS = {"victory": "You have won", "death": "You are dead", "failure": "You have failed"}


def in_use(play: Play) -> list[str]:
    """The carried items whose bonus counts: the latest of each sort, unless something blocks it."""
    carried = play.game.hero.items
    latest = {item.worn or base_name(name): name for name in carried if (item := play.item(name)).skill or item.health}
    return [name for name in latest.values() if not blocked_by(play, name)]


def blocked_by(play: Play, name: str) -> str | None:
    for held in play.game.hero.items:
        for wanted in play.item(held).blocks:
            if play.is_a(name, wanted):
                return held
    return None


def ceiling(play: Play, score: str) -> int:
    """The most that a score can be restored to."""
    hero = play.game.hero
    armoured = score == play.rules.health and [item for item in map(play.item, hero.items) if item.health]
    return hero.scores[score].initial + (sum(play.item(name).health for name in in_use(play)) if armoured else 0)


def move_score(play: Play, score: str, by: int) -> int:
    """Changes a score within its limits, without a word, and returns the change."""
    hero = play.game.hero
    held = hero.scores[score]
    moved = min(by, ceiling(play, score) - held.current) if by > 0 else max(by, -held.current)
    held.current += moved
    if score == play.rules.health and moved > 0:
        hero.combat_loss = max(0, hero.combat_loss - moved)
    return moved


def change_score(play: Play, score: str, by: int, why: str) -> None:
    moved, name = move_score(play, score, by), play.rules.name_of(score)
    if moved:
        play.say("gain" if moved > 0 else "loss", f"You {'regain' if moved > 0 else 'lose'} {abs(moved)} {name}", why)
    elif by > 0:
        play.say("info", f"Your {name} is already full", why)
    if by < 0 and score == play.rules.health and not play.health:
        end(play, "death")


def change_initial(play: Play, score: str, by: int, why: str) -> None:
    held = play.game.hero.scores[score]
    held.initial = max(0, min(MAX_FIGURE, held.initial + by))
    held.current = max(0, min(held.current + by, ceiling(play, score)))
    play.say("gain" if by > 0 else "loss", f"{play.rules.name_of(score)} {by:+} for life", why)
    if score == play.rules.health and not play.health:
        end(play, "death")


def purse_limit(play: Play) -> int:
    limit = play.rules.max_gold
    return MAX_PURSE if limit is None or play.book.own_rules else limit


def money(play: Play, amount: int) -> str:
    name = play.rules.gold_name
    return f"{amount} {name.removesuffix('s') if amount == 1 else name}"


def change_gold(play: Play, by: int, why: str) -> None:
    """Gold that the purse cannot hold lies in the section."""
    hero = play.game.hero
    moved = max(-hero.gold, min(by, purse_limit(play) - hero.gold))
    hero.gold += moved
    if moved:
        verb = "gain" if moved > 0 else "part with"
        play.say("gain" if moved > 0 else "loss", f"You {verb} {money(play, abs(moved))}", why)
    if by > moved:
        play.game.visit.gold += by - moved
        play.say("info", f"Your purse is full, and {money(play, by - moved)} must stay here")


def end(play: Play, ending: Ending) -> None:
    game = play.game
    if not game.ending:
        game.ending = ending
        game.visit.todo, game.visit.aside = [], []
        play.say("end", _LAST_WORDS[ending])

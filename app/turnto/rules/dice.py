"""Throwing dice: the player's own faces first, then the seeded generator."""

from collections.abc import Sequence
from hashlib import blake2b

from turnto.errors import DiceNeeded, Refused
from turnto.rules.context import Context
from turnto.state import Dice, Game

MAX_QUEUE = 2000


def mix(seed: int, count: int) -> int:
    """A 63-bit number that depends on nothing else, on any Python and any machine."""
    return int.from_bytes(blake2b(b"%d:%d" % (seed, count), digest_size=8).digest()) >> 1


def throw(context: Context, count: int, purpose: str) -> list[int]:
    dice, faces = context.game.dice, context.rules.faces
    if dice.own and len(dice.queue) < count:
        raise DiceNeeded(count - len(dice.queue), faces[0], faces[-1], purpose)
    thrown = dice.queue[:count]
    del dice.queue[:count]
    first, dice.thrown = dice.thrown, dice.thrown + count - len(thrown)
    return thrown + [faces[mix(dice.seed, number) % len(faces)] for number in range(first, dice.thrown)]


def queue(context: Context, given: Sequence[int]) -> None:
    """Adds faces from the player's own dice, which are used before the generator's."""
    faces = context.rules.faces
    if not given or any(face not in faces for face in given):
        raise Refused(f"Give one or more faces, each from {faces[0]} to {faces[-1]}.")
    if len(context.game.dice.queue) + len(given) > MAX_QUEUE:
        raise Refused(f"No more than {MAX_QUEUE} faces can wait.")
    context.game.dice.queue += given


def fresh(seed: int, *, own: bool) -> Dice:
    """The dice of a new game."""
    return Dice(seed=seed % 2**63, own=own)


def reseed(game: Game, last_seed: int, attempt: int) -> None:
    """Gives a game fresh dice, for another attempt."""
    game.dice.seed = mix(last_seed, attempt)


def spelt(faces: list[int]) -> str:
    return "+".join(map(str, faces))

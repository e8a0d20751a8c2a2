"""The state of one game. Data only: the rules package is what changes it."""

from turnto.state.base import State
from turnto.state.fight import Aftermath, Fight
from turnto.state.game import VERSION, Creation, Dice, Game, Status
from turnto.state.hero import Hero, Score, Stash
from turnto.state.visit import Pile, Visit

__all__ = [
    "VERSION",
    "Aftermath",
    "Creation",
    "Dice",
    "Fight",
    "Game",
    "Hero",
    "Pile",
    "Score",
    "Stash",
    "State",
    "Status",
    "Visit",
]

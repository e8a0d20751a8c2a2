"""One game in play: doing, undoing and saving."""

from turnto.session.opening import (
    Damaged,
    GameOptions,
    open_book,
    preload,
    recover,
    resume,
    start,
    start_hero,
    start_named,
    warm_up,
)
from turnto.session.session import Session

__all__ = [
    "Damaged",
    "GameOptions",
    "Session",
    "open_book",
    "preload",
    "recover",
    "resume",
    "start",
    "start_hero",
    "start_named",
    "warm_up",
]

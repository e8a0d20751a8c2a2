"""The referee: the only code that changes a game. `actions` says what may be done, and `apply` does it."""

from turnto.rules.action import Action, Offered, Verb
from turnto.rules.context import Context, Event
from turnto.rules.creation import finish_hero, new_game
from turnto.rules.referee import actions, apply

__all__ = ["Action", "Context", "Event", "Offered", "Verb", "actions", "apply", "finish_hero", "new_game"]

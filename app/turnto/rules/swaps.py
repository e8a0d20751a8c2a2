"""Making room for one item by leaving another."""

from collections.abc import Callable, Iterator
from functools import partial

from turnto.rules import pack
from turnto.rules.action import Action, Offered, Verb
from turnto.rules.context import Context


def swaps(context: Context, name: str, verb: str, acquire: Callable[[], None]) -> Iterator[Offered]:
    """The ways to make room for an item, each of which leaves one thing and then does `acquire`."""

    def swap(old: str) -> None:
        in_hand = old == context.hero.wielded
        pack.set_down(context, old)
        acquire()
        if in_hand and name in context.hero.items and pack.is_armed_by(context, name):
            context.hero.wielded = name

    for old in pack.parted_with_freely(context, dict.fromkeys(context.hero.items)):
        if old != name and not pack.no_room(context, name, leaving=old):
            action, label = Action(Verb.SWAP, name, other=old), f"Leave {old}, {verb} {name}"
            yield Offered(action, label, "swap", partial(swap, old), subject=name, leaves=old)

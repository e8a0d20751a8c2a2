"""The words for steps in which items are gained, traded and lost."""

from collections.abc import Sequence

from turnto.authoring.export.words.notes import Note, sentence
from turnto.authoring.export.words.values import (
    amount_words,
    coins_words,
    group_words,
    groups_words,
    is_group,
    price_words,
)
from turnto.book.base import MAX_COUNT
from turnto.book.script import GiveUp, Offer, Shop, Step
from turnto.rules import Context, purse
from turnto.rules.pack import tally
from turnto.words import counted, listed


def brought_by(step: Step) -> list[str]:
    """The items whose powers the reader needs to know at this step."""
    lent = [modifier.lent for modifier in step.fight.modifiers] if step.fight else []
    return [name for name in dict.fromkeys((*step.gives, step.enchant, *lent)) if name]


def _so_many(context: Context, names: Sequence[str], step: Step) -> str:
    if isinstance(step.count, int):
        return tally([*names] * min(step.count, MAX_COUNT)) or "nothing"
    return f"{tally(names)}, as many times as {amount_words(context, step.count)}"


def _but_for(context: Context, step: Step) -> str:
    return f", but not {groups_words(context, step.keep, 'or')}" if step.keep else ""


def _set_aside(step: Step) -> str:
    return f". Keep a list of what goes, headed ‘{step.stash}’" if step.stash else ""


def give(context: Context, names: tuple[str, ...], step: Step) -> str:
    if all(context.item(name).kind == "state" for name in names):
        return f"write {listed(names)} among your lasting effects"
    words = f"take {_so_many(context, names, step)}"
    if step.make_room:
        words += f". If you have no room, you must give up something of the same kind{_but_for(context, step)}"
    return words


def offer(context: Context, offered: Offer, step: Step) -> str:
    things = [purse.money(context, offered.gold)] if offered.gold else []
    if offered.items:
        items = _so_many(context, offered.items, step)
        things.append(f"up to {offered.pick} of these: {items}" if offered.pick else items)
    words = f"you may take {', and '.join(things) or 'nothing'}"
    if offered.in_exchange_for:
        words += f", if for each item you leave one of your {group_words(context, offered.in_exchange_for)}"
    return words


def shop(context: Context, stall: Shop, step: Step) -> Note:
    def prices(goods: dict[str, int], lots: dict[str, int]) -> str:
        return "; ".join(
            f"{_lot(context, name, lots.get(name, 1))} for {price_words(context, price, stall.coin)}"
            for name, price in goods.items()
        )

    lines = []
    if stall.sells:
        lines.append(f"you may buy {prices(stall.sells, stall.sells_in)}")
    if stall.stock:
        lines.append(f"you may make no more than {counted(stall.stock, 'purchase')} of each")
    if stall.buys:
        lines.append(f"you may sell {prices(stall.buys, stall.buys_in)}")
    if stall.refuses:
        lines.append(f"you cannot sell {groups_words(context, stall.refuses, 'or')}")
    return Note(f"you may trade here{coins_words(context, stall.accepts)}", tuple(Note(sentence(one)) for one in lines))


def _lot(context: Context, name: str, count: int) -> str:
    return f"any {count} of your {group_words(context, name)}" if is_group(name) else tally([name] * count)


def lose(context: Context, names: tuple[str, ...], step: Step) -> str:
    if step.places:
        places = listed(amount_words(context, place) for place in step.places)
        run = "" if step.count == 1 else f", taking a run of {amount_words(context, step.count)} from each place"
        words = f"from your list of {groups_words(context, names)}, cross off what is in position {places}{run}"
    else:
        words = f"cross off {_so_many(context, [_one_of(context, name) for name in names], step)}"
    return words + _set_aside(step)


def _one_of(context: Context, name: str) -> str:
    if name == "wielded":
        return "the weapon in your hand"
    return f"the first of your {group_words(context, name)}" if is_group(name) else name


def _all_of(context: Context, name: str) -> str:
    if context.item(name).kind == "pack":
        return f"your {name} with all that is in it"
    return _one_of(context, name) if name == "wielded" else f"all your {group_words(context, name)}"


def lose_all(context: Context, names: tuple[str, ...], step: Step) -> str:
    things = [_all_of(context, name) for name in names]
    return f"cross off {listed(things)}{_but_for(context, step)}{_set_aside(step)}"


def give_up(context: Context, loss: GiveUp, step: Step) -> str:
    words = f"of your {groups_words(context, loss.from_)}, cross off "
    if isinstance(step.count, int):
        words += f"{loss.count * step.count} of your choice"
    else:
        words += f"{loss.count} of your choice, as many times as {amount_words(context, step.count)}"
    return words + _but_for(context, step) + _set_aside(step)


def reclaim(context: Context, stash: str, step: Step) -> str:
    return f"take back all that is on your list headed ‘{stash}’{_but_for(context, step)}"

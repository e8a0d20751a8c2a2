"""What a game adds to the player's memory of its book."""

from contextlib import suppress

from turnto.errors import Refused
from turnto.rules import Action, Context, ways
from turnto.rules.conditions import holds
from turnto.session.restoring import game_at
from turnto.storage.memory import Memory
from turnto.storage.savefile import Save


def observe(memory: Memory, context: Context) -> None:
    game = context.game
    if not game.creation:
        memory.see(game.visit.section, game.visit.passages)
        for choice in context.section.choices:
            if choice.hidden and holds(context, choice.if_):
                memory.reveal(game.visit.section, choice.to)
    if game.ending and (context.section.ending or context.health):
        memory.reach_ending(game.visit.section, game.ending)


def recall(memory: Memory, save: Save, context: Context) -> None:
    """Takes the save's notes, and its route if the memory lacks it, as on another machine."""
    game = context.game
    for note in save.notes:
        if note.book == game.book:
            memory.note(note.section, note.text)
    if game.visit.section in memory.seen:
        return
    last = None
    for moment in (save.history.moments[index] for index in save.history.arrivals(game.book)):
        number = int(moment.section)
        section = context.book.sections.get(number)
        with suppress(Refused):
            memory.see(number, game_at(moment).visit.passages if section and section.passages else [])
        if last is not None and (command := moment.told()[0]).startswith("turn "):
            with suppress(Refused):
                memory.take(last, number, ways.given(Action.parse(command)))
        last = number

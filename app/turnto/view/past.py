"""Looking back: the timeline, a section read again, the recap after a break, and the ending's summary."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from turnto.book.prose import escape
from turnto.errors import Refused
from turnto.rules import repair
from turnto.session import Session
from turnto.session.restoring import game_at
from turnto.storage.history import FIGHT_END
from turnto.view.story import opening_words, worded
from turnto.view.wording import hero_lines
from turnto.words import counted, listed

_RECAP_LENGTH = 5


@dataclass(frozen=True)
class Arrival:
    """One step of the timeline."""

    step: int
    section: int
    words: str
    hero: str
    """Health and gold, as they were."""


class Reading(NamedTuple):
    title: str
    text: str


def timeline(session: Session, last: int | None = None) -> list[Arrival]:
    """Each arrival in a section in this game, or only the `last` few."""
    past, context = session.save.history, session.context
    arrivals, found = list(enumerate(past.arrivals(context.game.book), 1)), []
    for step, index in arrivals[-last:] if last else arrivals:
        moment = past.moments[index]
        hero, passages = "", []
        # Loading each snapshot as a Game would be slow, and a damaged one need only lose its figures.
        with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
            game = json.loads(moment.snapshot)
            health = int(game["hero"]["scores"][context.rules.health]["current"])
            hero = f"{context.rules.name_of(context.rules.health)} {health}, gold {int(game['hero'].get('gold', 0))}"
            passages = list(game["visit"].get("passages", []))
        section = int(moment.section)
        found.append(Arrival(step, section, opening_words(context.book.sections.get(section), passages), hero))
    return found


def chart_at(session: Session, step: int) -> list[str]:
    """The whole chart as it stood at one step of the timeline."""
    past, context = session.save.history, session.context
    try:
        game = game_at(past.moments[past.arrivals(context.game.book)[step - 1]])
        return hero_lines(repair.restored(game, session.loaded.book, session.loaded.rules))
    except Refused as refusal:
        return [str(refusal)]


def as_read(session: Session, number: int | None) -> Reading | None:
    """A section as the player read it, or the introduction for None. A printed copy has no text to give."""
    book, seen = session.context.book, session.memory.seen
    if number is None:
        return Reading("The story so far", book.intro)
    if number in book.sections and number in seen:
        return Reading(f"Section {number}, as you read it", worded(book.sections[number], min(seen[number])))
    return None


def recap(session: Session) -> str:
    """The last few sections and notes, in the book's markup."""
    lines = ["# The last few sections"]
    lines += [f"- **{arrival.section}** {escape(arrival.words)}" for arrival in timeline(session, last=_RECAP_LENGTH)]
    if notes := session.notes[-_RECAP_LENGTH:]:
        lines += ["", "# Your latest notes", *(f"- **{note.section}** {escape(note.text)}" for note in notes)]
    return "\n".join(lines)


def summary(session: Session) -> str:
    """How the game was played, its route, its fights and its last chart, in the book's markup."""
    past, game = session.save.history, session.game
    route = [past.moments[index].section for index in past.arrivals(game.book)]
    fights = [
        f"- **{moment.section}** {escape(text)}"
        for moment in past.moments
        if FIGHT_END in moment.marks and moment.book == game.book
        for kind, text in moment.told()[1]
        if kind == "outcome"
    ]
    parts = [
        ("How it was played", _how_it_was_played(session)),
        (f"The route: {counted(len(route), 'section')}", " → ".join(route)),
        (counted(len(fights), "fight"), "\n".join(fights)),
        ("The last chart", "\n".join(f"- {escape(line)}" for line in hero_lines(session.context))),
    ]
    return "\n\n".join(f"# {title}\n\n{text}" for title, text in parts)


def _how_it_was_played(session: Session) -> str:
    game, record = session.game, session.save.record
    sentences = []
    if game.one_life:
        sentences.append("One life.")
    if game.dice.own:
        sentences.append("Your own dice.")
    counts = {"undo": record.undos, "retry": record.retries, "rewind": record.rewinds, "restart": record.restarts}
    counts |= {"reload": record.reloads, "by-hand change": game.by_hand}
    used = listed(f"{aid} ×{count}" for aid, count in counts.items() if count)
    sentences.append(f"You used {used}." if used else "No undo, retry, rewind, reload or by-hand change.")
    return " ".join(sentences)

"""Looking back: the timeline, the journal's search, the recap after a break, and the ending's summary."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from turnto.book.prose import escape, plain
from turnto.errors import Refused
from turnto.rules import repair
from turnto.session import Session
from turnto.session.restoring import game_at
from turnto.storage.history import FIGHT_END
from turnto.view.story import opening_words, worded
from turnto.view.wording import hero_lines
from turnto.words import counted, listed

LONG_BREAK = timedelta(days=1)


@dataclass(frozen=True)
class Arrival:
    step: int
    section: int
    words: str
    hero: str


@dataclass(frozen=True)
class Hit:
    section: int | None
    before: str
    found: str
    after: str
    is_note: bool = False


def timeline(session: Session, last: int | None = None) -> list[Arrival]:
    past, context = session.save.history, session.context
    arrivals, found = list(enumerate(past.arrivals(context.game.book), 1)), []
    for step, index in arrivals[-last:] if last else arrivals:
        moment = past.moments[index]
        hero, passages = "", []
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


def search(session: Session, words: str) -> list[Hit]:
    """Through the notes and all the text read so far, in this attempt or any other."""
    book = session.context.book
    loose = r"\s+".join(re.sub("['‘’]", "['‘’]", re.escape(word)) for word in words.split())
    if not loose:
        return []
    pattern = re.compile(loose, re.IGNORECASE)
    texts: list[tuple[int | None, str, bool]] = [(note.section, note.text, True) for note in session.notes]
    texts.append((None, book.intro, False))
    for number, readings in session.memory.seen.items():
        if section := book.sections.get(number):
            shown = [escape(choice.text) for choice in section.choices if not (choice.hidden or choice.answer)]
            texts.append((number, "\n\n".join([*(worded(section, passages) for passages in readings), *shown]), False))
    hits = []
    for number_or_intro, marked_up, is_note in texts:
        if pattern.search(marked_up.replace("*", "")):
            text = " ".join((marked_up if is_note else plain(marked_up)).split())
            if found := pattern.search(text):
                before, after = text[: found.start()], text[found.end() :]
                before = before if len(before) < 70 else f"…{before[-70:].partition(' ')[2]}"
                after = after if len(after) < 90 else f"{after[:90].rpartition(' ')[0]}…"
                hits.append(Hit(number_or_intro, before, found[0], after, is_note))
    return hits


def after_a_break(session: Session) -> bool:
    return datetime.now(UTC) - session.save.saved_at >= LONG_BREAK and not session.game.creation


def recap(session: Session) -> str:
    lines = ["# The last few sections"]
    lines += [f"- **{arrival.section}** {escape(arrival.words)}" for arrival in timeline(session, last=5)]
    if notes := session.notes[-5:]:
        lines += ["", "# Your latest notes", *(f"- **{note.section}** {escape(note.text)}" for note in notes)]
    return "\n".join(lines)


def summary(session: Session) -> str:
    past, game, record = session.save.history, session.game, session.save.record
    route = [past.moments[index].section for index in past.arrivals(game.book)]
    fights = [
        f"- **{moment.section}** {escape(text)}"
        for moment in past.moments
        if FIGHT_END in moment.marks and moment.book == game.book
        for kind, text in moment.told()[1]
        if kind == "outcome"
    ]
    counts = {"undo": record.undos, "retry": record.retries, "rewind": record.rewinds, "restart": record.restarts}
    counts |= {"reload": record.reloads, "by-hand change": game.by_hand}
    used = listed(f"{aid} ×{count}" for aid, count in counts.items() if count)
    ways = ["One life."] * game.one_life + ["Your own dice."] * game.dice.own
    ways.append(f"You used {used}." if used else "No undo, retry, rewind, reload or by-hand change.")
    parts = [
        ("How it was played", " ".join(ways)),
        (f"The route: {counted(len(route), 'section')}", " → ".join(route)),
        (counted(len(fights), "fight"), "\n".join(fights)),
        ("The last chart", "\n".join(f"- {escape(line)}" for line in hero_lines(session.context))),
    ]
    return "\n\n".join(f"# {title}\n\n{text}" for title, text in parts)

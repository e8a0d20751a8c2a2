"""The journal: the player's notes, and a search of them and of all that has been read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import InstanceOf

from turnto.book.prose import escape, plain
from turnto.session import Session
from turnto.view.models import View
from turnto.view.story import worded

_SHOWN_BEFORE, _SHOWN_AFTER = 70, 90


class NoteView(NamedTuple):
    book: str
    section: int
    text: str


class JournalView(View):
    """The notes, latest first."""

    notes: tuple[InstanceOf[NoteView], ...]
    earlier_notes: tuple[InstanceOf[NoteView], ...]
    """From this hero's earlier books."""


@dataclass(frozen=True)
class Hit:
    """The words that were searched for, with those around them. With no `section`, they are in the introduction."""

    section: int | None
    before: str
    found: str
    after: str
    is_note: bool = False


def journal_view(session: Session) -> JournalView:
    notes, earlier = (
        tuple(NoteView(note.book, note.section, note.text) for note in reversed(written))
        for written in (session.notes, session.earlier_notes)
    )
    return JournalView(notes=notes, earlier_notes=earlier)


def search(session: Session, words: str) -> list[Hit]:
    """Finds the words in the notes, and in all the text read so far in this attempt or any other."""
    loose = r"\s+".join(re.sub("['‘’]", "['‘’]", re.escape(word)) for word in words.split())
    if not loose:
        return []
    pattern = re.compile(loose, re.IGNORECASE)
    hits = [_hit(pattern, note.section, note.text, is_note=True) for note in session.notes]
    # Taking the markup out is slow, so a rough match comes first.
    hits += [
        _hit(pattern, section, plain(text), is_note=False)
        for section, text in _texts_read(session)
        if pattern.search(text.replace("*", ""))
    ]
    return [hit for hit in hits if hit]


def _texts_read(session: Session) -> Iterator[tuple[int | None, str]]:
    """The introduction, then each section seen: every wording of it that was met, and its choices."""
    book = session.context.book
    yield None, book.intro
    for number, readings in session.memory.seen.items():
        if section := book.sections.get(number):
            choices = [escape(choice.text) for choice in session.memory.choices_seen(book, number)]
            yield number, "\n\n".join([*(worded(section, passages) for passages in sorted(readings)), *choices])


def _hit(pattern: re.Pattern[str], section: int | None, text: str, *, is_note: bool) -> Hit | None:
    text = " ".join(text.split())
    found = pattern.search(text)
    if not found:
        return None
    before, after = text[: found.start()], text[found.end() :]
    if len(before) >= _SHOWN_BEFORE:
        before = f"…{before[-_SHOWN_BEFORE:].partition(' ')[2]}"
    if len(after) >= _SHOWN_AFTER:
        after = f"{after[:_SHOWN_AFTER].rpartition(' ')[0]}…"
    return Hit(section, before, found[0], after, is_note)

"""What a wide terminal shows beside the story: a picture, the map round the hero, and the latest notes."""

from pathlib import Path
from typing import NamedTuple

from turnto.session import Session
from turnto.view.action_chart import Entry, disciplines
from turnto.view.journal import NoteView, journal_view
from turnto.view.route import MapView, map_view
from turnto.view.story import pictures_at_hand


class MarginView(NamedTuple):
    picture: Path | None
    """The section's first, or else the book's map, if the library has it."""
    caption: str
    is_books_map: bool
    map: MapView
    notes: tuple[NoteView, ...]
    """Latest first."""
    disciplines: tuple[Entry, ...]


def margin_view(session: Session) -> MarginView:
    context = session.context
    held = ((picture, path) for picture in pictures_at_hand(context) if (path := session.loaded.asset(picture.file)))
    picture, path = next(held, (None, None))
    return MarginView(
        path,
        picture.caption if picture else "",
        picture not in context.section.pictures,
        map_view(session),
        journal_view(session).notes,
        disciplines(context, context.hero.disciplines),
    )

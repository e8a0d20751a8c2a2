"""What a wide terminal shows beside the story: a picture, the plan, the route, and the latest notes."""

from pathlib import Path
from typing import NamedTuple

from turnto.session import Session
from turnto.session.places import exits
from turnto.view.action_chart import Entry, disciplines
from turnto.view.journal import NoteView, journal_view
from turnto.view.plan.model import PlanView, plan_view
from turnto.view.route import MapView, map_view
from turnto.view.story import pictures_at_hand


class MarginView(NamedTuple):
    picture: Path | None
    """The section's first, or else the book's map, if the library has it."""
    caption: str
    is_books_map: bool
    map: MapView
    plan: PlanView | None
    """None until some direction is known."""
    notes: tuple[NoteView, ...]
    """Latest first."""
    disciplines: tuple[Entry, ...]


def _plan(session: Session) -> PlanView | None:
    book, memory = session.context.book, session.memory
    has_ways = memory.ways or any(exits(book, memory, number) for number in memory.seen)
    return plan_view(session) if has_ways else None


def margin_view(session: Session) -> MarginView:
    context = session.context
    held = ((picture, path) for picture in pictures_at_hand(context) if (path := session.loaded.asset(picture.file)))
    picture, path = next(held, (None, None))
    return MarginView(
        path,
        picture.caption if picture else "",
        picture not in context.section.pictures,
        map_view(session),
        _plan(session),
        journal_view(session).notes,
        disciplines(context, context.hero.disciplines),
    )

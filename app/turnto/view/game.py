"""The view of a whole game, for every front end."""

from datetime import UTC, datetime, timedelta

from turnto.rules import Action
from turnto.rules.chance import roll_odds
from turnto.rules.combat.odds import exit_odds
from turnto.session import Session
from turnto.storage.settings import Settings
from turnto.view import rows, story
from turnto.view.chart import chart_view
from turnto.view.log import log_view
from turnto.view.models import GameView, Row, StoryView
from turnto.view.pack import pack_view


def game_view(
    session: Session, settings: Settings, after: Action | None = None, shown: GameView | None = None
) -> GameView:
    """What the player sees now. `after` is the action just done, and `shown` the view that this one replaces."""
    context, previous = session.context, session.previous
    before = previous.hero if previous and previous.book == session.game.book else None
    log = log_view(session, with_odds=settings.odds)
    outcomes = tuple(roll_odds(context)) if settings.odds else ()
    exits = exit_odds(context) if settings.odds else {}
    offers = session.actions()
    offered = rows.offered_rows(session, offers)
    section_rows = rows.section_rows(session, offers, offered, log.fight and log.fight.odds, outcomes, exits)
    arrived = _has_arrived(session, after, shown)
    last_option = rows.last_option(shown.story, after) if shown and not arrived else None
    cursor = rows.safe_cursor(session, offers, section_rows, after, last_option, arrived=arrived)
    return GameView.model_construct(
        story=_story_view(session, settings, section_rows, cursor, last_option, arrived=arrived),
        chart=chart_view(context, before, name=session.save.hero_name),
        pack=pack_view(context, before),
        log=log,
        offers=offered,
        roll_odds=outcomes,
        exit_odds=tuple(sorted(exits.items())),
        status=session.game.status,
        rules=context.rules.id,
        by_hand=context.by_hand,
        can_go_back=not session.no_going_back,
        warning=session.warning,
        book_fault=session.manuscript.fault,
    )


def _has_arrived(session: Session, after: Action | None, shown: GameView | None) -> bool:
    if not shown or (shown.story.book, shown.story.section) != (session.game.book, session.game.visit.section):
        return True
    return after is not None and any(event.kind == "arrival" for event in session.events)


def _was_read_before(session: Session) -> bool:
    """Whether the player has ever left this section or died in it before, or is in the middle of its fight."""
    game, memory = session.game, session.memory
    here = game.visit.section
    earlier_deaths = memory.deaths[here] - 1 if game.status == "dead" else memory.deaths[here]
    has_left = any((here, target) in memory.tried for target in session.context.section.links)
    return has_left or earlier_deaths > 0 or session.context.on_paper or bool(game.fight and game.fight.round)


def _story_view(
    session: Session,
    settings: Settings,
    section_rows: tuple[Row, ...],
    cursor: int | None,
    last_option: Action | None,
    *,
    arrived: bool,
) -> StoryView:
    context, game = session.context, session.game
    book, section = context.book, context.section
    text = story.front_matter(book) if game.creation else story.section_text(context)
    return StoryView.model_construct(
        book=game.book,
        title=book.title,
        section=game.visit.section,
        moment=session.save.history.latest[-1].id,
        arrived=arrived,
        read_before=_was_read_before(session),
        text=text,
        text_above_rows=story.above_rows(context, text, section_rows),
        text_width=settings.text_width,
        notice="" if game.creation else section.notice,
        notes=() if game.creation else session.memory.notes_at(game.visit.section),
        tip="" if game.creation else section.tip,
        book_notice=story.book_notice(book) if game.visit.came_from is None else "",
        # Project Aon's captions stand in the text, where their pictures do.
        captions=() if book.prints_foes else tuple(picture.caption for picture in section.pictures),
        footnotes=0 if game.creation else len(section.footnotes),
        has_pictures=bool(section.pictures),
        pdf_page=section.page,
        ending=game.ending,
        rows=section_rows,
        cursor=cursor,
        last_option=last_option,
    )


def after_a_break(session: Session) -> bool:
    """Whether the game was last played so long ago that a recap is due."""
    return datetime.now(UTC) - session.save.saved_at >= timedelta(days=1) and not session.game.creation

"""A reply as one JSON object."""

from typing import Any

from turnto.book.prose import plain
from turnto.lines.console import Console, Reply
from turnto.rules import Offered
from turnto.view import chart, story


def as_json(console: Console, reply: Reply) -> dict[str, Any]:
    session = console.session
    context, game = session.context, session.game
    return {
        "ok": reply.error is None,
        "error": reply.error,
        "book": game.book,
        "section": game.visit.section,
        "status": game.status,
        "text": plain(story.front_matter(context.book) if game.creation else story.section_text(context)),
        "events": reply.lines,
        "actions": [_action(offered) for offered in session.actions()],
        "chart": chart.chart_json(context)
        | {"notes": [note.text for note in (*session.earlier_notes, *session.notes)]},
        "fight": chart.fight_json(context, console.fight_odds()),
        "odds": [chart.outcome_json(outcome) for outcome in console.roll_odds()],
        "refereed": not context.by_hand,
        "notice": None if game.creation else context.section.notice or None,
        "footnotes": 0 if game.creation else len(context.section.footnotes),
        "record": session.save.record.model_dump() | {"by_hand": game.by_hand},
        "warning": session.warning,
        "data": reply.data,
    }


def _action(offered: Offered) -> dict[str, Any]:
    entry = {"command": offered.command, "label": offered.label, "enabled": offered.enabled, "reason": offered.reason}
    return entry | ({"input": {"min": offered.input[0], "max": offered.input[1]}} if offered.input else {})

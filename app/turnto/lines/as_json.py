"""A reply as one JSON object."""

from typing import Any

from turnto.book.prose import plain
from turnto.lines.console import Console, Reply, roll_odds_json
from turnto.view.models import FightView, GameView, Row


def as_json(console: Console, reply: Reply) -> dict[str, Any]:
    session, view = console.session, console.view()
    notes = [note.text for note in (*session.earlier_notes, *session.notes)]
    return {
        "ok": reply.error is None,
        "error": reply.error,
        "book": view.story.book,
        "rules": view.rules,
        "section": view.story.section,
        "status": view.status,
        "text": plain(view.story.text),
        "events": [*reply.news, *reply.lines],
        "actions": [_action(row) for row in view.offers],
        "chart": _chart(view) | {"notes": notes},
        "fight": _fight(view.log.fight) | {"exits": _exits(view)} if view.log.fight else None,
        "odds": roll_odds_json(view),
        "refereed": not view.by_hand,
        "notice": view.story.notice or None,
        "notes": list(view.story.notes),
        "footnotes": view.story.footnotes,
        "record": session.save.record.model_dump() | {"by_hand": session.game.by_hand},
        "warning": view.warning,
        "book_fault": view.book_fault,
        "data": reply.data,
    }


def _action(row: Row) -> dict[str, Any]:
    entry = {"command": str(row.action), "label": row.label, "enabled": row.reason is None, "reason": row.reason}
    entry["hint"] = row.hint or None
    if row.direction:
        entry["way"] = row.direction
    return entry | ({"input": {"min": row.input[0], "max": row.input[1]}} if row.input else {})


def _chart(view: GameView) -> dict[str, Any]:
    chart, pack = view.chart, view.pack
    shelves = {shelf.key: [pack.listed_name(name) for name in shelf.items] for shelf in pack.shelves}
    return {
        "name": chart.name,
        "stats": {score.key: {"current": score.current, "initial": score.initial} for score in chart.scores},
        "disciplines": list(chart.disciplines),
        "rank": chart.rank,
        **{key: shelves.get(key, []) for key in ("weapons", "backpack", "special", "states")},
        "wielded": pack.wielded and pack.listed_name(pack.wielded),
        "has_backpack": pack.has_backpack,
        "safekeeping": shelves.get("safekeeping", []),
        "gold": pack.gold,
        "coins": {coins.key: coins.number for coins in pack.coins},
        "stored_gold": pack.stored_gold,
        "arrows": dict(pack.ammunition).get("arrows", 0),
        "ammunition": dict(pack.ammunition),
        "former_disciplines": list(chart.former_disciplines),
        "counters": dict(chart.counters),
        "circles": list(chart.circles),
        "powers": [power.key for power in chart.powers if power.on],
    }


def _exits(view: GameView) -> list[dict[str, Any]]:
    return [{"section": section, "chance": round(chance, 6)} for section, chance in view.exit_odds]


def _fight(fight: FightView) -> dict[str, Any]:
    return {
        "round": fight.round,
        "ratio": fight.ratio,
        "win_chance": round(fight.odds.survive, 6) if fight.odds else None,
        "expected_loss": round(fight.odds.expected_loss, 4) if fight.odds else None,
        "target": fight.target + 1,
        "points": fight.points,
        "double": fight.double,
        "outcome": fight.outcome,
        "enemies": [{"name": foe.name, "skill": foe.skill, "health": foe.health} for foe in fight.foes],
    }

"""The action chart as an HTML page to print."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from string import Template

from turnto import paths
from turnto.errors import Refused, reason_of
from turnto.session import Session
from turnto.storage.files import write_atomically
from turnto.view.chart import chart_view
from turnto.view.models import ChartView, PackView, Shelf
from turnto.view.pack import effects, pack_view

_SPARE_LINES = 2


def export_chart(session: Session) -> Path:
    """Writes the page, in place of this hero's last one for this book. Returns its path."""
    path = paths.home() / "charts" / f"{session.game.book}.{session.save.hero_id}.html"
    try:
        write_atomically(path, chart_page(session))
    except OSError as error:
        raise Refused(f"{path} could not be written: {reason_of(error)}.") from None
    return path


def chart_page(session: Session) -> str:
    context, game = session.context, session.game
    chart, pack = chart_view(context, name=session.save.hero_name), pack_view(context)
    place = context.book.title if game.creation else f"{context.book.title}, section {game.visit.section}"
    notes = [(note.text, f"section {note.section}") for note in session.notes]
    notes += [(note.text, "an earlier book") for note in session.earlier_notes]
    boxes = [*_training(session, chart), *(_shelf(session, pack, shelf) for shelf in pack.shelves)]
    return Template((paths.CONTENT / "chart.html").read_text(encoding="utf-8")).substitute(
        name=escape(chart.name),
        standing=escape(f"{chart.rank} · {place}" if chart.rank else place),
        figures="\n".join(_figures(session, chart, pack)),
        boxes="\n".join(boxes),
        notes=_box("Notes", notes, len(notes) + _SPARE_LINES),
    )


def _figures(session: Session, chart: ChartView, pack: PackView) -> Iterator[str]:
    counters = session.game.hero.counters
    figures = [(score.name, score.current, "" if score.uncapped else f"of {score.initial}") for score in chart.scores]
    figures.append((pack.gold_name, pack.gold, f"at most {pack.max_gold}" if pack.max_gold else ""))
    figures += [(name, number, "") for name, number in pack.other_money]
    figures += [(name.replace("_", " "), counters.get(name, 0), "") for name in session.context.book.shown_counters]
    for name, value, limit in figures:
        yield f"<div><h2>{escape(name)}</h2><b>{value}</b><small>{limit}</small></div>"


def _training(session: Session, chart: ChartView) -> Iterator[str]:
    context = session.context
    about = {context.full_name(name): rule.about for name, rule in context.rules.all_disciplines.items()}
    for title, names in (
        ("Disciplines", chart.disciplines),
        (chart.former_title, chart.former_disciplines),
        ("Circles", chart.circles),
    ):
        if names:
            yield _box(title, [(name, about.get(name, "")) for name in names])


def _shelf(session: Session, pack: PackView, shelf: Shelf) -> str:
    context, rows = session.context, []
    for one in shelf.carried:
        remarks = ("in hand" if one.in_hand else "", effects(context, context.item(one.name)))
        count = f" ×{one.number}" if one.number > 1 else ""
        rows.append((pack.listed_name(one.name) + count, ", ".join(filter(None, remarks))))
    return _box(shelf.title, rows, len(rows) + _SPARE_LINES, shelf.fill)


def _box(title: str, rows: Iterable[tuple[str, str]], lines: int = 0, fill: str = "") -> str:
    """A ruled list of names with remarks, filled up to `lines` with blank ones for a pencil."""
    items = [f"<li>{escape(name)} <small>{escape(remark)}</small></li>" for name, remark in rows]
    items += ["<li></li>" for _ in range(len(items), lines)]
    return f"<section><h2>{escape(title)} <small>{escape(fill)}</small></h2><ul>{''.join(items)}</ul></section>"

"""The plan in lines of text: places as name plates, joined by passages."""

from collections import defaultdict
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from turnto.ui.typeset import Line, Span, clip, width_of
from turnto.view.plan.layout import LEVEL_GAP, Point
from turnto.view.plan.model import Exit, PlanPlace, PlanView, Traces
from turnto.view.plan.routing import PITCH, Track, beside, cell_of, tracks

NAME_WIDTH = 18
_ARMS = {(0, 1): "n", (1, 0): "e", (0, -1): "s", (-1, 0): "w"}
_JOINTS = {
    **{"ns": "│", "ew": "─", "en": "╰", "nw": "╯", "es": "╭", "sw": "╮"},
    **{"ens": "├", "nsw": "┤", "enw": "┴", "esw": "┬", "ensw": "┼"},
}
# Most actions add no passage.
_tracks = lru_cache(maxsize=1)(tracks)


class Drawing(NamedTuple):
    lines: list[Line]
    width: int
    plates: list[Region]
    """Where each place is."""
    hero: Region


class _Cell(NamedTuple):
    """What stands at one point of the grid, and the roles of the lines that run from it to the west and east."""

    face: Line
    west: str = ""
    east: str = ""


_UNTRIED = {
    **dict.fromkeys(("north", "south"), _Cell([("?", "info bold")])),
    "east": _Cell([("╌", "info"), ("?", "info bold")], west="info"),
    "west": _Cell([("?", "info bold"), ("╌", "info")], east="info"),
}


def draw_plan(plan: PlanView, *, name_width: int = NAME_WIDTH, selected: int | None = None) -> Drawing:
    """With no `name_width`, places are drawn as their marks alone."""
    if not plan.places:
        return Drawing([], 0, [], Region())
    points = [cell_of(place.position) for place in plan.places]
    untried = {
        beside(point, direction): direction
        for point, place in zip(points, plan.places, strict=True)
        for direction in place.untried
        if direction not in ("up", "down")
    }
    links = tuple(passage.link for passage in plan.passages)
    laid = _tracks(tuple(place.position for place in plan.places), links, frozenset(untried))
    cells = _passage_cells(plan, laid)
    for point, direction in untried.items():
        cells[point] = _UNTRIED[direction]
    hero = points[plan.nearest]
    for passage, track in zip(plan.passages, laid, strict=True):
        if track and (marks := _marks(passage.traces)):
            middle = track[len(track) // 2]
            cells[middle] = cells[middle]._replace(face=marks)
            hero = middle if passage.traces.here else hero
    for index, (point, place) in enumerate(zip(points, plan.places, strict=True)):
        plate = _plate(plan, index, name_width, is_selected=index == selected)
        west, east = cells.get(point, _Cell([]))[1:]
        sides = dict.fromkeys(place.untried, "info")
        cells[point] = _Cell(plate, sides.get("west", west), sides.get("east", east))
    lines, regions = _by_levels(plan, cells)
    return Drawing(lines, max(map(width_of, lines)), [regions[point] for point in points], regions[hero])


def legend(plan: PlanView) -> list[tuple[Span, str]]:
    """The marks, with their meanings. The rarer ones are explained only once the plan has them."""
    marks = "".join(exit_mark(exit) for place in plan.places for exit in place.exits)
    entries = [
        (True, ("@", "accent bold"), "you"),
        (True, ("?", "info bold"), "not tried"),
        (True, ("†", "bad bold"), "death"),
        (True, ("*", "good bold"), "note"),
        (any(place.traces.victory for place in plan.places), ("★", "good bold"), "victory"),
        ("▲" in marks or "▼" in marks, ("▲a ▼a", "info"), "up, down"),
        ("»" in marks, ("»a «a", "info"), "from, to: way unknown"),
        (True, ("─│─", "dim"), "no junction"),
        (not all(place.traces.on_route for place in plan.places), (" dim ", "dim cursor"), "seen earlier"),
    ]
    return [(mark, meaning) for shown, mark, meaning in entries if shown]


def _marks(traces: Traces) -> Line:
    marks = [
        (traces.here, ("@", "accent bold")),
        (traces.deaths, ("†", "bad bold")),
        (traces.victory, ("★", "good bold")),
        (traces.notes, ("*", "good bold")),
    ]
    return [mark for shown, mark in marks if shown]


def exit_mark(exit: Exit) -> str:
    """The sign of an exit that is not drawn as a line."""
    climb = next((step for step in exit.way if step in ("up", "down")), None)
    if climb:
        return ("▲" if climb == "up" else "▼") + (exit.tag or "?")
    return "" if exit.way else ("«" if exit.is_arrival else "»") + exit.tag


def _plate(plan: PlanView, index: int, name_width: int, *, is_selected: bool) -> Line:
    place: PlanPlace = plan.places[index]
    traces = place.traces
    on_stairs = [one.traces for one in plan.passages if one.link.start == index and not one.link.is_flat]
    marks = list(dict.fromkeys(mark for one in (traces, *on_stairs) for mark in _marks(one)))
    roles = "accent bold" if traces.here else "" if traces.on_route else "dim"
    name = clip([(place.label or str(traces.sections[0]), roles)], name_width) if name_width else []
    parts = [marks, name, *([(mark, "info")] for mark in map(exit_mark, place.exits) if mark)]
    face = [span for part in parts if part for span in (*part, (" ", ""))][:-1] or [("·", roles)]
    if is_selected:
        return [(text, "accent bold reverse") for text, _ in ((" ", ""), *face, (" ", ""))]
    return [(text, f"{roles} cursor") for text, roles in ((" ", ""), *face, (" ", ""))]


def _passage_cells(plan: PlanView, laid: list[Track]) -> dict[Point, _Cell]:
    arms: dict[Point, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for number, track in enumerate(laid):
        for (x, y), (far_x, far_y) in (*pairwise(track), *pairwise(reversed(track))):
            arms[x, y][number].add(_ARMS[far_x - x, far_y - y])
    cells = {}
    for point, by_passage in arms.items():
        each = sorted("".join(sorted(own)) for own in by_passage.values())
        together = "".join(sorted({*"".join(each)}))
        face = "│" if each == ["ew", "ns"] else _JOINTS.get(together, "")
        cells[point] = _Cell([(face, "dim")], *("dim" if arm in together else "" for arm in "we"))
    return cells


def _by_levels(plan: PlanView, cells: dict[Point, _Cell]) -> tuple[list[Line], dict[Point, Region]]:
    """Sets out each level by itself under its title, so that one level's long names do not widen another."""
    if not plan.has_levels:
        return _set_out(cells)
    tops = {place.position.level: cell_of(place.position)[1] for place in sorted(plan.places, key=_northing)}
    ceilings = {level: y + LEVEL_GAP * PITCH // 2 for level, y in sorted(tops.items())}
    own: dict[int, dict[Point, _Cell]] = defaultdict(dict)
    for point, cell in cells.items():
        own[next(level for level, ceiling in ceilings.items() if point[1] <= ceiling)][point] = cell
    parts = {level: _set_out(own[level]) for level in reversed(ceilings)}
    whole = max(max(width_of(lines[0]), len(level_name(level)) + 2) for level, (lines, _) in parts.items())
    drawn: list[Line] = []
    found: dict[Point, Region] = {}
    for level, (lines, regions) in parts.items():
        title, indent = level_name(level), (whole - width_of(lines[0])) // 2
        drawn += [[], [(f"{title} ", "dim italic"), ("┈" * (whole - len(title) - 1), "rule")]]
        found |= {point: region.translate((indent, len(drawn) - 1)) for point, region in regions.items()}
        drawn += [[(" " * indent, ""), *line] for line in lines]
    return drawn[1:], found


def _northing(place: PlanPlace) -> int:
    return place.position.y


def level_name(level: int) -> str:
    if not level:
        return "Starting level"
    return f"{abs(level)} level{'s' if abs(level) > 1 else ''} {'up' if level > 0 else 'down'}"


def _set_out(cells: dict[Point, _Cell]) -> tuple[list[Line], dict[Point, Region]]:
    """Makes each column as wide as what stands in it, and leaves out rows that only lengthen a passage."""
    widths: dict[int, int] = {}
    for (x, _), (face, _, _) in cells.items():
        widths[x] = max(widths.get(x, 1), width_of(face))
    columns = range(min(widths), max(widths) + 1)
    starts = dict(zip(columns, accumulate((widths.get(x, 1) for x in columns), initial=0), strict=False))
    needed = {y for (_, y), cell in cells.items() if cell.face[0][0] != "│" or cell.east}
    rows = sorted(needed | {y + 1 for y in needed if y + 1 not in needed and y < max(needed)}, reverse=True)
    lines: list[Line] = []
    regions = {}
    for y in rows:
        line: Line = []
        for x in columns:
            width = widths.get(x, 1)
            if not (cell := cells.get((x, y))):
                _add(line, (" " * width, ""))
                continue
            size = width_of(cell.face)
            left = (width - 1) // 2 - (size - 1) // 2
            regions[x, y] = Region(starts[x] + left, len(lines), size, 1)
            for span in (_run(cell.west, left), *cell.face, _run(cell.east, width - size - left)):
                _add(line, span)
        lines.append(line)
    return lines, regions


def _run(roles: str, length: int) -> Span:
    return {"": " ", "info": "╌"}.get(roles, "─") * length, roles


def _add(line: Line, span: Span) -> None:
    if line and line[-1][1] == span[1]:
        line[-1] = (line[-1][0] + span[0], span[1])
    elif span[0]:
        line.append(span)


def window(line: Line, left: int, width: int) -> Line:
    """The part of a line that lies in those columns. A negative `left` indents it."""
    shown: Line = [(" " * -left, "")] if left < 0 else []
    start = 0
    for text, roles in line:
        end = start + cell_len(text)
        if end > left and start < left + width:
            shown.append((Strip([Segment(text)]).crop(max(0, left - start), left + width - start).text, roles))
        start = end
    return shown

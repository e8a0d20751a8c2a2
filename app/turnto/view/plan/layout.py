"""Giving each place a point, so that as many passages as possible run the way that they were walked.

No passage has a length. Each only says that one place is level with another, or beyond it. So passages stretch until
a loop closes, and two places that would fall on one point are pushed apart.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple

from turnto.book.compass import OPPOSITE, STEPS, Way

Point = tuple[int, int]
LEVEL_GAP = 4
"""Between two levels: room for any detour of a passage on either."""


class Link(NamedTuple):
    """A passage between two places, which are given by their indexes."""

    start: int
    end: int
    way: Way

    @property
    def is_flat(self) -> bool:
        """Whether it is drawn as a line, being neither stairs nor a jump."""
        return bool(self.way) and all(step in STEPS for step in self.way)


class Position(NamedTuple):
    x: int
    y: int
    level: int


def positions(count: int, links: Sequence[Link]) -> list[Position]:
    """Parts that only stairs or jumps join are set apart: side by side, with a higher level further up."""
    parts = _parts(count, links)
    levels = _levels(parts, links)
    found: dict[int, Position] = {}
    top = 0
    for level in sorted(set(levels), reverse=True):
        left, bottom = 0, top
        for part in (part for part, its_level in zip(parts, levels, strict=True) if its_level == level):
            points = _points(part, [link for link in links if link.is_flat and link.start in part])
            xs, ys = zip(*points.values(), strict=True)
            west, north = min(xs), max(ys)
            found |= {place: Position(x - west + left, y - north + top, level) for place, (x, y) in points.items()}
            left, bottom = left + max(xs) - west + 2, min(bottom, top - north + min(ys))
        top = bottom - LEVEL_GAP
    return [Position(found[n].x - found[0].x, found[n].y - found[0].y, found[n].level) for n in range(count)]


def _parts(count: int, links: Sequence[Link]) -> list[set[int]]:
    part_of = [{place} for place in range(count)]
    for link in links:
        if link.is_flat and part_of[link.start] is not part_of[link.end]:
            smaller, larger = sorted((part_of[link.start], part_of[link.end]), key=len)
            larger |= smaller
            for place in smaller:
                part_of[place] = larger
    return list({id(part): part for part in part_of}.values())


def _levels(parts: list[set[int]], links: Sequence[Link]) -> list[int]:
    """Stairs say how one part lies to another. A jump is taken to stay on its level, unless stairs say otherwise."""
    index = {place: number for number, part in enumerate(parts) for place in part}
    between = sorted((link for link in links if index[link.start] != index[link.end]), key=lambda link: not link.way)
    levels: dict[int, int] = {}
    while len(levels) < len(parts):
        link = next((one for one in between if (index[one.start] in levels) != (index[one.end] in levels)), None)
        if link is None:
            levels[next(number for number in range(len(parts)) if number not in levels)] = 0
            continue
        start, end, rise = index[link.start], index[link.end], link.way.count("up") - link.way.count("down")
        if start in levels:
            levels[end] = levels[start] + rise
        else:
            levels[start] = levels[end] - rise
    return [levels[number] for number in range(len(parts))]


class _Axis:
    """What is known along one axis: which places are in line, and which lines lie beyond which."""

    def __init__(self, places: set[int]) -> None:
        self.line = {place: place for place in sorted(places)}
        self._beyond: dict[int, set[int]] = {place: set() for place in self.line}

    def _leads(self, start: int, goal: int) -> bool:
        seen, waiting = {start}, [start]
        while waiting and goal not in seen:
            fresh = self._beyond[waiting.pop()] - seen
            seen |= fresh
            waiting += fresh
        return goal in seen

    def order(self, lesser: int, greater: int) -> bool:
        """Puts one place beyond another. Returns False if what is known already forbids it."""
        if self._leads(self.line[greater], self.line[lesser]):
            return False
        self._beyond[self.line[lesser]].add(self.line[greater])
        return True

    def align(self, one: int, other: int, across: "_Axis") -> None:
        """Puts two places in line, unless that is forbidden or would put any two places on one point."""
        kept, dropped = sorted((self.line[one], self.line[other]))
        if self._leads(kept, dropped) or self._leads(dropped, kept):
            return
        members = [place for place, line in self.line.items() if line in (kept, dropped)]
        if len({across.line[place] for place in members}) < len(members):
            return
        self.line.update(dict.fromkeys(members, kept))
        self._beyond[kept] |= self._beyond.pop(dropped)
        for lines in self._beyond.values():
            if dropped in lines:
                lines.remove(dropped)
                lines.add(kept)

    def values(self) -> dict[int, int]:
        """Each place's coordinate, with the passages kept short."""
        before: dict[int, set[int]] = {line: set() for line in self._beyond}
        for line, later in self._beyond.items():
            for other in later:
                before[other].add(line)
        order = list(TopologicalSorter(before).static_order())
        value: dict[int, int] = {}
        for line in order:
            value[line] = max((value[other] + 1 for other in before[line]), default=0)
        for line in reversed(order):
            if self._beyond[line] and len(self._beyond[line]) >= len(before[line]):
                value[line] = min(value[other] for other in self._beyond[line]) - 1
        for line in order:
            if len(self._beyond[line]) < len(before[line]):
                value[line] = max(value[other] for other in before[line]) + 1
        return {place: value[line] for place, line in self.line.items()}


def _points(places: set[int], links: list[Link]) -> dict[int, Point]:
    axes = _Axis(places), _Axis(places)
    _constrain(axes, links)
    neighbours = defaultdict(list)
    for start, end, _ in links:
        neighbours[start].append(end)
        neighbours[end].append(start)
    while True:
        xs, ys = (axis.values() for axis in axes)
        points = {place: (xs[place], ys[place]) for place in xs}
        clashes = list(_clashes(points, links))
        parted = [_part(axes, points, neighbours[place], place, other, along) for place, other, along in clashes]
        if not any(parted):
            return points


def _constrain(axes: tuple[_Axis, _Axis], links: list[Link]) -> None:
    """Takes in each passage as far as the earlier ones allow. The straight ones go first, as they say the most."""
    used: set[tuple[int, str]] = set()
    loose = []
    for start, end, way in sorted(links, key=lambda link: len(link.way) > 1):
        doors = {(start, way[0]), (end, OPPOSITE[way[-1]])}
        for number, axis in enumerate(axes):
            signs = {STEPS[step][number] for step in way} - {0}
            if len(signs) == 1:
                axis.order(*((start, end) if signs == {1} else (end, start)))
            elif signs:
                loose.append((number, start, end))
            elif used.isdisjoint(doors):
                axis.align(start, end, axes[1 - number])
            else:
                # A second passage from one door forks off to the side.
                axis.order(start, end)
        used |= doors
    for number, start, end in loose:
        axes[number].align(start, end, axes[1 - number])


def _clashes(points: dict[int, Point], links: list[Link]) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """Each place that lies on another or on a straight passage, with that one, and the axes that could part them."""
    at: dict[Point, int] = {}
    for place, point in points.items():
        if at.setdefault(point, place) != place:
            yield place, at[point], (0, 1)
    for start, end, way in links:
        (x, y), (far_x, far_y), (dx, dy) = points[start], points[end], STEPS[way[0]]
        length = (far_x - x) * dx + (far_y - y) * dy
        if len(way) == 1 and (x + dx * length, y + dy * length) == (far_x, far_y):
            between = (at.get((x + dx * step, y + dy * step)) for step in range(1, length))
            yield from ((place, start, (1,) if dx else (0,)) for place in between if place is not None)


def _part(
    axes: tuple[_Axis, _Axis], points: dict[int, Point], near: list[int], place: int, other: int, along: tuple[int, ...]
) -> bool:
    """Moves a place off another, for choice back towards its own neighbours. Returns whether it could."""
    pull = [sum(points[one][number] - points[place][number] for one in near) for number in (0, 1)]
    for number in sorted(along, key=lambda number: not pull[number]):
        pair = (other, place) if pull[number] >= 0 else (place, other)
        if axes[number].order(*pair) or axes[number].order(*reversed(pair)):
            return True
    return False

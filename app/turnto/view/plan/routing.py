"""Finding a track for each passage, on a grid that has lanes between the places."""

import heapq
import math
from collections.abc import Collection, Sequence
from itertools import pairwise

from turnto.book.compass import OPPOSITE, STEPS
from turnto.book.model import Direction
from turnto.view.plan.layout import Link, Point, Position

PITCH = 4
"""From one place to the next: a doorstep, a lane and another doorstep lie between them."""
_BEND, _CROSSING, _DOORSTEP, _OVERLAP = 3, 4, 6, 40
_DETOUR = 2 * PITCH - 1
_PATIENCE, _HASTE = 600, 12

Track = tuple[Point, ...]


def cell_of(position: Position) -> Point:
    return position.x * PITCH, position.y * PITCH


def beside(cell: Point, direction: Direction) -> Point:
    return cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1]


def tracks(positions: Sequence[Position], links: Sequence[Link], exits: Collection[Point]) -> list[Track]:
    """The cells of each link, from place to place. Stairs and jumps have none. `exits` are cells to keep clear."""
    cells = [cell_of(position) for position in positions]
    doors = {
        link: (beside(cells[link.start], link.way[0]), beside(cells[link.end], OPPOSITE[link.way[-1]]))
        for link in links
        if link.is_flat
    }
    grid = _Grid({*cells, *exits}, {cell for pair in doors.values() for cell in pair})
    found: dict[Link, Track] = {}
    for link, (first, last) in doors.items():
        if straight := grid.straight(first, last, link):
            found[link] = grid.lay((cells[link.start], *straight, cells[link.end]))
    for link, (first, last) in doors.items():
        if link not in found:
            found[link] = grid.lay((cells[link.start], *grid.search(first, last, link), cells[link.end]))
    return [found.get(link, ()) for link in links]


class _Grid:
    def __init__(self, blocked: set[Point], doorsteps: set[Point]) -> None:
        self._blocked, self._doorsteps = blocked, doorsteps
        self._cells: set[Point] = set()
        self._steps: set[tuple[Point, Point]] = set()

    def lay(self, track: Track) -> Track:
        self._cells.update(track)
        self._steps.update(pairwise(track), pairwise(reversed(track)))
        return track

    def straight(self, first: Point, last: Point, link: Link) -> Track:
        """The straight track, if the passage has no bend and nothing is in its way."""
        dx, dy = STEPS[link.way[0]]
        length = (last[0] - first[0]) * dx + (last[1] - first[1]) * dy
        track = tuple((first[0] + dx * step, first[1] + dy * step) for step in range(length + 1))
        is_clear = self._blocked.isdisjoint(track) and self._steps.isdisjoint(pairwise(track))
        return track if len(link.way) == 1 and track[-1:] == (last,) and is_clear else ()

    def search(self, first: Point, last: Point, link: Link) -> Track:
        """A track with few bends and crossings. In a tangle, where the best is slow to find, a direct one does."""
        return self._search(first, last, link, 1, _PATIENCE) or self._search(first, last, link, _HASTE, math.inf)

    def _search(self, first: Point, last: Point, link: Link, haste: int, patience: float) -> Track:
        """A*, with distance counted `haste` times. Given patience it finds a track, as no lane is ever blocked."""
        xs, ys = (range(min(ends) - _DETOUR, max(ends) + _DETOUR + 1) for ends in zip(first, last, strict=True))
        arriving = STEPS[link.way[-1]]
        waiting: list[tuple[int, int, Point, Point, Track]] = [(0, 0, first, STEPS[link.way[0]], (first,))]
        done: set[tuple[Point, Point]] = set()
        while len(done) < patience:
            _, saved, cell, heading, track = heapq.heappop(waiting)
            if cell == last:
                return track
            if (cell, heading) in done:
                continue
            done.add((cell, heading))
            for step in STEPS.values():
                x, y = onto = cell[0] + step[0], cell[1] + step[1]
                is_back = step == (-heading[0], -heading[1])
                if is_back or onto in self._blocked or x not in xs or y not in ys or (onto, step) in done:
                    continue
                cost = self._cost(cell, onto, turns=step != heading) - saved
                if onto == last and step != arriving:
                    cost += _BEND
                # Of equal tracks, the one that has got furthest goes on first.
                guess = cost + haste * (abs(last[0] - x) + abs(last[1] - y))
                heapq.heappush(waiting, (guess, -cost, onto, step, (*track, onto)))
        return ()

    def _cost(self, cell: Point, onto: Point, *, turns: bool) -> int:
        cost = 1
        if turns:
            cost += _OVERLAP if cell in self._cells and cell not in self._doorsteps else _BEND
        if (cell, onto) in self._steps:
            cost += _OVERLAP
        if onto in self._cells:
            cost += _CROSSING
        if onto in self._doorsteps:
            cost += _DOORSTEP
        return cost

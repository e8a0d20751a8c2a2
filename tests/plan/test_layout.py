"""Any maze can be laid out and drawn, and one that fits on a grid is drawn true."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from turnto.book.compass import DIRECTIONS, OPPOSITE, STEPS, straightened
from turnto.view.plan.layout import Link, positions
from turnto.view.plan.routing import beside, cell_of, tracks

PLACES = 8
ways = st.lists(st.sampled_from(DIRECTIONS), max_size=3).map(lambda way: straightened(tuple(way)))
links = st.builds(Link, st.integers(0, PLACES - 1), st.integers(0, PLACES - 1), ways)


@settings(max_examples=60)
@given(st.lists(links, max_size=14, unique=True))
def test_no_places_share_a_point_and_each_passage_runs_from_door_to_door_round_them(maze):
    found = positions(PLACES, maze)
    cells = [cell_of(position) for position in found]
    assert len(set(cells)) == PLACES
    for link, track in zip(maze, tracks(found, maze, ()), strict=True):
        if link.is_flat:
            assert track[:2] == (cells[link.start], beside(cells[link.start], link.way[0]))
            assert track[-2:] == (beside(cells[link.end], OPPOSITE[link.way[-1]]), cells[link.end])
            assert all(abs(x - far_x) + abs(y - far_y) == 1 for (x, y), (far_x, far_y) in pairwise(track))
            assert set(cells).isdisjoint(track[1:-1])


@settings(max_examples=60)
@given(st.lists(st.sampled_from(list(STEPS)), max_size=40))
def test_a_walk_on_a_grid_keeps_every_direction(walk):
    here, index, maze = (0, 0), {(0, 0): 0}, {}
    for way in walk:
        there = beside(here, way)
        maze.setdefault(frozenset((here, there)), Link(index[here], index.setdefault(there, len(index)), (way,)))
        here = there
    found = positions(len(index), list(maze.values()))
    for start, end, (way,) in maze.values():
        apart = found[end].x - found[start].x, found[end].y - found[start].y
        assert tuple(max(-1, min(1, distance)) for distance in apart) == STEPS[way]


def test_a_side_is_stretched_so_that_a_loop_closes():
    ways = ["north", "north", "east", "south", "west"]
    found = positions(5, [Link(start, (start + 1) % 5, (way,)) for start, way in enumerate(ways)])
    assert [position[:2] for position in found] == [(0, 0), (0, 1), (0, 2), (1, 2), (1, 0)]

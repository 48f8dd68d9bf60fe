"""Which cells `watch` draws solid when no `wall=` is given. A wrong wall is never drawn."""

from collections import deque
from heapq import heappop, heappush
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import generate, watch
from render.stills import key_of
from watching.reading import solid_cells

WAYS = (0, 1), (1, 0), (0, -1), (-1, 0)


def beside(rows, row, col):
    near = ((row + down, col + across) for down, across in WAYS)
    return [(r, c) for r, c in near if 0 <= r < len(rows) and 0 <= c < len(rows[0])]


def cells_with(rows, value):
    return {(r, c) for r, row in enumerate(rows) for c, each in enumerate(row) if each == value}


def maze_of(wall, floor, seed=1):
    rows = generate(5, 6, seed=seed, braid=0.3).to_tiles().to_rows()
    return [[wall if value else floor for value in row] for row in rows]


def breadth_first(rows, wall, floor):
    queue, seen = deque([(1, 1)]), {(1, 1)}
    while queue:
        for r, c in beside(rows, *queue.popleft()):
            if (r, c) not in seen and rows[r][c] != wall:
                seen.add((r, c))
                queue.append((r, c))


def marking(rows, wall, floor, row=1, col=1, mark="o"):
    if rows[row][col] == floor:
        rows[row][col] = mark
        for cell in beside(rows, row, col):
            marking(rows, wall, floor, *cell, mark)


def marking_as_wall(rows, wall, floor):
    marking(rows, wall, floor, mark=wall)


@pytest.mark.parametrize("search", [breadth_first, marking, marking_as_wall])
@pytest.mark.parametrize(("wall", "floor"), [(1, 0), (0, 1), ("+", " "), ("W", "."), (".", "#")])
def test_the_wall_is_found(search, wall, floor):
    rows = watch(first := maze_of(wall, floor))
    search(rows, wall, floor)
    assert solid_cells(rows, 0) == solid_cells(rows) == cells_with(first, wall)
    assert key_of(rows.draw())[:2] == [repr(wall), repr(floor)]


def cheapest_path(rows):
    heap, done = [(0, (0, 0))], set()
    while heap:
        cost, cell = heappop(heap)
        if cell not in done:
            done.add(cell)
            for r, c in beside(rows, *cell):
                heappush(heap, (cost + int(rows[r][c]), (r, c)))


def climb(rows):
    stack, seen = [(0, 0)], {(0, 0)}
    while stack:
        row, col = stack.pop()
        for r, c in set(beside(rows, row, col)) - seen:
            if ord(str(rows[r][c])) - ord(str(rows[row][col])) <= 1:
                seen.add((r, c))
                stack.append((r, c))


def sweep_rewards(rows):
    for _ in range(3):
        [[max(rows[y][x] for y, x in beside(rows, r, c)) for c in range(6)] for r in range(5)]


@given(st.randoms(use_true_random=True), st.sampled_from([(1, 2), (0, 1), (1, 5, 9), range(10)]))
def test_costs_heights_and_rewards_have_no_wall(random, values):
    heights = "abcdefghi" if random.random() < 0.5 else range(9)
    for program, kinds in (cheapest_path, values), (climb, heights), (sweep_rewards, (-1, 0, 1)):
        rows = watch([[random.choice(kinds) for _ in range(6)] for _ in range(5)])
        program(rows)
        assert solid_cells(rows) == set()


@pytest.mark.parametrize("seed", range(10))
def test_islands_are_never_solid(seed):
    random = Random(seed)
    rows = watch(first := [[int(random.random() < 0.45) for _ in range(9)] for _ in range(8)])
    for row in range(8):
        for col in range(9):
            marking(rows, 0, 1, row, col, mark=0)
    assert not (solid_cells(rows, 0) | solid_cells(rows)) & cells_with(first, 1)


@pytest.mark.parametrize(("wall", "floor"), [(1, 0), (0, 1), ("#", " ")])
def test_a_generator_carves_floor_out_of_wall(wall, floor):
    rows, random = watch([[wall] * 11 for _ in range(9)]), Random(1)

    def carve(row, col):
        rows[row][col] = floor
        for down, across in random.sample(WAYS, 4):
            r, c = row + 2 * down, col + 2 * across
            if 0 < r < 9 and 0 < c < 11 and rows[r][c] == wall:
                rows[row + down][col + across] = floor
                carve(r, c)

    carve(1, 1)
    assert len(solid_cells(rows, 0)) == 99 and solid_cells(rows) == cells_with(rows, wall)


@given(st.integers(1, 6), st.lists(st.booleans(), max_size=10))
def test_a_path_that_is_marked_in_an_open_room_makes_no_wall(size, downs):
    rows, row, col = watch([[0] * size for _ in range(size)]), 0, 0
    for is_down in downs:
        rows[row][col] = 2
        row, col = min(size - 1, row + is_down), min(size - 1, col + (not is_down))
    assert solid_cells(rows) == set()


@pytest.mark.parametrize("rows", [[[1, 5, 9], [2, 3, 9]], ["vwx", "uyz"], [[0, 1], [1, 0]]])
def test_with_no_evidence_no_cell_is_solid(rows):
    assert solid_cells(watch(rows)) == set()

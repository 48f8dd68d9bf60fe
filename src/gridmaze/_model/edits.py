"""New grids from old ones, and `outside`, which finds the solid cells around a maze."""

from array import array
from collections.abc import Iterable
from contextlib import suppress

from attrs import evolve

from .._errors import MazeError
from .._geometry import EAST, HEADINGS, SOUTH, Cell, Heading
from .._grid import EAST_WALL, OPEN, SOUTH_WALL, Grid, check_size, pad, side_between


def set_solid(grid: Grid, cell: Cell, solid: bool) -> Grid:
    if solid and (cell == grid.start or cell in grid.goals):
        end, name = ("the start", "start") if cell == grid.start else ("a goal", "goal")
        raise MazeError(
            f"cannot put a wall on {tuple(cell)}, which is {end}; first move it with "
            f"with_ends({name}=...), or remove it with with_ends({name}=[])"
        )
    return _set_bit(grid, grid.index(cell), OPEN, not solid)


def set_thin_wall(grid: Grid, cell: Cell, side: Heading, standing: bool) -> Grid:
    """Put up or take down a thin wall, and drop the links on both of its faces."""
    other, links_before = cell.step(side), len(grid.links)
    if grid.links:
        faces = (grid.index(cell), side._direction), (grid.index(other), side.opposite._direction)
        grid = grid.replace(links={k: v for k, v in grid.links.items() if k not in faces})
    if grid.contains(other):
        return _set_bit(grid, *side_between(grid.index(cell), grid.index(other)), standing)
    if standing or len(grid.links) < links_before:
        return grid
    raise MazeError(
        f"the {side.value} side of {tuple(cell)} is the outer wall, which cannot be opened; "
        "to make the cell an exit, pass it as a goal"
    )


def _set_bit(grid: Grid, index: int, bit: int, on: bool) -> Grid:
    """Change one bit. The cached values are patched, which is quicker than making them again."""
    byte = grid.cells[index] | bit if on else grid.cells[index] & ~bit
    cells, known = _spliced(grid.cells, {index: byte}), vars(grid)
    kept: dict[str, object] = {}
    if "open_sides" in known:
        around = [index + offset for offset in (0, *grid.offsets[:4])]
        exits = {at: _exits(cells, at, grid.offsets) for at in around if 0 <= at < len(cells)}
        kept["open_sides"] = _spliced(grid.open_sides, exits)
    if bit != OPEN and on:
        kept["thin"] = True
    elif bit == OPEN and "thin" in known:
        kept["thin"] = grid.thin
    edited = grid.replace(cells=cells, ones_taken_for_walls=False, **kept)
    return keep_least_cost(grid, edited, [index])


def _spliced(table: bytes, changes: dict[int, int]) -> bytes:
    """A copy with some bytes changed, made in one pass."""
    whole, done = memoryview(table), 0
    parts: list[memoryview] = []
    for at in sorted(changes):
        parts += whole[done:at], memoryview(bytes([changes[at]]))
        done = at + 1
    return b"".join([*parts, whole[done:]])


def _exits(cells: bytes, at: int, offsets: tuple[int, ...]) -> int:
    exits = 0
    for way in range(4) if cells[at] & OPEN else ():
        holder, wall = side_between(at, there := at + offsets[way])
        exits |= bool(cells[there] & OPEN and not cells[holder] & wall) << way
    return exits


def keep_least_cost(old: Grid, new: Grid, changed: Iterable[int]) -> Grid:
    """Give the old least cost to a grid that differs in a few cells, if a cell still has it."""
    if "least_cost" not in vars(old) or not new.costs:
        return new
    least = min([old.least_cost, *(new.costs[at] for at in changed if new.cells[at] & OPEN)])
    with suppress(ValueError):
        at = new.costs.index(least)
        while not new.cells[at] & OPEN:
            at = new.costs.index(least, at + 1)
        return new.replace(least_cost=least)
    return new


def with_solid(grid: Grid, indices: Iterable[int]) -> Grid:
    """The grid with some cells made solid, for a search. Those cells may be ends."""
    changes = {at: grid.cells[at] & ~OPEN for at in indices}
    return keep_least_cost(
        grid, grid.replace(cells=_spliced(grid.cells, changes), thin=grid.thin), ()
    )


def keep_only(grid: Grid, indices: Iterable[int], start: Cell) -> Grid:
    """Make every other cell solid, and forget the thin walls that touch no kept cell."""
    cells = bytearray(len(grid.cells))
    for index in indices:
        cells[index] |= grid.cells[index] | OPEN
        for side, bit in (EAST, EAST_WALL), (SOUTH, SOUTH_WALL):
            before = index - grid.offsets[side]
            cells[before] |= grid.cells[before] & bit
    goals = frozenset(goal for goal in grid.goals if cells[grid.index(goal)] & OPEN)
    return evolve(
        grid,
        cells=bytes(cells),
        always_thin=grid.thin,
        start=start,
        goals=goals,
        links={side: target for side, target in grid.links.items() if cells[side[0]] & OPEN},
        ones_taken_for_walls=False,
    )


def to_tiles(grid: Grid) -> Grid:
    """Give every wall, passage and corner post a cell of its own."""
    rows, cols = 2 * grid.rows + 1, 2 * grid.cols + 1
    check_size(rows, cols)
    east, south = (bytes(mask >> side & 1 for mask in range(256)) for side in (EAST, SOUTH))
    tiles = [bytearray(cols)]
    for row, is_open in zip(grid.row_slices(), grid.translated_rows([0, 1] * 4), strict=True):
        through, below = bytearray(cols), bytearray(cols)
        through[1::2] = is_open
        through[2::2] = grid.open_sides[row].translate(east)
        below[1::2] = grid.open_sides[row].translate(south)
        tiles += through, below
    tiled = Grid(rows, cols, pad(tiles, cols))
    return evolve(
        tiled,
        start=grid.start and _room(grid.start),
        goals=frozenset(map(_room, grid.goals)),
        costs=grid.costs and _tile_costs(grid, grid.costs, tiled),
    )


def _room(cell: Cell) -> Cell:
    return Cell(2 * cell.row + 1, 2 * cell.col + 1)


def _tile_costs(grid: Grid, costs: "array[float]", tiled: Grid) -> "array[float]":
    # A passage costs the mean of the two cells it joins. Every route between the same two cells
    # then costs twice what it did, plus one constant, so the cheapest stays the cheapest.
    result = array("d", [1.0]) * len(tiled.cells)
    for row in grid.row_slices():
        for index in range(row.start, row.stop):
            room = tiled.index(_room(grid.cell(index)))
            result[room] = costs[index]
            for side in range(len(HEADINGS)):
                if grid.open_sides[index] >> side & 1:
                    there = costs[index + grid.offsets[side]]
                    result[room + tiled.offsets[side]] = (costs[index] + there) / 2
    return result


def outside(grid: Grid) -> bytearray:
    """A byte for each cell. It is 1 outside the grid, and in solid cells joined to the outside."""
    size, found = len(grid.cells), bytearray(len(grid.cells))
    waiting = [*range(grid.cols, size - grid.stride, grid.stride), *range(size - grid.stride, size)]
    while waiting:
        if not found[cell := waiting.pop() % size] and not grid.cells[cell] & OPEN:
            found[cell] = 1
            waiting += [cell + offset for offset in grid.offsets[:4]]
    return found

"""The one place that chooses a kernel. Only `general` is used on a grid with links."""

from array import array
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import compress
from math import inf
from typing import TYPE_CHECKING, TypeAlias

from .._geometry import Cell
from .._grid import IS_OPEN, OPEN, Grid
from .._model.steps import StepRules, is_plain
from . import bit_rows, corridors, general, lattice, small, two_stacks
from .directions import EXACT_DIAGONAL, SQRT2, Directions, exact_length
from .fields import cell_waves
from .fields.field import NO_LIMIT, Field, Limit, LostCostError, Values
from .graph import Graph
from .regions import Regions

if TYPE_CHECKING:  # These kernels are imported on first use.
    from .tree import Tree
    from .waypoints.direct_lines import DirectLines
    from .waypoints.jumps import JumpGraph
    from .waypoints.shortcuts import Shortcuts

# The steps of a route, and also its cells if the kernel already has them.
Found: TypeAlias = tuple[Directions, list[Cell] | None]

# The numbers below choose between kernels. They change the speed, and never the cost of a route.

# On grids with fewer cells than these, preparing the whole grid takes longer than it saves.
_SMALL = 2000
_FEWEST_FOR_BIT_WAVES = 1500
# Ends are far if the steps between them, squared, are more than this share of the grid's cells.
_FAR_SHARE = 1 / 16
# The rectangle between the ends is wide if it holds more than this share of the grid's cells.
_WIDE_SHARE = 1 / 7
# A grid is mostly wall if more than this share of it is solid.
_MOSTLY_WALL_SHARE = 1 / 2
_MOST_GOALS_FOR_FILLING = 64  # With more goals than this, dead ends are not filled first.
_STEPS_IN_A_LONG_LINE = 12  # This is the mean number of steps from one waypoint to the next.
# A grid is open if it has more cells than this for each span: an unbroken run of floor in a row.
_CELLS_FOR_EACH_SPAN = 40
# With costs, ends are near if the steps between them, squared, are fewer than the sum of these two.
_NEAR_IN_ANY_GRID = 200
_NEAR_SHARE = 1 / 100  # This is a share of the grid's cells.
# The line between the ends is sampled in so many parts. It is costly if its median cost is at least
# so many times the least cost.
_PARTS_OF_A_LINE = 8
_COSTLY_RATIO = 2.5
# So many cells are sampled. They have few costs if each cost is found so many times, on average.
_COSTS_IN_A_SAMPLE = 100
_REPEATS_OF_FEW_COSTS = 2
# Obstacles are scattered if more than the first share of the floor is at a corner. If there are
# more corners than solid cells, the second share is enough.
_SCATTERED_SHARE = 1 / 5
_SCATTERED_SHARE_IF_TINY = 1 / 20


def find_field(
    rules: StepRules, initial: Mapping[int, float], toward: bool, limit: Limit = NO_LIMIT
) -> Field:
    """The least cost from an end to each cell or, if `toward`, from each cell to an end.

    `initial` has the index of each end, and a value that is added to the cost of its ways.
    """
    ends = frozenset(initial)
    if is_plain(rules.grid):
        toward = toward and bool(rules.grid.costs)  # Without costs, both fields are the same.
        if not any(initial.values()) and not _has_diagonals(rules) and _has_few_costs(rules.grid):
            grid = rules.blocked(keep=ends)
            with suppress(LostCostError):
                values = _four_way_values(grid, ends, toward, limit.with_rounding)
                return Field(rules, ends, toward, limit, values)
    found = general.field(rules, initial, toward, limit.with_rounding)
    return Field(rules, ends, toward, limit, *found)


def _four_way_values(
    grid: Grid, ends: Collection[int], toward: bool, limit: float, until: int = -1
) -> Values:
    if not grid.thin:
        if len(grid.cells) >= _FEWEST_FOR_BIT_WAVES and grid.has_open_ground:
            from .fields import bit_waves

            if values := bit_waves.search(grid, ends, toward, limit, until):
                return values
        if not grid.costs:
            return cell_waves.count_steps(grid, ends, limit)
    return cell_waves.add_costs(grid, ends, toward, limit, until)


class Finder:
    """Finds routes under one set of rules. It keeps what it works out about the grid.

    `many` says that there will be many queries, so that slower preparation is worth its time.
    """

    def __init__(self, rules: StepRules, many: bool = False) -> None:
        self.rules, self._grid, self._many = rules, rules.grid, many
        self._diagonal = _has_diagonals(rules)

    def under(self, rules: StepRules) -> "Finder":
        """A finder for one query, whose rules may have a smaller grid or cells to avoid."""
        return self if rules.grid is self._grid and not rules.avoid else Finder(rules)

    def route(self, start: int, goals: frozenset[int]) -> Found | None:
        """The cheapest route to any of the goals."""
        rules = self.rules
        if start in goals:
            return b"", None
        # Making the avoided cells solid is enough, unless a diagonal step could then pass the
        # corner of one avoided goal on the way to another.
        if rules.avoid and not (rules.diagonal and len(goals) > 1):
            grid = rules.blocked(keep={start, *goals})
            with_walls = StepRules(grid, rules.diagonal, diagonal_cost=rules.diagonal_cost)
            return Finder(with_walls).route(start, goals)
        if rules.avoid or not is_plain(self._grid):
            steps = self._general_route(start, goals)
            return None if steps is None else (steps, None)
        if len(goals) == 1 and (self._many or self._diagonal):
            (goal,) = goals
            if not self._diagonal and self._tree:
                return self._tree.route(start, goal)
            if self._waypoints:
                if self._regions and self._regions.of(start) != self._regions.of(goal):
                    return None
                return self._through(self._waypoints.route(start, goal))
        steps = self._search(start, goals)
        return None if steps is None else (steps, None)

    def _through(self, waypoints: list[int] | None) -> Found | None:
        if not waypoints:
            return None
        # Keeping the cells of lines saves time only if the lines are long.
        steps = self._lines.steps(waypoints)
        keep_cells = self._many and len(steps) > _STEPS_IN_A_LONG_LINE * len(waypoints)
        return steps, self._lines.cells(waypoints) if keep_cells else None

    def _search(self, start: int, goals: frozenset[int]) -> Directions | None:
        """A route on a plain grid, by a kernel that keeps nothing between queries."""
        grid, size = self._grid, len(self._grid.cells)
        if self._diagonal or (grid.costs and size <= _SMALL):
            return self._general_route(start, goals)
        goal = _nearest(grid, start, goals)
        down, across = _gaps(grid, start, goal)
        # Some kernels work on the whole grid at once. That is worth it only for distant ends.
        far = size > _SMALL and (down + across) ** 2 > _FAR_SHARE * size
        if grid.costs:
            return (self._route_down_a_field if far else self._general_route)(start, goals)
        if grid.thin or len(goals) > 1:
            if far and len(goals) <= _MOST_GOALS_FOR_FILLING:
                exits = corridors.fill_dead_ends(
                    *grid.passages(), grid.stride, size, [start, *goals]
                )
            else:
                exits = grid.open_sides
            found = corridors.search(exits, grid.stride, [start], goals)
            return None if found is None else found[1]
        if size <= _SMALL and grid.cells.count(0) > _MOSTLY_WALL_SHARE * size:
            return small.search(grid.cells, grid.stride, start, goal)
        if far and self._first_room:
            return lattice.route(grid, self._first_room, start, goal)
        # A* looks mostly at the rectangle between the ends, so it wins if that is a narrow one.
        if far and down * across > _WIDE_SHARE * size:
            with suppress(bit_rows.UnsuitedError):
                return bit_rows.search(grid, start, goal)
        has_dead_ends = far and not grid.has_open_ground
        cells = two_stacks.fill_dead_ends(grid, start, goal) if has_dead_ends else grid.cells
        return two_stacks.search(cells, grid.stride, start, goal)

    def _route_down_a_field(self, start: int, goals: frozenset[int]) -> Directions | None:
        if _has_few_costs(self._grid):
            for grid in _with_the_same_routes(self._grid):
                with suppress(LostCostError):
                    values = _four_way_values(grid, goals, True, inf, until=start)
                    return Field(StepRules(grid), goals, True, NO_LIMIT, values).route_from(start)
        return self._general_route(start, goals)

    def _general_route(self, start: int, goals: frozenset[int]) -> Directions | None:
        grid, rules = self._grid, self.rules
        # The graph of a maze with links takes long to make, so it is kept between queries.
        if rules.avoid or is_plain(grid):
            graph = Graph(rules, exact_length(rules.diagonal_cost), {start, *goals})
        else:
            graph = self._graph
        is_even = not (grid.costs or self._diagonal)  # Every step costs the same.
        if (is_plain(grid) or self._links_allow_estimate) and (
            grid.has_open_ground if is_even else _does_estimate_help(grid, start, goals)
        ):
            return general.route_by_estimate(graph, start, goals)
        if is_even:
            return general.route_of_fewest_steps(graph, start, goals)
        return general.route_from_both_ends(graph, start, goals)

    @cached_property
    def _graph(self) -> Graph:
        return Graph(self.rules, exact_length(self.rules.diagonal_cost))

    @cached_property
    def _links_allow_estimate(self) -> bool:
        """A*'s estimate is the direct line. It is too high if a link leads beyond the next cell."""
        links = self._grid.links.items()
        return all(to is None or sum(_gaps(self._grid, at, to)) <= 1 for (at, _), to in links)

    @cached_property
    def _tree(self) -> "Tree | None":
        from .tree import Tree

        return Tree.of(self._grid)

    @cached_property
    def _first_room(self) -> Cell | None:
        return lattice.first_room(self._grid)

    @cached_property
    def _waypoints(self) -> "JumpGraph | Shortcuts | None":
        from .waypoints.corners import Corners
        from .waypoints.jumps import JumpGraph
        from .waypoints.shortcuts import Shortcuts

        grid = self._grid
        if grid.thin or grid.costs or isinstance(self.rules.diagonal, str):
            return None
        if self._diagonal and self.rules.diagonal_cost != SQRT2:
            return None
        if not self._diagonal and (
            not grid.has_open_ground or _is_scattered(grid, Corners.board(grid).bit_count())
        ):
            return None
        # With four ways, a diagonal step that cuts no corner stands for two straight steps.
        length = EXACT_DIAGONAL if self._diagonal else 2.0
        corners = Corners.if_sparse(grid, length) if self._many else None
        return Shortcuts(corners) if corners else JumpGraph(grid, length)

    @cached_property
    def _lines(self) -> "DirectLines":
        from .waypoints.direct_lines import DirectLines

        return DirectLines(self._grid, self._diagonal)

    @cached_property
    def _regions(self) -> Regions | None:
        """In open areas regions are quick to find, and a jump search that fails is slow."""
        from .waypoints.jumps import JumpGraph

        is_open = _CELLS_FOR_EACH_SPAN * Regions.count_spans(self._grid) < len(self._grid.cells)
        return Regions(self._grid) if is_open and isinstance(self._waypoints, JumpGraph) else None


def _has_diagonals(rules: StepRules) -> bool:
    """The strictest rule allows no diagonal step unless some 2 x 2 block is open."""
    return rules.grid.open_blocks > 0 if rules.diagonal is True else bool(rules.diagonal)


def _does_estimate_help(grid: Grid, start: int, goals: frozenset[int]) -> bool:
    """A* assumes that every cell is the cheapest. It loses on a long way across costly cells."""
    goal = _nearest(grid, start, goals)
    near = _NEAR_IN_ANY_GRID + int(_NEAR_SHARE * len(grid.cells))
    if not grid.costs or sum(_gaps(grid, start, goal)) ** 2 < near:
        return True
    (row, col), (goal_row, goal_col) = grid.cell(start), grid.cell(goal)
    down, across, parts = goal_row - row, goal_col - col, _PARTS_OF_A_LINE
    line = [(row + down * n // parts, col + across * n // parts) for n in range(parts + 1)]
    costs = sorted(grid.costs[at] for at in map(grid.index, line) if grid.cells[at] & OPEN)
    return costs[(len(costs) - 1) // 2] < _COSTLY_RATIO * grid.least_cost


def _has_few_costs(grid: Grid) -> bool:
    """Whether the costs in a sample often repeat. Many cells are then reached at each total."""
    if not grid.costs:
        return True
    step = len(grid.cells) // _COSTS_IN_A_SAMPLE + 1
    sample = list(compress(grid.costs[::step], grid.cells[::step].translate(IS_OPEN)))
    return _REPEATS_OF_FEW_COSTS * len(set(sample)) <= len(sample)


def _with_the_same_routes(grid: Grid) -> Iterator[Grid]:
    """The grid, and then a copy in which its highest cost is lower, if that cost is huge.

    A cost such as 1e18 marks a cell as a last resort. Beside it, other costs are lost in rounding.
    Any cost that is more than all the others together gives the same routes.
    """
    yield grid
    *others, highest = sorted(set(costs := grid.costs or [1.0]))
    if others and highest > (enough := others[-1] * len(costs)):
        yield grid.replace(costs=array("d", [enough if each > enough else each for each in costs]))


def _is_scattered(grid: Grid, corners: int) -> bool:
    """Whether there are so many small obstacles that a four-way search by cells is faster."""
    floor = grid.floor.bit_count()
    are_tiny = corners > grid.rows * grid.cols - floor
    return corners > (_SCATTERED_SHARE_IF_TINY if are_tiny else _SCATTERED_SHARE) * floor


def _gaps(grid: Grid, one: int, other: int) -> tuple[int, int]:
    """How many rows, and how many columns, two cells are apart."""
    stride = grid.stride
    return abs(one // stride - other // stride), abs(one % stride - other % stride)


def _nearest(grid: Grid, start: int, goals: frozenset[int]) -> int:
    """The goal that would be nearest if there were no walls."""
    if len(goals) == 1:
        return min(goals)
    return min(goals, key=lambda goal: sum(_gaps(grid, start, goal)))

"""Which solvers take a maze with links, and how to follow a link without reading any wall."""

from collections.abc import Callable

from ..._geometry import HEADINGS, Cell, Heading
from ..._maze import Maze
from ..._model.steps import is_plain, refuse_links, steps_of

_TAKE_ANY_LINKS = (
    *("wall_follow", "random_mouse", "breadth_first", "bidirectional"),
    *("dijkstra", "a_star", "greedy"),
)
_HEADING_OF = {heading.delta: heading for heading in Heading}


def has_links(maze: Maze) -> bool:
    return not is_plain(maze._grid)


def is_two_way(maze: Maze) -> bool:
    """Whether every step can be taken back."""
    return steps_of(maze._grid).can_all_be_taken_back()


def can_take(solver: str, maze: Maze) -> bool:
    if not has_links(maze) or solver in _TAKE_ANY_LINKS:
        return True
    return solver == "depth_first" and is_two_way(maze)


def check_links(solver: str, maze: Maze) -> None:
    if not can_take(solver, maze):
        why = "it must be able to take every step back, and here it cannot. "
        advice = f"{why}Use" if solver == "depth_first" else "use"
        refuse_links(maze._grid, solver, f"{advice} one of {', '.join(_TAKE_ANY_LINKS)}")


def step_finder(maze: Maze) -> Callable[[Cell, Heading], Cell | None]:
    """The function from a cell and an open side of it to the cell that a step leads to."""
    return Cell.step if is_plain(maze._grid) else maze.neighbor


def neighbors_leading_to(maze: Maze) -> Callable[[Cell], list[Cell]]:
    """The function from a cell to the cells from which a step leads to it."""
    if not has_links(maze):
        return maze.neighbors
    grid, steps = maze._grid, steps_of(maze._grid)

    def leading_to(cell: Cell) -> list[Cell]:
        return [grid.cell(source) for _, source in steps.predecessors(grid.index(cell))]

    return leading_to


def heading_finder(maze: Maze) -> Callable[[Cell, Cell], Heading | None]:
    """The function from two cells to the heading of a step from the first to the second.

    It gives a heading for two cells side by side even if a wall is between them.
    """

    def next_door(cell: Cell, target: Cell) -> Heading | None:
        return _HEADING_OF.get((target[0] - cell[0], target[1] - cell[1]))

    def through_links(cell: Cell, target: Cell) -> Heading | None:
        usual = next_door(cell, target)
        if not maze.is_open(cell):
            return usual
        for heading in (usual, *HEADINGS) if usual else HEADINGS:
            if maze.neighbor(cell, heading) == target:
                return heading
        return None if usual is None or maze.neighbor(cell, usual) else usual

    return next_door if is_plain(maze._grid) else through_links

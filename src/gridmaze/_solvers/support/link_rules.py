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


def can_take(solver: str, maze: Maze) -> bool:
    if is_plain(maze._grid) or solver in _TAKE_ANY_LINKS:
        return True
    return solver == "depth_first" and steps_of(maze._grid).can_all_be_taken_back()


def check_links(solver: str, maze: Maze) -> None:
    if not can_take(solver, maze):
        why = "it must be able to take every step back, and here it cannot. "
        advice = f"{why}Use" if solver == "depth_first" else "use"
        refuse_links(maze._grid, solver, f"{advice} one of {', '.join(_TAKE_ANY_LINKS)}")


def step_finder(maze: Maze) -> Callable[[Cell, Heading], Cell | None]:
    """The function from a cell and an open side of it to the cell that a step leads to."""
    return Cell.step if is_plain(maze._grid) else maze.neighbor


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

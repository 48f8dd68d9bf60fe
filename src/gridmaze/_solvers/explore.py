"""A micromouse's search: go to a goal, go on until the best route is proved, and go home.

Suppose that every side that has not been sensed is open, and find the best route. No real route can
be better. So if every side that this route crosses is known to be open, it is the best real route.
The mouse therefore goes to look at the sides of that route that are still in doubt, until none is.
"""

from functools import partial
from itertools import pairwise
from reprlib import repr as brief

from .._errors import MazeError
from .._explorer.explorer import Explorer
from .._geometry import OPPOSITE
from .._grid import Grid
from .._maze import Maze, goals_to_reach
from .._moves import Move, Outcome
from .._replay.sensed_walls import LIKELY_EXITS, UNKNOWN_SIDES, SensedWalls
from .._run.driver import RunRules
from .._run.run import Run, start_run
from .._walker import Walker
from .explore_searches import Pilot, RouteFinder, SearchBudget, cheapest_route_finder
from .support.launching import Walk, open_headings
from .support.plans import Plan, planned_route


def explore(
    maze_or_explorer: Maze | Explorer, *, plan: Plan | None = None, max_moves: int | None = None
) -> Run:
    """Visit a goal, go on until `known` holds the best route, and go back to the start.

    It uses the start and goals of `known`, and ends `DONE` on the start, or `UNREACHABLE`. Given a
    maze, it drives `Explorer.inside(maze)`, which is then `run.walker`.

    The best route is the one of least cost, unless you pass a `plan`. That is a function that takes
    a maze and returns the cells of your best route, from the start to a goal, or `None` if there is
    no way. Afterwards, `plan(mouse.known)` is as good as the plan for the real maze.

    >>> from gridmaze import shortest_path
    >>> mouse = Explorer.inside(Maze(["S..", ".#.", "G.."]))
    >>> explore(mouse).finish().outcome, shortest_path(mouse.known).steps
    (Outcome.DONE, 2)
    >>> from gridmaze import a_star
    >>> def fastest(maze):
    ...     run = a_star(maze, turn_cost=2).finish()
    ...     return run.path if run.solved else None
    >>> mouse = explore(Maze(["S..", "...", "..G"]), plan=fastest).finish().walker
    >>> a_star(mouse.known, turn_cost=2).finish().turns
    1
    """
    given = maze_or_explorer
    mouse = Explorer.inside(given) if isinstance(given, Maze) else given
    if not isinstance(mouse, Explorer):
        raise MazeError(
            f"pass a Maze or an Explorer, not {brief(given)}; see Explorer.inside(maze)"
        )
    if plan is not None and not callable(plan):
        raise MazeError(
            "plan must be a function that takes a maze and returns the cells of a route, "
            f"such as shortest_path, not {brief(plan)}"
        )
    known, sensed_walls = mouse.known, mouse._sensed_walls
    goals_to_reach(known)
    grid = known._grid
    if plan is None:
        find_route = cheapest_route_finder(grid, sensed_walls, grid.index(known.start))
    else:
        find_route = partial(planned_route, plan, mouse)
    best = BestRoute(grid, sensed_walls, find_route)

    def verdict(move: Move | None) -> Outcome | None:
        is_done = mouse.position == known.start and (best.is_proved or known.start in known.goals)
        return Outcome.DONE if is_done else None

    algorithm = partial(_explore, known=known, best=best, pilot=Pilot(grid, sensed_walls))
    rules = RunRules("explore", ends_at_goal=False, verdict=verdict, final_route=lambda: best.cells)
    return start_run(rules, mouse, algorithm, max_moves)


def _explore(mouse: Walker, known: Maze, best: "BestRoute", pilot: Pilot) -> Walk:
    index = known._grid.index
    home, goals, has_seen_goal = {index(known.start)}, set(map(index, known.goals)), False
    while True:
        open_headings(mouse)  # Reading the sensors makes the mouse learn the sides of this cell.
        here = index(mouse.position)
        best.update(here)  # After a crash the mouse is in the same cell, and knows one more wall.
        has_seen_goal |= here in goals
        if has_seen_goal and best.is_due and not best.find_again():
            return Outcome.UNREACHABLE
        if best.is_proved and here in home:
            return Outcome.DONE

        targets = (best.cells_in_doubt or home) if has_seen_goal else goals
        if heading := pilot.toward(targets, here):
            yield from mouse.moves_toward(heading)
        elif has_seen_goal and best.is_cut:
            best.forget()  # The cells that cannot be reached were on a route that is gone.
        else:
            return Outcome.UNREACHABLE


class BestRoute:
    """The best route that the maze could have, and the cells beside its sides that are in doubt."""

    def __init__(self, grid: Grid, sensed_walls: SensedWalls, find_route: RouteFinder) -> None:
        self._grid, self._sides, self._find_route = grid, sensed_walls.sides, find_route
        self._budget = SearchBudget(grid)
        self.forget()

    def forget(self) -> None:
        self.cells: list[int] = []
        self._crossed: dict[int, int] = {}  # A cell's bit d is set if the route crosses its side d.
        self.cells_in_doubt: set[int] = set()
        self.is_cut = True

    @property
    def is_proved(self) -> bool:
        return not self.is_cut and not self.cells_in_doubt

    def update(self, here: int) -> None:
        """Check the route against the sides of the mouse's cell. Call it before every step."""
        self._budget.add_step()
        if self._crossed.get(here, 0) & ~LIKELY_EXITS[self._sides[here]]:
            self.is_cut = True
        if here in self.cells_in_doubt:
            for cell in here, *(here + offset for offset in self._grid.offsets[:4]):
                if not self._is_in_doubt(cell):
                    self.cells_in_doubt.discard(cell)

    @property
    def is_due(self) -> bool:
        """Whether it is time to call `find_again`."""
        return self.is_cut and (self._budget.allows_a_search() or not self.cells_in_doubt)

    def find_again(self) -> bool:
        """Find the best route again, and return whether there is one."""
        route, cells_searched = self._find_route()
        if route is None:
            return False
        self.cells = route
        crossed = self._crossed = dict.fromkeys(route, 0)
        direction_of = {offset: way for way, offset in enumerate(self._grid.offsets[:4])}
        for cell, other in pairwise(route):
            direction = direction_of[other - cell]
            crossed[cell] |= 1 << direction
            crossed[other] |= 1 << OPPOSITE[direction]
        self.cells_in_doubt = set(filter(self._is_in_doubt, crossed))
        self._budget.spend(cells_searched, len(route))
        self.is_cut = False
        return True

    def _is_in_doubt(self, cell: int) -> bool:
        return bool(self._crossed.get(cell, 0) & UNKNOWN_SIDES[self._sides[cell]])

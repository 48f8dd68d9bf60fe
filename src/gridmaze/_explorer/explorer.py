"""The Explorer: its two maps, and when it reads and moves its body."""

from collections.abc import Callable
from typing import Self

from attrs import evolve

from .._checks import as_cell, as_cells, as_count, as_instance
from .._errors import MazeError
from .._geometry import HEADINGS, OPPOSITE, Cell, CellLike, CellsLike, HeadingLike, as_direction
from .._grid import WAYS, Grid, check_size, open_grid
from .._maze import Maze
from .._moves import Move
from .._record import events
from .._record.journal import Journal
from .._record.record import Record
from .._record.sensed_walls import LIKELY_EXITS, SURE_EXITS, UNKNOWN_SIDES, SensedWalls
from .._render.scene import Scene
from .._walker import Walker, Walls
from .body import SENSORS, Body, checked, is_crash, reading


class Explorer(Walker):
    """A walker that learns its walls from a `Body`, and passes each turn and step on to it.

    It is told the maze's `shape`, and where the body stands and faces. Every solver takes one, and
    what it learns lasts from run to run. It senses a cell when a sensor is read there, or when it
    is about to turn or leave, and asks only about the sides that it does not know. It has no rear
    sensor: `wall_behind` raises while that side is unknown.

    >>> from gridmaze import wall_follow
    >>> robot = Walker(Maze(["S.", "#G"]), heading="north")
    >>> mouse = Explorer(robot, shape=(2, 2), start=(0, 0), goal=(1, 1), heading="north")
    >>> wall_follow(mouse).finish().solved, robot.position
    (True, Cell(row=1, col=1))
    """

    # `_maze` holds its ends and costs, but no walls. `_maps` keeps the two maps until they change.
    __slots__ = ("_body", "_first_ends", "_is_simulated", "_maps", "_sensed_walls")

    def __init__(
        self,
        body: Body,
        *,
        shape: CellLike,
        start: CellLike,
        goal: CellsLike = (),
        heading: HeadingLike = "north",
    ) -> None:
        rows, cols = (as_count(size, "each part of shape", 1) for size in as_cell(shape, "shape"))
        check_size(rows, cols)
        self._body, self._is_simulated = checked(body), False
        self._sensed_walls = SensedWalls(rows, cols)
        self._maps: dict[bytes, Maze] = {}
        grid = open_grid(rows, cols).with_ends(as_cell(start, "start"), goal)
        self._first_ends = grid.start, grid.goals
        super().__init__(Maze._of(grid), heading=HEADINGS[as_direction(heading)])

    @classmethod
    def inside(cls, maze: Maze) -> Self:
        """An Explorer with a simulated body in `maze`. It is told the shape, ends and costs.

        No public name leads from it to the real maze, so it is a fair test of an algorithm.

        >>> print(Explorer.inside(Maze(["S#", ".G"])).maze)
        +---+---+
        | S     |
        +   +   +
        |     G |
        +---+---+
        """
        body = Walker(maze)
        mouse = cls(body, shape=maze.shape, start=maze.start, goal=maze.goals, heading=body.heading)
        mouse._is_simulated = True
        mouse._maze = Maze._of(evolve(mouse._maze._grid, costs=maze._grid.costs))
        return mouse

    def _sensor_table(self) -> list[Walls]:
        return [_Feelers(self)] * len(WAYS)

    def _map(self, exits: bytes, grid: Grid) -> Maze:
        if exits not in self._maps:
            self._maps[exits] = Maze._of(self._sensed_walls.drawn_on(grid, exits))
        return self._maps[exits]

    def _correct(self, name: str, sides_before: bytes, maze: Maze) -> None:
        """Take the ends and costs of `maze`. If anything has changed, a live run is over."""
        blank = evolve(maze._grid, cells=self._maze._grid.cells, always_thin=False)
        if blank != self._maze._grid or sides_before != self._sensed_walls.sides:
            self._maze = Maze._of(blank)
            self._maps.clear()
            self._journal.assigned(name)

    def _fitting(self, maze: Maze, name: str) -> Grid:
        if as_instance(maze, Maze, name).shape != self._maze.shape:
            raise MazeError(
                f"{name} must have the explorer's shape, {self._maze.shape}, not {maze.shape}; "
                "for another maze, make another Explorer"
            )
        return maze._grid

    @property
    def maze(self) -> Maze:
        """What it believes: the walls sensed so far, and all else open.

        Assign a maze to replace the belief, with its ends and costs. Those walls count as sensed,
        and one that was taken away is unknown again.

        >>> mouse = Explorer.inside(Maze(["S#", ".G"]))
        >>> mouse.wall_left, mouse.maze.neighbors((0, 0))
        (True, [Cell(row=1, col=0)])
        """
        return self._map(LIKELY_EXITS, self._maze._grid)

    @maze.setter
    def maze(self, maze: Maze) -> None:
        grid, before = self._fitting(maze, "maze"), bytes(self._sensed_walls.sides)
        grid.open_cell(self._position, "the walker's position")
        self._sensed_walls.set_walls(grid.open_sides)
        self._correct("maze", before, maze)

    @property
    def known(self) -> Maze:
        """What it is sure of: only passages sensed or walked. It keeps the first start and goals.

        Assigning a maze adds its passages as sensed.

        >>> mouse = Explorer.inside(Maze(["S.G"]))
        >>> _ = mouse.forward()
        >>> print(mouse.known)
        +---+---+---+
        | S     | G |
        +---+---+---+
        """
        start, goals = self._first_ends
        return self._map(SURE_EXITS, evolve(self._maze._grid, start=start, goals=goals))

    @known.setter
    def known(self, known: Maze) -> None:
        before = bytes(self._sensed_walls.sides)
        self._sensed_walls.add_passages(self._fitting(known, "known").open_sides)
        self._correct("known", before, self._maze)

    @property
    def goals(self) -> frozenset[Cell]:
        """Where solvers take it. Assigning one cell or several changes `maze`, but not `known`.

        >>> mouse = Explorer.inside(Maze(["S.G"]))
        >>> mouse.goals = (0, 1)
        >>> mouse.maze.goals
        frozenset({Cell(row=0, col=1)})
        """
        return self._maze.goals

    @goals.setter
    def goals(self, goals: CellsLike) -> None:
        cells = as_cells(goals, "goals")
        self._correct("goals", bytes(self._sensed_walls.sides), self._maze.with_ends(goal=cells))

    def _put(self, position: Cell, facing: int) -> None:
        if self._is_simulated and isinstance(self._body, Walker):
            self._body.position, self._body.heading = position, HEADINGS[facing]
        super()._put(position, facing)

    def _is_unknown(self, way: int) -> bool:
        return way in WAYS[UNKNOWN_SIDES[self._sensed_walls.sides[self._at]]]

    def _sense(self) -> None:
        if UNKNOWN_SIDES[self._sensed_walls.sides[self._at]]:
            for sensor, turns in SENSORS.items():
                if self._is_unknown(way := (self._facing + turns) % 4):
                    self._learn(way, reading(self._body, sensor))

    def _learn(self, way: int, is_wall: bool) -> None:
        self._maps.clear()
        self._sensed_walls.learn(self._at, way, is_wall)
        self._journal.events += events.entry(events.SENSED, self._at, 2 * way + is_wall)

    def _wall(self, way: int) -> bool:
        self._sense()
        if self._is_unknown(way):
            raise MazeError(
                "an Explorer has no rear sensor, and does not know this side yet; "
                "turn once before reading wall_behind"
            )
        return way not in WAYS[SURE_EXITS[self._sensed_walls.sides[self._at]]]

    def turn_left(self) -> Move:
        """Sense this cell, and turn the body and itself to the left.

        >>> Explorer.inside(Maze(["S.G"])).turn_left()
        <Move TURN_LEFT (0, 0) NORTH>
        """
        self._sense()
        self._body.turn_left()
        return super().turn_left()

    def turn_right(self) -> Move:
        """Sense this cell, and turn the body and itself to the right.

        >>> Explorer.inside(Maze(["S.G"])).turn_right()
        <Move TURN_RIGHT (0, 0) SOUTH>
        """
        self._sense()
        self._body.turn_right()
        return super().turn_right()

    def forward(self, *, retracing: bool = False) -> Move:
        """Sense this cell, and step. The body is never sent into a known wall: that is a `BUMP`.

        A crash that the body reports is a `BUMP` too, and the wall is learnt.

        >>> Explorer.inside(Maze(["S#G"])).forward()
        <Move BUMP (0, 0) EAST>
        """
        if not self._wall(self._facing) and is_crash(self._body.forward()):
            self._learn(self._facing, is_wall=True)
        return super().forward(retracing=retracing)

    def _begin_run(self) -> tuple[Journal, Record]:
        sides = bytes(self._sensed_walls.sides)
        return self._journal, Record(self.maze._grid, self._at, self._facing, sides)

    def _warm_up(self) -> list[Callable[[], Move]]:
        behind = OPPOSITE[self._facing]
        return [self.turn_left, self.turn_right] if self._is_unknown(behind) else []

    def _scene(self) -> Scene:
        unknown = self._sensed_walls.sides.translate(UNKNOWN_SIDES)
        return super()._scene()._replace(unknown=unknown, key={})

    def __reduce__(self) -> tuple[object, ...]:
        return Walker, (self.maze, tuple(self._position), self.heading.value)

    def __repr__(self) -> str:
        return f"<Explorer at {tuple(self._position)} facing {self.heading.name}>"


class _Feelers:
    """The walls around an Explorer, sensed when they are asked about."""

    def __init__(self, explorer: Explorer) -> None:
        self._wall = explorer._wall

    def __getitem__(self, direction: int) -> bool:
        return self._wall(direction % 4)

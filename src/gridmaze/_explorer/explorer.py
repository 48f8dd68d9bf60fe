"""The Explorer: its two maps, and when it reads and moves its body."""

from collections.abc import Callable
from typing import Self

from attrs import evolve

from .._base.checks import as_cell, as_cells, as_count, as_instance
from .._errors import MazeError
from .._geometry import HEADINGS, OPPOSITE, Cell, CellLike, CellsLike, HeadingLike, as_direction
from .._grid import WAYS, Grid, check_size, differences, open_grid
from .._maze import Maze, as_maze
from .._model.steps import refuse_links
from .._moves import Move
from .._render.scene.scene import Scene
from .._replay import events
from .._replay.run_record import Record
from .._replay.sensed_walls import LIKELY_EXITS, SURE_EXITS, UNKNOWN_SIDES, SensedWalls
from .._walker import Sensors, Walker
from .body import SENSORS, Body, checked, is_crash, reading
from .simulation import SimulatedBody


class Explorer(Walker):
    """A walker that learns its walls from a `Body`, and passes each turn and step on to the body.

    Tell it the maze's `shape`, and where the body stands and faces. Every solver can drive it, and
    it keeps what it learns from one run to the next.

    It senses a cell when you read a sensor there, or when it is about to turn or leave. It asks
    the body only about the sides that it does not know. It has no sensor at the back, so
    `wall_behind` raises an error while that side is unknown. In a recorded program it does not: the
    Explorer then turns and turns back to sense that side.

    >>> from gridmaze import wall_follow
    >>> robot = Walker(Maze(["S.", "#G"]), heading="north")
    >>> mouse = Explorer(robot, shape=(2, 2), start=(0, 0), goal=(1, 1), heading="north")
    >>> wall_follow(mouse).finish().solved, robot.position
    (True, Cell(row=1, col=1))
    """

    # `_maze` has the ends and costs, but no walls. `_maps` keeps `maze` and `known` once they have
    # been made, until something new is sensed.
    __slots__ = ("_body", "_first_ends", "_maps", "_sensed_walls")

    def __init__(
        self,
        body: Body,
        *,
        shape: CellLike,
        start: CellLike,
        goal: CellsLike = (),
        heading: HeadingLike = "north",
        history: bool = False,
    ) -> None:
        rows, cols = (as_count(size, "each part of shape", 1) for size in as_cell(shape, "shape"))
        check_size(rows, cols)
        if isinstance(body, Walker):
            _refuse_links(body._maze)
        self._body, self._sensed_walls = checked(body), SensedWalls(rows, cols)
        self._maps: dict[bytes, Maze] = {}
        grid = open_grid(rows, cols).with_ends(as_cell(start, "start"), goal)
        self._first_ends = grid.start, grid.goals
        super().__init__(Maze._of(grid), heading=HEADINGS[as_direction(heading)], history=history)

    @classmethod
    def inside(cls, maze: Maze, *, history: bool = False) -> Self:
        """An Explorer with a simulated body in `maze`. It is told the shape, ends and costs.

        Code that is given this Explorer cannot read the real walls, so it is a fair test.

        >>> print(Explorer.inside(Maze(["S#", ".G"])).maze)
        +---+---+
        | S     |
        +   +   +
        |     G |
        +---+---+
        """
        _refuse_links(as_maze(maze))
        body, heading = SimulatedBody(maze._grid), Walker(maze).heading
        mouse = cls(body, shape=maze.shape, start=maze.start, goal=maze.goals, heading=heading)
        body.pose = lambda: (mouse._at, mouse._facing)
        mouse._maze = Maze._of(mouse._maze._grid.replace(costs=maze._grid.costs))
        if history:
            mouse._start_history()
        return mouse

    def _sensor_table(self) -> list[Sensors]:
        return [_BodySensors(self)] * len(WAYS)

    def _map(self, exits_table: bytes, grid: Grid) -> Maze:
        if self._guard:
            self._guard.before_reading_maze()
        if exits_table not in self._maps:
            self._maps[exits_table] = Maze._of(self._sensed_walls.drawn_on(grid, exits_table))
        return self._maps[exits_table]

    def _correct(self, name: str, sides: bytes | bytearray, maze: Maze) -> None:
        """Take these as the sensed sides, and take the ends and costs of `maze`."""
        blank = evolve(maze._grid, cells=self._maze._grid.cells, always_thin=False)
        changed_cells = differences(self._sensed_walls.sides, sides)
        if not changed_cells and blank == self._maze._grid:
            return
        self._announcer.before_assignment(name)
        history, sensed = self._history_listener, self._sensed_walls.sides

        def record_edit() -> None:
            assert history
            corrections = (events.packed(events.CORRECTED, at, sensed[at]) for at in changed_cells)
            history.record.add_events(b"".join(corrections))
            history.maze_changed(self._maze._grid)

        if history:
            self._update_history()
            history.before_edit(record_edit)
        self._maps.clear()
        self._maze, sensed[:] = Maze._of(blank), sides
        if history:
            history.after_edit(self._at, self._facing)

    def _checked_grid(self, maze: Maze, name: str) -> Grid:
        if self._guard:
            self._guard.before_reading(is_sensor=True)
        if as_instance(maze, Maze, name).shape != self._maze.shape:
            raise MazeError(
                f"{name} must have the explorer's shape, {self._maze.shape}, not {maze.shape}; "
                "for another maze, make another Explorer"
            )
        _refuse_links(maze)
        return maze._grid

    @property
    def maze(self) -> Maze:
        """The maze that it believes in: the walls sensed so far, with every other side open.

        Assign a maze to replace its walls, ends and costs. The new walls count as sensed. A wall
        that you took away is unknown again.

        >>> mouse = Explorer.inside(Maze(["S#", ".G"]))
        >>> mouse.wall_left, mouse.maze.neighbors((0, 0))
        (True, [Cell(row=1, col=0)])
        """
        return self._map(LIKELY_EXITS, self._maze._grid)

    @maze.setter
    def maze(self, maze: Maze) -> None:
        grid = self._checked_grid(maze, "maze")
        grid.open_cell(self._position, "the walker's position")
        self._correct("maze", self._sensed_walls.with_walls(grid.open_sides), maze)

    @property
    def known(self) -> Maze:
        """The maze that it is sure of: only the passages sensed or walked, and the first ends.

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
        passages = self._checked_grid(known, "known").open_sides
        self._correct("known", self._sensed_walls.with_passages(passages), self._maze)

    @property
    def goals(self) -> frozenset[Cell]:
        """Where solvers take it. Assigning one cell or several changes `maze`, but not `known`.

        >>> mouse = Explorer.inside(Maze(["S.G"]))
        >>> mouse.goals = (0, 1)
        >>> mouse.maze.goals
        frozenset({Cell(row=0, col=1)})
        """
        if self._guard:
            self._guard.before_reading(is_sensor=False)
        return self._maze.goals

    @goals.setter
    def goals(self, goals: CellsLike) -> None:
        if self._guard:
            self._guard.before_reading(is_sensor=True)
        cells = as_cells(goals, "goals")
        self._correct("goals", self._sensed_walls.sides, self._maze.with_ends(goal=cells))

    def _jump(self, position: Cell, facing: int) -> Move:
        if isinstance(self._body, SimulatedBody) and position != self._position:
            if listener := self._announcer.listener:
                listener.before_assignment("position")  # A program must learn nothing by trying.
            self._body.grid.open_cell(position, "the walker's position")
        return super()._jump(position, facing)

    def _is_unknown(self, way: int) -> bool:
        return bool(UNKNOWN_SIDES[self._sensed_walls.sides[self._at]] >> way & 1)

    def _sense(self) -> None:
        """Ask the body about each unknown side of this cell that it has a sensor for."""
        if UNKNOWN_SIDES[self._sensed_walls.sides[self._at]]:
            for sensor, turns in SENSORS.items():
                if self._is_unknown(way := (self._facing + turns) % 4):
                    self._learn(way, reading(self._body, sensor))

    def _learn(self, way: int, is_wall: bool) -> None:
        self._maps.clear()
        self._announcer.events += events.packed(events.SENSED, self._at, 2 * way + is_wall)
        self._sensed_walls.learn(self._at, way, is_wall)

    def _is_wall(self, way: int) -> bool:
        sides = self._sensed_walls.sides
        if UNKNOWN_SIDES[sides[self._at]]:
            self._sense()
            if self._is_unknown(way):
                self._look_behind()
        return not SURE_EXITS[sides[self._at]] >> way & 1

    def _look_behind(self) -> None:
        """A recorded program gets the two turns that a Run begins with, when it needs them."""
        if not self._guard:
            raise MazeError(
                "an Explorer has no rear sensor, and does not know this side yet; "
                "turn once before reading wall_behind"
            )
        for make_move in self._warm_up():
            make_move()

    def _before_move(self) -> None:
        """Ask the guard before the body moves, as deep in the stack as Walker will ask it."""
        if self._guard:
            self._guard.before_move()
        self._sense()

    def turn_left(self) -> Move:
        """Sense this cell, and turn the body and itself to the left.

        >>> Explorer.inside(Maze(["S.G"])).turn_left()
        <Move TURN_LEFT (0, 0) NORTH>
        """
        self._before_move()
        self._body.turn_left()
        return super().turn_left()

    def turn_right(self) -> Move:
        """Sense this cell, and turn the body and itself to the right.

        >>> Explorer.inside(Maze(["S.G"])).turn_right()
        <Move TURN_RIGHT (0, 0) SOUTH>
        """
        self._before_move()
        self._body.turn_right()
        return super().turn_right()

    def forward(self, *, retracing: bool = False) -> Move:
        """Sense this cell, and step. The body is never sent into a known wall: that is a `BUMP`.

        A crash that the body reports is a `BUMP` too, and the wall is learnt.

        >>> Explorer.inside(Maze(["S#G"])).forward()
        <Move BUMP (0, 0) EAST>
        """
        self._before_move()
        if not self._is_wall(self._facing) and is_crash(self._body.forward()):
            self._learn(self._facing, is_wall=True)
        return super().forward(retracing=retracing)

    def _new_record(self) -> Record:
        return Record(self.maze._grid, self._at, self._facing, bytes(self._sensed_walls.sides))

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


class _BodySensors:
    """The walls around an Explorer. They are sensed when they are asked about."""

    def __init__(self, explorer: Explorer) -> None:
        self._is_wall = explorer._is_wall

    def __getitem__(self, direction: int) -> bool:
        return self._is_wall(direction % 4)


def _refuse_links(maze: Maze) -> None:
    advice = "its sensors cannot tell where a link leads. Use a Walker with a solver such as a_star"
    refuse_links(maze._grid, "an Explorer", advice)

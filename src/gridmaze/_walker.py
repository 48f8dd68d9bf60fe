"""The walker: a position and a heading in a maze."""

from collections.abc import Callable, Iterator
from math import nan
from typing import TYPE_CHECKING, Protocol, SupportsFloat

from ._base.checks import as_noted
from ._errors import MazeError, NoHistoryError
from ._geometry import (
    EAST,
    HEADINGS,
    NORTH,
    SOUTH,
    WEST,
    Cell,
    CellLike,
    Heading,
    HeadingLike,
    as_direction,
)
from ._grid import WAYS
from ._maze import Maze, as_maze
from ._model import as_text
from ._model.steps import steps_of
from ._moves import Action, Move, Outcome, as_move
from ._render.drawable import Drawable
from ._render.scene.scene import Scene
from ._render.scene.timeline import Timeline
from ._replay import events
from ._replay.announcer import Announcer, Guard
from ._replay.history import History
from ._replay.run_record import (
    BUMP,
    EXAMINE,
    JUMP,
    JUMP_IN_PLACE,
    LINK_RETRACE,
    LINK_STEP,
    RETRACE,
    STEP,
    TURN_LEFT,
    TURN_RIGHT,
    Record,
)

if TYPE_CHECKING:
    from ._run.run import Run


class Sensors(Protocol):
    """Whether there is a wall in each direction from one cell. 4 is north again, and so on."""

    def __getitem__(self, direction: int, /) -> bool: ...


_SENSORS_BY_EXITS: list[Sensors] = [tuple(way % 4 not in ways for way in range(7)) for ways in WAYS]
# For each value of a cell's exits, the direction in which a new walker faces.
_FACING = [min(ways or [EAST], key=(EAST, SOUTH, NORTH, WEST).index) for ways in WAYS]
_new_tuple = tuple.__new__  # This makes a Cell faster than calling Cell() does.


class Walker(Drawable):
    """A position and a heading in a maze, with sensors for the walls around it.

    By default it stands on the start. It faces the first of east, south, north and west that is
    open. With `history=True` it keeps all that it does, in `history`.

    >>> walker = Walker(Maze(["S.#", "#.G"]))
    >>> walker.forward(), walker.wall_ahead, walker.turn_right()
    (<Move FORWARD (0, 1) EAST>, True, <Move TURN_RIGHT (0, 1) SOUTH>)
    >>> print(walker)
    Sv#
    #.G
    """

    # `_at` is `_position` as an index, and `_facing` is the heading as a direction. `_exits`,
    # `_links`, `_offsets` and `_stride` are the tables of the maze's Steps, kept here for speed.
    __slots__ = (
        "__weakref__",
        "_announcer",
        "_at",
        "_exits",
        "_facing",
        "_guard",
        "_history_listener",
        "_links",
        "_maze",
        "_offsets",
        "_position",
        "_sensors_by_exits",
        "_stride",
        "_wall_sensors",
    )
    _wall_sensors: Sensors

    def __init__(
        self,
        maze: Maze,
        position: CellLike | None = None,
        heading: HeadingLike | None = None,
        *,
        history: bool = False,
    ) -> None:
        self._announcer, self._sensors_by_exits = Announcer(), self._sensor_table()
        self._guard: Guard | None = None
        self._history_listener: History | None = None
        self._place(as_maze(maze), maze.start if position is None else position)
        self._facing = _FACING[self._exits[self._at]] if heading is None else as_direction(heading)
        if history:
            self._start_history()

    def _sensor_table(self) -> list[Sensors]:
        """For each value of a cell's exits, what the sensors say in such a cell."""
        return _SENSORS_BY_EXITS

    def _place(self, maze: Maze, position: CellLike) -> None:
        steps, cell = steps_of(maze._grid), maze._grid.open_cell(position, "the walker's position")
        self._maze, self._position, self._at = maze, cell, maze._grid.index(cell)
        self._exits, self._links = steps.exits, steps.links
        self._offsets, self._stride = steps.offsets, steps.stride
        self._wall_sensors = self._sensors_by_exits[self._exits[self._at]]

    def _new_record(self) -> Record:
        """An empty record that begins at the walker's pose."""
        return Record(self._maze._grid, self._at, self._facing)

    def _start_history(self) -> None:
        self._announcer.listener = self._history_listener = History(
            self._new_record(), self._maze._grid
        )

    def _update_history(self) -> None:
        """Add to the history whatever Ctrl-C has kept it from hearing of."""
        if self._history_listener:
            self._history_listener.catch_up(self._at, self._facing)

    def _warm_up(self) -> list[Callable[[], Move]]:
        """The moves that must be made before all four sensors can be read."""
        return []

    def _jump(self, position: Cell, facing: int) -> Move:
        """Pick the walker up and set it down. That is a move, unless it changes nothing."""
        if (position, facing) == (self._position, self._facing):
            return Move(Action.JUMP, position, HEADINGS[facing])
        is_in_place = position == self._position
        self._announcer.before_assignment("heading" if is_in_place else "position")
        self._update_history()
        self._place(self._maze, position)
        self._facing = facing
        return self._announcer.moved(JUMP_IN_PLACE if is_in_place else JUMP, position, facing, None)

    @property
    def history(self) -> "Run":
        """All that it has done so far, as an ended `Run`. It needs `history=True`.

        The run is a copy. It is `SOLVED` if the walker is on a goal, and `DONE` if not. Assigning
        a position or a heading is a `JUMP` in it. If you assign a maze, the run's pictures change
        at that moment. A maze of another shape starts a new history.

        >>> walker = Walker(Maze(["S.G"]), history=True)
        >>> _ = walker.forward()
        >>> walker.position = (0, 2)
        >>> walker.history.moves
        [<Move FORWARD (0, 1) EAST>, <Move JUMP (0, 2) EAST>]
        """
        # These are imported here because a Run is built on a Walker.
        from ._run.progress import Progress
        from ._run.run import Run, walker_at_end

        if self._history_listener is None:
            raise NoHistoryError(
                "this walker keeps no history; make it with history=True, "
                "as in Walker(maze, history=True)"
            )
        outcome = Outcome.SOLVED if self.at_goal else Outcome.DONE
        self._update_history()
        record = self._history_listener.record.copy()
        record.add_events(self._announcer.events)
        maze = self._maze._of(record.grid)
        return Run._of(Progress("history", maze, walker_at_end(maze, record), record, outcome))

    @property
    def maze(self) -> Maze:
        """The maze that it is in. Assign an edited maze when, for example, a door opens.

        >>> walker = Walker(Maze(["S#G"]))
        >>> walker.maze = walker.maze.without_wall((0, 1))
        >>> walker.wall_ahead
        False
        """
        if self._guard:
            self._guard.before_reading_maze()
        return self._maze

    @maze.setter
    def maze(self, maze: Maze) -> None:
        before = self.maze
        as_maze(maze)._grid.open_cell(self._position, "the walker's position")
        is_different = maze != before
        if is_different:
            self._announcer.before_assignment("maze")
        history = self._history_listener
        if not (history and is_different):
            self._place(maze, self._position)
        elif maze.shape == before.shape:
            self._update_history()
            history.before_edit(lambda: history.maze_changed(self._maze._grid))
            self._place(maze, self._position)
            history.after_edit(self._at, self._facing)
        else:
            # The new history is made first, so that Ctrl-C cannot leave the old one in a new maze.
            grid = maze._grid
            new_history = History(Record(grid, grid.index(self._position), self._facing), grid)
            self._place(maze, self._position)
            self._announcer.listener = self._history_listener = new_history

    @property
    def position(self) -> Cell:
        """The cell it stands on. Any open cell may be assigned.

        >>> walker = Walker(Maze(["S.G"]))
        >>> walker.position = (0, 1)
        >>> walker.position
        Cell(row=0, col=1)
        """
        if self._guard:
            self._guard.before_reading(is_sensor=False)
        return self._position

    @position.setter
    def position(self, position: CellLike) -> None:
        if self._guard:
            self._guard.before_reading(is_sensor=True)
        self._jump(self._maze._grid.open_cell(position, "the walker's position"), self._facing)

    @property
    def heading(self) -> Heading:
        """The way it faces. Any heading may be assigned.

        >>> walker = Walker(Maze(["S.G"]))
        >>> walker.heading = "up"
        >>> walker.heading
        Heading.NORTH
        """
        if self._guard:
            self._guard.before_reading(is_sensor=False)
        return HEADINGS[self._facing]

    @heading.setter
    def heading(self, heading: HeadingLike) -> None:
        if self._guard:
            self._guard.before_reading(is_sensor=True)
        self._jump(self._position, as_direction(heading))

    @property
    def wall_ahead(self) -> bool:
        """Whether a wall, or the edge of the grid, is straight ahead.

        >>> Walker(Maze(["S.G"])).wall_ahead
        False
        """
        if self._guard:
            return self._guard.sensor_read("wall_ahead", self._wall_sensors[self._facing])
        return self._wall_sensors[self._facing]

    @property
    def wall_left(self) -> bool:
        """Whether a wall is on its left.

        >>> Walker(Maze(["S.G"])).wall_left
        True
        """
        if self._guard:
            return self._guard.sensor_read("wall_left", self._wall_sensors[self._facing + 3])
        return self._wall_sensors[self._facing + 3]

    @property
    def wall_right(self) -> bool:
        """Whether a wall is on its right.

        >>> Walker(Maze(["S.", ".G"])).wall_right
        False
        """
        if self._guard:
            return self._guard.sensor_read("wall_right", self._wall_sensors[self._facing + 1])
        return self._wall_sensors[self._facing + 1]

    @property
    def wall_behind(self) -> bool:
        """Whether a wall is behind it.

        >>> Walker(Maze(["S.G"])).wall_behind
        True
        """
        if self._guard:
            return self._guard.sensor_read("wall_behind", self._wall_sensors[self._facing + 2])
        return self._wall_sensors[self._facing + 2]

    @property
    def at_goal(self) -> bool:
        """Whether it stands on a goal.

        >>> Walker(Maze(["S.G"]), (0, 2)).at_goal
        True
        """
        if self._guard:
            return self._guard.sensor_read("at_goal", self._position in self._maze._grid.goals)
        return self._position in self._maze._grid.goals

    def turn_left(self) -> Move:
        """Make a quarter turn to the left.

        >>> Walker(Maze(["S.G"])).turn_left()
        <Move TURN_LEFT (0, 0) NORTH>
        """
        if self._guard:
            self._guard.before_move()
        self._facing = facing = (self._facing + 3) % 4
        return self._announcer.moved(TURN_LEFT, self._position, facing, None)

    def turn_right(self) -> Move:
        """Make a quarter turn to the right.

        >>> Walker(Maze(["S.G"])).turn_right()
        <Move TURN_RIGHT (0, 0) SOUTH>
        """
        if self._guard:
            self._guard.before_move()
        self._facing = facing = (self._facing + 1) % 4
        return self._announcer.moved(TURN_RIGHT, self._position, facing, None)

    def forward(self, *, retracing: bool = False) -> Move:
        """Step one cell ahead. If a wall is in the way, stay and return a `BUMP`.

        `retracing` labels the step as one that goes back out of a dead end.

        >>> walker = Walker(Maze(["S.#G"]))
        >>> walker.forward(), walker.forward()
        (<Move FORWARD (0, 1) EAST>, <Move BUMP (0, 1) EAST>)
        """
        if self._guard:
            self._guard.before_move()
        if self._wall_sensors[facing := self._facing]:
            return self._announcer.moved(BUMP, self._position, facing, None)
        if self._links and (self._at, facing) in self._links:
            self._update_history()
            at, kind = self._links[self._at, facing], LINK_RETRACE if retracing else LINK_STEP
        else:
            at, kind = self._at + self._offsets[facing], RETRACE if retracing else STEP
        self._position = position = _new_tuple(Cell, divmod(at, self._stride))
        self._at, self._wall_sensors = at, self._sensors_by_exits[self._exits[at]]
        return self._announcer.moved(kind, position, facing, None)

    def examine(self, cell: CellLike) -> Move:
        """A move that says "the search looks at this cell". The walker stays where it is.

        >>> Walker(Maze(["S.G"])).examine((0, 2))
        <Move EXAMINE (0, 0) EAST looks at (0, 2)>
        """
        if self._guard:
            self._guard.before_move()
        examined = self._maze._grid.inside(cell, "the examined cell")
        return self._announcer.moved(EXAMINE, self._position, self._facing, examined)

    def note(
        self,
        cell: CellLike,
        *,
        cost: SupportsFloat | None = None,
        estimate: SupportsFloat | None = None,
        came_from: CellLike | None = None,
    ) -> None:
        """Say what your algorithm knows of a cell, for `run.notes` and the pictures.

        A note is not a move. It takes effect just before the next move, or when the run ends. A
        value that you do not give stays as it was. A `cost` or a `came_from` puts the cell on the
        frontier.

        >>> from gridmaze import Run
        >>> def peek(walker):
        ...     walker.note((0, 1), cost=1, came_from=walker.position)
        ...     yield walker.examine(walker.position)
        >>> Run(Maze(["S.G"]), peek).finish().notes.cost
        {Cell(row=0, col=1): 1.0}
        """
        if self._guard:
            self._guard.before_reading(is_sensor=False)
        # A search notes every cell, so floats are checked without a call. NaN != NaN.
        if cost is not None and not (type(cost) is float and cost == cost):
            cost = as_noted(cost, "cost")
        if estimate is not None and not (type(estimate) is float and estimate == estimate):
            estimate = as_noted(estimate, "estimate")
        grid = self._maze._grid
        self._announcer.events += events.PACKING.pack(
            events.NOTE,
            grid.index_of(cell, "the noted cell"),
            events.NO_PARENT if came_from is None else grid.index_of(came_from, "came_from"),
            nan if cost is None else cost,
            nan if estimate is None else estimate,
        )

    def clear_notes(self) -> None:
        """Remove all notes, for example to plan again. This takes effect before the next move.

        >>> from gridmaze import Run, a_star
        >>> def forgetful(walker):
        ...     yield from a_star(walker, max_moves=1)
        ...     walker.clear_notes()
        ...     yield walker.turn_left()
        >>> Run(Maze(["S.G"]), forgetful).finish().notes.cost
        {}
        """
        if self._guard:
            self._guard.before_reading(is_sensor=False)
        self._announcer.events += events.packed(events.CLEAR)

    def go(self, heading: HeadingLike) -> Move:
        """Turn to `heading` and step, as an arrow key would. Returns the step's move.

        >>> Walker(Maze(["S.", ".G"])).go("down")
        <Move FORWARD (1, 0) SOUTH>
        """
        *_, step = self.moves_toward(heading)
        return step

    def moves_toward(self, heading: HeadingLike, *, retracing: bool = False) -> Iterator[Move]:
        """The moves of `go`, one at a time. An algorithm can `yield from` it.

        >>> list(Walker(Maze(["S.", ".G"])).moves_toward("down"))
        [<Move TURN_RIGHT (0, 0) SOUTH>, <Move FORWARD (1, 0) SOUTH>]
        """
        if self._guard:
            self._guard.before_reading(is_sensor=True)
        return self._toward(as_direction(heading), retracing)

    def _toward(self, direction: int, retracing: bool) -> Iterator[Move]:
        while self._facing != direction:
            yield self.turn_left() if (direction - self._facing) % 4 == 3 else self.turn_right()
        yield self.forward(retracing=retracing)

    def apply(self, move: Move) -> Move:
        """Repeat another walker's move. A move that cannot happen here raises an error.

        A `JUMP` to any open cell can always happen. So refuse jumps yourself if the moves come
        from someone whom you do not trust.

        >>> maze = Maze(["S.G"])
        >>> Walker(maze).apply(Walker(maze).forward())
        <Move FORWARD (0, 1) EAST>
        """
        if self._guard:
            self._guard.before_reading(is_sensor=True)
        move = as_move(move)
        if move.action is Action.JUMP:
            position = self._maze._grid.open_cell(move.position, "the move's position")
            return self._jump(position, move.heading._direction)
        if move.action is Action.EXAMINE and move.examined is None:
            raise MazeError("an EXAMINE move needs the cell that it looks at; pass examined=cell")
        if move.action in (Action.FORWARD, Action.BUMP):
            self._wall_sensors[self._facing]  # This makes an Explorer sense the side.
        if Walker(self.maze, self._position, self.heading)._attempt(move) != move:
            raise MazeError(
                f"{move!r} cannot happen to a walker at {tuple(self._position)} facing "
                f"{self.heading.value}; replay the moves in order, from the same pose and maze"
            )
        return self._attempt(move)

    def _attempt(self, move: Move) -> Move:
        if move.action is Action.TURN_LEFT:
            return self.turn_left()
        if move.action is Action.TURN_RIGHT:
            return self.turn_right()
        if move.action is Action.EXAMINE:
            return self.examine(move.examined or ())
        return self.forward(retracing=move.retracing)

    def __str__(self) -> str:
        """The maze as text, with the walker as one of `^ > v <`.

        >>> str(Walker(Maze(["S.G"]), (0, 1), "west"))
        'S<G'
        """
        if self._guard:
            self._guard.before_reading(is_sensor=True)
        grid = self.maze._grid
        return as_text.draw(
            grid, as_text.end_marks(grid) | {self._at: as_text.ARROWS[self._facing]}
        )

    def _timelines(self) -> list[Timeline]:
        if self._history_listener and len(self._history_listener.record):
            return self.history._timelines()
        return [Timeline(self._scene())]

    def _scene(self) -> Scene:
        return Scene(self.maze._grid, walker=(self._at, self._facing))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._maze, tuple(self._position), self.heading.value)

    def __repr__(self) -> str:
        return f"<Walker at {tuple(self._position)} facing {self.heading.name}>"

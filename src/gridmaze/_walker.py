"""The walker: a position and a heading in a maze."""

from collections.abc import Callable, Iterator
from math import nan
from typing import Protocol, SupportsFloat

from . import _text
from ._checks import as_instance, as_noted
from ._errors import MazeError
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
from ._maze import Maze
from ._moves import Action, Move
from ._record import events
from ._record.journal import Journal
from ._record.record import KINDS, RETRACE, Record
from ._render.drawable import Drawable
from ._render.scene import Scene
from ._render.timeline import Timeline


class Walls(Protocol):
    """Whether there is a wall in each direction from one cell. Past west, they go round again."""

    def __getitem__(self, direction: int, /) -> bool: ...


_WALLS_BY_EXITS: list[Walls] = [tuple(way % 4 not in ways for way in range(7)) for ways in WAYS]
# A step is the hot path of every solver, so it avoids Enum lookups and Cell's Python __new__.
_FORWARD, _BUMP, _EXAMINE = KINDS[Action.FORWARD], KINDS[Action.BUMP], KINDS[Action.EXAMINE]
_TURN_LEFT, _TURN_RIGHT = KINDS[Action.TURN_LEFT], KINDS[Action.TURN_RIGHT]
_new_tuple = tuple.__new__


class Walker(Drawable):
    """A position and a heading in a maze, with sensors for the walls around it.

    By default it stands on the start, facing the first open of east, south, north and west.

    >>> walker = Walker(Maze(["S.#", "#.G"]))
    >>> walker.forward(), walker.wall_ahead, walker.turn_right()
    (<Move FORWARD (0, 1) EAST>, True, <Move TURN_RIGHT (0, 1) SOUTH>)
    >>> print(walker)
    Sv#
    #.G
    """

    # `_at` is `_position` as an index. All sensing goes through `_walls`, and all that happens is
    # told to `_journal`.
    __slots__ = (
        "__weakref__",
        "_at",
        "_exits",
        "_facing",
        "_journal",
        "_maze",
        "_offsets",
        "_position",
        "_stride",
        "_walls",
        "_walls_by_exits",
    )
    _walls: Walls

    def __init__(
        self, maze: Maze, position: CellLike | None = None, heading: HeadingLike | None = None
    ) -> None:
        self._journal, self._walls_by_exits = Journal(), self._sensor_table()
        self._place(as_instance(maze, Maze, "maze"), maze.start if position is None else position)
        open_ways = (way for way in (EAST, SOUTH, NORTH, WEST) if not self._walls[way])
        self._facing = next(open_ways, EAST) if heading is None else as_direction(heading)

    def _sensor_table(self) -> list[Walls]:
        """By a cell's exits, what its sensors say there."""
        return _WALLS_BY_EXITS

    def _place(self, maze: Maze, position: CellLike) -> None:
        grid = maze._grid
        self._position = grid.open_cell(position, "the walker's position")
        self._maze, self._at = maze, grid.index(self._position)
        self._exits, self._offsets, self._stride = grid.open_sides, grid.offsets, grid.stride
        self._walls = self._walls_by_exits[self._exits[self._at]]

    def _begin_run(self) -> tuple[Journal, Record]:
        """What a run needs: where to read of the moves, and an empty record from this pose."""
        return self._journal, Record(self._maze._grid, self._at, self._facing)

    def _warm_up(self) -> list[Callable[[], Move]]:
        """The moves after which an algorithm may read all four sensors."""
        return []

    def _put(self, position: Cell, facing: int) -> None:
        """Pick the walker up, and set it down."""
        if (position, facing) != (self._position, self._facing):
            self._journal.assigned("heading" if position == self._position else "position")
            self._facing = facing
            self._place(self._maze, position)

    @property
    def maze(self) -> Maze:
        """The maze it is in. Assign an edited one when, say, a door opens.

        >>> walker = Walker(Maze(["S#G"]))
        >>> walker.maze = walker.maze.without_wall((0, 1))
        >>> walker.wall_ahead
        False
        """
        return self._maze

    @maze.setter
    def maze(self, maze: Maze) -> None:
        before = self._maze
        self._place(as_instance(maze, Maze, "maze"), self._position)
        if maze != before:
            self._journal.assigned("maze")

    @property
    def position(self) -> Cell:
        """The cell it stands on. Any open cell may be assigned.

        >>> walker = Walker(Maze(["S.G"]))
        >>> walker.position = (0, 1)
        >>> walker.position
        Cell(row=0, col=1)
        """
        return self._position

    @position.setter
    def position(self, position: CellLike) -> None:
        self._put(self._maze._grid.open_cell(position, "the walker's position"), self._facing)

    @property
    def heading(self) -> Heading:
        """The way it faces. Any heading may be assigned.

        >>> walker = Walker(Maze(["S.G"]))
        >>> walker.heading = "up"
        >>> walker.heading
        Heading.NORTH
        """
        return HEADINGS[self._facing]

    @heading.setter
    def heading(self, heading: HeadingLike) -> None:
        self._put(self._position, as_direction(heading))

    @property
    def wall_ahead(self) -> bool:
        """Whether a wall, or the edge of the grid, is straight ahead.

        >>> Walker(Maze(["S.G"])).wall_ahead
        False
        """
        return self._walls[self._facing]

    @property
    def wall_left(self) -> bool:
        """Whether a wall is on its left.

        >>> Walker(Maze(["S.G"])).wall_left
        True
        """
        return self._walls[self._facing + 3]

    @property
    def wall_right(self) -> bool:
        """Whether a wall is on its right.

        >>> Walker(Maze(["S.", ".G"])).wall_right
        False
        """
        return self._walls[self._facing + 1]

    @property
    def wall_behind(self) -> bool:
        """Whether a wall is behind it.

        >>> Walker(Maze(["S.G"])).wall_behind
        True
        """
        return self._walls[self._facing + 2]

    @property
    def at_goal(self) -> bool:
        """Whether it stands on a goal.

        >>> Walker(Maze(["S.G"]), (0, 2)).at_goal
        True
        """
        return self._position in self._maze._grid.goals

    def turn_left(self) -> Move:
        """Make a quarter turn to the left.

        >>> Walker(Maze(["S.G"])).turn_left()
        <Move TURN_LEFT (0, 0) NORTH>
        """
        self._facing = facing = (self._facing + 3) % 4
        return self._journal.made(_TURN_LEFT, self._position, facing, None)

    def turn_right(self) -> Move:
        """Make a quarter turn to the right.

        >>> Walker(Maze(["S.G"])).turn_right()
        <Move TURN_RIGHT (0, 0) SOUTH>
        """
        self._facing = facing = (self._facing + 1) % 4
        return self._journal.made(_TURN_RIGHT, self._position, facing, None)

    def forward(self, *, retracing: bool = False) -> Move:
        """Step one cell ahead; into a wall, stay put and give a `BUMP`.

        `retracing` labels the step as backing out of a dead end.

        >>> walker = Walker(Maze(["S.#G"]))
        >>> walker.forward(), walker.forward()
        (<Move FORWARD (0, 1) EAST>, <Move BUMP (0, 1) EAST>)
        """
        if self._walls[facing := self._facing]:
            return self._journal.made(_BUMP, self._position, facing, None)
        at = self._at + self._offsets[facing]
        self._position = position = _new_tuple(Cell, divmod(at, self._stride))
        self._at, self._walls = at, self._walls_by_exits[self._exits[at]]
        return self._journal.made(RETRACE if retracing else _FORWARD, position, facing, None)

    def examine(self, cell: CellLike) -> Move:
        """A move that says "the search looks at this cell". Nobody moves.

        >>> Walker(Maze(["S.G"])).examine((0, 2))
        <Move EXAMINE (0, 0) EAST looks at (0, 2)>
        """
        examined = self._maze._grid.inside(cell, "the examined cell")
        return self._journal.made(_EXAMINE, self._position, self._facing, examined)

    def note(
        self,
        cell: CellLike,
        *,
        cost: SupportsFloat | None = None,
        estimate: SupportsFloat | None = None,
        came_from: CellLike | None = None,
    ) -> None:
        """Say what your algorithm knows of a cell, for `run.notes` and the pictures.

        It is no move, and takes effect just before the next move that is yielded. What is not
        given stays as it was. A `cost` or a `came_from` puts the cell on the frontier.

        >>> from gridmaze import Run
        >>> def peek(walker):
        ...     walker.note((0, 1), cost=1, came_from=walker.position)
        ...     yield walker.examine(walker.position)
        >>> Run(Maze(["S.G"]), peek).finish().notes.cost
        {Cell(row=0, col=1): 1.0}
        """
        grid = self._maze._grid
        self._journal.events += events.ENTRY.pack(
            events.NOTE,
            grid.index_of(cell, "the noted cell"),
            events.NOWHERE if came_from is None else grid.index_of(came_from, "came_from"),
            nan if cost is None else as_noted(cost, "cost"),
            nan if estimate is None else as_noted(estimate, "estimate"),
        )

    def clear_notes(self) -> None:
        """Drop all notes, as when planning again. It takes effect as a note does.

        >>> from gridmaze import Run, a_star
        >>> def forgetful(walker):
        ...     yield from a_star(walker, max_moves=1)
        ...     walker.clear_notes()
        ...     yield walker.turn_left()
        >>> Run(Maze(["S.G"]), forgetful).finish().notes.cost
        {}
        """
        self._journal.events += events.entry(events.CLEAR)

    def go(self, heading: HeadingLike) -> Move:
        """Turn to `heading` and step, as an arrow key would. Returns the step's move.

        >>> Walker(Maze(["S.", ".G"])).go("down")
        <Move FORWARD (1, 0) SOUTH>
        """
        *_, step = self.moves_toward(heading)
        return step

    def moves_toward(self, heading: HeadingLike, *, retracing: bool = False) -> Iterator[Move]:
        """`go`, one move at a time: for solvers to `yield from`.

        >>> list(Walker(Maze(["S.", ".G"])).moves_toward("down"))
        [<Move TURN_RIGHT (0, 0) SOUTH>, <Move FORWARD (1, 0) SOUTH>]
        """
        return self._toward(as_direction(heading), retracing)

    def _toward(self, direction: int, retracing: bool) -> Iterator[Move]:
        while self._facing != direction:
            yield self.turn_left() if (direction - self._facing) % 4 == 3 else self.turn_right()
        yield self.forward(retracing=retracing)

    def apply(self, move: Move) -> Move:
        """Replay another walker's move. One that cannot happen here is an error, and does nothing.

        >>> maze = Maze(["S.G"])
        >>> Walker(maze).apply(Walker(maze).forward())
        <Move FORWARD (0, 1) EAST>
        """
        as_instance(move, Move, "move")
        if move.action in (Action.FORWARD, Action.BUMP):
            self._walls[self._facing]  # An Explorer must look before it can tell.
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
        grid = self.maze._grid
        return _text.draw(grid, _text.end_marks(grid) | {self._at: _text.ARROWS[self._facing]})

    def _timelines(self) -> list[Timeline]:
        return [Timeline(self._scene())]

    def _scene(self) -> Scene:
        return Scene(self.maze._grid, walker=(self._at, self._facing))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._maze, tuple(self._position), self.heading.value)

    def __repr__(self) -> str:
        return f"<Walker at {tuple(self._position)} facing {self.heading.name}>"

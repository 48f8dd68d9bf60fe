"""The walker: a position and a heading in a maze."""

from collections.abc import Iterator
from typing import Any

from ._checks import as_heading, as_instance
from ._errors import MazeError
from ._formats import text
from ._geometry import EAST, HEADINGS, NORTH, SOUTH, WEST, Cell, CellLike, Heading, HeadingLike
from ._maze import Maze
from ._moves import Action, Move, MoveDraft
from ._record import BUMP, EXAMINE, LEFT, RETRACE, RIGHT, STEP
from ._render.drawable import Drawable
from ._render.layout import Page
from ._render.scene import Scene

ARROWS = "^>v<"

# By a cell's exits and then by the direction faced: is there a wall so many quarter turns round?
_AHEAD, _ON_RIGHT, _BEHIND, _ON_LEFT = (
    [[not exits >> (facing + turns) % 4 & 1 for facing in range(4)] for exits in range(16)]
    for turns in range(4)
)
# A step is the hot path of every solver, so it avoids Enum lookups and Cell's Python __new__.
_FORWARD, _TURN_LEFT, _TURN_RIGHT, _BUMP, _EXAMINE = Action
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

    # `_at` is `_position` as an index. A Run reads three more to record and check each move:
    # `_changes` counts all that has happened to the walker, `_last` is its latest move (None after
    # an assignment), and `_code` is that move's byte.
    __slots__ = (
        "__weakref__",
        "_at",
        "_changes",
        "_code",
        "_exits",
        "_facing",
        "_last",
        "_maze",
        "_offsets",
        "_position",
        "_stride",
    )

    def __init__(
        self, maze: Maze, position: CellLike | None = None, heading: HeadingLike | None = None
    ) -> None:
        self._changes = self._code = 0
        self._last: Move | None = None
        self._place(as_instance(maze, Maze, "maze"), maze.start if position is None else position)
        open_ways = (way for way in (EAST, SOUTH, NORTH, WEST) if self._exits[self._at] >> way & 1)
        self._facing = next(open_ways, EAST)
        if heading is not None:
            self.heading = heading

    def _place(self, maze: Maze, position: CellLike) -> None:
        grid = maze._grid
        self._position = grid.open_cell(position, "the walker's position")
        self._maze, self._at = maze, grid.index(self._position)
        self._exits, self._offsets, self._stride = grid.exits, grid.offsets, grid.stride

    def _assigned(self, changed: bool) -> None:
        if changed:
            self._changes += 1
            self._last = None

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
        self._assigned(maze != before)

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
        before = self._at
        self._place(self._maze, position)
        self._assigned(self._at != before)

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
        before, self._facing = self._facing, HEADINGS.index(as_heading(heading))
        self._assigned(self._facing != before)

    @property
    def wall_ahead(self) -> bool:
        """Whether a wall, or the edge of the grid, is straight ahead.

        >>> Walker(Maze(["S.G"])).wall_ahead
        False
        """
        return _AHEAD[self._exits[self._at]][self._facing]

    @property
    def wall_left(self) -> bool:
        """Whether a wall is on its left.

        >>> Walker(Maze(["S.G"])).wall_left
        True
        """
        return _ON_LEFT[self._exits[self._at]][self._facing]

    @property
    def wall_right(self) -> bool:
        """Whether a wall is on its right.

        >>> Walker(Maze(["S.", ".G"])).wall_right
        False
        """
        return _ON_RIGHT[self._exits[self._at]][self._facing]

    @property
    def wall_behind(self) -> bool:
        """Whether a wall is behind it.

        >>> Walker(Maze(["S.G"])).wall_behind
        True
        """
        return _BEHIND[self._exits[self._at]][self._facing]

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
        self._facing = (self._facing + 3) % 4
        return self._did(_TURN_LEFT, LEFT, None)

    def turn_right(self) -> Move:
        """Make a quarter turn to the right.

        >>> Walker(Maze(["S.G"])).turn_right()
        <Move TURN_RIGHT (0, 0) SOUTH>
        """
        self._facing = (self._facing + 1) % 4
        return self._did(_TURN_RIGHT, RIGHT, None)

    def forward(self, *, retracing: bool = False) -> Move:
        """Step one cell ahead; into a wall, stay put and give a `BUMP`.

        `retracing` labels the step as backing out of a dead end.

        >>> walker = Walker(Maze(["S.#G"]))
        >>> walker.forward(), walker.forward()
        (<Move FORWARD (0, 1) EAST>, <Move BUMP (0, 1) EAST>)
        """
        if _AHEAD[self._exits[self._at]][self._facing]:
            return self._did(_BUMP, BUMP, None)
        self._at += self._offsets[self._facing]
        self._position = _new_tuple(Cell, divmod(self._at, self._stride))
        return self._did(_FORWARD, RETRACE if retracing else STEP, None)

    def examine(self, cell: CellLike) -> Move:
        """A move that says "the search looks at this cell". Nobody moves.

        >>> Walker(Maze(["S.G"])).examine((0, 2))
        <Move EXAMINE (0, 0) EAST looks at (0, 2)>
        """
        return self._did(_EXAMINE, EXAMINE, self._maze._grid.inside(cell, "the examined cell"))

    def _did(self, action: Action, kind: int, examined: Cell | None) -> Move:
        move: Any = MoveDraft()
        move.action = action
        move.position = self._position
        move.heading = HEADINGS[self._facing]
        move.examined = examined
        move.retracing = kind == RETRACE
        move.__class__ = Move
        self._changes += 1
        self._code = kind + self._facing
        self._last = move
        return move  # type: ignore[no-any-return]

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
        return self._toward(HEADINGS.index(as_heading(heading)), retracing)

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
        if Walker(self._maze, self._position, self.heading)._attempt(move) != move:
            raise MazeError(
                f"{move!r} cannot happen to a walker at {tuple(self._position)} facing "
                f"{self.heading.value}; replay the moves in order, from the same pose and maze"
            )
        return self._attempt(move)

    def _attempt(self, move: Move) -> Move:
        if move.action is _TURN_LEFT:
            return self.turn_left()
        if move.action is _TURN_RIGHT:
            return self.turn_right()
        if move.action is _EXAMINE:
            return self.examine(move.examined or ())
        return self.forward(retracing=move.retracing)

    def __str__(self) -> str:
        """The maze as text, with the walker as one of `^ > v <`.

        >>> str(Walker(Maze(["S.G"]), (0, 1), "west"))
        'S<G'
        """
        grid = self._maze._grid
        return text.draw(grid, text.end_marks(grid) | {self._at: ARROWS[self._facing]})

    def _page(self) -> Page:
        return Page([Scene(self._maze._grid, walker=(self._at, self._facing))])

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._maze, tuple(self._position), self.heading.value)

    def __repr__(self) -> str:
        return f"<Walker at {tuple(self._position)} facing {self.heading.name}>"

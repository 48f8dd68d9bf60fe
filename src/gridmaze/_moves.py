"""What a walker does, and how a run ends."""

from attrs import frozen

from ._base.checks import as_cell, as_instance, one_of
from ._geometry import Cell, Heading, as_heading
from ._words import Word


class Action(Word):
    """What a move did. Later releases may add members.

    `BUMP` is a step that a wall prevented. `EXAMINE` is a search looking at a cell. `JUMP` is an
    assignment to a walker's position or heading. Each member equals its name, as in "forward".

    >>> [action.name for action in Action]
    ['FORWARD', 'TURN_LEFT', 'TURN_RIGHT', 'BUMP', 'EXAMINE', 'JUMP']
    """

    FORWARD = "forward"
    TURN_LEFT = "turn_left"
    TURN_RIGHT = "turn_right"
    BUMP = "bump"
    EXAMINE = "examine"
    JUMP = "jump"


_ACTION_NAMES = {action.value: action for action in Action}


class Outcome(Word):
    """How a run has ended, or `RUNNING` if it has not. Later releases may add members.

    - `SOLVED`: the walker is on a goal.
    - `UNREACHABLE`: the solver has proved that there is no way.
    - `LOOPED`: this solver cannot find a way, but there may be one.
    - `STOPPED`: a limit, an error or `close()` ended it, or the algorithm had no more moves.
    - `DONE`: `explore` has finished; or `walk`, a recorded program or a history has ended, and not
      on a goal.

    Each member equals its name, as in `run.outcome == "solved"`.

    >>> from gridmaze import Maze, depth_first
    >>> depth_first(Maze(["S#G"])).finish().outcome
    Outcome.UNREACHABLE
    """

    RUNNING = "running"
    SOLVED = "solved"
    UNREACHABLE = "unreachable"
    LOOPED = "looped"
    STOPPED = "stopped"
    DONE = "done"


@frozen(weakref_slot=False, repr=False)
class Move:
    """One `action`, and the walker's `position` and `heading` after it.

    `examined` is the cell that an `EXAMINE` looks at, and `None` otherwise. `retracing` is true of
    a step that backs out of a dead end.

    >>> from gridmaze import Maze, Walker
    >>> move = Walker(Maze(["S.G"])).forward()
    >>> move
    <Move FORWARD (0, 1) EAST>
    >>> move.position
    Cell(row=0, col=1)
    """

    action: Action
    position: Cell
    heading: Heading
    examined: Cell | None = None
    retracing: bool = False

    @property
    def bumped(self) -> bool:
        """Whether the walker walked into a wall, and so stayed where it was.

        >>> from gridmaze import Maze, Walker
        >>> Walker(Maze(["S.G"])).go("up").bumped
        True
        """
        return self.action is Action.BUMP

    def __repr__(self) -> str:
        looks = f" looks at {tuple(self.examined)}" if self.examined else ""
        backs = " retracing" if self.retracing else ""
        return f"<Move {self.action.name} {tuple(self.position)} {self.heading.name}{looks}{backs}>"

    def __reduce__(self) -> tuple[object, ...]:
        examined = self.examined and tuple(self.examined)
        pose = (*self.position, self.heading.value)
        return _unpickle, (self.action.value, *pose, examined, self.retracing)


def _unpickle(
    action: str, row: int, col: int, heading: str, examined: tuple[int, int] | None, retracing: bool
) -> Move:
    looks_at = None if examined is None else Cell(*examined)
    return Move(Action(action), Cell(row, col), Heading(heading), looks_at, retracing)


class MoveDraft(Move):
    """A quick way to make a Move: fill in every field, and then set `__class__` to Move.

    The two classes have the same layout, so the result is a true Move. Calling Move() is slower,
    because a frozen class has to set each field through `object.__setattr__`.
    """

    __slots__ = ()
    __init__, __setattr__, __delattr__ = object.__init__, object.__setattr__, object.__delattr__


def as_move(value: object) -> Move:
    """Check a caller's Move. Its fields may be strings and lists, as they come from JSON."""
    move = as_instance(value, Move, "move")
    action = move.action.value if isinstance(move.action, Action) else move.action
    return Move(
        one_of(action.lower() if isinstance(action, str) else action, _ACTION_NAMES, "action"),
        as_cell(move.position, "the move's position"),
        as_heading(move.heading),
        None if move.examined is None else as_cell(move.examined, "the examined cell"),
        bool(move.retracing),
    )

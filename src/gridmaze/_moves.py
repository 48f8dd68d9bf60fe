"""What a walker does, and how a run ends."""

from enum import Enum

from attrs import fields_dict, frozen

from ._geometry import Cell, Heading


class Action(Enum):
    """What a move did. Later releases may add members.

    >>> [action.name for action in Action]
    ['FORWARD', 'TURN_LEFT', 'TURN_RIGHT', 'BUMP', 'EXAMINE']
    """

    FORWARD = "forward"
    TURN_LEFT = "turn_left"
    TURN_RIGHT = "turn_right"
    BUMP = "bump"
    EXAMINE = "examine"

    def __repr__(self) -> str:
        return f"Action.{self.name}"


class Outcome(Enum):
    """Where a run stands. Later releases may add members.

    `RUNNING` until it ends; then `SOLVED`, `UNREACHABLE` (it is proved that there is no way),
    `LOOPED` (this solver cannot find one) or `STOPPED` (by `max_moves` or `close()`, or because
    the algorithm or the commands ran out). `explore` and `walk`, which touching a goal does not
    end, may end `DONE`.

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

    def __repr__(self) -> str:
        return f"Outcome.{self.name}"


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
    """A Move under construction: fill in every slot, then set `__class__` to Move.

    The two classes have the same layout, so the result is a true Move. A frozen class's own
    `__init__` calls `object.__setattr__` for each field, which is slow for a walker's every step.
    """

    __slots__ = ()
    __init__, __setattr__, __delattr__ = object.__init__, object.__setattr__, object.__delattr__


# The fields that a walker does not give, and their defaults: all after the first five.
OTHER_FIELDS = [(name, field.default) for name, field in list(fields_dict(Move).items())[5:]]

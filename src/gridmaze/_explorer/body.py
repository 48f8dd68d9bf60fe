"""What a robot must offer, and how its answers are read."""

from inspect import getattr_static, iscoroutinefunction
from reprlib import repr as brief
from typing import Any, Protocol

from .._errors import MazeError
from .._moves import Move
from .._render.drawable import Drawable

SENSORS = {"wall_ahead": 0, "wall_left": 3, "wall_right": 1}  # Quarter turns to the right.
_MOTORS = ("turn_left", "turn_right", "forward")


class Body(Protocol):
    """The part of a `Walker` that a robot has: three sensors and three motions.

    Any object with these six will do, and so a plain `Walker` is one.

    >>> from gridmaze import Maze, Walker
    >>> robot: Body = Walker(Maze(["S.G"]))
    """

    @property
    def wall_ahead(self) -> bool:
        """Whether a wall is straight ahead. Each sensor is a property, and not a method.

        >>> from gridmaze import Maze, Walker
        >>> Walker(Maze(["S.G"])).wall_ahead
        False
        """
        ...

    @property
    def wall_left(self) -> bool:
        """Whether a wall is on the left.

        >>> from gridmaze import Maze, Walker
        >>> Walker(Maze(["S.G"])).wall_left
        True
        """
        ...

    @property
    def wall_right(self) -> bool:
        """Whether a wall is on the right.

        >>> from gridmaze import Maze, Walker
        >>> Walker(Maze(["S.G"])).wall_right
        True
        """
        ...

    def turn_left(self) -> object:
        """Make a quarter turn to the left. The result is ignored.

        >>> from gridmaze import Maze, Walker
        >>> _ = Walker(Maze(["S.G"])).turn_left()
        """
        ...

    def turn_right(self) -> object:
        """Make a quarter turn to the right. The result is ignored.

        >>> from gridmaze import Maze, Walker
        >>> _ = Walker(Maze(["S.G"])).turn_right()
        """
        ...

    def forward(self) -> object:
        """Go one cell ahead. After a crash, stay in the cell and return `False` or a `BUMP`.

        Any other false value, such as 0, is a crash too. Only `None` is not.

        >>> from gridmaze import Maze, Walker
        >>> Walker(Maze(["S#G"])).forward().bumped
        True
        """
        ...


def checked(body: Body) -> Body:
    """Check that the body has all six parts, without reading a sensor."""
    # A maze or a run has `__getattr__` only to explain its errors.
    has_dynamic_parts = hasattr(body, "__getattr__") and not isinstance(body, Drawable)
    for name in *SENSORS, *_MOTORS:
        part = getattr_static(body, name, None)
        if part is None and not has_dynamic_parts and name not in dir(body):
            raise MazeError(
                f"the body {brief(body)} has no {name}; a Body has the properties "
                f"{', '.join(SENSORS)} and the methods {', '.join(_MOTORS)}. "
                "To simulate one, use Explorer.inside(maze)"
            )
        if name in SENSORS and (callable(part) or isinstance(part, classmethod)):
            raise _not_a_property(name)
        if name in _MOTORS and iscoroutinefunction(part):
            raise MazeError(
                f"the body's {name} is async, and would never be awaited; give the body motors "
                "that do nothing, and drive the robot from the run's moves"
            )
    return body


def reading(body: Body, sensor: str) -> bool:
    value = getattr(body, sensor)
    if isinstance(value, int) or _is_numpy(value, "biu"):
        return bool(value)
    if callable(value):
        raise _not_a_property(sensor)
    raise MazeError(f"the body's {sensor} gave {brief(value)}; it must be True or False")


def is_crash(result: Any) -> bool:
    if isinstance(result, Move):
        return result.bumped
    is_long_array = getattr(result, "shape", ()) != () and result.size != 1
    return result is not None and not is_long_array and not result


def _is_numpy(value: Any, kinds: str) -> bool:
    return getattr(value, "shape", None) == () and value.dtype.kind in kinds


def _not_a_property(name: str) -> MazeError:
    return MazeError(f"the body's {name} is a method; make it a property, with @property")

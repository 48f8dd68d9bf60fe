"""The body that `Explorer.inside` drives."""

from collections.abc import Callable

from .._grid import Grid
from .._model.steps import steps_of


class SimulatedBody:
    """A body whose sensors read a real maze.

    It has no pose of its own, but asks for the Explorer's. So the two cannot differ, even if
    Ctrl-C interrupts a move.
    """

    pose: Callable[[], tuple[int, int]]  # The Explorer's index and direction.

    def __init__(self, grid: Grid) -> None:
        self.grid, self._exits = grid, steps_of(grid).exits

    def _is_wall(self, right_turns: int) -> bool:
        at, facing = self.pose()
        return not self._exits[at] >> (facing + right_turns) % 4 & 1

    @property
    def wall_ahead(self) -> bool:
        return self._is_wall(0)

    @property
    def wall_left(self) -> bool:
        return self._is_wall(3)

    @property
    def wall_right(self) -> bool:
        return self._is_wall(1)

    def turn_left(self) -> None:
        pass

    def turn_right(self) -> None:
        pass

    def forward(self) -> bool:
        """A maze that was assigned to `known` may have led the Explorer into a real wall."""
        return not self._is_wall(0)

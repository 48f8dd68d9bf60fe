"""The listener that keeps everything a walker does, for `walker.history`."""

from .._geometry import HEADINGS
from .._grid import Grid
from .._moves import Action, Move
from .announcer import Listener
from .changes import MazeChanges
from .record import JUMP, JUMP_IN_PLACE, LINK_STEP, RETRACE, STEP, Record


class History(Listener):
    """It is always the outermost listener.

    Ctrl-C can stop a walker after it has moved and before this has heard of the move. So each
    move is checked against the one before. A move that was missed becomes a `JUMP`, and the moves
    after it are then still right.
    """

    __slots__ = ("_at", "_grid", "_shifts", "_stride")

    def __init__(self, record: Record, grid: Grid) -> None:
        super().__init__(record)
        record.changes = MazeChanges()
        self._grid, self._stride, self._at = grid, grid.stride, record.origin
        # For each code, what the move adds to the walker's index, if it is not a far one.
        self._shifts = [0] * (JUMP.code + 4)
        for kind in STEP, RETRACE:
            self._shifts[kind.code : kind.code + 4] = record.offsets[:4]

    def moved(self, move: Move, code: int) -> None:
        row, col = move.position
        at = row * self._stride + col
        if at - self._shifts[code] != self._at:
            self._repair(at, code)
        self._at = -1  # This stays if Ctrl-C interrupts the next line.
        self.record.add(move, code)
        self._at = at

    def _repair(self, at: int, code: int) -> None:
        if code < LINK_STEP.code:
            self.catch_up(at - self._shifts[code], None)
        elif self._at < 0:  # A far move names its cell, so it needs no JUMP before it.
            self.record.drop_unfinished()

    def catch_up(self, at: int, facing: int | None) -> None:
        """Add a `JUMP` if the record does not end with the walker at this index and direction."""
        self.record.drop_unfinished()
        last_at, last_facing = self.record.pose()
        facing = last_facing if facing is None else facing
        if (at, facing) != (last_at, last_facing):
            jump = Move(Action.JUMP, self._grid.cell(at), HEADINGS[facing])
            self.record.add(jump, (JUMP_IN_PLACE if at == last_at else JUMP).code + facing)
        self._at = at

    def maze_changed(self, grid: Grid) -> None:
        self.record.changes.add(len(self.record), self._grid, grid)
        self._grid = grid

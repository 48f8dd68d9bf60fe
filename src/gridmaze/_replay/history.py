"""The listener that keeps everything a walker does, for `walker.history`."""

from collections.abc import Callable

from .._geometry import HEADINGS
from .._grid import Grid
from .._moves import Action, Move
from .announcer import Listener
from .changes import MazeChanges
from .run_record import JUMP, JUMP_IN_PLACE, LINK_STEP, RETRACE, STEP, TURN_LEFT, TURN_RIGHT, Record

_UNKNOWN = -1


class History(Listener):
    """It is always the outermost listener.

    Ctrl-C can stop a walker after it has moved and before this has heard of the move. So each
    move is checked against the one before. A move that was missed becomes a `JUMP`, and the moves
    after it are then still right. A jump or a link does not tell where it began, so the walker
    calls `catch_up` before it makes one.

    Here a pose is one number: four times the walker's index, plus its direction.
    """

    __slots__ = ("_grid", "_pose", "_record_edit", "_shifts", "_stride")

    def __init__(self, record: Record, grid: Grid) -> None:
        super().__init__(record)
        record.changes = MazeChanges()
        self._grid, self._stride = grid, grid.stride
        self._pose = 4 * record.origin + record.facing
        self._record_edit: Callable[[], None] | None = None
        # For each code, what the move adds to the pose, unless it is a jump or takes a link.
        self._shifts = shifts = [0] * (JUMP.code + 4)
        for facing in range(4):
            shifts[STEP.code + facing] = shifts[RETRACE.code + facing] = 4 * record.offsets[facing]
            shifts[TURN_LEFT.code + facing] = facing - (facing + 1) % 4
            shifts[TURN_RIGHT.code + facing] = facing - (facing - 1) % 4

    def moved(self, move: Move, code: int) -> None:
        cell = move.position
        pose = 4 * (cell[0] * self._stride + cell[1]) + code % 4
        before = pose - self._shifts[code]
        if before != self._pose and code < LINK_STEP.code and move.action is not Action.JUMP:
            self.catch_up(*divmod(before, 4))
        self._pose = _UNKNOWN  # This stays if Ctrl-C interrupts the next line.
        self.record.add(move, code)
        self._pose = pose

    def catch_up(self, at: int, facing: int) -> None:
        """Record an edit that is not yet recorded, and add a `JUMP` if a move was missed."""
        if self._pose == 4 * at + facing:
            return
        self._pose = _UNKNOWN
        self.record.drop_unfinished()
        if self._record_edit:
            self._record_edit()
            self._record_edit = None
        last_at, last_facing = self.record.pose()
        if (at, facing) != (last_at, last_facing):
            jump = Move(Action.JUMP, self._grid.cell(at), HEADINGS[facing])
            self.record.add(jump, (JUMP_IN_PLACE if at == last_at else JUMP).code + facing)
        self._pose = 4 * at + facing

    def before_edit(self, record_edit: Callable[[], None]) -> None:
        """The maze is about to change. `record_edit` must record the maze as it is when called.

        It is called by `after_edit`. If Ctrl-C comes first, the next `catch_up` calls it.
        """
        self._pose, self._record_edit = _UNKNOWN, record_edit

    def after_edit(self, at: int, facing: int) -> None:
        assert self._record_edit
        self._record_edit()
        self._pose, self._record_edit = 4 * at + facing, None

    def maze_changed(self, grid: Grid) -> None:
        if grid is not self._grid:
            self.record.changes.add(len(self.record), self._grid, grid)
            self._grid = grid

"""The seam between a walker and its runs."""

from typing import Any, NamedTuple

from .._errors import MazeError
from .._geometry import HEADINGS, Cell
from .._moves import OTHER_FIELDS, Move, MoveDraft
from .record import Kind

# A journal's states: no run is asking for a move; one is; it has been made; the rules are broken.
FREE, ASKED, MADE, BROKEN = range(4)

NOT_YIELDED = (
    "a move was made and not yielded, or yielded and not made. An algorithm is a generator "
    "function that yields each move at once: write `yield walker.forward()`, and "
    "`yield from walker.moves_toward(...)` in place of go()"
)


class Assigned(NamedTuple):
    name: str


class Journal:
    """A walker writes here, and its runs read.

    `last` is the latest Move or assignment, so a run knows whether it has seen all that happened,
    and `code` is that move as a Record takes it. `events` holds what was noted or sensed since the
    last move was yielded. A run sets `state` to ASKED for as long as its algorithm is at work,
    during which exactly one move is allowed.
    """

    __slots__ = ("code", "events", "last", "state")

    def __init__(self) -> None:
        self.last: object = None
        self.code = 0
        self.events = bytearray()
        self.state = FREE

    def made(self, kind: Kind, position: Cell, facing: int, examined: Cell | None) -> Move:
        move: Any = MoveDraft()
        move.action = kind.action
        move.position = position
        move.heading = HEADINGS[facing]
        move.examined = examined
        move.retracing = kind.retracing
        if OTHER_FIELDS:
            for name, default in OTHER_FIELDS:
                setattr(move, name, default)
        move.__class__ = Move
        if self.state == ASKED:
            self.state = MADE
        elif self.state:
            if self.state == MADE:
                self.state, self.last = BROKEN, move
            raise MazeError(self.fault())
        elif self.events:
            self.events.clear()  # No run is there to keep it.
        self.last = move
        self.code = kind.code + facing
        return move  # type: ignore[no-any-return]

    def assigned(self, name: str) -> None:
        self.last = Assigned(name)
        self.events.clear()
        if self.state:
            self.state = BROKEN

    def fault(self) -> str:
        """Which rule an algorithm broke."""
        if self.state == BROKEN and isinstance(self.last, Assigned):
            return (
                f"an algorithm must not assign to walker.{self.last.name}; change a walker only "
                "by its moves, or assign between one run and the next"
            )
        return NOT_YIELDED

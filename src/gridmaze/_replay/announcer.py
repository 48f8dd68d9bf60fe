"""The one way to hear of a walker's moves. A run, `record` and a history each have a Listener."""

from abc import abstractmethod
from typing import Any, Protocol

from .._geometry import HEADINGS, Cell
from .._moves import Move, MoveDraft
from .run_record import EstimatorClass, MoveKind, Record


class Listener:
    """It hears of each move, and has a record into which the announcer puts the events.

    Listeners form a stack, as when a solver runs inside a recorded program. The announcer tells
    the innermost of a move, and each passes it on to its `outer` before it does anything else.
    """

    __slots__ = ("outer", "record")

    def __init__(self, record: Record, outer: "Listener | None" = None) -> None:
        self.record, self.outer = record, outer

    @abstractmethod
    def moved(self, move: Move, code: int) -> None:
        """The walker has made a move. `code` is the byte that stands for it in a record."""

    def before_assignment(self, name: str) -> None:
        """`walker.<name>` is about to be given a new value. Raise an error to prevent that."""


class Guard(Protocol):
    """It is asked before a walker is used, so that `record` can stop a program that never ends."""

    def before_move(self) -> None: ...

    def before_reading(self, is_sensor: bool) -> None: ...

    def before_reading_maze(self) -> None: ...

    def sensor_read(self, name: str, answer: bool) -> bool:
        """It returns the answer."""


class Announcer:
    """Each walker has one. It makes the Move objects, and passes them to the listeners.

    `events` holds what was noted or sensed since the last move. `latest` is a new object after each
    move or assignment, so a paused run can tell whether someone else has used its walker.
    """

    __slots__ = ("events", "latest", "listener")

    def __init__(self) -> None:
        self.events = bytearray()
        self.latest: object = None
        self.listener: Listener | None = None  # The innermost.

    def moved(self, kind: MoveKind, position: Cell, facing: int, examined: Cell | None) -> Move:
        move: Any = MoveDraft()
        move.action = kind.action
        move.position = position
        move.heading = HEADINGS[facing]
        move.examined = examined
        move.retracing = kind.retracing
        move.__class__ = Move
        self.latest = move
        if self.events:  # This is deliver_events, without the time of a call.
            listener = self.listener
            while listener is not None:
                listener.record.add_events(self.events)
                listener = listener.outer
            self.events.clear()
        if self.listener is not None:
            self.listener.moved(move, kind.code + facing)
        return move  # type: ignore[no-any-return]

    def deliver_events(self) -> None:
        listener = self.listener
        while listener is not None:
            listener.record.add_events(self.events)
            listener = listener.outer
        self.events.clear()

    def before_assignment(self, name: str) -> None:
        if self.listener is not None:
            self.listener.before_assignment(name)
        self.deliver_events()
        self.latest = object()

    def use_estimator(self, estimator: EstimatorClass) -> None:
        """Replace the notes with estimates that are worked out only when they are read."""
        self.deliver_events()
        listener = self.listener
        while listener is not None:
            listener.record.add_estimator(estimator)
            listener = listener.outer

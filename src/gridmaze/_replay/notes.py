"""What an algorithm had noted after some move."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from .._errors import counted
from .._geometry import ByCell, Cell
from .._grid import Grid
from .playback import Playback
from .run_record import Record

T = TypeVar("T")


class _NotedValues(ByCell[T]):
    def __init__(self, grid: Grid, by_index: Mapping[int, Any], value: Callable[[Any], T]) -> None:
        self._grid, self._by_index, self._value = grid, by_index, value

    def __getitem__(self, key: tuple[int, int]) -> T:
        if (found := self._by_index.get(self._grid.find(key))) is None:
            raise KeyError(key)
        return self._value(found)

    def __iter__(self) -> Iterator[Cell]:
        return map(self._grid.cell, self._by_index)

    def __len__(self) -> int:
        return len(self._by_index)

    def __repr__(self) -> str:
        return repr(dict(self))


class SharedPlayback:
    """One Playback for all of a run's Notes, so that reading them move by move repeats no work."""

    def __init__(self, record: Record) -> None:
        self.record = record
        # The playback is taken out while it is in use, so Ctrl-C never leaves a half-played one.
        self._idle: list[Playback] = []

    def read(self, count: int, has_ended: bool, take: Callable[[Playback], T]) -> T:
        playback = self._idle.pop() if self._idle else None
        if playback is None or playback.count > count or (playback.is_settled and not has_ended):
            playback = Playback(self.record)
        playback.seek(count)
        taken = take(playback.settle() if has_ended else playback)
        self._idle.append(playback)
        return taken

    def __reduce__(self) -> tuple[object, ...]:
        return SharedPlayback, (self.record,)


class Notes:
    """What an algorithm had noted by some move, as `run.notes` gives it. It never changes.

    >>> from gridmaze import Maze, a_star
    >>> a_star(Maze(["S..", "..G"])).advance(2).notes
    <Notes: current (0, 1), 3 cells on the frontier>
    """

    __slots__ = ("_count", "_grid", "_has_ended", "_playback", "_read")

    def __init__(self, playback: SharedPlayback, count: int, has_ended: bool) -> None:
        self._playback, self._count, self._grid = playback, count, playback.record.grid
        self._has_ended = has_ended  # If so, the notes made after the last move count too.
        self._read: dict[str, Any] = {}

    def _once(self, name: str, take: Callable[[Playback], T]) -> T:
        if name not in self._read:
            self._read[name] = self._playback.read(self._count, self._has_ended, take)
        return self._read[name]  # type: ignore[no-any-return]

    @property
    def current(self) -> Cell | None:
        """The cell of the latest `EXAMINE`; `None` if there was none since the notes were cleared.

        >>> from gridmaze import Maze, a_star
        >>> a_star(Maze(["S.G"])).advance(2).notes.current
        Cell(row=0, col=1)
        """
        index = self._once("current", lambda state: state.current)
        return None if index is None else self._grid.cell(index)

    @property
    def frontier(self) -> frozenset[Cell]:
        """The cells given a cost or a parent since they were last examined.

        >>> from gridmaze import Maze, a_star
        >>> a_star(Maze(["S.G"])).advance().notes.frontier
        frozenset({Cell(row=0, col=1)})
        """
        return self._once("frontier", lambda state: frozenset(map(self._grid.cell, state.frontier)))

    @property
    def cost(self) -> ByCell[float]:
        """By cell, the cost of the best way to it so far: A*'s g.

        >>> from gridmaze import Maze, a_star
        >>> a_star(Maze(["S.G"])).advance().notes.cost[0, 1]
        1.0
        """
        return self._once("cost", lambda state: _NotedValues(self._grid, state.cost.copy(), float))

    @property
    def estimate(self) -> ByCell[float]:
        """By cell, the cost thought to remain: A*'s h, or the flood of `flood_fill`.

        >>> from gridmaze import Maze, flood_fill
        >>> list(flood_fill(Maze(["S.G"])).notes.estimate.values())
        [0.0, 1.0, 2.0]
        """
        return self._once(
            "estimate", lambda state: _NotedValues(self._grid, state.estimates().copy(), float)
        )

    @property
    def came_from(self) -> ByCell[Cell]:
        """By cell, its parent: the cell before it on the best way so far.

        >>> from gridmaze import Maze, a_star
        >>> a_star(Maze(["S.G"])).advance().notes.came_from
        {Cell(row=0, col=1): Cell(row=0, col=0)}
        """
        grid = self._grid
        return self._once(
            "came_from", lambda state: _NotedValues(grid, state.came_from.copy(), grid.cell)
        )

    def _parts(self) -> tuple[object, ...]:
        return self.current, self.frontier, self.cost, self.estimate, self.came_from

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if isinstance(other, Notes) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.current, self.frontier))

    def __reduce__(self) -> tuple[object, ...]:
        return Notes, (self._playback, self._count, self._has_ended)

    def __repr__(self) -> str:
        current, count = self.current and tuple(self.current), len(self.frontier)
        return f"<Notes: current {current}, {counted(count, 'cell')} on the frontier>"

"""Cells and headings, and mappings whose keys are cells."""

from abc import abstractmethod
from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping
from functools import cached_property, total_ordering
from reprlib import repr as brief
from typing import NamedTuple, SupportsIndex, TypeAlias, TypeVar

from ._errors import MazeError
from ._words import Word

T = TypeVar("T")


class Cell(NamedTuple):
    """A place in a maze. Rows and columns are counted from 0 at the top left.

    Wherever a cell is wanted, you can pass any pair of integers.

    >>> Cell(row=2, col=5) == (2, 5)
    True
    """

    row: int
    col: int

    def step(self, heading: "HeadingLike") -> "Cell":
        """The cell next door in that heading. Walls and links are ignored.

        >>> Cell(1, 1).step("north")
        Cell(row=0, col=1)
        """
        down, across = (heading if type(heading) is Heading else as_heading(heading)).delta
        return tuple.__new__(Cell, (self.row + down, self.col + across))


@total_ordering
class Heading(Word):
    """One of the four ways to face. North is up.

    Wherever a heading is wanted, you can pass its name, or "up", "right", "down" or "left", in
    any letter case. A heading equals each of those spellings. Headings sort clockwise from north.

    >>> list(Heading)
    [Heading.NORTH, Heading.EAST, Heading.SOUTH, Heading.WEST]
    >>> Heading.EAST == "east" and Heading.EAST == "Right"
    True
    """

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    def __init__(self, value: str) -> None:
        self._direction = len(type(self).__members__)  # Its place in the tables below.

    @cached_property
    def left(self) -> "Heading":
        """The heading after a quarter turn to the left.

        >>> Heading.NORTH.left
        Heading.WEST
        """
        return self.opposite.right

    @cached_property
    def right(self) -> "Heading":
        """The heading after a quarter turn to the right.

        >>> Heading.NORTH.right
        Heading.EAST
        """
        return HEADINGS[(self._direction + 1) % 4]

    @cached_property
    def opposite(self) -> "Heading":
        """The heading after a half turn.

        >>> Heading.NORTH.opposite
        Heading.SOUTH
        """
        return self.right.right

    @cached_property
    def delta(self) -> tuple[int, int]:
        """What one step this way adds to (row, col).

        >>> Heading.NORTH.delta
        (-1, 0)
        """
        return DELTAS[self._direction]

    def __lt__(self, other: "Heading") -> bool:
        return self._direction < other._direction if isinstance(other, Heading) else NotImplemented

    def _is_spelled(self, word: str) -> bool:
        return HEADING_NAMES.get(word) is self


# Inside the library a direction is a number: its place in these tables. The first four are the
# headings, clockwise. The others are the diagonals: direction 4 + d lies between d and d + 1.
HEADINGS = tuple(Heading)
DELTAS = ((-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1))
NORTH, EAST, SOUTH, WEST = range(4)
OPPOSITE = (SOUTH, WEST, NORTH, EAST, 6, 7, 4, 5)
HEADING_NAMES = {heading.value: heading for heading in HEADINGS} | dict(
    zip(("up", "right", "down", "left"), HEADINGS, strict=True)
)

CellLike: TypeAlias = Iterable[SupportsIndex]
CellsLike: TypeAlias = CellLike | Iterable[CellLike]
HeadingLike: TypeAlias = Heading | str


def as_heading(value: object, what: str = "heading") -> Heading:
    if isinstance(value, Heading):
        return value
    if isinstance(value, str) and value.lower() in HEADING_NAMES:
        return HEADING_NAMES[value.lower()]
    names = ", ".join(map(repr, HEADING_NAMES))
    raise MazeError(f"unknown {what} {brief(value)}; pass one of {names}")


def as_direction(value: object, what: str = "heading") -> int:
    return (value if type(value) is Heading else as_heading(value, what))._direction


class ByCell(Mapping[tuple[int, int], T]):
    """A mapping that takes any pair of integers for a key, and gives its keys as Cells."""

    __slots__ = ()

    @abstractmethod
    def __iter__(self) -> Iterator[Cell]: ...

    def keys(self) -> KeysView[Cell]:
        return KeysView(self)

    def items(self) -> ItemsView[Cell, T]:
        return ItemsView(self)


class _Gaps(dict[int, int]):
    """How far each row or column is from a range of them. Each is worked out on first use."""

    def __init__(self, places: Iterable[int]) -> None:
        self.low, self.high = min(places), max(places)

    def __missing__(self, place: int) -> int:
        self[place] = gap = max(self.low - place, 0, place - self.high)
        return gap


def gaps_to_box(cells: Iterable[tuple[int, int]]) -> tuple[dict[int, int], dict[int, int]]:
    """For each row, and for each column, its distance from the box around `cells`."""
    rows, cols = zip(*cells, strict=True)
    return _Gaps(rows), _Gaps(cols)

"""Four-way fields on open tiles with few different costs: the whole wave moves as one integer.

Rows are laid out at an odd stride, so that a cell's index is even or odd as its square on a
chessboard is black or white. Each colour has a bitboard of its own, half the size, and a wave of
one colour reaches only the other. A cell's time is that of the wave that first touched it. Waves
are numbered in Gray code, which changes by one bit a wave: so one XOR, on all the cells still
left, records a wave.
"""

from array import array
from collections.abc import Collection, Iterator, Sequence
from math import inf
from sys import byteorder

from ..._grid import Grid, byte_table, pad, unpack_bits

_MOST_COSTS = 12
_MOST_WAVES = 2**16 - 2  # Of one colour.
_CHECK_EVERY = 16  # Waves.


def spread(
    grid: Grid, ends: Collection[int], toward: bool, limit: float, until: int
) -> Sequence[float] | None:
    """As `by_cells.four_ways`; None if that would be faster, as it is in long corridors."""
    size, costs = len(grid.cells), grid.costs
    if (kinds := _kinds(grid)) is None:
        return None
    layout = _Layout(grid)
    floor = layout.boards(grid.cells, 1)
    priced = [(cost, layout.boards(codes, code)) for cost, codes, code in kinds]
    left, planes, times = list(floor), ([0] * 16, [0] * 16), ([0.0], [0.0])
    due: dict[tuple[float, int], int] = {}
    for cost in {costs[end] if costs and toward else 0.0 for end in ends}:
        some = [end for end in ends if not (costs and toward) or costs[end] == cost]
        for colour, board in enumerate(layout.marked(some)):
            due[cost, colour] = board
            left[colour] ^= board
    wanted = layout.marked([until] if until >= 0 else [])

    # A wave takes as long as `fee` cells would, one at a time. Credit is in cells too.
    fee = 3 + size * (7 + 2 * len(priced)) // (90_000 if costs else 32_000)
    credit, unreached = (
        100 * fee + size // (5 if costs else 200),
        left[0].bit_count() + left[1].bit_count(),
    )
    half, waves = layout.stride // 2, 0
    while due and (key := min(due))[0] <= limit:
        (now, colour), wave = key, due.pop(key)
        wave |= wave << half + colour
        wave = (wave | wave >> half + 1 - colour) & left[colour := 1 - colour]
        if not wave:
            continue
        number = len(times[colour])
        times[colour].append(now)
        planes[colour][(number & -number).bit_length() - 1] ^= left[colour]
        left[colour] ^= wave
        if not costs:
            due[now + 1.0, colour] = wave
        for cost, boards in priced:
            if part := wave & boards[colour]:
                key = now + cost, colour
                due[key] = due[key] | part if key in due else part
        if (waves := waves + 1) % _CHECK_EVERY == 0:
            if until >= 0 and not (wanted[0] & left[0] or wanted[1] & left[1]):
                break
            before, unreached = unreached, left[0].bit_count() + left[1].bit_count()
            credit += before - unreached - _CHECK_EVERY * fee
            if credit < 0 or waves > _MOST_WAVES - _CHECK_EVERY:
                return None
    reached = [whole ^ rest for whole, rest in zip(floor, left, strict=True)]
    return _Planes(layout, reached, planes, times, None if toward else costs or 1.0)


def _kinds(grid: Grid) -> list[tuple[float, bytes, int]] | None:
    """Each different cost; a byte a cell; and the value that it has where a cell costs that."""
    if grid.costs is None:
        return []
    # Among a few floats, one of their eight bytes nearly always settles the other seven.
    raw = grid.costs.tobytes()
    for telling in (6, 7, 5) if byteorder == "little" else (1, 0, 2):
        rest = codes = raw[telling::8]
        firsts: dict[int, int] = {}
        while rest and len(firsts) <= _MOST_COSTS:
            firsts[rest[0]], rest = codes.index(rest[0]), rest.translate(None, rest[:1])
        if rest:
            return None
        tables = (
            byte_table(raw[8 * firsts.get(code, 0) + n] for code in range(256)) for n in range(8)
        )
        if all(raw[n::8] == codes.translate(table) for n, table in enumerate(tables)):
            return [(grid.costs[first], codes, code) for code, first in firsts.items()]
    return None


class _Layout:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.stride = grid, grid.stride | 1
        self.widened = self.stride - grid.stride
        self.length = (grid.rows + 1) * self.stride // 2 + 1  # Bits a colour, at most.

    def place(self, index: int) -> int:
        return index + index // self.grid.stride * self.widened

    def boards(self, table: bytes, value: int) -> list[int]:
        """For each colour, the cells that have this value in the table. The first is bit 0."""
        if self.widened:
            table = pad([table[row] + b"\0" for row in self.grid.row_slices()], self.stride - 1)
        digits = table.translate(b"0" * value + b"1" + b"0" * (255 - value))
        return [int(digits[colour::2][::-1], 2) for colour in (0, 1)]

    def marked(self, cells: Collection[int]) -> list[int]:
        boards = [bytearray(self.length // 8 + 1) for _ in range(2)]
        for place in map(self.place, cells):
            boards[place & 1][place >> 4] |= 1 << (place >> 1 & 7)
        return [int.from_bytes(board, "little") for board in boards]


class _Planes(Sequence[float]):
    """A cell's wave is decoded when it is asked for; after many such, all are at once."""

    def __init__(
        self,
        layout: _Layout,
        reached: list[int],
        planes: Sequence[list[int]],
        times: Sequence[list[float]],
        entry: "array[float] | float | None",
    ) -> None:
        self.stride, self.widened, self.size = (
            layout.grid.stride,
            layout.widened,
            len(layout.grid.cells),
        )
        self.times, self.entry, self.length = times, entry, layout.length
        # By colour: the cells reached, and then the bits of their waves' numbers, highest first.
        self.planes = []
        for cells, gray, known in zip(reached, planes, times, strict=True):
            bits, boards = 0, [cells]
            for plane in reversed(gray[: len(known).bit_length()]):
                boards.append((bits := bits ^ plane) & cells)
            self.planes.append([board.to_bytes(self.length // 8 + 1, "little") for board in boards])
        self.patience = 200 + self.size // 50
        self.numbers: list[array[int]] = []

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: int) -> float:  # type: ignore[override]
        place = index + index // self.stride if self.widened else index
        planes, byte, bit = self.planes[place & 1], place >> 4, 1 << (place >> 1 & 7)
        if not planes[0][byte] & bit:
            return inf
        if self.numbers:
            number = self.numbers[place & 1][place >> 1]
        else:
            number, self.patience = 0, self.patience - 1
            for plane in planes[1:]:
                number += number + 1 if plane[byte] & bit else number
            if self.patience < 0:
                self.numbers = list(map(self._decoded, self.planes))
        time, entry = self.times[place & 1][number], self.entry
        if not number or entry is None:
            return time
        return time + (entry if isinstance(entry, float) else entry[index])

    def __iter__(self) -> Iterator[float]:
        self.patience = 0
        return map(self.__getitem__, range(self.size))

    def _decoded(self, planes: list[bytes]) -> "array[int]":
        halves = [0, 0]
        for place, plane in enumerate(reversed(planes[1:])):
            spaced = unpack_bits(int.from_bytes(plane, "little"), self.length)
            halves[place // 8] |= int.from_bytes(spaced) << place % 8
        both = bytearray(2 * self.length)
        for place, half in enumerate(halves if byteorder == "little" else halves[::-1]):
            both[place::2] = half.to_bytes(self.length, "little")
        return array("H", both)

"""Four-way fields on open tiles with few different costs. A whole wave moves as one integer.

A wave is the set of cells that are reached at the same total cost. The rows are laid out with an
odd stride, so that a cell's place is even or odd as its square on a chessboard is black or white.
Each colour has its own bitboard, and a wave of one colour reaches only cells of the other.

For each cell, the number of its wave is stored in planes: bitboards that each hold one bit of all
the numbers. The numbers are in Gray code, in which only one bit changes from one wave to the next.
So a wave is stored by flipping that bit in all the cells that were not reached before it.
"""

from array import array
from collections.abc import Collection, Iterator, Sequence
from math import inf
from operator import add
from sys import byteorder

from ..._grid import Grid, byte_table, pad, unpack_bits
from .field import LostCostError

_MOST_COSTS = 12
_PLANES = 16
_MOST_WAVES = 2**_PLANES - 2  # The highest number is kept for the cells that are never reached.
_WAVES_BETWEEN_CHECKS = 16


def search(
    grid: Grid, ends: Collection[int], toward: bool, limit: float, until: int
) -> "WaveNumbers | None":
    """As `cell_waves.add_costs`. The result is None where that is faster, as in corridors."""
    size, costs = len(grid.cells), grid.costs
    if (kinds := _different_costs(grid)) is None:
        return None
    layout = _Layout(grid)
    cells_by_cost = [(cost, layout.boards(codes, code)) for cost, codes, code in kinds]
    # Each of these has one item for each colour.
    unreached = layout.boards(grid.cells, 1)
    floor, planes, totals = list(unreached), ([0] * _PLANES, [0] * _PLANES), ([0.0], [0.0])
    ends_by_total: dict[float, list[int]] = {}
    for end in ends:
        ends_by_total.setdefault((costs[end] if toward else 0.0) if costs else 1.0, []).append(end)
    waves: dict[tuple[float, int], int] = {}  # By total and colour.
    for total, some in ends_by_total.items():
        for colour, board in enumerate(layout.boards_of(some)):
            waves[total, colour] = board
            unreached[colour] ^= board
    wanted = layout.boards_of([until] if until >= 0 else [])

    # These measure time in cells: what a search by cells would cover in the same time.
    time_for_a_wave = 3 + size * (7 + 2 * len(kinds)) // (90_000 if costs else 32_000)
    time_saved = 100 * time_for_a_wave + size // (5 if costs else 200)
    left, half_row, count = sum(map(int.bit_count, unreached)), layout.stride // 2, 0
    while waves and (key := min(waves))[0] <= limit:
        (total, colour), wave = key, waves.pop(key)
        wave |= wave << half_row + colour
        wave = (wave | wave >> half_row + 1 - colour) & unreached[colour := 1 - colour]
        if not wave:
            continue
        number = len(totals[colour])
        totals[colour].append(total)
        planes[colour][(number & -number).bit_length() - 1] ^= unreached[colour]
        unreached[colour] ^= wave
        if not costs:
            waves[total + 1.0, colour] = wave
        for cost, boards in cells_by_cost:
            if part := wave & boards[colour]:
                if total + cost == total:
                    raise LostCostError
                key = total + cost, colour
                waves[key] = waves[key] | part if key in waves else part
        if (count := count + 1) % _WAVES_BETWEEN_CHECKS == 0:
            if until >= 0 and not (wanted[0] & unreached[0] or wanted[1] & unreached[1]):
                break
            before, left = left, sum(map(int.bit_count, unreached))
            time_saved += before - left - _WAVES_BETWEEN_CHECKS * time_for_a_wave
            if time_saved < 0 or count > _MOST_WAVES - _WAVES_BETWEEN_CHECKS:
                return None
    reached = [whole ^ rest for whole, rest in zip(floor, unreached, strict=True)]
    return WaveNumbers(layout, ends, reached, planes, totals, None if toward else costs)


def _different_costs(grid: Grid) -> list[tuple[float, bytes, int]] | None:
    """Each cost, with a table of one byte for each cell, and the byte that stands for that cost.

    The result is None if there are too many different costs.
    """
    if grid.costs is None:
        return []
    # Among a few floats, one of their eight bytes is nearly always enough to tell them apart.
    raw = grid.costs.tobytes()
    for place in (6, 7, 5) if byteorder == "little" else (1, 0, 2):
        rest = codes = raw[place::8]
        firsts: dict[int, int] = {}  # For each value of that byte, the first cell that has it.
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
    """Where each cell is in the two bitboards. The first cell is the lowest bit."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.stride = grid, grid.stride | 1
        self.extra_cols = self.stride - grid.stride
        self.bits = (grid.rows + 1) * self.stride // 2 + 1

    def place(self, index: int) -> int:
        """The lowest bit of a place is the cell's colour, and the rest is its bit in the board."""
        return index + index // self.grid.stride * self.extra_cols

    def boards(self, table: bytes, value: int) -> list[int]:
        """For each colour, the cells that have this value in the table."""
        if self.extra_cols:
            table = pad([table[row] + b"\0" for row in self.grid.row_slices()], self.stride - 1)
        digits = table.translate(b"0" * value + b"1" + b"0" * (255 - value))
        return [int(digits[colour::2][::-1], 2) for colour in (0, 1)]

    def boards_of(self, cells: Collection[int]) -> list[int]:
        boards = [bytearray(self.bits // 8 + 1) for _ in range(2)]
        for place in map(self.place, cells):
            boards[place & 1][place >> 4] |= 1 << (place >> 1 & 7)
        return [int.from_bytes(board, "little") for board in boards]


class WaveNumbers:
    """The field. It decodes one cell at a time, until so many are read that it decodes them all."""

    def __init__(
        self,
        layout: _Layout,
        ends: Collection[int],
        reached: list[int],
        gray_planes: Sequence[list[int]],
        totals: Sequence[list[float]],
        entry_costs: "array[float] | None",
    ) -> None:
        self._layout, self._ends, self._entry_costs = layout, ends, entry_costs
        self._totals: list[list[float]] = []  # By colour, and then by the number of the wave.
        self._planes: list[list[bytes]] = []  # By colour. They are binary, highest bit first.
        for cells, gray, known in zip(reached, gray_planes, totals, strict=True):
            width, others = len(known).bit_length(), cells ^ (1 << layout.bits) - 1
            binary, planes = 0, []
            for plane in reversed(gray[:width]):
                binary ^= plane
                planes.append((binary | others).to_bytes(layout.bits // 8 + 1, "little"))
            self._planes.append(planes)
            self._totals.append(known + [inf] * (2**width - len(known)))
        self._reads_left = 200 + len(layout.grid.cells) // 20
        self._values: array[float] | None = None

    def __getitem__(self, index: int) -> float:
        if self._reads_left < 0:
            return (self._values or self._decode_all())[index]
        self._reads_left -= 1
        place = self._layout.place(index)
        number, byte, bit = 0, place >> 4, 1 << (place >> 1 & 7)
        for plane in self._planes[place & 1]:
            number += number + 1 if plane[byte] & bit else number
        total = self._totals[place & 1][number]
        return total + self._entry_costs[index] if self._entry_costs and number else total

    def __iter__(self) -> Iterator[float]:
        return iter(self._values or self._decode_all())

    def _decode_all(self) -> "array[float]":
        layout = self._layout
        values = array("d", [inf]) * (2 * layout.bits)
        for colour, totals in enumerate(self._totals):
            values[colour::2] = array("d", [totals[each] for each in self._numbers(colour)])
        if layout.extra_cols:
            del values[layout.stride - 1 :: layout.stride]
        del values[len(layout.grid.cells) :]
        if self._entry_costs:
            values = array("d", map(add, values, self._entry_costs))
            for end in self._ends:
                values[end] = 0.0
        self._values, self._reads_left = values, -1
        return values

    def _numbers(self, colour: int) -> "array[int]":
        """The number of each cell's wave. Its low bytes and its high bytes are built apart."""
        bits, halves = self._layout.bits, [0, 0]
        for place, plane in enumerate(reversed(self._planes[colour])):
            one_byte_each = unpack_bits(int.from_bytes(plane, "little"), bits)
            halves[place // 8] |= int.from_bytes(one_byte_each) << place % 8
        both = bytearray(2 * bits)
        for place, half in enumerate(halves if byteorder == "little" else halves[::-1]):
            both[place::2] = half.to_bytes(bits, "little")
        return array("H", both)

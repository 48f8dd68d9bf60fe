"""Decide from a program's run which values of its grid are walls. In doubt, none is.

A value is a wall if the program tested such cells and kept off them, or carved them into floor.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from ..._model.building.signs import WALLS, canonical, upper_case
from .replay import Pair, is_beside
from .values import NO_KEY, as_number

_FOUR_WAYS = (-1, 0), (0, 1), (1, 0), (0, -1)
_EIGHT_WAYS = tuple(product((-1, 0, 1), (-1, 0, 1)))
_MOST_KINDS = 4  # With more kinds of cell than this, they are probably costs, heights or letters.


class Evidence(NamedTuple):
    """What the program did. The first two give the frame in which it first did so to each cell."""

    read: Mapping[Pair, int]  # The reads of a sweep do not count.
    held: Mapping[Pair, int]  # It wrote to the cell, or put the cell into a variable.
    uses: Collection[str]  # Whether values went into a "test", into a "sum", or both.
    in_order: Sequence[Pair]  # Every read of the grid that is no part of a sweep.


def carved_value(first: Mapping[Pair, Hashable], last: Mapping[Pair, Hashable]) -> set[Hashable]:
    """The value that filled most of the grid, if the program carved corridors through it."""
    ((value, count),) = Counter(first.values()).most_common(1)
    left = {cell for cell, key in last.items() if key == value}
    if count < 0.6 * len(first) or len(left) > 0.85 * count or 4 * len(left) < len(first):
        return set()
    floor = last.keys() - left
    are_thin = 8 * _blocks(floor) <= len(floor) and 4 * _blocks(left) <= len(left)
    return {value} if are_thin and _are_corridors(floor) else set()


def _are_corridors(floor: set[Pair]) -> bool:
    """A path through an open room is thin too, but it has no forks and follows no lattice."""
    ways = Counter(len(_beside([cell], _FOUR_WAYS) & floor) for cell in floor)
    parities = {(row % 2, col % 2) for row, col in floor}
    is_lattice = len(parities) == 3 and not {(0, 0), (1, 1)} <= parities
    return len(floor) > 6 and 10 * ways[0] < len(floor) and (is_lattice or ways[3] + ways[4] > 2)


def _blocks(cells: set[Pair]) -> int:
    """The number of squares of 2 x 2 of these cells."""
    return sum({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= cells for r, c in cells)


def avoided_values(first: Mapping[Pair, Hashable], evidence: Evidence) -> set[Hashable]:
    read, held, *_ = evidence
    began = min(held.values(), default=0)
    if len(held) > 8 and 2 * sum(frame < began for frame in read.values()) > len(read):
        # It read the grid to make a graph, and searched that.
        evidence = evidence._replace(read=(read := {}))
    # A search may put a cell on its stack first, and test it when it takes it off.
    entered = Counter(first[cell] for cell in held if held[cell] >= read.get(cell, 0))
    tested = Counter(map(first.__getitem__, read or _beside(held, _FOUR_WAYS) & first.keys()))
    counts = Counter(first.values())
    candidates = [key for key in _possible_walls(counts, evidence) if not entered[key]]
    is_binary = len(counts) == 2 and len(held) > 3
    candidates = [key for key in candidates if tested[key] > (not is_binary and not _is_usual(key))]
    # The search began on no wall, even if it read that cell only later.
    began_on = [first[min(held, key=held.__getitem__)]] if held else []
    candidates = [key for key in candidates if key not in began_on]
    candidates = [key for key in candidates if not _ends_a_game(key, first, evidence.in_order)]
    if any(counts[key] > 1 for key in candidates):  # Then a value in one cell is only a mark.
        candidates = [key for key in candidates if counts[key] > 1]
    is_sure = len(held) > 1 or sum(count > 2 for count in counts.values()) <= 2
    walls = _kept_off(first, evidence, candidates, _FOUR_WAYS) if candidates else set()
    may_go_diagonally = len(held) > 3 or 10 * _leaps(first, read, _FOUR_WAYS, ()) > len(read)
    if candidates and not walls and may_go_diagonally:
        walls = _kept_off(first, evidence, candidates, _EIGHT_WAYS)
    return {key for key in walls if is_sure or _is_usual(key)}


def _kept_off(
    first: Mapping[Pair, Hashable],
    evidence: Evidence,
    candidates: list[Hashable],
    ways: Collection[Pair],
) -> set[Hashable]:
    """The candidates that the program never went through, if its steps are these ways."""
    read, held, *_ = evidence
    leaps = _leaps(first, read, ways, ())
    most = leaps + len(read) // 50
    walls = {key for key in candidates if _leaps(first, read, ways, [key]) <= most}
    # All that proves nothing unless the program did go through cells of some other kind.
    has_floor = sum(first[cell] not in walls for cell in held) > 1
    has_floor = has_floor or _leaps(first, read, ways, {*first.values()} - walls) > leaps + 1
    return walls if has_floor and _leaps(first, read, ways, walls) <= most else set()


def _ends_a_game(key: Hashable, first: Mapping[Pair, Hashable], reads: Sequence[Pair]) -> bool:
    """After a wall, a program looks at a cell near it. After a trap, it begins again."""
    far = [
        is_beside(after, reads[0], 2)
        for cell, after in pairwise(reads)
        if first[cell] == key and after != cell and not is_beside(cell, reads[0], 2)
    ]
    return len(far) > 2 and sum(far) > 0.9 * len(far)


def _is_usual(key: Hashable) -> bool:
    return key is None or key in (float("inf"), NO_KEY) or upper_case(canonical(key)) in WALLS


def _possible_walls(counts: Counter[Hashable], evidence: Evidence) -> list[Hashable]:
    """A value in only one cell is usually a mark, such as the goal. A cost is never a wall."""
    rare = max(1, min(3, counts.total() // 20))
    numbers = [key for key in counts if as_number(canonical(key)) is not None]
    common = {canonical(key) for key in numbers if counts[key] > rare}
    are_costs = len(common) > 2 or len(numbers) > _MOST_KINDS or "sum" in evidence.uses
    are_costs |= not common <= {0, 1} and "test" not in evidence.uses
    letters = [key for key in counts if isinstance(key, str) and key.isalpha()]
    are_letters = len(letters) > _MOST_KINDS + 2
    return [
        key
        for key, count in counts.items()
        if not (are_costs and key in numbers) and not (are_letters and key in letters)
        if count > 1 or _is_usual(key)
    ]


def _beside(cells: Collection[Pair], ways: Collection[Pair]) -> set[Pair]:
    return {(row + down, col + across) for row, col in cells for down, across in ways}


def _leaps(
    first: Mapping[Pair, Hashable],
    read: Collection[Pair],
    ways: Collection[Pair],
    walls: Collection[Hashable],
) -> int:
    """Count the reads that are not beside a cell that was read earlier and is none of `walls`.

    If a program keeps off some value, then taking that value for a wall adds no such reads.
    """
    # The start itself may never be read, but the first read is beside it.
    within_reach, count = _beside(_beside(list(read)[:1], _EIGHT_WAYS), _FOUR_WAYS), 0
    for cell in read:
        count += cell not in within_reach
        if first[cell] not in walls:
            row, col = cell
            within_reach.update([(row + down, col + across) for down, across in ways])
    return count

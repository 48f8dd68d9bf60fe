"""Choose which two numbers of a variable's items are their cell, and which of them is the row."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import starmap
from typing import NamedTuple, TypeVar

from ...grids.replay import Pair
from ..items import CELL, PART, XY, Item, Route, pairs_in

T = TypeVar("T")

_SAMPLES = 300
_SOON = 6  # A subscript so many lines from an item counts half as much as one in the same line.
_LEAST_LEAD = 0.12  # If two different choices score more alike than this, we cannot tell.
_AROUND = [(down, across) for down in range(-2, 3) for across in range(-2, 3)]


class Times:
    """The frames in which subscripts named each cell."""

    def __init__(self, named: Iterable[tuple[int, Pair]]) -> None:
        self.frames: defaultdict[Pair, list[int]] = defaultdict(list)
        for frame, cell in named:
            self.frames[cell].append(frame)

    def nearness(self, frame: int, cell: Pair) -> float:
        """From 1 for a cell that was named in this very frame, to 0 for one that never was."""
        frames = self.frames.get(cell)
        if not frames:
            return 0
        place = bisect_left(frames, frame)
        distance = min(abs(each - frame) for each in frames[max(0, place - 1) : place + 1])
        return 0.2 + 0.8 * _SOON / (_SOON + distance)


class Reading(NamedTuple):
    """How to get the cell of an item. `origin` is the pair that means the top left cell."""

    route: Route
    is_swapped: bool
    origin: Pair = (0, 0)

    def cell_in(self, item: Item) -> Pair | None:
        pair = pairs_in(item).get(self.route)
        return pair and self.cell_of(pair)

    def cell_of(self, pair: Pair) -> Pair:
        first, second = pair[0] - self.origin[0], pair[1] - self.origin[1]
        return (second, first) if self.is_swapped else (first, second)


class Candidate(NamedTuple):
    """`lean` is above 0 as far as the evidence says that the column comes first."""

    route: Route
    lean: float
    samples: int


class Judge:
    """`values` has the first value of each cell. `others` is for tables of other shapes."""

    def __init__(self, values: Mapping[Pair, Hashable], times: Times, others: Times, origin: Pair):
        self._values, self._times, self._others, self._origin = values, times, others, origin

    def reading(self, route: Route, is_swapped: bool) -> Reading:
        return Reading(route, is_swapped, (0, 0) if route[-1] == CELL else self._origin)

    def fit(self, timed: Sequence[tuple[int, Pair]]) -> float:
        """How well these cells, each with its frame, agree with the grid and the subscripts."""
        inside = sum(cell in self._values for _, cell in timed)
        cells = {cell for _, cell in timed}
        kinds = Counter(self._values.get(cell) for cell in cells)
        # Many cells that all hold one value are no chance. The start and the goal may differ.
        alike = len(timed) * (len(cells) > 7 and max(kinds.values()) >= len(cells) - 2)
        near = sum(self._times.nearness(frame, cell) for frame, cell in timed)
        return (2 * near + 1.5 * inside + 0.5 * alike) / len(timed)

    def lean(self, timed: Sequence[tuple[int, Pair]]) -> float:
        return self.fit(_swapped(timed)) - self.fit(timed)

    def candidate(self, added: Sequence[tuple[int, Item]]) -> Candidate | None:
        """`added` has each item that came into a variable, and its frame."""
        samples = [(frame, pairs_in(item)) for frame, item in sampled(added)]
        routes = Counter(route for _, pairs in samples for route in pairs)
        scored = []
        for route in (route for route, times in routes.items() if times >= 0.6 * len(samples)):
            timed = [(frame, pairs[route]) for frame, pairs in samples if route in pairs]
            fits = [self.fit(self._as_cells(timed, route, swap)) for swap in (False, True)]
            score = (fits[0] if route[-1] == CELL else max(fits)) + _spread(samples, route)
            score += routes[route] / len(samples) + 0.5 * (route[-1] != PART) - 0.01 * len(route)
            scored.append((score, Candidate(route, fits[1] - fits[0], len(timed)), timed))
        scored.sort(key=lambda each: -each[0])
        if not scored:
            return None
        score, best, timed = scored[0]
        # An item may hold two cells. If subscripts name the best of them, that one will do.
        is_named = _nearness(self._times, timed) > 0.35 * len(timed)
        for other_score, other, _ in scored[1:]:
            differ = (
                pairs[best.route] != pairs[other.route]
                for _, pairs in samples
                if {best.route, other.route} <= pairs.keys()
            )
            if score - other_score < _LEAST_LEAD and any(differ) and not is_named:
                return None
        return None if self._belong_elsewhere(timed) else best

    def _as_cells(
        self, timed: list[tuple[int, Pair]], route: Route, swap: bool
    ) -> list[tuple[int, Pair]]:
        cell_of = self.reading(route, swap).cell_of
        return [(frame, cell_of(pair)) for frame, pair in timed]

    def _belong_elsewhere(self, timed: list[tuple[int, Pair]]) -> bool:
        """They may be the indices of another table, such as a copy of the grid with a border."""
        if not self._others.frames:
            return False
        own, other = _nearness(self._times, timed), _nearness(self._others, timed)
        return other > 0.3 * len(timed) and own < 0.4 * other and not self._keep_off_a_value(timed)

    def _keep_off_a_value(self, timed: list[tuple[int, Pair]]) -> bool:
        """Pairs that are meant for this grid keep off its walls. Others fall on any value."""
        counts = Counter(self._values.values())
        common = {value for value, count in counts.items() if 8 * count > len(self._values)}
        entered = [{self._values.get(at) for _, at in each} for each in (timed, _swapped(timed))]
        return len(timed) > 8 and any(common - each and None not in each for each in entered)


def _nearness(times: Times, timed: Sequence[tuple[int, Pair]]) -> float:
    """In whichever order fits better."""
    return max(sum(starmap(times.nearness, each)) for each in (timed, _swapped(timed)))


def _swapped(timed: Sequence[tuple[int, Pair]]) -> list[tuple[int, Pair]]:
    return [(frame, (col, row)) for frame, (row, col) in timed]


def sampled(things: Sequence[T]) -> Sequence[T]:
    """A few unbroken runs of them, since a search's next cell is beside an earlier one."""
    if len(things) <= _SAMPLES:
        return things
    third, middle = _SAMPLES // 3, len(things) // 2
    return [*things[:third], *things[middle : middle + third], *things[-third:]]


def _spread(samples: Sequence[tuple[int, Mapping[Route, Pair]]], route: Route) -> float:
    """A search goes on to cells that are new, and near earlier ones. A parent is not new."""
    earlier, anywhere, score = set[Pair](), set[Pair](), 0.0
    for _, pairs in samples:
        if pair := pairs.get(route):
            row, col = pair
            is_beside = not earlier.isdisjoint(
                [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
            )
            is_near = is_beside or any(
                (row + down, col + across) in earlier for down, across in _AROUND
            )
            score += 0.6 * is_beside + 0.4 * is_near + 0.7 * (pair not in anywhere)
            earlier.add(pair)
        anywhere.update(
            each for other, each in pairs.items() if other[-1] != PART or other == route
        )
    return score / len(samples)


def is_column_first(candidates: Iterable[Candidate], default: bool) -> bool:
    """A program nearly always writes all its pairs in one order."""
    known = [each for each in candidates if each.route[-1] != CELL]
    vote = sum(each.lean * min(each.samples, 30) for each in known)
    if abs(vote) > 0.5:
        return vote > 0
    return default or any(each.route[-1] == XY for each in known)


def is_swapped(candidate: Candidate, usually: bool) -> bool:
    """One variable may have the other order, as a path that was turned round for a plot does."""
    if candidate.route[-1] == CELL:
        return False
    is_plain = candidate.samples > 3 and abs(candidate.lean) > 0.45
    return candidate.lean > 0 if is_plain else usually

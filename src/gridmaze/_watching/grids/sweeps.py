"""Tell a sweep over the whole grid, as in printing it, from the reads of a search."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise

from .replay import Pair


def sweeping_reads(sites: Iterable[Hashable], cells: Sequence[Pair]) -> list[bool]:
    """For each read, whether it is one of a run that goes along a whole line and on to the next.

    Each site in the code has runs of its own, so a search may go on between the reads of a sweep.
    """
    by_site: dict[Hashable, list[int]] = {}
    for number, site in enumerate(sites):
        by_site.setdefault(site, []).append(number)
    is_sweep = [False] * len(cells)
    for numbers in by_site.values():
        for line_axis in 0, 1:
            for run in _sweeps_in([cells[number] for number in numbers], line_axis):
                for number in numbers[run]:
                    is_sweep[number] = True
    for number in range(1, len(cells)):  # An `elif` reads the same cell again.
        if is_sweep[number - 1] and cells[number] == cells[number - 1]:
            is_sweep[number] = True
    return is_sweep


def _sweeps_in(cells: list[Pair], line_axis: int) -> Iterable[slice]:
    begin, has_wrapped, line, place, first_place = 0, False, -2, 0, 0
    for number, cell in enumerate(cells):
        last_line, last_place = line, place
        line, place = cell[line_axis], cell[1 - line_axis]
        if line == last_line and 0 <= place - last_place <= 1:
            continue
        if line == last_line + 1 and place == first_place <= 1 < last_place - place:
            has_wrapped = True
            continue
        if has_wrapped:
            yield slice(begin, number)
        begin, has_wrapped, first_place = number, False, place
    if has_wrapped:
        yield slice(begin, None)


def is_in_reading_order(cells: Sequence[Pair]) -> bool:
    """Whether they come row by row or column by column, with more gaps than a path would have."""
    steps = list(pairwise(cells))
    jumps = sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) > 1 for a, b in steps)
    by_rows, by_columns = all(a < b for a, b in steps), all(a[::-1] < b[::-1] for a, b in steps)
    return jumps > 1 and (by_rows or by_columns)

"""Links as callers see them: with cells and headings, where a Grid has indices and directions."""

from collections.abc import Iterator, Mapping
from reprlib import repr as brief

from .._errors import MazeError
from .._geometry import HEADINGS, Cell, Heading, as_heading
from .._grid import Grid, Side


class LinkView(Mapping[tuple[Cell, Heading], Cell | None]):
    """A grid's links, read-only. It takes a key in any form that `with_links` takes."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __getitem__(self, key: object) -> Cell | None:
        try:
            target = self._grid.links[_as_side(self._grid, key)]
        except (MazeError, KeyError):
            raise KeyError(key) from None
        return None if target is None else self._grid.cell(target)

    def __iter__(self) -> Iterator[tuple[Cell, Heading]]:
        return ((self._grid.cell(at), HEADINGS[direction]) for at, direction in self._grid.links)

    def __len__(self) -> int:
        return len(self._grid.links)

    def __repr__(self) -> str:
        return repr(dict(self))


def add_links(grid: Grid, links: object) -> Grid:
    """Check a caller's links, and add them to those that the grid has."""
    if not isinstance(links, Mapping):
        raise MazeError(
            "links must map (cell, side) to a cell or None, such as "
            f'{{((0, 0), "west"): (0, 9)}}, not {brief(links)}'
        )
    combined = dict(grid.links)
    for key, target in links.items():
        at, direction = side = _as_side(grid, key)
        try:
            combined[side] = None if target is None else grid.index_of(target, "its target")
        except MazeError as error:
            name = f"the link from {tuple(grid.cell(at))} to the {HEADINGS[direction].value}"
            raise MazeError(f"{name}: {error}") from None
    return grid.replace(links=dict(sorted(combined.items())))


def _as_side(grid: Grid, key: object) -> Side:
    if not (isinstance(key, tuple) and len(key) == 2) or isinstance(key[0], int):
        raise MazeError(
            f'a link must be from (cell, side), such as ((0, 0), "west"), not {brief(key)}'
        )
    return grid.index_of(key[0], "a link's cell"), as_heading(key[1], "side")._direction

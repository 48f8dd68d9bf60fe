"""Where the marks of a maze's links go. `connections.py` turns them into stamps."""

from collections import defaultdict
from string import ascii_uppercase
from typing import NamedTuple

from ..._geometry import OPPOSITE
from ..._grid import OPEN, Grid, Side
from ..._model.steps import steps_of

_CORNER = 4  # The direction north-east.


class Tag(NamedTuple):
    """The mark at one end of a link. All the ends that belong together have the same number."""

    number: int
    place: int  # The direction from the centre of its cell to the tag.
    points: int | None  # If the link is one-way, the tag has a tip in this direction.

    @property
    def letters(self) -> str:
        """A to Z, and then AA, AB and so on."""
        letters, left = "", self.number + 1
        while left:
            left, last = divmod(left - 1, 26)
            letters = ascii_uppercase[last] + letters
        return letters


class LinkMarks:
    """A link to a distant cell has a tag at each end. Any other changes only one side of a cell."""

    def __init__(self, grid: Grid) -> None:
        self.tags: dict[int, list[Tag]] = defaultdict(list)
        self.ends: dict[Side, tuple[Tag, Tag]] = {}  # Where each link goes in, and comes out.
        self.one_way: set[Side] = set()  # Sides that are crossed in this direction only.
        self.shut: set[Side] = set()  # Sides with no wall, which links shut from both faces.
        self.distant: dict[Side, int] = {}  # The target of each link that has tags.
        if grid.links:
            self._sort_links(grid)
            self._add_tags(self.distant, grid.open_sides)

    def _sort_links(self, grid: Grid) -> None:
        steps = steps_of(grid)
        for side in sorted(side for side in grid.links if grid.cells[side[0]] & OPEN):
            (source, direction), target = side, steps.links.get(side)
            next_door, back = source + grid.offsets[direction], OPPOSITE[direction]
            has_wall = not grid.open_sides[source] >> direction & 1
            has_way_back = (back, source) in steps.successors(next_door)
            if target == next_door:
                if has_wall or not has_way_back:
                    self.one_way.add(side)
            elif target is not None:
                self.distant[side] = target
            elif has_way_back:
                self.one_way.add((next_door, back))
            elif not has_wall:
                self.shut.add(side)

    def _add_tags(self, links: dict[Side, int], open_sides: bytes) -> None:
        """Links between the same two cells share a number. So do one-way links to the same cell."""
        numbers: dict[object, int] = {}
        arrivals: dict[int, Tag] = {}
        for (source, direction), target in links.items():
            places = OPPOSITE[direction], 0, 1, 2, 3
            back = next((way for way in places if links.get((target, way)) == source), None)
            group = target if back is None else frozenset([source, target])
            number = numbers.setdefault(group, len(numbers))
            way_in = Tag(number, direction, direction if back is None else None)
            self.tags[source].append(way_in)
            if back is None and target not in arrivals:
                # A tag against a wall is not in the way of the path that goes on from it.
                free = [way for way in places if (target, way) not in links]
                place = min(free, key=lambda way: open_sides[target] >> way & 1, default=_CORNER)
                arrivals[target] = Tag(number, place, OPPOSITE[place])
                self.tags[target].append(arrivals[target])
            way_out = arrivals[target] if back is None else Tag(number, back, None)
            self.ends[source, direction] = way_in, way_out

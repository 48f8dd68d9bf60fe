"""A carving's scenes, with its algorithm's notes. They are made by carving the maze again."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import pairwise

from .._errors import counted
from .._grid import Grid, bitwise_and, byte_table, side_between
from .._render.scene.scene import Scene, SceneNotes, over
from .._render.scene.timeline import Timeline
from .._render.style import FIRST_FREE, FOG, SETS
from .._replay.playback import FRONTIER, LIVE_EAST, LIVE_SOUTH
from .state import CarvingState

_WHERE_OPEN = byte_table([0, 255] * 4)
_UNREACHED = byte_table([FOG])
_FRONTIER_NAMES = {"division": "room being cut", "growing_tree": "living cells"}
_SET_INKS = FIRST_FREE - SETS
_MOST_CELLS_IN_DETAIL = 12_000  # A larger maze is drawn too small to follow a walk or read numbers.


class CarvingTimeline(Timeline):
    """It has a scene for each change. For Wilson's algorithm it also has one for each step."""

    def __init__(self, state: CarvingState) -> None:
        self.recipe = recipe = state.recipe
        self.unit, self.length, self.changes = "change", state.count, state.count
        self.is_detailed = recipe.rows * recipe.cols <= _MOST_CELLS_IN_DETAIL
        self.shows_wandering = recipe.algorithm == "wilson" and self.is_detailed
        self._keeps_inks = recipe.algorithm == "kruskal" and not self.is_detailed
        if self.shows_wandering:
            self.unit, self.length, self.speed = "step", self._count_steps(), 5
        super().__init__(self._scene_of(state, self.length, sets=self._sets_of(state)))

    def _sets_of(self, state: CarvingState) -> "_GrowingSets | None":
        if not (self._keeps_inks and state.last_change):
            return None
        sets = _GrowingSets(state)
        sets.advance(self._new_state(), state.count)
        return sets

    def _new_state(self) -> CarvingState:
        state = CarvingState(self.recipe)
        state.carving_grid.yields_wandering = self.shows_wandering
        return state

    def _count_steps(self) -> int:
        state, changes = self._new_state(), 0
        while changes < self.changes:
            cell, other = state.advance(1).last_change
            changes += cell != other
        return state.count

    def effort(self, shows_numbers: bool) -> float:
        has_sets = self.recipe.algorithm == "kruskal" and self.is_detailed
        return 1 + len(self.grid.cells) / (15 if has_sets else 100)

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        state = self._new_state()
        sets = _GrowingSets(state) if self._keeps_inks else None
        for count in counts:
            if count >= self.length:
                yield self._scene
            elif self.shows_wandering and count > state.count:
                walk = set(state.advance(count - 1 - state.count).carving_grid.notes.walk())
                yield self._scene_of(state.advance(1), count, walk)
            elif sets:
                yield self._scene_of(sets.advance(state, count - state.count), count, sets=sets)
            else:
                yield self._scene_of(state.advance(count - state.count), count)

    def _scene_of(
        self,
        state: CarvingState,
        count: int,
        walk_before: Container[int] = (),
        sets: "_GrowingSets | None" = None,
    ) -> Scene:
        grid, name = state.grid(), self.recipe.algorithm
        caption = self.caption(count, counted(self.length, self.unit))
        shades, marks = bytearray(grid.open_sides.translate(_UNREACHED)), bytearray(len(grid.cells))
        if self.recipe.shape:
            shades[:] = bitwise_and(shades, grid.cells.translate(_WHERE_OPEN))
        key = {"unknown": "not reached", "path": "walk"}
        key["frontier"] = _FRONTIER_NAMES.get(name, "frontier")
        scene = Scene(grid, name, caption, shades, marks=marks, key=key)
        if not state.last_change:
            return scene

        notes, (cell, current) = state.carving_grid.notes, state.last_change
        if notes.first_cell is not None:
            shades[notes.first_cell] = 0
        for index in notes.frontier():
            marks[index] = FRONTIER
        for one, other in pairwise(notes.walk()):
            holder, bit = side_between(one, other, LIVE_EAST, LIVE_SOUTH)
            marks[holder] |= bit
        if sets and notes.sets is not tuple:  # While dead ends are opened, there are no sets.
            shades[:] = over(sets.inks, shades)
        leaders = {} if sets else dict(notes.sets())
        if name != "eller":  # Kruskal begins with every cell in a set of its own.
            sizes = Counter(leaders.values())
            leaders = {index: leader for index, leader in leaders.items() if sizes[leader] > 1}
        inks, numbers = _inks_of_sets(leaders, grid), {}
        for index, leader in leaders.items():
            shades[index], numbers[index] = inks[leader], leader - leader // grid.stride + 1
        holder, bit = side_between(cell, current)
        if cell != current:
            event = "put up a wall beside" if state.cells[holder] & bit else "carve a passage to"
        elif cell == notes.first_cell:
            event = "begin the maze at"
        else:
            event = "erase the loop back to" if cell in walk_before else "wander to"
        set_numbers = SceneNotes(numbers, meaning="the set's first cell, counted row by row")
        return scene._replace(current=current, notes=set_numbers, event=event)


class _GrowingSets:
    """Kruskal's sets in a large maze, where choosing their inks anew for each scene takes too long.

    When two sets join, the smaller takes the ink of the larger. So sets that touch may look alike.
    """

    def __init__(self, state: CarvingState) -> None:
        self.inks = bytearray(len(state.cells))
        self._members: dict[int, list[int]] = {}  # By cell, all the cells of its set.

    def advance(self, state: CarvingState, changes: int) -> CarvingState:
        inks, members = self.inks, self._members
        for _ in range(changes):
            both = (members.get(cell) or [cell] for cell in state.advance(1).last_change)
            smaller, larger = sorted(both, key=len)
            if smaller is not larger:
                first = larger[0]
                inks[first] = inks[first] or SETS + state.count % _SET_INKS
                members[first] = larger
                larger += smaller
                for cell in smaller:
                    inks[cell], members[cell] = inks[first], larger
        return state


def _inks_of_sets(leaders: dict[int, int], grid: Grid) -> dict[int, int]:
    """An ink for each set, so that sets which touch differ. Large sets tend to keep their inks."""
    touching: dict[int, set[int]] = defaultdict(set)
    for cell, leader in leaders.items():
        for step in 1, grid.stride:
            if (other := leaders.get(cell + step, leader)) != leader:
                touching[leader].add(other)
                touching[other].add(leader)
    # Take the sets out one by one, small ones first. A set has to wait while it touches as many
    # others as there are inks. On a flat map, there is always one that touches at most five.
    sizes, taken_out = Counter(leaders.values()), dict[int, None]()
    while len(taken_out) < len(sizes):
        for leader in sorted(sizes.keys() - taken_out.keys(), key=lambda each: (sizes[each], each)):
            if sum(other not in taken_out for other in touching[leader]) < _SET_INKS:
                taken_out[leader] = None
    # In the reverse order, each set then finds an ink that none of its neighbours has.
    inks: dict[int, int] = {}
    for leader in reversed(taken_out):
        used = {inks.get(other) for other in touching[leader]}
        choices = (SETS + (leader * 3 + n) % _SET_INKS for n in range(_SET_INKS))
        inks[leader] = next(ink for ink in choices if ink not in used)
    return inks

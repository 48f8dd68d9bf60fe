"""A carving's scenes, with its algorithm's notes. They are made by carving the maze again."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from .._grid import byte_table, thin_wall
from .._record.playback import FRONTIER, LIVE_EAST, LIVE_SOUTH, passage
from .._render.scene import Scene, SceneNotes, counted, over
from .._render.style import FIRST_FREE, FOG, SETS
from .._render.timeline import Timeline
from .state import CarvingState

_IS_SOLID = byte_table([1])
_UNREACHED = byte_table([FOG])
_FRONTIER_NAMES = {"division": "room being cut", "growing_tree": "living cells"}


class CarvingTimeline(Timeline):
    unit = "change"

    def __init__(self, state: CarvingState) -> None:
        self.recipe, self.length = state.recipe, state.count
        super().__init__(self._scene_of(state))

    def last_scene(self) -> Scene:
        return self._scene

    def effort(self, shows_numbers: bool) -> float:
        has_sets = self.recipe.algorithm == "kruskal"
        return 1 + len(self.grid.cells) / (25 if has_sets else 100)

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        state = CarvingState(self.recipe)
        for count in counts:
            yield (
                self._scene
                if count >= self.length
                else self._scene_of(state.advance(count - state.count))
            )

    def _scene_of(self, state: CarvingState) -> Scene:
        grid, name = state.grid(), self.recipe.algorithm
        caption = self.caption(state.count, counted(state.count, "change"))
        shades, marks = bytearray(grid.open_sides.translate(_UNREACHED)), bytearray(len(grid.cells))
        if self.recipe.shape:
            shades[:] = over(grid.cells.translate(_IS_SOLID), shades).replace(b"\1", b"\0")
        key = {"unknown": "not reached", "path": "walk"}
        key["frontier"] = _FRONTIER_NAMES.get(name, "frontier")
        scene = Scene(grid, name, caption, shades, marks, key=key)
        if not state.last_change:
            return scene

        notes = state.carving_grid.notes
        for cell in notes.frontier():
            marks[cell] = FRONTIER
        for one, other in pairwise(notes.walk()):
            holder, bit = passage(one, other, LIVE_EAST, LIVE_SOUTH)
            marks[holder] |= bit
        sets = dict(notes.sets())
        sizes, numbers = Counter(sets.values()), {}
        for cell, leader in sets.items():
            if sizes[leader] > 1 or name == "eller":
                numbers[cell] = leader - leader // grid.stride + 1  # Its place in reading order.
                shades[cell] = SETS + numbers[cell] * 4 % (FIRST_FREE - SETS)
        holder, bit = thin_wall(*state.last_change)
        event = "wall up beside" if state.cells[holder] & bit else "wall down into"
        return scene._replace(
            current=state.last_change[1], notes=SceneNotes(numbers, meaning="set"), event=event
        )

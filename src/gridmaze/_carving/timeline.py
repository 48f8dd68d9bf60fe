"""A carving's scenes, with what its algorithm has in mind. They come from doing the work again."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from .._grid import byte_table, thin_wall
from .._record.playback import FRONTIER, LIVE_EAST, LIVE_SOUTH, passage
from .._render.overview import over
from .._render.scene import Scene, SceneNotes, counted
from .._render.style import FIRST_FREE, FOG, SETS
from .._render.timeline import Timeline
from .work import Work

_IS_SOLID = byte_table([1])
_UNREACHED = byte_table([FOG])
_FRONTIER_NAMES = {"division": "room being cut", "growing_tree": "living cells"}


class CarvingTimeline(Timeline):
    unit = "change"

    def __init__(self, work: Work) -> None:
        self.recipe, self.length = work.recipe, work.count
        super().__init__(self._scene_of(work))

    def last_scene(self) -> Scene:
        return self._scene

    def effort(self, shows_numbers: bool) -> float:
        has_sets = self.recipe.algorithm == "kruskal"
        return 1 + len(self.grid.cells) / (25 if has_sets else 100)

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        work = Work(self.recipe)
        for count in counts:
            yield (
                self._scene
                if count >= self.length
                else self._scene_of(work.advance(count - work.count))
            )

    def _scene_of(self, work: Work) -> Scene:
        grid, name = work.grid(), self.recipe.algorithm
        caption = self.caption(work.count, counted(work.count, "change"))
        shades, marks = bytearray(grid.open_sides.translate(_UNREACHED)), bytearray(len(grid.cells))
        if self.recipe.shape:
            shades[:] = over(grid.cells.translate(_IS_SOLID), shades).replace(b"\1", b"\0")
        key = {"unknown": "not reached", "path": "walk", "number": ""}
        key["frontier"] = _FRONTIER_NAMES.get(name, "frontier")
        scene = Scene(grid, name, caption, shades, marks, key=key)
        if not work.latest:
            return scene

        working = work.plot.working
        for cell in working.frontier():
            marks[cell] = FRONTIER
        for one, other in pairwise(working.walk()):
            holder, bit = passage(one, other, LIVE_EAST, LIVE_SOUTH)
            marks[holder] |= bit
        sets = dict(working.sets())
        sizes, numbers = Counter(sets.values()), {}
        for cell, leader in sets.items():
            if sizes[leader] > 1 or name == "eller":
                numbers[cell] = leader - leader // grid.stride + 1  # Its place in reading order.
                shades[cell] = SETS + numbers[cell] * 4 % (FIRST_FREE - SETS)
                key["sets"] = "sets"
        holder, bit = thin_wall(*work.latest)
        event = "wall up beside" if work.cells[holder] & bit else "wall down into"
        return scene._replace(current=work.latest[1], notes=SceneNotes(numbers), event=event)

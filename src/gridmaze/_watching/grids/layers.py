"""Turn each variable into a layer of the picture, and into the changes of that layer's cells."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from ..._grid import Grid
from ..._render.scene.scene import NamedLayer
from ..._render.style import (
    EXAMINED,
    FLOOR,
    FRONTIER_FILL,
    GOAL,
    MUTED,
    PATH,
    SETS,
    SHADES,
    START,
    TRAIL,
    WALKER,
)
from .replay import BLANK, CellChange, DrawnVariable, Entry, GridReplay, Pair
from .tones import hues_of, shades_of

# For each look, from the bottom of the picture up: the inks of its first layers.
_INKS = {
    "tint": (EXAMINED, SETS + 6, SETS + 7, SETS + 4),
    "values": (0,),
    "frontier": (FRONTIER_FILL, SETS + 5, SETS + 3),
    "start": (START,),
    "goal": (GOAL,),
    "path": (PATH, TRAIL, START, GOAL),
    "arrows": (MUTED, GOAL, START),
    "numbers": (0,),
    "walker": (WALKER,),
}
_Painter: TypeAlias = Callable[[Pair, list[Any]], tuple[int, Any]]  # From a cell and its values.


def layers_of(replay: GridReplay) -> list[tuple[NamedLayer, Sequence[CellChange]]]:
    grid, variables = replay.grid, [*replay.variables, *replay.ends]
    looks = Counter(variable.look for variable in variables)
    # Arrows and numbers do not show in a large maze. So if no variable is a tint, one of these is.
    marked = [variable for variable in variables if variable.look in ("arrows", "numbers")]
    tinting = marked[0] if marked and not looks["tint"] else None
    variables.sort(key=lambda each: 0 if each is tinting else list(_INKS).index(each.look))
    has_own_shades = any(FLOOR < ink <= SHADES for ink, _ in replay.tones.key)
    may_shade = looks["numbers"] == 1 and not has_own_shades
    layers: list[tuple[NamedLayer, Sequence[CellChange]]] = []
    if replay.tones.key:
        layers.append((_layer(grid, "", "grid", 0, 0, replay.tones.key), replay.tones.changes))
    places: Counter[str] = Counter()
    for variable in variables:
        name, look, _ = variable
        ink = _INKS[look][places[look] % len(_INKS[look])]
        fill = (EXAMINED if variable is tinting else 0) if look in ("arrows", "numbers") else ink
        paint, key = _painter(variable, fill, may_shade)
        changes = (
            _path_changes(grid, variable, ink)
            if look == "path"
            else _changes(grid, variable, paint)
        )
        layers.append((_layer(grid, name, look, ink, places[look], key), list(changes)))
        places[look] += 1
    return layers


def _layer(grid: Grid, name: str, look: str, ink: int, place: int, key: Any) -> NamedLayer:
    return NamedLayer(name, look, ink, place, key, bytearray(len(grid.cells)), {})


def _painter(variable: DrawnVariable, fill: int, may_shade: bool) -> tuple[_Painter, Any]:
    """How a cell looks, given the values that the variable has for it; and the layer's key."""
    name, look, edits = variable
    key = [(fill, name)]
    if look == "frontier":
        return lambda _, values: (fill, len(values) if len(values) > 1 else None), key
    if look == "arrows":
        return lambda cell, values: (fill, _offset(cell, values[-1])), key
    if look == "tint":
        return lambda _, values: (fill, None), key
    marks = {e[1]: None for *_, new in edits for e in new if e and e[1] is not BLANK}
    if look == "values":
        hues, entries = hues_of({m: f"{m:.6g}" if type(m) is float else str(m) for m in marks})
        key = [(ink, f"{name}: {text}") for ink, text in entries]
        return lambda _, values: (hues[values[-1]], values[-1]), key
    numbers = {mark: mark for mark in marks if type(mark) is float}
    if look == "numbers" and fill and may_shade and len(numbers) > 2:
        shades, words = shades_of(numbers)
        key = [(max(shades.values()), f"{name}: {words}")]
        return lambda _, values: (shades.get(values[-1], 0), values[-1]), key
    return lambda _, values: (fill * (values[-1] is not None), values[-1]), key


def _offset(cell: Pair, other: Pair | None) -> Pair | None:
    return None if other is None or other == cell else (other[0] - cell[0], other[1] - cell[1])


def _changes(grid: Grid, variable: DrawnVariable, paint: _Painter) -> Iterator[CellChange]:
    values: defaultdict[Pair, list[Any]] = defaultdict(list)
    rows, cols, stride = grid.rows, grid.cols, grid.stride
    for frame, gone, come in variable.changes():
        for cell, value in gone:
            values[cell].remove(value)
        for cell, value in come:
            values[cell].append(value)
        for cell, _ in gone + come:
            if 0 <= cell[0] < rows and 0 <= cell[1] < cols:
                is_blank = not values[cell] or values[cell][-1] is BLANK
                ink, mark = (0, None) if is_blank else paint(cell, values[cell])
                yield frame, cell[0] * stride + cell[1], ink, mark


def _path_changes(grid: Grid, variable: DrawnVariable, ink: int) -> Iterator[CellChange]:
    """A cell's mark is the steps that lead on from it, as rows down and columns across."""
    entries: list[Entry | None] = []
    steps: defaultdict[Pair, Counter[Pair]] = defaultdict(Counter)
    for frame, start, stop, new in variable.edits:
        touched, before = set(), max(0, start - 1)
        for sign in -1, 1:
            # The item before the edit is counted again, and the one after it only ends a step.
            cells = [entry and entry[0] for entry in entries[before : stop + 1]]
            for cell, following in pairwise(cells if stop < len(entries) else [*cells, None]):
                if cell:
                    is_step = following and max(map(abs, _offset(cell, following) or (0, 0))) <= 2
                    steps[cell][(is_step and _offset(cell, following)) or (0, 0)] += sign
                    touched.add(cell)
            if sign < 0:
                entries[start:stop], stop = new, start + len(new)
        for cell in touched:
            if 0 <= cell[0] < grid.rows and 0 <= cell[1] < grid.cols:
                left = tuple(sorted([step for step, count in steps[cell].items() if count]))
                yield frame, grid.index(cell), ink * bool(left), left or None

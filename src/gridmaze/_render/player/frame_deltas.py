"""A timeline as the player takes it: a board's layers, and what changes in each frame."""

from collections.abc import Iterable
from math import ceil
from typing import Any, NamedTuple

from ..._grid import differences
from ..boards.board import Board, Layer, Tables, fills_table, marks_table
from ..boards.figures import LEAST_REACH
from ..boards.overview import Overview, symbols_of_inks
from ..output.shapes import StampShape
from ..scene.scene import Scene
from ..style import MARK_INKS, PATH

Change = tuple[str, int, int]  # The name of a table, a cell, and the cell's new code.


class Frames(NamedTuple):
    """All the frames of one maze, ready to be sent to the player."""

    data: dict[str, Any]  # For painter.js, as JSON.
    bitmaps: bytes
    symbols: set[str]  # All that the frames show, for the key.


def as_json(shapes: Iterable[StampShape]) -> list[list[Any]]:
    return [[type(shape).__name__, *_rounded(shape)] for shape in shapes]


def _rounded(value: Any) -> Any:
    """Nested lists with no more digits than can be seen, which keeps the page small."""
    if isinstance(value, list | tuple):
        return [_rounded(each) for each in value]
    return round(value, 2) if isinstance(value, float) else value


class _Tracker:
    """Follows a board's tables from scene to scene, and gives each value a number: its code.

    A byte is its own code. In the other tables, 0 is no value, and the values count up from 1.
    """

    def __init__(self, board: Board, names: Iterable[str]) -> None:
        self.board, self.zeros = board, bytes(len(board.grid.cells))
        self.codes: dict[str, dict[Any, int]] = {name: {} for name in names}
        self.tables: Tables = {name: {} for name in self.codes}
        self.first_bytes: dict[str, str] = {}  # It has the names of all the tables of bytes.
        self._copied_notes: list[dict[int, Any]] = []
        self._touched_since_copy: set[int] = set()
        self._meaning, self._current = "", set[int]()

    def begin(self, tables: Tables) -> None:
        """Tables of bytes are sent whole for the first frame."""
        self._quick_tables = [name for name in self.codes if name in tables and name != "current"]
        self.codes["current"] = {True: 1}  # The head of each frame has this table's only cell.
        for name in (name for name in self._quick_tables if not isinstance(tables[name], dict)):
            table = self.tables[name] = bytearray(tables[name] or self.zeros)
            self.first_bytes[name] = table.hex()
            rows = b"".join(table[row] for row in self.board.grid.row_slices())
            self.codes[name] = {byte: byte for byte in set(rows)}

    def changes(self, scene: Scene, tables: Tables) -> list[Change]:
        changes: list[Change] = []
        for name in self._quick_tables:
            old, new = self.tables[name], tables[name]
            if new is old or new == old:
                continue
            if name not in self.first_bytes:
                changes += self._compare(name, new, _differing(old, new))
                self.tables[name] = new.copy() if name.startswith("marks ") else new
            elif new or old is not self.zeros:
                new = self.tables[name] = bytearray(new) if new else self.zeros
                for cell in differences(old, new):
                    changes.append((name, cell, self.codes[name].setdefault(new[cell], new[cell])))
        if self.board.is_legible:
            # A cell is looked at again only if its notes, or its value in another table, changed.
            cells = self._renoted(scene).union(cell for _, cell, _ in changes)
            cells |= self._current ^ (current := set(tables["current"]))
            self._current = current
            for name, new in self.board.note_tables(scene, tables, cells).items() if cells else ():
                for change in self._compare(name, new, cells):
                    changes.append(change)
                    self.tables[name][change[1]] = new.get(change[1])
        return changes

    def changes_in_layers(self, scene: Scene) -> list[Change]:
        """As `changes`, for a scene that says which cells of its named layers may have changed."""
        changes: list[Change] = []
        for number, cell in scene.changed or ():
            layer, fills, marks = scene.layers[number], fills_table(number), marks_table(number)
            if fills in self.tables and self.tables[fills][cell] != (ink := layer.fills[cell]):
                self.tables[fills][cell] = self.codes[fills][ink] = ink
                changes.append((fills, cell, ink))
            if self.tables[marks].get(cell) != (mark := layer.marks.get(cell)):
                self.tables[marks][cell], codes = mark, self.codes[marks]
                changes.append(
                    (marks, cell, 0 if mark is None else codes.setdefault(mark, len(codes) + 1))
                )
        return changes

    def _renoted(self, scene: Scene) -> set[int]:
        """The cells whose notes may differ from those of the last scene."""
        notes, old = scene.notes, self._copied_notes
        if notes.touched is not None and old:
            self._touched_since_copy.update(notes.touched)
            return set(notes.touched)
        new = [dict[int, Any](each) for each in (notes.cost, notes.estimate(), notes.came_from)]
        cells = self._touched_since_copy.union(*map(_differing, old, new))
        if not old or notes.meaning != self._meaning:
            cells |= scene.noted_cells()
        self._copied_notes, self._meaning, self._touched_since_copy = new, notes.meaning, set()
        return cells

    def _compare(self, name: str, new: dict[int, Any], cells: set[int]) -> list[Change]:
        codes, old = self.codes[name], self.tables[name]
        return [
            (name, cell, codes.setdefault(new[cell], len(codes) + 1) if cell in new else 0)
            for cell in sorted(cells)
            if old.get(cell) != new.get(cell)
        ]


def _differing(old: dict[int, Any], new: dict[int, Any]) -> set[int]:
    return {cell for cell, _ in old.items() ^ new.items()}


def _margin(board: Board) -> int:
    """The space around a board for the figures that are larger than its cells."""
    x, y = board.centre((board.grid.rows - 1) * board.grid.stride + board.grid.cols - 1)
    return max(0, ceil(LEAST_REACH - min(*board.centre(0), board.width - x, board.height - y)))


class _Columns:
    """The frames, with a list for each of their parts, which compresses better than a list of each.

    A change is three numbers: a table, a cell and a code. Each cell is given as its distance from
    the one before.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self.numbers = {name: number for number, name in enumerate(names)}
        self.texts: dict[str, int] = {}
        self.lists: dict[str, list[Any]] = {
            name: [] for name in ("event", "step", "facing", "current", "changed", "changes")
        }
        self._walker_at = self._current_at = self._changed_at = 0

    def add(self, scene: Scene, changes: list[Change]) -> None:
        events, steps, facings, currents, counts, flat = self.lists.values()
        at, direction = scene.walker or (self._walker_at, None)
        events.append(self.texts.setdefault(scene.event, len(self.texts)))
        steps.append(at - self._walker_at)
        facings.append(direction)
        self._walker_at = at
        if scene.current is None:
            currents.append(None)
        else:
            currents.append(scene.current - self._current_at)
            self._current_at = scene.current
        counts.append(len(changes))
        for name, cell, code in changes:
            flat += self.numbers[name], cell - self._changed_at, code
            self._changed_at = cell


def _layer_data(layer: Layer, tracker: _Tracker, table: int, symbols: set[str]) -> list[Any]:
    """The layer with a stamp and a tip for each code in use. Its symbols are added to `symbols`."""
    values = {code: value for value, code in tracker.codes[layer.table].items()}
    if layer.table in tracker.first_bytes:
        values = {code & layer.bits: code & layer.bits for code in values}
    stamps = {code: layer.stamp(value) for code, value in sorted(values.items()) if code}
    symbols.update(*(stamp.symbols for stamp in stamps.values()))
    shapes = {code: as_json(stamp.shapes) for code, stamp in stamps.items() if stamp.shapes}
    tips = {code: tip for code in values if layer.tip and (tip := layer.tip(values[code]))}
    return [table, layer.bits, layer.is_note, shapes, layer.owner, tips]


def frames_of(scenes: Iterable[Scene], board: Board, as_bitmaps: bool) -> Frames:
    """With `as_bitmaps`, the tables of bytes are not sent.

    Each frame has an overview's bitmap instead, XOR the one before.
    """
    overview = board if isinstance(board, Overview) else None
    dot_layers = overview.dot_layers if overview and not as_bitmaps else []
    layers = [each for each in board.layers if not (as_bitmaps and each.table.startswith("fills "))]
    names = dict.fromkeys([dot.table for dot in dot_layers] + [top.table for top in layers])
    tracker, columns = _Tracker(board, names), _Columns(names)
    bitmaps, bitmap, symbols = bytearray(), 0, set()
    for count, scene in enumerate(scenes):
        if count and scene.changed is not None and not as_bitmaps:
            columns.add(scene, tracker.changes_in_layers(scene))
            continue
        tables = board.tables(scene)
        if not count:
            tracker.begin(tables)
        columns.add(scene, tracker.changes(scene, tables))
        if overview and as_bitmaps:
            dots = b"".join(overview.dots(tables))
            bitmaps += (bitmap ^ (bitmap := int.from_bytes(dots))).to_bytes(len(dots))
            symbols |= symbols_of_inks(dots)
    for each in dot_layers:
        symbols |= symbols_of_inks(bytes(tracker.codes[each.table]).translate(each.inks))
    has_moved = any(columns.lists["step"][1:])
    if not has_moved and (scene.marks or b"").translate(MARK_INKS).count(PATH) <= 1:
        symbols.discard("path")  # It is only the walker's own cell, which the walker hides.
    numbers = columns.numbers
    layer_data = [_layer_data(layer, tracker, numbers[layer.table], symbols) for layer in layers]
    if all(current is None for current in columns.lists["current"]):
        symbols.discard("current")
    margin = _margin(board)
    data = {
        "width": board.width + 2 * margin,
        "height": board.height + 2 * margin,
        "origin": board.origin + margin,
        "margin": margin,
        "pitch": board.pitch,
        "rows": board.grid.rows,
        "stride": board.grid.stride,
        "legible": board.is_legible,
        "tables": [tracker.first_bytes.get(name) for name in names],
        "layers": layer_data,
        "names": [layer.name for layer in scene.layers],
        "currentTable": numbers["current"],
        "dotLayers": [
            [numbers[d.table], list(d.inks), d.dots, d.is_note, d.owner] for d in dot_layers
        ],
        "zoom": overview.zoom if overview else 0,
        "dotsPerSide": overview.dots_per_side if overview else 0,
        "frames": columns.lists,
        "events": list(columns.texts),
        "bytes": len(bitmaps),
    }
    return Frames(data, bytes(bitmaps), symbols)

"""The grid and the other tables of a traced program, as values that change."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import pairwise, product
from operator import itemgetter
from typing import Any

from ...grids.replay import DrawnVariable, Pair
from ...grids.tables import table_variable
from ...grids.tones import GridValues
from ...grids.values import key_of
from ...log.snapshots import Items, Opaque, Snapshot
from ..containers import RawEdit
from ..fields import fields_of
from ..tables import Fields


def values_of(edits: Sequence[RawEdit], shape: Pair, is_swapped: bool) -> GridValues:
    """A name may stand for one table after another. All are compared with the first."""
    cells = [cell[::-1] if is_swapped else cell for cell in product(*map(range, shape))]
    first, writes = list(edits[0][3]), list[Any]()
    shown, length = first.copy(), len(first)
    for frame, start, stop, new in edits[1:]:
        length += len(new) - (stop - start)
        for place, shot in enumerate(new if length else first, start if length else 0):
            if shot != shown[place]:
                shown[place] = shot
                writes.append((frame, cells[place], shot))
    return GridValues(dict(zip(cells, first, strict=True)), writes)  # type: ignore[arg-type]


def mapped(values: GridValues, value_of: Callable[[Snapshot], Snapshot]) -> GridValues:
    """Only the writes that still change something are kept."""
    first = {cell: value_of(shot) for cell, shot in values.first.items()}
    now, writes = first.copy(), []
    for frame, cell, shot in values.writes:
        if (value := value_of(shot)) != now[cell]:
            now[cell] = value
            writes.append((frame, cell, value))
    return GridValues(first, writes)


def split(
    name: str, values: GridValues, leaving_out: str | None = None
) -> Iterator[tuple[str, GridValues]]:
    """A table of objects gives a table for each attribute. Any other is given as it is."""
    objects = [shot for _, _, shot in values.writes if type(shot) is Fields]
    if not objects or not any(type(shot) is Fields for shot in values.first.values()):
        yield name, mapped(values, _simplified)
        return
    for field in {field: None for shot in objects for field in fields_of(shot)}:
        if field != leaving_out:
            each = mapped(values, lambda shot, field=field: _simplified(fields_of(shot).get(field)))  # type: ignore[misc]
            if ", " in field:  # The two halves of a pair are assigned one after the other.
                halves = [
                    one
                    for one, other in pairwise(each.writes)
                    if one[1] == other[1] and other[0] - one[0] < 3
                ]
                each = each._replace(writes=sorted({*each.writes} - {*halves}, key=itemgetter(0)))
            is_of_neighbours = any(type(shot) is Items for _, _, shot in each.writes)
            if each.writes and not is_of_neighbours:
                yield f"{name or objects[0].kind}.{field}", each


def _simplified(shot: Snapshot) -> Snapshot:
    """A list of flags, as for the four headings, counts as set if any of them is."""
    if type(shot) is Items and shot.items and {*map(type, shot.items)} == {bool}:
        return any(shot.items)
    if type(shot) is Fields:
        pairs = [value for name, value in fields_of(shot).items() if ", " in name]
        return pairs[0] if pairs else Opaque(shot.kind)
    return shot


def drawn_table(name: str, values: GridValues, literals: Set[str]) -> DrawnVariable | None:
    first, writes = _from_blank(values)
    variable = table_variable(name, GridValues(first, writes), literals)
    if variable and variable.look == "values" and all(type(v) is Items for _, _, v in writes):
        return variable._replace(look="tint")  # There is no room for a list in each cell.
    return variable


def _from_blank(values: GridValues) -> GridValues:
    """A blank table has one value throughout, even if a sweep puts that in after it is made."""
    first, writes = values
    filling = {cell: value for _, cell, value in writes[: len(first)]}
    if len(filling) == len(first) < len(writes) and len({*map(key_of, filling.values())}) == 1:
        return GridValues(filling, writes[len(first) :])
    ((blank, count),) = Counter(first.values()).most_common(1)
    if writes and count + 1 == len(first) > 8:  # Its start was set in the line that made it.
        start = [(writes[0][0], cell, value) for cell, value in first.items() if value != blank]
        return GridValues(dict.fromkeys(first, blank), [*start, *writes])
    return values

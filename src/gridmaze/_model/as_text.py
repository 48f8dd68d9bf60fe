"""Mazes written as text: `#` and `.` for tiles, `+---+` for thin walls."""

from collections.abc import Mapping

from .._grid import EAST_WALL, OPEN, SOUTH_WALL, Grid

ARROWS = "^>v<"


def end_marks(grid: Grid) -> dict[int, str]:
    marks = {grid.index(goal): "G" for goal in grid.goals}
    if grid.start:
        marks[grid.index(grid.start)] = "S" + marks.get(grid.index(grid.start), "")
    return marks


def draw(grid: Grid, marks: Mapping[int, str]) -> str:
    """The maze as text, with marks in some cells. A tile shows only the first character."""
    return draw_lines(grid, marks) if grid.thin else "\n".join(tile_rows(grid, marks, b"#."))


def tile_rows(grid: Grid, marks: Mapping[int, str], wall_and_floor: bytes) -> list[str]:
    rows = list(map(bytearray, grid.translated_rows(wall_and_floor)))
    for index, sign in marks.items():
        row, col = divmod(index, grid.stride)
        rows[row][col] = ord(sign[0])
    return [row.decode() for row in rows]


def draw_lines(grid: Grid, marks: Mapping[int, str], post: str = "+") -> str:
    insides = [("   " if b & OPEN else "###") + ("|" if b & EAST_WALL else " ") for b in range(8)]
    floors = [("---" if byte & SOUTH_WALL else "   ") + post for byte in range(8)]
    rows = [[insides[byte] for byte in grid.cells[row]] for row in grid.row_slices()]
    for index, sign in marks.items():
        row, col = divmod(index, grid.stride)
        rows[row][col] = f" {sign:2}{rows[row][col][3]}"
    lines = [post + f"---{post}" * grid.cols]
    for cells, span in zip(rows, grid.row_slices(), strict=True):
        lines.append(f"|{''.join(cells)[:-1]}|")
        lines.append(post + "".join(map(floors.__getitem__, grid.cells[span])))
    return "\n".join([*lines[:-1], lines[0]])

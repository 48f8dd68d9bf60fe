"""The maze. It never changes, and its methods lead to the formats and pictures."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any, Never, Protocol, Self, SupportsFloat, TypeAlias

from ._base.checks import as_cell
from ._base.files import PathLike, write_bytes
from ._errors import MazeError, counted
from ._geometry import Cell, CellLike, CellsLike, Heading, HeadingLike, as_direction, as_heading
from ._grid import Grid
from ._guesses import refuse
from ._kernels import measures
from ._model import as_text, edits
from ._model.building.costs import with_costs, with_some_costs
from ._model.building.exits import read_exits
from ._model.building.options import Options
from ._model.building.rows import read_rows
from ._model.link_view import LinkView, add_links
from ._model.neighbors import DELTAS_BY_EXITS, neighbors_of
from ._model.steps import Diagonal, refuse_links, steps_of
from ._render.drawable import Drawable, Heat, NumbersByCell
from ._render.scene.scene import Scene
from ._render.scene.timeline import Timeline
from ._render.style import Style

Costs: TypeAlias = Iterable[Iterable[SupportsFloat]]
Links: TypeAlias = Mapping[Any, CellLike | None]

_new_tuple = tuple.__new__  # This makes a Cell faster than calling Cell() does.


class SupportsArray(Protocol):
    def __array__(self) -> Any: ...


class Maze(Drawable):
    """Walls, a start, goals, and optional costs and links. A maze never changes.

    `rows` is a list of lists, a 2-D array or a list of strings. By default 1, `#` and a few other
    signs are walls. To choose, pass one value or a set of values as `wall`; every other value is
    then open. `costs` gives the cost of entering each cell.

    `start` is a cell, and `goal` is a cell or a collection of cells. Pass `[]` to leave either one
    unset. An end that you do not pass comes from a mark: S and G, or `start_mark` and `goal_mark`.
    With no mark, it comes from a gap in the outer wall, or else from a corner.

    >>> maze = Maze([[0, 1, 0], [0, 0, 0]], goal=(0, 2))
    >>> print(maze)
    S#G
    ...
    """

    __slots__ = ("__weakref__", "_grid")
    _grid: Grid

    def __init__(
        self,
        rows: Iterable[Iterable[object]] | SupportsArray,
        *_: Never,
        wall: object = None,
        start: CellLike | None = None,
        goal: CellsLike | None = None,
        start_mark: object = None,
        goal_mark: object = None,
        costs: Costs | None = None,
    ) -> None:
        if _ or isinstance(rows, int):
            raise MazeError(
                'Maze takes rows, as in Maze(["S.#", "#.G"]), and its other arguments by name, as '
                "in start=(0, 0); for a random maze of some size, use generate(rows, cols)"
            )
        grid = read_rows(rows, Options(wall, start, goal, start_mark, goal_mark))
        self._grid = grid if costs is None else with_costs(grid, costs)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            refuse(self, "Maze", name)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name in "cost", "neighbor", "neighbors":
            if getattr(cls, name) is not getattr(Maze, name):
                raise MazeError(
                    f"{cls.__name__} overrides Maze.{name}, but routes, sensors and pictures read "
                    "the maze's own tables and would not obey it; set costs with with_costs(), "
                    "and change where a step leads with with_links() or with_wall()"
                )

    @classmethod
    def _of(cls, grid: Grid, costs: Costs | None = None) -> Self:
        maze = object.__new__(cls)
        maze._grid = grid if costs is None else with_costs(grid, costs)
        return maze

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        format: str | None = None,
        shape: CellLike | None = None,
        wall: object = None,
        start: CellLike | None = None,
        goal: CellsLike | None = None,
        start_mark: object = None,
        goal_mark: object = None,
        costs: Costs | None = None,
    ) -> Self:
        """Read a maze from text. The format is found from the content, unless you pass `format`.

        If you pass `shape`, the maze must have that many rows and columns. The other options are
        those of `Maze`. If the text could mean two mazes, it raises `FormatError`.

        >>> Maze.from_text("1,0,1\\n1,0,1\\n1,0,1").start
        Cell(row=0, col=1)
        """
        from ._formats import reading

        options = Options(wall, start, goal, start_mark, goal_mark, shape)
        return cls._of(reading.from_text(text, format, options), costs)

    @classmethod
    def load(
        cls,
        path: PathLike,
        *,
        format: str | None = None,
        shape: CellLike | None = None,
        wall: object = None,
        start: CellLike | None = None,
        goal: CellsLike | None = None,
        start_mark: object = None,
        goal_mark: object = None,
        costs: Costs | None = None,
    ) -> Self:
        """Read a text, binary or picture file. The options are those of `from_text`.

        In a picture, dark is wall, and `wall`, `start_mark` and `goal_mark` are colours. If the
        cells of a picture cannot be found for certain, you get a `FormatError`. Then count the
        cells and pass `shape=(rows, cols)`, or pass `format="pixels"` to make each pixel a cell.

        >>> Maze(["S.G"]).save("level.txt")
        >>> Maze.load("level.txt").shape
        (1, 3)
        """
        from ._formats import reading

        options = Options(wall, start, goal, start_mark, goal_mark, shape)
        return cls._of(reading.load(path, format, options), costs)

    @classmethod
    def from_exits(
        cls,
        rows: Iterable[Iterable[SupportsFloat]],
        *,
        start: CellLike | None = None,
        goal: CellsLike | None = None,
        costs: Costs | None = None,
    ) -> Self:
        """A thin-wall maze from the numbers that `to_exits` gives. A 0 is a cell with four walls.

        Two neighbours must agree about the side between them. An open side on the edge of the grid
        counts as a gap in the outer wall, and the ends are put there.

        >>> print(Maze.from_exits([[2, 12], [2, 9]]))
        +---+---+
        | S     |
        +---+   +
        |     G |
        +---+---+
        """
        return cls._of(read_exits(rows, Options(start=start, goal=goal)), costs)

    def save(self, path: PathLike, *, format: str | None = None) -> None:
        """Write the maze to a file. The extension chooses the format, unless you pass `format`.

        The file always loads back as this maze. JSON can hold any maze, and the other formats
        refuse one that they cannot hold whole. If saving fails, an existing file stays as it was.

        For a picture that is meant for people, use `draw().save(path)`.

        >>> maze = Maze(["S.G"], costs=[[1, 5, 1]])
        >>> maze.save("level.json")
        >>> Maze.load("level.json") == maze
        True
        """
        from ._formats import writing

        write_bytes(path, writing.encode(self._grid, path, format))

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns.

        >>> Maze(["S.G"]).shape
        (1, 3)
        """
        return self._grid.rows, self._grid.cols

    @property
    def start(self) -> Cell:
        """The start. Raises `MazeError` if there is none; see `has_start`.

        >>> Maze(["G.S"]).start
        Cell(row=0, col=2)
        """
        if self._grid.start is None:
            raise MazeError(
                "this maze has no start; pass start=(row, col), or use maze.with_ends(start=...)"
                + self._grid.hint_for(Cell(0, 0))
            )
        return self._grid.start

    @property
    def goals(self) -> frozenset[Cell]:
        """The goals. There may be none. Reaching any one of them solves the maze.

        >>> Maze(["G.S"]).goals
        frozenset({Cell(row=0, col=0)})
        """
        return self._grid.goals

    @property
    def has_start(self) -> bool:
        """Whether a start was given or found.

        >>> Maze(["#.G"]).has_start
        False
        """
        return self._grid.start is not None

    @property
    def has_thin_walls(self) -> bool:
        """Whether walls stand between cells. It is true for generated mazes and line drawings.

        >>> Maze(["S.G"]).with_wall((0, 0), "east").has_thin_walls
        True
        """
        return self._grid.thin

    @property
    def links(self) -> Mapping[tuple[Cell, Heading], Cell | None]:
        """The links that `with_links` has set, as a read-only mapping.

        >>> Maze(["S#G"]).with_links({((0, 0), "west"): (0, 2)}).links
        {(Cell(row=0, col=0), Heading.WEST): Cell(row=0, col=2)}
        """
        return LinkView(self._grid)

    def is_open(self, cell: CellLike) -> bool:
        """Whether a walker can stand on `cell`. It is false for a cell outside the grid.

        >>> [Maze(["S#G"]).is_open((0, col)) for col in (-1, 0, 1)]
        [False, True, False]
        """
        return self._grid.is_open(as_cell(cell, "cell"))

    def cost(self, cell: CellLike) -> float:
        """The cost of entering `cell`.

        >>> Maze(["S.G"], costs=[[1, 5, 1]]).cost((0, 1))
        5.0
        """
        costs, index = self._grid.costs, self._grid.index_of(cell, "cell")
        return costs[index] if costs else 1.0

    def neighbor(self, cell: CellLike, heading: HeadingLike) -> Cell | None:
        """The cell that a step leads to, or `None` if a wall is in the way.

        >>> maze = Maze(["S.G"])
        >>> maze.neighbor((0, 0), "east"), maze.neighbor((0, 0), "north")
        (Cell(row=0, col=1), None)
        """
        grid, side = self._grid, as_direction(heading)
        steps, at = steps_of(grid), grid.index_of(cell, "cell")
        return grid.cell(steps.target(at, side)) if steps.exits[at] >> side & 1 else None

    def neighbors(self, cell: CellLike, *, diagonal: Diagonal = False) -> list[Cell]:
        """The cells one step away, clockwise from north. `diagonal` is as for `shortest_path`.

        If links make two steps lead to one cell, that cell is listed twice.

        >>> Maze(["S.G"]).neighbors((0, 1))
        [Cell(row=0, col=2), Cell(row=0, col=0)]
        >>> Maze(["S#", ".G"]).neighbors((0, 0), diagonal="cut")
        [Cell(row=1, col=1), Cell(row=1, col=0)]
        """
        grid = self._grid
        # Every search calls this for each cell, so the usual case is answered with no other call.
        is_pair = type(cell) is Cell or (type(cell) is tuple and len(cell) == 2)
        if is_pair and diagonal is False and not grid.links:
            row, col, found = cell[0], cell[1], []  # type: ignore[index]
            if type(row) is int is type(col) and 0 <= row < grid.rows and 0 <= col < grid.cols:
                for down, across in DELTAS_BY_EXITS[grid.open_sides[row * grid.stride + col]]:
                    found.append(_new_tuple(Cell, (row + down, col + across)))
                return found
        return neighbors_of(grid, grid.index_of(cell, "cell"), diagonal)

    def open_cells(self) -> list[Cell]:
        """Every open cell, in reading order.

        >>> Maze(["S#G"]).open_cells()
        [Cell(row=0, col=0), Cell(row=0, col=2)]
        """
        return measures.open_cells(self._grid)

    def dead_ends(self) -> list[Cell]:
        """The cells with one exit, in reading order.

        >>> Maze(["S.G"]).dead_ends()
        [Cell(row=0, col=0), Cell(row=0, col=2)]
        """
        return measures.with_exits(self._grid, [1])

    def junctions(self) -> list[Cell]:
        """The cells with three exits or four, in reading order.

        >>> Maze(["S.G", "#.#"]).junctions()
        [Cell(row=0, col=1)]
        """
        return measures.with_exits(self._grid, [3, 4])

    def regions(self) -> list[set[Cell]]:
        """The sets of connected cells, largest first. Those of one size are in reading order.

        Two cells are connected if a step leads from either one to the other.

        >>> [len(region) for region in Maze(["S#.G"]).regions()]
        [2, 1]
        """
        return measures.regions(self._grid)

    def with_far_ends(self, *, border: bool = False) -> Self:
        """A copy in which the start and the goal are as many steps apart as possible.

        Both are in the start's region. If there is no start, or it has no exit, they are in the
        largest region. In a maze with loops they may not be the furthest pair, but they are at
        least half as far apart. With `border=True`, both are beside the outside of the maze.

        >>> print(Maze([".SG."]).with_far_ends())
        S..G
        """
        refuse_links(
            self._grid, "with_far_ends", "choose the ends with distances() and with_ends()"
        )
        return self._of(self._grid.with_ends(*measures.far_ends(self._grid, border)))

    def with_ends(self, *, start: CellLike | None = None, goal: CellsLike | None = None) -> Self:
        """A copy with another start, other goals, or both. Pass `[]` to leave an end unset.

        >>> print(Maze(["S..G"]).with_ends(goal=[(0, 1), (0, 2)]))
        SGG.
        """
        return self._of(self._grid.with_ends(start, goal))

    def with_costs(self, rows: Costs | NumbersByCell | None) -> Self:
        """A copy with a cost for entering each cell. Costs must be positive and finite.

        Pass rows to set every cost, a mapping from cells to costs to change only those cells, or
        `None` to make all costs 1.

        >>> Maze(["S.G"]).with_costs([[1, 0.5, 2]]).cost((0, 2))
        2.0
        >>> Maze(["S.G"]).with_costs({(0, 1): 5}).cost((0, 1))
        5.0
        """
        if isinstance(rows, Mapping):
            return self._of(with_some_costs(self._grid, rows))
        return self._of(self._grid.replace(costs=None), rows)

    def with_wall(self, cell: CellLike, side: HeadingLike | None = None) -> Self:
        """A copy with a thin wall on one `side` of `cell`. With no side, the cell becomes solid.

        Links through that side are removed, from both of its faces.

        >>> print(Maze(["S.G"]).with_wall((0, 1)))
        S#G
        """
        return self._edited(cell, side, wall=True)

    def without_wall(self, cell: CellLike, side: HeadingLike | None = None) -> Self:
        """A copy without the thin wall on one `side` of `cell`. With no side, the cell is opened.

        Links through that side are removed, from both of its faces.

        >>> print(Maze(["S#G"]).without_wall((0, 1)))
        S.G
        """
        return self._edited(cell, side, wall=False)

    def _edited(self, cell: CellLike, side: HeadingLike | None, *, wall: bool) -> Self:
        grid, place = self._grid, self._grid.inside(cell, "cell")
        if side is None:
            return self._of(edits.set_solid(grid, place, wall))
        return self._of(edits.set_thin_wall(grid, place, as_heading(side, "side"), wall))

    def with_links(self, links: Links | None) -> Self:
        """A copy in which some steps lead somewhere else: tunnels, stairs and one-way doors.

        `links` maps `(cell, side)` to the cell that a step that way leads to, or to `None` if no
        step is possible that way. A link works in one direction only, and replaces any wall on
        that side. The new links are added to those that the maze has. `with_links(None)` removes
        them all.

        >>> maze = Maze(["S#G"]).with_links({((0, 0), "west"): (0, 2)})
        >>> maze.neighbor((0, 0), "west"), maze.neighbor((0, 2), "east")
        (Cell(row=0, col=2), None)
        """
        grid = self._grid
        return self._of(grid.replace(links={}) if links is None else add_links(grid, links))

    def to_tiles(self) -> Self:
        """A copy in which each thin wall is a solid cell. Cell (r, c) becomes (2r+1, 2c+1).

        A passage costs the mean of the two cells that it joins. A tile maze comes back as it is.

        >>> print(Maze(["SG"]).with_wall((0, 0), "east").to_tiles())
        #####
        #S#G#
        #####
        """
        if not self._grid.thin:
            return self
        refuse_links(self._grid, "to_tiles", "call to_tiles() first and with_links() after it")
        return self._of(edits.to_tiles(self._grid))

    def to_rows(self) -> list[list[int]]:
        """The grid as lists, with 1 for wall. `numpy.asarray(maze)` gives the same as an array.

        >>> Maze(["S#G"]).to_rows()
        [[0, 1, 0]]
        """
        return list(map(list, self._wall_rows()))

    def to_exits(self) -> list[list[int]]:
        """For each cell, the sum of the sides by which a step can leave it: N=1 E=2 S=4 W=8.

        >>> Maze(["S.", "#G"]).to_exits()
        [[2, 12], [0, 1]]
        """
        return [list(steps_of(self._grid).exits[row]) for row in self._grid.row_slices()]

    def to_json(self) -> str:
        """The text that `save` writes as JSON, and that `from_text` reads. It holds any maze.

        >>> maze = Maze(["S.G"], costs=[[1, 5, 1]])
        >>> Maze.from_text(maze.to_json()) == maze
        True
        """
        from ._formats import native

        return native.write(self._grid).decode()

    def _wall_rows(self) -> list[bytes]:
        if self._grid.thin:
            raise MazeError("a grid of 0 and 1 cannot hold thin walls; call maze.to_tiles() first")
        return self._grid.translated_rows([1, 0])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise MazeError("an array of a maze is always a copy; leave out copy=False")
        flat = import_module("numpy").frombuffer(b"".join(self._wall_rows()), "uint8")
        return flat.reshape(self.shape).astype(int if dtype is None else dtype)

    def to_text(self) -> str:
        """The maze as text that `from_text` reads back.

        It refuses a maze that text cannot hold, such as one with costs or links. `print(maze)`
        shows any maze, and `to_json` holds any maze.

        >>> print(Maze(["S.", ".G"]).with_wall((0, 0), "south").to_text())
        +---+---+
        | S     |
        +---+   +
        |     G |
        +---+---+
        """
        from ._formats import writing

        return writing.as_loadable_text(self._grid)

    def to_svg(self, *, style: Style | None = None, heat: Heat | None = None) -> str:
        """The maze as an SVG picture. `heat` maps cells to numbers, which are shown as shades.

        >>> from gridmaze import distances
        >>> maze = Maze(["S.G"])
        >>> maze.to_svg(heat=distances(maze))[:4]
        '<svg'
        """
        return self.draw(style=style, heat=heat).to_svg()

    def to_png(self, *, style: Style | None = None, heat: Heat | None = None) -> bytes:
        """The maze as a PNG picture. `heat` maps cells to numbers, which are shown as shades.

        This picture is for people, and `Maze.load` does not read it. To write a PNG that loads,
        use `save("x.png")`.

        >>> Maze(["S.G"]).to_png()[1:4]
        b'PNG'
        """
        return self.draw(style=style, heat=heat).to_png()

    def _timelines(self) -> list[Timeline]:
        return [Timeline(Scene(self._grid))]

    def __eq__(self, other: object) -> bool:
        return self._grid == other._grid if isinstance(other, Maze) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._grid)

    def __reduce__(self) -> tuple[object, ...]:
        return self._of, (self._grid,)

    def __str__(self) -> str:
        return as_text.draw(self._grid, as_text.end_marks(self._grid))

    def __repr__(self) -> str:
        grid = self._grid
        ends_show = grid.start and grid.goals and grid.start not in grid.goals
        is_small = len(grid.cells) + 3 * grid.rows <= 100
        if ends_show and is_small and not (grid.thin or grid.costs or grid.links):
            return f"Maze({str(self).split()})"
        facts = [f"{grid.rows}x{grid.cols}", "thin walls" if grid.thin else "tiles"]
        facts.append(f"start {tuple(grid.start)}" if grid.start else "no start")
        one_goal = len(grid.goals) == 1
        facts.append(f"goal {tuple(min(grid.goals))}" if one_goal else f"{len(grid.goals)} goals")
        if grid.costs:
            facts.append("costs")
        if grid.links:
            facts.append(counted(len(grid.links), "link"))
        return f"<Maze {', '.join(facts)}>"


def as_maze(value: object) -> Maze:
    if not isinstance(value, Maze):
        raise MazeError(f"maze must be a Maze, not {brief(value)}; make one with Maze(rows)")
    return value


def goals_to_reach(maze: Maze) -> frozenset[Cell]:
    if not maze.goals:
        grid = maze._grid
        raise MazeError(
            "this maze has no goal; pass goal=(row, col), or use maze.with_ends(goal=...)"
            + grid.hint_for(Cell(grid.rows - 1, grid.cols - 1))
        )
    return maze.goals

"""SVG made of lines, compact box lines, and grids of costs."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import FormatError, Maze, MazeError, a_star, generate, shortest_path

mazes = st.builds(
    generate,
    st.integers(1, 7),
    st.integers(1, 7),
    seed=st.integers(),
    braid=st.sampled_from([0, 1]),
)
DOCTYPE = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'


def walls(maze):
    """Each as x, y, x, y, with a door at the top left and one at the bottom right."""
    (rows, cols), found = maze.shape, []
    for y, x in product(range(rows), range(cols)):
        sides = {"up": (x, y, x + 1, y), "down": (x, y + 1, x + 1, y + 1)}
        sides |= {"left": (x, y, x, y + 1), "right": (x + 1, y, x + 1, y + 1)}
        found += [line for side, line in sides.items() if not maze.neighbor((y, x), side)]
    return sorted(
        set(found) - ({(0, 0, 1, 0), (cols - 1, rows, cols, rows)} if cols > 1 else set())
    )


def svg(lines, wide=16.0, tall=16.0, more="", style='stroke="#000000"', over=0):
    def line(x0, y0, x1, y1):
        dx, dy = over * (x0 != x1), over * (y0 != y1)
        ends = 2 + x0 * wide - dx, 2 + y0 * tall - dy, 2 + x1 * wide + dx, 2 + y1 * tall + dy
        return '<line x1="{:.3f}" y1="{:.3f}" x2="{:.3f}" y2="{:.3f}"/>'.format(*ends)

    body = "\n".join(line(*each) for each in lines)
    return f'<?xml version="1.0"?>\n{DOCTYPE}\n<svg><g {style}>{body}</g>{more}</svg>'


@given(mazes, st.sampled_from([16, 33.333, 1]), st.sampled_from([0, 0.1]))
def test_lines_give_the_maze(maze, pitch, over):
    solution = '<rect width="999" height="999" fill="white"/>'
    solution += '<polyline stroke="red" points="9,0 9,9 25,9"/>'
    assert Maze.from_text(svg(walls(maze), pitch, pitch, solution, over=over * pitch)) == maze


def test_other_ways_of_drawing_them():
    maze = generate(5, 6, seed=1)
    lines, sheet = (
        walls(maze),
        "<style><![CDATA[ g.wall line, #x { stroke: rgb(0, 0, 0) } ]]></style>",
    )
    path = "".join(f"M{x0},{y0} l{x1 - x0} {y1 - y0}" for x0, y0, x1, y1 in lines)
    guides = '<g><line x1="2" y1="18" x2="98" y2="18"/></g>'
    hidden = '<defs><line x1="1" x2="7" y2="5"/></defs><line style="display:none" x2="3" y2="3"/>'
    for text in [
        svg(lines, 20, 13, hidden),
        svg(lines, 20, 10, '<rect x="-14" y="-8" width="150" height="70" stroke="black"/>'),
        svg(lines, more=sheet, style='class="wall"'),
        svg(lines, style=""),
        svg(
            lines,
            more=guides + "<style>line{stroke:none} #w line{stroke:#000}</style>",
            style='id="w"',
        ),
        svg(lines, more=guides.replace("<line", '<line stroke="#000" stroke-opacity=".1"')),
        svg(
            lines, more='<polyline stroke="black" stroke-dasharray="2" points="10,2 10,26 42,26"/>'
        ),
        svg(
            [(y0, x0, y1, x1) for x0, y0, x1, y1 in lines],
            style='transform="rotate(90 5 5) scale(1,-1)"',
        ),
        f'<svg><path transform="matrix(2 0 0 2 5 5)" stroke="blue" fill="none" d="{path}"/></svg>',
    ]:
        assert Maze.from_text(text) == maze


SQUARE = [(0, 0, 2, 0), (0, 0, 0, 2), (2, 0, 2, 2), (0, 2, 2, 2), (0, 1, 1, 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>', "declares an entity"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "a.txt">]><svg>&a;</svg>', "declares an entity"),
        ("\n<svg>\n<line></svg>", "line 3: .*well-formed"),
        ("<svg></svg>", "no walls as lines"),
        (a_star(generate(4, 4, seed=1)).finish().to_svg(), "export only"),
        (generate(2, 2, seed=1).draw().to_html(), "export only"),
        (svg([*SQUARE, (0, 0, 1, 1)]), "slants"),
        (svg([*SQUARE, (0, 1.37, 1, 1.37)]), "even grid"),
        (svg(SQUARE, more='<path stroke="black" d="M0 0 A1 1 0 0 0 4 4"/>'), "curved"),
        (svg(SQUARE, more='<use href="other.svg#a"/>'), "<use>"),
        (svg(SQUARE, style='transform="skewX(9)"'), "skewX"),
        (svg(SQUARE).replace('x1="2.000"', 'x1="5%"'), "plain numbers"),
        (svg(SQUARE).replace('y2="2.000"', 'y2="2mm"'), "y2 is '2mm'.*without units"),
        (
            svg(
                [
                    (0, 0, 9e4, 0),
                    (0, 1, 9e4, 1),
                    (0, 9e4, 9e4, 9e4),
                    (0, 0, 0, 9e4),
                    (9e4, 0, 9e4, 9e4),
                ]
            ),
            "limit",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_an_svg_is_refused_for_its_true_cause(text, message):
    with pytest.raises(MazeError, match=message):
        Maze.from_text(text)


@given(mazes, st.sampled_from([2, 3]))
def test_compact_box_lines(maze, wide):
    (rows, cols), lines, text = maze.shape, set(walls(maze)), ""
    for y in range(rows + 1):
        for x in range(cols + 1):
            arms = (x, y - 1, x, y), (x, y, x + 1, y), (x, y, x, y + 1), (x - 1, y, x, y)
            text += " ╵╶└╷│┌├╴┘─┴┐┤┬┼"[sum((arm in lines) << n for n, arm in enumerate(arms))]
            text += ("─" if arms[1] in lines else " ") * (wide - 1)
        text += "\n"
    if (
        rows > 2 < cols
        and len(maze.dead_ends()) > 2
        and all("─" in row for row in text.split("\n")[:-1])
    ):
        assert Maze.from_text(text) == maze


COSTS = [[1, 9, 12], [100, 2.5, 101], [1, 1, 7]]


@pytest.mark.parametrize(
    "text",
    [
        "1,9,12\n100,2.5,101\n1,1,7",
        "Terrain map\r\n3 3\r\n  1   9  12\r\n100 2.5 101\r\n  1   1   7\r\n",
        '"1";9;12;\n100;2,5;101;\n1;1;7;',
        "# made by NumPy\n1e0\t9\t12\n100\t2.5\t101\n1\t1\t7",
        f"grid = {COSTS}",
        "S 9 12\n100 2.5 101\n1 1 7",
    ],
)
def test_costs_in_any_layout(text):
    assert Maze.from_text(text, format="costs") == Maze(np.zeros((3, 3)), costs=COSTS)


def test_walls_and_ends_among_costs():
    for text in (
        "#,2,3\n1,3,1\n1,1,1",
        "#19\n131\n111",
        "# 2 9\n1 3 1\n1 1 1",
        "1,2,3\n2,7,1\n3,1,1",
    ):
        assert Maze.from_text(text, format="costs").shape == (3, 3)
    maze = Maze.from_text("1 inf G\n# 5 2\nS -1 1", format="costs", wall=-1)
    assert str(maze) == ".#G\n#..\nS#." and maze.cost((1, 1)) == 5
    assert shortest_path(Maze.from_text("191\n191\n111", format="costs")).cost == 4
    assert Maze.from_text("12\n34", format="costs").cost((1, 0)) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2\n3,nan", "line 2, column 2: a cost must be"),
        ("1,oops,2\n3,4,5\n1,1,1", "line 1, column 2"),
        ("1.000;2\n3,5;4", "line 1, column 1"),
        ("# 2 3\n1 1 1\n1 1 1", "a size or a row"),
        ("1,2,3\n1,2\n1,2,3", "short row"),
        ("4 4\n1 2 3\n1 2 3", "size header"),
        ("0,1,2,3\n5,5,5,5\n5,5,5,5", "names the columns"),
        ("0,5,5\n1,5,5\n2,5,5\n3,5,5", "numbers the rows"),
    ],
)
def test_bad_costs_are_explained(text, message):
    with pytest.raises(FormatError, match=message):
        Maze.from_text(text, format="costs")

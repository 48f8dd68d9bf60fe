"""The walls of an SVG are the lines that show. What could change that is understood or refused."""

import pytest

from gridmaze import FormatError, Maze
from gridmaze._formats.svg import css

pytestmark = pytest.mark.filterwarnings("error")

LINE = 'x1="8" y1="8" x2="16" y2="8"'  # The side south of cell (0, 1).
OPEN = Maze(["...", "..."]).with_wall((1, 0), "east")
SHUT = OPEN.with_wall((0, 1), "south")


def svg(body, sheet=""):
    """Two rows of three cells. An @ in the body stands for the coordinates of one more wall."""
    walls = '<path d="M0 0h24v16H0z"/><line x1="8" y1="8" x2="8" y2="16"/>'
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">\n'
        f'<style>{sheet}</style><g id="maze" stroke="#000" fill="none">{walls}\n'
        f"{body.replace('@', LINE)}</g></svg>"
    )


A = '<line class="a" id="b" @/>'
HIDDEN = [
    *((f"<line {each} @/>", "") for each in (
        'visibility="hidden"', 'visibility="collapse"', 'display="none"', 'opacity="0.0"',
        'stroke-opacity="10%"', 'stroke-width="0px"', 'stroke="transparent"', 'stroke="#0000"',
        'stroke="rgb(0 0 0 / 0)"', 'stroke="oklch(0 0 0 / 0%)"',
        'stroke-dasharray="1, 3"', 'style="DISPLAY: None"',
        'style="fill:red;/* a; b */visibility:hidden"', 'style="transform: translate(0, 8px)"',
        'transform="rotate(180 12 12)"', 'transform="rotate(90, 8, 8)"',
    )),
    ('<g visibility="hidden"><line @/></g>', ""),
    ('<g stroke-width="0"><line stroke-width="inherit" @/></g>', ""),
    ('<g display="none"><line display="inline" @/></g>', ""),
    ('<g opacity=".5"><g opacity=".5"><line opacity=".5" @/></g></g>', ""),
    ("<desc><line @/></desc><defs><line @/></defs><unknown><line @/></unknown>", ""),
    ("<switch><g/><line @/></switch>", ""),
    ('<line class="a" style="display:inline" @/>', ".a{display:none!important}"),
    ('<line class="a" display="inline" @/>', ".a{display:none}"),
    *((A, sheet) for sheet in (
        "#b{display:none} .a{display:inline}", "line.a{display:none} .a{display:inline}",
        ".a{display:none} svg g line{display:inline}", ".a{display:inline} .a{display:none}",
        "#maze>.a{display:none}", "svg * .a{display:none}", "text, .a{stroke:none}",
        "/* * { */ .a{display:none}", '@charset "x"; .a{display:none}',
        '.c{font-family:"}"} .a{display:none}', "@media screen{.a{display:none}}",
        "@font-face{font-family:x} .a{display:none}", ":root{--w:0} .a{stroke-width:var(--w)}",
        "@keyframes k{from{opacity:0}to{opacity:1}} .a{display:none}",
        ".c{fill:red}" * 3000 + ".a{display:none}",
    )),
]  # fmt: skip
SHOWN = [
    *((f"<line {each} @/>", "") for each in (
        'stroke-dasharray="0,0"', 'stroke-dasharray="4 0"', 'stroke="rgba(0, 0, 0, 1)"',
        'stroke="#000000ff"', 'stroke="currentColor"', 'opacity="80%"', 'mask="none"',
        'style="stroke:var(--ink, black)"', 'transform="rotate(180 12 8)"',
        'transform-origin="center"', 'stroke="rgb(0%, 0%, 0%)"', 'stroke="hsl(120deg 50% 0%)"',
        'stroke="rgb(0.0 0.0 0.0)"',
        'transform="scale(3)" style="transform:none"',
    )),
    ('<g visibility="hidden"><line visibility="visible" @/></g>', ""),
    ('<g stroke-dasharray="3" stroke-opacity="0"><line class="a" @/></g>',
     ".a{stroke-dasharray:none;stroke-opacity:1}"),
    ('<a href="x"><line @/></a>', ""),
    ('<switch><foreignObject requiredExtensions="x"/><g><line @/></g></switch>', ""),
    ('<clipPath id="c"><rect width="24" height="16"/></clipPath><line clip-path="url(#c)" @/>', ""),
    ('<rect x="9" y="6" width="6" height="4" fill="white" stroke="none"/><line @/>', ""),
    (A + '<rect x="8" y="8" width="8" height="8" fill="gold" stroke="none"/>', ""),
    (A + '<circle cx="12" cy="4" r="4" fill="red"/><circle cx="12" cy="8" r="3" fill="#000"/>', ""),
    ('<circle cx="12" cy="8" r="3" fill="white"/>' + A, ""),
    (A + '<polygon points="8,8 16,8 12,14" fill="gold" stroke="none"/>', ""),
    (A + '<rect width="24" height="16" stroke="red" stroke-width="2"/>', ""),
    (A + '<symbol id="s" viewBox="0 0 99 99"><circle r="20" fill="red"/></symbol>'
     '<use href="#s" width="4" height="4"/>', ""),
    (A + '<path stroke="oklch(60% 0.2 30)" d="M4 4H20"/>', ""),
    (A + '<path stroke="red" stroke-dasharray="99" d="M4 4H20"/>', ""),
    (A + '<path stroke="silver" stroke-width=".2" d="M0 8H24"/>', ""),
    (A + '<path stroke="red" d="M4 4H20" filter="url(#f)"><set attributeName="d"/></path>', ""),
    (A + '<defs><path id="o" d="M0 0Q1 1 2 0"/></defs><use xlink:href="#o" stroke="none"/>', ""),
    (A + '<defs><path id="o" stroke="red" d="M0 0Q1 1 2 0"/></defs><use href="#o"/>', ""),
    (A + '<text class="t" style="filter:url(#f)">Title</text>', "text[x]{display:none}"),
    *((A, sheet) for sheet in (
        "svg>.a{display:none}", ".a:hover{stroke:none}", ".c .a{display:none}",
        "@media print{.c{fill:red}.a{display:none}}", "[id]{stroke-linecap:round;stroke-width:2}",
        "@media (prefers-color-scheme: dark){line{stroke:white}}", "svg{width:100%;height:auto}",
    )),
]  # fmt: skip
REFUSED = [
    ('<line mask="url(#m)" @/>', "", "mask"),
    ('<g filter="url(#f)"><line @/></g>', "", "filter"),
    ('<line clip-path="circle(1px)" @/>', "", "clip-path"),
    (
        '<clipPath id="c"><rect width="9" height="9"/></clipPath><line clip-path="url(#c)" @/>',
        "",
        "clip-path",
    ),
    ('<line stroke-width="calc(1px - 1px)" @/>', "", "calc"),
    ('<line stroke="var(--unset)" @/>', "", "--unset"),
    ('<line style="transform:translate(50%)" @/>', "", "50%"),
    ('<line style="translate:8px" @/>', "", "translate"),
    ('<line transform="scale(-1)" transform-origin="center" @/>', "", "transform-origin"),
    ('<line @><set attributeName="display" to="none"/></line>', "", "<set>"),
    ('<line opacity="0" @><animate attributeName="opacity" to="1"/></line>', "", "<animate>"),
    (A + '<animateTransform href="#b" attributeName="transform"/>', "", "<animateTransform>"),
    ('<line systemLanguage="fr" @/>', "", "systemLanguage"),
    ('<defs><line id="b" @/></defs><use href="#b"/>', "", "<use>"),
    ('<g id="b"><use href="#b"/></g>', "", "<use>"),
    ('<svg x="8"><line @/></svg>', "", "<svg>"),
    (A + "<script>hide()</script>", "", "<script>"),
    (A + '<path stroke="white" stroke-width="2" d="M9 8H15"/>', "", "painted over"),
    (A + '<rect x="9" y="6" width="6" height="4" fill="#fff" stroke="none"/>', "", "painted over"),
    (A, "[id=b]{display:none}", "id=b"),
    (A, "line+line{stroke:red}", r"line\+line"),
    (A, ".a{display:none} line:last-child{display:inline}", "last-child"),
    (A, "@media (max-width:9px){.a{opacity:0}}", "max-width"),
    (A, "@import url(a.css);", "@import"),
    (A, "g{.a{display:none}}", "inside another"),
    (A, ".a{animation:k 1s}", "animation"),
]


def short(value):
    return value[-45:]


@pytest.mark.parametrize(("body", "sheet"), HIDDEN, ids=short)
def test_a_line_that_does_not_show_there_is_no_wall(body, sheet):
    assert Maze.from_text(svg(body, sheet)) == OPEN


@pytest.mark.parametrize(("body", "sheet"), SHOWN, ids=short)
def test_a_line_that_shows_is_a_wall(body, sheet):
    assert Maze.from_text(svg(body, sheet)) == SHUT


@pytest.mark.parametrize(("body", "sheet", "name"), REFUSED, ids=short)
def test_what_could_hide_or_move_a_wall_is_named(body, sheet, name):
    with pytest.raises(FormatError, match=name) as caught:
        Maze.from_text(svg(body, sheet))
    assert caught.value.line


def test_a_rectangle_that_may_be_walls_is_refused():
    with pytest.raises(FormatError, match="line 3: this <rect>"):
        Maze.from_text(svg('<rect x="16" width="8" height="8"/>'))


@pytest.mark.parametrize(
    "cover",
    [
        '<circle cx="12" cy="8" r="3"/>',
        '<ellipse cx="12" cy="8" rx="3.5" ry="1"/>',
        '<circle cx="8" cy="12" r="3"/>',
        '<polygon points="8,8 12,5 16,8 12,11"/>',
        '<path d="M8 8Q8 5 12 5T16 8C16 9 14 11 12 11A4 3 0 0 1 8 8"/>',
        '<rect x="8" width="8" height="8" fill="none" stroke="white" stroke-width="2"/>',
        '<defs><circle id="o" r="3"/></defs><use href="#o"/><use href="#o" x="12" y="8"/>',
        '<symbol id="o"><rect width="6" height="4"/></symbol><use href="#o" x="9" y="6"/>',
        '<svg x="12" y="8"><circle r="3"/></svg>',
    ],
    ids=short,
)
def test_any_shape_that_is_painted_over_a_wall_is_refused(cover):
    with pytest.raises(FormatError, match="line 3: .* painted over a wall"):
        Maze.from_text(svg(f'{A}<g fill="white" stroke="none">{cover}</g>'))


@pytest.mark.parametrize("colour", ["hsl(210, 100%, 40%)", "rgb(0%, 40%, 80%)"])
def test_one_colour_in_two_spellings(colour):
    text = svg(f'<path stroke="{colour}" d="M8 8h8"/>').replace("#000", "#06c")
    assert Maze.from_text(text) == SHUT


def test_a_colour_that_cannot_be_compared_is_refused():
    text = svg('<path stroke="lab(0 0 0)" d="M8 8h8"/>')
    with pytest.raises(FormatError, match="line 3: .*lab.* is the colour of the walls"):
        Maze.from_text(text)


@pytest.mark.parametrize("dashes", ['"8"', '"500 500"', '"1" pathLength="1"'])
def test_a_dash_as_long_as_its_line_is_refused(dashes):
    with pytest.raises(FormatError, match="line 3: .* remove its stroke-dasharray"):
        Maze.from_text(svg(f"<line stroke-dasharray={dashes} @/>"))


def test_long_dashes_on_every_wall_are_named_in_the_error():
    with pytest.raises(FormatError, match="remove its stroke-dasharray"):
        Maze.from_text(svg(A, "#maze{stroke-dasharray:999}"))


def plot(margin, axes):
    """The maze as matplotlib writes it, with a frame at this distance around it."""
    frame = f"M{-margin} {-margin}H{24 + margin}V{16 + margin}H{-margin}z"
    return (
        f'<svg><clipPath id="c"><path d="{frame}"/></clipPath><g stroke="#000" fill="none">'
        f'<g id="matplotlib.axis_1">{axes}</g><path d="{frame}"/>'
        '<path clip-path="url(#c)" d="M0 0h24v16H0zM8 8v8"/></g></svg>'
    )


def test_the_axes_of_a_plot():
    tick = '<defs><path id="t" d="M0 0v2"/></defs><use href="#t" y="17"/>'
    for text in plot(1, tick), plot(3.3, ""):
        with pytest.raises(FormatError, match=r'axis\("off"\)'):
            Maze.from_text(text)
    with pytest.raises(FormatError, match=r'axis\("off"\)'):
        Maze.from_text(plot(8, ""))
    assert Maze.from_text(plot(0, "")) == OPEN


def test_graph_paper_is_not_taken_for_the_walls():
    paper = [f'<line x1="{x}" x2="{x}" y2="16"/>' for x in (0, 8, 16, 24)]
    paper += [f'<line y1="{y}" y2="{y}" x2="24"/>' for y in (0, 8, 16)]
    walls = '<path stroke="black" stroke-width=".5" fill="none" d="M0 0h24v16H0zM8 8v8"/>'
    text = f'<svg><g stroke="#ccc">{"".join(paper)}</g>{walls}</svg>'
    with pytest.raises(FormatError, match="'#000000', '#cccccc' could be walls"):
        Maze.from_text(text)
    assert Maze.from_text(text, wall="black") == OPEN


def test_the_limits_on_nesting_and_on_rules():
    def nested(depth):
        return svg("<g>" * depth + A + "</g>" * depth, "#maze g .a{display:none}")

    assert Maze.from_text(nested(497)) == OPEN
    with pytest.raises(FormatError, match="limit of 500 levels"):
        Maze.from_text(nested(498))
    assert Maze.from_text(svg(A, ".c{fill:red}" * 10_000)) == SHUT
    for sheet in ".c{fill:red}" * 10_001, ".c," * 10_001 + "g{}", "g " * 10_001 + "{}":
        with pytest.raises(FormatError, match="limit of 10,000 style rules"):
            Maze.from_text(svg(A, sheet))


def test_lines_that_look_alike_are_matched_against_the_rules_once(monkeypatch):
    calls, match = [], css.StyleSheet.match
    monkeypatch.setattr(css.StyleSheet, "match", lambda *args: calls.append(1) or match(*args))
    lines = "".join(f'<g id="g{n}"><line id="w{n}" class="a" @/></g>' for n in range(500))
    assert Maze.from_text(svg(lines, "#maze .a{stroke-width:2}")) == SHUT
    assert len(calls) < 10


@pytest.mark.parametrize(
    "wall",
    [
        '<rect x="8" y="7.5" width="8" height="1"/>',
        '<rect x="8" y="7.5" width="8" height="1" fill="#333"/>',
        '<path d="M8 7.5h8v1h-8zM0 0h1v1h-1z"/>',
        '<rect x="8" y="8" width="8" height="8"/>',
    ],
    ids=short,
)
def test_a_filled_shape_that_may_be_a_wall_is_refused(wall):
    with pytest.raises(FormatError, match="line 3: this filled .* looks like a wall"):
        Maze.from_text(svg(f'<g stroke="none" fill="black">{wall}</g>'))


def test_filled_marks_and_a_bar_in_another_named_colour_are_no_walls():
    marks = '<rect x="10" y="10" width="4" height="4"/><rect width="8" height="8" fill="green"/>'
    assert Maze.from_text(svg(f'<g stroke="none" fill="black">{marks}</g>')) == OPEN
    bar = '<rect x="8" y="7.5" width="8" height="1" stroke="none" fill="#333"/>'
    assert Maze.from_text(svg(bar), wall="black") == OPEN

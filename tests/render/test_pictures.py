import json
import re
from html import escape
from io import BytesIO
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from PIL import Image, ImageColor

from gridmaze import (
    Carving,
    Comparison,
    Explorer,
    Maze,
    MazeError,
    Run,
    Style,
    Walker,
    a_star,
    breadth_first,
    carve,
    compare,
    depth_first,
    distances,
    generate,
    shortest_path,
    wall_follow,
)
from render.stills import LIMIT, STYLE, at, image, ink, texts, words
from support import cases, sketch

NASTY = '</script><b>&"\0'


def test_everything_draws_itself():
    maze = generate(4, 5, seed=1)
    run = depth_first(maze).advance(7)
    captions = {
        "4 x 5": maze,
        "cells": Walker(maze),
        "depth_first: 7 moves, running": run,
        "steps, cost": shortest_path(maze, diagonal=True),
        "3 changes": carve(3, 3).advance(3),
        "dead_end_fill  SOLVED": compare(maze),
    }
    for caption, thing in captions.items():
        data, _ = thing._repr_mimebundle_()
        assert data["text/plain"] == repr(thing) and len(repr(thing)) < 80
        assert set(data) - {"text/html"} == {"text/plain", "image/png"}
        html = data.get("text/html")
        if thing is run:  # A notebook also keeps it as text, for an export that allows no script.
            assert f"<pre>{escape(str(run))}</pre>" in html
        html = html and re.sub("(?s)<pre>.*?</pre>", "", html, count=1)
        assert html == thing._repr_html_() == thing.draw()._repr_html_()
        assert ("text/html" in data) == isinstance(thing, Run | Carving | Comparison)
        assert thing.draw().to_svg() == thing.to_svg()
        assert caption in words(thing.to_svg())
        root = ElementTree.fromstring(thing.to_svg())
        assert image(thing.to_png()).size == (int(root.get("width")), int(root.get("height")))
    assert list(maze._repr_mimebundle_(["image/png", "text/plain"], ["text/plain"])[0]) == [
        "image/png"
    ]


def test_a_still_is_html_in_a_notebook_only_if_a_png_would_lose_some_text():
    data, _ = sketch("S.G").draw(caption="迷路")._repr_mimebundle_()
    assert 'alt="迷路"' in data["text/html"]
    data, metadata = sketch("S.G").draw(caption="Maze", style=STYLE)._repr_mimebundle_()
    assert "text/html" not in data and metadata["image/png"]["unconfined"]


@given(cases())
def test_walls_are_drawn_where_they_are(case):
    picture, (rows, cols) = image(case.maze.to_png(style=STYLE)), case.maze.shape
    for cell in ((r, c) for r in range(rows) for c in range(cols)):
        assert at(picture, *cell, 0.09, 0.09) == ink("floor" if cell in case.graph else "wall")
    for row, col in case.graph:
        for other, spot in ((row, col + 1), (0.5, 1)), ((row + 1, col), (1, 0.5)):
            is_open = case.graph.has_edge((row, col), other)
            if other[0] < rows and other[1] < cols:
                assert at(picture, row, col, *spot) == ink("floor" if is_open else "wall")


def test_the_outline_opens_only_at_doors():
    picture = image(sketch("#S#.#/#...G/#####").to_png(style=STYLE))
    assert [at(picture, 0, col, -0.05) for col in (1, 3)] == [ink("floor"), ink("wall")]
    assert at(picture, 1, 4, 0.5, 1) == ink("floor")


def test_a_run_shows_its_parts_apart():
    picture = image(depth_first(sketch("S..#/#.#./#..G")).advance(9).to_png(style=STYLE))
    assert at(picture, 0, 0, 0.3) == ink("start") and at(picture, 2, 3) == ink("goal")
    assert (at(picture, 0, 2), at(picture, 1, 1)) == (ink("trail"), ink("path"))
    assert at(picture, 2, 1) == ink("walker")
    picture = image(breadth_first(sketch("S....G")).advance(3).to_png(style=STYLE))
    assert [at(picture, 0, col, 0.2) for col in (1, 4)] == [ink("examined"), ink("floor")]
    assert at(picture, 0, 2, 0.1) == ink("walker") and at(picture, 0, 3, 0.05) == ink("trail")
    pictures = {
        Walker(sketch("..."), (0, 1), way).to_png() for way in ("up", "down", "left", "right")
    }
    assert len(pictures) == 4


def test_a_diagonal_route_is_drawn_across_the_corner():
    route = shortest_path(sketch("S../.../..G"), diagonal=True)
    assert at(image(route.to_png(style=STYLE)), 1, 1, 0, 0) == ink("path")


def test_costs_and_heat_are_shades():
    maze = sketch("S...G", costs=[[1, 1, 4, 9, 1]])
    for png in maze.to_png(style=STYLE), maze.to_png(style=STYLE, heat=distances(maze)):
        light, middle, dark = (sum(at(image(png), 0, col)) for col in (1, 2, 3))
        assert light > middle > dark
    assert "from 0 (faint) to 15 (deep)" in words(maze.to_svg(heat=distances(maze)))
    assert "costly" in words(wall_follow(maze).to_svg())
    for heat in [1], {(9, 9): 1}, {(0, 0): float("nan")}, {(0, 0): "hot"}:
        with pytest.raises(MazeError, match="heat"):
            maze.to_svg(heat=heat)


@pytest.mark.parametrize(
    "options",
    [
        {"wall": NASTY},
        {"path": "#12"},
        {"goal": 3},
        {"solid": "gol"},
        {"floor": None},
        {"doors": "no"},
        {"cell_size": 0},
    ],
)
def test_a_bad_style_is_refused(options):
    with pytest.raises(MazeError, match=next(iter(options))):
        Style(**options)


def test_doors_takes_numpys_true():
    np = pytest.importorskip("numpy")
    assert Style(doors=np.True_) == Style(doors=True) and Style(doors=np.False_).doors is False
    with pytest.raises(MazeError, match="doors"):
        Style(doors=np.array([True, False]))


def test_a_name_stays_text():
    def algorithm(walker):
        yield walker.forward()

    algorithm.__name__ = NASTY
    run = Run(sketch("S.G"), algorithm).finish()
    for svg in run.to_svg(), compare(run.maze, {NASTY: wall_follow}).to_svg():
        assert NASTY[:-1] in words(svg)
    assert "<b>" not in run.to_html() and run.to_html().count("</script>") == 1


@pytest.mark.parametrize("tiled", [False, True])
def test_an_overview_is_true_to_the_pixel(tiled):
    maze = generate(120, 130, seed=1)
    tiles = maze.to_tiles()
    style = Style(cell_size=1 if tiled else 2)
    picture = image(shortest_path(tiles if tiled else maze).to_png(style=style))
    corner, way = 11 if tiled else 10, set(shortest_path(tiles))
    for row in range(20, 221):  # Clear of the figures at the ends.
        for col in range(261):
            found = picture.getpixel((corner + col, corner + row))
            assert (found == ink("wall")) != tiles.is_open((row, col))
            assert found == ink("path") or (row, col) not in way


@pytest.mark.slow
def test_a_million_cells_stay_under_two_megabytes():
    random = Random(1)
    maze = generate(1000, 1000, algorithm="sidewinder", seed=1)
    costly = maze.with_costs([random.choices(range(1, 30), k=1000) for _ in range(1000)])
    assert len(maze.to_svg()) < LIMIT and "thinned" not in words(maze.to_svg())
    assert len(json.dumps(maze._repr_mimebundle_())) < LIMIT > len(maze._mime_()[1])
    data, _ = wall_follow(costly).advance(1000)._repr_mimebundle_()
    assert len(json.dumps(data)) < LIMIT and "thinned to 1 row and column in" in data["text/html"]


@pytest.mark.slow
def test_a_million_moves_stay_under_two_megabytes():
    run = wall_follow(
        generate(500, 700, seed=1).with_wall((499, 699), "up").with_wall((499, 699), "left")
    )
    assert len(run.advance(1_000_000).moves) == 1_000_000
    assert len(json.dumps(run._repr_mimebundle_())) < LIMIT


@pytest.mark.parametrize("shape", [(1, 50_000), (50_000, 1), (1, 1), (3, 3000)])
def test_extreme_shapes_draw(shape):
    run = wall_follow(generate(*shape, seed=1)).advance(2000)
    assert max(image(run.to_png(style=Style(cell_size=500))).size) < 4400


def test_a_gif_has_a_frame_a_move_or_says_that_it_is_thinned():
    run = depth_first(generate(4, 4, seed=2)).finish()
    whole, thinned = (Image.open(BytesIO(run.to_gif(max_frames=n))) for n in (200, 5))
    assert (whole.n_frames, thinned.n_frames) == (len(run.moves) + 1, 5)
    whole.seek(len(run.moves))
    board = (0, 0, 4 * 44, 4 * 44)
    assert whole.convert("RGB").crop(board).tobytes() == image(run.to_png()).crop(board).tobytes()
    assert thinned.height > whole.height  # The note takes another line.
    assert Image.open(BytesIO(carve(3, 3).finish().draw().to_gif())).n_frames == 9
    assert (
        Image.open(BytesIO(compare(sketch("S.G"), ["a_star", "pledge"]).draw().to_gif())).n_frames
        == 6
    )
    assert Image.open(BytesIO(wall_follow(Maze([[0]])).to_gif())).n_frames == 1


def test_a_still_shows_the_numbers_that_fit():
    run = a_star(sketch("S.#/..G")).advance()
    assert sorted(texts(run.draw(caption="").to_svg())) == ["1+2", "1+2", "3", "3", "3"]
    assert texts(run.draw(caption="", style=Style(cell_size=20)).to_svg()) == ["3"] * 2
    assert texts(run.draw(caption="", style=Style(cell_size=12)).to_svg()) == []
    assert {"frontier", "current", "parent", "cost + estimate"} <= set(texts(run.to_svg()))


def test_labels_colours_and_captions():
    maze = sketch("S...G")
    labels = {(0, 1): 2.0, (0, 2): None, (0, 3): "much too long a label", (0, 4): 10**5000}
    picture = maze.draw(style=STYLE, labels=labels, colors={(0, 2): "LightBlue"}, caption="Mine")
    labels.clear()
    assert sorted(texts(picture.to_svg())) == ["2", "Mine", "None", "inf", "muc…"]
    assert at(image(picture.to_png()), 0, 2, 0.1) == ImageColor.getrgb("lightblue")
    assert "Z" in texts(generate(60, 60).draw(labels={(5, 5): "Z"}).to_svg())
    many = {(r, c): f"#{r * 8:02x}{c * 8:02x}80" for r in range(30) for c in range(30)}
    assert "colours" in words(Maze([[0] * 30] * 30).draw(colors=many).to_svg())


def test_a_users_text_stays_text():
    run = a_star(sketch("S.G")).finish()
    for thing in run, compare(run.maze, {NASTY: a_star}):
        picture = thing.draw(style=Style(cell_size=200), labels={(0, 1): NASTY}, caption=NASTY)
        assert texts(picture.to_svg()).count(NASTY[:-1] + "?") >= 2
        assert "<b>" not in picture.to_html() and picture.to_html().count("</script>") == 1


@pytest.mark.parametrize(
    "options",
    [
        {"colors": {(0, 0): NASTY}},
        {"colors": {(0, 0): [1, 2, 3]}},
        {"colors": {(0, 3): "red"}},
        {"labels": {"start": 1}},
        {"labels": ["a"]},
        {"caption": 3},
        {"style": {"wall": "red"}},
    ],
)
def test_bad_arguments_to_draw_raise_at_the_call(options):
    with pytest.raises(MazeError):
        sketch("S.G").draw(**options)


def test_a_picture_saves_and_does_not_change(tmp_path):
    run = a_star(sketch("S.G")).advance(2)
    picture, then = run.draw(), run.to_svg()
    run.finish()
    for name, head in {
        "a.svg": b"<svg",
        "a.PNG": b"\x89PNG",
        "a.html": b"<!DOC",
        "a.gif": b"GIF",
    }.items():
        picture.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(head)
    assert (tmp_path / "a.svg").read_text() == then
    with pytest.raises(MazeError, match=".svg, .png"):
        picture.save(tmp_path / "a.pdf")


def test_doors_and_solid_cells_for_print():
    maze = sketch("##../#S../#..G").with_wall((1, 2), "east")
    picture = image(maze.to_png(style=Style(cell_size=24, solid="pink", doors=True)))
    assert (
        at(picture, 0, 0)
        == at(picture, 0, 0, -0.05)
        == at(picture, 0, 0, 0.5, 1)
        == (255, 192, 203)
    )
    assert at(picture, 1, 1, 0) == at(picture, 2, 3, 1.04) == ink("floor")
    assert (
        at(picture, 1, 1, 0.5, 0)
        == at(picture, 0, 2, -0.05)
        == at(picture, 2, 2, 1.04)
        == ink("wall")
    )
    walled_in = sketch(".../.S./..G").to_png(style=Style(cell_size=24, doors=True))
    assert at(image(walled_in), 1, 1) == ink("start")
    tiles = image(generate(2, 2).to_tiles().to_png(style=Style(cell_size=24, doors=True)))
    assert at(tiles, 0, 1) == at(tiles, 0, 1, -0.05) == at(tiles, 4, 3, 1.04) == ink("floor")
    large = image(generate(120, 120).to_png(style=Style(cell_size=2, doors=True)))
    for maze in generate(60, 60).to_tiles(), Maze([[1, 0] * 200] * 300):
        assert ink("wall") in {
            rgb
            for _, rgb in image(maze.draw(style=Style(solid="white"), caption="").to_png())
            .crop((30, 30, 90, 90))
            .getcolors()
        }
    assert (large.getpixel((249, 250)), large.getpixel((247, 250))) == (ink("floor"), ink("wall"))


def test_an_explorers_picture_shows_walls_only_as_they_are_found():
    run = wall_follow(
        Explorer.inside(sketch("S../.../..G").with_wall((2, 1), "east").with_wall((0, 0), "east"))
    )
    first, last = (
        image(run.finish().after(n).to_png(style=STYLE)) for n in (1, len(run.finish().moves))
    )
    assert (
        at(first, 0, 0, 0.2, 1) == at(last, 2, 1, 0.2, 1) == ink("wall") != at(first, 2, 1, 0.2, 1)
    )
    assert at(first, 0, 0, 0.1, 0.1) == ink("floor") != at(first, 2, 1, 0.1, 0.1)


def test_a_comparison_is_captioned_by_steps_and_looks():
    said = words(compare(sketch("S.G"), ["a_star", "wall_follow"]).to_svg())
    assert "2 steps, 3 examined" in said and "2 steps, solved" in said and "moves" not in said


@pytest.mark.slow
def test_a_long_search_with_decimal_costs_stays_under_two_megabytes():
    random = Random(1)
    costs = [random.choices([1.1, 1.3, 2.25], k=100) for _ in range(100)]
    picture = a_star(Maze([[0] * 100] * 100, costs=costs)).finish().draw(style=Style(cell_size=40))
    assert len(json.dumps(picture._repr_mimebundle_())) < LIMIT


def test_every_cell_labelled_stays_under_two_megabytes():
    run = a_star(generate(100, 120, seed=1), heuristic=lambda cell, goal: 0.123).finish()
    labels = dict.fromkeys(distances(run.maze), "&" * 7)
    picture = run.draw(style=Style(cell_size=34), labels=labels)
    assert len(picture.to_svg().encode()) < LIMIT > len(json.dumps(picture._repr_mimebundle_()))


def test_heat_may_be_rows_or_an_array():
    maze = Maze(["S.#.", "..#G"])
    field = distances(maze)
    rows = field.to_rows()
    with_none = [[value if value < 9 else None for value in row] for row in rows]
    for heat in rows, np.array(rows), np.array(rows, "float32"), with_none:
        assert maze.to_svg(heat=heat) == maze.to_svg(heat=field)
    for heat in rows[:1], [rows[0], [1]], np.zeros((4, 2)):
        with pytest.raises(MazeError, match=r"shape, \(2, 4\)"):
            maze.draw(heat=heat)

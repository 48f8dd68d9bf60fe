"""Paths of one's own, tours, proved routes, links, jumps and bumps."""

import json
from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given

from gridmaze import (
    Explorer,
    Heading,
    Maze,
    MazeError,
    Walker,
    a_star,
    breadth_first,
    explore,
    generate,
    shortest_path,
    walk,
)
from render.stills import (
    LIMIT,
    at,
    colours_in,
    drawn,
    image,
    ink,
    key_of,
    texts,
    texts_by_cell,
    words,
)
from support import linked_cases, sketch

ROOM = Maze([[0] * 7] * 5)
TUNNEL = sketch("S..#.../...#.../...#..G").with_links(
    {((1, 0), "west"): (1, 6), ((1, 6), "east"): (1, 0)}
)


def cells_with(name, picture, shape):
    return {cell for cell in product(*map(range, shape)) if at(picture, *cell) == ink(name)}


def between(picture, one, other):
    return at(picture, (one[0] + other[0]) / 2, (one[1] + other[1]) / 2)


def test_any_cells_are_drawn_in_order_with_nothing_erased():
    path = [(0, 1), (1, 2), (1, 3), (2, 3), (2, 2), (1, 2), (1, 2), (3, 0), (3, 4)]
    picture = drawn(ROOM, path=iter(path))
    assert all(between(picture, *step) == ink("path") for step in pairwise(path))
    assert cells_with("path", picture, ROOM.shape) == {*path, (2, 1), (3, 1), (3, 2), (3, 3)}
    assert cells_with("path", drawn(ROOM, path=[(2, 2)]), ROOM.shape) == {(2, 2)}
    route = shortest_path(ROOM, diagonal=True)
    assert drawn(ROOM, path=route) == drawn(route, caption="")


def test_a_path_replaces_the_runs_own():
    run = a_star(ROOM, examine=False).finish()
    assert cells_with("path", drawn(run, path=[(2, 2), (2, 3)]), ROOM.shape) == {(2, 2), (2, 3)}
    for thing in run, shortest_path(ROOM):
        assert cells_with("path", drawn(thing, path=[]), ROOM.shape) == set()


def test_a_jump_of_a_path_shows_in_an_overview():
    picture = drawn(Maze([[0] * 201] * 201), 2, path=[(20, 20), (180, 180)])
    assert picture.getpixel((213, 213)) == ink("path")


@pytest.mark.parametrize("path", [[(0, 0), (5, 0)], [(0, -1)], (1, 2), "east", 3, {(0, 0)}, [None]])
def test_a_bad_path_is_refused(path):
    with pytest.raises(MazeError, match="path"):
        ROOM.draw(path=path)


def test_a_walked_tour_is_all_path():
    tour = [(0, 0), (0, 1), (0, 2), (0, 1), (1, 1), (2, 1), (1, 1), (1, 0)]
    picture = drawn(walk(ROOM, tour).finish())
    assert cells_with("path", picture, ROOM.shape) == set(tour[:-1])


def test_explore_ends_with_the_proved_route():
    mouse = Explorer.inside(maze := generate(6, 8, seed=3, braid=0.3))
    run = explore(mouse).finish()
    path = cells_with("path", drawn(run), maze.shape) | {maze.start}
    assert len(path) == len(shortest_path(maze)) and maze.goals <= path
    assert "abandoned" not in key_of(run.draw())


def test_a_path_leaves_by_one_end_of_a_link_and_comes_out_of_the_other():
    route = shortest_path(TUNNEL)
    for thing in route, a_star(TUNNEL, examine=False).finish():
        picture = drawn(thing, 48)
        assert texts_by_cell(thing, 48) == {(1, 0): ["A"], (1, 6): ["A"]}
        assert at(picture, 1, 0, 0.5, 0.38, 48) == at(picture, 1, 6, 0.5, 0.62, 48) == ink("path")
        assert not any(ink("path") in colours_in(picture, 1, col, 48) for col in range(1, 6))
    assert drawn(TUNNEL, path=list(route)) == drawn(route, caption="")


@given(linked_cases())
def test_the_two_ends_of_every_link_have_the_same_letter(case):
    maze, letters = case.maze, texts_by_cell(case.maze)
    for (source, side), target in maze.links.items():
        if maze.is_open(source) and target and maze.is_open(target) and target != source.step(side):
            assert set(letters[source]) & set(letters[target])
    assert all(cell in maze.links.values() or cell in dict(maze.links.keys()) for cell in letters)
    run = breadth_first(maze).finish()
    assert run.to_png() and run.to_html()


def test_different_links_have_different_letters():
    wrapped = {((row, 0), "west"): (row, 2) for row in range(30)}
    letters = texts(Maze([[0] * 3] * 30).with_links(wrapped).to_svg())
    assert len(letters) == 60 and len(set(letters)) == 30 and "AD" in letters


@pytest.mark.parametrize("heading", Heading)
def test_a_one_way_side_has_an_arrow(heading):
    cell, (down, across) = (2, 3), heading.delta
    other = 2 + down, 3 + across
    picture = drawn(ROOM.with_links({(other, heading.opposite): None}), 72)

    def colour(ahead, aside):
        y, x = 0.5 + ahead * down + aside * across, 0.5 + ahead * across + aside * down
        return at(picture, *cell, y, x, size=72)

    assert colour(0.56, 0.09) == colour(0.35, 0) == ink("wall") != colour(0.44, 0.09)
    shut = ROOM.with_links({(other, heading.opposite): None, (cell, heading): None})
    assert between(drawn(shut), cell, other) == ink("wall")


def test_among_very_many_links_those_that_are_taken_have_letters():
    links = {((row, 0), "west"): (row, 199) for row in range(200)}
    maze = Maze([[0] * 200] * 200, start=(90, 3), goal=(90, 190)).with_links(links)
    first, second, *_ = texts(svg := shortest_path(maze).to_svg())
    assert first == second and len(texts(svg)) == 5 and "taken have letters" in words(svg)


def test_bumps_and_jumps_are_marked():
    walker = Walker(ROOM, (0, 2), "north", history=True)
    walker.forward()
    walker.position = (4, 2)
    before, picture = drawn(walker.history.after(0)), drawn(walker)
    assert ink("goal") in colours_in(picture, 0, 2) - colours_in(before, 0, 2)
    line = {at(picture, 1 + n / 12, 2) for n in range(24)}
    assert line == {ink("path"), ink("floor")}
    assert key_of(walker.draw()) == ["start", "goal", "walker", "jump", "bump"]


@pytest.mark.slow
def test_very_many_jumps_bumps_and_links_stay_under_the_limit():
    random, side = Random(1), 70
    cells = list(product(range(side), repeat=2))
    maze = generate(side, side, seed=1)
    maze = maze.with_links({(cell, "north"): random.choice(cells) for cell in cells})
    walker = Walker(maze, history=True)
    for _ in range(3000):
        walker.position = random.choice(cells)
        walker.go(random.choice(list(Heading)))
    for picture in walker.draw(), maze.draw(path=random.choices(cells, k=100_000)):
        assert len(picture.to_svg().encode()) < LIMIT > len(json.dumps(picture._repr_mimebundle_()))
        assert "thinned" in words(picture.to_svg()) and image(picture.to_png())

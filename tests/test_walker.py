import pickle

import attrs
import pytest

from gridmaze import (
    Action,
    Cell,
    Explorer,
    Heading,
    MazeError,
    Move,
    Walker,
    compare,
    shortest_path,
    wall_follow,
)
from support import sketch


@pytest.mark.parametrize(
    ("text", "heading"),
    [(".../.S./...", "east"), (".../.S#/...", "south"), (".../.S#/.#.", "north"), (".S", "west")],
)
def test_it_faces_the_first_open_way(text, heading):
    assert Walker(sketch(text)).heading is Heading(heading)


@pytest.mark.parametrize("heading", Heading)
def test_the_edge_is_a_wall_that_never_wraps(heading):
    walker = Walker(sketch("."))
    move = walker.go(heading)
    assert (move.action, move.bumped, walker.position) == (Action.BUMP, True, (0, 0))
    assert str(walker) == "^>v<"[list(Heading).index(heading)]


def test_a_move_is_a_frozen_value():
    move = Walker(sketch("S.G")).forward(retracing=True)
    built = Move(Action.FORWARD, Cell(0, 1), Heading.EAST, retracing=True)
    assert type(move) is Move and type(move.position) is Cell
    assert move == built and hash(move) == hash(built) and "retracing" in repr(move)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        move.retracing = False
    for each in move, Walker(sketch("S.G")).examine((0, 2)):
        assert pickle.loads(pickle.dumps(each)) == each
        assert len(pickle.dumps(each)) < 100


def test_assignments_are_checked_and_a_refused_one_changes_nothing():
    walker = Walker(sketch("S.#G"), (0, 1))
    for name, value in ("position", (0, 2)), ("heading", 0), ("maze", sketch("S#.G")), ("maze", []):
        with pytest.raises(MazeError):
            setattr(walker, name, value)
    assert (walker.position, walker.heading, walker.maze) == ((0, 1), Heading.WEST, sketch("S.#G"))
    walker.maze = sketch("S.../G...")
    assert walker.go("down").position == (1, 1)


def test_a_bad_heading_or_cell_raises_at_the_call():
    walker = Walker(sketch("S.G"))
    with pytest.raises(MazeError, match="heading"):
        walker.moves_toward("back")
    with pytest.raises(MazeError, match="outside"):
        walker.examine((5, 5))


def test_an_impossible_move_is_refused_and_does_nothing():
    step = Walker(sketch("S.G")).forward()
    bump = Walker(sketch("S#G")).forward()
    for walker, move in (Walker(sketch("S#G")), step), (Walker(sketch("S.G")), bump):
        with pytest.raises(MazeError, match="cannot happen"):
            walker.apply(move)
        assert walker.position == (0, 0)


def test_a_walker_pickles():
    copy = pickle.loads(pickle.dumps(Walker(sketch("S.G"), (0, 1), "up")))
    assert (copy.position, copy.heading, copy.maze) == ((0, 1), Heading.NORTH, sketch("S.G"))


def test_apply_takes_a_move_as_it_comes_from_json():
    walker = Walker(sketch("S.G"))
    assert walker.apply(Move("forward", [0, 1], "east")) == Walker(walker.maze).forward()
    assert walker.apply(Move("EXAMINE", [0, 1], "right", [0, 2])).examined == (0, 2)
    with pytest.raises(MazeError, match="unknown action 'fly'"):
        walker.apply(Move("fly", (0, 2), "east"))


def test_rows_in_place_of_a_maze_get_a_way_out():
    for make in Walker, Explorer.inside, compare, wall_follow, shortest_path:
        with pytest.raises(MazeError, match=r"Maze\(rows\)"):
            make([[0, 0]])


def test_headings_sort_clockwise_so_that_ties_in_a_heap_are_settled():
    assert (
        sorted([*Heading][2:] + [*Heading][:2]) == list(Heading) and Heading.WEST >= Heading.SOUTH
    )
    assert min((1, (0, 0), Heading.WEST), (1, (0, 0), Heading.EAST))[2] is Heading.EAST
    with pytest.raises(TypeError):
        sorted([Heading.NORTH, "east"])


def test_an_examine_without_its_cell_says_so():
    with pytest.raises(MazeError, match="examined=cell"):
        Walker(sketch("S.G")).apply(Move("examine", (0, 0), "east"))

"""Ctrl-C at every moment: nothing may be left half done."""

from random import Random

import pytest

from gridmaze import (
    Explorer,
    Heading,
    Move,
    Outcome,
    Walker,
    breadth_first,
    carve,
    depth_first,
    explore,
    generate,
    shortest_path,
)
from support import interrupted, replay, sketch


@pytest.mark.parametrize("algorithm", ["backtracker", "prim", "kruskal", "wilson", "division"])
@pytest.mark.parametrize("begun", [0, 3])
def test_a_carving_still_gives_its_seeds_maze(algorithm, begun):
    options = {"algorithm": algorithm, "seed": 1, "braid": 0.5}
    maze = generate(4, 4, **options)
    for carving in interrupted(
        lambda: carve(4, 4, **options).advance(begun), lambda c: c.finish(), 3
    ):
        assert carving.finish().maze == maze


def test_a_runs_record_still_replays():
    maze = sketch("S../.#G")
    whole = list(breadth_first(maze))
    for run in interrupted(lambda: breadth_first(Walker(maze)), lambda run: run.finish()):
        assert run.moves == whole[: len(run.moves)] and replay(run).position == run.trail[-1]
        assert run.examined == sum(bool(move.examined) for move in run.moves)
        assert run.finish().outcome is Outcome.STOPPED or run.moves == whole
        assert run.to_svg() and run.walker.turn_left() and run.walker.turn_left()


def test_reading_the_path_is_safe_too():
    whole = depth_first(generate(3, 3, seed=2)).finish()
    for run in interrupted(
        lambda: depth_first(whole.maze).finish(), lambda run: (run.trail, run.path)
    ):
        assert (run.trail, run.path) == (whole.trail, whole.path)


def test_a_simulated_body_stays_with_its_explorer():
    maze = generate(3, 3, seed=2, braid=1)
    for mouse in interrupted(lambda: Explorer.inside(maze), lambda m: explore(m).finish(), 3):
        assert explore(mouse).finish().outcome is Outcome.DONE
        assert shortest_path(mouse.known).steps == shortest_path(maze).steps
        for cell in maze.open_cells():
            assert {*mouse.known.neighbors(cell)} <= {*maze.neighbors(cell)}
            assert {*maze.neighbors(cell)} <= {*mouse.maze.neighbors(cell)}


ROOM = sketch("S.../..#./...G")
TUNNELS = ROOM.with_links({(cell, side): (2, 0) for cell in [(0, 1), (1, 0)] for side in Heading})


def toggle_wall(walker):
    maze = walker.maze
    is_open = maze.neighbor((0, 0), "east")
    walker.maze = (maze.with_wall if is_open else maze.without_wall)((0, 0), "east")


def widen(walker):
    walker.maze = sketch("S..../...../....G") if walker.maze.shape == (3, 4) else ROOM


DOINGS = {
    "forward": lambda walker: walker.forward(),
    "left": lambda walker: walker.turn_left(),
    "right": lambda walker: walker.turn_right(),
    "go": lambda walker: walker.go("south"),
    "examine": lambda walker: (walker.note((0, 1), cost=1), walker.examine((1, 1))),
    "position": lambda walker: setattr(walker, "position", (1, 0)),
    "heading": lambda walker: setattr(walker, "heading", walker.heading.opposite),
    "jump": lambda walker: walker.apply(Move("jump", (0, 1), "west")),
    "wall": toggle_wall,
    "goal": lambda walker: setattr(walker, "maze", walker.maze.with_ends(goal=(1, 1))),
    "shape": widen,
}


def assert_it_replays(walker, real_maze=None):
    """A second walker can make each move, in the maze that the history has for that move."""
    history = walker.history
    first = history.after(0).walker
    second = Walker(real_maze or first.maze, first.position, first.heading)
    for count, move in enumerate(history.moves, 1):
        second.maze = real_maze or history.after(count).walker.maze
        assert second.apply(move) == move
    assert (second.position, second.heading) == (walker.position, walker.heading)
    assert history.walker.maze == walker.maze


@pytest.mark.parametrize("maze", [ROOM, TUNNELS], ids=["plain", "links"])
@pytest.mark.parametrize("first", DOINGS)
def test_a_history_always_replays(maze, first):
    random = Random(first)
    for second in DOINGS:
        names = [first, second, random.choice(list(DOINGS))]

        def work(walker, names=names):
            DOINGS[names[0]](walker), DOINGS[names[2]](walker)

        for walker in interrupted(lambda: Walker(maze, history=True), work, random.choice([1, 2])):
            DOINGS[second](walker)
            walker.forward()
            walker.note((2, 2), cost=7), walker.turn_left()
            assert_it_replays(walker)
            assert walker.history.notes.cost[2, 2] == 7


@pytest.mark.parametrize("name", [name for name in DOINGS if name != "shape"])
@pytest.mark.parametrize("after", ["left", "goal", "position"])
def test_the_history_of_an_explorer_always_replays(name, after):
    def work(mouse):
        DOINGS[name](mouse), mouse.turn_right()

    for mouse in interrupted(lambda: Explorer.inside(ROOM, history=True), work, 2):
        DOINGS[after](mouse)
        assert_it_replays(mouse, ROOM)

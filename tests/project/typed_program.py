"""A user's program, for the type checkers. Only the lines marked as slips may be reported."""

from collections.abc import Generator, Iterator
from functools import partial
from pathlib import Path
from typing import assert_type

import numpy as np

import gridmaze as gm
from gridmaze import Cell, Heading, Maze, Move, Outcome, Route, Run, Walker


def straight_on(walker: Walker) -> Iterator[Move]:
    while not walker.wall_ahead:
        yield walker.forward()


def either_hand(walker: Walker) -> Generator[Move, None, Outcome]:
    yield from walker.moves_toward("up", retracing=True)
    return (yield from gm.wall_follow(walker, hand="left"))


def ordinary_use() -> None:
    rows = [[0, 1], [0, 0]]
    maze = Maze(rows, wall={1}, start=(0, 0), goal=[(1, 1)], costs=[[1, 2.5], [1, 1]])
    maze = Maze(np.zeros((3, 3)), start=(np.int64(0), 0), costs=np.ones((3, 3)))
    maze = Maze.load(Path("a.txt"), wall="#").with_ends(start=maze.start, goal=maze.goals)
    maze = Maze(gm.generate(3, 3, seed=np.int64(1)).to_tiles())
    assert_type(Maze(["S.G"]).start.row, int)
    np.asarray(maze.with_wall([0, 1], "East").to_tiles())

    walker = Walker(maze, (0, 0), "down")
    walker.position, walker.heading = (1, 0), "up"
    assert_type(walker.position, Cell)
    assert_type(walker.heading.left, Heading)
    for move in gm.depth_first(walker, order=["up", Heading.EAST, "down", "left"]):
        assert_type(move.position, Cell)
    for name, solver in gm.SOLVERS.items():
        assert_type(solver(maze, max_moves=len(name)).advance(2).moves[-1], Move)
    assert_type(Run(maze, straight_on).finish().path, list[Cell])
    table = gm.compare(maze, ["a_star", either_hand, partial(gm.pledge, hand="left")])
    assert_type(table["a_star"].cost, float)
    gm.play(maze, keys={"k": "up"}, read=input, write=print)
    gm.steer(maze, "sx", keys=gm.KEYS_PINYIN).to_gif(style=gm.Style(wall="navy"))

    assert_type(gm.shortest_path(maze), Route | None)
    if route := gm.Router(maze, diagonal=True).route((0, 0), (1, 1)):
        assert_type(route[0], Cell)
    heat = gm.distances(maze)
    maze.to_svg(heat=heat if heat[0, 1] < heat[maze.start] else {Cell(0, 0): 1})
    for algorithm in ["prim", "eller"]:
        assert_type(next(gm.carve(3, 3, algorithm=algorithm)).side, Heading)


class Robot:
    wall_ahead = wall_left = wall_right = False

    def turn_left(self) -> None: ...
    def turn_right(self) -> None: ...
    def forward(self) -> bool:
        return True


class Careless:
    wall_ahead = wall_right = False
    turn_left = turn_right = forward = staticmethod(print)

    def wall_left(self) -> bool:
        return True


def driving(maze: Maze) -> None:
    for body in Walker(maze), Robot():
        mouse = gm.Explorer(body, shape=maze.shape, start=maze.start, goal=[(7, 7)], heading="up")
        mouse.goals, mouse.position, mouse.known = (0, 0), (1, 1), gm.explore(mouse).maze
        if route := gm.shortest_path(mouse.known):
            assert_type(gm.walk(mouse, route).finish().outcome, Outcome)
    body_of_mine: gm.Body = Walker(maze)
    assert_type(body_of_mine.wall_ahead, bool)
    gm.Explorer(Careless(), shape=(2, 2), start=(0, 0))  # A slip.


def observing(maze: Maze) -> None:
    run = gm.a_star(maze, heuristic=lambda cell, goal: abs(cell.row - goal.row)).advance(3)
    notes: gm.Notes = run.after(2).notes
    assert_type(notes.cost[0, 1] + notes.estimate[maze.start], float)
    for cell, parent in notes.came_from.items():
        run.walker.note(cell, cost=cell.row, came_from=parent)
    picture: gm.Picture = run.draw(labels=gm.distances(maze), colors={(0, 0): "gold"}, caption="")
    picture.save(Path("run.html"))


def chasing(maze: Maze, monsters: list[Cell]) -> None:
    field: gm.Distances = gm.distances(
        maze, to=monsters, diagonal="cut", max_cost=9, avoid=monsters
    )
    assert_type(field.downhill((0, 0)), Cell | None)
    assert_type([cell.row for cell in field], list[int])
    assert_type([cell.col + cost for cell, cost in field.items()], list[float])
    gm.Router(maze.with_costs({monsters[0]: 5})).route((0, 0), (1, 1), avoid=(0, 1), max_cost=2.5)
    scores = {cell: -1.2 * cost for cell, cost in field.items()}
    gm.distances(maze, to=scores, initial=scores, diagonal=True, diagonal_cost=1)
    gm.distances(maze, to=field, initial=field)
    gm.distances(maze, (0, 0), initial={(0, 0): -5})
    gm.distances(maze, initial=[5])  # A slip.
    gm.shortest_path(maze, diagonal="corner")  # A slip.


def shaping(
    cell: gm.CellLike, goals: gm.CellsLike, way: gm.HeadingLike, mine: gm.Algorithm
) -> None:
    maze = gm.generate(9, 9, algorithm=gm.CARVERS[0], mask=["#.", ".."]).with_far_ends(border=True)
    maze = Maze.from_exits(np.array(maze.to_exits()), start=cell, goal=goals)
    assert_type(maze.dead_ends()[0].step(way), Cell)
    Run(Maze.from_text(maze.to_json()), mine)


def recording(maze: Maze) -> None:
    def program(walker: Walker) -> None:
        walker.forward()

    run = gm.record(maze.with_links({((0, 0), "west"): (0, 2)}), program, errors="record")
    assert_type(run.error, BaseException | None)
    assert_type(Walker(maze, history=True).history.bumps, int)
    assert_type([cell.row for cell, _ in maze.links], list[int])
    gm.record(maze, program, errors="ignore")  # A slip.


def own_lists(rows: list[list[int]]) -> None:
    maze = gm.watch(rows)
    own_lists(maze)
    own_lists(gm.watch([[0, 1], [0, 0]], on=maze))
    assert_type(maze[0][1], int)
    assert_type(gm.watch(["S.G"])[0], str)
    assert_type(maze.log[0][1], Cell)
    maze[0][0] = "x"  # A slip.
    maze.save("replay.html")  # A slip.


def slips(maze: Maze) -> None:
    gm.wall_follow(maze, hand="lfet")  # A slip.
    gm.wall_follow(maze, 100)  # A slip.
    print(gm.shortest_path(maze).steps)  # A slip.
    next(gm.a_star(maze)).retracing = True  # A slip.
    maze.start = Cell(0, 0)  # A slip.

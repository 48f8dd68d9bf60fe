"""Grade a folder of students' files. For each student who fails, save a replay in a smallest maze.

Each file defines a function called `solve`, in one of these forms:

    solve(walker)             drives the walker to the goal
    solve(rows, start, goal)  returns a list of (row, col), from the start to the goal
    solve(rows)               does the same, from the top left to the bottom right

In `rows`, 1 is wall and 0 is floor. If there is no way, the function returns None. The file is
loaded afresh for each maze. This is not a sandbox: a student's code can read and write your files.
"""

import argparse
import inspect
import multiprocessing
import os
import runpy
import sys
from contextlib import redirect_stdout
from itertools import pairwise, product
from operator import index
from pathlib import Path

from gridmaze import Explorer, Maze, Walker, generate, record, shortest_path, trace

NAMES_FOR_ROWS = {"rows", "grid", "maze", "board", "matrix", "map", "lines"}
MOST_CELLS_TO_TRY_ALL = 9


def tiles(seed, braid):
    rows = generate(5, 6, seed=seed, braid=braid).to_tiles().to_rows()
    return Maze([row[1:-1] for row in rows[1:-1]], wall=1, start=(0, 0), goal=(8, 10))


# In none of them does going only down and to the right lead to the goal.
MAZES = {
    "no loops": tiles(3, braid=0),
    "some loops": tiles(11, braid=0.4),
    "many loops": tiles(20, braid=1),
    "islands": Maze(
        ["S#.........", ".#.#.......", ".#.#..###..", ".#.#..#G...", ".#.#..###..", "...#......."]
    ),
    "no way out": Maze(["S...#..", ".##.#..", "....#.G"]),
}


def form_of(solve):
    parameters = inspect.signature(solve).parameters
    if sum(each.default is each.empty for each in parameters.values()) > 1:
        return "rows, start, goal"
    return "rows" if next(iter(parameters), "").lower() in NAMES_FOR_ROWS else "walker"


def fault_of_path(maze, path):
    try:
        cells = [] if path is None or path is False else [(index(r), index(c)) for r, c in path]
    except (TypeError, ValueError):
        return "it returned neither a list of (row, col) nor None"
    if not cells:
        return "it found no path, but there is one" if shortest_path(maze) else ""
    if cells[0] != maze.start or cells[-1] not in maze.goals:
        return f"its path goes from {cells[0]} to {cells[-1]}, and not from the start to the goal"
    for here, there in pairwise(cells):
        if there not in maze.neighbors(here):
            why = "is not next to it" if maze.is_open(there) else "is a wall, or outside the maze"
            return f"its path goes from {here} to {there}, which {why}"
    return ""


def try_a_path_finder(solve, maze, form):
    rows, (goal,) = maze.to_rows(), maze.goals
    replay = trace(rows, wall=1, xy=False, max_lines=3000 * len(maze.open_cells()))
    names = {"replay": replay, "solve": solve, "rows": rows}
    names |= {"start": tuple(maze.start), "goal": tuple(goal)}
    try:
        # A replay shows the lines of its block. These have no file, so none of ours is shown.
        exec(f"with replay:\n    path = solve({form})", names)
    except (Exception, SystemExit):
        return f"{replay.stop_reason}, in solve({form})", replay
    return fault_of_path(maze, names["path"]), replay


def try_a_driver(solve, maze, hides_walls, file_text):
    walker = Explorer.inside(maze) if hides_walls else Walker(maze)
    run = record(walker, solve, max_moves=100 * len(maze.open_cells()), errors="record")
    has_ended = not run.stop_reason or isinstance(run.error, SystemExit)
    if has_ended and (walker.at_goal or not shortest_path(maze)):
        return "", run
    note = ""
    if isinstance(run.error, TypeError | AttributeError) and not run.moves:
        note = "; it was given a walker. To be given rows, it must call its parameter rows"
    elif hides_walls and ".maze" in file_text:
        note = "; walker.maze has only the walls that it has sensed"
    return (run.stop_reason or "it ended, but not on the goal") + note, run


def attempt(file, maze, hides_walls):
    """Return the fault, which is "" if there is none; the replay; and the maze that was used."""
    for other in file.parent.glob("*.py"):  # The file may import others from its folder.
        if getattr(sys.modules.get(other.stem), "__file__", None) == str(other):
            del sys.modules[other.stem]
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        try:
            solve = runpy.run_path(str(file)).get("solve")
        except (Exception, SystemExit) as error:
            return f"could not load the file: {type(error).__name__}: {error}", None, maze
        if not callable(solve):
            return "the file has no function called solve", None, maze
        if (form := form_of(solve)) == "walker":
            text = file.read_text("utf-8", "replace")
            return *try_a_driver(solve, maze, hides_walls, text), maze
        if form == "rows":
            corner = maze.shape[0] - 1, maze.shape[1] - 1
            maze = maze.without_wall(corner).with_ends(goal=corner)
        return *try_a_path_finder(solve, maze, form), maze


def small_mazes():
    """Every maze of a few cells that starts at the top left, with the smallest first."""
    sides = range(1, MOST_CELLS_TO_TRY_ALL + 1)
    for size, height in product(sides, sides):
        width = size // height
        for walls in product((0, 1), repeat=size - 1) if size % height == 0 else ():
            rows = [[0, *walls][top : top + width] for top in range(0, size, width)]
            for goal in (place for place, is_wall in enumerate(walls, 1) if not is_wall):
                yield Maze(rows, wall=1, start=(0, 0), goal=divmod(goal, width))


def with_a_line_less(maze):
    """Each maze that lacks one of its rows or columns, and still has both ends."""
    rows, ((goal_row, goal_col),) = maze.to_rows(), maze.goals
    for gone in set(range(1, maze.shape[0])) - {goal_row}:
        goal = goal_row - (gone < goal_row), goal_col
        yield Maze(rows[:gone] + rows[gone + 1 :], wall=1, start=(0, 0), goal=goal)
    for gone in set(range(1, maze.shape[1])) - {goal_col}:
        goal = goal_row, goal_col - (gone < goal_col)
        yield Maze([row[:gone] + row[gone + 1 :] for row in rows], wall=1, start=(0, 0), goal=goal)


def fault_in(file, maze, hides_walls):
    sys.path.insert(0, str(file.parent))
    return attempt(file, maze, hides_walls)[0]


def save_a_smallest_failure(file, maze, hides_walls):
    """If no very small maze will do, rows and columns are taken out for as long as it fails."""
    sys.path.insert(0, str(file.parent))
    fault, replay, maze = attempt(file, maze, hides_walls)
    if replay is None:
        return ""
    has_a_way = bool(shortest_path(maze))  # A smaller maze must be like this one in that.

    def first_failure(mazes):
        for each in (each for each in mazes if bool(shortest_path(each)) == has_a_way):
            fault, replay, used = attempt(file, each, hides_walls)
            if fault and bool(shortest_path(used)) == has_a_way:
                return fault, replay, used
        return None

    if smallest := first_failure(small_mazes()):
        fault, replay, maze = smallest
    while not smallest and (smaller := first_failure(with_a_line_less(maze))):
        fault, replay, maze = smaller
    caption = None if replay.stop_reason else fault  # The usual caption names an error itself.
    replay.draw(caption=caption).save(name := f"{file.stem}.html")
    return f"see {name}, in a maze of {maze.shape[0]} x {maze.shape[1]}"


def in_a_new_process(work, arguments, seconds):
    """A pool's process has no stdin, so `input()` raises an error. Leaving `with` ends it."""
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(work, arguments).get(seconds)
        except multiprocessing.TimeoutError:
            return f"no result after {seconds:g} seconds"


def grade(file, seconds, hides_walls):
    faults = {
        name: fault
        for name, maze in MAZES.items()
        if (fault := in_a_new_process(fault_in, (file, maze, hides_walls), seconds))
    }
    if faults.keys() == MAZES.keys() - {"no way out"}:
        faults["no way out"] = "giving up counts only for a function that solves some other maze"
    print(f"{file.stem}: {len(MAZES) - len(faults)} of {len(MAZES)}")
    for name, fault in faults.items():
        print(f"  {name}: {fault}")
    for name in [name for name in faults if not faults[name].startswith("no result")][:1]:
        arguments = file, MAZES[name], hides_walls
        if said := in_a_new_process(save_a_smallest_failure, arguments, 10 * seconds):
            print(f"  replay: {said}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=20, help="the time limit for one maze")
    parser.add_argument("--hide-walls", action="store_true", help="give each walker no map")
    options = parser.parse_args()
    files = [path.resolve() for path in sorted(options.folder.glob("*.py"))]
    if not (files := [file for file in files if file != Path(__file__).resolve()]):
        parser.error(f"there is no student's .py file in {options.folder}")
    for file in files:
        grade(file, options.seconds, options.hide_walls)

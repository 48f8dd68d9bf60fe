"""Make, load, solve and draw grid mazes, one move at a time.

    maze = Maze(["S.#", "#.G"])        make a maze from rows; Maze.load(path) reads a file
    maze = generate(10, 12)            make a random one
    shortest_path(maze)                the route, at once; distances(maze) covers every cell
    run = wall_follow(maze)            a solver, such as a_star or breadth_first; see SOLVERS
    next(run), run.finish()            ask for one move, or for all of them
    print(run)                         look at it as text; in a notebook, `run` plays
    run.draw().save("run.html")        save the player; or a .png, .svg or .gif
    walker = Walker(maze)              drive it yourself: forward(), turn_left(), wall_ahead
    record(maze, my_function)          replay your own function that drives a walker
    with trace(grid) as replay: ...    replay your own search, line by line, on its own grid

>>> wall_follow(Maze(["S.#", "#.G"])).finish().outcome
Outcome.SOLVED
"""

import typing as _typing

from . import _guesses
from ._carving.carving import Carving, Change, carve, generate
from ._carving.state import CARVERS
from ._errors import FormatError, MazeError, MazeWarning
from ._explorer.body import Body
from ._explorer.explorer import Explorer
from ._formats.text.movingai import Scenario, load_scenarios
from ._geometry import Cell, CellLike, CellsLike, Heading, HeadingLike
from ._maze import Maze
from ._model.steps import Diagonal
from ._moves import Action, Move, Outcome
from ._render.picture import Picture
from ._render.style import Style
from ._replay.notes import Notes
from ._routes.distances import Distances, distances
from ._routes.routes import Route, Router, shortest_path
from ._run.driver import Algorithm
from ._run.run import Run
from ._solvers.a_star import a_star
from ._solvers.bidirectional import bidirectional
from ._solvers.breadth_first import breadth_first
from ._solvers.by_name import SOLVERS
from ._solvers.dead_end_fill import dead_end_fill
from ._solvers.depth_first import depth_first
from ._solvers.dijkstra import dijkstra
from ._solvers.explore import explore
from ._solvers.flood_fill import flood_fill
from ._solvers.greedy import greedy
from ._solvers.pledge import pledge
from ._solvers.random_mouse import random_mouse
from ._solvers.steer import KEYS_PINYIN, KEYS_WASD, steer
from ._solvers.support.estimates import Heuristic
from ._solvers.support.plans import Plan
from ._solvers.text_game import play
from ._solvers.tremaux import tremaux
from ._solvers.walk import walk
from ._solvers.wall_follow import wall_follow
from ._walker import Walker
from ._watching.compare import Comparison, compare
from ._watching.lists.watched import Watched, watch
from ._watching.record import record
from ._watching.tracing.trace import Trace, trace

__version__ = "2.0.0"

__all__ = [
    "CARVERS",
    "KEYS_PINYIN",
    "KEYS_WASD",
    "SOLVERS",
    "Action",
    "Algorithm",
    "Body",
    "Carving",
    "Cell",
    "CellLike",
    "CellsLike",
    "Change",
    "Comparison",
    "Diagonal",
    "Distances",
    "Explorer",
    "FormatError",
    "Heading",
    "HeadingLike",
    "Heuristic",
    "Maze",
    "MazeError",
    "MazeWarning",
    "Move",
    "Notes",
    "Outcome",
    "Picture",
    "Plan",
    "Route",
    "Router",
    "Run",
    "Scenario",
    "Style",
    "Trace",
    "Walker",
    "Watched",
    "a_star",
    "bidirectional",
    "breadth_first",
    "carve",
    "compare",
    "dead_end_fill",
    "depth_first",
    "dijkstra",
    "distances",
    "explore",
    "flood_fill",
    "generate",
    "greedy",
    "load_scenarios",
    "play",
    "pledge",
    "random_mouse",
    "record",
    "shortest_path",
    "steer",
    "trace",
    "tremaux",
    "walk",
    "wall_follow",
    "watch",
]

if not _typing.TYPE_CHECKING:

    def __getattr__(name):
        _guesses.refuse(None, "gridmaze", name)

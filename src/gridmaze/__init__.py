"""Make, load, solve and draw grid mazes, one move at a time.

>>> wall_follow(Maze(["S.#", "#.G"])).finish().outcome
Outcome.SOLVED
"""

from ._carving.carving import Carving, Change, carve, generate
from ._carving.state import CARVERS
from ._console import play
from ._errors import FormatError, MazeError, MazeWarning
from ._explorer.body import Body
from ._explorer.explorer import Explorer
from ._formats.movingai import Scenario, load_scenarios
from ._geometry import Cell, CellLike, CellsLike, Heading, HeadingLike
from ._maze import Maze
from ._moves import Action, Move, Outcome
from ._render.picture import Picture
from ._render.style import Style
from ._replay.notes import Notes
from ._routes.distances import Distances, distances
from ._routes.routes import Route, Router, shortest_path
from ._run import Run
from ._run.driver import Algorithm
from ._solvers import SOLVERS
from ._solvers.best_first import a_star, dijkstra, greedy
from ._solvers.breadth import bidirectional, breadth_first
from ._solvers.commands import KEYS_PINYIN, KEYS_WASD, steer
from ._solvers.dead_ends import dead_end_fill
from ._solvers.depth import depth_first
from ._solvers.exploring import explore
from ._solvers.flood import flood_fill
from ._solvers.mouse import random_mouse
from ._solvers.passage_marks import tremaux
from ._solvers.pledge import pledge
from ._solvers.walking import walk
from ._solvers.wall_follower import wall_follow
from ._walker import Walker
from ._watching.compare import Comparison, compare
from ._watching.plain_functions import record

__version__ = "1.2.0"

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
    "Distances",
    "Explorer",
    "FormatError",
    "Heading",
    "HeadingLike",
    "Maze",
    "MazeError",
    "MazeWarning",
    "Move",
    "Notes",
    "Outcome",
    "Picture",
    "Route",
    "Router",
    "Run",
    "Scenario",
    "Style",
    "Walker",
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
    "tremaux",
    "walk",
    "wall_follow",
]

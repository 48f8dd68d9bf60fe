"""The solvers. Each file holds one algorithm, or a few that are closely related.

A solver moves its walker through the public methods, as a user's algorithm does. Those that know
the map read it through `_steps`, which is faster than `Maze.neighbors`.
"""

from collections.abc import Mapping
from types import MappingProxyType

from .best_first import a_star, dijkstra, greedy
from .breadth import bidirectional, breadth_first
from .common import Solver
from .dead_ends import dead_end_fill
from .depth import depth_first
from .flood import flood_fill
from .mouse import random_mouse
from .passage_marks import tremaux
from .pledge import pledge
from .wall_follower import wall_follow

_WITHOUT_THE_MAP = (wall_follow, pledge, depth_first, tremaux, flood_fill, random_mouse)
_WITH_THE_MAP = (breadth_first, bidirectional, dijkstra, a_star, greedy, dead_end_fill)

SOLVERS: Mapping[str, Solver] = MappingProxyType(
    {solver.__name__: solver for solver in (*_WITHOUT_THE_MAP, *_WITH_THE_MAP)}
)

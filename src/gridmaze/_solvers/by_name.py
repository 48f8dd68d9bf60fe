"""The solvers that look for a goal, by name."""

from collections.abc import Mapping
from types import MappingProxyType

from .a_star import a_star
from .bidirectional import bidirectional
from .breadth_first import breadth_first
from .dead_end_fill import dead_end_fill
from .depth_first import depth_first
from .dijkstra import dijkstra
from .flood_fill import flood_fill
from .greedy import greedy
from .pledge import pledge
from .random_mouse import random_mouse
from .support.launching import Solver
from .tremaux import tremaux
from .wall_follow import wall_follow

_WITHOUT_THE_MAP = (wall_follow, pledge, depth_first, tremaux, flood_fill, random_mouse)
_WITH_THE_MAP = (breadth_first, bidirectional, dijkstra, a_star, greedy, dead_end_fill)

SOLVERS: Mapping[str, Solver] = MappingProxyType(
    {solver.__name__: solver for solver in (*_WITHOUT_THE_MAP, *_WITH_THE_MAP)}
)

"""Draw the pictures in the README and the manual, into the folder named on the command line."""

import sys
from pathlib import Path

from gridmaze import Maze, a_star, compare, generate

folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
room = Maze(
    [
        "..........#.......",
        "...####...#...#...",
        ".S....#.......#.G.",
        "......#...#...#...",
        "...####...#.......",
    ]
)
a_star(room).finish().draw().save(folder / "a_star.gif")
table = compare(generate(10, 12, seed=3, braid=0.3), ["wall_follow", "flood_fill", "a_star"])
table.draw().save(folder / "comparison.svg")
print("Wrote a_star.gif and comparison.svg")

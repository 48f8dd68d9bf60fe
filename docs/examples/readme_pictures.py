"""Draw the pictures in the README and the manual, into the folder named on the command line."""

import sys
from pathlib import Path

from gridmaze import Maze, a_star, compare, generate, shortest_path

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
board = Maze(["#############", "#S..#...#...#", "....#...#....", "#...#.G.#...#", "#############"])
links = {
    ((2, 0), "west"): (2, 12),
    ((2, 12), "east"): (2, 0),
    ((2, 11), "east"): None,
    ((1, 9), "north"): (1, 6),
}
shortest_path(board.with_links(links)).draw(caption="").save(folder / "links.svg")
print("Wrote a_star.gif, comparison.svg and links.svg")

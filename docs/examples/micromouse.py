"""A micromouse explores a contest maze, and then makes a fast second run."""

import sys

from gridmaze import Maze, a_star, flood_fill, generate

if len(sys.argv) > 1:
    maze = Maze.load(sys.argv[1], format="micromouse")
else:
    centre = [(7, 7), (7, 8), (8, 7), (8, 8)]
    maze = generate(16, 16, seed=2, braid=0.4).with_ends(start=(15, 0), goal=centre)

search = flood_fill(maze).finish()
print(f"Search: {search.outcome.name}, {search.steps} steps, {search.turns} turns")
if search.solved:
    # Only the cells stood on are trusted, and a turn costs as much as two cells.
    sprint = a_star(search.explored, turn_cost=2, examine=False).finish()
    print(sprint)
    print(f"Fast run: {sprint.outcome.name}, {sprint.steps} steps, {sprint.turns} turns")

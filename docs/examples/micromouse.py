"""A micromouse explores a contest maze until it has proved the best route, and then sprints."""

import sys

from gridmaze import Explorer, Maze, explore, generate, shortest_path, walk

if len(sys.argv) > 1:
    maze = Maze.load(sys.argv[1], format="micromouse")
else:
    centre = [(7, 7), (7, 8), (8, 7), (8, 8)]
    maze = generate(16, 16, seed=2, braid=0.4).with_ends(start=(15, 0), goal=centre)

mouse = Explorer.inside(maze)  # It is told the shape and the ends, and no walls.
search = explore(mouse).finish()
print(f"Search: {search.outcome.name}, {search.steps} steps, {search.turns} turns")
if (route := shortest_path(mouse.known)) and (best := shortest_path(maze)):
    sprint = walk(mouse, route).finish()
    print(sprint)
    print(f"Sprint: {sprint.outcome.name}, {sprint.steps} steps; the maze's best is {best.steps}")

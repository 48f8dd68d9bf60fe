"""Solve a maze with the right-hand rule: the file named on the command line, or a new one."""

import sys

from gridmaze import Maze, generate, wall_follow

maze = Maze.load(sys.argv[1]) if len(sys.argv) > 1 else generate(6, 12, seed=7)
run = wall_follow(maze).finish()
print(run)
print(f"{run.outcome.name} in {run.steps} steps and {run.turns} turns")

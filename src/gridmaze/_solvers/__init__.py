"""The solvers. Each file holds one algorithm, or a few that are closely related.

A solver moves its walker through the public methods, as a user's algorithm does. Those that know
the map read it through `_steps`, which is faster than `Maze.neighbors`.
"""

"""Make and solve 1,000 seeded mazes over a process pool. Needs NumPy and tqdm."""

from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from tqdm import tqdm

from gridmaze import Maze, Route, generate, shortest_path

SEEDS = range(1000)


def make_and_solve(seed: int) -> tuple[Maze, Route | None]:
    maze = generate(10, 10, seed=seed).to_tiles()
    return maze, shortest_path(maze)


def collect(results: Iterable[tuple[Maze, Route | None]]) -> None:
    """One array for them all: 0 is floor, 1 is wall and 2 is the route."""
    grids = np.zeros((len(SEEDS), 21, 21), np.uint8)
    for grid, (maze, route) in zip(grids, tqdm(results, total=len(SEEDS)), strict=True):
        grid[:] = maze
        if route:
            grid[tuple(np.array(route).T)] = 2
    print(f"{grids.shape}: routes of {(grids == 2).sum() / len(SEEDS):.1f} cells on average")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        collect(pool.map(make_and_solve, SEEDS, chunksize=25))

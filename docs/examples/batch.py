"""Make 1,000 mazes over a process pool, and keep the hard ones as arrays. Needs NumPy and tqdm."""

from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from tqdm import tqdm

from gridmaze import Maze, Route, generate, shortest_path

SEEDS, SHAPE = range(1000), (10, 10)


def make_and_solve(seed: int) -> tuple[Maze, Route | None]:
    maze = generate(*SHAPE, seed=seed)
    return maze, shortest_path(maze)


def collect(results: Iterable[tuple[Maze, Route | None]]) -> None:
    """`exits` holds the walls. `solutions` numbers the cells of each route, and is -1 elsewhere."""
    hard = [
        (maze, route)
        for maze, route in tqdm(results, total=len(SEEDS))
        if route and route.steps >= 40 and len(maze.junctions()) >= 10
    ]
    exits = np.array([maze.to_exits() for maze, _ in hard], np.uint8)
    solutions = np.full(exits.shape, -1, np.int16)
    for solution, (_, route) in zip(solutions, hard, strict=True):
        solution[tuple(np.array(route).T)] = range(len(route))
    np.savez_compressed("mazes.npz", exits=exits, solutions=solutions)

    with np.load("mazes.npz") as saved:
        for walls, steps, (maze, route) in zip(
            saved["exits"], saved["solutions"], hard, strict=True
        ):
            assert Maze.from_exits(walls) == maze
            assert np.array_equal(np.argwhere(steps >= 0)[np.argsort(steps[steps >= 0])], route)
    print(f"Kept {len(hard)} of {len(SEEDS)}, and all load back equal.")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        collect(pool.map(make_and_solve, SEEDS, chunksize=25))

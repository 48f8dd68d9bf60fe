"""Two solvers race under asyncio, a move each in turn. The loser is cancelled."""

import asyncio
from contextlib import closing

from gridmaze import Run, generate, random_mouse, tremaux


async def drive(run: Run) -> None:
    with closing(run):  # Cancelling the task stops the run, and its record stays.
        for _move in run:
            await asyncio.sleep(0)


async def main() -> None:
    maze = generate(20, 20, seed=1, algorithm="kruskal")
    runs = [tremaux(maze), random_mouse(maze, seed=1)]
    tasks = [asyncio.create_task(drive(run)) for run in runs]
    _, losers = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in losers:
        task.cancel()
    await asyncio.gather(*losers, return_exceptions=True)
    for run in runs:
        print(repr(run))


asyncio.run(main())
